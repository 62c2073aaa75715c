"""The Network tab before a class: the clicker's keys, the loss curve and the formulas."""

import pytest
from PySide6.QtCore import Qt

from wvstudio.settings import Training


@pytest.fixture
def pane(app, lesson):
    app.show(lesson)
    app.studio.learning.open(Training(model="cbow"))
    return app.go_to("network")


def test_page_keys_change_no_choice_and_reach_the_window(app, pane, monkeypatch):
    reached = []
    monkeypatch.setattr(type(pane), "keyPressEvent", lambda _, event: reached.append(event.key()))
    bar = pane.bar

    def choices():
        return bar.source.key, bar.speed.key, bar.learning_rate.value(), pane.examples.currentRow()

    before = choices()
    for widget in (bar.source, bar.speed, bar.learning_rate, pane.examples):
        for key in (Qt.Key.Key_PageDown, Qt.Key.Key_PageUp):
            app.qtbot.keyClick(widget, key)
            assert choices() == before and reached.pop() == key
