"""A row of short texts, each of which a click takes away."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QToolButton, QWidget

from wvstudio.gui.widgets.controls import row, tool_button
from wvstudio.i18n import tr

_WIDEST = 22  # lines of text


class Chips(QWidget):
    removed = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.buttons: list[QToolButton] = []
        self._row = row()
        self.setLayout(self._row)
        self.hide()

    def show_texts(self, texts: Sequence[str]) -> None:
        for button in self.buttons:
            button.hide()
            button.deleteLater()
        self.buttons = []
        metrics = self.fontMetrics()
        for text in texts:
            short = metrics.elidedText(
                text, Qt.TextElideMode.ElideRight, _WIDEST * metrics.height()
            )
            tip = tr("Take out “{condition}”", condition=text)
            remove = partial(self.removed.emit, text)
            self.buttons.append(tool_button(short.replace("&", "&&"), remove, tip, icon="close"))
            self.buttons[-1].setMinimumWidth(3 * metrics.height())
            self._row.addWidget(self.buttons[-1])
        self.setVisible(bool(texts))
