"""A pyqtgraph plot in the studio's colours, with a plain-text legend and saving."""

from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt, QTimer
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF
from PySide6.QtWidgets import QApplication, QGraphicsView

from wvstudio.common import Array
from wvstudio.gui.widgets.pictures import offer_saving
from wvstudio.gui.widgets.theme import theme
from wvstudio.gui.widgets.writer import Writer


class Canvas(pg.PlotWidget):
    """What the plots and the map share."""

    def __init__(self, writer: Writer, name: str) -> None:
        super().__init__(enableMenu=False)
        self.setAccessibleName(name)
        self.setMinimumSize(120, 90)
        self.setAcceptDrops(False)
        self.hint = ""
        self.box = self.plotItem.getViewBox()
        self.plotItem.hideButtons()
        self.save_action = offer_saving(writer, self, self.draw_for_paper)
        self.axis_titles = ("", "")
        self.on_paper = False
        theme.changed.connect(self.restyle)

    def sizeHint(self) -> QSize:
        return QSize(250, 160)

    def restyle(self) -> None:
        colours = theme.colours
        font = QApplication.font()
        self.setBackground(colours.base)
        for side, title in zip(("bottom", "left"), self.axis_titles, strict=True):
            axis = self.plotItem.getAxis(side)
            axis.setPen(pg.mkPen(colours.muted, cosmetic=not self.on_paper))
            axis.setTextPen(colours.muted)
            axis.setTickFont(font)
            axis.setStyle(maxTickLevel=1)
            axis.setLabel(
                escape(title) or None,
                siPrefixEnableRanges=(),
                color=colours.muted,
                **{"font-size": f"{font.pointSizeF()}pt"},
            )
        self.viewport().update()

    def draw_for_paper(self, painter: QPainter) -> None:
        self.on_paper = True
        try:
            with theme.on_paper():
                self.restyle()
                QGraphicsView.render(self, painter, QRectF(self.rect()), self.viewport().rect())
        finally:
            self.on_paper = False
            self.restyle()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange and "on_paper" in vars(self):
            QTimer.singleShot(0, self, self.restyle)

    def draw_hint(self, painter: QPainter) -> None:
        painter.setPen(QColor(theme.colours.muted))
        painter.setFont(QApplication.font())
        area = self.box.sceneBoundingRect().adjusted(30, 0, -30, 0)
        painter.drawText(area, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap, self.hint)

    def draw_legend(
        self, painter: QPainter, entries: Sequence[tuple[str, QPen]], area: QRectF
    ) -> None:
        """In rows across `area`; what does not fit is left out."""
        metrics = self.fontMetrics()
        place = area.topLeft()
        line = metrics.height()
        painter.setFont(QApplication.font())
        for text, pen in entries:
            width = 2.6 * line + metrics.horizontalAdvance(text)
            if place.x() + width > area.right() and place.x() > area.left():
                place = QPointF(area.left(), place.y() + line)
            if place.y() + line > area.bottom() + 1:
                return
            painter.setPen(pen)
            painter.drawLine(
                place + QPointF(0.2 * line, line / 2), place + QPointF(1.4 * line, line / 2)
            )
            painter.setPen(QColor(theme.colours.text))
            painter.drawText(place + QPointF(1.8 * line, metrics.ascent()), text)
            place += QPointF(width, 0)

    def legend_height(self, texts: Sequence[str]) -> int:
        line = self.fontMetrics().height()
        rows = int(bool(texts))
        used = 0.0
        for text in texts:
            width = 2.6 * line + self.fontMetrics().horizontalAdvance(text)
            rows, used = (
                (rows + 1, width)
                if used and used + width > self.width() - 20
                else (rows, used + width)
            )
        return min(rows, 3) * line


@dataclass(frozen=True)
class Series:
    name: str  # empty for none in the legend
    x: Sequence[float] | Array
    y: Sequence[float] | Array
    colour: int
    dashed: bool = False
    dots: bool = False


class Plot(Canvas):
    def __init__(self, writer: Writer, name: str, x_title: str, y_title: str) -> None:
        super().__init__(writer, name)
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

    def _pen(self, series: Series) -> QPen:
        style = Qt.PenStyle.DashLine if series.dashed else Qt.PenStyle.SolidLine
        return pg.mkPen(
            theme.series(series.colour),
            width=2 * theme.scale * (1 if self.on_paper else self.devicePixelRatioF()),
            style=style,
            cosmetic=not self.on_paper,
        )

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
                "symbolBrush": theme.series(each.colour),
            }
            item.setData(
                x[finite],
                y[finite],
                pen=self._pen(each),
                **(dots if each.dots else {"symbol": None}),
            )
        for side in ("bottom", "left"):
            self.plotItem.showAxis(side, bool(series))
        self._make_room()
        self.viewport().update()

    def name_rows(self, names: Sequence[str]) -> None:
        """Labels y = 0, −1, −2… for a plot with a row for each thing."""
        axis = self.plotItem.getAxis("left")
        axis.setTicks([[(-place, name) for place, name in enumerate(names)]])
        axis.setWidth(max([0, *map(self.fontMetrics().horizontalAdvance, names)]) + 14)
        self.box.setYRange(0.5 - len(names), 0.5, padding=0)

    def _make_room(self) -> None:
        height = self.legend_height([each.name for each in self.series if each.name])
        self.plotItem.layout.setContentsMargins(4, 8 + height, 14, 2)

    def resizeEvent(self, event: Any) -> None:
        super().resizeEvent(event)
        if "series" in vars(self):  # pyqtgraph resizes while it is still being built
            self._make_room()

    def _draw_in_page_units(self, painter: QPainter) -> None:
        """pyqtgraph's own curves rely on non-scaling strokes, which many SVG readers lack."""
        for item, each in zip(self._items, self.series, strict=True):
            xs, ys = item.getData()
            if xs is not None:
                points = [
                    self.box.mapViewToScene(QPointF(x, y)) for x, y in zip(xs, ys, strict=True)
                ]
                painter.setPen(self._pen(each))
                painter.drawPolyline(QPolygonF(points))
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(QColor(theme.series(each.colour)))
                for point in points if each.dots else ():
                    painter.drawEllipse(point, 3.5 * theme.scale, 3.5 * theme.scale)

    def drawForeground(self, painter: QPainter, rect: QRectF) -> None:
        if self.on_paper:
            self._draw_in_page_units(painter)
        if not self.series:
            self.draw_hint(painter)
        entries = [(each.name, self._pen(each)) for each in self.series if each.name]
        self.draw_legend(
            painter,
            entries,
            QRectF(10, 4, self.width() - 20, self.legend_height([e[0] for e in entries])),
        )
