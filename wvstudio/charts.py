"""Tables and charts as data. The window, the commands and the report each draw them in their way."""

import functools
import math
import re
import statistics
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from html import escape
from numbers import Real
from typing import Any

import numpy as np

from wvstudio.common import Array, number_text

Rows = Sequence[Sequence[object]]
Estimate = tuple[float | None, float | None, float | None]  # a value, and its interval's two ends
# Of a category's width, so that the series' intervals do not hide each other: each, and all.
_DODGE, _MOST_DODGE = 0.06, 0.3
_MARK_CORNERS = (24, 4, 3, 4, 3, 5)  # a circle, a square, a triangle, a diamond and so on
_MARK_TURNS = (0, 45, 0, 0, 180, 0)  # in degrees
_SAMPLE_ROWS = 60
_MOST_DECIMALS = 6
_P_VALUE = re.compile(r"(?<![A-Za-z])[pq](?![A-Za-z])")  # in a header, in either language
_P_DECIMALS = 4


class Quotation(str):
    """A cell of text whose match can be marked."""

    parts: tuple[str, str, str]

    def __new__(cls, left: str, match: str = "", right: str = "") -> "Quotation":
        made = super().__new__(cls, left + match + right)
        made.parts = (left, match, right)
        return made

    def __html__(self) -> str:
        """The report's template takes this in place of the plain text."""
        return ("{}<mark>{}</mark>{}" if self.parts[1] else "{}{}{}").format(
            *map(escape, self.parts)
        )

    @property
    def starred(self) -> str:
        return "{}*{}*{}".format(*self.parts) if self.parts[1] else str(self)


@dataclass(frozen=True)
class ResultTable:
    """Its numbers stay numbers, so that a spreadsheet can calculate with them."""

    title: str
    about: str
    columns: Sequence[str]
    rows: Rows  # which may be made on demand
    of_words: bool = False  # each row begins with a word, which a click picks
    wraps: bool = False  # the last column is prose, which may take several lines
    ends_at_right: int | None = None  # a column that leads up to the next, as in a concordance
    # Where each row's quotation stands: its document's id and its token position, if known.
    quoted_at: Sequence[tuple[int | None, int | None]] = ()


class LazyRows(Sequence[Any]):
    """Rows that are made on demand. A slice of them is a list."""

    def __init__(self, count: int, make: Callable[[int], Any]) -> None:
        self._indices = range(count)
        self._make = functools.lru_cache(200)(make)  # a table asks for each cell in turn

    def __len__(self) -> int:
        return len(self._indices)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return [self._make(each) for each in self._indices[index]]
        return self._make(self._indices[index])


def rounded(value: float | None, digits: int = 3) -> object:
    return "" if value is None else round(value, digits) + 0.0  # the sum turns -0 into 0


def sample_rows(rows: Rows) -> Rows:
    """The first rows and some of the rest, since there may be a million that are made on demand."""
    spread = range(_SAMPLE_ROWS, len(rows), len(rows) // _SAMPLE_ROWS + 1)
    return [rows[index] for index in (*range(min(len(rows), _SAMPLE_ROWS)), *spread)]


def _decimals(cells: Sequence[object]) -> int:
    """Enough for three digits of a typical value, or four from 1 up, without needless zeros."""
    values = [cell for cell in cells if isinstance(cell, float) and math.isfinite(cell) and cell]
    if not values:
        return 0
    exponent = math.floor(math.log10(statistics.median(map(abs, values))))
    wanted = (3 if exponent >= 0 else 2) - exponent
    if min(values) > 0:  # such as probabilities, whose smallest should not look like 0
        wanted = max(wanted, -math.floor(math.log10(min(values))))
    wanted = min(max(wanted, 0), _MOST_DECIMALS)
    exact = (count for count in range(wanted) if all(round(v, count) == v for v in values))
    return next(exact, wanted)


@dataclass(frozen=True)
class ColumnFormat:
    """A column has one number of decimals, in the window, the report and the commands alike."""

    is_numeric: bool
    decimals: int
    is_p_value: bool

    def text(self, cell: object) -> str:
        if isinstance(cell, Quotation):
            return cell
        if not isinstance(cell, float) or not math.isfinite(cell):
            return number_text(cell)
        if self.is_p_value and 0 <= cell < (least := 10**-self.decimals):
            return f"< {least}"
        if cell and not round(cell, self.decimals):  # too small to show, but not 0
            is_tiny = self.decimals == _MOST_DECIMALS  # such as a product of probabilities
            return f"{cell:.2e}" if is_tiny else f"≈{0:.{self.decimals}f}"
        return f"{cell:,.{self.decimals}f}"


def column_formats(columns: Sequence[object], rows: Rows) -> list[ColumnFormat]:
    sample = sample_rows(rows)
    formats = []
    for index, title in enumerate(columns):
        cells = [row[index] for row in sample]
        is_numeric = any(isinstance(cell, Real) for cell in cells)
        is_p_value = bool(_P_VALUE.search(str(title)))
        decimals = _P_DECIMALS if is_p_value else _decimals(cells)
        formats.append(ColumnFormat(is_numeric, decimals, is_p_value))
    return formats


def formatted(columns: Sequence[object], rows: Rows) -> list[list[str]]:
    formats = column_formats(columns, rows)
    return [[each.text(cell) for each, cell in zip(formats, row, strict=True)] for row in rows]


@dataclass(frozen=True)
class Series:
    name: str  # empty for none in the legend
    x: Sequence[float] | Array
    y: Sequence[float] | Array
    colour: int | None  # an index into the palette; None for a grey reference line
    dashed: bool = False
    dots: bool = False
    joined: bool = True  # by a line
    intervals: Sequence[tuple[float, float]] = ()  # the low and high end for each point
    labels: Sequence[str] = ()  # written beside each point
    mark: int = 0  # the shape of its dots, which tells series apart in grey print too
    # If each dot is a line of the text: that line, and its document's id and token position.
    quotations: Sequence[Quotation] = ()
    quoted_at: Sequence[tuple[int | None, int | None]] = ()

    @property
    def outline(self) -> Array:
        """(corners, 2): of its dot, which has about the area of a circle of radius 1."""
        corners = _MARK_CORNERS[self.mark % len(_MARK_CORNERS)]
        turn = math.radians(_MARK_TURNS[self.mark % len(_MARK_TURNS)])
        angles = turn + 2 * np.pi * np.arange(corners) / corners
        radius = math.sqrt(2 * np.pi / corners / math.sin(2 * np.pi / corners))
        return radius * np.column_stack([np.sin(angles), -np.cos(angles)])


def estimates(name: str, values: Sequence[Estimate], number: int = 0, count: int = 1) -> Series:
    """The `number`th of a chart's `count` series, with an estimate or None for each category."""
    y, low, high = np.array(values, float).reshape(-1, 3).T
    x = np.arange(len(values)) + min(_DODGE, _MOST_DODGE / count) * (number - (count - 1) / 2)
    intervals = list(zip(low, high, strict=True))
    return Series(name, x, y, number, dots=True, intervals=intervals, mark=number)


@dataclass(frozen=True)
class Chart:
    title: str
    series: Sequence[Series]
    x_title: str = ""
    y_title: str = ""
    about: str = ""  # how to read it
    categories: Sequence[str] = ()  # the labels of x = 0, 1, 2…
    is_ordered: bool = False  # the categories are a sequence, as periods are
    rows: Sequence[str] = ()  # the labels of y = 0, −1, −2…; intervals then lie along x
    log_x: bool = False  # only the window draws this
    log_y: bool = False
    from_zero: bool = False  # the y axis includes 0
    has_axes: bool = True  # false for a map, whose coordinates mean nothing
    of_runs: bool = False  # it uses the runs' palette
    is_wide: bool = False  # it needs a page's whole width

    @property
    def drawn(self) -> list[Series]:
        """A line would suggest values between two categories, so only ordered ones get it."""
        if self.is_ordered or not self.categories:
            return list(self.series)
        return [
            each if each.colour is None else replace(each, joined=False) for each in self.series
        ]

    @property
    def interval_opacity(self) -> float:
        """Among many lines the intervals are faint, so that each line can be followed."""
        return 0.4 if sum(each.joined for each in self.drawn) > 2 else 1

    def interval_ends(self, series: Series) -> Array:
        """The finite intervals, with the shape (intervals, 2 ends, x and y)."""
        values = np.array(series.intervals, float).reshape(-1, 2)
        at = np.array(series.y if self.rows else series.x, float)[: len(values), None].repeat(2, 1)
        ends = np.stack([values, at] if self.rows else [at, values], axis=2)
        return ends[np.isfinite(ends).all(axis=(1, 2))]

    def bounds(self) -> Array | None:
        """The lowest x and y, and the highest. None if there is nothing to draw."""
        parts = [np.column_stack([each.x, each.y]) for each in self.series]
        parts += [self.interval_ends(each).reshape(-1, 2) for each in self.series]
        points = np.vstack([np.empty((0, 2)), *parts])
        points = points[np.isfinite(points).all(axis=1)]
        if not len(points):
            return None
        bounds = np.array([points.min(axis=0), points.max(axis=0)])
        if self.categories:
            bounds[:, 0] = -0.5, len(self.categories) - 0.5
        if self.rows:
            bounds[:, 1] = 0.5 - len(self.rows), 0.5
        if self.from_zero:
            bounds[:, 1] = min(bounds[0, 1], 0), max(bounds[1, 1], 1e-3)
        return bounds


def readable_labels(boxes: Sequence[tuple[float, float, float]], height: float) -> dict[int, float]:
    """By index, how far each label moves in y to clear the earlier ones. One without room is left out.

    A box is its left, right and y.
    """
    shifts: dict[int, float] = {}
    taken: list[tuple[float, float, float]] = []
    for index, (left, right, y) in enumerate(boxes):
        lines = [line for a, b, line in taken if right >= a and left <= b]
        for shift in (0, -height / 2, height / 2, -height, height):
            if all(abs(y + shift - line) >= height for line in lines):
                shifts[index] = shift
                taken.append((left, right, y + shift))
                break
    return shifts
