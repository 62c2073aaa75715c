"""What the five tabs of Research share: examples, the picked word, and kept results."""

import pytest
from driver import words_on
from helpers import dated_world, slow, train

from wvstudio.gui.shell.workspaces import TABS
from wvstudio.storage.vectors.writers import export_vectors


@pytest.fixture
def dated(app):
    dated_world("t.csv")
    app.menu("open", "t.csv")
    app.studio.runs.add(train(app.studio.document.corpus, model="svd"))
    return app


def test_research_has_five_tabs():
    keys = [key for key, tab in TABS.items() if tab.workspace == "research"]
    assert keys == ["words", "groups", "passages", "bias", "results"]


def test_each_tab_keeps_a_result_and_results_opens_it_at_home(dated):
    app = dated
    words = app.go_to("words")
    words.stability.repeats.setValue(2)
    for start in (words.trend.start, words.stability.start):
        app.click(start)
    app.click(app.go_to("groups").start)
    app.click(app.go_to("passages").keep)
    bias = app.go_to("bias")
    for field, word in zip(bias.lists.values(), ("boy", "girl", "he", "she"), strict=True):
        app.type(field, word)
    app.click(bias.start)
    homes = []
    for index in range(5):
        results = app.go_to("results")
        results.table.selectRow(index)
        app.settle()
        assert results.view.tables[0].rows
        app.click(results.open)
        homes.append(app.bench.front)
    assert homes == ["words", "words", "groups", "passages", "bias"]


@slow
def test_the_words_page_follows_the_picked_word(dated):
    app = dated
    words = app.go_to("words")
    app.type(words.word, "Tea", enter=True)
    words.stability.repeats.setValue(2)
    app.click(words.stability.start)
    assert app.studio.words.picked == "tea"
    neighbours = words.stability.view.tables[0]
    other = neighbours.rows[0][0]
    neighbours.clicked.emit(neighbours.model().index(0, 0))
    app.settle()
    assert f"Stability of {other} " in words_on(words) and not words.trend.view.tables
    assert app.go_to("passages").phrase.text() == other
    app.studio.words.pick("tea")
    assert app.go_to("words").trend.view.result.request.word == "tea"


def test_one_document_has_stability_and_says_what_a_trend_needs(app, lesson):
    app.show(lesson, train(lesson, model="svd"))
    words = app.go_to("words")
    assert "divide the text into chapters" in words_on(words) and not words.trend.isVisible()
    words.stability.repeats.setValue(2)
    app.click(words.stability.start)
    assert words.stability.view.tables[0].rows


def test_a_trend_uses_the_chosen_imported_vectors(dated):
    export_vectors(dated.studio.runs.space.embeddings, "theirs.txt", "word2vec")
    dated.menu("open_vectors", "theirs.txt")
    words = dated.go_to("words")
    dated.type(words.word, "tea", enter=True)
    assert words.trend.view.result.request.run == "theirs.txt"
    assert not words.stability.start.isEnabled()


@slow
def test_results_shows_the_one_just_added_and_renames_it_without_a_box(dated):
    app = dated
    words = app.go_to("words")
    for word in ("tea", "king"):
        app.type(words.word, word, enter=True)
    results = app.go_to("results")
    results.table.selectRow(0)
    app.go_to("orders")
    app.go_to("results")
    assert results.view.result.kind == "orders" and not results.open.isVisible()
    app.type(results.name, "tea (year)", enter=True)
    assert "already in use" in app.notice and results.name.text() == "orders"
    app.type(results.name, "mine", enter=True)
    assert [cells[0] for cells in results.table.rows] == ["tea (year)", "king (year)", "mine"]


@slow
def test_a_wildcard_is_counted_and_not_taken_for_the_bare_word(dated):
    words = dated.go_to("words")
    dated.type(words.word, "tea*", enter=True)
    assert "Counted as one" in words_on(words) and dated.studio.results.all
    dated.type(words.word, "tea")
    assert "Counted as one" not in words_on(words)


@slow
def test_keeping_a_search_leaves_its_list_where_it_was(dated):
    pane = dated.go_to("passages")
    dated.type(pane.phrase, "tea")
    pane.view.tables[0].selectRow(5)
    dated.click(pane.keep)
    assert pane.view.tables[0].currentIndex().row() == 5
