"""Numbers as colours: strips for vectors, and a grid for similarities."""

import functools
from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from wvstudio.common import Array
from wvstudio.gui.widgets.figure_dialog import offer_saving
from wvstudio.gui.widgets.theme import Colours, blend, theme
from wvstudio.gui.widgets.writer import Writer

_MOST_CELLS = 400
_CENTRE, _RIGHT = (
    Qt.AlignmentFlag.AlignCenter,
    Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter,
)


def _squeezed(values: Array) -> Array:
    """At most as many columns as can be seen, each showing the most extreme of its values."""
    if values.shape[1] <= _MOST_CELLS:
        return values
    starts = np.linspace(0, values.shape[1], _MOST_CELLS, endpoint=False).astype(int)
    high = np.maximum.reduceat(values, starts, axis=1)
    low = np.minimum.reduceat(values, starts, axis=1)
    return np.where(high >= -low, high, low)


_SHADES = 32  # on each side of zero


@functools.cache
def _ramp(colours: Colours) -> Array:
    shares = np.linspace(-1, 1, 2 * _SHADES + 1)
    mixed = (
        blend(colours.base, colours.negative if share < 0 else colours.positive, abs(share))
        for share in shares
    )
    return np.array([each.rgba() for each in mixed], np.uint32)


def signed_pixels(shares: Array) -> Array:
    """The colour of each value from −1 to 1, as QImage holds it."""
    shades = np.rint((shares.clip(-1, 1) + 1) * _SHADES).astype(int)
    return np.ascontiguousarray(_ramp(theme.colours)[shades])


class ColourGrid(QWidget):
    """Tan is positive and blue is negative. Cells that have room show their number."""

    def __init__(self, writer: Writer, name: str) -> None:
        super().__init__()
        self.labels: Sequence[str] = ()
        self.values: Array = np.zeros((0, 1))
        self._square = False
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        offer_saving(writer, self, self._draw_for_paper)

    def show_values(self, labels: Sequence[str], values: Array, *, square: bool = False) -> None:
        """A `square` grid has the same labels on its columns, and a scale from −1 to 1."""
        self.labels = labels
        self.values = _squeezed(values)
        self._square = square
        self.updateGeometry()
        self.update()

    def _margin(self) -> int:
        metrics = theme.metrics()
        widest = max([0, *(metrics.horizontalAdvance(label) for label in self.labels)])
        return min(widest + 10, 8 * metrics.height()) if self._square else 6 * metrics.height()

    def _line(self) -> int:
        return theme.metrics().height() + 8

    def sizeHint(self) -> QSize:
        return QSize(200, len(self.labels) * self._line() + self._margin() * self._square)

    def _draw_for_paper(self, painter: QPainter, size: QSize, _legend: bool) -> None:
        top = self._margin() * self._square
        self._draw(painter, size.width(), (size.height() - top) / max(1, len(self.labels)))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self._draw(painter, self.width(), self._line())

    def _draw(self, painter: QPainter, width: int, line: float) -> None:
        if not len(self.labels):
            return
        colours = theme.colours
        metrics = theme.metrics()
        margin = self._margin()
        top = margin * self._square
        cell = min((width - margin) / self.values.shape[1], 3.5 * line)
        shares = self.values / (1 if self._square else max(float(np.abs(self.values).max()), 1e-12))
        pixels = signed_pixels(shares)
        painter.setFont(theme.font())
        for index, label in enumerate(self.labels):
            strip = QRectF(margin, top + index * line + 1, cell * pixels.shape[1], line - 2)
            if cell < 6:
                painter.drawImage(
                    strip,
                    QImage(pixels[index].data, pixels.shape[1], 1, QImage.Format.Format_RGB32),
                )
            painter.setPen(QColor(colours.text))
            for across in range(pixels.shape[1] if cell >= 6 else 0):
                box = QRectF(margin + across * cell, strip.top(), cell, strip.height())
                painter.fillRect(box, QColor(int(pixels[index, across])))
                if cell > metrics.horizontalAdvance("-0.00") + 2:
                    painter.drawText(
                        box, _CENTRE, f"{self.values[index, across]:z.2f}".removesuffix(".00")
                    )
            text = metrics.elidedText(label, Qt.TextElideMode.ElideRight, margin - 6)
            painter.drawText(QRectF(0, strip.top(), margin - 6, line - 2), _RIGHT, text)
            if self._square and cell >= metrics.ascent():
                painter.save()
                painter.translate(margin + (index + 0.5) * cell + metrics.ascent() / 3, top - 4)
                painter.rotate(-90)
                painter.drawText(0, 0, text)
                painter.restore()
            painter.setPen(QColor(colours.faint))
            painter.drawRect(strip)
