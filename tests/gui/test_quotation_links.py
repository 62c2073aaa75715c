"""Every quotation knows its document, and a click opens it there."""

from dataclasses import replace

import pytest
from helpers import dated_world, documents_with, result
from PySide6.QtCore import QPoint, Qt

from wvstudio.analysis.asking.concordance import Line, line_at
from wvstudio.analysis.asking.stored_lines import LineLocator


@pytest.fixture
def opened(app):
    dated_world("t.csv")
    app.menu("open", "t.csv")
    wanted = []
    app.studio.documents.read = lambda *where: wanted.append(where)
    return wanted


def click_cell(app, table, row, column):
    centre = table.visualRect(table.model().index(row, column)).center()
    app.qtbot.mouseClick(table.viewport(), Qt.MouseButton.LeftButton, pos=centre)


def test_a_passage_and_its_label_open_the_reader(app, opened):
    pane = app.go_to("passages")
    app.type(pane.phrase, "zeppelin")
    table = pane.view.tables[0]
    click_cell(app, table, 1, 0)
    assert not opened
    click_cell(app, table, 1, len(table.rows[0]) - 1)
    line = pane.passage.fontMetrics().height()
    for y in (line, 2 * line):  # the label, and the passage
        app.qtbot.mouseClick(pane.passage.viewport(), Qt.MouseButton.LeftButton, pos=QPoint(15, y))
    corpus = app.studio.document.corpus
    assert len(opened) == 3 and len(set(opened)) == 1
    document, position = opened[0]
    assert (document, corpus.vocabulary.words[corpus.tokens[position]]) == (90, "zeppelin")


def test_a_quotation_of_a_trend_opens_the_reader(app, opened):
    words = app.go_to("words")
    app.type(words.word, "tea", enter=True)
    table = words.trend.view.tables[-1]
    click_cell(app, table, 0, 1)
    ((document, _),) = opened
    assert table.rows[0][1].endswith(f"t.csv:{document + 2}")


def test_the_lines_of_a_trend_have_their_documents_ids():
    dated_world("t.csv")
    result("train", "t.csv", "-o", "p.wvs", "--model", "unigram")
    lines = [line for each in result("trend", "p.wvs", "tea") for line in each["lines"]]
    assert lines and all(line["document"].endswith(f":{line['id'] + 2}") for line in lines)


def test_a_stored_line_gets_the_right_id_or_none():
    corpus = documents_with(name=["Ann", "Bo", "Bo"])
    locate = LineLocator(corpus, None).located
    assert locate(replace(line_at(corpus, 7, 1), id=0, document="old")).id == 1
    assert locate(Line("t.csv:4", "", "some", "")).id == 2
    assert locate(Line("Bo", "of ", "row", " 2 here")).id == 2
    assert locate(Line("Bo", "", "some", " words")) == Line("", "", "some", " words")
