"""Lets any thread have a function called by Qt's event loop."""

from collections.abc import Callable

from PySide6.QtCore import QObject, Qt, Signal


class MainThread(QObject):
    _posted = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._posted.connect(self._call, Qt.ConnectionType.QueuedConnection)

    def post(self, function: Callable[[], object]) -> None:
        self._posted.emit(function)

    def _call(self, function: Callable[[], object]) -> None:
        function()
