"""Words through the periods or groups of a text: how common each is, and how its use moves."""

import itertools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from wvstudio.analysis.asking.concordance import Line
from wvstudio.analysis.asking.hits import Hits, Tally
from wvstudio.analysis.change import intervals
from wvstudio.analysis.change.cells import Cells
from wvstudio.analysis.change.distinctive import (
    FEWEST_FOR_NEIGHBOURS,
    FEWEST_FOR_SOUND,
    Direction,
    Quoter,
    collocates,
    neighbours_in,
)
from wvstudio.analysis.change.in_groups import InGroup, PoissonBootstrap, interval
from wvstudio.analysis.change.ranking import groups_with_evidence
from wvstudio.analysis.change.units import Units, UnitSummary, units_of
from wvstudio.analysis.change.uses import Contexts, Uses
from wvstudio.analysis.vectors.concept_vectors import words_in
from wvstudio.analysis.vectors.from_contexts import context_reader
from wvstudio.analysis.vectors.projection import Plane
from wvstudio.common import Array, Progress, split_progress
from wvstudio.embeddings import Embeddings, unit
from wvstudio.text.corpus import Corpus
from wvstudio.text.documents.selection import SelectionWithUnit

_NEIGHBOURS_MAPPED = 4  # of each period


@dataclass(frozen=True)
class TrendRequest(SelectionWithUnit):
    word: str  # a concept, or several with semicolons between
    against: tuple[str, ...] = ()  # concepts to measure its similarity to
    run: str | None = None  # whose vectors are used
    svd: bool = False  # count fresh vectors, and use no run
    seed: int = 1
    split: str | None = None  # a second column, with a series for each of its values
    baseline: str | None = None  # the group that distances are from; by default the first
    borrowed: bool = False  # what the run has from a pretrained model is used too


@dataclass(frozen=True)
class Similarity:
    word: str
    cosine: float
    low: float
    high: float


@dataclass(frozen=True)
class Period:
    """Every interval is of 95%. With too little evidence, it has only counts and quotations."""

    group: str
    count: int
    per_million: float
    per_million_low: float
    per_million_high: float
    distance: float | None = None  # from its series' baseline, less the noise
    distance_low: float | None = None
    distance_high: float | None = None
    p: float | None = None
    neighbours: list[str] = field(default_factory=list)
    similarities: list[Similarity] = field(default_factory=list)
    lines: list[Line] = field(default_factory=list)
    distinctive: list[str] = field(default_factory=list)  # the first of its neighbours
    series: str = ""  # its value in the second column
    word: str = ""  # if there are several

    @property
    def is_baseline(self) -> bool:
        return self.distance is not None and self.p is None

    @property
    def series_name(self) -> str:
        return " · ".join(filter(None, [self.word, self.series]))


@dataclass(frozen=True)
class Trend:
    periods: list[Period]
    are_blocks: bool
    # A map, for one series: its periods, in order, and then the words near them.
    map_words: list[str] = field(default_factory=list)
    map_points: list[tuple[float, float]] = field(default_factory=list)
    units: UnitSummary | None = None  # results from before format 3 have none, and another test
    tests: int | None = None  # that p is corrected for; those results are not corrected
    groups: list[str] = field(default_factory=list)  # in order, with the empty periods
    tallies: list[Tally] = field(default_factory=list)  # of the concepts that it follows
    against: list[Tally] = field(default_factory=list)  # and of those that they are likened to

    @property
    def evidenced(self) -> list[Period]:
        return [each for each in self.periods if each.distance is not None]

    @property
    def mapped(self) -> list[Period]:
        return [each for each in self.evidenced if each.neighbours or self.tests is None]

    @property
    def series(self) -> dict[str, list[Period]]:
        found: dict[str, list[Period]] = {}
        for each in self.periods:
            found.setdefault(each.series_name, []).append(each)
        return found


def baselines_of(cells: Cells, uses: Uses | None, wanted: str | None) -> dict[int, int]:
    """For each cell that has evidence, the cell that it is measured from.

    That is the wanted group, or by default the first in which the most series have evidence. A
    series without evidence there takes its own first.
    """
    evidenced = groups_with_evidence(uses).tolist() if uses else []
    names = [cells.groups[cell] for cell in evidenced]
    wanted = wanted or max(cells.order, key=names.count)
    found: dict[int, int] = {}
    for _, members in itertools.groupby(evidenced, lambda cell: cells.series[cell]):
        own = list(members)
        baseline = next((cell for cell in own if cells.groups[cell] == wanted), own[0])
        found |= dict.fromkeys(own, baseline)
    return found


@dataclass(frozen=True)
class _Setting:
    """What the trends of all of a request's words share."""

    corpus: Corpus
    embeddings: Embeddings
    cells: Cells
    units: Units
    against: Mapping[str, Array]  # unit vectors
    seed: int

    def frequencies(self, hits: Hits) -> list[Period]:
        cells = self.cells
        of_hits = self.units.groups[self.units.at(hits.places)]
        counts = np.bincount(of_hits + 1, minlength=len(cells.groups) + 1)[1:].tolist()
        rates = intervals.rates(self.units, hits.places, len(cells.groups)).tolist()
        return [
            Period(group, count, rate, low, high, series=series)
            for group, series, count, (rate, low, high) in zip(
                cells.groups, cells.series, counts, rates, strict=True
            )
        ]

    def in_cells(self, hits: Hits) -> dict[int, InGroup]:
        """For each cell that has any of the hits."""
        reader = context_reader(self.corpus, self.embeddings, self.corpus.training)
        hits = hits.select(self.units.counts_at(hits.places))
        of_hits = self.units.groups[self.units.at(hits.places)]
        parts = {cell: hits.select(of_hits == cell) for cell in np.unique(of_hits).tolist()}
        return {
            cell: InGroup.of(self.corpus, reader, self.units, own.places, own.lengths)
            for cell, own in parts.items()
        }

    def add_company(
        self,
        periods: list[Period],
        hits: Hits,
        found: Mapping[int, InGroup],
        progress: Progress,
    ) -> None:
        """Each period's quotations and, with enough evidence, its similarities and neighbours."""
        bootstrap = PoissonBootstrap(self.seed)
        directions = {
            cell: Direction(own.vector, own.resampled(bootstrap), own.unit_count)
            for cell, own in found.items()
            if periods[cell].distance is not None
        }
        total = sum(each.vector for each in directions.values())
        resampled_total = sum(np.nan_to_num(each.resampled) for each in directions.values())
        units = sum(each.units for each in directions.values())
        grouping = self.cells.grouping
        quoter = Quoter(self.corpus, grouping.column if grouping.is_binned else None)
        own_words = words_in(self.corpus, hits)
        beside = collocates(self.corpus, found, own_words)
        for number, (cell, occurrences) in enumerate(found.items()):
            progress(number / len(found))
            own, others = directions.get(cell), None
            if own and len(directions) > 1:
                rest = resampled_total - np.nan_to_num(own.resampled)
                others = Direction(unit(total - own.vector), unit(rest), units - own.units)
            lines = quoter.typical_of(occurrences, others.vector if others else None)
            period = replace(periods[cell], lines=lines)
            if own:
                period = replace(period, similarities=self._similarities(own))
            if own and len(occurrences.positions) >= FEWEST_FOR_NEIGHBOURS:
                is_sound = len(occurrences.positions) >= FEWEST_FOR_SOUND
                rivals = others if is_sound else None
                near = neighbours_in(
                    self.corpus, self.embeddings, self.units, cell, own, rivals, own_words
                ).after(beside[cell] if is_sound else [])
                period = replace(period, neighbours=near.words, distinctive=near.distinctive)
            periods[cell] = period

    def _similarities(self, own: Direction) -> list[Similarity]:
        return [
            Similarity(name, float(own.vector @ vector), *interval(own.resampled @ vector))
            for name, vector in self.against.items()
        ]

    def with_map(self, trend: Trend, found: Mapping[int, InGroup]) -> Trend:
        """By PCA of the periods and the words near them."""
        periods = trend.mapped
        near = dict(self.against) | {
            word: unit(self.embeddings[word])
            for each in periods
            for word in each.neighbours[:_NEIGHBOURS_MAPPED]
        }
        if not periods or len(periods) + len(near) < 3 or self.embeddings.vectors.shape[1] < 3:
            return trend
        path = [own.vector for cell, own in found.items() if trend.periods[cell].neighbours]
        every = np.vstack([*path, *near.values()])
        points = Plane.fit(every).project(every)
        if points[len(periods) - 1, 0] < points[0, 0]:  # so that time runs to the right
            points[:, 0] *= -1
        words = [*(each.group for each in periods), *near]
        return replace(trend, map_words=words, map_points=[(x, y) for x, y in points.tolist()])


def _with_distance(
    period: Period, uses: Uses, pair: tuple[int, int], tests: int, seed: int, progress: Progress
) -> Period:
    if pair[0] == pair[1]:
        return replace(period, distance=0.0, distance_low=0.0, distance_high=0.0)
    found = intervals.difference(uses.sides(*pair), tests, seed, lambda: progress(0))
    return replace(
        period, distance=found.distance, distance_low=found.low, distance_high=found.high, p=found.p
    )


def find_trend(
    corpus: Corpus,
    embeddings: Embeddings,
    cells: Cells,
    concepts: Sequence[Hits],
    against: Mapping[str, Array],
    request: TrendRequest,
    progress: Progress,
) -> Trend:
    units = units_of(corpus, cells.grouping, request.unit)
    setting = _Setting(corpus, embeddings, cells, units, against, request.seed)
    contexts = Contexts(corpus, embeddings, units)
    all_uses = [contexts.at(hits.places, hits.lengths) for hits in concepts]
    all_baselines = [baselines_of(cells, uses, request.baseline) for uses in all_uses]
    tests = sum(cell != first for each in all_baselines for cell, first in each.items())
    tallies = [hits.tally for hits in concepts if hits.tally]
    every: list[Period] = []
    for number, own_progress in enumerate(split_progress(progress, [1] * len(concepts))):
        hits = concepts[number]
        periods = setting.frequencies(hits)
        if uses := all_uses[number]:
            for cell, baseline in all_baselines[number].items():
                periods[cell] = _with_distance(
                    periods[cell], uses, (baseline, cell), tests, request.seed, own_progress
                )
        found = setting.in_cells(hits)
        setting.add_company(periods, hits, found, own_progress)
        name = tallies[number].name if len(concepts) > 1 else ""
        every += [replace(each, word=name) for each in periods]
    axis = list(cells.grouping.axis or cells.order)
    trend = Trend(every, units.are_blocks, [], [], units.summary, tests, axis, tallies)
    return setting.with_map(trend, found) if len(trend.series) == 1 else trend
