"""A few word vectors, each with an arrow for how the last step moved it."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from wvstudio.analysis.learning.movement import Movement
from wvstudio.gui.map.layout import LabelPlacer
from wvstudio.gui.map.marks import draw_arrow, pen
from wvstudio.gui.widgets.theme import SMALL, theme
from wvstudio.i18n import tr


class MovementView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.movement: Movement | None = None
        self.setAccessibleName(tr("The vectors, moving"))
        self.setMinimumHeight(90)

    def show_movement(self, movement: Movement | None) -> None:
        self.movement = movement
        self.setVisible(movement is not None)
        self.update()

    @property
    def caption(self) -> str:
        times = self.movement.magnification if self.movement else 1
        return tr("Vectors; moves × {times:,}", times=times) if times > 1 else tr("Vectors")

    def paintEvent(self, event: QPaintEvent) -> None:
        if not (movement := self.movement):
            return
        colours = theme.colours
        metrics = theme.metrics(SMALL)
        line = metrics.height()
        area = QRectF(self.rect()).adjusted(1.5 * line, 2.2 * line, -1.5 * line, -line)
        points = movement.points
        scale = min(
            np.array([area.width(), area.height()]) / np.maximum(np.ptp(points, axis=0), 1e-9)
        )
        middle = (points.max(axis=0) + points.min(axis=0)) / 2
        tails = points - movement.moves * movement.magnification
        heads, tails = (
            [
                area.center() + QPointF(x, -y)
                for x, y in np.clip((each - middle) * scale, -1e4, 1e4).tolist()
            ]
            for each in (points, tails)
        )
        placer = LabelPlacer(self.width(), self.height())
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(theme.font(SMALL))
            painter.setPen(QColor(colours.muted))
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignHCenter, self.caption)
            for word, tail, head in zip(movement.words, tails, heads, strict=True):
                has_moved = (head - tail).manhattanLength() > 3
                if has_moved:
                    draw_arrow(painter, tail, head, 7)
                painter.setPen(pen(colours.muted, 4))
                painter.drawPoint(head)
                if box := placer.beside(
                    head,
                    5 if has_moved else 1,
                    (metrics.horizontalAdvance(word), line),
                    must=has_moved,
                ):
                    painter.setPen(QColor(colours.text))
                    painter.drawText(box, Qt.AlignmentFlag.AlignCenter, word)
