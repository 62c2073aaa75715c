"""A study in the window alone: a figure with series, a grown list, and the documents' scores."""

import csv
from pathlib import Path

from driver import words_on
from helpers import dated_world


def reopen(app):
    app.menu("save", "p.wvs")
    app.menu("sample:lesson")
    app.menu("open_project", "p.wvs")


def test_a_figure_with_a_line_for_each_party_is_saved_and_there_after_reopening(app):
    dated_world("t.csv")
    app.menu("open", "t.csv")
    app.studio.words.pick("king", reveal=False)
    words = app.go_to("words")
    pane = words.trend
    pane.grouping.periods.setValue(20)
    pane.split.choose("party")
    pane.baseline.choose("1980–1999")
    app.type(words.word, "we drink, cups", enter=True)
    reopen(app)
    app.go_to("words")
    assert (pane.split.key, pane.baseline.key) == ("party", "1980–1999")
    assert words.word.text() == "we drink, cups"
    app.file = "figure.svg"
    pane.view.plots[0].save_action.trigger()
    app.settle()
    assert all(f">{name}<" in Path("figure.svg").read_text("utf-8") for name in ("left", "right"))


def test_a_list_is_grown_and_the_documents_are_scored_on_it(app):
    dated_world("t.csv")
    app.menu("open", "t.csv")
    words = app.go_to("words")
    app.type(words.word, "milk")
    app.click(words.grow)
    growing = words.growing
    first = set(growing.ticks)
    for word in ("water", "juice", "coffee", "juice"):
        growing.ticks[word].click()
    app.click(growing.more)
    assert growing.ticks and not first & set(growing.ticks)
    app.type(growing.name, "milk", enter=True)
    assert app.studio.words.lists == {"milk": ["milk", "water", "coffee"]}
    app.click(words.score)
    reopen(app)

    pane = app.go_to("text").documents
    assert pane.concept.text() == "list:milk" and "water (" in words_on(pane)
    app.file = "scores.csv"
    app.click(pane.export)
    rows = list(csv.DictReader(Path("scores.csv").read_text("utf-8-sig").splitlines()))
    text = Path("t.csv").read_text().lower()
    assert sum(int(row["hits"]) for row in rows) == sum(
        map(text.count, ("milk", "water", "coffee"))
    )
    assert len({float(row["score"]) for row in rows}) == 100

    app.studio.words.pick("milk", reveal=False)
    assert len(app.go_to("passages").view.tables[0].rows) == text.count("milk")
    app.go_to("text")
    app.type(pane.concept, "zebra", enter=True)
    assert "never seen" in words_on(pane) and len(pane.table.rows) == 100


def test_a_list_beside_the_map_keeps_its_phrases_and_wildcards(app):
    from wvstudio.gui.map.lists_pane import ListsPane

    app.menu("sample:lesson")
    pane = ListsPane(app.studio)
    pane.name.setText("mine")
    for typed, members in (("Love lik*", ["love", "lik*"]), ("go to，You", ["go to", "you"])):
        pane.words.setText(typed)
        pane.keep.click()
        assert app.studio.words.lists["mine"] == members
