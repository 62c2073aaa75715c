"""What the plots and the map share: pyqtgraph in the studio's colours, a key, and saving."""

from collections.abc import Sequence
from html import escape
from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QImage, QPainter

from wvstudio.gui.widgets.figure_dialog import offer_saving
from wvstudio.gui.widgets.key import Entry, draw_key, key_height
from wvstudio.gui.widgets.theme import MARGIN, SMALL, theme
from wvstudio.gui.widgets.writer import Writer


class Canvas(pg.PlotWidget):
    key_is_below = False

    def __init__(self, writer: Writer, name: str) -> None:
        super().__init__(enableMenu=False)
        self.setAccessibleName(name)
        self.setMinimumSize(120, 90)
        self.setAcceptDrops(False)
        self.hint = ""  # shown while there is nothing to draw
        self.box = self.plotItem.getViewBox()
        self.plotItem.hideButtons()
        self.save_action = offer_saving(writer, self, self.draw_for_paper)
        self.axis_titles = ("", "")
        self._paper: QSize | None = None  # its size, while it is drawn for a figure
        self._has_key = True
        self._key_room = 0
        theme.changed.connect(self.restyle)

    def key(self) -> Sequence[Entry]:
        return []

    def draw_over(self, painter: QPainter) -> None:
        """What is painted by hand, over pyqtgraph's axes and curves."""

    @property
    def on_paper(self) -> bool:
        return self._paper is not None

    @property
    def page(self) -> QSize:
        return self._paper or self.size()

    def sizeHint(self) -> QSize:
        return QSize(250, 160)

    def restyle(self) -> None:
        colours = theme.colours
        font = theme.font(SMALL)
        self.setBackground(colours.base)
        for side, title in zip(("bottom", "left"), self.axis_titles, strict=True):
            axis = self.plotItem.getAxis(side)
            axis.setPen(pg.mkPen(colours.muted, cosmetic=not self.on_paper))
            axis.setTextPen(colours.muted)
            axis.setTickFont(font)
            axis.setStyle(maxTickLevel=1, tickLength=3)
            axis.setLabel(
                escape(title) or None,
                siPrefixEnableRanges=(),
                color=colours.muted,
                **{"font-size": f"{font.pointSizeF()}pt"},
            )
        line = theme.metrics(SMALL).height()  # pyqtgraph's own guess at the height is too generous
        self.plotItem.getAxis("bottom").setHeight(2 * line + 4 if self.axis_titles[0] else line + 6)
        self.make_room()
        self.viewport().update()

    def make_room(self, *, only_more: bool = False) -> None:
        """For the key. With `only_more`, a key that gets shorter does not make the drawing jump."""
        needed = key_height(self.key(), self.page.width() - 2 * MARGIN) if self._has_key else 0
        self._key_room = max(needed, self._key_room) if only_more else needed
        if self.key_is_below:
            self.plotItem.layout.setContentsMargins(2, 2, 2, 4 + self._key_room)
        else:
            self.plotItem.layout.setContentsMargins(4, 10 + self._key_room, 14, 2)

    def resizeEvent(self, event: Any) -> None:
        super().resizeEvent(event)
        if event is not None and "_key_room" in vars(
            self
        ):  # pyqtgraph calls this while being built
            self.make_room()

    def drawForeground(self, painter: QPainter, rect: QRectF) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        self.draw_over(painter)
        top = self.page.height() - self._key_room - 2 if self.key_is_below else 4
        area = QRectF(MARGIN, top, self.page.width() - 2 * MARGIN, self._key_room)
        draw_key(painter, self.key(), area)

    def draw_hint(self, painter: QPainter) -> None:
        painter.setPen(QColor(theme.colours.muted))
        painter.setFont(theme.font())
        area = self.box.sceneBoundingRect().adjusted(30, 0, -30, 0)
        painter.drawText(area, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap, self.hint)

    def draw_for_paper(self, painter: QPainter, size: QSize, legend: bool) -> None:
        """The scene is laid out for the page, drawn, and put back before the screen sees it."""
        geometry = self.plotItem.geometry()
        view = self.box.getState()
        page = QRectF(0, 0, size.width(), size.height())
        self._paper = size
        self._has_key = legend
        try:
            self.restyle()
            # An axis learns how wide its numbers are only by drawing them.
            scratch = QImage(size, QImage.Format.Format_RGB32)
            with QPainter(scratch) as trial:
                self._render(trial, page)
            self._render(painter, page)
            self.drawForeground(painter, page)
        finally:
            self._paper = None
            self._has_key = True
            with theme.on_screen():
                self.restyle()
                self._lay_out(geometry)
                self.box.setState(view)

    def _lay_out(self, geometry: QRectF) -> None:
        self.plotItem.setGeometry(geometry)
        self.plotItem.layout.activate()

    def _render(self, painter: QPainter, page: QRectF) -> None:
        self._lay_out(page)
        self.scene().prepareForPaint()
        self.scene().render(painter, page, page)
