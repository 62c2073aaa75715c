"""Keywords: the words that one group uses more than another.

If the first side has a share π of all words, it should have that share of each word's occurrences.
A word comes in bursts, so its counts are first divided by its design effect: how many times more it
varies between the units than independent words would (Rao and Scott 1992). A binomial test follows.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np

from wvstudio.analysis.asking.hits import Hits
from wvstudio.analysis.change.permutation import FALSE_DISCOVERY_RATE, Sides, q_values
from wvstudio.analysis.change.units import Units, UnitSummary, units_of
from wvstudio.analysis.vectors.salience import is_symbol
from wvstudio.common import Array
from wvstudio.errors import StudioError
from wvstudio.i18n import tr
from wvstudio.text.corpus import Corpus
from wvstudio.text.documents.grouping import Grouping
from wvstudio.text.documents.selection import SelectionWithUnit
from wvstudio.text.vocabulary import FIRST_WORD

FEWEST_OCCURRENCES = 10  # in both groups together
PRIOR_COUNT = 5  # occurrences that each word is given beforehand, spread evenly over the text
_TINY = 1e-12  # the beta function is not defined at 0


@dataclass(frozen=True)
class KeywordsRequest(SelectionWithUnit):
    first: str
    second: str
    phrases: tuple[str, ...] = ()  # or lists of words, each tested as one word beside the others
    seed: ClassVar[int] = 1  # nothing is shuffled, but for a look at one word on the two sides

    @property
    def groups(self) -> tuple[str, str]:
        return self.first, self.second


@dataclass(frozen=True)
class Keyword:
    word: str
    counts: tuple[int, int]
    log_ratio: float  # of its share in the first group to that in the second
    p: float
    q: float

    @property
    def is_flagged(self) -> bool:
        return self.q <= FALSE_DISCOVERY_RATE


@dataclass(frozen=True)
class Keywords:
    words: list[Keyword]  # the flagged first; then by the size of the ratio, with numbers last
    units: UnitSummary

    @property
    def are_blocks(self) -> bool:
        return self.units.are_blocks


def _counts(corpus: Corpus, units: Units, phrases: Mapping[str, Hits]) -> tuple[Any, Array]:
    """A sparse matrix with a column for each word id and then each phrase; and the units' words."""
    from scipy.sparse import coo_array

    is_counted = units.counted_tokens
    rows = [units.token_units[is_counted]]
    columns = [corpus.tokens[: corpus.word_count][is_counted]]
    for number, hits in enumerate(phrases.values(), len(corpus.vocabulary.words)):
        rows.append(units.at(hits.places[units.counts_at(hits.places)]))
        columns.append(np.full(len(rows[-1]), number))
    cells = (np.concatenate(rows), np.concatenate(columns))
    shape = (len(units.groups), len(corpus.vocabulary.words) + len(phrases))
    counts = coo_array((np.ones(len(cells[0])), cells), shape).tocsr()
    return counts, np.bincount(rows[0], minlength=len(units.groups)).astype(float)


def _p_values(counts: Any, lengths: Array, sides: Sides) -> Array:
    """`sides` has the numbers of the rows."""
    from scipy.special import betainc

    totals = counts.sum(axis=0)
    rates = totals / lengths.sum()
    share = lengths[sides.first].sum() / lengths.sum()

    def products(these: Array, those: Array) -> Array:
        """The sum over units of (count − expected) · (count − expected), without a dense matrix."""
        across = lengths[those] @ counts[these] + lengths[these] @ counts[those]
        own = counts[these].multiply(counts[those]).sum(axis=0)
        return np.asarray(own - rates * across + rates**2 * (lengths[these] @ lengths[those]))

    every = np.r_[sides.first, sides.second]
    paired = products(sides.first[: sides.pairs], sides.second[: sides.pairs])
    spread = products(every, every) - 2 * paired
    sources = len(every) - sides.pairs
    # One side's units may be longer, and then hold more of the spread than of the words.
    held = np.sum(lengths[sides.first] ** 2) / np.sum(lengths**2)
    unevenness = max(1, held * (1 - share) / share + (1 - held) * share / (1 - share))
    effects = np.maximum(spread / totals * sources / max(sources - 1, 1) * unevenness, 1)
    a, b = (counts[side].sum(axis=0) / effects for side in (sides.first, sides.second))
    # The binomial's two tails, for counts that need not be whole.
    tails = np.minimum(betainc(a + _TINY, b + 1, share), betainc(b + _TINY, a + 1, 1 - share))
    return np.asarray(np.minimum(2 * tails, 1))


def find_keywords(
    corpus: Corpus, grouping: Grouping, unit: str | None, phrases: Mapping[str, Hits]
) -> Keywords:
    """Between the two groups of `grouping`."""
    units = units_of(corpus, grouping, unit)
    counts, lengths = _counts(corpus, units, phrases)
    groups = np.where(lengths > 0, units.groups, -1)
    sides = Sides.of(np.arange(len(lengths)), groups, units.sources, 0, 1)
    ids = np.flatnonzero(counts.sum(axis=0) >= FEWEST_OCCURRENCES)
    ids = ids[ids >= FIRST_WORD]
    if not (len(ids) and len(sides.first) and len(sides.second)):
        raise StudioError(tr("These groups have too few words to compare. Choose larger groups."))

    counts = counts[:, ids]
    ps = _p_values(counts, lengths, sides)
    qs = q_values(ps)
    a, b = (counts[side].sum(axis=0) for side in (sides.first, sides.second))
    share = lengths[sides.first].sum() / lengths.sum()
    # The prior shrinks the ratio of small counts (Monroe, Colaresi and Quinn 2008).
    ratios = np.log((a / share + PRIOR_COUNT) / (b / (1 - share) + PRIOR_COUNT))
    names = [*corpus.vocabulary.words, *phrases]
    words = [names[each] for each in ids]
    are_symbols = np.array(list(map(is_symbol, words)))
    order = np.lexsort((-np.abs(ratios), are_symbols, qs > FALSE_DISCOVERY_RATE))
    found = [
        Keyword(words[n], (int(a[n]), int(b[n])), float(ratios[n]), float(ps[n]), float(qs[n]))
        for n in order
    ]
    return Keywords(found, units.summary)
