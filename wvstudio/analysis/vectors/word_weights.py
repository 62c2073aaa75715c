"""Common words say more about style than about meaning, so they weigh less in a mean of vectors.

A word with the share f of the text weighs a / (a + f) (Arora, Liang and Ma 2017).
"""

from wvstudio.common import Array
from wvstudio.embeddings import Embeddings
from wvstudio.text.corpus import Corpus

SMOOTHING = 0.001  # a: a word with this share weighs half


def weight_at(shares: Array) -> Array:
    return SMOOTHING / (SMOOTHING + shares)


def weighted_words(corpus: Corpus, embeddings: Embeddings) -> tuple[Array, Array, Array]:
    """For each word with a vector: its id, its weight, and its share of the text's whole weight."""
    ids = corpus.vocabulary.encode(list(embeddings.words))
    counts = corpus.vocabulary.text_counts[ids]
    weights = weight_at(counts / corpus.word_count)
    return ids, weights, weights * counts / (weights @ counts)
