"""How strongly each word goes with each context word, as a sparse matrix in bounded memory.

    PPMI(w, c) = max(0, log P(c | w) / q(c)), with q ∝ count^0.75

A context word at a distance of d counts 1 / d. The matrix is made one band of rows at a time, so
that the raw counts, which are far more numerous, are never all held.
"""

import itertools
from collections.abc import Generator, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from wvstudio.common import Array
from wvstudio.embeddings import top
from wvstudio.models.noise import noise_distribution
from wvstudio.text.passages import Passages
from wvstudio.text.vocabulary import FIRST_WORD, UNKNOWN_ID

Sparse = Any  # a SciPy matrix of compressed rows

MOST_CELLS = 16_000_000  # past this, common words keep only their strongest contexts
_PAIRS_AT_ONCE = 1_500_000  # about a tenth of a second's work
_SHRINKAGE = 2  # a cell with this count has half its PPMI as evidence
_MOST_BANDS = 64  # each takes a pass over the text


@dataclass(frozen=True)
class Band:
    rows: slice
    ppmi: Sparse  # (its rows, |V|)
    evidence: Array  # each stored cell's PPMI, less where its count is so low that it may be chance

    def strongest(self, most: int) -> Iterator[Array]:
        """For each row, the indices of its strongest cells among those stored."""
        for begin, end in itertools.pairwise(self.ppmi.indptr.tolist()):
            yield begin + top(self.evidence[begin:end], most)


class _Windows:
    """The context words of a text's words, up to the ends of their sentences."""

    def __init__(self, text: Passages, window: int) -> None:
        framed = text.framed()
        padded = np.pad(framed[framed != UNKNOWN_ID], window)  # as in CBOW, those are closed up
        self.stream = padded[window:-window]
        self._markers = np.flatnonzero(self.stream < FIRST_WORD)
        self._ids = np.lib.stride_tricks.sliding_window_view(padded, 2 * window + 1)
        self._offsets = np.arange(-window, window + 1, dtype=np.int32)
        by_distance = 1 / np.arange(1, window + 1)
        self._weights = np.r_[by_distance[::-1], 0, by_distance].astype(np.float32)
        self._size = text.size - FIRST_WORD

    def around(self, positions: Array) -> Sparse:
        """(positions, ordinary words): each context word's weight. A word may stand twice."""
        from scipy.sparse import csr_array

        sentence_end = np.searchsorted(self._markers, positions)
        begins = (self._markers[sentence_end - 1] - positions).astype(np.int32)[:, None]
        ends = (self._markers[sentence_end] - positions).astype(np.int32)[:, None]
        weights = self._weights * ((begins < self._offsets) & (self._offsets < ends))
        columns = np.maximum(self._ids[positions] - FIRST_WORD, 0)  # a marker's weight is 0
        starts = np.arange(0, weights.size + 1, len(self._offsets), dtype=np.int32)
        return csr_array((weights.ravel(), columns.ravel(), starts), (len(positions), self._size))


def ppmi_bands(text: Passages, window: int) -> Generator[Band | float, None, None]:
    """Yields the share done as it goes, and each band when it is whole."""
    from scipy.sparse import csr_array

    windows = _Windows(text, window)
    stream = windows.stream
    counts = text.counts[FIRST_WORD:]
    q = noise_distribution(counts)
    most = _most_cells_a_row(counts, window)
    done = 0
    for rows in _bands(counts, window):
        pair_counts = csr_array((rows.stop - rows.start, len(counts)), dtype=np.float32)
        first = rows.start + FIRST_WORD
        positions = np.flatnonzero((stream >= first) & (stream < rows.stop + FIRST_WORD))
        step = max(1, _PAIRS_AT_ONCE // (2 * window))
        for begin in range(0, len(positions), step):
            some = positions[begin : begin + step]
            cells = (stream[some] - first, np.arange(len(some), dtype=np.int32))
            shape = (pair_counts.shape[0], len(some))
            occurrences = csr_array((np.ones(len(some), np.float32), cells), shape)
            pair_counts += occurrences @ windows.around(some)  # which adds up with no sorting
            done += len(some)
            yield done / counts.sum()
        in_order = pair_counts.tocsc().tocsr()  # faster than `sort_indices`
        yield _band(rows, in_order, q, most)


def cooccurrence_rows(text: Passages, window: int, ids: Sequence[int]) -> tuple[Array, Array]:
    """A few words' counts and PPMI, each as (words, ordinary words)."""
    from scipy.sparse import csr_array

    windows = _Windows(text, window)
    q = noise_distribution(text.counts[FIRST_WORD:])
    counts = np.zeros((len(ids), len(q)), np.float32)
    for row, word in zip(counts, ids, strict=True):
        row[:] = windows.around(np.flatnonzero(windows.stream == word)).sum(axis=0)
    return counts, _band(slice(len(ids)), csr_array(counts), q, len(q)).ppmi.toarray()


def _bands(counts: Array, window: int) -> list[slice]:
    """Runs of rows with about as many occurrences each."""
    number = min(_MOST_BANDS, 1 + 2 * window * int(counts.sum()) // _PAIRS_AT_ONCE)
    marks = np.searchsorted(np.cumsum(counts), np.arange(1, number) * counts.sum() / number)
    bounds = np.unique([0, *marks, len(counts)]).tolist()
    return [slice(begin, end) for begin, end in itertools.pairwise(bounds)]


def _most_cells_a_row(counts: Array, window: int) -> int:
    possible = np.minimum(2 * window * counts, len(counts))
    most = len(counts)
    while most > 1 and np.minimum(possible, most).sum() > MOST_CELLS:
        most = int(most * 0.9)
    return most


def _band(rows: slice, pair_counts: Sparse, q: Array, most: int) -> Band:
    totals = np.repeat(pair_counts.sum(axis=1), np.diff(pair_counts.indptr))
    ppmi = np.log(pair_counts.data / totals / q[pair_counts.indices]).clip(0).astype(np.float32)
    evidence = ppmi * pair_counts.data / (pair_counts.data + _SHRINKAGE)
    for row in np.flatnonzero(np.diff(pair_counts.indptr) > most):
        begin, end = pair_counts.indptr[row : row + 2]
        ppmi[begin + np.argpartition(evidence[begin:end], -most)[:-most]] = 0
    evidence = evidence[ppmi > 0]
    pair_counts.data = ppmi
    pair_counts.eliminate_zeros()
    return Band(rows, pair_counts.copy(), evidence)  # the copy lets go of the dropped cells' memory
