"""Vectors of length 1 for each use of a word: from a pretrained model, or from the text's own."""

import numpy as np

from wvstudio.analysis.asking.concordance import tokens_near
from wvstudio.analysis.asking.hits import Hits, passage_at
from wvstudio.analysis.change.uses import WINDOW
from wvstudio.analysis.vectors.word_weights import weighted_words
from wvstudio.common import Array, Progress
from wvstudio.embeddings import Embeddings, unit
from wvstudio.models.pretrained.encoder import Encoder
from wvstudio.text.corpus import Corpus

PIECES = 14  # that the model reads on each side
_CHARACTERS = 20 * PIECES  # surely hold so many pieces


def from_model(corpus: Corpus, hits: Hits, encoder: Encoder, progress: Progress) -> list[Array]:
    """The mean of the last layer at the word, and around it, in the author's own sentences."""
    places = zip(hits.places.tolist(), hits.lengths.tolist(), strict=True)
    lines = [passage_at(corpus, position, length) for position, length in places]
    lefts = encoder.pieces([line.left[-_CHARACTERS:].rstrip() for line in lines])
    matches = encoder.pieces([line.match for line in lines])
    rights = encoder.pieces([line.right[:_CHARACTERS] for line in lines])
    side = min(PIECES, encoder.longest // 3)
    sequences, spans = [], []
    for left, match, right in zip(lefts, matches, rights, strict=True):
        left, match = left[-side:], match[:side] or [encoder.unknown_id]
        sequences.append(encoder.framed(left + match + right[:side]))
        spans.append((len(left), len(left) + len(match)))
    between_markers = [(1, len(each) - 1) for each in sequences]
    words, contexts = np.zeros((2, len(sequences), encoder.dim), np.float32)
    for index, states in encoder.span_states(sequences, between_markers, progress):
        begin, end = spans[index]
        words[index] = states[begin:end].sum(axis=0)
        contexts[index] = states[:begin].sum(axis=0) + states[end:].sum(axis=0)
    return [unit(words), unit(contexts)]


def words_around(corpus: Corpus, hits: Hits) -> Array:
    """(uses, 2 × WINDOW): the ids on the left and then on the right, nearest first.

    It is -1 beyond the sentence, and for the word itself.
    """
    offsets = np.arange(1, WINDOW + 1)
    left = tokens_near(corpus, hits.places, -offsets, -1)
    near = np.c_[left, tokens_near(corpus, hits.places + hits.lengths - 1, offsets, -1)]
    return np.where(np.isin(near, corpus.tokens[hits.places]), -1, near)


def from_text(corpus: Corpus, hits: Hits, embeddings: Embeddings) -> Array:
    """The mean of the centred vectors around it. Common words and far ones weigh less."""
    ids, weights, shares = weighted_words(corpus, embeddings)
    vectors = unit(embeddings.vectors)
    vectors = (vectors - shares @ vectors) * weights[:, None]
    rows = np.full(len(corpus.vocabulary.words) + 1, -1)
    rows[ids] = np.arange(len(ids))
    near = rows[words_around(corpus, hits)]
    nearness = np.tile(np.arange(1, WINDOW + 1) ** -0.5, 2) * (near >= 0)
    return unit(np.einsum("uw,uwd->ud", nearness, vectors[near]))
