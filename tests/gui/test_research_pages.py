"""What the Research tabs show before anything is trained or checked, and how they word it."""

from pathlib import Path

import pytest
from driver import words_on
from helpers import dated_world, train

from wvstudio.storage.vectors.writers import export_vectors


@pytest.fixture
def dated(app):
    dated_world("t.csv")
    app.menu("open", "t.csv")
    return app


def test_bias_needs_no_run(dated):
    pane = dated.go_to("bias")
    lists = ("boy father", "girl mother", "he his", "she her")
    for field, words in zip(pane.lists.values(), lists, strict=True):
        dated.type(field, words)
    dated.click(pane.start)
    assert len(pane.view.tables[0].rows) == 4


def test_bias_offers_no_arbitrary_words(app):
    Path("t.txt").write_text("Red boats sail past green hills and old mills by the river.\n" * 50)
    app.menu("open", "t.txt")
    assert [field.text() for field in app.go_to("bias").lists.values()] == [""] * 4


def test_neighbours_show_below_the_trend_until_a_check_replaces_them(dated):
    dated.studio.runs.add(train(dated.studio.document.corpus, model="svd"))
    words = dated.go_to("words")
    dated.type(words.word, "tea", enter=True)
    stability = words.stability
    assert stability.y() > words.trend.geometry().bottom()
    nearest = dated.studio.runs.space.embeddings.neighbours("tea", 1)[0][0]
    assert stability.neighbours.isVisible() and stability.neighbours.rows[0][0] == nearest
    stability.repeats.setValue(2)
    dated.click(stability.start)
    assert stability.view.tables and not stability.neighbours.isVisible()


def test_stability_says_that_imported_vectors_cannot_be_retrained(dated):
    run = train(dated.studio.document.corpus, model="svd")
    export_vectors(run.embeddings, "theirs.txt", "word2vec")
    dated.menu("open_vectors", "theirs.txt")
    assert "cannot be retrained" in words_on(dated.go_to("words"))
