"""Offers endings for what is typed in a field."""

from PySide6.QtCore import QStringListModel
from PySide6.QtWidgets import QCompleter, QWidget

from wvstudio.gui.widgets import style
from wvstudio.gui.widgets.theme import theme


class Completer(QCompleter):
    """Its list has no parent, so the window's style sheet does not reach it."""

    def __init__(self, options: QStringListModel | list[str], parent: QWidget) -> None:
        super().__init__(options, parent)
        self._restyle()
        theme.changed.connect(self._restyle)

    def _restyle(self) -> None:
        if popup := self.popup():
            popup.setStyleSheet(style.sheet())
