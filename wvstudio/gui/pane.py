"""The base of the panes that sit behind a tab, and so work only while they can be seen."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import SignalInstance
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from wvstudio.gui.state.studio import Studio
from wvstudio.gui.state.tasks import Latest, Work
from wvstudio.gui.widgets.controls import Label


class Pane(QWidget):
    def __init__(self, studio: Studio, task_title: str = "") -> None:
        super().__init__()
        self.studio = studio
        self.message = Label(muted=True)
        self._latest = Latest(studio.tasks, task_title)
        self._stale = True
        studio.project_changed.connect(self._latest.cancel)
        self.watch(studio.project_changed)

    def watch(self, *signals: SignalInstance) -> None:
        for signal in signals:
            signal.connect(self.invalidate)

    def invalidate(self, *_: object) -> None:
        self._stale = not self.isVisible()
        if not self._stale:
            self.refresh()

    def showEvent(self, event: QShowEvent) -> None:
        if self._stale:
            self._stale = False
            self.refresh()

    def refresh(self) -> None:
        """Brings what is shown up to date."""

    def clear(self) -> None:
        """Removes results that no longer hold."""

    def work(self, work: Work, done: Callable[[Any], object]) -> None:
        """Errors are shown in place, and never beside an older result."""

        def failed(error: object) -> None:
            self.clear()
            self.message.warn(error)

        self._latest.run(work, done, failed)

    def instead(self, hint: str) -> None:
        """Says what to do next, when there is nothing to show."""
        self._latest.cancel()
        self.clear()
        self.message.say(hint)
