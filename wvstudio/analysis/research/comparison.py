"""Two sets of vectors side by side, with each word's difference set against its noise.

Each side is retrained on disjoint halves of its text. A word's noise is its distance between
the two halves of one side; its difference is its distance between a half of each side. Were both
sides the same kind of text, the two would be alike, for rare and common words equally.
Less text gives more noise, so the larger side's halves are cut to the size of the smaller's.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from wvstudio.analysis.research.executors import ExecutorConfig
from wvstudio.analysis.research.repeats import Repeat, train_repeats
from wvstudio.analysis.vectors.projection import FITTED_WORDS, rotation
from wvstudio.analysis.vectors.word_drift import medians_of_peers
from wvstudio.common import Array, Progress
from wvstudio.embeddings import Embeddings, centred
from wvstudio.errors import StudioError
from wvstudio.i18n import tr
from wvstudio.text.corpus import Corpus
from wvstudio.text.subset import WHOLE_TEXT, Subset
from wvstudio.training.retraining_spec import RetrainingSpec
from wvstudio.training.run import RunRecord

SPLITS = 3
FEWEST_OCCURRENCES = 5
CLEAR_RATIO = 1.5  # a flagged difference is this many times the usual noise, and above all of it
SMALLEST_DIFFERENCE = 0.05


@dataclass(frozen=True)
class ComparisonRequest:
    """Each side names a run, imported vectors or a group. "group:NAME" is always a group."""

    first: str
    second: str
    run: str | None = None  # whose settings a group is trained with
    seed: int = 1  # for halving the texts, and for retraining
    borrowed: bool = False  # what the runs have from a pretrained model is compared too


@dataclass(frozen=True)
class Side:
    """A run has embeddings and a method. A group has only a method, and a file only embeddings."""

    name: str
    embeddings: Embeddings | None = None
    method: RetrainingSpec | None = None
    subset: Subset = WHOLE_TEXT

    @classmethod
    def of_run(cls, run: RunRecord) -> "Side":
        return cls(run.name, run.every_vector(), RetrainingSpec.of(run), run.subset)


@dataclass(frozen=True)
class Difference:
    word: str
    distance: float  # 1 − cosine, after alignment
    noise: float
    flagged: bool


@dataclass(frozen=True)
class ComparedSide:
    name: str
    is_group: bool
    # Only results from format 2 have these, and keep them when they are saved again.
    groups: tuple[str, ...] = ()  # of its text
    embeddings: Embeddings | None = None
    points: Array | None = None  # (shared words, 2), in one plane for both sides


@dataclass(frozen=True)
class Comparison:
    sides: tuple[ComparedSide, ComparedSide]
    words: list[str]  # those that both sides have; the arrays have a value for each
    distances: Array
    noises: Array
    excesses: Array  # how far each distance is above what it takes to be flagged

    @cached_property
    def differences(self) -> list[Difference]:
        """The largest beyond its noise first."""
        return [
            Difference(
                self.words[row],
                float(self.distances[row]),
                float(self.noises[row]),
                bool(self.excesses[row] > 0),
            )
            for row in np.argsort(-self.excesses, kind="stable")
        ]


def _prepared(embeddings: Embeddings, words: list[str], dim: int) -> Array:
    """These words' unit vectors, centred, and padded with zeros to `dim`."""
    vectors = centred(embeddings.vectors[[embeddings.index(word) for word in words]])
    return np.pad(vectors, ((0, 0), (0, dim - vectors.shape[1])))


def _aligned(source: Array, target: Array) -> Array:
    """Fitted twice, the second time without the words that differ most, which would bend it."""
    a = source[: FITTED_WORDS * 2]
    b = target[: FITTED_WORDS * 2]
    agreement = np.einsum("ij,ij->i", a @ rotation(a, b), b)
    steady = agreement >= np.quantile(agreement, 0.1)
    return source @ rotation(a[steady], b[steady])


def _distances(pairs: list[tuple[Array, Array]]) -> Array:
    return np.array([1 - np.einsum("ij,ij->i", _aligned(a, b), b) for a, b in pairs])


def _common_words(first: Embeddings, second: Embeddings) -> list[str]:
    def common_enough(embeddings: Embeddings) -> list[str]:
        if embeddings.counts is None:
            return list(embeddings.words)
        least = min(FEWEST_OCCURRENCES, np.median(embeddings.counts[embeddings.counts > 0]))
        return [
            embeddings.words[row] for row in np.flatnonzero(embeddings.counts >= least).tolist()
        ]

    in_second = set(common_enough(second))
    words = [word for word in common_enough(first) if word in in_second]
    if len(words) < 3:
        raise StudioError(
            tr("The two sides share fewer than three words, so they cannot be compared.")
        )
    return words


def _retrained(
    corpus: Corpus,
    sides: tuple[Side, Side],
    executor: ExecutorConfig,
    progress: Progress,
    seed: int,
) -> tuple[list[Embeddings], list[list[Embeddings]]]:
    """For each side: its vectors of the whole text, and those of each split's two halves."""
    half = min(corpus.training_in(side.subset).words for side in sides if side.method) // 2
    first_draw = (seed - 1) % 2**32 * (SPLITS + 1)  # no two seeds share a draw
    jobs = []
    for side in sides:
        if side.method is None:
            continue
        if side.embeddings is None:
            jobs.append(Repeat(side.method, side.subset, first_draw + SPLITS, "all"))
        for split in range(first_draw, first_draw + SPLITS):
            jobs.append(Repeat(side.method, side.subset, split, "first", half))
            jobs.append(Repeat(side.method, side.subset, split, "second", half))
    trained = iter(train_repeats(corpus, jobs, executor, progress))
    wholes = []
    halves = []
    for side in sides:
        whole = next(trained) if side.embeddings is None else side.embeddings
        wholes.append(whole)
        # Imported vectors have no text to halve, so they stand in for their own halves.
        halves.append([next(trained) if side.method else whole for _ in range(2 * SPLITS)])
    return wholes, halves


def compare(
    corpus: Corpus,
    first: Side,
    second: Side,
    executor: ExecutorConfig,
    progress: Progress,
    seed: int = 1,
) -> Comparison:
    if not first.method and not second.method:
        raise StudioError(tr("One side must be a run or a group, whose repeats show the noise."))
    wholes, halves = _retrained(corpus, (first, second), executor, progress, seed)
    words = _common_words(*wholes)
    dim = max(3, *(each.vectors.shape[1] for each in wholes))
    a, b = ([_prepared(half, words, dim) for half in side] for side in halves)

    # Halves n and n + 1 are of one split, and share no text.
    across = []
    within = []
    for n in range(0, 2 * SPLITS, 2):
        across += [(a[n], b[n + 1]), (a[n + 1], b[n])]
        if first.method:
            within.append((a[n], a[n + 1]))
        if second.method:
            within.append((b[n], b[n + 1]))
    distances = _distances(across).mean(axis=0)
    noises = _distances(within)

    counts = [
        each.counts[[each.index(word) for word in words]]
        for each in wholes
        if each.counts is not None
    ]
    # A rare word's noise can come out low by luck, so none counts as less than its peers'.
    noise = noises.mean(axis=0)
    peers = medians_of_peers(noise, np.min(counts, axis=0), min(30, len(noise) // 30))
    noise = np.maximum(noise, peers)
    threshold = np.maximum.reduce(
        [CLEAR_RATIO * noise, noises.max(axis=0), noise + SMALLEST_DIFFERENCE]
    )
    left, right = (ComparedSide(side.name, side.embeddings is None) for side in (first, second))
    return Comparison((left, right), words, distances, noise, distances - threshold)
