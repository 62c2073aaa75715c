"""Gradients, and the steps taken along them."""

import math
from dataclasses import dataclass

import numpy as np

from wvstudio.common import Array
from wvstudio.models.weights import Shapes, Weights

EPSILON = 1e-8
SQUARES_KEPT = 0.98  # Adam's β₂


@dataclass(frozen=True)
class Gradient:
    """The gradient of a batch's summed loss for one array, or for some rows of it."""

    name: str
    values: Array
    rows: Array | None = None  # may repeat
    rate_scale: Array | None = None  # a factor on the learning rate, for each of the rows

    def merged(self) -> tuple[Array | slice, Array]:
        """Distinct rows, and the sum for each."""
        values = self.values if self.rate_scale is None else self.values * self.rate_scale[:, None]
        if self.rows is None:
            return slice(None), values
        order = np.argsort(self.rows, kind="stable")
        rows = self.rows[order]
        firsts = np.flatnonzero(np.diff(rows, prepend=-1))
        return rows[firsts], np.add.reduceat(values[order], firsts)


def sgd(weights: Weights, gradients: list[Gradient], learning_rate: float) -> None:
    for gradient in gradients:
        rows, values = gradient.merged()
        weights[gradient.name][rows] -= learning_rate * values


def adagrad(weights: Weights, squares: Weights, gradient: Gradient, learning_rate: float) -> None:
    """Each row's step shrinks with the root of its squared gradients so far."""
    rows, values = gradient.merged()
    by_row = values.reshape(len(values), -1)
    squares[gradient.name][rows] += np.einsum("ij,ij->i", by_row, by_row) / by_row.shape[1]
    scale = learning_rate / np.sqrt(squares[gradient.name][rows] + EPSILON)
    weights[gradient.name][rows] -= (by_row * scale[:, None]).reshape(values.shape)


@dataclass(frozen=True)
class AdamStep:
    number: float  # counting from 1
    learning_rate: float
    momentum: float  # β₁
    weight_decay: float

    @property
    def size(self) -> float:
        """The learning rate, corrected for both averages having started at 0."""
        correction = math.sqrt(1 - SQUARES_KEPT**self.number) / (1 - self.momentum**self.number)
        return self.learning_rate * correction

    @property
    def kept(self) -> float:
        """The share of a weight that decay leaves."""
        return 1 - self.learning_rate * self.weight_decay


def adam_shapes(weights: Weights) -> Shapes:
    averages = {f"{kind}/{name}": w.shape for name, w in weights.items() for kind in "mv"}
    return averages | {"steps": (1,)}


def adam(weights: Weights, state: Weights, gradient: Gradient, step: AdamStep) -> None:
    """Adam (Kingma and Ba 2015), with weight decay apart (Loshchilov and Hutter 2019).

    Each weight moves by its mean gradient m, over the root of its mean squared gradient v.
    Every row takes the step, even one that has no gradient in this batch.
    """
    w, m, v = weights[gradient.name], state[f"m/{gradient.name}"], state[f"v/{gradient.name}"]
    rows, values = gradient.merged()
    m *= step.momentum
    m[rows] += (1 - step.momentum) * values
    v *= SQUARES_KEPT
    v[rows] += (1 - SQUARES_KEPT) * values**2
    w *= step.kept
    w -= step.size * m / (np.sqrt(v) + EPSILON)
