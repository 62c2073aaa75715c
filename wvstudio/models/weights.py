"""A model's numbers, and the arithmetic that all models do on scores."""

import numpy as np

from wvstudio.common import Array

Weights = dict[str, Array]  # by their letters in the model's formula
Shapes = dict[str, tuple[int, ...]]


def log_sum_exp(scores: Array) -> Array:
    """log Σ exp over the last axis. Taking the peak out first keeps exp from overflowing."""
    peak = scores.max(axis=-1, keepdims=True)
    return peak[..., 0] + np.log(np.exp(scores - peak).sum(axis=-1, dtype=np.float64))


def softmax(scores: Array) -> Array:
    weights = np.exp(scores.astype(np.float64) - scores.max(axis=-1, keepdims=True))
    return weights / weights.sum(axis=-1, keepdims=True)


def mean_loss(probabilities: Array) -> float:
    """The mean of −log P, which is infinite if any P is 0."""
    with np.errstate(divide="ignore"):
        return float(-np.mean(np.log(probabilities)))


def all_within(values: Array, low: float, high: float) -> bool:
    """False if any value is out of the range, or NaN."""
    return not values.size or bool(low <= values.min() and values.max() <= high)
