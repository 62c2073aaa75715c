"""The loss of the steps and epochs taken so far, small enough to stand beside the diagram."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from wvstudio.analysis.learning.steps import Loss
from wvstudio.gui.map.marks import pen
from wvstudio.gui.widgets.theme import SMALL, theme
from wvstudio.i18n import tr
from wvstudio.models.diagram import number

_ALIGN = Qt.AlignmentFlag
_MOST_DOTS = 500  # of more steps, an even sample is drawn


class LossView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.losses: Sequence[Loss] = ()
        self.setAccessibleName(tr("Loss"))
        self.setToolTip(
            tr(
                "The loss for one predicted word. A dot is a step, and the line joins the epochs' means."
            )
        )
        self.setMinimumHeight(80)

    def show_losses(self, losses: Sequence[Loss]) -> None:
        self.losses = tuple(losses)
        self.setAccessibleDescription(self.caption)
        self.update()

    @property
    def caption(self) -> str:
        if not self.losses:
            return tr("Loss")
        return tr("Loss per word: {loss}", loss=number(self.losses[-1].value))

    def paintEvent(self, event: QPaintEvent) -> None:
        colours = theme.colours
        metrics = theme.metrics(SMALL)
        line = metrics.height()
        highest = max((each.value for each in self.losses), default=0) or 1
        steps = self.losses[-1].steps if self.losses else 0
        left = metrics.horizontalAdvance("10.0") + 4
        area = QRectF(self.rect()).adjusted(left, 1.5 * line, -6, -line)

        def points(losses: Sequence[Loss]) -> list[QPointF]:
            return [
                area.bottomLeft()
                + QPointF(each.steps / steps * area.width(), -each.value / highest * area.height())
                for each in losses
            ]

        dots = [each for each in self.losses if not each.is_epoch]
        means = points([each for each in self.losses if each.is_epoch])
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(theme.font(SMALL))
            painter.setPen(QColor(colours.faint))
            painter.drawPolyline([area.topLeft(), area.bottomLeft(), area.bottomRight()])
            painter.setPen(QColor(colours.muted))
            painter.drawText(self.rect(), _ALIGN.AlignHCenter, self.caption)
            if not self.losses:
                return
            scale = QRectF(0, area.top() - line / 2, left - 4, area.height() + line)
            painter.drawText(scale, _ALIGN.AlignRight | _ALIGN.AlignTop, f"{highest:.2g}")
            painter.drawText(scale, _ALIGN.AlignRight | _ALIGN.AlignBottom, "0")
            last = tr("step {steps:,}", steps=steps)
            painter.drawText(self.rect(), _ALIGN.AlignRight | _ALIGN.AlignBottom, last)
            painter.setPen(pen(colours.muted, 3))
            painter.drawPoints(points(dots[:: -(1 + len(dots) // _MOST_DOTS)]))
            painter.setPen(pen(theme.kind_colour(0), 2))
            painter.drawPolyline(means)
            painter.setPen(pen(theme.kind_colour(0), 5))
            painter.drawPoints(means)
