"""Which words differ between groups, with every word tested."""

from dataclasses import dataclass

import numpy as np

from wvstudio.analysis.change import permutation
from wvstudio.analysis.change.permutation import FEWEST_OCCURRENCES, FEWEST_UNITS, Test
from wvstudio.analysis.change.units import UnitSummary, units_of
from wvstudio.analysis.change.uses import Contexts, Uses
from wvstudio.common import Array, Progress
from wvstudio.embeddings import Embeddings
from wvstudio.errors import StudioError
from wvstudio.i18n import tr
from wvstudio.text.corpus import Corpus
from wvstudio.text.documents.grouping import Grouping
from wvstudio.text.documents.selection import SelectionWithUnit

# Occurrences. A rarer word could hardly be flagged, and would raise the others' q.
_FEWEST_IN_ALL = 20
_TESTING_SHARE = 0.8  # of the time; the rest is for more shuffles


@dataclass(frozen=True)
class ChangeRequest(SelectionWithUnit):
    groups: tuple[str, ...] = ()  # two; or none, for each word's first and last period
    run: str | None = None  # whose vectors are used
    svd: bool = False  # count fresh vectors, and use no run
    seed: int = 1


@dataclass(frozen=True)
class WordChange:
    word: str
    distance: float  # 1 − the cosine of the two sides' mean contexts
    noise: float  # its mean when the documents are shuffled
    flagged: bool
    p: float
    q: float
    groups: tuple[str, str]
    counts: tuple[int, int]


@dataclass(frozen=True)
class Changes:
    words: list[WordChange]  # the flagged first, and the surest large differences before the others
    are_blocks: bool
    units: UnitSummary | None = None  # results from before format 3 have none, and another test


def groups_with_evidence(uses: Uses) -> Array:
    units = np.bincount(uses.groups)
    occurrences = np.bincount(uses.groups, uses.counts)
    return np.flatnonzero((units >= FEWEST_UNITS) & (occurrences >= FEWEST_OCCURRENCES))


def rank_changes(
    corpus: Corpus,
    embeddings: Embeddings,
    grouping: Grouping,
    request: ChangeRequest,
    progress: Progress,
) -> Changes:
    """Between the first and the last group that have enough of each word."""
    from scipy.stats import false_discovery_control

    units = units_of(corpus, grouping, request.unit)
    tests = []
    described = []  # each tested word, with its two groups and its counts in them
    for uses in Contexts(corpus, embeddings, units).of_all():
        progress(_TESTING_SHARE * (uses.word / corpus.vocabulary.size) ** 0.5)
        enough = groups_with_evidence(uses)
        if len(enough) < 2:
            continue
        first, last = uses.groups == enough[0], uses.groups == enough[-1]
        counts = (int(uses.counts[first].sum()), int(uses.counts[last].sum()))
        if sum(counts) < _FEWEST_IN_ALL:
            continue
        tests.append(Test(uses.sides(enough[0], enough[-1]), request.seed))
        if not tests[-1].is_unsure:
            tests[-1].release_vectors()
        names = (grouping.names[enough[0]], grouping.names[enough[-1]])
        described.append((corpus.vocabulary.words[uses.word], names, counts))
    if not tests:
        raise StudioError(
            tr("No word is common enough in two groups to be compared. Choose larger groups.")
        )
    permutation.refine_p_values(tests, lambda: progress(_TESTING_SHARE))
    qs = false_discovery_control([test.p for test in tests])  # Benjamini and Hochberg 1995
    is_flagged = qs <= permutation.FALSE_DISCOVERY_RATE
    changes = [
        WordChange(word, test.distance, test.noise, bool(flagged), test.p, float(q), names, counts)
        for (word, names, counts), test, flagged, q in zip(
            described, tests, is_flagged, qs, strict=True
        )
    ]
    sure_excess = np.array([test.distance - test.noise - 2 * test.noise_spread for test in tests])
    order = np.lexsort((-sure_excess, ~is_flagged))
    return Changes([changes[index] for index in order], units.are_blocks, units.summary)
