"""A typeset formula."""

from collections.abc import Sequence

from PySide6.QtCore import QByteArray, QRectF, QSize
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QSizePolicy, QWidget

from wvstudio.gui.widgets.theme import TIGHT, theme
from wvstudio.i18n import tr
from wvstudio.typesetting import SET_AT as SET_AT
from wvstudio.typesetting import typeset as typeset

_SIZE = 1.2  # of the body's: the mathematical font has small letters


def formula_scale(widget: QWidget) -> float:
    """From the typeset size to the theme's."""
    return _SIZE * theme.font().pointSizeF() * widget.logicalDpiY() / 72 / SET_AT


class Formula(QWidget):
    """It shrinks to fit its width."""

    def __init__(self) -> None:
        super().__init__()
        self.lines: Sequence[str] = ()
        self._drawings: list[QSvgRenderer] = []
        self.setAccessibleName(tr("Formula"))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        theme.changed.connect(self._recolour)

    def show_lines(self, lines: Sequence[str]) -> None:
        """They come from `typeset`."""
        self.lines = lines
        self.setVisible(bool(lines))
        self._recolour()

    def _recolour(self) -> None:
        coloured = [line.replace("black", theme.colours.text) for line in self.lines]
        self._drawings = [QSvgRenderer(QByteArray(line.encode())) for line in coloured]
        self.updateGeometry()
        self.update()

    def sizeHint(self) -> QSize:
        heights = [
            each.viewBoxF().height() * formula_scale(self) + TIGHT for each in self._drawings
        ]
        return QSize(100, max(round(sum(heights)) + TIGHT, theme.metrics().height() + 2 * TIGHT))

    def paintEvent(self, event: QPaintEvent) -> None:
        widest = max([1, *(each.viewBoxF().width() for each in self._drawings)])
        scale = min(formula_scale(self), self.width() / widest)
        top = float(TIGHT)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for drawing in self._drawings:
                size = drawing.viewBoxF().size() * scale
                drawing.render(painter, QRectF(0, top, size.width(), size.height()))
                top += size.height() + TIGHT
