"""Joins a text's own word vectors to a pretrained model's.

Both are centred and set side by side. The more often the text has a word, the larger is the
text's share of its squared length.
"""

import numpy as np

from wvstudio.common import Array
from wvstudio.embeddings import centred, unit
from wvstudio.text.corpus import Corpus

USUAL_DIM = 200


def text_shares(counts: Array) -> Array:
    return 0.15 + 0.45 * counts / (counts + 60)


def joined(corpus: Corpus, own: Array, borrowed: Array, counts: Array, dim: int | None) -> Array:
    """(|V|, dim), from a row of each for every ordinary word. A count of 0 gives zeros."""
    met = counts > 0
    shares = text_shares(counts[met]).astype(np.float32)[:, None]
    both = np.hstack(
        [np.sqrt(shares) * centred(own[met]), np.sqrt(1 - shares) * centred(borrowed[met])]
    )
    _, axes = np.linalg.eigh((both.T @ both).astype(np.float64))
    leading = axes[:, ::-1][:, : dim or USUAL_DIM].astype(np.float32)
    vectors = np.zeros((len(counts), leading.shape[1]), np.float32)
    vectors[met] = unit(both @ leading)
    return vectors
