"""Joins a text's own word vectors to a pretrained model's.

Both are centred and set side by side. The text's share of a word's squared length is

    usual = 0.15 + 0.45 n / (n + 60)        for a count of n
    share = usual + (0.85 − usual) e

where e is the strongest evidence that the text has its own sense of the word: that it is a name,
that it is part of a set phrase, or that the text contradicts the model about it. For a word of a
script without spaces, e moves halfway on to 1.
"""

import numpy as np

from wvstudio.common import Array
from wvstudio.embeddings import centred
from wvstudio.models.pretrained import own_senses
from wvstudio.models.vector_blend import principal_components
from wvstudio.text.corpus import Corpus
from wvstudio.text.passages import Passages
from wvstudio.text.vocabulary import FIRST_WORD

USUAL_DIM = 300  # which keep 95% of each word's ten nearest, where 200 keep 88%
_LARGEST_SHARE = 0.85
# The counts at which evidence has half its weight. A rare word's own vector contradicts by chance.
_SPELLING_COUNT, _CONTRADICTION_COUNT = 4, 30


def _text_shares(corpus: Corpus, training: Passages, own: Array, borrowed: Array) -> Array:
    """Of the words that training met, whose centred vectors these are."""
    met = training.counts[FIRST_WORD:] > 0
    n = training.counts[FIRST_WORD:][met]
    marked = np.maximum(own_senses.names(corpus), own_senses.set_phrases(training))[met]
    trust = n / (n + _SPELLING_COUNT)
    evidence = np.maximum(
        marked * trust,
        own_senses.contradictions(own, borrowed, n) * n / (n + _CONTRADICTION_COUNT),
    )
    evidence += (1 - evidence) / 2 * own_senses.unspaced(corpus)[met] * trust
    usual = 0.15 + 0.45 * n / (n + 60)
    return usual + (_LARGEST_SHARE - usual) * evidence


def joined(
    corpus: Corpus, training: Passages, own: Array, borrowed: Array, dim: int | None
) -> Array:
    """(|V|, dim), from a row of each for every ordinary word. One never met gets zeros."""
    met = training.counts[FIRST_WORD:] > 0
    own, borrowed = centred(own[met]), centred(borrowed[met])
    shares = _text_shares(corpus, training, own, borrowed).astype(np.float32)[:, None]
    both = np.hstack([np.sqrt(shares) * own, np.sqrt(1 - shares) * borrowed])
    leading = principal_components(both, dim or USUAL_DIM)
    vectors = np.zeros((len(met), leading.shape[1]), np.float32)
    vectors[met] = leading
    return vectors
