"""One set of vectors from several. Each model errs in its own way, so their blend errs less.

Each model's vectors are centred and given length 1, and all are set side by side. The leading
principal components of that keep most of the mean of the models' cosines.
"""

from collections.abc import Sequence

import numpy as np

from wvstudio.common import Array
from wvstudio.embeddings import centred, unit
from wvstudio.models.predicting import Predictor
from wvstudio.models.start import Start

_START_WEIGHT = 6  # where each part has 1
_START_EVIDENCE = 200  # occurrences, at which a word's start has half that weight


def _view(part: Predictor, met: Array) -> Array:
    """Input and output vectors together are a little better than either."""
    both = sum(unit(vectors[met]) for vectors in part.vectors().values())
    return centred(np.asarray(both))


def _view_of_start(start: Start, counts: Array) -> Array:
    """The less that the text says of a word, the more its start counts."""
    view = np.zeros((len(counts), start.dim), np.float32)
    weights = _START_WEIGHT * _START_EVIDENCE / (_START_EVIDENCE + counts[start.rows])
    view[start.rows] = centred(start.vectors) * np.sqrt(weights)[:, None]
    return view


def blend(parts: Sequence[Predictor], counts: Array, dim: int, start: Start | None = None) -> Array:
    """(|V|, dim), with the most telling dimension first. A word with a count of 0 gets zeros."""
    met = counts > 0
    views = [_view(part, met) for part in parts]
    if start:
        views.append(_view_of_start(start, counts)[met])
    joined = np.hstack(views)
    _, axes = np.linalg.eigh((joined.T @ joined).astype(np.float64))
    leading = axes[:, ::-1][:, :dim].astype(np.float32)
    blended = np.zeros((len(counts), dim), np.float32)
    blended[met, : leading.shape[1]] = unit(joined @ leading)
    return blended
