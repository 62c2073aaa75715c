"""What the Research tabs show before anything is trained or checked, and how they word it."""

from pathlib import Path

import pytest
from driver import words_on
from helpers import dated_world, slow, train

from wvstudio.charts import readable_labels
from wvstudio.storage.vectors.writers import export_vectors
from wvstudio.text.documents.selection import Selection


@pytest.fixture
def dated(app):
    dated_world("t.csv")
    app.menu("open", "t.csv")
    return app


@slow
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


@slow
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


@slow
def test_stability_says_that_imported_vectors_cannot_be_retrained(dated):
    run = train(dated.studio.document.corpus, model="svd")
    export_vectors(run.embeddings, "theirs.txt", "word2vec")
    dated.menu("open_vectors", "theirs.txt")
    assert "cannot be retrained" in words_on(dated.go_to("words"))


@slow
def test_categories_are_not_worded_as_time(dated):
    words = dated.go_to("words")
    words.trend.grouping.choose(Selection(by="party"))
    dated.type(words.word, "tea", enter=True)
    assert words.trend.view.plots[1].chart.y_title == "Distance from left"
    assert "OVER TIME" not in words_on(words) and "path" not in words_on(words)


def test_a_label_moves_aside_rather_than_vanish():
    assert readable_labels([(0, 30, 0), (10, 40, 2)], 12) == {0: 0, 1: 12}


@slow
def test_passages_have_the_context_that_the_window_holds(app):
    Path("t.txt").write_text(f"{'Far away ' * 12}the boat lies {'far away ' * 12}today.\n" * 20)
    app.menu("open", "t.txt")
    pane = app.go_to("passages")
    app.type(pane.phrase, "boat")
    assert len(pane.view.tables[0].rows[0][0]) > 60
    app.type(pane.phrase, "boat the")
    assert not any(table.isVisible() for table in pane.view.tables)


@slow
def test_choosing_n_has_no_chart_called_none(dated):
    pane = dated.go_to("orders")
    pane.smoothing.choose("none")
    dated.settle()
    assert pane.view.plots[0].chart.title == "No smoothing"
