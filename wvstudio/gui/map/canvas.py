"""The map itself: draws words as dots and labels, and turns the mouse into words.

pyqtgraph gives the panning and zooming. The drawing is done here in one pass, because its stock
scatter and text items are far too slow for a whole vocabulary.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetrics,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPen,
    QPolygonF,
)
from PySide6.QtWidgets import QApplication

from wvstudio.analysis.vectors.projection import inside_polygon
from wvstudio.common import Array
from wvstudio.gui.map.layout import dot_image, label_candidates, place_labels
from wvstudio.gui.widgets.plot import Canvas
from wvstudio.gui.widgets.theme import blend, theme
from wvstudio.gui.widgets.writer import Writer

NO_COLOUR = 8  # the colour number of a word in no group
_ROUND_DOTS = 1200  # more are painted as an image
_ROUND_DOTS_ON_PAPER = 30_000
_REACH = 12  # pixels, for the mouse


@dataclass
class Overlay:
    """What is drawn over the dots, as rows of the map."""

    picked: int | None = None
    neighbours: Sequence[int] = ()
    read: Sequence[int] = ()
    sized: Sequence[tuple[int, float]] = ()
    arrows: Sequence[tuple[int, int]] = ()
    trails: Sequence[Array] = ()
    selected: Array = field(default_factory=lambda: np.empty(0, int))


class MapCanvas(Canvas):
    clicked = Signal(str)
    lassoed = Signal(object)  # rows

    def __init__(self, writer: Writer, name: str) -> None:
        super().__init__(writer, name)
        self.words: Sequence[str] = ()
        self.points = np.empty((0, 2), np.float32)
        self.colour_numbers: Array = np.empty(0, np.uint8)
        self.legend: list[str] = []
        self.ordered_colours = False  # whether the colours are steps on one scale
        self.overlay = Overlay()
        self.labels: list[tuple[int, QRectF]] = []
        self.hovered: int | None = None
        self.lassoing = False
        self.following = True  # keeps all words in view, until the user pans or zooms
        self._lasso: list[QPointF] = []
        self._pressed = QPointF()
        self._widths: dict[str, int] = {}
        self._drawn: tuple[Any, Any] = (None, None)
        self._xs = self._ys = np.empty(0, np.float32)
        self._visible = np.empty(0, int)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.box.disableAutoRange()
        self.box.sigRangeChanged.connect(lambda *_: self.viewport().update())
        self.box.sigRangeChangedManually.connect(lambda *_: setattr(self, "following", False))
        self.box.sigResized.connect(lambda *_: self._follow())
        self.set_axes("", "")

    def restyle(self) -> None:
        super().restyle()
        self._widths.clear()
        self._make_room()
        self.redraw()

    def _make_room(self) -> None:
        self.plotItem.layout.setContentsMargins(2, 2, 2, 2 + self.legend_height(self.legend))

    def redraw(self) -> None:
        self._drawn = (None, None)
        self.viewport().update()

    def set_axes(self, x_title: str, y_title: str) -> None:
        """Only the user's own axes have titles; other maps keep equal scales."""
        self.axis_titles = (x_title, y_title)
        self.box.setAspectLocked(not x_title)
        self.restyle()
        for side in ("bottom", "left"):
            self.plotItem.showAxis(side, bool(x_title))

    def show_points(
        self,
        words: Sequence[str],
        points: Array,
        colours: Array | None = None,
        legend: Sequence[str] = (),
    ) -> None:
        if len(words) != len(self.words):
            self.overlay = Overlay()
            self.hovered = None
        self.words = words
        self.points = np.asfortranarray(points, np.float32)
        self.legend = list(legend)
        self.colour_numbers = np.zeros(len(points), np.uint8) if colours is None else colours
        self._visible = self._visible[:0]
        self._make_room()
        self._follow()
        self.redraw()

    def show_overlay(self, overlay: Overlay) -> None:
        self.overlay = overlay
        self.redraw()

    def _follow(self) -> None:
        if self.following and len(self.points):
            self._frame(self.points)

    def _frame(self, points: Array) -> None:
        low = points.min(axis=0).astype(float)
        high = points.max(axis=0).astype(float)
        margin = np.maximum((high - low) * 0.07, 1e-3 * max(float(np.ptp(self.points)), 1e-3))
        (left, bottom) = low - margin
        (right, top) = high + margin
        self.box.setRange(xRange=(left, right), yRange=(bottom, top), padding=0)

    def fit(self) -> None:
        self.following = True
        self._follow()

    def zoom_to(self, rows: Sequence[int]) -> None:
        self.following = False
        reach = 0.01 * float(np.ptp(self.points))
        self._frame(
            np.vstack(
                [
                    self.points[list(rows)],
                    self.points[rows[0]] - reach,
                    self.points[rows[0]] + reach,
                ]
            )
        )

    def _pixels(self, points: Array) -> tuple[Array, Array]:
        """From the top left corner of the plotting area."""
        (left, right), (bottom, top) = self.box.viewRange()
        size = self.box.sceneBoundingRect()
        xs = (points[:, 0] - np.float32(left)) * np.float32(size.width() / (right - left))
        return xs, (np.float32(top) - points[:, 1]) * np.float32(size.height() / (top - bottom))

    def position_of(self, row: int) -> QPointF:
        """In the widget."""
        (x,), (y,) = self._pixels(self.points[[row]])
        return self.box.sceneBoundingRect().topLeft() + QPointF(x, y)

    def _colour(self, number: int) -> QColor:
        colours = theme.colours
        if number == NO_COLOUR:
            return blend(colours.faint, colours.muted, 0.2)
        if self.ordered_colours:
            return blend(colours.accent, colours.base, 0.72 * number / max(len(self.legend) - 1, 1))
        return QColor(theme.series(number))

    def _radius(self, share: float) -> float:
        return (4 + 13 * max(share, 0) ** 0.5) * theme.scale

    def _important(self) -> dict[int, float]:
        """The rows that are labelled first, with the radius of each one's mark."""
        overlay = self.overlay
        small = 7 * theme.scale
        rows = {} if overlay.picked is None else {overlay.picked: small + 2}
        rows |= {row: small for pair in overlay.arrows for row in pair} | dict.fromkeys(
            overlay.read, small
        )
        rows |= {row: self._radius(share) for row, share in overlay.sized}
        return rows | {row: rows.get(row, 4) for row in overlay.neighbours}

    def _text_width(self, row: int) -> int:
        word = self.words[row]
        if word not in self._widths:
            self._widths[word] = self.fontMetrics().horizontalAdvance(word)
        return self._widths[word]

    def _bold(self) -> QFont:
        font = QFont(QApplication.font())
        font.setBold(True)
        return font

    def _lay_out(self, width: int, height: int) -> Any:
        """Finds what is in view and places its labels. Returns the dots' image, if they need one."""
        self._xs, self._ys = xs, ys = self._pixels(self.points)
        self._visible = rows = np.flatnonzero((xs >= 0) & (xs < width) & (ys >= 0) & (ys < height))
        line = self.fontMetrics().height()
        important = self._important()
        bold = QFontMetrics(self._bold())
        wanted = [
            (row, float(xs[row]), float(ys[row]), radius) for row, radius in important.items()
        ]
        xs = xs[rows]
        ys = ys[rows]
        chosen = label_candidates(xs, ys, width, height, line)
        wanted += zip(
            rows[chosen].tolist(),
            xs[chosen].tolist(),
            ys[chosen].tolist(),
            [3.0] * len(chosen),
            strict=True,
        )
        self.labels = place_labels(
            wanted,
            lambda row: (
                bold.horizontalAdvance(self.words[row])
                if row in important
                else self._text_width(row)
            ),
            width,
            height,
            line,
        )
        if len(rows) <= (_ROUND_DOTS_ON_PAPER if self.on_paper else _ROUND_DOTS):
            return None
        base = theme.colours.base
        palette = np.array(
            [blend(self._colour(n).name(), base, 0.35).rgba() for n in range(NO_COLOUR + 1)],
            np.uint32,
        )
        size = 3 if len(rows) < 10_000 else 2
        return dot_image(xs, ys, palette[self.colour_numbers[rows]], width, height, size)

    def drawForeground(self, painter: QPainter, rect: QRectF) -> None:
        if not len(self.points):
            self.draw_hint(painter)
            return
        area = self.box.sceneBoundingRect()
        key = (str(self.box.viewRange()), area.size())
        if self._drawn[0] != key:
            self._drawn = key, self._lay_out(max(1, int(area.width())), max(1, int(area.height())))
        pens = [_pen(self._colour(number), 7) for number in range(len(self.legend))]
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        below = QRectF(
            10,
            self.height() - self.legend_height(self.legend) - 2,
            self.width() - 20,
            self.height(),
        )
        self.draw_legend(painter, list(zip(self.legend, pens, strict=True)), below)
        painter.save()
        painter.setClipRect(area)
        painter.translate(area.topLeft())
        if self._drawn[1] is not None:
            painter.drawImage(QPointF(-1, -1), self._drawn[1])
        else:
            numbers = self.colour_numbers[self._visible]
            size = 8 if len(self._visible) < 60 else 5 if len(self._visible) < 3000 else 3
            for number in np.unique(numbers)[::-1]:
                self._draw_dots(
                    painter, self._visible[numbers == number], self._colour(number), size
                )
        self._draw_overlay(painter)
        self._draw_labels(painter)
        painter.restore()
        if self._lasso:
            painter.setPen(_pen(QColor(theme.colours.warm), 1.5))
            painter.drawPolygon(QPolygonF(self._lasso))

    def _at(self, row: int) -> QPointF:
        return QPointF(
            *(min(max(float(pixels[row]), -1e5), 1e5) for pixels in (self._xs, self._ys))
        )

    def _draw_dots(self, painter: QPainter, rows: Array, colour: QColor, size: float) -> None:
        painter.setPen(_pen(colour, size))
        painter.drawPoints(_polygon(self._xs[rows], self._ys[rows]))

    def _draw_overlay(self, painter: QPainter) -> None:
        overlay = self.overlay
        warm = QColor(theme.colours.warm)
        text = QColor(theme.colours.text)
        self._draw_dots(painter, overlay.selected[:_ROUND_DOTS], warm, 6)
        painter.setPen(_pen(QColor(theme.colours.muted), 1.2))
        for trail in overlay.trails:
            painter.drawPolyline(_polygon(*self._pixels(trail)))
        glow = QColor(warm)
        glow.setAlpha(90)
        painter.setPen(_pen(warm, 1))
        painter.setBrush(glow)
        for row, share in overlay.sized:
            painter.drawEllipse(self._at(row), self._radius(share), self._radius(share))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        if overlay.picked is not None:
            painter.setPen(_pen(text, 0.8))
            for row in overlay.neighbours:
                painter.drawLine(self._at(overlay.picked), self._at(row))
            painter.setPen(_pen(text, 2))
            painter.drawEllipse(self._at(overlay.picked), 7 * theme.scale, 7 * theme.scale)
        painter.setPen(_pen(text, 2))
        for row in overlay.read:
            corner = QPointF(5, 5) * theme.scale
            painter.drawRect(QRectF(self._at(row) - corner, self._at(row) + corner))
        painter.setPen(_pen(warm, 2.5))
        for tail, head in overlay.arrows:
            shaft = QLineF(self._at(head), self._at(tail))
            barbs = [
                QLineF.fromPolar(13 * theme.scale, shaft.angle() + turn).translated(shaft.p1())
                for turn in (-22, 22)
            ]
            painter.drawLines([shaft, *barbs])

    def _draw_labels(self, painter: QPainter) -> None:
        colours = theme.colours
        important = self._important()
        backing = QColor(colours.base)
        ascent = self.fontMetrics().ascent()
        backing.setAlpha(170)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.setPen(QColor(colours.text))
        for font, wanted in ((QApplication.font(), False), (self._bold(), True)):
            painter.setFont(font)
            for row, box in self.labels:
                if (row in important) == wanted:
                    painter.fillRect(box, backing)
                    painter.drawText(QPointF(box.left() + 2, box.top() + ascent), self.words[row])
        if self.hovered is not None and not self.on_paper:
            word = self.words[self.hovered]
            at = self._at(self.hovered)
            box = QRectF(
                at.x() + 8,
                at.y() - 26,
                painter.fontMetrics().horizontalAdvance(word) + 12,
                ascent + 10,
            )
            box.moveLeft(min(box.left(), self.box.width() - box.width()))
            box.moveTop(max(box.top(), 0))
            painter.fillRect(box, QColor(colours.text))
            painter.setPen(QColor(colours.base))
            painter.drawText(box, Qt.AlignmentFlag.AlignCenter, word)

    def row_at(self, position: QPointF) -> int | None:
        """The word whose dot or label is under the mouse."""
        at = position - self.box.sceneBoundingRect().topLeft()
        rows = self._visible
        if not len(rows):
            return None
        distances = (self._xs[rows] - at.x()) ** 2 + (self._ys[rows] - at.y()) ** 2
        nearest = int(distances.argmin())
        labelled = next((row for row, box in self.labels if box.contains(at)), None)
        if labelled is not None and distances[nearest] > 2:
            return labelled
        return int(rows[nearest]) if distances[nearest] <= _REACH**2 else None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed = event.position()
        shift = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
        if event.button() == Qt.MouseButton.LeftButton and (self.lassoing or shift):
            self._lasso = [event.position()]
        elif event.button() != Qt.MouseButton.RightButton:
            super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._lasso:
            self._lasso.append(event.position())
            self.viewport().update()
            return
        super().mouseMoveEvent(event)
        hovered = (
            self.row_at(event.position()) if event.buttons() == Qt.MouseButton.NoButton else None
        )
        if hovered != self.hovered:
            self.hovered = hovered
            self.viewport().update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        lasso = self._lasso
        self._lasso = []
        if not lasso:
            super().mouseReleaseEvent(event)
        if len(lasso) > 2:
            corners = [self.box.mapSceneToView(corner) for corner in lasso]
            self.lassoed.emit(
                inside_polygon(self.points, np.array([(c.x(), c.y()) for c in corners]))
            )
            self.viewport().update()
        elif (
            event.button() == Qt.MouseButton.LeftButton
            and (event.position() - self._pressed).manhattanLength() < 5
        ):
            row = self.row_at(event.position())
            self.clicked.emit("" if row is None else self.words[row])

    def leaveEvent(self, event: Any) -> None:
        self.hovered = None
        self.viewport().update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Arrows pan, + and − zoom, Home fits, and Enter selects the words in view."""
        keys = Qt.Key
        key = event.key()
        moves = {
            keys.Key_Left: (-1, 0),
            keys.Key_Right: (1, 0),
            keys.Key_Up: (0, 1),
            keys.Key_Down: (0, -1),
        }
        zooms = {keys.Key_Plus: 0.8, keys.Key_Equal: 0.8, keys.Key_Minus: 1.25}
        if key in moves:
            view = self.box.viewRect()
            (across, up) = moves[keys(key)]
            self.following = False
            self.box.translateBy(x=across * view.width() / 10, y=up * view.height() / 10)
        elif key in zooms:
            self.following = False
            self.box.scaleBy((zooms[keys(key)],) * 2)
        elif key == keys.Key_Home:
            self.fit()
        elif key in (keys.Key_Return, keys.Key_Enter):
            self.lassoed.emit(self._visible)
        else:
            event.ignore()


def _pen(colour: QColor, width: float) -> QPen:
    return QPen(colour, width * theme.scale, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap)


def _polygon(xs: Array, ys: Array) -> QPolygonF:
    polygon = pg.functions.create_qpolygonf(len(xs))
    if len(xs):
        pg.functions.ndarray_from_qpolygonf(polygon)[:] = np.clip(
            np.column_stack([xs, ys]), -1e5, 1e5
        )
    return polygon
