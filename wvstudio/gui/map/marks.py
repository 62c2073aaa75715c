"""What is drawn over a map's dots, how each mark looks, and what the key says of it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF

from wvstudio.common import Array
from wvstudio.gui.widgets.key import Entry, line_entry, spot_entry
from wvstudio.gui.widgets.theme import theme
from wvstudio.i18n import tr

_MARK_RADIUS = 7  # pixels


@dataclass
class Overlay:
    """Words are given by their indices on the map."""

    picked: int | None = None
    neighbours: Sequence[int] = ()
    read: Sequence[int] = ()
    sized: Sequence[tuple[int, float]] = ()  # likely answers, each with a share from 0 to 1
    sized_meaning: str = ""  # for the key
    run_colour: int = 0  # of the run that gave those answers
    arrows: Sequence[tuple[int, int]] = ()
    trails: Sequence[Array] = ()
    listed: Sequence[int] = ()
    selected: Sequence[int] = ()

    def radii(self) -> dict[int, float]:
        """The marked words in the order that they get labels, each with the radius of its mark."""
        usual = _MARK_RADIUS * theme.scale
        found = {} if self.picked is None else {self.picked: usual + 2}
        found |= {index: found.get(index, 0.8 * usual) for index in self.listed}
        found |= {index: usual for pair in self.arrows for index in pair}
        found |= {index: _answer_radius(share) for index, share in self.sized}
        found |= {index: found.get(index, 4) for index in self.neighbours}
        return found | {index: found.get(index, 0.8 * usual) for index in self.read}

    def mine(self) -> set[int]:
        """The user's own words, which always get a label."""
        return {*self.listed, *([] if self.picked is None else [self.picked])}

    def emphasised(self) -> set[int]:
        """Those with a bold label. A question's words have none, or a long one would fill the map."""
        others = {index for index, _ in self.sized} | set(self.neighbours)
        return others | self.mine() | self.foremost()

    def foremost(self) -> set[int]:
        """The likeliest answer and the ends of arrows, which get a label even in a crowd."""
        ends = {index for pair in self.arrows for index in pair}
        return ends | {index for index, _ in self.sized[:1]}


def pen(colour: str | QColor, width: float) -> QPen:
    return QPen(
        QColor(colour),
        width * theme.scale,
        Qt.PenStyle.SolidLine,
        Qt.PenCapStyle.RoundCap,
        Qt.PenJoinStyle.RoundJoin,
    )


def _answer_radius(share: float) -> float:
    return (4 + 11 * max(share, 0) ** 0.5) * theme.scale


def _ring(painter: QPainter, at: QPointF, radius: float = _MARK_RADIUS) -> None:
    painter.setPen(pen(theme.colours.mine, 2.2))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawEllipse(at, radius * theme.scale, radius * theme.scale)


def _diamond(painter: QPainter, at: QPointF) -> None:
    reach = 5 * theme.scale
    corners = [QPointF(reach, 0), QPointF(0, reach), QPointF(-reach, 0), QPointF(0, -reach)]
    painter.setPen(pen(theme.colours.base, 1))
    painter.setBrush(QColor(theme.colours.mine))
    painter.drawPolygon(QPolygonF([at + corner for corner in corners]))


def _square(painter: QPainter, at: QPointF) -> None:
    corner = QPointF(4, 4) * theme.scale
    painter.setPen(pen(theme.colours.text, 1.3))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRect(QRectF(at - corner, at + corner))


def _disc(painter: QPainter, at: QPointF, colour: int, share: float) -> None:
    glow = QColor(theme.run_colour(colour))
    painter.setPen(pen(glow, 1.2))
    glow.setAlpha(110)
    painter.setBrush(glow)
    painter.drawEllipse(at, _answer_radius(share), _answer_radius(share))


def _spot(painter: QPainter, at: QPointF, colour: str | QColor) -> None:
    painter.setPen(pen(colour, 7))
    painter.drawPoint(at)


def draw_arrow(painter: QPainter, tail: QPointF, head: QPointF, barb: float = 13) -> None:
    shaft = QLineF(head, tail)
    barbs = [
        QLineF.fromPolar(barb * theme.scale, shaft.angle() + turn).translated(head)
        for turn in (-22, 22)
    ]
    painter.setPen(pen(theme.colours.mine, 2.2))
    painter.drawLines([shaft, *barbs])


def draw_marks(painter: QPainter, overlay: Overlay, at: Callable[[int], QPointF]) -> None:
    """All but the trails, which go under the dots."""
    for index in overlay.selected:
        _spot(painter, at(index), theme.colours.mine)
    for index, share in overlay.sized:
        _disc(painter, at(index), overlay.run_colour, share)
    for index in overlay.read:
        _square(painter, at(index))
    for index in overlay.listed:
        _diamond(painter, at(index))
    if overlay.picked is not None:
        painter.setPen(pen(theme.colours.mine, 1))
        for index in overlay.neighbours:
            painter.drawLine(at(overlay.picked), at(index))
        _ring(painter, at(overlay.picked))
    for tail, head in overlay.arrows:
        draw_arrow(painter, at(tail), at(head))


def key_of(overlay: Overlay) -> Iterator[Entry]:
    """An entry for each kind of mark that is there."""
    if overlay.sized:
        yield Entry(overlay.sized_meaning, partial(_disc, colour=overlay.run_colour, share=0.03))
    if overlay.read:
        yield Entry(tr("in the question"), _square)
    if overlay.picked is not None:
        yield Entry(tr("picked"), partial(_ring, radius=5))
    if overlay.picked is not None and overlay.neighbours:
        yield line_entry(tr("its nearest words"), pen(theme.colours.mine, 1))
    if overlay.listed:
        yield Entry(tr("in my lists"), _diamond)
    if overlay.selected:
        yield spot_entry(tr("selected"), theme.colours.mine)
    if overlay.arrows:
        half = QPointF(6 * theme.scale, 0)
        yield Entry(tr("a step of the sum"), lambda p, at: draw_arrow(p, at - half, at + half, 6))
    if overlay.trails:
        yield line_entry(tr("its path in training"), pen(theme.colours.muted, 1.2))
