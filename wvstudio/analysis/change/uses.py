"""How a word is used in each unit: the mean vector of the words around it there.

Each has the weight of `word_weights`, divided by the square root of its distance. The text's mean is
subtracted, and each occurrence gets length 1. Distances are measured on that.

The test also sees the word just before and the one just after, which show a change much sooner.
"""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from wvstudio.analysis.asking.concordance import tokens_near
from wvstudio.analysis.change.permutation import MOST_UNITS, Sides
from wvstudio.analysis.change.units import Units
from wvstudio.analysis.vectors.word_weights import weighted_words
from wvstudio.common import Array
from wvstudio.embeddings import Embeddings, unit
from wvstudio.text.corpus import Corpus
from wvstudio.text.vocabulary import FIRST_WORD

WINDOW = 10  # words on each side
_WHITENING = 0.75  # 1 would give every direction the same variance
_MOST_DIMENSIONS = 100
# Every use has this component. Without a shared part, the mean context of a word like “and”
# would be nearly zero, and its cosines would swing on the slightest change.
_SHARED = 0.15
_ADJACENT_DIMENSIONS, _ADJACENT_LENGTH = 16, 0.45  # of the vector of each adjacent word
_OCCURRENCES_AT_ONCE = 20_000


@dataclass(frozen=True)
class Uses:
    """Of one word, with a row for each unit that has it."""

    word: int
    vectors: Array
    groups: Array
    counts: Array  # of its occurrences
    sources: Array
    totals: Array  # its occurrences in each group, with those in units that were not sampled

    @property
    def _measured(self) -> int:
        return int(self.vectors.shape[1]) - 2 * _ADJACENT_DIMENSIONS

    @property
    def specificity(self) -> float:
        """The squared length of its mean context: near 0 for “the”, and 1 for a fixed formula."""
        mean = np.average(self.vectors[:, : self._measured - 1], axis=0, weights=self.counts)
        return float(mean @ mean)

    def sides(self, first: int, second: int) -> Sides:
        """In these two groups."""
        sides = Sides.of(self.vectors, self.groups, self.sources, first, second)
        return Sides(sides.first, sides.second, sides.pairs, self._measured)


class Contexts:
    def __init__(self, corpus: Corpus, embeddings: Embeddings, units: Units) -> None:
        self._corpus = corpus
        self._units = units
        ids, weights, shares = weighted_words(corpus, embeddings)
        vectors = unit(_partly_whitened(unit(embeddings.vectors), shares))
        # Zero for a word without a vector, and in the last row, which is beyond the sentence.
        self._context_vectors = np.zeros(
            (len(corpus.vocabulary.words) + 1, vectors.shape[1] + 1), np.float32
        )
        self._context_vectors[ids, :-1] = (vectors - shares @ vectors) * weights[:, None]
        leading = unit(vectors[:, -_ADJACENT_DIMENSIONS:]) * _ADJACENT_LENGTH
        self._adjacent_vectors = np.zeros(
            (len(self._context_vectors), _ADJACENT_DIMENSIONS), np.float32
        )
        self._adjacent_vectors[ids, : leading.shape[1]] = leading

    def at(self, positions: Array, lengths: Array | int = 1) -> Uses | None:
        """Of the words or phrases that begin at these token positions, taken as one word."""
        is_counted = self._units.counts_at(positions)
        lasts = (positions + lengths - 1)[is_counted]
        positions = positions[is_counted]
        words, units = np.zeros_like(positions), self._units.at(positions)
        totals = np.bincount(self._units.groups[units], minlength=len(self._units.summary.groups))
        return next(self._at(positions, lasts, words, units, totals[None]), None)

    def of_all(self, fewest: int) -> Iterator[Uses]:
        """Of the vocabulary's words that the groups use so often, commonest first.

        A word that is in more units of a group than a test takes has only a random sample of them.
        """
        units, tokens = self._units, self._corpus.tokens
        positions = np.flatnonzero(units.counted_tokens)
        positions = positions[np.bincount(tokens[positions])[tokens[positions]] >= fewest]
        positions = positions[np.argsort(tokens[positions], kind="stable")]
        ids = np.arange(FIRST_WORD, self._corpus.vocabulary.size + 1)
        starts = np.searchsorted(tokens[positions], ids)
        marks = np.searchsorted(starts, np.arange(starts[0], starts[-1], _OCCURRENCES_AT_ONCE))
        token_units = units.token_units
        lots = np.random.default_rng(0).random(units.sources.max() + 1)[units.sources]
        for begin, end in itertools.pairwise(np.unique(np.r_[starts[marks], starts[-1]])):
            own = positions[begin:end]
            words = np.cumsum(np.diff(tokens[own], prepend=tokens[own[0]]) != 0)
            shape = (words[-1] + 1, len(units.summary.groups))
            keys = np.ravel_multi_index((words, units.groups[token_units[own]]), shape)
            totals = np.bincount(keys, minlength=shape[0] * shape[1]).reshape(shape)
            own = own[_sampled(keys, lots[token_units[own]])]
            yield from self._at(own, own, tokens[own], token_units[own], totals)

    def _at(
        self, positions: Array, lasts: Array, words: Array, units: Array, totals: Array
    ) -> Iterator[Uses]:
        """For each occurrence: its first and last token, its word and its unit. Totals go by word."""
        if not len(positions):
            return
        order = np.lexsort((units, words))
        words, units = words[order], units[order]
        firsts = np.flatnonzero(np.diff(words, prepend=-1) | np.diff(units, prepend=-1))
        bounds = np.r_[firsts, len(order)]
        vectors = self._means(positions[order], lasts[order], bounds)
        words, units, counts = words[firsts], units[firsts], np.diff(bounds)
        groups, sources = self._units.groups[units], self._units.sources[units]
        changes = np.flatnonzero(np.diff(words, prepend=-1, append=-1))
        for (begin, end), total in zip(itertools.pairwise(changes), totals, strict=True):
            own = slice(begin, end)
            yield Uses(
                int(words[begin]), vectors[own], groups[own], counts[own], sources[own], total
            )

    def _means(self, positions: Array, lasts: Array, bounds: Array) -> Array:
        """Of the occurrences between each two bounds."""
        from scipy.sparse import csr_array

        edge, count = len(self._context_vectors) - 1, len(positions)
        offsets = np.arange(1, WINDOW + 1)
        left = tokens_near(self._corpus, positions, -offsets, edge)
        near = np.c_[left, tokens_near(self._corpus, lasts, offsets, edge)].ravel()
        rows = np.arange(count + 1)
        weights = np.tile(offsets.astype(np.float32) ** -0.5, 2 * count)
        windows = csr_array((weights, near, rows * 2 * WINDOW), (count, edge + 1))
        each = windows @ self._context_vectors
        lengths = np.sqrt(np.maximum(np.einsum("ij,ij->i", each, each), 1e-20))
        sizes = np.diff(bounds)
        shares = np.repeat(1 / sizes, sizes).astype(np.float32)
        means = csr_array((shares / lengths, rows[:-1], bounds), (len(sizes), count)) @ each
        means[:, -1] = _SHARED
        shape = (len(sizes), edge + 1)
        before, after = (
            csr_array((shares, near[nearest :: 2 * WINDOW], bounds), shape) @ self._adjacent_vectors
            for nearest in (0, WINDOW)
        )
        return np.hstack([means, before, after])


def _sampled(keys: Array, lots: Array) -> Array:
    """Whether each occurrence's lot, which is its unit's, is among the lowest of its key."""
    is_kept = np.ones(len(keys), bool)
    for key in np.flatnonzero(np.bincount(keys) > MOST_UNITS):
        own = np.flatnonzero(keys == key)
        is_kept[own] = lots[own] <= np.unique(lots[own])[:MOST_UNITS][-1]
    return is_kept


def _partly_whitened(vectors: Array, shares: Array) -> Array:
    """Centred and partly whitened, so that a few strong directions do not drown the others."""
    centred = vectors - shares @ vectors
    variances, axes = np.linalg.eigh((centred * shares[:, None]).T @ centred)
    variances, axes = variances[-_MOST_DIMENSIONS:], axes[:, -_MOST_DIMENSIONS:]
    return (
        centred @ axes / np.maximum(variances, 1e-3 * variances.max() + 1e-30) ** (_WHITENING / 2)
    )
