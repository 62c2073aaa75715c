"""The sentence once for each layer and head, with each word tinted by how much the blank reads it.

Of a large model, one layer is shown at a time.
"""

from collections.abc import Iterator

import numpy as np
from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from wvstudio.gui.widgets.figure_dialog import offer_saving
from wvstudio.gui.widgets.theme import GAP, SMALL, TIGHT, blend, theme
from wvstudio.gui.widgets.writer import Writer
from wvstudio.i18n import tr
from wvstudio.models.explanation import AttentionMap

Cell = tuple[int, int, int]  # a layer, a head and a word, each counted from 0
_ALIGN = Qt.AlignmentFlag
_BLANK = "___"
_MOST_HEADS = 24  # that are shown together
_MOVES = {
    Qt.Key.Key_Left: (0, -1),
    Qt.Key.Key_Right: (0, 1),
    Qt.Key.Key_Up: (-1, 0),
    Qt.Key.Key_Down: (1, 0),
}


def head_name(layer: int, head: int) -> str:
    return tr("Layer {layer}, head {head}", layer=layer + 1, head=head + 1)


def _most_telling(attention: AttentionMap) -> Cell:
    """The largest weight, leaving out the places that heads rest on or that count anyway."""
    weights = attention.weights.copy()
    if len(attention.words) > 4:
        weights[:, :, [0, -1]] = 0
    if attention.mask is not None:
        is_sign = [not any(map(str.isalnum, word[:2])) for word in attention.words]
        weights[:, :, is_sign] = weights[:, :, attention.mask] = 0
    layer, head, word = map(int, np.unravel_index(weights.argmax(), weights.shape))
    return layer, head, word


class AttentionView(QWidget):
    chosen = Signal()  # another weight, by a click or an arrow key

    def __init__(self, writer: Writer) -> None:
        super().__init__()
        self.attention: AttentionMap | None = None
        self.cell: Cell = (0, 0, 0)
        self.setAccessibleName(tr("Attention"))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        offer_saving(writer, self, self._draw_for_paper)
        theme.changed.connect(self.updateGeometry)

    def show_attention(self, attention: AttentionMap | None) -> None:
        """The choice stays while the sentence does. A new one starts at its largest weight."""
        before = self.attention
        self.attention = attention
        if attention and not (
            before
            and before.words == attention.words
            and before.weights.shape == attention.weights.shape
        ):
            self.cell = _most_telling(attention)
        self.updateGeometry()
        self.update()

    @property
    def shows_one_layer(self) -> bool:
        return self.attention is not None and self.attention.weights[:, :, 0].size > _MOST_HEADS

    def show_layer(self, layer: int) -> None:
        self._choose((layer, *self.cell[1:]))

    @property
    def _labels(self) -> list[str]:
        """The words, and after them the blank unless a mask stands for it."""
        assert self.attention
        return [*self.attention.words, *[_BLANK] * (self.attention.mask is None)]

    @property
    def about_chosen(self) -> str:
        if not self.attention:
            return ""
        layer, head, word = self.cell
        return tr(
            "{head} gives “{word}” a weight of {weight:.3f}",
            head=head_name(layer, head),
            word=self.attention.words[word],
            weight=self.attention.weights[self.cell],
        )

    def boxes(self, width: float) -> Iterator[tuple[Cell, QRectF]]:
        """Each head's sentence wraps."""
        if not self.attention:
            return
        metrics = theme.metrics()
        layers, heads, _ = self.attention.weights.shape
        margin = metrics.horizontalAdvance(head_name(layers - 1, heads - 1)) + 2 * GAP
        narrowest = theme.metrics(SMALL).horizontalAdvance("0.00")
        height = metrics.height() + theme.metrics(SMALL).height()
        top = 1.0
        for layer, head in np.ndindex(layers, heads):
            if self.shows_one_layer and layer != self.cell[0]:
                continue
            left = margin
            for index, word in enumerate(self._labels):
                room = max(metrics.horizontalAdvance(word), narrowest) + GAP
                if left + room > width and left > margin:
                    left, top = margin, top + height + 1
                yield (layer, head, index), QRectF(left, top, room, height)
                left += room + 1
            top += height + (TIGHT if head < heads - 1 else 2 * GAP)

    @property
    def chosen_box(self) -> QRectF:
        return dict(self.boxes(self.width()))[self.cell]

    def _height(self, width: float) -> int:
        return round(max((box.bottom() for _, box in self.boxes(width)), default=0)) + 2

    def sizeHint(self) -> QSize:
        return QSize(200, self._height(self.width()))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.updateGeometry()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self._draw(painter, self.width(), self.cell)

    def _draw_for_paper(self, painter: QPainter, size: QSize, _legend: bool) -> None:
        scale = 1.0
        while self._height(size.width() / scale) * scale > size.height():
            scale *= 0.95
        painter.scale(scale, scale)
        self._draw(painter, size.width() / scale, None)

    def _draw(self, painter: QPainter, width: float, framed: Cell | None) -> None:
        if not self.attention:
            return
        colours = theme.colours
        words = self._labels
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for cell, box in self.boxes(width):
            layer, head, index = cell
            painter.setFont(theme.font())
            if not index:
                painter.setPen(QColor(colours.muted))
                painter.drawText(box.adjusted(-box.left(), 0, 0, 0), head_name(layer, head))
            weight = self.attention.weights[cell] if index < len(self.attention.words) else None
            if weight is not None:
                painter.setPen(
                    QPen(QColor(colours.accent), 2) if cell == framed else Qt.PenStyle.NoPen
                )
                # A root makes small weights visible beside large ones.
                painter.setBrush(blend(colours.base, colours.positive, float(weight) ** 0.5))
                painter.drawRoundedRect(box, 3, 3)
            painter.setPen(QColor(colours.text))
            painter.drawText(box, _ALIGN.AlignHCenter | _ALIGN.AlignTop, words[index])
            if weight is not None and weight >= 0.005:
                painter.setFont(theme.font(SMALL))
                painter.drawText(box, _ALIGN.AlignHCenter | _ALIGN.AlignBottom, f"{weight:.2f}")

    def _choose(self, cell: Cell) -> None:
        if self.attention and 0 <= cell[2] < len(self.attention.words):
            self.cell = cell
            self.setAccessibleDescription(self.about_chosen)
            self.update()
            self.chosen.emit()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for cell, box in self.boxes(self.width()):
            if box.contains(event.position()):
                self._choose(cell)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not self.attention or event.key() not in _MOVES:
            event.ignore()
            return
        down, across = _MOVES[Qt.Key(event.key())]
        layers, heads, _ = self.attention.weights.shape
        layer, head, word = self.cell
        row = (layer * heads + head + down) % (layers * heads)
        self._choose((row // heads, row % heads, word + across))
