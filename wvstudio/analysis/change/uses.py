"""How a word is used in each document: the mean vector of the words around it there.

Nearer words weigh more. The left and the right have a mean each, joined end to end, since what comes
before a word says something else than what follows it.
"""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from wvstudio.analysis.asking.concordance import tokens_near
from wvstudio.analysis.change.permutation import Sides
from wvstudio.analysis.change.units import Units
from wvstudio.common import Array
from wvstudio.embeddings import Embeddings, unit
from wvstudio.text.corpus import Corpus
from wvstudio.text.vocabulary import FIRST_WORD

_WINDOW = 4  # words on each side
_WHITENING = 0.75  # 1 would give every direction the same variance
_MOST_DIMENSIONS = 100
_MARK = 0.4  # the length of the vectors for a rare word and for the sentence's edge
_OCCURRENCES_AT_ONCE = 100_000


@dataclass(frozen=True)
class Uses:
    """Of one word, with a row for each unit that has it."""

    word: int
    vectors: Array
    groups: Array
    counts: Array  # of its occurrences
    sources: Array

    def sides(self, first: int, second: int) -> Sides:
        """In these two groups."""
        return Sides.of(self.vectors, self.groups, self.sources, first, second)


class Contexts:
    def __init__(self, corpus: Corpus, embeddings: Embeddings, units: Units) -> None:
        self._corpus = corpus
        self._units = units
        ids = corpus.vocabulary.encode(list(embeddings.words))
        vectors = unit(
            _partly_whitened(unit(embeddings.vectors), corpus.vocabulary.text_counts[ids])
        )
        # Two more dimensions mark a word without a vector, and the last row, which is the edge.
        self._context_vectors = np.zeros(
            (len(corpus.vocabulary.words) + 1, vectors.shape[1] + 2), np.float32
        )
        self._context_vectors[:-1, -2] = self._context_vectors[-1, -1] = _MARK
        self._context_vectors[ids] = np.pad(vectors, ((0, 0), (0, 2)))

    def at(self, positions: Array, lengths: Array | int = 1) -> Uses | None:
        """Of the words or phrases that begin at these token positions, taken as one word."""
        return next(self._at(positions, positions + lengths - 1, np.zeros_like(positions)), None)

    def of_all(self) -> Iterator[Uses]:
        """Of the vocabulary's words, commonest first."""
        tokens = self._corpus.tokens[: self._corpus.word_count]
        positions = np.argsort(tokens, kind="stable")
        starts = np.searchsorted(
            tokens[positions], np.arange(FIRST_WORD, self._corpus.vocabulary.size + 1)
        )
        marks = np.searchsorted(starts, np.arange(starts[0], starts[-1], _OCCURRENCES_AT_ONCE))
        bounds = np.unique(np.r_[starts[marks], starts[-1]])
        for begin, end in itertools.pairwise(bounds):
            own = positions[begin:end]
            yield from self._at(own, own, tokens[own])

    def _at(self, positions: Array, lasts: Array, words: Array) -> Iterator[Uses]:
        """Each occurrence has the positions of its first and its last token, and its word's id."""
        unit_indices = self._units.at(positions)
        order = np.lexsort((unit_indices, words))
        order = order[self._units.counts_at(positions)[order]]
        if not len(order):
            return
        positions, lasts, words, unit_indices = (
            each[order] for each in (positions, lasts, words, unit_indices)
        )
        firsts = np.flatnonzero(np.diff(words, prepend=-1) | np.diff(unit_indices, prepend=-1))
        bounds = np.r_[firsts, len(positions)]
        counts = np.diff(bounds)
        # The last column is 1 for all. Without such a shared part, the mean context of a word like
        # “and” would be nearly zero, and its cosines would swing on the slightest change.
        sides = [self._sums(positions, bounds, -1), self._sums(lasts, bounds, 1)]
        vectors = np.column_stack([*sides, counts.astype(np.float32)])
        vectors /= counts[:, None]
        groups = self._units.groups[unit_indices[firsts]]
        sources = self._units.sources[unit_indices[firsts]]
        changes = np.flatnonzero(np.diff(words[firsts], prepend=-1, append=-1))
        for own in itertools.starmap(slice, itertools.pairwise(changes)):
            word = int(words[firsts[own.start]])
            yield Uses(word, vectors[own], groups[own], counts[own], sources[own])

    def _sums(self, positions: Array, bounds: Array, side: int) -> Array:
        """Of the vectors on one side, over each stretch of positions between two bounds."""
        from scipy.sparse import csr_array

        distances = np.arange(1, _WINDOW + 1)
        edge = len(self._context_vectors) - 1
        beside = tokens_near(self._corpus, positions, side * distances, edge)
        weights = np.tile(1 / distances.astype(np.float32), len(positions))
        shape = (len(bounds) - 1, len(self._context_vectors))
        return csr_array((weights, beside.ravel(), bounds * _WINDOW), shape) @ self._context_vectors


def _partly_whitened(vectors: Array, counts: Array) -> Array:
    """Centred and partly whitened, so that a few strong directions do not drown the others."""
    shares = counts / counts.sum()
    centred = vectors - shares @ vectors
    variances, axes = np.linalg.eigh((centred * shares[:, None]).T @ centred)
    variances, axes = variances[-_MOST_DIMENSIONS:], axes[:, -_MOST_DIMENSIONS:]
    return (
        centred @ axes / np.maximum(variances, 1e-3 * variances.max() + 1e-30) ** (_WHITENING / 2)
    )
