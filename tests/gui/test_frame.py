"""Pasting, previews, the window's size, the manual, and whose vectors Research uses."""

from pathlib import Path

import pytest
from helpers import slow, train
from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QScreen
from PySide6.QtWidgets import QApplication

from wvstudio.gui import translation
from wvstudio.gui.shell.window import Window
from wvstudio.settings import Training

ZEBRAS = "Zebras eat grass. Zebras drink water. " * 10


@slow
def test_train_after_a_paste_takes_the_pasted_text(app, lesson):
    app.show(lesson)
    panel = app.window.model_panel
    panel.model.choose("unigram")
    QApplication.clipboard().setText(ZEBRAS)
    app.window.menus.actions["paste"].trigger()
    assert not panel.train_button.isEnabled()
    assert not app.window.menus.actions["train_all"].isEnabled()
    app.settle()
    app.click(panel.train_button)
    assert "zebras" in app.studio.document.corpus.vocabulary.ids and app.studio.runs.names

    app.decision = None
    QApplication.clipboard().setText("Other words.")
    app.menu("paste")
    assert app.asked and app.studio.runs.names == ["unigram"]


def test_the_welcome_page_takes_a_paste(app):
    welcome = app.bench.pane("welcome")
    QApplication.clipboard().setText(" ")
    app.click(welcome.paste_button)
    assert "holds no text" in app.notice
    QApplication.clipboard().setText(ZEBRAS)
    app.qtbot.keyClick(welcome.open_button, Qt.Key.Key_V, Qt.KeyboardModifier.ControlModifier)
    app.settle()
    assert "zebras" in app.studio.document.corpus.vocabulary.ids


def test_a_preview_shows_nothing_of_the_open_text_and_can_be_cancelled(app, lesson):
    app.show(lesson)
    Path("zebras.txt").write_text(ZEBRAS)
    app.menu("preview", "zebras.txt")
    tab = app.bench.pane("text")
    assert "zebras · eat" in tab.reading.read.toPlainText() and not tab.vocabulary.isVisible()
    assert not app.window.model_panel.isVisible()
    assert not app.window.menus.actions["train"].isEnabled()
    app.click(tab.cancel)
    assert app.bench.front == "map" and app.window.menus.actions["train"].isEnabled()
    app.go_to("text")
    assert "love" in tab.reading.read.toPlainText() and tab.vocabulary.isVisible()

    app.menu("preview", "zebras.txt")
    app.bench.show_tab("why")
    app.go_to("text")
    assert app.window.model_panel.isVisible() and "love" in tab.reading.read.toPlainText()


@pytest.mark.parametrize("language", ["en", "zh_CN"])
def test_the_first_window_leaves_room_for_its_title_bar(app, monkeypatch, lesson, language):
    monkeypatch.setattr(QScreen, "availableSize", lambda _: QSize(1280, 672))  # less a task bar
    translation.install(language)
    window = Window()
    size = window.size()
    app.use(window)
    app.show(lesson)
    size = size.expandedTo(window.minimumSizeHint())
    assert size.width() < 1280 and size.height() + 32 <= 672


def test_the_loss_chart_is_readable_and_grows_in_training(app, world, world_run):
    app.show(world, world_run)
    app.window.resize(1280, 720)
    app.settle()
    height = app.bench.loss.height()
    assert app.bench.loss.plot.box.height() > 150
    app.queue.train(Training(model="unigram"))
    assert app.bench.loss.height() > height + 40
    app.settle()
    assert app.bench.loss.height() == height


@slow
def test_research_says_whose_vectors_it_uses(app, lesson):
    app.show(lesson, train(lesson, model="unigram"))
    app.menu("workspace:research")
    strip = app.window.toolbar.vectors
    app.click(strip.train)
    first = app.studio.runs.space.name
    app.queue.train(Training(model="svd"))
    app.settle()
    assert strip.choice.key == "svd" and not strip.train.isVisible()
    strip.choice.choose(first)
    strip.choice.activated.emit(0)
    assert app.studio.runs.space.name == first


def test_the_manual_has_a_window_of_its_own_and_only_users_pages(app):
    app.menu("manual")
    manual = app.window.manual
    assert manual.isWindow() and manual.isVisible() and manual.browser.toPlainText()
    assert manual.page.findData("text") > 0 > manual.page.findData("contributing")


def test_the_welcome_page_opens_a_recent_text(app):
    Path("zebras.txt").write_text(ZEBRAS)
    app.menu("open", "zebras.txt")
    app.use(Window())
    app.click(app.bench.pane("welcome").recent[0])
    assert "zebras" in app.studio.document.corpus.vocabulary.ids
