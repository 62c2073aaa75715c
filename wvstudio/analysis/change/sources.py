"""Finds the documents that share a source, such as a speaker, a book or a chapter.

Sources mislead a test only where the groups follow them. If each row's group is as good as a coin's
toss, rows can be shuffled one by one, however alike they are.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np

from wvstudio.common import Array
from wvstudio.text.corpus import Corpus
from wvstudio.text.documents.column import Column
from wvstudio.text.documents.columns import typed_columns
from wvstudio.text.passages import ranges

FEWEST_IN_A_GROUP = 8  # units
_FEWEST_LARGE, _LARGE_ROWS = 3, 20  # so few sources will do, if each has so many rows
_FEWEST_BALANCED = 16  # sources that all groups share evenly; fewer could show nothing
_STRETCHES_A_GROUP = 15
_BY_CHANCE = 0.001  # a pattern this likely is taken for none
_NESTED = 0.6  # Cramér's V², from which a source is as good as in one group
_MOST_CATEGORIES = 50
_SAMPLE_ROWS, _SAMPLE_WORDS = 4000, 300  # of each row
_RUN = 8  # rows, of which all but one have the word that they were collected by


@dataclass(frozen=True)
class Sources:
    numbers: Array  # for each document
    column: str = ""  # that names them


@dataclass(frozen=True)
class _Candidate:
    sources: Sources
    dispersion: float  # χ² over its degrees of freedom: 1 if the groups ignore the sources
    is_plain: bool  # each source keeps to one group, or its rows lie together


def typical(of_groups: Array | list[int]) -> float:
    """The median; of two groups, the smaller."""
    return float(np.sort(of_groups)[(len(of_groups) - 1) // 2])


def named_by(column: Column) -> Array:
    """A row with an empty cell is a source of its own."""
    return np.where(
        column.codes >= 0, column.codes, len(column.values) + np.arange(len(column.codes))
    )


def find_sources(corpus: Corpus, documents: Array, groups: Array) -> Sources:
    """Of these documents, which are in these groups. Failing any, each is its own source."""
    groups = np.unique(groups, return_inverse=True)[1]
    alone = Sources(np.arange(len(documents)))
    if groups.max() == 0:
        return alone
    rows = _Rows(corpus, documents, groups)
    found = (
        _candidate(Sources(named_by(column)[documents], name), groups)
        for name, column in typed_columns(corpus).items()
    )
    columns = sorted(filter(None, found), key=lambda each: -each.dispersion)
    in_turn = [each.sources for each in columns if each.is_plain]
    if _lie_together(groups) and rows.are_like_neighbours():
        in_turn.append(Sources(_stretches(groups, rows.lengths)))
    in_turn += [each.sources for each in columns if not each.is_plain]
    return next((each for each in in_turn if not rows.are_collected_by_word(each.numbers)), alone)


def _candidate(sources: Sources, groups: Array) -> _Candidate | None:
    """None unless the column has enough sources, and the groups follow them."""
    from scipy.special import chdtrc

    _, numbers, sizes = np.unique(sources.numbers, return_inverse=True, return_counts=True)
    rows, totals = len(groups), np.bincount(groups)
    cells, counts = np.unique(numbers * len(totals) + groups, return_counts=True)
    if len(sizes) < 2 or len(cells) > 0.9 * rows:
        return None
    cell_sources, cell_groups = np.divmod(cells, len(totals))
    chi_squared = rows * (np.sum(counts**2 / sizes[cell_sources] / totals[cell_groups]) - 1)
    freedom = (len(sizes) - 1) * (len(totals) - 1)
    p = chdtrc(freedom, max(chi_squared, 0))
    is_nested = chi_squared >= _NESTED * rows * (min(len(sizes), len(totals)) - 1)

    units = typical(np.bincount(cell_groups))
    if p > 1 - _BY_CHANCE:  # too even for a coin, as when each speaker spoke once in each period
        is_enough = units >= _FEWEST_BALANCED
    else:
        are_large = is_nested and units >= _FEWEST_LARGE and rows >= _LARGE_ROWS * len(cells)
        is_enough = bool(p < _BY_CHANCE and (units >= FEWEST_IN_A_GROUP or are_large))
    is_a_category = not is_nested and len(sizes) < _MOST_CATEGORIES and sizes.max() > rows / 3
    if is_a_category or not is_enough:
        return None
    are_together = np.mean(np.diff(numbers) == 0) > 0.5
    return _Candidate(sources, chi_squared / freedom, bool(is_nested or are_together))


def _lie_together(groups: Array) -> bool:
    """Whether neighbouring rows share a group more often than by chance."""
    from scipy.special import bdtrc

    by_chance = np.sum((np.bincount(groups) / len(groups)) ** 2)
    return bool(bdtrc(np.sum(np.diff(groups) == 0) - 1, len(groups) - 1, by_chance) < _BY_CHANCE)


def _stretches(groups: Array, lengths: Array) -> Array:
    """The runs of rows in one group. Where those are few, they are cut into equal parts."""
    runs = np.cumsum(np.diff(groups, prepend=groups[0]) != 0)
    run_groups = groups[np.searchsorted(runs, np.arange(runs[-1] + 1))]
    run_words = np.bincount(runs, lengths + 1)
    shares = run_words / np.bincount(run_groups, run_words)[run_groups]
    count = typical(np.bincount(run_groups))
    are_large = count >= _FEWEST_LARGE and len(groups) >= _LARGE_ROWS * len(run_words)
    parts = np.maximum(np.round(shares * _STRETCHES_A_GROUP), 1)
    if count >= FEWEST_IN_A_GROUP or are_large:
        parts[shares < 0.75] = 1  # a group that is nearly all one run has too few all the same
    middles = np.cumsum(lengths + 1) - (lengths + 1) / 2 - (np.cumsum(run_words) - run_words)[runs]
    within = (middles / run_words[runs] * parts[runs]).astype(np.int64)
    return np.asarray(runs * _STRETCHES_A_GROUP + within)


class _Rows:
    """Looks at the words of a sample of the documents."""

    def __init__(self, corpus: Corpus, documents: Array, groups: Array) -> None:
        starts = corpus.sentence_starts[corpus.document_starts]
        self._corpus = corpus
        self._groups = groups
        self._begins = starts[documents]
        self.lengths = starts[documents + 1] - self._begins
        self._generator = np.random.default_rng(0)

    def _words(self, rows: Array) -> Any:
        """A sparse matrix, with 1 for each word that a row has near its beginning."""
        from scipy.sparse import csr_array

        begins, lengths = self._begins[rows], np.minimum(self.lengths[rows], _SAMPLE_WORDS)
        tokens = self._corpus.tokens[ranges(begins, begins + lengths)]
        shape = (len(rows), len(self._corpus.vocabulary.words))
        counts = csr_array((np.ones(len(tokens)), tokens, np.r_[0, np.cumsum(lengths)]), shape)
        counts.sum_duplicates()
        return counts.sign()

    def _sample(self, rows: Array, most: int) -> Array:
        return self._generator.permutation(rows)[:most]

    def are_like_neighbours(self) -> bool:
        """Whether a row shares more rare words with the next than with any other of its group."""
        from scipy.special import ndtr

        rows = self._sample(np.flatnonzero(np.diff(self._groups) == 0), _SAMPLE_ROWS)
        rows = rows[np.argsort(self._groups[rows], kind="stable")]
        others = np.roll(rows, 1)  # of the same group, but for the first of each
        own = self._words(rows)
        idf = np.log((len(rows) + 1) / (own.sum(axis=0) + 1))
        near, far = (own.multiply(self._words(each)) @ idf for each in (rows + 1, others))
        signs = np.sign(near - far)  # the sign test
        return bool(ndtr(-signs.sum() / np.sqrt(max(np.abs(signs).sum(), 1))) < 10 * _BY_CHANCE)

    def are_collected_by_word(self, sources: Array) -> bool:
        """Whether these are no sources, but the uses of one word after another in each group."""
        if self.lengths.mean() > _SAMPLE_WORDS / 2:  # long documents share many words
            return False
        order = np.lexsort((sources, self._groups))
        runs = order[: len(order) // _RUN * _RUN].reshape(-1, _RUN)
        runs = self._sample(runs[sources[runs[:, 0]] == sources[runs[:, -1]]], _SAMPLE_ROWS // _RUN)
        if runs.size < min(len(sources), _SAMPLE_ROWS) / 3:
            return False
        words = self._words(runs.ravel())
        is_uncommon = words.mean(axis=0) < 0.2
        in_runs = sum((words[row::_RUN] for row in range(1, _RUN)), words[::_RUN]).tocoo()
        is_filling = (in_runs.data >= _RUN - 1) & is_uncommon[in_runs.col]
        filled, fillers = in_runs.row[is_filling], in_runs.col[is_filling]
        # A speaker's signature fills rows too, but in one group only.
        pairs = np.unique(np.c_[fillers, self._groups[runs[filled, 0]]], axis=0)
        is_shared = np.bincount(pairs[:, 0], minlength=len(is_uncommon))[fillers] > 1
        return len(np.unique(filled[is_shared])) > len(runs) / 2
