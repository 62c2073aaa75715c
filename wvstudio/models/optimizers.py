"""Gradients, and the steps taken along them."""

from dataclasses import dataclass

import numpy as np

from wvstudio.common import Array
from wvstudio.models.weights import Weights

EPSILON = 1e-8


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
