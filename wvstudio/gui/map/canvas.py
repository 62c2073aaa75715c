"""The map's view: pans and zooms, and turns the mouse into words. `scene.py` paints it."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from PySide6.QtCore import QEasingCurve, QPointF, QRectF, Qt, QVariantAnimation, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPolygonF

from wvstudio.common import Array
from wvstudio.gui.map.marks import Overlay, key_of, pen
from wvstudio.gui.map.scene import Dots, Scene, polygon, region_colour
from wvstudio.gui.widgets.canvas import Canvas
from wvstudio.gui.widgets.key import Entry, spot_entry
from wvstudio.gui.widgets.theme import theme
from wvstudio.gui.widgets.writer import Writer
from wvstudio.i18n import tr

_HIT_RADIUS = 12  # pixels, for the mouse
_GLIDE_MILLISECONDS = 400


def _draw_region_mark(painter: QPainter, centre: QPointF) -> None:
    painter.setPen(pen(theme.kind_colour(0), 1))
    painter.setBrush(region_colour(0))
    painter.drawEllipse(centre, 7 * theme.scale, 5 * theme.scale)


class MapCanvas(Canvas):
    clicked = Signal(str)
    lassoed = Signal(object)  # indices
    escaped = Signal()
    key_is_below = True

    def __init__(self, writer: Writer, name: str) -> None:
        super().__init__(writer, name)
        self.dots = Dots()
        self.overlay = Overlay()
        self.hovered: int | None = None
        self.lassoing = False
        self.following = True  # keeps the core in view, until the user pans or zooms
        self._lasso: list[QPointF] = []
        self._pressed = QPointF()
        self._scene: tuple[Any, Scene] | None = None  # with the view that it was made for
        self._glide_from = np.empty((0, 2))  # in pixels, for the first words; NaN for a new one
        self._glide = QVariantAnimation(self, startValue=0.0, endValue=1.0)
        self._glide.setDuration(_GLIDE_MILLISECONDS)
        self._glide.setEasingCurve(QEasingCurve.Type.InOutCubic)
        self._glide.valueChanged.connect(self.redraw)
        self._glide.finished.connect(self.redraw)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.box.disableAutoRange()
        self.box.sigRangeChanged.connect(lambda *_: self.viewport().update())
        self.box.sigRangeChangedManually.connect(lambda *_: setattr(self, "following", False))
        self.box.sigResized.connect(lambda *_: self._follow())
        self.set_axes("", "")

    @property
    def words(self) -> Sequence[str]:
        return self.dots.words

    @property
    def points(self) -> Array:
        return self.dots.points

    @property
    def is_gliding(self) -> bool:
        return self._glide.state() == QVariantAnimation.State.Running

    def key(self) -> list[Entry]:
        return [*self._colour_key(), *key_of(self.overlay)]

    def _colour_key(self) -> Iterator[Entry]:
        dots = self.dots
        if dots.regions:
            yield Entry(tr("a cluster, named by its typical words"), _draw_region_mark)
        elif dots.colours is not None and not dots.legend:
            yield spot_entry(tr("a word; one colour for each cluster"), dots.colour(0))
        for number, text in enumerate(dots.legend):
            yield spot_entry(text, dots.colour(number))

    def restyle(self) -> None:
        super().restyle()
        self.redraw()

    def redraw(self, *_: object) -> None:
        self._scene = None
        self.viewport().update()

    def set_axes(self, x_title: str, y_title: str) -> None:
        """Only the user's own axes have titles; other maps keep equal scales."""
        self.axis_titles = (x_title, y_title)
        self.box.setAspectLocked(not x_title)
        self.restyle()
        for side in ("bottom", "left"):
            self.plotItem.showAxis(side, bool(x_title))

    def show_dots(self, dots: Dots, *, glide: bool = False) -> None:
        """With `glide`, the words move to their new points from where they were."""
        if glide and len(self.points) and self.isVisible():
            self._start_glide(dots)
        elif len(dots.points) < len(self._glide_from):
            self._glide.stop()
        if len(dots.words) != len(self.words):  # the marks have indices of another map
            self.overlay = Overlay()
            self.hovered = None
        self.dots = dots
        self.make_room(only_more=len(dots.points) > 0 and not glide)
        self._follow()
        self.redraw()

    def _start_glide(self, dots: Dots) -> None:
        scene = self.picture()
        indices = {self.words[index]: index for index in scene.visible[:3000].tolist()}
        before = np.array([indices.get(word, -1) for word in dots.words[:3000]], int)
        pixels = np.column_stack([scene.xs[before], scene.ys[before]])
        self._glide.stop()
        self._glide_from = np.where(before[:, None] >= 0, pixels, np.nan)
        self._glide.start()

    def show_overlay(self, overlay: Overlay) -> None:
        self.overlay = overlay
        self.make_room(only_more=True)
        self._follow()
        self.redraw()

    # The view.

    def _follow(self) -> None:
        if self.following and len(self.points):
            # On the user's own axes, the rarer words at the ends are the interesting ones.
            points = self.points if self.axis_titles[0] else self.points[: self.dots.core]
            self._frame(
                np.vstack([points, self.points[list(self.overlay.listed)], *self.overlay.trails])
            )

    def _frame(self, points: Array) -> None:
        low = points.min(axis=0).astype(float)
        high = points.max(axis=0).astype(float)
        margin = np.maximum((high - low) * 0.05, 1e-3 * max(float(np.ptp(self.points)), 1e-3))
        (left, bottom) = low - margin
        (right, top) = high + margin
        self.box.setRange(xRange=(left, right), yRange=(bottom, top), padding=0)

    def fit(self) -> None:
        self.following = True
        self._follow()

    def zoom_to(self, indices: Sequence[int], share: float = 0.02) -> None:
        """On these words, and at least this share of the map around the first."""
        self.following = False
        reach = share / 2 * float(np.ptp(self.points[: self.dots.core]))
        centre = self.points[indices[0]]
        self._frame(np.vstack([self.points[list(indices)], centre - reach, centre + reach]))

    def _pixels(self, points: Array) -> tuple[Array, Array]:
        """From the top left corner of the plotting area."""
        (left, right), (bottom, top) = self.box.viewRange()
        size = self.box.sceneBoundingRect()
        xs = (points[:, 0] - np.float32(left)) * np.float32(size.width() / (right - left))
        return xs, (np.float32(top) - points[:, 1]) * np.float32(size.height() / (top - bottom))

    def _words_shown(self) -> int:
        """Rarer words come in as the view closes in, so that about as many are always in it."""
        core = self.dots.core
        if core is None or self.following:
            return core or len(self.points)
        view = self.box.viewRect()
        zoom = np.ptp(self.points[:core], axis=0) / (view.width(), view.height())
        return int(min(core * max(float(zoom.max()), 1) ** 2.3, len(self.points)))

    # Painting.

    def picture(self) -> Scene:
        area = self.box.sceneBoundingRect()
        view = (str(self.box.viewRange()), area.size())
        if not self._scene or self._scene[0] != view:
            pixels = self._pixels(self.points)
            outlines = [polygon(*self._pixels(region.outline)) for region in self.dots.regions]
            if self.is_gliding and not self.on_paper:
                outlines = []
                for now, before in zip(pixels, self._glide_from.T, strict=True):
                    behind = np.nan_to_num(before - now[: len(before)])
                    now[: len(before)] += behind * (1 - self._glide.currentValue())
            size = (max(1, int(area.width())), max(1, int(area.height())))
            self._scene = (view, Scene(self.dots, self.overlay, pixels, outlines, size))
            self._scene[1].lay_out(self._words_shown())
        return self._scene[1]

    def draw_over(self, painter: QPainter) -> None:
        if not len(self.points):
            self.draw_hint(painter)
            return
        area = self.box.sceneBoundingRect()
        painter.save()
        painter.setClipRect(area)
        painter.translate(area.topLeft())
        if self.axis_titles[0]:
            self._draw_zero_lines(painter, area)
        painter.setPen(pen(theme.colours.muted, 1.2))
        for trail in self.overlay.trails:
            painter.drawPolyline(polygon(*self._pixels(trail)))
        self.picture().paint(painter, on_paper=self.on_paper)
        if self.hovered is not None and not self.on_paper:
            self._draw_hovered(painter, self.hovered)
        painter.restore()
        if self._lasso:
            painter.setPen(pen(theme.colours.mine, 1.5))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawPolygon(QPolygonF(self._lasso))

    def _draw_zero_lines(self, painter: QPainter, area: QRectF) -> None:
        (x,), (y,) = np.clip(self._pixels(np.zeros((1, 2), np.float32)), -10, 1e5)
        painter.setPen(pen(theme.colours.muted, 0.8))
        painter.drawLine(QPointF(x, 0), QPointF(x, area.height()))
        painter.drawLine(QPointF(0, y), QPointF(area.width(), y))

    def _draw_hovered(self, painter: QPainter, index: int) -> None:
        word = self.words[index]
        at = self.picture().at(index)
        metrics = theme.metrics(bold=True)
        box = QRectF(0, 0, metrics.horizontalAdvance(word) + 12, metrics.height() + 6)
        box.moveLeft(min(at.x() + 8, self.box.width() - box.width()))
        box.moveTop(max(at.y() - box.height() - 4, 0))
        painter.fillRect(box, QColor(theme.colours.text))
        painter.setFont(theme.font(bold=True))
        painter.setPen(QColor(theme.colours.base))
        painter.drawText(box, Qt.AlignmentFlag.AlignCenter, word)

    # The mouse and the keys.

    def set_lassoing(self, lassoing: bool) -> None:
        self.lassoing = lassoing
        self.setCursor(Qt.CursorShape.CrossCursor if lassoing else Qt.CursorShape.ArrowCursor)

    def row_at(self, position: QPointF) -> int | None:
        """The word whose dot or label is under the mouse."""
        scene = self.picture()
        at = position - self.box.sceneBoundingRect().topLeft()
        indices = scene.visible
        if not len(indices):
            return None
        distances = (scene.xs[indices] - at.x()) ** 2 + (scene.ys[indices] - at.y()) ** 2
        nearest = int(distances.argmin())
        labelled = next((index for index, box in scene.labels if box.contains(at)), None)
        if labelled is not None and distances[nearest] > 2:
            return labelled
        return int(indices[nearest]) if distances[nearest] <= _HIT_RADIUS**2 else None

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
            outline = QPolygonF(lasso).translated(-self.box.sceneBoundingRect().topLeft())
            self.lassoed.emit(self.picture().inside(outline))
            self.viewport().update()
        elif (
            event.button() == Qt.MouseButton.LeftButton
            and (event.position() - self._pressed).manhattanLength() < 5
        ):
            self._click(event.position())

    def _click(self, position: QPointF) -> None:
        """On a region's name, it selects that region's words."""
        at = position - self.box.sceneBoundingRect().topLeft()
        labels = self.picture().region_labels if len(self.points) else []
        if region := next((region for region, box in labels if box.contains(at)), None):
            self.lassoed.emit(region.members.tolist())
        else:
            row = self.row_at(position)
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
            self.lassoed.emit(np.sort(self.picture().visible))
        elif key == keys.Key_Escape and self.overlay.selected:
            self.escaped.emit()
        else:
            event.ignore()
