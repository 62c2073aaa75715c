"""Drives the window as a person would, with the modal boxes answered from a script."""

from pathlib import Path

from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtWidgets import QFileDialog, QLabel

from wvstudio.gui.shell.window import Window
from wvstudio.gui.widgets import dialogs
from wvstudio.gui.widgets.figure_dialog import FigureDialog
from wvstudio.training.project import ProjectData


def words_on(widget):
    """The text of all its labels that can be seen."""
    return " ".join(each.text() for each in widget.findChildren(QLabel) if each.isVisible())


class Driver:
    def __init__(self, qtbot, monkeypatch):
        self.qtbot, self.crashes, self.windows, self.asked = qtbot, [], [], []
        self.file, self.decision, self.text, self.number = "", "discard", "", 1
        monkeypatch.setattr(
            QFileDialog, "getOpenFileNames", lambda *_: ([str(Path(self.file).absolute())], "")
        )
        monkeypatch.setattr(
            QFileDialog, "getSaveFileName", lambda *_: (str(Path(self.file).absolute()), "")
        )
        monkeypatch.setattr(
            dialogs, "decide", lambda _, question, __: self.asked.append(question) or self.decision
        )
        monkeypatch.setattr(dialogs, "ask_text", lambda *_: self.text)
        monkeypatch.setattr(dialogs, "ask_number", lambda *_: self.number)
        monkeypatch.setattr(FigureDialog, "exec", lambda dialog: self.fill_in(dialog) or True)
        self.fill_in = lambda dialog: None  # what a person changes before saving a figure
        self.use(Window())

    def use(self, window):
        self.windows.append(window)
        self.window, self.studio, self.queue, self.bench = (
            window,
            window.studio,
            window.studio.queue,
            window.workbench,
        )
        self.map, self.canvas, self.inspector = (
            self.bench.map,
            self.bench.map.canvas,
            window.inspector,
        )
        self.studio.messages.crashed.connect(self.crashes.append)
        window.show()
        window.resize(1366, 740)

    def rest(self, milliseconds):
        # A real loop, since QTest's wait keeps Python's lock from the other threads.
        loop = QEventLoop()
        QTimer.singleShot(milliseconds, loop.quit)
        loop.exec()

    def until(self, condition, seconds=120):
        for _ in range(seconds * 100):
            if condition():
                return
            assert not self.crashes, self.crashes[0]
            self.rest(10)
        raise AssertionError("timed out")

    def settle(self):
        for _ in range(2):  # the end of one thing may post the next
            self.rest(3)
            self.until(self._is_quiet)

    def _is_quiet(self):
        """The map draws its marks by a timer, a moment after they are set."""
        timers = self.map.findChildren(QTimer, options=Qt.FindChildOption.FindDirectChildrenOnly)
        has_marks_due = any(each.isSingleShot() and each.isActive() for each in timers)
        return self.studio.tasks.idle and not self.canvas.is_gliding and not has_marks_due

    def menu(self, key, file=None):
        self.file = file or self.file
        self.window.menus.actions[key].trigger()
        self.settle()

    def go_to(self, key):
        pane = self.bench.show_pane(key)
        self.settle()
        return pane

    def click(self, button, *, wait=True):
        assert button.isEnabled() and button.isVisible()
        self.qtbot.mouseClick(button, Qt.MouseButton.LeftButton)
        if wait:
            self.settle()

    def type(self, field, text, *, enter=False):
        field.clear()
        self.qtbot.keyClicks(field, text) if text.isascii() else field.setText(text)
        if enter:
            self.qtbot.keyClick(field, Qt.Key.Key_Return)
        self.settle()

    def show(self, corpus, *runs):
        project = ProjectData(corpus)
        for run in runs:
            project.add(run)
        self.studio.open(project)
        self.settle()

    def bars(self, card=0):
        return {bar.word: bar.text for bar in self.inspector.replies[card].bars}

    @property
    def notice(self):
        return self.window.banner.notice.text if self.window.banner.isVisible() else ""
