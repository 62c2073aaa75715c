"""Draws a chart as SVG, for the report."""

import math
from collections.abc import Iterator, Sequence
from html import escape

import numpy as np

from wvstudio.charts import Chart, Series, readable_labels
from wvstudio.common import Array, number_text

_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#56b4e9", "#8a5a35", "#e69f00", "#666")
_WIDTH, _HEIGHT = 720, 300
_TOP, _BOTTOM = 36, 50  # for the legend, and for the x axis
_LINE = 18  # the height of a line of text


def _text_width(text: str) -> float:
    return sum(7 if letter < "\u1100" else 13 for letter in text)  # East Asian letters are wider


def _text(x: float, y: float, text: str, anchor: str = "start") -> str:
    return f'<text x="{x:.0f}" y="{y + 4:.0f}" text-anchor="{anchor}">{escape(text)}</text>'


def _coordinates(points: Array | Sequence[tuple[float, float]]) -> str:
    return " ".join(f"{x:.1f},{y:.1f}" for x, y in points)


def _line(points: Array | Sequence[tuple[float, float]], colour: str, style: str = "") -> str:
    return f'<polyline fill="none" stroke="{colour}" {style} points="{_coordinates(points)}"/>'


def _colour(series: Series) -> str:
    return "#999" if series.colour is None else _COLOURS[series.colour % len(_COLOURS)]


def _marks(series: Series, points: Array) -> Iterator[str]:
    if series.joined:
        dashes = ' stroke-dasharray="6 4"' * (series.dashed or series.colour is None)
        yield _line(points, _colour(series), f'stroke-width="2"{dashes}')
    for x, y in points if series.dots else ():
        if series.mark:
            corners = _coordinates((x, y) + 3.5 * series.outline)
            yield f'<polygon fill="{_colour(series)}" points="{corners}"/>'
        else:
            yield f'<circle cx="{x:.1f}" cy="{y:.1f}" r="3.5" fill="{_colour(series)}"/>'


def _round_ticks(low: float, high: float, *, is_log: bool = False) -> list[tuple[float, str]]:
    """At 1, 2 or 5 times a power of ten, or at the multiples of such a step."""
    steps = [factor * 10.0**power for power in range(-6, 16) for factor in (1, 2, 5)]
    values = [each for each in steps if low <= each <= high]
    if is_log and len(values) > 1:
        values = values[:: 3 if len(values) > 8 else 1]
    else:
        step = next((each for each in steps if each >= (high - low) / 6), steps[-1])
        values = [n * step for n in range(math.ceil(low / step), math.floor(high / step) + 1)]
    return [(value, number_text(value)) for value in values]


class _Drawing:
    def __init__(self, chart: Chart, bounds: Array) -> None:
        self._chart = chart
        self._bounds = bounds
        self._left = 20 + max([50, *map(_text_width, chart.rows)])
        self._legend = list(self._legend_corners())
        # The legend's first row has room above the plot, and the others lie above that.
        self.legend_height = int(max([0, *(y for _, y in self._legend)]))
        self.height = _TOP + _BOTTOM + _LINE * len(chart.rows) if chart.rows else _HEIGHT
        self._right = _WIDTH - (20 if chart.has_axes else 100)
        self._bottom = self.height - _BOTTOM

    def _legend_corners(self) -> Iterator[tuple[float, float]]:
        x, y = self._left, 0.0
        for series in self._chart.series:
            width = 48 + _text_width(series.name) if series.name else 0
            if width and x > self._left and x + width > _WIDTH:
                x, y = self._left, y + _LINE
            yield x, y
            x += width

    def _pixels(self, points: Array | Sequence[tuple[float, float]]) -> Array:
        """Of the finite ones."""
        values = np.vstack([self._bounds, np.reshape(points, (-1, 2))])
        values = values[np.isfinite(values).all(axis=1)]
        if self._chart.log_y:
            values[:, 1] = np.log(values[:, 1])
        shares = (values[2:] - values[0]) / np.maximum(values[1] - values[0], 1e-12)
        corner = np.array([self._left + 8, self._bottom - 8])
        return corner + shares * (np.array([self._right, _TOP]) - corner)

    def axes(self) -> Iterator[str]:
        chart = self._chart
        (x_low, y_low), (x_high, y_high) = self._bounds
        left, right, bottom = self._left, self._right, self._bottom
        widest = max([0, *map(_text_width, chart.categories)]) + 8
        every = 1 + int(widest * len(chart.categories) // (right - left))
        x_ticks = list(enumerate(chart.categories))[::every] or _round_ticks(x_low, x_high)
        y_ticks = [(-row, name) for row, name in enumerate(chart.rows)]
        for x, text in x_ticks:
            yield _text(self._pixels([(x, y_low)])[0, 0], bottom + 12, text, "middle")
        for y, text in y_ticks or _round_ticks(y_low, y_high, is_log=chart.log_y):
            level = self._pixels([(x_low, y)])[0, 1]
            yield _line([(left, level), (right, level)], "#eee")
            yield _text(left - 6, level, text, "end")
        yield _line([(left, _TOP - 8), (left, bottom), (right, bottom)], "#888")
        yield _text((left + right) / 2, bottom + 34, chart.x_title, "middle")
        y_title = _text(-(_TOP + bottom) / 2, 8, chart.y_title, "middle")
        yield f'<g transform="rotate(-90)">{y_title}</g>'

    def data(self) -> Iterator[str]:
        labels: list[tuple[float, float, str]] = []
        faintness = f'stroke-opacity="{self._chart.interval_opacity}"'
        for series, (legend_x, legend_row) in zip(self._chart.drawn, self._legend, strict=True):
            points = self._pixels(np.column_stack([series.x, series.y]))
            yield from _marks(series, points)
            for ends in self._chart.interval_ends(series):
                yield _line(self._pixels(ends), _colour(series), faintness)
            labels += [
                (x + 6, y, text) for (x, y), text in zip(points, series.labels, strict=False)
            ]
            if series.name:
                level = 10 + legend_row - self.legend_height
                yield from _marks(series, np.array([(legend_x, level), (legend_x + 20, level)]))
                yield _text(legend_x + 28, level, series.name)
        boxes = [(x, x + _text_width(text), y) for x, y, text in labels]
        for index, shift in readable_labels(boxes, 12).items():
            x, y, text = labels[index]
            yield _text(x, y + shift, text)


def figure(chart: Chart) -> str:
    """With its caption. It is empty if there is nothing to draw."""
    if (bounds := chart.bounds()) is None:
        return ""
    drawing = _Drawing(chart, bounds)
    shapes = "".join([*(drawing.axes() if chart.has_axes else ()), *drawing.data()])
    caption = f"<figcaption><em>{escape(chart.title)}</em> {escape(chart.about)}</figcaption>"
    box = f"0 {-drawing.legend_height} {_WIDTH} {drawing.height + drawing.legend_height}"
    picture = f'<svg viewBox="{box}" role="img">{shapes}</svg>'
    return f"<figure>{caption}{picture}</figure>"
