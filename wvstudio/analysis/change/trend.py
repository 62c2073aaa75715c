"""One word through the periods of a text: how common it is, and how its use moves."""

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from wvstudio.analysis.asking.concordance import Line, line_at
from wvstudio.analysis.asking.hits import Hits
from wvstudio.analysis.change.in_groups import InGroup, PoissonBootstrap, interval
from wvstudio.analysis.change.permutation import Test, distance_error
from wvstudio.analysis.change.ranking import groups_with_evidence
from wvstudio.analysis.change.units import Units, UnitSummary, units_of
from wvstudio.analysis.change.uses import Contexts, Uses
from wvstudio.analysis.vectors.from_contexts import context_reader
from wvstudio.analysis.vectors.projection import Plane
from wvstudio.common import Z_95, Array, Progress
from wvstudio.embeddings import Embeddings, top, unit
from wvstudio.text.corpus import Corpus
from wvstudio.text.documents.grouping import Grouping
from wvstudio.text.documents.selection import SelectionWithUnit
from wvstudio.text.passages import ranges

SHUFFLES = 10_000
_NEIGHBOURS, _NEIGHBOURS_MAPPED = 10, 4
_NEIGHBOUR_OCCURRENCES = 3  # in the period
_QUOTES, _QUOTE_CHARACTERS = 3, 160  # on each side of the word
_QUOTE_WORDS = (7, 50)  # a sentence of another length is quoted only for want of better


@dataclass(frozen=True)
class TrendRequest(SelectionWithUnit):
    word: str  # or a phrase
    against: tuple[str, ...] = ()  # words to measure its similarity to
    run: str | None = None  # whose vectors are used
    svd: bool = False  # count fresh vectors, and use no run
    seed: int = 1


@dataclass(frozen=True)
class Similarity:
    word: str
    cosine: float
    low: float
    high: float


@dataclass(frozen=True)
class Period:
    """Every interval is of 95%. With too little evidence, it has only its counts."""

    group: str
    count: int
    per_million: float
    per_million_low: float
    per_million_high: float
    distance: float | None = None  # from the first period that has evidence, less the noise
    distance_low: float | None = None
    distance_high: float | None = None
    p: float | None = None
    neighbours: list[str] = field(default_factory=list)
    similarities: list[Similarity] = field(default_factory=list)
    lines: list[Line] = field(default_factory=list)


@dataclass(frozen=True)
class Trend:
    periods: list[Period]
    are_blocks: bool
    # A map: the periods that have evidence, in order, and then the words near them.
    map_words: list[str] = field(default_factory=list)
    map_points: list[tuple[float, float]] = field(default_factory=list)
    units: UnitSummary | None = None  # results from before format 3 have none, and another test

    @property
    def evidenced(self) -> list[Period]:
        return [each for each in self.periods if each.distance is not None]


def _frequency(name: str, counts: Array, lengths: Array) -> Period:
    """From each unit's count and length. A word comes in bursts, so the units give the error."""
    count, words = int(counts.sum()), max(int(lengths.sum()), 1)
    rate = count / words
    if not count:
        return Period(name, 0, 0.0, 0.0, 3e6 / words)  # the rule of three
    bursty = np.sum((counts - rate * lengths) ** 2) * len(counts) / max(len(counts) - 1, 1)
    factor = math.exp(
        Z_95 * math.sqrt(max(bursty, count)) / count
    )  # on a log scale, to stay above 0
    return Period(name, count, 1e6 * rate, 1e6 * rate / factor, min(1e6 * rate * factor, 1e6))


def _with_distance(period: Period, uses: Uses, first: int, group: int, seed: int) -> Period:
    if group == first:
        return replace(period, distance=0.0, distance_low=0.0, distance_high=0.0)
    sides = uses.sides(first, group)
    test = Test(sides, seed)
    test.shuffle_more(SHUFFLES, lambda: None)
    distance = test.distance - test.noise
    margin = Z_95 * distance_error(sides)
    low, middle, high = (max(0.0, distance + shift) for shift in (-margin, 0, margin))
    return replace(period, distance=middle, distance_low=low, distance_high=high, p=test.p)


def _neighbours(
    corpus: Corpus,
    embeddings: Embeddings,
    units: Units,
    group: int,
    vector: Array,
    own: Sequence[str],
) -> list[str]:
    """Among the words that the group really uses."""
    chosen = units.piece_groups == group
    tokens = corpus.tokens[ranges(units.piece_starts[:-1][chosen], units.piece_starts[1:][chosen])]
    counts = np.bincount(tokens, minlength=len(corpus.vocabulary.words))
    words = embeddings.words
    cosines = embeddings.unit_vectors @ vector
    found = (words[row] for row in top(cosines, 0).tolist())
    usable = (
        word
        for word in found
        if counts[corpus.vocabulary.ids[word]] >= _NEIGHBOUR_OCCURRENCES and word not in own
    )
    return list(itertools.islice(usable, _NEIGHBOURS))


def _quotes(
    corpus: Corpus, own: InGroup, others: Array, length: int, binned_by: str | None
) -> list[Line]:
    """The occurrences that are most like this period's use and least like the `others` vector."""
    scores = unit(own.reader.vectors(own.contexts)) @ (2 * own.vector - others)
    words = np.diff(corpus.sentence_starts)[corpus.sentence_at(own.positions)]
    scores -= (words < _QUOTE_WORDS[0]) | (words > _QUOTE_WORDS[1])
    quotes: dict[int, Line] = {}  # by unit, so that each has at most one
    for index in top(scores, 0).tolist():
        if own.unit_indices[index] not in quotes:
            line = line_at(corpus, int(own.positions[index]), length, _QUOTE_CHARACTERS, binned_by)
            if all((line.left, line.right) != (each.left, each.right) for each in quotes.values()):
                quotes[own.unit_indices[index]] = line
        if len(quotes) == _QUOTES:
            break
    return [quotes[owner] for owner in sorted(quotes)]


def _mapped(trend: Trend, vectors: Array, embeddings: Embeddings, against: Sequence[str]) -> Trend:
    """By PCA of the periods and the words near them."""
    periods = trend.evidenced
    near = list(
        dict.fromkeys(
            [*against, *(word for each in periods for word in each.neighbours[:_NEIGHBOURS_MAPPED])]
        )
    )
    every = np.vstack([vectors, *(unit(embeddings[word]) for word in near)])
    if every.shape[1] < 3 or len(every) < 3:
        return trend
    points = Plane.fit(every).project(every)
    if points[len(periods) - 1, 0] < points[0, 0]:  # so that time runs to the right
        points[:, 0] *= -1
    words = [each.group for each in periods] + near
    return replace(trend, map_words=words, map_points=[(x, y) for x, y in points.tolist()])


def find_trend(
    corpus: Corpus,
    embeddings: Embeddings,
    grouping: Grouping,
    hits: Hits,
    request: TrendRequest,
    progress: Progress,
) -> Trend:
    """`request.against` has the vocabulary's spellings."""
    units = units_of(corpus, grouping, request.unit)
    unit_indices = units.at(hits.places)
    counts = np.bincount(unit_indices, minlength=len(units.groups))
    periods = [
        _frequency(name, counts[units.groups == group], units.lengths[units.groups == group])
        for group, name in enumerate(grouping.names)
    ]
    uses = Contexts(corpus, embeddings, units).at(hits.places, hits.length)
    evidenced = groups_with_evidence(uses).tolist() if uses else []
    if not uses or not evidenced:
        return Trend(periods, units.are_blocks, units=units.summary)

    reader = context_reader(corpus, embeddings, corpus.training)
    found = [
        InGroup.of(
            corpus, reader, units, hits.places[units.groups[unit_indices] == group], hits.length
        )
        for group in evidenced
    ]
    vectors = np.array([each.vector for each in found])
    own_words = [
        corpus.vocabulary.words[each] for each in corpus.tokens[hits.places[0] :][: hits.length]
    ]
    bootstrap = PoissonBootstrap(request.seed)
    binned_by = grouping.column if grouping.is_binned else None
    for number, (group, own) in enumerate(zip(evidenced, found, strict=True)):
        progress(number / len(evidenced))
        resampled = own.resampled(bootstrap)
        similarities = [
            Similarity(
                word,
                float(own.vector @ unit(embeddings[word])),
                *interval(resampled @ unit(embeddings[word])),
            )
            for word in request.against
        ]
        periods[group] = replace(
            _with_distance(periods[group], uses, evidenced[0], group, request.seed),
            neighbours=_neighbours(corpus, embeddings, units, group, own.vector, own_words),
            similarities=similarities,
            lines=_quotes(
                corpus, own, unit(vectors.sum(axis=0) - own.vector), hits.length, binned_by
            ),
        )
    trend = Trend(periods, units.are_blocks, units=units.summary)
    return _mapped(trend, vectors, embeddings, request.against)
