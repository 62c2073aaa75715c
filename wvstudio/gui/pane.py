"""The base of the panes that sit behind a tab, and so work only while they can be seen."""

from collections.abc import Callable
from typing import Any

import psygnal
from PySide6.QtCore import SignalInstance
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from wvstudio.errors import download_would_mend
from wvstudio.gui.state.studio import Studio
from wvstudio.gui.state.tasks import LatestTask, Work
from wvstudio.gui.widgets.controls import Label


class Pane(QWidget):
    def __init__(self, studio: Studio, task_title: str = "") -> None:
        super().__init__()
        self.studio = studio
        self.message = Label(muted=True)
        self._latest = LatestTask(studio.tasks, task_title)
        self._stale = True
        studio.document.opened.connect(lambda: self.show_placeholder(""))  # even while it is hidden
        self.watch(studio.document.opened, studio.models.arrived)

    def watch(self, *signals: SignalInstance | psygnal.SignalInstance) -> None:
        """The pane is out of date whenever one of these comes, from a control or the state."""
        for signal in signals:
            signal.connect(self.invalidate)

    def keep_in_view(self, field: QLineEdit, name: str) -> None:
        """Ties a field to a part of the view, so that it is saved, and changes with the project."""
        document = self.studio.document
        field.setText(getattr(document.view, name))
        field.textChanged.connect(lambda text: setattr(document.view, name, text))
        document.opened.connect(lambda: field.setText(getattr(document.view, name)))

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
            if download_would_mend(error):
                self.studio.models.offer(error)

        self._latest.run(work, done, failed)

    def show_placeholder(self, hint: str) -> None:
        """Says what to do next, when there is nothing to show."""
        self._latest.cancel()
        self.clear()
        self.message.set_text(hint)
