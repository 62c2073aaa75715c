"""The networks' updates from gradients for some rows, which NumPy is slow at."""

import numpy as np
from numba import njit

from wvstudio.common import Array
from wvstudio.models.optimizers import EPSILON, SQUARES_KEPT, AdamStep, Gradient, adam_shapes
from wvstudio.models.weights import Weights

_kernel = njit(cache=True, nogil=True, fastmath={"reassoc", "contract", "nsz"}, error_model="numpy")
_TINY = 1e-20  # an average under this is 0, before it becomes a slow denormal number


@_kernel
def _chained(rows: Array, size: int) -> tuple[Array, Array]:
    """For each row its last gradient, and for each gradient that row's one before, or −1."""
    latest = np.full(size, -1, np.int32)
    earlier = np.empty(len(rows), np.int32)
    for index in range(len(rows)):
        earlier[index] = latest[rows[index]]
        latest[rows[index]] = index
    return latest, earlier


@_kernel
def _sum_chain(values: Array, earlier: Array, index: int, total: Array) -> None:
    for column in range(len(total)):
        total[column] = values[index, column]
    other = earlier[index]
    while other >= 0:
        for column in range(len(total)):
            total[column] += values[other, column]
        other = earlier[other]


@_kernel
def _adagrad_rows(
    matrix: Array, squares: Array, rows: Array, values: Array, learning_rate: float
) -> None:
    width = matrix.shape[1]
    latest, earlier = _chained(rows, len(matrix))
    merged = np.empty(width, np.float32)
    for index in range(len(rows)):
        row = rows[index]
        if latest[row] != index:
            continue
        gradient = values[index]
        if earlier[index] >= 0:
            _sum_chain(values, earlier, index, merged)
            gradient = merged
        square = np.float32(0)
        for column in range(width):
            square += gradient[column] * gradient[column]
        squares[row] += square / width
        scale = np.float32(learning_rate / np.sqrt(squares[row] + EPSILON))
        target = matrix[row]
        for column in range(width):
            target[column] -= scale * gradient[column]


@_kernel
def _adam_rows(
    matrix: Array, m: Array, v: Array, rows: Array, values: Array, factors: Array
) -> None:
    size, kept, momentum = factors[0], factors[1], factors[2]
    one, zero = np.float32(1), np.float32(0)
    squares_kept, epsilon, tiny = np.float32(SQUARES_KEPT), np.float32(EPSILON), np.float32(_TINY)
    latest, earlier = _chained(rows, len(matrix))
    merged = np.zeros(matrix.shape[1], np.float32)
    for row in range(len(matrix)):
        if latest[row] >= 0:
            _sum_chain(values, earlier, latest[row], merged)
        present = one if latest[row] >= 0 else zero
        for column in range(len(merged)):
            gradient = present * merged[column]
            mean = momentum * m[row, column] + (one - momentum) * gradient
            square = squares_kept * v[row, column] + (one - squares_kept) * gradient * gradient
            m[row, column] = mean if abs(mean) > tiny else zero
            v[row, column] = square if square > tiny else zero
            move = size * mean / (np.sqrt(square) + epsilon)
            matrix[row, column] = kept * matrix[row, column] - move


def _by_row(gradient: Gradient) -> tuple[Array, Array]:
    count = len(gradient.values)
    rows = np.arange(count) if gradient.rows is None else gradient.rows.astype(np.int64, copy=False)
    return rows, np.ascontiguousarray(gradient.values, np.float32).reshape(count, -1)


def adagrad(weights: Weights, squares: Weights, gradient: Gradient, learning_rate: float) -> None:
    """`optimizers.adagrad`, compiled."""
    matrix = weights[gradient.name]
    matrix = matrix.reshape(len(matrix), -1)
    _adagrad_rows(matrix, squares[gradient.name], *_by_row(gradient), learning_rate)


def adam(weights: Weights, state: Weights, gradient: Gradient, step: AdamStep) -> None:
    """`optimizers.adam`, compiled."""
    name = gradient.name
    arrays = (weights[name], state[f"m/{name}"], state[f"v/{name}"])
    matrix, m, v = (each.reshape(len(each), -1) for each in arrays)
    factors = np.array([step.size, step.kept, step.momentum], np.float32)
    _adam_rows(matrix, m, v, *_by_row(gradient), factors)


def warm_up() -> None:
    ones = np.ones(1, np.float32)
    weights = {"a": ones.copy()}
    adagrad(weights, {"a": ones.copy()}, Gradient("a", ones), 0.0)
    state = {name: ones.copy() for name in adam_shapes(weights)}
    adam(weights, state, Gradient("a", ones), AdamStep(1, 0, 0, 0))
