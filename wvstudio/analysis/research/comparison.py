"""Two sets of vectors side by side, with each word's difference set against its noise.

Each side is retrained on disjoint halves of its text. A word's noise is its distance between
the two halves of one side; its difference is its distance between a half of each side. Were both
sides the same kind of text, the two would be alike, for rare and common words equally.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from wvstudio.analysis.research.executors import Where
from wvstudio.analysis.research.repeats import Repeat, train_repeats
from wvstudio.analysis.vectors.projection import FITTED_WORDS, Plane, rotation
from wvstudio.common import Array, Progress
from wvstudio.embeddings import Embeddings, unit
from wvstudio.errors import StudioError
from wvstudio.i18n import tr
from wvstudio.settings import Training
from wvstudio.text.corpus import Corpus
from wvstudio.training.run import Run

SPLITS = 3
FEWEST_OCCURRENCES = 5
CLEAR_RATIO = 1.5  # a flagged difference is this many times the usual noise, and above all of it
SMALLEST_DIFFERENCE = 0.05


@dataclass(frozen=True)
class Side:
    """A run (both fields), a document group (only settings), or imported vectors (only these)."""

    name: str
    embeddings: Embeddings | None = None
    settings: Training | None = None
    groups: tuple[str, ...] = ()

    @classmethod
    def of_run(cls, run: Run) -> "Side":
        return cls(run.name, run.embeddings, run.settings, run.groups)


@dataclass(frozen=True)
class Difference:
    word: str
    distance: float  # 1 − cosine, after alignment
    noise: float
    flagged: bool


@dataclass(frozen=True)
class Comparison:
    sides: tuple[Side, Side]
    embeddings: list[Embeddings]
    words: list[str]  # those that both sides have
    points: list[Array]  # each side's map of them, in one plane
    differences: list[Difference]  # the largest beyond its noise first

    @cached_property
    def places(self) -> dict[str, int]:
        return {word: place for place, word in enumerate(self.words)}


def _prepared(embeddings: Embeddings, words: list[str], dim: int) -> Array:
    vectors = unit(embeddings.vectors[[embeddings.index(word) for word in words]])
    return np.pad(unit(vectors - vectors.mean(axis=0)), ((0, 0), (0, dim - vectors.shape[1])))


def _aligned(source: Array, target: Array) -> Array:
    """Fitted twice, the second time without the words that differ most, which would bend it."""
    a = source[: FITTED_WORDS * 2]
    b = target[: FITTED_WORDS * 2]
    agreement = np.einsum("ij,ij->i", a @ rotation(a, b), b)
    steady = agreement >= np.quantile(agreement, 0.1)
    return source @ rotation(a[steady], b[steady])


def _distances(pairs: list[tuple[Array, Array]]) -> Array:
    return np.array([1 - np.einsum("ij,ij->i", _aligned(a, b), b) for a, b in pairs])


def _steadied(noise: Array, counts: Array) -> Array:
    """A rare word's noise can come out low by luck, so none counts as less than its peers'."""
    peers = noise.copy()
    for rows in np.array_split(
        np.argsort(counts, kind="stable"), max(1, min(30, len(noise) // 30))
    ):
        peers[rows] = np.median(noise[rows])
    return np.maximum(noise, peers)


def _common_words(first: Embeddings, second: Embeddings) -> list[str]:
    def attested(embeddings: Embeddings) -> list[str]:
        if embeddings.counts is None:
            return list(embeddings.words)
        least = min(FEWEST_OCCURRENCES, np.median(embeddings.counts[embeddings.counts > 0]))
        return [
            embeddings.words[row] for row in np.flatnonzero(embeddings.counts >= least).tolist()
        ]

    in_second = set(attested(second))
    words = [word for word in attested(first) if word in in_second]
    if len(words) < 3:
        raise StudioError(
            tr("The two sides share fewer than three words, so they cannot be compared.")
        )
    return words


def compare(
    corpus: Corpus, first: Side, second: Side, where: Where, progress: Progress
) -> Comparison:
    if not first.settings and not second.settings:
        raise StudioError(tr("One side must be a run or a group, whose repeats show the noise."))
    jobs = []
    for side in (first, second):
        if side.settings:
            jobs += [Repeat(side.settings, side.groups, SPLITS, "all")] * (side.embeddings is None)
            jobs += [
                Repeat(side.settings, side.groups, n, half)
                for n in range(SPLITS)
                for half in ("first", "second")
            ]
    trained = iter(train_repeats(corpus, jobs, where, progress))
    whole = []
    halves = []
    for side in (first, second):
        whole.append(next(trained) if side.embeddings is None else side.embeddings)
        halves.append([next(trained) if side.settings else whole[-1] for _ in range(2 * SPLITS)])

    words = _common_words(*whole)
    dim = max(3, *(each.vectors.shape[1] for each in whole))
    a, b = ([_prepared(half, words, dim) for half in side] for side in halves)
    between = _distances([(a[n], b[n ^ 1]) for n in range(2 * SPLITS)]).mean(axis=0)
    within = _distances([
        (vectors[n], vectors[n + 1])
        for side, vectors in ((first, a), (second, b)) if side.settings
        for n in range(0, 2 * SPLITS, 2)
    ])  # fmt: skip
    counts = [
        each.counts[[each.index(word) for word in words]]
        for each in whole
        if each.counts is not None
    ]
    noise = _steadied(within.mean(axis=0), np.min(counts, axis=0))
    bar = np.maximum.reduce([CLEAR_RATIO * noise, within.max(axis=0), noise + SMALLEST_DIFFERENCE])
    differences = [
        Difference(
            words[row], float(between[row]), float(noise[row]), bool(between[row] > bar[row])
        )
        for row in np.argsort(bar - between, kind="stable")
    ]
    left, right = (_prepared(each, words, dim) for each in whole)
    plane = Plane.fit(left)
    points = [plane.project(left), plane.project(_aligned(right, left))]
    return Comparison((first, second), whole, words, points, differences)
