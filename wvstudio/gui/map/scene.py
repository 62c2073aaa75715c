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
_AREA_PER_LABEL = 13  # squares of a line's height; more labels would hide the map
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
        self._emphasised = overlay.emphasised()
        self.visible = np.empty(0, int)  # indices, by priority for a label
        self.labels: list[tuple[int, QRectF]] = []
        self.region_labels: list[tuple[Region, QRectF]] = []

    def lay_out(self, shown: int) -> None:
        """`shown` is how many of the first words appear. The marked ones always do."""
        width, height = self._size
        xs, ys = self.xs[:shown], self.ys[:shown]
        is_inside = (xs >= 0) & (xs < width) & (ys >= 0) & (ys < height)
        order = self._dots.label_order
        indices = np.flatnonzero(is_inside)
        if order is not None:
            indices = np.r_[order[is_inside[order]], indices[indices >= len(order)]]
        marked = [index for index in self._radii if index >= shown and self._is_inside(index)]
        self.visible = np.r_[indices, marked].astype(int)
        self._place_labels()

    def _is_inside(self, index: int) -> bool:
        return 0 <= self.xs[index] < self._size[0] and 0 <= self.ys[index] < self._size[1]

    def _place_labels(self) -> None:
        words = self._dots.words
        plain = theme.metrics(SMALL)
        bold = theme.metrics(bold=True)
        placer = LabelPlacer(*self._size)
        needed = self._overlay.mine() | self._overlay.foremost()
        found: dict[int, QRectF | None] = {}
        marked = {index: size for index, size in self._radii.items() if self._is_inside(index)}
        for index, radius in marked.items():
            placer.keep_clear(self.at(index), radius)

        def label(indices: list[int]) -> None:
            for index in indices:
                metrics = bold if index in self._emphasised else plain
                size = (metrics.horizontalAdvance(words[index]), metrics.height())
                found[index] = placer.beside(
                    self.at(index), marked[index], size, must=index in needed
                )

        label([index for index in marked if index in needed])
        naming = theme.metrics(SMALL, bold=True)
        for region, outline in zip(self._dots.regions, self._outlines, strict=False):
            size = (naming.horizontalAdvance(region.name) + 8, naming.height() + 2)
            if box := placer.within(outline.boundingRect(), size):
                self.region_labels.append((region, box))
        label([index for index in marked if index not in needed])
        room = self._size[0] * self._size[1] / (_AREA_PER_LABEL * plain.height() ** 2)
        chosen = label_candidates(
            self.xs[self.visible], self.ys[self.visible], *self._size, plain.height()
        )
        for index in self.visible[chosen].tolist():
            if placer.count >= room:
                break
            if index not in found:
                size = (plain.horizontalAdvance(words[index]), plain.height())
                found[index] = placer.beside(self.at(index), 1, size)
        self.labels = [(index, box) for index, box in found.items() if box]

    def at(self, index: int) -> QPointF:
        x, y = (min(max(float(pixels[index]), -1e5), 1e5) for pixels in (self.xs, self.ys))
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
        indices = self.visible
        numbers = np.zeros(len(indices), int) if dots.colours is None else dots.colours[indices]
        xs, ys = self.xs[indices], self.ys[indices]
        if len(indices) > most_round:
            base = theme.colours.base
            faded = [blend(dots.colour(n).name(), base, 0.25).rgba() for n in range(COLOURS + 1)]
            size = 3 if len(indices) < 10_000 else 2
            image = dot_image(xs, ys, np.array(faded, np.uint32)[numbers], *self._size, size)
            painter.drawImage(QPointF(-1, -1), image)
            return
        size = 8 if len(indices) < 60 else 4 if len(indices) < 3000 else 3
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
        for index, box in self.labels:
            if index not in self._emphasised:
                painter.fillRect(box.adjusted(1, 2, -1, -2), backing)
                painter.drawText(box, Qt.AlignmentFlag.AlignCenter, self._dots.words[index])
        painter.setFont(theme.font(SMALL, bold=True))
        for region, box in self.region_labels:
            painter.setPen(pen(theme.kind_colour(region.colour), 1))
            painter.setBrush(blend(colours.base, theme.kind_colour(region.colour), 0.3))
            painter.drawRoundedRect(box, box.height() / 2, box.height() / 2)
            painter.setPen(QColor(colours.text))
            painter.drawText(box, Qt.AlignmentFlag.AlignCenter, region.name)
        backing.setAlpha(200)
        painter.setFont(theme.font(bold=True))
        for index, box in self.labels:
            if index in self._emphasised:
                painter.fillRect(box, backing)
                painter.setPen(QColor(colours.mine if index in mine else colours.text))
                painter.drawText(box, Qt.AlignmentFlag.AlignCenter, self._dots.words[index])
