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


def ppmi_bands(text: Passages, window: int) -> Generator[Band | float, None, None]:
    """Yields the share done as it goes, and each band when it is whole."""
    from scipy.sparse import csr_array

    stream = _known_stream(text)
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
            words, contexts, weights = _pairs(stream, some, window)
            cells = (words - first, contexts - FIRST_WORD)
            pair_counts += csr_array((weights, cells), pair_counts.shape)
            done += len(some)
            yield done / counts.sum()
        yield _band(rows, pair_counts, q, most)


def cooccurrence_rows(text: Passages, window: int, ids: Sequence[int]) -> tuple[Array, Array]:
    """A few words' counts and PPMI, each as (words, ordinary words)."""
    from scipy.sparse import csr_array

    stream = _known_stream(text)
    q = noise_distribution(text.counts[FIRST_WORD:])
    counts = np.zeros((len(ids), len(q)), np.float32)
    for row, word in zip(counts, ids, strict=True):
        _, contexts, weights = _pairs(stream, np.flatnonzero(stream == word), window)
        np.add.at(row, contexts - FIRST_WORD, weights)
    return counts, _band(slice(len(ids)), csr_array(counts), q, len(q)).ppmi.toarray()


def _known_stream(text: Passages) -> Array:
    stream = text.framed()
    return stream[stream != UNKNOWN_ID]  # as in CBOW, unknown words are closed up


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


def _pairs(stream: Array, positions: Array, window: int) -> tuple[Array, Array, Array]:
    """The id, the context's id and the weight of every pair around these positions."""
    distances = np.arange(1, window + 1)
    offsets = np.array([-distances, distances])  # (2 sides, c), each from the word outwards
    contexts = stream.take(positions[:, None, None] + offsets, mode="clip")
    inside = np.logical_and.accumulate(contexts >= FIRST_WORD, axis=2)  # up to the sentence's end
    words = np.broadcast_to(stream[positions, None, None], contexts.shape)
    weights = np.broadcast_to(1 / distances.astype(np.float32), contexts.shape)
    return words[inside], contexts[inside], weights[inside]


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
