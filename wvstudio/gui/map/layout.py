"""Pixel work for the map: dots into an image, and labels that do not overlap."""

from collections.abc import Callable, Iterable

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage

from wvstudio.common import Array

MOST_LABELS = 220
_FAVOURED_LABELS = 30  # the first ones may also go above or below their point
_CELL = 4  # pixels; labels reserve their room on a grid of such squares
_MARGIN = 2  # pixels, left and right of a label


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
    if count <= 2 * MOST_LABELS:
        return np.arange(count)
    columns = width // (2 * line) + 1
    rows = height // line + 1
    row_of_point = (ys * (1 / line)).astype(np.int32)
    column_of_point = (xs * (0.5 / line)).astype(np.int32)
    cells = np.minimum(row_of_point * columns + column_of_point, rows * columns - 1)
    firsts = np.full(rows * columns, count)  # `count` marks an empty cell
    firsts[cells[::-1]] = np.arange(count - 1, -1, -1)  # backwards, as the last write wins
    return np.sort(firsts[firsts < count])[: 3 * MOST_LABELS]


def place_labels(
    candidates: Iterable[tuple[int, float, float, float]],
    text_width: Callable[[int], int],
    width: int,
    height: int,
    line: int,
) -> list[tuple[int, QRectF]]:
    """Gives each candidate the first free spot beside its point, if there is one.

    Candidates are (row, x, y, radius of its mark), the most wanted first.
    """
    taken = [0] * (height // _CELL + 2)  # for each row of cells, a bit for each column
    placed: dict[int, QRectF] = {}
    for row, x, y, radius in candidates:
        if row in placed or len(placed) >= MOST_LABELS:
            continue
        label_width = text_width(row) + 2 * _MARGIN
        on_right = (x + radius, y - line / 2)
        on_left = (x - radius - label_width, y - line / 2)
        spots = [on_right, on_left]
        if len(placed) < _FAVOURED_LABELS:
            above = (x - label_width / 2, y - radius - line)
            below = (x - label_width / 2, y + radius)
            spots += [above, below]
        for left, top in spots:
            if left < 0 or top < 0 or left + label_width > width or top + line > height:
                continue
            first = int(max(0, left - _MARGIN) // _CELL)
            last = int((left + label_width + _MARGIN) // _CELL)
            columns = (1 << (last + 1)) - (1 << first)  # the bits from `first` to `last`
            cell_rows = range(int(top // _CELL), int((top + line) // _CELL) + 1)
            if not any(taken[cell_row] & columns for cell_row in cell_rows):
                for cell_row in cell_rows:
                    taken[cell_row] |= columns
                placed[row] = QRectF(left, top, label_width, line)
                break
    return list(placed.items())
