"""One set of vectors from several. Each model errs in its own way, so their blend errs less.

Each model's vectors are centred and given length 1, and all are set side by side. The leading
principal components of that keep most of the mean of the models' cosines.
"""

from collections.abc import Sequence

import numpy as np

from wvstudio.common import Array
from wvstudio.embeddings import centred, unit
from wvstudio.models.predicting import Predictor

_ORDERED_WEIGHT = 0.5  # word order tells what kind of word it is, and less of what it means


def _view(part: Predictor, met: Array) -> Array:
    """Input and output vectors together are a little better than either."""
    both = sum(unit(vectors[met]) for vectors in part.vectors().values())
    weight = 1 if part.ignores_order else _ORDERED_WEIGHT
    return centred(np.asarray(both)) * np.float32(np.sqrt(weight))


def blend(parts: Sequence[Predictor], counts: Array, dim: int) -> Array:
    """(|V|, dim), with the most telling dimension first. A word with a count of 0 gets zeros."""
    met = counts > 0
    joined = np.hstack([_view(part, met) for part in parts])
    _, axes = np.linalg.eigh((joined.T @ joined).astype(np.float64))
    leading = axes[:, ::-1][:, :dim].astype(np.float32)
    blended = np.zeros((len(counts), dim), np.float32)
    blended[met, : leading.shape[1]] = unit(joined @ leading)
    return blended
