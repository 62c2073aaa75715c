"""Compares a query with every passage by their words: as they are spelt, and by their vectors.

A passage is a sum over its words, each weighted by tf-idf: (1 + log count) × log(passages / those
with the word). So its cosine with a query is the weighted sum of its words' dot products with that
query, over its own length. Only those lengths are kept, and no vector for each passage.
"""

import weakref
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from wvstudio.analysis.vectors.space import VectorSpace
from wvstudio.common import Array
from wvstudio.embeddings import unit
from wvstudio.text.corpus import Corpus
from wvstudio.text.excerpts import Excerpts, excerpts_of
from wvstudio.text.vocabulary import UNKNOWN_ID
from wvstudio.text.words.tokenizer import UNSPACED

_CHUNK = 10_000  # passages


def _features(word: str) -> set[str]:
    """The word and its beginnings, so that “marrying” meets “married”. In Chinese, its characters."""
    if UNSPACED.match(word):
        return {f"{word} ", *word}
    word = word.lower()
    return {f"{word} ", word[:4], f"{word[:6]}\t"}


def _lengths(weights: Any, rows: Any) -> Array:
    """Of each passage's weighted sum of its words' rows. Infinity stands for 0, to divide by."""
    sums = (weights[at : at + _CHUNK] @ rows for at in range(0, weights.shape[0], _CHUNK))
    lengths = np.sqrt(np.concatenate([(each * each).sum(axis=1) for each in sums]))
    return np.where(lengths > 1e-9, lengths, np.inf).astype(np.float32)


@dataclass(frozen=True)
class Match:
    of_words: Array  # how much each word of the vocabulary draws a passage to the query
    of_passages: Array  # cosines


@dataclass(frozen=True)
class _WordVectors:
    rows: Array  # for each word of the vocabulary; 0 for one without a vector
    centre: Array  # the direction that all passages share, which is taken out
    lengths: Array


class WordIndex:
    def __init__(self, excerpts: Excerpts) -> None:
        from scipy.sparse import csr_array

        self._corpus = corpus = excerpts.corpus
        tokens = np.array(corpus.tokens[: corpus.word_count])  # summing sorts them in place
        shape = (len(excerpts), len(corpus.vocabulary.words))
        ones = np.ones(len(tokens), np.float32)
        weights = csr_array((ones, tokens, excerpts.starts.astype(np.int32)), shape)
        weights.sum_duplicates()
        having = np.bincount(weights.indices, minlength=shape[1])
        self._idf = np.log((1 + shape[0]) / (np.maximum(having, 1) - 0.5)).astype(np.float32)
        self._idf[UNKNOWN_ID] = 0
        weights.data = (1 + np.log(weights.data)) * self._idf[weights.indices]
        self._weights = weights
        self.ids = {corpus.vocabulary.words[each]: each for each in np.flatnonzero(having).tolist()}
        self._vectors: tuple[str, _WordVectors] | None = None  # the latest

    def weighted(self, words: Sequence[str]) -> dict[str, float]:
        """A query's words. One that the text lacks is as rare as any."""
        rarest = self._idf.max()
        return {
            word: (1 + np.log(count)) * (self._idf[self.ids[word]] if word in self.ids else rarest)
            for word, count in Counter(words).items()
        }

    @cached_property
    def _spellings(self) -> tuple[dict[str, int], Any, Array]:
        """Each feature's column, a unit row for each word, and the passages' lengths."""
        from scipy.sparse import csr_array

        columns: dict[str, int] = {}
        features = list(map(_features, self._corpus.vocabulary.words))
        indices = [columns.setdefault(each, len(columns)) for own in features for each in own]
        counts = np.array(list(map(len, features)))
        values = np.repeat(counts**-0.5, counts).astype(np.float32)
        rows = csr_array((values, np.array(indices, np.int32), np.r_[0, counts.cumsum()]))
        return columns, rows, _lengths(self._weights, rows)

    def by_spelling(self, query: Mapping[str, float]) -> Match:
        columns, rows, lengths = self._spellings
        direction = np.zeros(len(columns), np.float32)
        for word, weight in query.items():
            features = _features(word)
            known = [columns[each] for each in features if each in columns]
            direction[known] += weight * len(features) ** -0.5
        return self._match(rows @ unit(direction), lengths)

    def _word_vectors(self, space: VectorSpace, revision: str) -> _WordVectors:
        latest = self._vectors
        if latest and latest[0] == revision:
            return latest[1]
        embeddings = space.text_embeddings
        ids = self._corpus.vocabulary.encode(list(embeddings.words))
        totals = self._weights.sum(axis=0)[ids]
        centre = (totals / max(totals.sum(), 1e-9)).astype(np.float32) @ embeddings.unit_vectors
        rows = np.zeros((len(self._idf), len(centre)), np.float32)
        rows[ids] = unit(embeddings.unit_vectors - centre)
        made = _WordVectors(rows, centre, _lengths(self._weights, rows))
        self._vectors = (revision, made)
        return made

    def by_vectors(
        self, query: Mapping[str, float], space: VectorSpace, revision: str
    ) -> Match | None:
        """None if no word of the query has a vector. `revision` tells these vectors from others."""
        vectors = self._word_vectors(space, revision)
        direction = np.zeros_like(vectors.centre)
        for word, weight in query.items():
            if word in self.ids and vectors.rows[self.ids[word]].any():
                direction += weight * vectors.rows[self.ids[word]]
            elif space.is_imported and word in space.embeddings:
                direction += weight * unit(unit(space.embeddings[word]) - vectors.centre)
        if not direction.any():
            return None
        return self._match(vectors.rows @ unit(direction), vectors.lengths)

    def _match(self, products: Array, lengths: Array) -> Match:
        return Match(products, self._weights @ products / lengths)


_indexes: "weakref.WeakKeyDictionary[Corpus, WordIndex]" = weakref.WeakKeyDictionary()


def word_index(corpus: Corpus) -> WordIndex:
    if corpus not in _indexes:
        _indexes[corpus] = WordIndex(excerpts_of(corpus))
    return _indexes[corpus]
