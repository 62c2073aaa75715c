"""Words as bars. A click or Enter chooses a word, W asks why, and P pins it."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QContextMenuEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QMenu, QSizePolicy, QWidget

from wvstudio.gui.widgets.theme import theme, tint
from wvstudio.i18n import tr


@dataclass(frozen=True)
class Bar:
    word: str
    share: float  # of the full length
    text: str
    pinned: bool = False


class Bars(QWidget):
    chosen = Signal(str)
    why = Signal(str)
    pinned = Signal(str)

    def __init__(self, name: str) -> None:
        super().__init__()
        self.bars: Sequence[Bar] = ()
        self._peers: Sequence[Bar] = ()
        self._colour = 0
        self._cursor = 0
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setMouseTracking(True)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def show_bars(self, bars: Sequence[Bar], colour: int, peers: Sequence[Bar] = ()) -> None:
        """`peers` are all the bars that stand together. They get the same room, and so one scale."""
        self._peers = peers or bars
        self.bars = bars
        self._colour = colour
        self._cursor = max(0, min(self._cursor, len(bars) - 1))
        self.setAccessibleDescription(", ".join(f"{bar.word} {bar.text}" for bar in bars))
        self.setVisible(bool(bars))
        self.updateGeometry()
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(150, len(self.bars) * self.line_height())

    def line_height(self) -> int:
        return self.fontMetrics().height() + 3

    def paintEvent(self, event: QPaintEvent) -> None:
        metrics = self.fontMetrics()
        line = self.line_height()
        colours = theme.colours
        words = min(
            max([4 * line, *(metrics.horizontalAdvance(bar.word) + 12 for bar in self._peers)]),
            self.width() // 3,
        )
        numbers = max([0, *(metrics.horizontalAdvance(bar.text) + 10 for bar in self._peers)])
        room = self.width() - words - numbers
        middle = Qt.AlignmentFlag.AlignVCenter
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for index, bar in enumerate(self.bars):
                top = index * line
                if index == self._cursor and (self.hasFocus() or self.underMouse()):
                    painter.fillRect(0, top, self.width(), line, tint(colours, colours.accent))
                length = max(1.0, room * bar.share)
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(QColor(theme.run_colour(self._colour)))
                painter.drawRoundedRect(QRectF(words, top + 3, length, line - 6), 2, 2)
                painter.setPen(QColor(colours.mine if bar.pinned else colours.text))
                word = metrics.elidedText(bar.word, Qt.TextElideMode.ElideRight, words - 6)
                painter.drawText(
                    QRectF(0, top, words - 6, line), middle | Qt.AlignmentFlag.AlignRight, word
                )
                painter.drawText(QRectF(words + length + 5, top, numbers, line), middle, bar.text)

    def _point_at(self, y: float) -> str:
        self._cursor = max(0, min(int(y) // self.line_height(), len(self.bars) - 1))
        self.update()
        return self.bars[self._cursor].word

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._point_at(event.position().y())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.chosen.emit(self._point_at(event.position().y()))

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        by_mouse = event.reason() == QContextMenuEvent.Reason.Mouse
        word = self._point_at(event.pos().y()) if by_mouse else self.bars[self._cursor].word
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addAction(tr("Why?") + "\tW", lambda: self.why.emit(word))
        menu.addAction(tr("Pin or unpin") + "\tP", lambda: self.pinned.emit(word))
        menu.popup(event.globalPos())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        keys = Qt.Key
        signals = {
            keys.Key_Return: self.chosen,
            keys.Key_Enter: self.chosen,
            keys.Key_W: self.why,
            keys.Key_P: self.pinned,
        }
        if event.key() in (keys.Key_Up, keys.Key_Down):
            self._point_at(
                (self._cursor + (1 if event.key() == keys.Key_Down else -1)) * self.line_height()
            )
        elif event.key() in signals:
            signals[keys(event.key())].emit(self.bars[self._cursor].word)
        else:
            super().keyPressEvent(event)
