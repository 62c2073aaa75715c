"""The Groups tab: keywords beside changed words, phrases and the unit."""

import pytest
from driver import words_on
from helpers import dated_world, put, slow


@pytest.fixture
def pane(app):
    dated_world("t.csv")
    app.menu("open", "t.csv")
    pane = app.go_to("groups")
    pane.grouping.periods.setValue(50)
    app.settle()
    return pane


def test_one_button_finds_both_and_both_are_there_after_reopening(app, pane):
    pane.grouping.unit.choose("year")
    app.click(pane.start)
    app.menu("save", "p.wvs")
    app.menu("open", "t.csv")
    app.menu("open", "p.wvs")
    app.go_to("groups")
    assert "zeppelin" in [cells[0] for cells in pane.keywords.tables[0].rows[:3]]
    assert {cells[0] for cells in pane.view.tables[0].rows[:2]} == {"king", "tea"}
    assert "one value of “year”" in words_on(pane) and pane.grouping.unit.key == "year"
    app.type(pane.word, "zeppelin", enter=True)
    assert "Used 1 times against 10" in pane.figures.text() and pane.quotations[1].lines


@slow
def test_a_typed_phrase_joins_both_tables_and_adds_no_result(app, pane):
    app.click(pane.start)
    app.type(pane.word, "we drink", enter=True)
    for view in (pane.keywords, pane.view):
        assert view.tables[0].rows[view.tables[0].currentIndex().row()][0] == "we drink"
    assert "Distance" in pane.figures.text() and all(each.lines for each in pane.quotations)
    assert len(app.studio.results.all) == 2


@slow
def test_keywords_of_other_groups_never_stand_beside_the_changed_words(app, pane):
    app.click(pane.start)
    (keywords,) = app.studio.results.of_kind("keywords")
    pane.grouping.periods.setValue(20)
    app.settle()
    pane.sides[0].choose("")
    app.click(pane.start)
    assert pane.view.tables and not pane.keywords.isVisible()
    app.studio.results.reveal(keywords)
    app.settle()
    assert pane.view.result.request.groups == keywords.request.groups == pane.request().groups


def test_a_long_methods_paragraph_leaves_the_buttons_that_copy_it_in_view(app, pane):
    app.click(pane.start)
    results = app.go_to("results")
    assert len(results.methods.text()) > 1000
    assert not any(each.visibleRegion().isEmpty() for each in (results.copy_methods, results.copy))


def test_the_two_largest_groups_are_offered_first(app):
    kinds = ["rare", "blue", "red", "red", "blue", "red", "amber"]
    rows = [f"{kind},This is line {n} of the table." for n, kind in enumerate(kinds)]
    put("t.csv", "\n".join(["kind,text", *rows]))
    app.menu("open", "t.csv")
    pane = app.go_to("groups")
    pane.grouping.column.choose("kind")
    app.settle()
    assert pane.request().groups == ("blue", "red")


def test_groups_with_too_few_units_still_have_their_keywords(app, pane):
    pane.grouping.unit.choose("party")
    app.click(pane.start)
    assert "smaller unit" in pane.problem.text() and pane.keywords.tables[0].rows
    assert "So few units" in words_on(pane)


@slow
def test_both_rankings_open_at_their_top_and_follow_a_typed_word(app, pane):
    app.window.resize(1280, 720)
    app.studio.words.pick("his", reveal=False)
    app.click(pane.start)
    pane.refresh()
    app.settle()
    bars = [view.tables[0].verticalScrollBar() for view in (pane.keywords, pane.view)]
    assert [bar.value() for bar in bars] == [0, 0]
    app.type(pane.word, pane.keywords.tables[0].rows[-1][0], enter=True)
    assert bars[0].value() > 0


def test_compare_waits_for_the_groups_of_a_choice_just_made(app, pane):
    pane.grouping.column.choose("party")
    app.click(pane.start)
    (found,) = app.studio.results.of_kind("keywords")
    assert found.request.by == "party" and found.request.groups == pane.request().groups
