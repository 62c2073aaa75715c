"""Which words differ between groups, with every word tested."""

import heapq
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from wvstudio.analysis.asking.hits import Hits
from wvstudio.analysis.change import permutation
from wvstudio.analysis.change.permutation import FEWEST_OCCURRENCES, FEWEST_UNITS, Test
from wvstudio.analysis.change.units import UnitSummary, units_of
from wvstudio.analysis.change.uses import Contexts, Uses
from wvstudio.analysis.vectors.salience import is_english_function_word, is_symbol
from wvstudio.common import Array, Progress
from wvstudio.embeddings import Embeddings
from wvstudio.errors import StudioError
from wvstudio.i18n import tr
from wvstudio.text.corpus import Corpus
from wvstudio.text.documents.grouping import Grouping
from wvstudio.text.documents.selection import SelectionWithUnit

# Occurrences. A rarer word could hardly be flagged, and would raise the others' q.
_FEWEST_IN_ALL = 20
PEERS, TOP_SHARE = 100, 0.2  # a flagged word is in this share of so many words nearest in count
DRIFT = 0.15  # if a larger share of the words has p < 0.05, the groups differ all over
_FUNCTION_SHARE, _FUNCTION_SPECIFICITY = 0.001, 0.05  # such a word has more, and less
# Phrases and the words at the top get a finer p, whether or not their flag needs it.
_MOST_READ, _SHUFFLES_IF_READ = 30, 1000
_TESTING_SHARE = 0.8  # of the time; the rest is for more shuffles


@dataclass(frozen=True)
class ChangeRequest(SelectionWithUnit):
    groups: tuple[str, ...] = ()  # two; or none, for each word's first and last period
    run: str | None = None  # whose vectors are used
    svd: bool = False  # count fresh vectors, and use no run
    seed: int = 1
    phrases: tuple[str, ...] = ()  # or lists of words, each tested as one word beside the others
    borrowed: bool = False  # what the run has from a pretrained model is used too


@dataclass(frozen=True)
class WordChange:
    word: str
    distance: float  # 1 − the cosine of the two sides' mean contexts
    noise: float  # its mean when the units are shuffled
    flagged: bool  # q is small, and it stands out from the words that are as common
    p: float
    q: float
    groups: tuple[str, str]
    counts: tuple[int, int]


@dataclass(frozen=True)
class Changes:
    words: list[WordChange]  # the flagged first; then by distance less noise, with minor words last
    are_blocks: bool
    units: UnitSummary | None = None  # results from before format 3 have none, and another test


def groups_with_evidence(uses: Uses) -> Array:
    units = np.bincount(uses.groups, minlength=len(uses.totals))
    return np.flatnonzero((units >= FEWEST_UNITS) & (uses.totals >= FEWEST_OCCURRENCES))


@dataclass(frozen=True)
class _Tested:
    word: str
    test: Test
    groups: tuple[str, str]
    counts: tuple[int, int]
    is_minor: bool  # a number or a function word


def _tested(corpus: Corpus, grouping: Grouping, word: str, uses: Uses, seed: int) -> _Tested | None:
    """Between the first and the last group that have enough of it."""
    enough, totals = groups_with_evidence(uses), uses.totals
    if len(enough) < 2:
        return None
    first, last = enough[0], enough[-1]
    if totals[first] + totals[last] < _FEWEST_IN_ALL:
        return None
    return _Tested(
        word,
        Test(uses.sides(first, last), seed),
        (grouping.names[first], grouping.names[last]),
        (int(totals[first]), int(totals[last])),
        _is_minor(corpus, word, uses),
    )


def _is_minor(corpus: Corpus, word: str, uses: Uses) -> bool:
    """In any language, a function word is common, and keeps the company that all words keep."""
    if word not in corpus.vocabulary.ids:
        return False
    if is_symbol(word):
        return True
    if corpus.language == "en":
        return is_english_function_word(word)
    share = corpus.vocabulary.text_counts[corpus.vocabulary.ids[word]] / corpus.word_count
    return bool(share > _FUNCTION_SHARE and uses.specificity < _FUNCTION_SPECIFICITY)


def _stand_out(tested: Sequence[_Tested]) -> Array:
    """Between two centuries nearly every word differs, so each is set against others as common."""
    excess = np.array([each.test.distance - each.test.noise for each in tested])
    counts = np.array([sum(each.counts) for each in tested])
    is_minor = np.array([each.is_minor for each in tested])
    peers = np.flatnonzero(~is_minor | is_minor.all())
    peers = peers[np.argsort(counts[peers], kind="stable")]
    width = min(PEERS, len(peers))
    bars = np.quantile(
        sliding_window_view(excess[peers], width), 1 - TOP_SHARE, axis=1, method="lower"
    )
    nearest = np.clip(np.searchsorted(counts[peers], counts) - width // 2, 0, len(bars) - 1)
    # Numbers and function words follow the topic and the style, so a general drift explains theirs.
    is_drifting = np.mean([each.test.p < 0.05 for each in tested]) > DRIFT
    return np.asarray((excess >= bars[nearest]) & ~(is_minor & is_drifting))


def rank_changes(
    corpus: Corpus,
    embeddings: Embeddings,
    grouping: Grouping,
    request: ChangeRequest,
    progress: Progress,
    phrases: Mapping[str, Hits] | None = None,
) -> Changes:
    """`phrases` are tested beside the words."""
    units = units_of(corpus, grouping, request.unit)
    contexts = Contexts(corpus, embeddings, units)
    tested = []
    for uses in contexts.of_all(_FEWEST_IN_ALL):
        progress(_TESTING_SHARE * (uses.word / corpus.vocabulary.size) ** 0.5)
        word = corpus.vocabulary.words[uses.word]
        if each := _tested(corpus, grouping, word, uses, request.seed):
            tested.append(each)
            if not each.test.is_unsure:
                each.test.release_vectors()
    for phrase, hits in (phrases or {}).items():
        own = contexts.at(hits.places, hits.lengths)
        if own and (each := _tested(corpus, grouping, phrase, own, request.seed)):
            each.test.shuffle_more(_SHUFFLES_IF_READ, lambda: None)
            tested.append(each)
    if not tested:
        raise StudioError(
            tr(
                "No word is in enough units of two groups to be compared. Choose larger groups, or a smaller unit."
            )
        )

    stand_out = _stand_out(tested)
    tests = [each.test for each in tested]
    for test in heapq.nlargest(_MOST_READ, tests, key=lambda test: test.distance - test.noise):
        test.shuffle_more(_SHUFFLES_IF_READ, lambda: None)
    are_flagged = permutation.find_significant(tests, stand_out, lambda: progress(_TESTING_SHARE))
    qs = permutation.q_values(np.array([test.p for test in tests]))
    changes = [
        WordChange(
            each.word,
            each.test.distance,
            each.test.noise,
            bool(is_flagged),
            each.test.p,
            float(q),
            each.groups,
            each.counts,
        )
        for each, is_flagged, q in zip(tested, are_flagged, qs, strict=True)
    ]
    excess = np.array([test.distance - test.noise for test in tests])
    order = np.lexsort((-excess, np.array([each.is_minor for each in tested]), ~are_flagged))
    return Changes([changes[index] for index in order], units.are_blocks, units.summary)
