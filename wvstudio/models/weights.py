"""A model's numbers, and the arithmetic that all models do on scores."""

import math

import numpy as np

from wvstudio.common import Array

Weights = dict[str, Array]  # by their letters in the model's formula
Shapes = dict[str, tuple[int, ...]]
ANY = -1  # in a shape: a length that the settings and the vocabulary's size do not settle


def has_shapes(weights: Weights, shapes: Shapes) -> bool:
    def fits(found: tuple[int, ...], wanted: tuple[int, ...]) -> bool:
        lengths = zip(found, wanted, strict=False)
        return len(found) == len(wanted) and all(a == b or (b == ANY and a) for a, b in lengths)

    return weights.keys() == shapes.keys() and all(
        fits(weights[n].shape, shapes[n]) for n in shapes
    )


def log_sum_exp(scores: Array) -> Array:
    """log Σ exp over the last axis. Taking the peak out first keeps exp from overflowing."""
    peak = scores.max(axis=-1, keepdims=True)
    return peak[..., 0] + np.log(np.exp(scores - peak).sum(axis=-1, dtype=np.float64))


def softmax(scores: Array) -> Array:
    weights = scores.astype(np.float64)  # a copy, which is then worked on in place
    weights -= scores.max(axis=-1, keepdims=True)
    np.exp(weights, out=weights)
    weights /= weights.sum(axis=-1, keepdims=True)
    return weights


def mean_loss(probabilities: Array) -> float:
    """The mean of −log P, which is infinite if any P is 0."""
    with np.errstate(divide="ignore"):
        return float(-np.mean(np.log(probabilities)))


def all_within(values: Array, low: float, high: float) -> bool:
    """False if any value is out of the range, or NaN."""
    return not values.size or bool(low <= values.min() and values.max() <= high)


def perplexity_of(loss: float) -> float:
    return math.exp(loss) if loss < 700 else math.inf  # exp would overflow
