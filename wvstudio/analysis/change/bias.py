"""The Word Embedding Association Test of Caliskan, Bryson and Narayanan 2017.

s(w) = mean cos(w, A) − mean cos(w, B)
effect = (mean of s over X − mean over Y) / the sample standard deviation of s over X ∪ Y

Their p shuffles X and Y, and is small whenever those two lists differ in any direction. So A and B
are shuffled too, and p is the larger of the two.
"""

import math
import warnings
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from wvstudio.analysis.asking.concepts import Concept
from wvstudio.analysis.asking.hits import concept_hits
from wvstudio.analysis.change.in_groups import InGroup, PoissonBootstrap, interval
from wvstudio.analysis.change.permutation import FEWEST_OCCURRENCES
from wvstudio.analysis.change.units import Units, UnitSummary
from wvstudio.analysis.vectors.from_contexts import context_reader
from wvstudio.analysis.vectors.members import with_phrases
from wvstudio.analysis.vectors.space import VectorSpace
from wvstudio.common import Array, Progress
from wvstudio.embeddings import Embeddings, attested, unit
from wvstudio.errors import StudioError
from wvstudio.i18n import join_list, tr
from wvstudio.text.corpus import Corpus
from wvstudio.text.documents.selection import SelectionWithUnit

LISTS = ("x", "y", "a", "b")
MOST_EXACT_SPLITS, RANDOM_SPLITS = 1_000_000, 100_000
FEWEST_WORDS = 2  # of X and of Y, in a group

Lists = Mapping[str, Sequence[str]]


@dataclass(frozen=True)
class BiasRequest(SelectionWithUnit):
    """Each list has words, phrases, wildcards or saved lists. `by` adds the effect by group."""

    x: tuple[str, ...]
    y: tuple[str, ...]
    a: tuple[str, ...]
    b: tuple[str, ...]
    run: str | None = None
    vectors: str = "input"
    repeats: int = 0  # retrainings on resampled text, for an interval
    seed: int = 1
    svd: bool = False  # vectors are counted from the whole text, and no run is used
    borrowed: bool = False  # what the run has from a pretrained model is used too


@dataclass(frozen=True)
class WordPart:
    word: str
    side: str  # "x" or "y"
    association: float  # s(w)
    part: float  # of the effect; the parts add up to it


@dataclass(frozen=True)
class GroupBias:
    """With too little evidence, it has only its name and the words that it lacks."""

    group: str
    missing: list[str]
    effect: float | None = None
    p: float | None = None
    low: float | None = None
    high: float | None = None


@dataclass(frozen=True)
class Bias:
    effect: float
    p: float
    is_exact: bool  # whether p is over every split
    words: list[WordPart]
    missing: list[str] = field(default_factory=list)
    low: float | None = None  # the 95% interval, from the repeats or from resampled units
    high: float | None = None
    groups: list[GroupBias] = field(default_factory=list)
    units: UnitSummary | None = None  # of the groups, or of the selection
    # From shuffling X and Y, and A and B. Results from before format 3 had only the first, as `p`.
    p_targets: float | None = None
    p_attributes: float | None = None
    is_in_contexts: bool = False  # X and Y got their vectors from the selected documents


def list_vectors(space: VectorSpace, lists: Lists) -> Embeddings:
    """Those of the space, and of the lists' phrases."""
    return with_phrases(space, (word for words in lists.values() for word in words))


def _vectors(embeddings: Embeddings, lists: Lists) -> list[Array]:
    """The unit vectors of X, Y, A and B."""
    return [np.array([unit(embeddings[word]) for word in lists[name]], float) for name in LISTS]


def _associations(x: Array, y: Array, a: Array, b: Array) -> list[Array]:
    """s of each word of X, and of Y."""
    direction = a.mean(axis=0) - b.mean(axis=0)
    return [x @ direction, y @ direction]


def _effect(x: Array, y: Array) -> Array:
    """Over the last axis. NaN marks a word that is left out."""
    with warnings.catch_warnings(action="ignore"):  # a resample may lack a whole list
        spread = np.nanstd(np.concatenate([x, y], axis=-1), axis=-1, ddof=1)
        difference = np.nanmean(x, axis=-1) - np.nanmean(y, axis=-1)
    return np.array(difference / np.maximum(spread, 1e-12))


def _p(x: Array, y: Array, seed: int) -> tuple[float, bool]:
    """The share of splits in which X's sum is at least its own, and whether they are all splits."""
    both = np.r_[x, y]
    own = x.sum() - 1e-9
    if math.comb(len(both), len(x)) > MOST_EXACT_SPLITS:
        generator = np.random.default_rng(seed)
        batches = (
            generator.permuted(np.tile(both, (1000, 1)), axis=1)
            for _ in range(RANDOM_SPLITS // 1000)
        )
        hits = sum(np.count_nonzero(batch[:, : len(x)].sum(axis=1) >= own) for batch in batches)
        return (hits + 1) / (RANDOM_SPLITS + 1), False
    size = min(len(x), len(y))
    sums = [np.zeros(1), *[np.empty(0)] * size]  # of every choice of 0, 1, 2… of the words so far
    for value in both:
        sums[1:] = [np.r_[sums[k], sums[k - 1] + value] for k in range(1, size + 1)]
    of_x = sums[size] if size == len(x) else both.sum() - sums[size]
    return float(np.mean(of_x >= own)), True


def weat(embeddings: Embeddings, lists: Lists, seed: int) -> Bias:
    """Every word of the lists must have a vector."""
    return _weat(_vectors(embeddings, lists), lists, seed)


def _weat(vectors: Sequence[Array], lists: Lists, seed: int) -> Bias:
    x, y = _associations(*vectors)
    a, b = _associations(*vectors[2:], *vectors[:2])
    both = np.r_[x, y]
    spread = max(both.std(ddof=1), 1e-12)
    parts = [
        WordPart(
            word, side, float(value), float(sign * (value - both.mean()) / len(values) / spread)
        )
        for side, values, sign in (("x", x, 1), ("y", y, -1))
        for word, value in zip(lists[side], values, strict=True)
    ]
    (p_targets, p_attributes), are_exact = zip(_p(x, y, seed), _p(a, b, seed), strict=True)
    return Bias(
        float(_effect(x, y)),
        max(p_targets, p_attributes),
        all(are_exact),
        parts,
        p_targets=p_targets,
        p_attributes=p_attributes,
    )


def interval_from_repeats(
    effect: float, repeats: Sequence[VectorSpace], lists: Lists
) -> tuple[float | None, float | None]:
    """Repeats are few, so their spread is used, and not their own quantiles."""
    from scipy.special import stdtrit

    effects = []
    for repeat in repeats:
        each = attested(list_vectors(repeat, lists))
        met = {name: [word for word in words if word in each] for name, words in lists.items()}
        if all(met.values()):
            effects.append(_effect(*_associations(*_vectors(each, met))))
    if len(effects) < 2:
        return None, None
    margin = float(stdtrit(len(effects) - 1, 0.975) * np.std(effects, ddof=1))
    return max(effect - margin, -2.0), min(effect + margin, 2.0)  # no effect lies further out


def _in_groups(
    corpus: Corpus, space: VectorSpace, units: Units, lists: Lists, seed: int
) -> Iterator[tuple[list[str], Bias | None]]:
    """For each group, the words that are too rare there, and the test if enough are left.

    X and Y get their vectors from their contexts in the group. A and B stay, as the yardstick.
    """
    reader = context_reader(corpus, space.text_embeddings, corpus.training)
    a, b = _vectors(list_vectors(space, lists), lists)[2:]
    lists = {side: space.text_spellings(lists[side]) for side in "xy"}
    direction = a.mean(axis=0) - b.mean(axis=0)
    hits = {word: concept_hits(corpus, Concept(word, (word,))) for word in lists["x"] + lists["y"]}
    positions = {word: each.places[units.counts_at(each.places)] for word, each in hits.items()}
    groups = {word: units.groups[units.at(each)] for word, each in positions.items()}
    for group in range(len(units.summary.groups)):
        own = {word: each[groups[word] == group] for word, each in positions.items()}
        met = {
            word: InGroup.of(corpus, reader, units, each, hits[word].length)
            for word, each in own.items()
            if len(each) >= FEWEST_OCCURRENCES
        }
        missing = [word for word in positions if word not in met]
        words = {side: [word for word in lists[side] if word in met] for side in "xy"}
        if min(map(len, words.values())) < FEWEST_WORDS:
            yield missing, None
            continue
        x, y = (np.array([met[word].vector for word in side]) for side in words.values())
        bootstrap = PoissonBootstrap(seed)
        again = (
            np.column_stack([met[word].resampled(bootstrap) @ direction for word in side])
            for side in words.values()
        )
        low, high = interval(_effect(*again))
        yield missing, replace(_weat([x, y, a, b], words, seed), low=low, high=high)


def in_each_group(
    corpus: Corpus,
    space: VectorSpace,
    units: Units,
    lists: Lists,
    seed: int,
    progress: Progress,
) -> list[GroupBias]:
    found: list[GroupBias] = []
    tests = _in_groups(corpus, space, units, lists, seed)
    for group, (missing, test) in zip(units.summary.groups, tests, strict=True):
        progress(len(found) / len(units.summary.groups))
        figures = (test.effect, test.p, test.low, test.high) if test else ()
        found.append(GroupBias(group.name, missing, *figures))
    return found


def in_selection(corpus: Corpus, space: VectorSpace, units: Units, lists: Lists, seed: int) -> Bias:
    """`units` has the selected documents as its one group."""
    ((missing, found),) = _in_groups(corpus, space, units, lists, seed)
    if not found:
        raise StudioError(
            tr(
                "The selected documents must use {fewest} words of X, and of Y, at least {count} times each. "
                "Too rare there: {words}. Add words, or loosen the selection.",
                fewest=FEWEST_WORDS,
                count=FEWEST_OCCURRENCES,
                words=join_list(missing) or tr("none"),
            )
        )
    return replace(found, missing=missing, units=units.summary, is_in_contexts=True)
