"""What the window leaves undone, so that it stays quick with many runs."""

from dataclasses import replace

from helpers import small_world, train
from PySide6.QtCore import QEvent
from PySide6.QtGui import QHelpEvent
from PySide6.QtWidgets import QApplication, QToolTip

from wvstudio.analysis import run_table
from wvstudio.common import new_identity
from wvstudio.gui.learn.products_pane import ProductsPane


def copies(run, count):
    return [replace(run, identity=new_identity(), revision=new_identity()) for _ in range(count)]


def test_a_runs_tooltip_is_made_when_it_is_wanted(app, lesson):
    app.show(lesson, train(lesson, model="ngram", order=4))
    pane = app.window.runs
    (row,) = pane.rows.values()
    assert not row.toolTip(0)
    point = pane.visualItemRect(row).center()
    QApplication.sendEvent(pane.viewport(), QHelpEvent(QEvent.Type.ToolTip, point, point))
    assert ": 4;" in QToolTip.text() and app.studio.runs.ticked
    QToolTip.hideText()


def test_every_page_of_ask_shows_some_runs_and_says_so(app, lesson):
    app.show(lesson, *copies(train(lesson, model="unigram"), 18))
    app.type(app.inspector.question, "i ___")
    assert len(app.inspector.cards) == len(app.inspector.replies) == 16
    pane = app.window.sentences
    app.window.questions.setCurrentIndex(1)
    app.type(pane.fields[0], "i love you")
    assert pane.result.text().count("P = ") == 16 and "Of 18 ticked runs" in pane.message.text()


def test_compare_finds_a_pairs_disagreements_once(app, monkeypatch):
    corpus, pairs = small_world(), []
    find = run_table.disagreement_table
    monkeypatch.setattr(
        run_table, "disagreement_table", lambda *given: pairs.append(given) or find(*given)
    )
    app.show(corpus, train(corpus, model="unigram"), train(corpus, model="ngram"))
    pane = app.go_to("compare")
    app.until(lambda: pane.examples.rows)
    for name in app.studio.runs.names:
        app.studio.runs.choose(name)
        app.settle()
    assert len(pairs) == 1 and pane.examples.isVisible()


def test_a_lessons_products_say_that_they_are_of_some_runs(app, lesson, qtbot):
    app.show(lesson, *copies(train(lesson, model="unigram"), 18))
    pane = ProductsPane(app.studio)
    qtbot.addWidget(pane)
    pane.show()
    app.type(pane.fields[0], "i love you")
    assert "Of 18 ticked runs" in pane.message.text()
