"""One picture of the map: which words are in view, where their labels go, and the painting.

pyqtgraph's own scatter and text items are far too slow for a whole vocabulary.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPolygonF

from wvstudio.analysis.vectors.regions import COLOURS, Region
from wvstudio.common import Array
from wvstudio.gui.map.layout import LabelPlacer, dot_image, label_candidates
from wvstudio.gui.map.marks import Overlay, draw_marks, pen
from wvstudio.gui.widgets.theme import SMALL, blend, theme

_ROUND_DOTS = 1200  # more are painted as an image
_ROUND_DOTS_ON_PAPER = 30_000
_ROOM_A_LABEL = 13  # squares of a line's height; more labels would hide the map
_REGION_PADDING = 9  # pixels


@dataclass
class Dots:
    """What a map shows, wherever it is looked at from."""

    words: Sequence[str] = ()
    points: Array = field(default_factory=lambda: np.empty((0, 2), np.float32))
    colours: Array | None = None  # a number for each word
    legend: Sequence[str] = ()
    are_steps: bool = False  # whether the colours are steps on one scale
    core: int | None = None  # so many are shown before any zooming; by default all
    label_order: Array | None = None  # of the first words
    regions: Sequence[Region] = ()

    def colour(self, number: int) -> QColor:
        colours = theme.colours
        if number == COLOURS:  # in no group
            return blend(colours.faint, colours.muted, 0.2)
        if self.are_steps:
            return blend(colours.muted, colours.base, 0.7 * number / max(len(self.legend) - 1, 1))
        return QColor(theme.kind_colour(number))


def polygon(xs: Array, ys: Array) -> QPolygonF:
    made = pg.functions.create_qpolygonf(len(xs))
    if len(xs):
        pg.functions.ndarray_from_qpolygonf(made)[:] = np.clip(np.column_stack([xs, ys]), -1e5, 1e5)
    return made


def region_colour(number: int) -> QColor:
    return blend(theme.colours.base, theme.kind_colour(number), 0.17)


class Scene:
    def __init__(
        self,
        dots: Dots,
        overlay: Overlay,
        pixels: tuple[Array, Array],
        outlines: Sequence[QPolygonF],
        size: tuple[int, int],
    ) -> None:
        """`pixels` has every word's x and y. `outlines` are the regions', or none to hide them."""
        self._dots = dots
        self._overlay = overlay
        self.xs, self.ys = pixels
        self._outlines = outlines
        self._size = size
        self._radii = overlay.radii()
        self._stressed = overlay.stressed()
        self.visible = np.empty(0, int)  # places, in the order that they deserve a label
        self.labels: list[tuple[int, QRectF]] = []
        self.region_labels: list[tuple[Region, QRectF]] = []

    def lay_out(self, shown: int) -> None:
        """`shown` is how many of the first words appear. The marked ones always do."""
        width, height = self._size
        xs, ys = self.xs[:shown], self.ys[:shown]
        is_inside = (xs >= 0) & (xs < width) & (ys >= 0) & (ys < height)
        order = self._dots.label_order
        places = np.flatnonzero(is_inside)
        if order is not None:
            places = np.r_[order[is_inside[order]], places[places >= len(order)]]
        marked = [place for place in self._radii if place >= shown and self._is_inside(place)]
        self.visible = np.r_[places, marked].astype(int)
        self._place_labels()

    def _is_inside(self, place: int) -> bool:
        return 0 <= self.xs[place] < self._size[0] and 0 <= self.ys[place] < self._size[1]

    def _place_labels(self) -> None:
        words = self._dots.words
        plain = theme.metrics(SMALL)
        bold = theme.metrics(bold=True)
        placer = LabelPlacer(*self._size)
        needed = self._overlay.mine() | self._overlay.foremost()
        found: dict[int, QRectF | None] = {}
        marked = {place: size for place, size in self._radii.items() if self._is_inside(place)}
        for place, radius in marked.items():
            placer.keep_clear(self.at(place), radius)

        def label(places: list[int]) -> None:
            for place in places:
                metrics = bold if place in self._stressed else plain
                size = (metrics.horizontalAdvance(words[place]), metrics.height())
                found[place] = placer.beside(
                    self.at(place), marked[place], size, must=place in needed
                )

        label([place for place in marked if place in needed])
        naming = theme.metrics(SMALL, bold=True)
        for region, outline in zip(self._dots.regions, self._outlines, strict=False):
            size = (naming.horizontalAdvance(region.name) + 8, naming.height() + 2)
            if box := placer.within(outline.boundingRect(), size):
                self.region_labels.append((region, box))
        label([place for place in marked if place not in needed])
        room = self._size[0] * self._size[1] / (_ROOM_A_LABEL * plain.height() ** 2)
        chosen = label_candidates(
            self.xs[self.visible], self.ys[self.visible], *self._size, plain.height()
        )
        for place in self.visible[chosen].tolist():
            if placer.count >= room:
                break
            if place not in found:
                size = (plain.horizontalAdvance(words[place]), plain.height())
                found[place] = placer.beside(self.at(place), 1, size)
        self.labels = [(place, box) for place, box in found.items() if box]

    def at(self, place: int) -> QPointF:
        x, y = (min(max(float(pixels[place]), -1e5), 1e5) for pixels in (self.xs, self.ys))
        return QPointF(x, y)

    def inside(self, lasso: QPolygonF) -> list[int]:
        box = lasso.boundingRect()
        xs, ys = self.xs[self.visible], self.ys[self.visible]
        in_box = (xs >= box.left()) & (xs <= box.right()) & (ys >= box.top()) & (ys <= box.bottom())
        near = sorted(self.visible[in_box].tolist())
        return [
            each for each in near if lasso.containsPoint(self.at(each), Qt.FillRule.OddEvenFill)
        ]

    def paint(self, painter: QPainter, *, on_paper: bool) -> None:
        for region, outline in zip(self._dots.regions, self._outlines, strict=False):
            # A wide pen with round joins makes the polygon a soft shape.
            painter.setPen(pen(region_colour(region.colour), 2 * _REGION_PADDING))
            painter.setBrush(region_colour(region.colour))
            painter.drawPolygon(outline)
        self._paint_dots(painter, _ROUND_DOTS_ON_PAPER if on_paper else _ROUND_DOTS)
        draw_marks(painter, self._overlay, self.at)
        self._paint_labels(painter)

    def _paint_dots(self, painter: QPainter, most_round: int) -> None:
        dots = self._dots
        places = self.visible
        numbers = np.zeros(len(places), int) if dots.colours is None else dots.colours[places]
        xs, ys = self.xs[places], self.ys[places]
        if len(places) > most_round:
            base = theme.colours.base
            faded = [blend(dots.colour(n).name(), base, 0.25).rgba() for n in range(COLOURS + 1)]
            size = 3 if len(places) < 10_000 else 2
            image = dot_image(xs, ys, np.array(faded, np.uint32)[numbers], *self._size, size)
            painter.drawImage(QPointF(-1, -1), image)
            return
        size = 8 if len(places) < 60 else 4 if len(places) < 3000 else 3
        for number in np.unique(numbers)[::-1]:
            painter.setPen(pen(dots.colour(number), size))
            painter.drawPoints(polygon(xs[numbers == number], ys[numbers == number]))

    def _paint_labels(self, painter: QPainter) -> None:
        colours = theme.colours
        mine = self._overlay.mine()
        backing = QColor(colours.base)
        backing.setAlpha(110)
        painter.setFont(theme.font(SMALL))
        painter.setPen(QColor(colours.text))
        for place, box in self.labels:
            if place not in self._stressed:
                painter.fillRect(box.adjusted(1, 2, -1, -2), backing)
                painter.drawText(box, Qt.AlignmentFlag.AlignCenter, self._dots.words[place])
        painter.setFont(theme.font(SMALL, bold=True))
        for region, box in self.region_labels:
            painter.setPen(pen(theme.kind_colour(region.colour), 1))
            painter.setBrush(blend(colours.base, theme.kind_colour(region.colour), 0.3))
            painter.drawRoundedRect(box, box.height() / 2, box.height() / 2)
            painter.setPen(QColor(colours.text))
            painter.drawText(box, Qt.AlignmentFlag.AlignCenter, region.name)
        backing.setAlpha(200)
        painter.setFont(theme.font(bold=True))
        for place, box in self.labels:
            if place in self._stressed:
                painter.fillRect(box, backing)
                painter.setPen(QColor(colours.mine if place in mine else colours.text))
                painter.drawText(box, Qt.AlignmentFlag.AlignCenter, self._dots.words[place])
