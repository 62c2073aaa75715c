"""A typeset formula whose terms can be pointed at."""

from collections.abc import Collection, Iterator, Sequence

from PySide6.QtCore import QByteArray, QEvent, QRectF, QSize, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QSizePolicy, QWidget

from wvstudio.gui.widgets.formula import SET_AT, formula_scale
from wvstudio.gui.widgets.theme import blend, theme
from wvstudio.i18n import tr

# In ems.
_BETWEEN_TERMS, _BETWEEN_EQUATIONS = 0.14, 1.6
_ABOVE_LINE, _BELOW_LINE = 1.05, 0.55

Equations = Sequence[Sequence[tuple[str, str]]]  # each piece's LaTeX and SVG


class TermFormula(QWidget):
    pointed = Signal(str)  # a term's LaTeX, or nothing

    def __init__(self) -> None:
        super().__init__()
        self._equations: Equations = ()
        self._drawings: dict[str, QSvgRenderer] = {}
        self.terms: Collection[str] = ()  # the pieces that stand for something
        self._lit = ""
        self.setAccessibleName(tr("Formula"))
        self.setMouseTracking(True)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        theme.changed.connect(self._recolour)

    def show_equations(self, equations: Equations) -> None:
        self._equations = equations
        self._recolour()

    def _recolour(self) -> None:
        self._drawings = {
            latex: QSvgRenderer(QByteArray(svg.replace("black", theme.colours.text).encode()))
            for equation in self._equations
            for latex, svg in equation
        }
        self.updateGeometry()
        self.update()

    def light(self, term: str) -> None:
        self._lit = term
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(100, round((_ABOVE_LINE + _BELOW_LINE) * SET_AT * formula_scale(self)))

    def _unscaled(self) -> Iterator[tuple[str, QRectF]]:
        """A drawing's own y is 0 on the baseline."""
        left = 0.0
        for equation in self._equations:
            for latex, _ in equation:
                own = self._drawings[latex].viewBoxF()
                # Typeset alone, a sign has no room of its own.
                room = _BETWEEN_TERMS * SET_AT * (latex in ("=", "+"))
                left += room
                yield (
                    latex,
                    QRectF(left, _ABOVE_LINE * SET_AT + own.top(), own.width(), own.height()),
                )
                left += own.width() + room + _BETWEEN_TERMS * SET_AT
            left += _BETWEEN_EQUATIONS * SET_AT

    def pieces(self) -> list[tuple[str, QRectF]]:
        found = list(self._unscaled())
        whole = found[-1][1].right() if found else 1
        scale = min(formula_scale(self), (self.width() - 8) / whole)
        left = (self.width() - whole * scale) / 2
        return [
            (latex, QRectF(at.topLeft() * scale, at.size() * scale).translated(left, 0))
            for latex, at in found
        ]

    def _reach(self, at: QRectF) -> QRectF:
        return QRectF(at.left() - 2, 0, at.width() + 4, self.height())

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for latex, at in self.pieces():
                if latex == self._lit:
                    painter.fillRect(
                        self._reach(at), blend(theme.colours.base, theme.colours.accent, 0.25)
                    )
                self._drawings[latex].render(painter, at)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        terms = (
            latex
            for latex, at in self.pieces()
            if latex in self.terms and self._reach(at).contains(event.position())
        )
        self.pointed.emit(next(terms, ""))

    def leaveEvent(self, event: QEvent) -> None:
        self.pointed.emit("")
