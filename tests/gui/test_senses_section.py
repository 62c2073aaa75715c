"""The Words tab sorts a word's uses, and each dot and line leads to the text."""

import pytest
from driver import words_on
from helpers import read, train
from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QApplication, QToolTip
from two_senses import bank_rows, write_rows


@pytest.fixture(scope="module")
def banks(tmp_path_factory):
    corpus = read(write_rows(tmp_path_factory.mktemp("senses") / "banks.csv", bank_rows()))
    return corpus, train(corpus, model="svd", dim=10)


def test_the_picked_word_leads_to_a_map_of_its_uses_and_a_dot_to_its_line(app, banks):
    app.show(*banks)
    app.studio.words.pick("bank")
    app.settle()
    app.click(app.window.word.senses)
    section = app.bench.pane("words").senses
    uses, shares = section.view.plots
    assert not uses.viewport().visibleRegion().isEmpty()
    assert [len(each.x) for each in uses.series] == [76, 44]
    assert list(shares.series[0].y) == pytest.approx([20, 80, 90])
    assert ["63%" in section.view.cards[0].text(), "37%" in section.view.cards[1].text()] == [1, 1]

    opened = []
    app.studio.documents.reading_wanted.connect(lambda *at: opened.append(at))
    river = uses.series[1]
    outermost = int(abs(river.y).argmax())
    at = uses.box.mapViewToScene(QPointF(river.x[outermost], river.y[outermost])).toPoint()
    nothing = (Qt.MouseButton.NoButton, Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier)
    QApplication.sendEvent(uses.viewport(), QMouseEvent(QEvent.Type.MouseMove, at, at, *nothing))
    assert river.quotations[outermost].parts[2] in QToolTip.text()
    app.qtbot.mouseClick(uses.viewport(), Qt.MouseButton.LeftButton, pos=at)
    section.view.cards[0].linkActivated.emit("#0")
    assert opened == [river.quoted_at[outermost], uses.series[0].quoted_at[0]]
    assert [bank_rows()[document][1] for document, _ in opened] == ["river", "money"]


def test_an_example_is_ready_and_one_sense_a_number_and_a_rare_word_are_told(app, banks):
    app.show(*banks)
    pane = app.go_to("words")
    assert f"Press Sort to see the senses in which “{pane.word.text()}”" in words_on(pane.senses)
    app.type(pane.word, "otter")
    app.click(pane.sort)
    assert "Only one sense" in words_on(pane.senses)
    pane.senses.count.choose("3")
    app.click(pane.senses.start)
    assert len(pane.senses.view.cards) == 3
    app.type(pane.word, "otter with mud or fish")
    app.click(pane.senses.start)
    assert "too few uses" in words_on(pane.senses) and not pane.senses.view.result
    app.studio.results.reveal(app.studio.results.all[-1])
    app.settle()
    assert (pane.word.text(), pane.senses.count.key) == ("otter", "3")
