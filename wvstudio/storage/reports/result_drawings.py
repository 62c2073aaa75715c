"""The report's figures of trends and bias, as SVG."""

import numpy as np

from wvstudio.analysis.research.kinds import BiasResult, TrendResult
from wvstudio.common import Array
from wvstudio.i18n import tr
from wvstudio.storage.reports.charts import Chart, bias_charts, trend_charts
from wvstudio.storage.reports.drawings import COLOURS, SIZE, figure, label, placed
from wvstudio.training.results import AnyResult

_MOST_TICKS = 8


def _line(points: Array, colour: str, width: float = 2) -> str:
    corners = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
    return f'<polyline fill="none" stroke="{colour}" stroke-width="{width}" points="{corners}"/>'


def _dot(x: float, y: float, colour: str) -> str:
    return f'<circle cx="{x:.1f}" cy="{y:.1f}" r="4" fill="{colour}"/>'


def _chart(chart: Chart) -> list[str]:
    values = np.array(list(chart.lines.values()))  # (lines, groups, 3)
    if np.isnan(values).all():
        return []
    among = np.array(
        [[-0.3, min(0, np.nanmin(values))], [len(chart.groups) - 0.7, np.nanmax(values)]]
    )
    shapes = []
    for number, (name, line) in enumerate(zip(chart.lines, values, strict=True)):
        colour = COLOURS[number % len(COLOURS)]
        known = np.flatnonzero(np.isfinite(line).all(axis=1))
        middle, low, high = (
            placed(np.column_stack([known + 0.04 * number, each]), among) for each in line[known].T
        )
        shapes += [_line(middle, colour), *(_dot(x, y, colour) for x, y in middle)]
        shapes += [_line(np.array(ends), colour, 1) for ends in zip(low, high, strict=True)]
        if name:
            shapes += [_dot(60 + 110 * number, 16, colour), label(68 + 110 * number, 20, name)]
    for place in range(0, len(chart.groups), 1 + len(chart.groups) // _MOST_TICKS):
        ((x, _),) = placed(np.array([[place, 0.0]]), among)
        shapes.append(label(x - 3.3 * len(chart.groups[place]), SIZE[1] - 30, chart.groups[place]))
    for value in np.linspace(among[0, 1], among[1, 1], 5):
        ((_, y),) = placed(np.array([[0, value]]), among)
        shapes.append(label(0, y + 4, f"{value:.3g}"))
    return [figure(shapes, tr("{title}, with 95% intervals.", title=chart.title))]


def _path(result: TrendResult) -> list[str]:
    trend = result.findings
    if not trend.map_words:
        return []
    points = placed(np.array(trend.map_points), np.array(trend.map_points))
    periods = len(trend.evidenced)
    shapes = [_line(points[:periods], COLOURS[1])]
    for place, (word, (x, y)) in enumerate(zip(trend.map_words, points, strict=True)):
        shapes += [_dot(x, y, COLOURS[place < periods]), label(x + 6, y + 4, word)]
    return [
        figure(
            shapes,
            tr("The path of “{word}” among its neighbours, by PCA.", word=result.request.word),
        )
    ]


def _associations(result: BiasResult) -> list[str]:
    words = sorted(result.findings.words, key=lambda each: each.association)
    points = np.array([(each.association, place) for place, each in enumerate(words)])
    zero = np.array([[0.0, 0], [0, len(words) - 1]])
    among = np.vstack([points, zero])
    shapes = [_line(placed(zero, among), "#888", 1)]
    for each, (x, y) in zip(words, placed(points, among), strict=True):
        shapes += [_dot(x, y, COLOURS[each.side == "y"]), label(x + 6, y + 4, each.word)]
    return [
        figure(
            shapes,
            tr(
                "Words to the right of the line are nearer to A than to B. X is blue, and Y orange."
            ),
        )
    ]


def result_figures(result: AnyResult) -> list[str]:
    if result.kind == "trend":
        return [drawn for chart in trend_charts(result) for drawn in _chart(chart)] + _path(result)
    if result.kind == "bias":
        return _associations(result) + [
            drawn for chart in bias_charts(result) for drawn in _chart(chart)
        ]
    return []
