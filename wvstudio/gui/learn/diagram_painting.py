"""Paints one layer of a diagram: a heat map, a table of numbers, a tree, or bars."""

import math
from collections.abc import Sequence
from itertools import groupby

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QImage, QPainter, QPen

from wvstudio.gui.learn.diagram_layout import Box, is_narrow
from wvstudio.gui.widgets.colour_grid import signed_pixels
from wvstudio.gui.widgets.theme import SMALL, theme, tint
from wvstudio.i18n import tr

_ALIGN = Qt.AlignmentFlag
_RIGHT = _ALIGN.AlignRight | _ALIGN.AlignVCenter
_FADED = 0.3  # the opacity of the layers that a phase is not about
_GRID_FROM = 7  # pixels; smaller cells have no lines between them


def paint_box(
    painter: QPainter, box: Box, *, is_lit: bool, is_faded: bool, is_backwards: bool
) -> None:
    colours = theme.colours
    layer = box.layer
    if is_lit:
        whole = box.heading.united(box.cells).adjusted(-3, 0, 3, 3)
        painter.setPen(QPen(QColor(colours.accent), 1.5))
        painter.setBrush(tint(colours, colours.accent))
        painter.drawRoundedRect(whole, 5, 5)
    _heading(painter, box)
    if box.arrow:
        _arrow(painter, box.arrow, is_backwards)
    if box.has_words:
        _words(painter, box)
    painter.setFont(theme.font(SMALL))
    if layer.is_outcome:
        _bars(painter, box)
    elif layer.paths:
        _branch(painter, box, range(len(layer.paths)), 0)
    elif layer.columns:
        _numbers(painter, box)
    else:
        painter.setOpacity(_FADED if is_faded else 1)
        _heat_map(painter, box)
        painter.setOpacity(1)
    if layer.left_out and (box.has_words or layer.weights):
        painter.setPen(QColor(colours.muted))
        under = QRectF(box.heading.left() - 30, box.cells.bottom(), box.heading.width() + 60, 100)
        painter.drawText(under, _ALIGN.AlignHCenter, tr("and {count:,} more", count=layer.left_out))


def _squeezed(text: str, width: float, *, bold: bool = False) -> QFont:
    """The small font, narrowed by up to 30% so that the text fits."""
    font = theme.font(SMALL, bold=bold)
    needed = theme.metrics(SMALL, bold=bold).horizontalAdvance(text)
    font.setStretch(int(min(max(100 * width / (needed + 1), 70), 100)))
    return font


def _heading(painter: QPainter, box: Box) -> None:
    layer = box.layer
    colours = theme.colours
    line = theme.metrics(SMALL).height()
    area = QRectF(box.heading)
    if any(layer.columns):
        area.setBottom(area.bottom() - line)
    if layer.is_below:
        flags = _ALIGN.AlignHCenter | _ALIGN.AlignBottom | Qt.TextFlag.TextDontClip
        heading = f"{layer.symbol}: {layer.title}"
        if is_narrow(layer):
            painter.setFont(_squeezed(layer.title, area.width() + 2))
            painter.setPen(QColor(colours.muted))
            painter.drawText(area, flags, layer.title)
            area.setBottom(area.bottom() - line)
            heading = layer.symbol
        painter.setFont(theme.font(SMALL, bold=True))
        painter.setPen(QColor(colours.text))
        painter.drawText(area, flags, heading)
        return
    if box.has_words and layer.symbol and box.cells.width() > 3 * line:
        area.setLeft(box.cells.left() - min(line, box.cells.left() - area.left()))
    if layer.symbol:
        painter.setFont(theme.font(bold=True))
        painter.setPen(QColor(colours.text))
        painter.drawText(area, _ALIGN.AlignHCenter | Qt.TextFlag.TextDontClip, layer.symbol)
        area.setTop(area.top() + 1.15 * line)
    painter.setFont(theme.font(SMALL))
    painter.setPen(QColor(colours.muted))
    painter.drawText(
        area.adjusted(-4, 0, 4, 2), _ALIGN.AlignHCenter | Qt.TextFlag.TextWordWrap, layer.title
    )


def _arrow(painter: QPainter, room: QRectF, is_backwards: bool) -> None:
    half = QPointF(min(room.width(), 2 * room.height()) * (-0.4 if is_backwards else 0.4), 0)
    shaft = QLineF(room.center() + half, room.center() - half)
    barbs = [
        QLineF.fromPolar(room.height() / 3, shaft.angle() + turn).translated(shaft.p1())
        for turn in (-35, 35)
    ]
    painter.setPen(QPen(QColor(theme.colours.muted), 1.5 * theme.scale))
    painter.drawLines([shaft, *barbs])


def _words(painter: QPainter, box: Box) -> None:
    width = box.cells.left() - box.heading.left() - 4
    for row, word in enumerate(box.layer.words):
        is_marked = row in box.layer.marked
        is_noise = row in box.layer.noise
        word = f"✗ {word}" if is_noise else word
        painter.setFont(_squeezed(word, width, bold=is_marked))
        painter.setPen(QColor(theme.colours.text if is_marked or is_noise else theme.colours.muted))
        cell = box.cell(row, 0)
        text = painter.fontMetrics().elidedText(word, Qt.TextElideMode.ElideRight, int(width) + 2)
        painter.drawText(
            QRectF(box.heading.left() - 4, cell.top(), width + 4, cell.height()), _RIGHT, text
        )


def _heat_map(painter: QPainter, box: Box) -> None:
    values = box.layer.values
    rows, columns = values.shape
    # A root makes small values visible beside large ones.
    shares = np.sign(values) * np.sqrt(np.abs(values) / max(float(np.abs(values).max()), 1e-30))
    pixels = signed_pixels(shares)
    cells = box.cells
    painter.drawImage(
        cells, QImage(pixels.data, columns, rows, 4 * columns, QImage.Format.Format_RGB32)
    )
    one = box.cell(0, 0)
    lines = []
    if one.height() >= _GRID_FROM:
        lines += [
            QLineF(cells.left(), y, cells.right(), y)
            for y in cells.top() + one.height() * np.arange(1, rows)
        ]
    if one.width() >= _GRID_FROM:
        lines += [
            QLineF(x, cells.top(), x, cells.bottom())
            for x in cells.left() + one.width() * np.arange(1, columns)
        ]
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.setPen(QPen(QColor(theme.colours.faint), 1))
    painter.drawLines(lines)
    painter.drawRect(cells)
    styles = Qt.PenStyle
    for framed, style in ((box.layer.noise, styles.DashLine), (box.layer.marked, styles.SolidLine)):
        painter.setPen(QPen(QColor(theme.colours.text), 1.2, style))
        for row in framed:
            painter.drawRect(box.cell(row, 0).united(box.cell(row, columns - 1)))


def _branch(painter: QPainter, box: Box, rows: Sequence[int], level: int) -> QPointF:
    """Draws the part of a tree that has these leaves, and returns its top node's centre.

    Nodes that part none of the shown words are left out.
    """
    layer = box.layer
    if len(rows) == 1:
        return QPointF(box.cells.right(), box.cell(rows[0], 0).center().y())
    paths = [[*layer.paths[row], -1 - row] for row in rows]  # each ends in a leaf of its own
    depth = next(n for n, nodes in enumerate(zip(*paths, strict=False)) if len(set(nodes)) > 1)
    sides = [
        [row for row, _ in side]
        for _, side in groupby(zip(rows, paths, strict=True), lambda pair: pair[1][depth])
    ]
    radius = 0.55 * theme.metrics(SMALL).height()
    levels = min(max(map(len, layer.paths)), len(layer.paths) - 1)
    x = box.cells.left() + radius + level * (box.cells.width() - radius) / levels
    ends = [_branch(painter, box, side, level + 1) for side in sides]
    centre = QPointF(x, (ends[0].y() + ends[-1].y()) / 2)
    colours = theme.colours
    for side, end in zip(sides, ends, strict=True):
        is_true = any(row in layer.marked for row in side)
        painter.setPen(
            QPen(QColor(colours.text if is_true else colours.muted), 3 if is_true else 1)
        )
        painter.drawPolyline(
            [centre, QPointF(x, end.y()), end - QPointF(radius * (len(side) > 1), 0)]
        )
    painter.setPen(QPen(QColor(colours.text), 1))
    painter.setBrush(QColor(colours.base))
    painter.drawEllipse(centre, radius, radius)
    if (node := paths[0][depth - 1]) < 100:  # a longer number does not fit
        area = QRectF(x - radius, centre.y() - radius, 2 * radius, 2 * radius)
        painter.setFont(_squeezed(str(node), 1.6 * radius))
        painter.drawText(area, _ALIGN.AlignCenter | Qt.TextFlag.TextDontClip, str(node))
    return centre


def _short(value: float) -> str:
    if math.isnan(value):
        return ""
    size = abs(value)
    if value == int(value) or size >= 100:
        return f"{value:z.0f}".replace("-", "−")
    if size < 5e-5:
        return f"{value:.0e}".replace("e-0", "e-").replace("-", "−")
    return f"{value:.{2 if size >= 0.1 else 3 if size >= 0.005 else 4}f}".replace("-", "−")


def _numbers(painter: QPainter, box: Box) -> None:
    layer = box.layer
    painter.setPen(QColor(theme.colours.muted))
    line = theme.metrics(SMALL).height()
    for column, name in enumerate(layer.columns):
        cell = box.cell(0, column)
        above = QRectF(cell.left(), cell.top() - line, cell.width() - 3, line)
        painter.drawText(above, _RIGHT | Qt.TextFlag.TextDontClip, name)
    painter.fillRect(box.cells, QColor(theme.colours.window))
    painter.setPen(QColor(theme.colours.text))
    for row, values in enumerate(layer.values.tolist()):
        painter.setFont(theme.font(SMALL, bold=row in layer.marked))
        for column, value in enumerate(values):
            painter.drawText(box.cell(row, column).adjusted(-20, 0, -3, 0), _RIGHT, _short(value))


def _bars(painter: QPainter, box: Box) -> None:
    """With two columns, the first is drawn as an outline: how it was before."""
    layer = box.layer
    colours = theme.colours
    low = min(float(layer.values.min()), 0)
    span = max(float(layer.values.max()), 0) - low or 1
    room = box.cells.width() - 3.1 * theme.metrics(SMALL).height()
    zero = box.cells.left() - low / span * room
    for row, values in enumerate(layer.values.tolist()):
        cell = box.cell(row, 0)
        bars = [
            QRectF(zero, cell.top() + 2, value / span * room, cell.height() - 4).normalized()
            for value in values
        ]
        painter.fillRect(bars[-1], QColor(colours.negative if values[-1] < 0 else colours.positive))
        painter.setPen(QPen(QColor(colours.text), 1))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        if len(bars) > 1:
            painter.drawRect(bars[0])
        painter.setFont(theme.font(SMALL, bold=row in layer.marked))
        painter.drawText(
            QRectF(box.cells.left(), cell.top(), box.cells.width(), cell.height()),
            _RIGHT,
            _short(values[-1]),
        )
    painter.setPen(QPen(QColor(colours.muted), 1))
    painter.drawLine(QLineF(zero, box.cells.top(), zero, box.cells.bottom()))
