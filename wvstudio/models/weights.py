"""A model's numbers, and the arithmetic that all models do on scores."""

import numpy as np

from wvstudio.common import Array

Weights = dict[str, Array]  # by their letters in the model's formula
Shapes = dict[str, tuple[int, ...]]


def log_sum_exp(scores: Array) -> Array:
    peak = scores.max(axis=-1, keepdims=True)
    return peak[..., 0] + np.log(np.exp(scores - peak).sum(axis=-1, dtype=np.float64))


def softmax(scores: Array) -> Array:
    weights = np.exp(scores.astype(np.float64) - scores.max(axis=-1, keepdims=True))
    return weights / weights.sum(axis=-1, keepdims=True)
