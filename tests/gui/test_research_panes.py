"""The Research workspace: words, groups, passages and bias, kept and reopened."""

import csv
from pathlib import Path

import pytest
from driver import words_on
from helpers import dated_world, slow, train

from wvstudio.settings import Training


@pytest.fixture
def app(app):
    dated_world("t.csv")
    app.menu("open", "t.csv")
    app.menu("workspace:research")
    return app


def saved_rows(app, table):
    app.file = "out.csv"
    table.save()
    app.settle()
    return list(csv.reader(Path("out.csv").read_text("utf-8-sig").splitlines()))


def test_a_trend_is_shown_exported_and_there_again_after_reopening(app):
    words = app.bench.pane("words")
    pane = words.trend
    assert pane.grouping.by == "year"
    pane.grouping.periods.setValue(20)
    app.type(pane.against, "milk")
    for _ in range(2):
        app.type(words.word, "tea", enter=True)
    assert [each.name for each in app.studio.results.all] == ["tea (year)"]

    def on_show():
        periods, _, quotations = pane.view.tables
        _, distance, _, path = pane.view.plots
        assert all(each.isVisible() for each in (*pane.view.tables, *pane.view.plots))
        return periods.rows, quotations.rows, list(distance.series[0].y), path.series[0].labels

    rows, quotations, distances, steps = before = on_show()
    assert len(rows) == 5 and "milk" in rows[0][-1] and "queen" in rows[-1][-2]
    assert distances[-1] > 5 * distances[1] and len(steps) == 4  # one has too few uses
    assert quotations[0][0] == "1900–1919" and quotations[0][1].startswith("19")
    header, *numbers = saved_rows(app, pane.view.tables[1])
    assert len(set(header)) == 10 and all(float(cell) > -1 for row in numbers for cell in row[1:])
    assert pane.view.plots[2].accessibleName() == "tea (year) - Similarity"
    app.file = "figure.svg"
    pane.view.plots[2].save_action.trigger()
    app.settle()
    assert ">1980" in Path("figure.svg").read_text("utf-8")

    app.menu("save", "p.wvs")
    app.menu("sample:lesson")
    app.menu("open_project", "p.wvs")
    results = app.bench.show_pane("results")
    assert "periods of 20" in results.methods.text() and "--width 20" in results.command.text()
    app.click(results.open)
    assert on_show() == before and (words.word.text(), pane.against.text()) == ("tea", "milk")


@slow
def test_groups_are_compared_and_any_word_shows_its_figures(app):
    pane = app.bench.show_pane("groups")
    pane.grouping.periods.setValue(1)
    app.settle()
    assert pane.sides[1].count() == 100
    pane.grouping.periods.setValue(20)
    app.settle()
    app.click(pane.start)
    assert {cells[0] for cells in pane.view.tables[0].rows[:2]} == {"king", "tea"}
    assert all(view.lines for view in pane.quotations)
    app.studio.words.pick("coins", reveal=False)
    app.settle()
    assert (
        pane.view.tables[0].rows[pane.view.tables[0].currentIndex().row()][0] == "coins"
        and "q = " in pane.figures.text()
    )
    app.type(pane.word, "zeppelin", enter=True)
    assert "not tested" in pane.figures.text()
    assert len(saved_rows(app, pane.view.tables[0])) == len(pane.view.tables[0].rows) + 1
    pane.grouping.column.choose("party")
    app.settle()
    app.click(pane.start)
    assert "left / right" in words_on(pane) and " 0 of" in words_on(pane)


def test_bias_takes_saved_lists_and_names_unknown_words(app):
    app.studio.runs.add(train(app.studio.document.corpus, model="svd"))
    app.studio.words.set_list("my men", ["boy", "father", "zzz"])
    pane = app.bench.show_pane("bias")
    for field, words in zip(
        pane.lists.values(), ("my men", "girl mother", "brother", "sister"), strict=True
    ):
        field.setText(words)
    pane.by_group.click()
    app.click(pane.start)
    assert [cells[0] for cells in pane.view.tables[0].rows] == ["boy", "father", "girl", "mother"]
    assert "no vector: zzz" in words_on(pane) and len(pane.view.tables[1].rows) == 5


@slow
def test_the_word_tab_says_that_its_lines_are_cut_and_passages_has_them_all(app):
    app.menu("workspace:explore")
    app.studio.words.pick("the")
    app.settle()
    count = int(app.studio.document.corpus.vocabulary.text_counts.max())
    assert f"60 of {count:,}" in app.window.word.all_lines.text()
    app.click(app.window.word.all_lines)
    pane = app.bench.pane("passages")
    assert len(pane.view.tables[0].rows) == count == len(saved_rows(app, pane.view.tables[0])) - 1

    app.type(pane.phrase, "zepp*")
    pane.grouping.periods.setValue(20)
    app.studio.documents.select(["year>=1980"])
    app.settle()
    assert [cells[3] for cells in pane.view.tables[0].rows] == [
        str(year) for year in range(1990, 2000)
    ]
    pane.view.tables[0].selectRow(0)
    (passage,) = pane.passage.lines
    assert passage.match == "zeppelin" and passage.left.count(".") == 3
    app.click(pane.keep)
    app.type(pane.phrase, "other")
    app.click(app.bench.show_pane("results").open)
    assert pane.phrase.text() == "zepp*" and len(pane.view.tables[0].rows) == 10


@slow
def test_a_result_on_show_says_when_its_run_is_trained_further(app):
    app.queue.train(Training(model="cbow", epochs=2))
    app.settle()
    pane = app.bench.pane("words")
    pane.trend.grouping.periods.setValue(50)
    app.type(pane.word, "tea", enter=True)
    assert "has changed" not in words_on(pane)
    app.queue.train_further(app.studio.runs.named("cbow"), 1)
    app.settle()
    assert "cbow has changed since" in words_on(pane)


@slow
def test_the_link_under_groups_follows_the_word_on_show_and_not_the_last_one(app):
    words = app.bench.show_pane("words")
    app.type(words.word, "dog", enter=True)
    app.studio.words.pick("")
    groups = app.bench.show_pane("groups")
    groups.start.click()
    app.settle()
    word = groups.word.text()
    groups.over_time.click()
    app.settle()
    assert word != "dog" and words.isVisible()
    assert words.trend.view.result.request.word == word
