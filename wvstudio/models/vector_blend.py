"""One set of vectors from several. Each model errs in its own way, so their blend errs less.

Each model's vectors are centred and given length 1, and all are set side by side. The leading
principal components of that keep most of the mean of the models' cosines.
"""

from collections.abc import Sequence

import numpy as np

from wvstudio.common import Array
from wvstudio.embeddings import centred, unit
from wvstudio.models.predictor import Predictor
from wvstudio.models.start import Start

# On a large text, the bags of words are sure enough to lead, and so are the lesser components.
_LARGE_TEXT = 800_000  # words
_ORDERED_WEIGHT_IF_LARGE = 0.5
_EVENING_IF_LARGE = 0.15  # 0.5 would give all components the same variance
_START_WEIGHT = 6  # where each part has 1
_START_EVIDENCE = 200  # occurrences, at which a word's start has half that weight


def principal_components(centred_rows: Array, most: int, evening: float = 0) -> Array:
    """Each row along the leading axes, with length 1. An axis is weighted by its variance^−evening."""
    variances, axes = np.linalg.eigh((centred_rows.T @ centred_rows).astype(np.float64))
    if evening:
        axes = axes * np.maximum(variances, 1e-6 * variances.max()) ** -evening
    return unit(centred_rows @ axes[:, ::-1][:, :most].astype(np.float32))


def _view(part: Predictor, met: Array, weight: float) -> Array:
    """Input and output vectors together are a little better than either."""
    both = sum(unit(vectors[met]) for vectors in part.vectors().values())
    return centred(np.asarray(both)) * np.float32(np.sqrt(weight))


def _view_of_start(start: Start, counts: Array) -> Array:
    """The less that the text says of a word, the more its start counts."""
    view = np.zeros((len(counts), start.dim), np.float32)
    weights = _START_WEIGHT * _START_EVIDENCE / (_START_EVIDENCE + counts[start.rows])
    view[start.rows] = centred(start.vectors) * np.sqrt(weights)[:, None]
    return view


def blend(parts: Sequence[Predictor], counts: Array, dim: int, start: Start | None = None) -> Array:
    """(|V|, dim), with the most telling dimension first. A word with a count of 0 gets zeros."""
    met = counts > 0
    is_large = counts.sum() >= _LARGE_TEXT
    ordered_weight = _ORDERED_WEIGHT_IF_LARGE if is_large else 1
    views = [_view(part, met, 1 if part.ignores_order else ordered_weight) for part in parts]
    if start:
        views.append(_view_of_start(start, counts)[met])
    joined = np.hstack(views)
    leading = principal_components(joined, dim, _EVENING_IF_LARGE if is_large else 0)
    blended = np.zeros((len(counts), dim), np.float32)
    blended[met, : leading.shape[1]] = leading
    return blended
