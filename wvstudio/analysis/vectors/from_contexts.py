"""A vector for a rare word or a phrase, from the words around it (Khodak et al. 2018, "A la carte
embedding").

    vector = A × the mean vector of its contexts

A is the linear map that best gives common words their own vectors in that way.
"""

import weakref
from dataclasses import dataclass

import numpy as np

from wvstudio.analysis.vectors.word_weights import weight_at
from wvstudio.common import Array
from wvstudio.embeddings import Embeddings, unit
from wvstudio.text.corpus import Corpus
from wvstudio.text.passages import Passages, ranges

_WINDOW = 8  # words on each side; nearer ones weigh more
_FITTING_WORDS = 400_000  # of text
_OCCURRENCES_EACH = 20  # the map is fitted on means of so few, since it is used on so few
_RIDGE = 0.1


@dataclass(frozen=True)
class ContextReader:
    rows: Array  # by word id: its row of `context_vectors`, which is the last for a word without a vector
    context_vectors: Array  # what each word adds to a context's vector
    centre: Array  # of the unit vectors
    radius: float  # their mean distance from it
    transform: Array  # A

    def contexts(self, corpus: Corpus, begins: Array, length: Array | int = 1) -> Array:
        """A row for each occurrence of `length` words that begins at one of these token positions."""
        return _contexts(corpus, self.rows, self.context_vectors, begins, length)

    def vectors(self, contexts: Array) -> Array:
        """From a sum of contexts, or from rows of such sums."""
        return self.centre + self.radius * unit(unit(contexts) @ self.transform)


_fitted: "weakref.WeakKeyDictionary[Embeddings, ContextReader]" = weakref.WeakKeyDictionary()


def context_reader(corpus: Corpus, embeddings: Embeddings, text: Passages) -> ContextReader:
    """`text` is what the vectors were trained on."""
    if embeddings not in _fitted:
        _fitted[embeddings] = _fit(corpus, embeddings, text)
    return _fitted[embeddings]


def _contexts(
    corpus: Corpus, rows: Array, context_vectors: Array, begins: Array, length: Array | int
) -> Array:
    """(occurrences, dimensions): the weighted sum of the words around each, within its sentence."""
    sentences = corpus.sentence_at(begins)
    first = corpus.sentence_starts[sentences]
    stop = corpus.sentence_starts[sentences + 1]
    sums = np.zeros((len(begins), context_vectors.shape[1]), np.float32)
    for distance in range(1, _WINDOW + 1):
        for positions in (begins - distance, begins + length - 1 + distance):
            inside = (positions >= first) & (positions < stop)
            sums[inside] += context_vectors[rows[corpus.tokens[positions[inside]]]] / distance**0.5
    return sums


def _fit(corpus: Corpus, embeddings: Embeddings, text: Passages) -> ContextReader:
    assert embeddings.counts is not None
    rows = np.full(len(corpus.vocabulary.words), len(embeddings))
    rows[corpus.vocabulary.encode(list(embeddings.words))] = np.arange(len(embeddings))
    centre = embeddings.unit_vectors.mean(axis=0)
    own = embeddings.unit_vectors - centre
    weights = weight_at(embeddings.counts / embeddings.counts.sum())
    context_vectors = np.vstack([own * weights[:, None], 0 * centre]).astype(np.float32)

    sample = text.sample(_FITTING_WORDS)
    positions = np.random.default_rng(0).permutation(ranges(sample.begins, sample.ends))
    words = rows[corpus.tokens[positions]]
    positions, words = _capped_per_word(positions[words < len(own)], words[words < len(own)])
    sums = np.zeros_like(own)
    np.add.at(sums, words, _contexts(corpus, rows, context_vectors, positions, 1))
    # Ridge regression, in which better attested words weigh more.
    means = unit(sums)
    weighted = means * np.log1p(np.bincount(words, minlength=len(own)))[:, None]
    squares = weighted.T @ means
    ridge = _RIDGE * max(np.trace(squares), 1e-9) / len(squares) * np.eye(len(squares))
    transform = np.linalg.solve(squares + ridge, weighted.T @ own).astype(np.float32)
    return ContextReader(
        rows, context_vectors, centre, float(np.linalg.norm(own, axis=1).mean()), transform
    )


def _capped_per_word(positions: Array, words: Array) -> tuple[Array, Array]:
    order = np.argsort(words, kind="stable")
    words = words[order]
    number = np.arange(len(words)) - np.searchsorted(words, words)  # among its word's occurrences
    kept = number < _OCCURRENCES_EACH
    return positions[order][kept], words[kept]
