"""Where each layer of a diagram goes. Heat maps take the room that words and numbers leave."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF

from wvstudio.gui.widgets.theme import SMALL, theme
from wvstudio.models.diagram import Layer

# In lines of small text.
_ARROW, _NO_ARROW = 1.3, 0.45
_NUMBER_WIDTH, _COUNT_WIDTH = 4.0, 3.0
_BARS_WIDTH, _TREE_WIDTH = 6.0, 6.5
_WORDS_WIDTH = 3.9  # always the same, so that nothing jumps as the window slides
_THINNEST_MAP, _LARGEST_CELL = 2.5, 1.5
_TALLEST_ROW = 2.0
_MOST_COLUMNS = 10  # more than these get no more room
_LARGEST = 1.35  # a small diagram is enlarged by at most this
_SHORTEST_MAP = 5  # of a matrix whose rows have no words


@dataclass
class Box:
    layer: Layer
    heading: QRectF
    cells: QRectF
    has_words: bool  # at its left; otherwise the box before it names the same rows
    arrow: QRectF | None  # the room for the arrow that leads to it

    def cell_at(self, point: QPointF) -> tuple[int, int]:
        rows, columns = self.layer.values.shape
        at = point - self.cells.topLeft()
        row = int(at.y() / self.cells.height() * rows)
        column = int(at.x() / self.cells.width() * columns)
        return min(row, rows - 1), min(column, columns - 1)

    def cell(self, row: int, column: int) -> QRectF:
        rows, columns = self.layer.values.shape
        width = self.cells.width() / columns
        height = self.cells.height() / rows
        return QRectF(
            self.cells.left() + column * width, self.cells.top() + row * height, width, height
        )


class _Stack:
    """The layers that stand one under another. Its measures are in lines."""

    def __init__(self, layers: list[Layer], before: "_Stack | None") -> None:
        self.layers = layers
        first = layers[0]
        # A tree's words stand at its leaves, so the layer after it writes them.
        is_named = before is not None and before.layers[0].words == first.words
        is_named = bool(first.paths) or (is_named and not (before and before.layers[0].paths))
        is_named = is_named and not any(layer.words for layer in layers[1:])
        self.has_words = any(layer.words for layer in layers) and not is_named
        self.spacing = 0 if before is None else _NO_ARROW if first.is_beside else _ARROW
        self.words = _WORDS_WIDTH * self.has_words
        metrics = theme.metrics(SMALL)
        if self.has_words and not first.symbol:  # a stage of an explanation, with long labels
            self.words = min(
                max(map(metrics.horizontalAdvance, first.words)) / metrics.height() + 0.5, 12
            )
        maps = [layer for layer in layers if _is_map(layer)]
        self.columns = max((layer.values.shape[1] for layer in maps), default=0)
        self.least = max(map(_least_width, layers))
        # A heading may be wider than its cells.
        widths = [metrics.horizontalAdvance(word) for word in first.title.split()]
        widths.append(theme.metrics(bold=True).horizontalAdvance(first.symbol))
        widest = min(max(widths) / metrics.height() * 1.05, 5.5)
        self.room = max(self.least, widest - self.words)

    @property
    def extra_width(self) -> float:
        """How much more room its heat maps could use."""
        return max(0.0, min(self.columns, _MOST_COLUMNS) * _LARGEST_CELL - self.room)

    @property
    def rows(self) -> float:
        return sum(_rows(layer) for layer in self.layers)


def _is_map(layer: Layer) -> bool:
    return not (layer.columns or layer.is_outcome or layer.paths)


def _least_width(layer: Layer) -> float:
    if layer.paths:
        return _TREE_WIDTH
    if layer.is_outcome:
        return _BARS_WIDTH
    if layer.columns:
        # Wider tables have counts, which are short.
        return (_NUMBER_WIDTH if len(layer.columns) < 3 else _COUNT_WIDTH) * len(layer.columns)
    return min(layer.values.shape[1] * 0.9, _THINNEST_MAP)


def _rows(layer: Layer) -> float:
    return len(layer.values) if layer.words else min(len(layer.values), _SHORTEST_MAP)


def is_narrow(layer: Layer) -> bool:
    """A bare matrix has no room for its title beside its symbol."""
    return bool(layer.weights) and not (layer.words or layer.columns)


def _heading_lines(layer: Layer, top_lines: float) -> float:
    return 1.5 + any(layer.columns) + is_narrow(layer) if layer.is_below else top_lines


def lay_out(layers: Sequence[Layer], width: float, height: float) -> tuple[list[Box], float]:
    """The boxes, and the factor to scale them by so that all fit."""
    groups: list[list[Layer]] = []
    for layer in layers:
        if layer.is_below:
            groups[-1].append(layer)
        else:
            groups.append([layer])
    stacks: list[_Stack] = []
    for group in groups:
        stacks.append(_Stack(group, stacks[-1] if stacks else None))
    line = theme.metrics(SMALL).height()
    least_width = sum(each.spacing + each.words + each.room for each in stacks) + 0.5
    top_lines = 3.2 + any(any(each.layers[0].columns) for each in stacks)
    headings = [
        sum(_heading_lines(layer, top_lines) for layer in each.layers) + 1.1 for each in stacks
    ]  # with a line under it
    least_height = max(head + each.rows for head, each in zip(headings, stacks, strict=True))
    scale = min(1, width / (least_width * line), height / (least_height * line))
    wanted_width = least_width + sum(each.extra_width for each in stacks)
    scale = max(
        scale, min(_LARGEST, width / (wanted_width * line), height / (1.15 * least_height * line))
    )
    width, height = width / scale / line, height / scale / line

    extra_width = sum(each.extra_width for each in stacks)
    granted = min(1, (width - least_width) / extra_width) if extra_width else 0
    row = min(
        _TALLEST_ROW,
        *((height - head) / each.rows for head, each in zip(headings, stacks, strict=True)),
    )
    spare = width - least_width - granted * extra_width
    extra_gap = min(spare / len(stacks), 2)
    left = 0.25 + (spare - extra_gap * (len(stacks) - 1)) / 2
    boxes = []
    for index, stack in enumerate(stacks):
        spacing = stack.spacing + extra_gap * bool(index)
        room = stack.room + granted * stack.extra_width
        left += spacing
        boxes += _boxes(stack, QRectF(left, 0, stack.words + room, height), row, spacing, top_lines)
        left += stack.words + room
    for box in boxes:
        for area in filter(None, (box.heading, box.cells, box.arrow)):
            area.setRect(
                area.x() * line, area.y() * line, area.width() * line, area.height() * line
            )
    return boxes, scale


def _boxes(stack: _Stack, area: QRectF, row: float, spacing: float, top_lines: float) -> list[Box]:
    boxes = []
    top = 0.0
    room = area.width() - stack.words
    for layer in stack.layers:
        heading = QRectF(area.left(), top, area.width(), _heading_lines(layer, top_lines))
        top = heading.bottom()
        rows, columns = layer.values.shape
        height = rows * row
        if not layer.words and rows > _SHORTEST_MAP:
            height = (
                min(height, area.height() - top - 1.1, 10 * row)
                if len(stack.layers) == 1
                else _SHORTEST_MAP * row
            )
        width = min(room, columns * _LARGEST_CELL) if _is_map(layer) else _least_width(layer)
        indent = 0 if stack.has_words else (room - width) / 2
        cells = QRectF(area.left() + stack.words + indent, top, width, height)
        has_arrow = spacing and not (layer.is_beside or layer.is_below)
        arrow = QRectF(area.left() - spacing, 0, spacing, 1.2) if has_arrow else None
        boxes.append(Box(layer, heading, cells, stack.has_words, arrow))
        top += height
    return boxes
