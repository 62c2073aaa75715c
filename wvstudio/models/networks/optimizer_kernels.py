"""The sparse row updates of the NPLM and SENNA, which NumPy is slow at."""

import numpy as np
from numba import njit

from wvstudio.common import Array
from wvstudio.models.optimizers import EPSILON, Gradient
from wvstudio.models.weights import Weights

_FLAGS = {"reassoc", "contract", "nsz"}


@njit(cache=True, nogil=True, fastmath=_FLAGS, error_model="numpy")
def _adagrad_rows(
    matrix: Array, squares: Array, rows: Array, values: Array, learning_rate: float
) -> None:
    width = matrix.shape[1]
    # Chain the gradients of each row together, so that they are summed before the step.
    latest = np.full(len(matrix), -1, np.int32)
    earlier = np.empty(len(rows), np.int32)
    for index in range(len(rows)):
        earlier[index] = latest[rows[index]]
        latest[rows[index]] = index
    merged = np.empty(width, np.float32)
    for index in range(len(rows)):
        row = rows[index]
        if latest[row] != index:
            continue
        gradient = values[index]
        other = earlier[index]
        while other >= 0:
            for column in range(width):
                merged[column] = gradient[column] + values[other, column]
            gradient = merged
            other = earlier[other]
        square = np.float32(0)
        for column in range(width):
            square += gradient[column] * gradient[column]
        squares[row] += square / width
        scale = np.float32(learning_rate / np.sqrt(squares[row] + EPSILON))
        target = matrix[row]
        for column in range(width):
            target[column] -= scale * gradient[column]


def adagrad(weights: Weights, squares: Weights, gradient: Gradient, learning_rate: float) -> None:
    """`optimizers.adagrad`, compiled."""
    matrix = weights[gradient.name]
    count = len(gradient.values)
    _adagrad_rows(
        matrix.reshape(len(matrix), -1),
        squares[gradient.name],
        np.arange(count) if gradient.rows is None else gradient.rows.astype(np.int64, copy=False),
        np.ascontiguousarray(gradient.values, np.float32).reshape(count, -1),
        learning_rate,
    )


def warm_up() -> None:
    ones = np.ones(1, np.float32)
    adagrad({"a": ones.copy()}, {"a": ones.copy()}, Gradient("a", ones), 0.0)
