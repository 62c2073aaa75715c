"""A plot of lines and dots."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF

from wvstudio.common import Array
from wvstudio.gui.widgets.canvas import Canvas
from wvstudio.gui.widgets.key import Entry, line_entry, spot_entry
from wvstudio.gui.widgets.theme import theme
from wvstudio.gui.widgets.writer import Writer


@dataclass(frozen=True)
class Series:
    name: str  # empty for none in the legend
    x: Sequence[float] | Array
    y: Sequence[float] | Array
    colour: int | None  # a number among the plot's colours; None for a grey line to compare with
    dashed: bool = False
    dots: bool = False
    joined: bool = True  # by a line
    intervals: Sequence[tuple[float, float]] = ()  # the low and high end for each point


def _log_numbers(logs: Sequence[float], *_: object) -> list[str]:
    """Only 1, 2 and 5 times a power of ten, or they would crowd."""
    values = [10**log for log in logs]
    return [f"{value:,.10g}" if f"{value:.0e}"[0] in "125" else "" for value in values]


class Plot(Canvas):
    def __init__(
        self, writer: Writer, name: str, x_title: str, y_title: str, *, of_runs: bool = False
    ) -> None:
        """Only a plot `of_runs` has the runs' colours."""
        super().__init__(writer, name)
        self._of_runs = of_runs
        self.series: list[Series] = []
        self._items: list[Any] = []
        self.axis_titles = (x_title, y_title)
        self.box.setMouseEnabled(False, False)
        self.restyle()

    def set_titles(self, x_title: str, y_title: str) -> None:
        if self.axis_titles != (x_title, y_title):
            self.axis_titles = (x_title, y_title)
            self.restyle()

    def restyle(self) -> None:
        super().restyle()
        self.show_series(self.series, self.hint)

    def _colour(self, series: Series) -> str:
        if series.colour is None:
            return theme.colours.muted
        return (theme.run_colour if self._of_runs else theme.kind_colour)(series.colour)

    def _pen(self, series: Series) -> QPen:
        style = Qt.PenStyle.DashLine if series.dashed else Qt.PenStyle.SolidLine
        width = 2 * theme.scale * (1 if self.on_paper else self.devicePixelRatioF())
        if series.colour is None:
            style = Qt.PenStyle.DotLine
            width *= 0.75
        return pg.mkPen(self._colour(series), width=width, style=style, cosmetic=not self.on_paper)

    def key(self) -> list[Entry]:
        return [
            spot_entry(each.name, self._colour(each))
            if each.dots and (len(each.x) == 1 or not each.joined)
            else line_entry(each.name, self._pen(each))
            for each in self.series
            if each.name
        ]

    def show_series(self, series: list[Series], hint: str = "") -> None:
        """`hint` is shown while there is nothing to plot."""
        self.series = series
        self.hint = hint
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
                "symbol": "o",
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
            self.plotItem.showAxis(side, bool(series))
        self.make_room()
        self.viewport().update()

    def name_rows(self, names: Sequence[str]) -> None:
        """Labels y = 0, −1, −2… for a plot with a row for each thing."""
        axis = self.plotItem.getAxis("left")
        axis.setTicks([[(-place, name) for place, name in enumerate(names)]])
        axis.setWidth(max([0, *map(theme.metrics().horizontalAdvance, names)]) + 14)
        self.box.setYRange(0.5 - len(names), 0.5, padding=0)

    def use_logs(self, *, x: bool = False, y: bool = False) -> None:
        """For those axes, which then show plain numbers, and not powers."""
        self.plotItem.setLogMode(x=x, y=y)
        for side in ("bottom", "left"):
            self.plotItem.getAxis(side).logTickStrings = _log_numbers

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
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(QColor(self._colour(each)))
                for point in points if each.dots else ():
                    painter.drawEllipse(point, 3.5 * theme.scale, 3.5 * theme.scale)

    def _draw_intervals(self, painter: QPainter) -> None:
        cap = QPointF(3 * theme.scale, 0)
        for each in self.series:
            painter.setPen(QPen(QColor(self._colour(each)), theme.scale))
            for x, ends in zip(each.x, each.intervals, strict=False):
                if np.isfinite(ends).all():
                    low, high = (self.box.mapViewToScene(QPointF(x, end)) for end in ends)
                    painter.drawLines(
                        [
                            QLineF(low, high),
                            QLineF(low - cap, low + cap),
                            QLineF(high - cap, high + cap),
                        ]
                    )

    def draw_over(self, painter: QPainter) -> None:
        self._draw_intervals(painter)
        if self.on_paper:
            self._draw_in_page_units(painter)
        if not self.series:
            self.draw_hint(painter)
