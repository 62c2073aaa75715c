"""A result's charts as data, which the window and the report each draw in their own way."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from wvstudio.analysis.research.kinds import BiasResult, TrendResult
from wvstudio.i18n import tr

Estimate = tuple[float | None, float | None, float | None]  # with its interval's low and high ends


@dataclass(frozen=True)
class Chart:
    """Of values over groups."""

    title: str
    groups: Sequence[str]
    lines: dict[str, list[tuple[float, float, float]]]  # by name; NaN where there is no evidence


def _chart(title: str, groups: Sequence[str], lines: dict[str, list[Estimate]]) -> Chart:
    def number(value: float | None) -> float:
        return math.nan if value is None else value

    return Chart(
        title,
        groups,
        {
            name: [(number(a), number(b), number(c)) for a, b, c in line]
            for name, line in lines.items()
        },
    )


def trend_charts(result: TrendResult) -> list[Chart]:
    periods = result.findings.periods
    groups = [each.group for each in periods]
    charts = [
        _chart(
            tr("Per million words"),
            groups,
            {
                "": [
                    (each.per_million, each.per_million_low, each.per_million_high)
                    for each in periods
                ]
            },
        ),
        _chart(
            tr("Distance from the start"),
            groups,
            {"": [(each.distance, each.distance_low, each.distance_high) for each in periods]},
        ),
    ]
    similar: dict[str, list[Estimate]] = {word: [] for word in result.request.against}
    for period in periods:
        found = {each.word: (each.cosine, each.low, each.high) for each in period.similarities}
        for word, line in similar.items():
            line.append(found.get(word, (None, None, None)))
    return [*charts, _chart(tr("Similarity"), groups, similar)] if similar else charts


def bias_charts(result: BiasResult) -> list[Chart]:
    groups = result.findings.groups
    line: list[Estimate] = [(each.effect, each.low, each.high) for each in groups]
    return [_chart(tr("Effect"), [each.group for each in groups], {"": line})] if groups else []
