"""The key of a plot or a map: each mark with its meaning, in rows."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from wvstudio.gui.widgets.theme import SMALL, theme

_MOST_ROWS = 4


@dataclass(frozen=True)
class Entry:
    text: str
    draw: Callable[[QPainter, QPointF], None]  # its mark, around this point


def line_entry(text: str, pen: QPen) -> Entry:
    def draw(painter: QPainter, centre: QPointF) -> None:
        half = QPointF(7 * theme.scale, 0)
        painter.setPen(pen)
        painter.drawLine(centre - half, centre + half)

    return Entry(text, draw)


def spot_entry(text: str, colour: str | QColor) -> Entry:
    def draw(painter: QPainter, centre: QPointF) -> None:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(colour))
        painter.drawEllipse(centre, 3.5 * theme.scale, 3.5 * theme.scale)

    return Entry(text, draw)


def _offsets(entries: Sequence[Entry], width: float) -> Iterator[QPointF]:
    """Each entry's top left corner."""
    metrics = theme.metrics(SMALL)
    line = _line()
    x = y = 0.0
    for entry in entries:
        needed = 1.3 * line + metrics.horizontalAdvance(entry.text)
        if x and x + needed > width:
            x = 0
            y += line
        yield QPointF(x, y)
        x += needed + 0.6 * line


def _line() -> int:
    return theme.metrics(SMALL).height() + 3


def key_height(entries: Sequence[Entry], width: float) -> int:
    bottoms = [offset.y() + _line() for offset in _offsets(entries, width)]
    return int(min(max(bottoms, default=0), _MOST_ROWS * _line()))


def draw_key(painter: QPainter, entries: Sequence[Entry], area: QRectF) -> None:
    """What does not fit is left out."""
    line = _line()
    painter.setFont(theme.font(SMALL))
    for entry, offset in zip(entries, _offsets(entries, area.width()), strict=True):
        if offset.y() + line > area.height() + 1:
            return
        corner = area.topLeft() + offset
        painter.save()
        entry.draw(painter, corner + QPointF(0.55 * line, line / 2))
        painter.restore()
        painter.setPen(QColor(theme.colours.muted))
        painter.drawText(
            corner + QPointF(1.3 * line, theme.metrics(SMALL).ascent() + 1), entry.text
        )
