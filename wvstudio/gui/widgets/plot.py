"""A plot of lines and dots."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QLineF, QPointF, QRectF, QSizeF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPainterPath, QPen, QPolygonF
from PySide6.QtWidgets import QToolTip

from wvstudio.charts import Chart, Series, readable_labels
from wvstudio.gui.widgets.canvas import Canvas
from wvstudio.gui.widgets.key import Entry, line_entry
from wvstudio.gui.widgets.lines_view import marked
from wvstudio.gui.widgets.theme import SMALL, theme
from wvstudio.gui.widgets.writer import Writer

_REACH = 8  # pixels, from the pointer to a dot


def _log_numbers(logs: Sequence[float], *_: object) -> list[str]:
    """Only 1, 2 and 5 times a power of ten, or they would crowd."""
    values = [10**log for log in logs]
    return [f"{value:,.10g}" if f"{value:.0e}"[0] in "125" else "" for value in values]


def _mark(series: Series, radius: float) -> QPainterPath:
    path = QPainterPath()
    if series.mark:
        path.addPolygon(QPolygonF([QPointF(x, y) for x, y in radius * series.outline]))
        path.closeSubpath()
    else:
        path.addEllipse(QPointF(), radius, radius)
    return path


class Plot(Canvas):
    chosen = Signal(str)  # the label of the row or the point that was clicked
    quotation_chosen = Signal(object, object)  # the document and the position of a dot's line

    def __init__(self, writer: Writer, name: str) -> None:
        self.chart = Chart(name, [])
        super().__init__(writer, name)
        self.series: list[Series] = []
        self._items: list[Any] = []
        self.box.setMouseEnabled(False, False)
        for side in ("bottom", "left"):
            self.plotItem.getAxis(side).logTickStrings = _log_numbers
        self.restyle()

    def restyle(self) -> None:
        super().restyle()
        self._draw_series()

    def _colour(self, series: Series) -> str:
        if series.colour is None:
            return theme.colours.muted
        return (theme.run_colour if self.chart.of_runs else theme.kind_colour)(series.colour)

    def _pen(self, series: Series) -> QPen:
        style = Qt.PenStyle.DashLine if series.dashed else Qt.PenStyle.SolidLine
        width = 2 * theme.scale * (1 if self.on_paper else self.devicePixelRatioF())
        if series.colour is None:
            style = Qt.PenStyle.DotLine
            width *= 0.75
        return pg.mkPen(self._colour(series), width=width, style=style, cosmetic=not self.on_paper)

    def key(self) -> list[Entry]:
        return [self._entry(each) for each in self.series if each.name]

    def _entry(self, series: Series) -> Entry:
        line = line_entry(series.name, self._pen(series))

        def draw(painter: QPainter, centre: QPointF) -> None:
            if not series.dots or (series.joined and len(series.x) != 1):
                line.draw(painter, centre)
            self._draw_dots(painter, series, [centre])

        return Entry(series.name, draw)

    def _draw_dots(self, painter: QPainter, series: Series, points: Sequence[QPointF]) -> None:
        mark = _mark(series, 3.5 * theme.scale)
        for point in points if series.dots else ():
            painter.fillPath(mark.translated(point), QColor(self._colour(series)))

    def show_chart(self, chart: Chart, hint: str = "") -> None:
        """`hint` is shown while there is nothing to plot."""
        self.chart = chart
        self.series = chart.drawn
        self.hint = hint
        self.plotItem.setLogMode(x=chart.log_x, y=chart.log_y)
        if self.axis_titles != (chart.x_title, chart.y_title):
            self.axis_titles = (chart.x_title, chart.y_title)
            super().restyle()
        self._draw_series()
        if (bounds := chart.bounds()) is not None:
            x, y = bounds.T
            has_labels = not chart.has_axes and any(each.labels for each in chart.series)
            self.box.setXRange(
                *(np.log10(x) if chart.log_x else x),
                padding=0 if chart.categories else 0.2 if has_labels else None,
            )
            self.box.setYRange(
                *(np.log10(y) if chart.log_y else y), padding=0 if chart.rows else 0.08
            )

    def _draw_series(self) -> None:
        series = self.series
        while len(self._items) > len(series):
            self.plotItem.removeItem(self._items.pop())
        while len(self._items) < len(series):
            self._items.append(self.plotItem.plot(antialias=True))
        for item, each in zip(self._items, series, strict=True):
            x = np.array(each.x, float)
            y = np.array(each.y, float)
            finite = np.isfinite(y)
            item.setOpacity(not self.on_paper)
            dots = {
                "symbol": _mark(each, 0.5) if each.mark else "o",
                "symbolSize": 7 * theme.scale,
                "symbolPen": None,
                "symbolBrush": self._colour(each),
            }
            item.setData(
                x[finite],
                y[finite],
                pen=self._pen(each) if each.joined else None,
                **(dots if each.dots else {"symbol": None}),
            )
        for side in ("bottom", "left"):
            self.plotItem.showAxis(side, bool(series) and self.chart.has_axes)
        self.make_room()
        self.viewport().update()

    def make_room(self, *, only_more: bool = False) -> None:
        """Also labels the rows, and as many of the categories as fit."""
        super().make_room(only_more=only_more)
        metrics = theme.metrics(SMALL)
        left, bottom = map(self.plotItem.getAxis, ("left", "bottom"))
        rows = self.chart.rows
        left.setTicks([[(-row, name) for row, name in enumerate(rows)]] if rows else None)
        left.setWidth(max(map(metrics.horizontalAdvance, rows)) + 14 if rows else None)
        names = self.chart.categories
        if not names:
            bottom.setTicks(None)
            return
        room = max(self.page.width() - 5 * metrics.height(), 1) / len(names)
        if max(map(metrics.horizontalAdvance, names)) + 6 > room:
            names = [name.partition("–")[0] for name in names]  # a period goes by its start
        every = int((max(map(metrics.horizontalAdvance, names)) + 6) // room) + 1
        bottom.setTicks([list(enumerate(names))[::every]])

    def _draw_in_page_units(self, painter: QPainter) -> None:
        """pyqtgraph's own curves rely on non-scaling strokes, which many SVG readers lack."""
        for item, each in zip(self._items, self.series, strict=True):
            xs, ys = item.getData()
            if xs is not None:
                points = [
                    self.box.mapViewToScene(QPointF(x, y)) for x, y in zip(xs, ys, strict=True)
                ]
                painter.setPen(self._pen(each))
                painter.drawPolyline(QPolygonF(points if each.joined else []))
                self._draw_dots(painter, each, points)

    def _in_scene(self, x: float, y: float) -> QPointF:
        return self.box.mapViewToScene(QPointF(x, np.log10(y) if self.chart.log_y else y))

    def _draw_intervals(self, painter: QPainter) -> None:
        cap = (QPointF(0, 3) if self.chart.rows else QPointF(3, 0)) * theme.scale
        opacity = self.chart.interval_opacity
        for each in self.series:
            colour = QColor(self._colour(each))
            colour.setAlphaF(opacity)
            painter.setPen(QPen(colour, theme.scale))
            for ends in self.chart.interval_ends(each):
                low, high = (self._in_scene(x, y) for x, y in ends)
                caps = [QLineF(end - cap, end + cap) for end in (low, high)]
                painter.drawLines([QLineF(low, high), *caps * (opacity == 1)])

    def _labels(self) -> list[tuple[str, QRectF]]:
        """The points' labels that have room, each with its box."""
        metrics = theme.metrics(SMALL)
        offset = QPointF(6 * theme.scale, -metrics.height() / 2)
        labels = [
            (text, QRectF(self._in_scene(x, y) + offset, QSizeF(metrics.size(0, text))))
            for each in self.series
            for x, y, text in zip(each.x, each.y, each.labels, strict=False)
        ]
        boxes = [(box.left(), box.right(), box.top()) for _, box in labels]
        shifts = readable_labels(boxes, metrics.ascent())
        return [(labels[n][0], labels[n][1].translated(0, shift)) for n, shift in shifts.items()]

    def _quoting_dot(self, at: QPointF) -> tuple[Series, int] | None:
        """The nearest that has a line, if it is within reach."""
        nearest, reach = None, _REACH * theme.scale
        for each in (each for each in self.series if each.quotations):
            pointer, (width, height) = self.box.mapSceneToView(at), self.box.viewPixelSize()
            across, up = np.subtract(each.x, pointer.x()), np.subtract(each.y, pointer.y())
            distances = np.hypot(across / width, up / height)
            if distances.min() <= reach:
                nearest, reach = (each, int(distances.argmin())), distances.min()
        return nearest

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        if dot := self._quoting_dot(event.position()):
            series, index = dot
            line = f"<qt>{marked(*series.quotations[index].parts)}</qt>"
            QToolTip.showText(event.globalPosition().toPoint(), line, self)
            self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        elif any(each.quotations for each in self.series):
            QToolTip.hideText()
            self.viewport().unsetCursor()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        at = event.position()
        if event.button() == Qt.MouseButton.LeftButton and (dot := self._quoting_dot(at)):
            series, index = dot
            self.quotation_chosen.emit(*series.quoted_at[index])
        row = -round(self.box.mapSceneToView(at).y())
        clicked = [text for text, box in self._labels() if box.contains(at)]
        clicked += self.chart.rows[row : row + 1] if row >= 0 else []
        if clicked and event.button() == Qt.MouseButton.LeftButton:
            self.chosen.emit(clicked[0])

    def draw_over(self, painter: QPainter) -> None:
        self._draw_intervals(painter)
        painter.setFont(theme.font(SMALL))
        painter.setPen(QColor(theme.colours.text))
        for text, box in self._labels():
            painter.drawText(box, Qt.TextFlag.TextDontClip, text)
        if self.on_paper:
            self._draw_in_page_units(painter)
        if not self.series:
            self.draw_hint(painter)
