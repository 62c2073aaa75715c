"""Pixel work for the map: dots into an image, and labels that do not overlap."""

from collections.abc import Callable, Iterable

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage

from wvstudio.common import Array

MOST_LABELS = 220
_CELL = 4  # pixels


def dot_image(xs: Array, ys: Array, colours: Array, width: int, height: int, size: int) -> QImage:
    """Square dots; where they overlap, the earlier (commoner) word is on top."""
    stride = width + size
    pixels = np.zeros((height + size) * stride, np.uint32)
    places = (ys.astype(np.int32) * stride + xs.astype(np.int32))[::-1]
    colours = colours[::-1].copy()
    for offset in (down * stride + right for down in range(size) for right in range(size)):
        pixels[offset:][places] = colours
    return QImage(
        pixels.data, width, height, 4 * stride, QImage.Format.Format_ARGB32_Premultiplied
    ).copy()


def label_candidates(xs: Array, ys: Array, width: int, height: int, line: int) -> Array:
    """The first point in each label-sized cell, in order: the others could hardly get a label."""
    if len(xs) <= 2 * MOST_LABELS:
        return np.arange(len(xs))
    columns = width // (2 * line) + 1
    firsts = np.full(columns * (height // line + 1), len(xs))
    cells = (ys * (1 / line)).astype(np.int32) * columns + (xs * (0.5 / line)).astype(np.int32)
    firsts[np.minimum(cells[::-1], len(firsts) - 1)] = np.arange(len(xs) - 1, -1, -1)
    return np.sort(firsts[firsts < len(xs)])[: 3 * MOST_LABELS]


def place_labels(
    candidates: Iterable[tuple[int, float, float, float]],
    text_width: Callable[[int], int],
    width: int,
    height: int,
    line: int,
) -> list[tuple[int, QRectF]]:
    """Candidates are (row, x, y, radius of its mark), the most wanted first."""
    taken = [0] * (height // _CELL + 2)  # for each row of cells, a bit for each column
    placed: dict[int, QRectF] = {}
    for row, x, y, radius in candidates:
        if row in placed or len(placed) >= MOST_LABELS:
            continue
        size = text_width(row) + 4
        spots = [(x + radius, y - line / 2), (x - radius - size, y - line / 2)]
        if len(placed) < 30:  # the first ones matter enough to try above and below too
            spots += [(x - size / 2, y - radius - line), (x - size / 2, y + radius)]
        for left, top in spots:
            if left < 0 or top < 0 or left + size > width or top + line > height:
                continue
            first = int(max(0, left - 2) // _CELL)
            last = int((left + size + 2) // _CELL)
            bits = (2 << last) - (1 << first)
            rows = range(int(top // _CELL), int((top + line) // _CELL) + 1)
            if not any(taken[each] & bits for each in rows):
                for each in rows:
                    taken[each] |= bits
                placed[row] = QRectF(left, top, size, line)
                break
    return list(placed.items())
