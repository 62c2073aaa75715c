"""Pixel work for the map: dots into an image, and labels that do not overlap."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QImage

from wvstudio.common import Array

_MOST_CANDIDATES = 660
_FAVOURED_LABELS = 40  # the first ones may also go above or below their point
_CELL = 2  # pixels; labels reserve their room on a grid of such squares
_MARGIN = 2  # pixels, left and right of a label

_Corner = tuple[float, float]  # a label's left and top


def dot_image(xs: Array, ys: Array, colours: Array, width: int, height: int, size: int) -> QImage:
    """Square dots; where they overlap, the earlier (commoner) word is on top."""
    stride = width + size  # spare columns and rows take the dots that overhang the edge
    pixels = np.zeros((height + size) * stride, np.uint32)
    corners = ys.astype(np.int32) * stride + xs.astype(np.int32)
    # The last write to a pixel wins, so the words go in backwards.
    corners = corners[::-1]
    colours = colours[::-1].copy()
    for down in range(size):
        for right in range(size):
            shifted = pixels[down * stride + right :]  # a view, so this paints `pixels`
            shifted[corners] = colours
    bytes_per_row = stride * pixels.itemsize
    image = QImage(
        pixels.data, width, height, bytes_per_row, QImage.Format.Format_ARGB32_Premultiplied
    )
    return image.copy()  # `image` only borrows the array's memory


def label_candidates(xs: Array, ys: Array, width: int, height: int, line: int) -> Array:
    """The points worth trying to label: the first in each label-sized cell of the map.

    `line` is the height of a line of text. A cell is one line high and two wide.
    """
    count = len(xs)
    if count <= _MOST_CANDIDATES:
        return np.arange(count)
    columns = width // (2 * line) + 1
    rows = height // line + 1
    row_of_point = (ys * (1 / line)).astype(np.int32)
    column_of_point = (xs * (0.5 / line)).astype(np.int32)
    cells = np.minimum(row_of_point * columns + column_of_point, rows * columns - 1)
    firsts = np.full(rows * columns, count)  # `count` marks an empty cell
    firsts[cells[::-1]] = np.arange(count - 1, -1, -1)  # backwards, as the last write wins
    return np.sort(firsts[firsts < count])[:_MOST_CANDIDATES]


def _cells(left: float, top: float, width: float, height: float) -> tuple[range, int]:
    """The rows that a box touches, and its columns as bits."""
    first = int(left // _CELL)
    last = int((left + width) // _CELL)
    columns = (1 << (last + 1)) - (1 << first)
    return range(int(top // _CELL), int((top + height) // _CELL) + 1), columns


class LabelPlacer:
    """Gives each label the first free spot, so the most wanted should come first.

    It tries spots as plain numbers: making a QRectF for each of a thousand would stall the window.
    """

    def __init__(self, width: int, height: int) -> None:
        self._width = width
        self._height = height
        self._area = QRectF(0, 0, width, height)
        self._taken = [0] * (height // _CELL + 2)  # for each row of cells, a bit for each column
        self.count = 0

    def beside(
        self, point: QPointF, radius: float, size: tuple[int, int], *, must: bool = False
    ) -> QRectF | None:
        """For a word with a mark of this radius. One that `must` be shown may lie over another."""
        width, height = size[0] + 2 * _MARGIN, size[1]
        x, y = point.x(), point.y()
        radius += _CELL / 2  # clear of the cells that its own mark takes
        corners = [(x + radius, y - height / 2), (x - radius - width, y - height / 2)]
        if must or self.count < _FAVOURED_LABELS:
            corners += [(x - width / 2, y - radius - height), (x - width / 2, y + radius)]
        if must:
            corners += [
                (left, y + lines * height)
                for lines in (-1.5, 0.5, -2.5, 1.5)
                for left, _ in corners[:2]
            ]
        free = self._first_free(corners, width, height)
        if free or not must:
            return free
        inside = self._inside(corners, width, height)
        return QRectF(*(inside or corners)[0], width, height)

    def within(self, region: QRectF, size: tuple[int, int]) -> QRectF | None:
        """For a region's name: at the middle of what can be seen of it, or a little above or below."""
        seen = region.intersected(self._area)
        if seen.isEmpty():
            return None
        width, height = size
        left = min(max(seen.center().x() - width / 2, 0), self._area.width() - width)
        # It would hide most of a small region, so it goes above that.
        middle = seen.center().y() if seen.height() > 2 * height else seen.top() - height
        tops = [middle + (lines - 0.5) * height for lines in (0, -1, 1, -2, 2, -3, 3)]
        return self._first_free([(left, top) for top in tops], width, height)

    def keep_clear(self, point: QPointF, radius: float) -> None:
        """Of labels, for a mark."""
        reach = QPointF(radius, radius) * 0.7  # the square inside a round mark
        box = QRectF(point - reach, point + reach).intersected(self._area)
        self._take(*_cells(box.left(), box.top(), box.width(), box.height()))

    def _take(self, rows: range, columns: int) -> None:
        for row in rows:
            self._taken[row] |= columns

    def _inside(self, corners: list[_Corner], width: int, height: int) -> list[_Corner]:
        return [
            (left, top)
            for left, top in corners
            if 0 <= left <= self._width - width and 0 <= top <= self._height - height
        ]

    def _first_free(self, corners: list[_Corner], width: int, height: int) -> QRectF | None:
        for left, top in self._inside(corners, width, height):
            rows, columns = _cells(left, top, width, height)
            if not any(self._taken[row] & columns for row in rows):
                self._take(rows, columns)
                self.count += 1
                return QRectF(left, top, width, height)
        return None
