"""Keywords: the words that one group uses more than another.

With a share π of all words on the first side, a word with counts a and b is tested by

    z = (|a − π (a + b)| − ½) / its standard error

A word comes in bursts, so the error is estimated from how its count varies between the units.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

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


@dataclass(frozen=True)
class KeywordsRequest(SelectionWithUnit):
    first: str
    second: str
    phrases: tuple[str, ...] = ()  # or lists of words, each tested as one word beside the others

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
    from scipy.special import ndtr

    totals = counts.sum(axis=0)
    rates = totals / lengths.sum()
    share = lengths[sides.first].sum() / lengths.sum()

    def products(these: Array, those: Array) -> Array:
        """The sum over units of (count − expected) · (count − expected), without a dense matrix."""
        across = lengths[those] @ counts[these] + lengths[these] @ counts[those]
        own = counts[these].multiply(counts[those]).sum(axis=0)
        return np.asarray(own - rates * across + rates**2 * (lengths[these] @ lengths[those]))

    first, second = products(sides.first, sides.first), products(sides.second, sides.second)
    # The larger of two estimates. Each side's own spread misses a burst that a side might as well
    # have had, and the pooled spread misses that one side's units may be longer.
    variance = np.maximum(
        (1 - share) ** 2 * first + share**2 * second, share * (1 - share) * (first + second)
    )
    paired = products(sides.first[: sides.pairs], sides.second[: sides.pairs])
    variance -= 2 * share * (1 - share) * paired
    sources = len(sides.first) + len(sides.second) - sides.pairs
    variance *= sources / max(sources - 1, 1)
    variance = np.maximum(variance, share * (1 - share) * totals)  # that of independent words
    excess = np.abs(counts[sides.first].sum(axis=0) - share * totals)
    return np.asarray(2 * ndtr(-np.maximum(excess - 0.5, 0) / np.sqrt(variance)))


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
    order = np.lexsort((-np.abs(ratios), list(map(is_symbol, words)), qs > FALSE_DISCOVERY_RATE))
    found = [
        Keyword(words[n], (int(a[n]), int(b[n])), float(ratios[n]), float(ps[n]), float(qs[n]))
        for n in order
    ]
    return Keywords(found, units.summary)
