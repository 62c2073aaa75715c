"""A model's work on one example, as layers that can be drawn from left to right."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from wvstudio.common import Array
from wvstudio.embeddings import top
from wvstudio.i18n import tr
from wvstudio.models.explanation import Stage
from wvstudio.models.weights import Weights

WHOLE_UP_TO = 14  # words; a larger vocabulary shows only the rows that matter
MOST_ROWS, _FEWEST_ROWS = 10, 6  # of those
_TERMS_SPELT_OUT = 3

Arithmetic = Callable[[int, int], str]
"""From a cell's row and column: how its value was worked out."""

GradientRows = Callable[[str, Array | None], Array]
"""From the name of some weights and some of their rows, or None for all: the loss's gradient."""

Equations = Sequence[Sequence[str]]  # each in pieces of LaTeX


@dataclass(frozen=True)
class Layer:
    symbol: str
    title: str
    values: Array  # (rows, columns)
    words: Sequence[str] = ()  # one for each row, or none
    columns: Sequence[str] = ()  # names; a layer that has them is a table of numbers
    term: str = ""  # the piece of the formula that stands for it, if that is not its symbol
    arithmetic: Arithmetic | None = None
    marked: Sequence[int] = ()  # the rows that this example reads, or should predict
    noise: Sequence[int] = ()  # the rows that were drawn as noise words
    paths: Sequence[Sequence[int]] = ()  # the nodes down to each row; it is then drawn as a tree
    left_out: int = 0  # rows that are not shown
    weights: str = ""  # the name of the model's array that it is, or is some rows of
    rows: Array | None = None  # which rows of that array, or of the diagram's outcome
    gradient_rule: str = ""  # how its gradient comes about, in words
    is_gradient: bool = False  # of the loss, for the layer of this symbol
    is_outcome: bool = False  # the last layer, which is drawn as bars
    is_below: bool = False  # under the layer before it
    is_beside: bool = False  # it does not follow from the layer before it, so no arrow leads to it
    is_folded: bool = False  # a correction for sampling, shown only when asked for


@dataclass(frozen=True)
class Backward:
    """A step's backward pass. In its formula, ∇ before a symbol is the loss's gradient for it."""

    error: Layer  # where it starts
    gradients: Sequence[Layer]  # each in place of the diagram's layer of the same symbol
    formula: Equations
    legend: str


@dataclass(frozen=True)
class Diagram:
    layers: Sequence[Layer]
    formula: Equations
    measure: str  # what a step should raise, such as P(love | i, you)
    value: float
    outcome: Array  # the values that the last layer shows some of
    backward: Callable[[GradientRows], Backward] | None = None
    legend: str = ""  # defines the formula's symbols that head no layer


def equations(*lines: str) -> list[list[str]]:
    """Splits each line at its spaces, into the terms that a reader can point at."""
    return [line.split() for line in lines]


def of_stage(stage: Stage) -> Layer:
    return Layer(
        "", stage.title, stage.values, stage.labels, stage.columns, is_folded=stage.is_folded
    )


def rows_that_matter(size: int, wanted: Iterable[int], likelihoods: Array | None = None) -> Array:
    """All rows of a small vocabulary. Of a large one, the wanted rows and then the likeliest."""
    if size <= WHOLE_UP_TO:
        return np.arange(size)
    rows = list(dict.fromkeys(map(int, wanted)))
    if likelihoods is not None:
        likeliest = top(likelihoods, MOST_ROWS).tolist()
        rows = list(dict.fromkeys([*rows[: MOST_ROWS - 3], *likeliest]))[:MOST_ROWS]
    others = [row for row in range(_FEWEST_ROWS) if row not in rows]  # to look like a matrix
    return np.array(rows + others[: max(0, _FEWEST_ROWS - len(rows))], int)


def word_rows(words: Sequence[str], first: int, rows: Array, marked: Array | list[int]) -> Layer:
    """What all layers with a row for the same words share. `first` is the id of row 0."""
    names = [words[row + first] for row in rows]
    marks = np.flatnonzero(np.isin(rows, marked)).tolist()
    return Layer("", "", np.zeros((len(rows), 1)), names, marked=marks, rows=rows)


def weights_layer(
    weights: Weights, name: str, title: str, gradient_rule: str, by_word: Layer | None = None
) -> Layer:
    """One of a model's arrays: all of it, or the rows that `by_word` has."""
    array = weights[name].reshape(len(weights[name]), -1)  # a vector stands as a column
    values = array[by_word.rows] if by_word else array.copy()
    layer = replace(by_word or Layer("", "", values), symbol=name, title=title, values=values)
    return replace(layer, weights=name, gradient_rule=gradient_rule)


def lookup_table(
    weights: Weights, name: str, title: str, gradient_rule: str, words: Sequence[str], read: Array
) -> Layer:
    """The input vectors, with the rows that an example reads. They are those of the last words."""
    size = len(weights[name])
    by_word = word_rows(words, len(words) - size, rows_that_matter(size, read), read)
    layer = weights_layer(weights, name, title, gradient_rule, by_word)
    return replace(layer, left_out=size - len(layer.words))


def gradient_of(layer: Layer, values: Array, arithmetic: Arithmetic | None = None) -> Layer:
    values = values.reshape(layer.values.shape)
    return replace(
        layer, title=tr("gradient"), values=values, arithmetic=arithmetic, is_gradient=True
    )


def outer_product(layer: Layer, gradient: Array, errors: Array, inputs: Array) -> Layer:
    """A matrix's gradient: each row's error × each column's input, and any penalty's share."""

    def spelt_out(row: int, column: int) -> str:
        error, given = errors.flat[row], inputs[column]
        product = f"{number(error)} × {number(given)}"
        rest = gradient[row, column] - error * given
        return (
            product
            if abs(rest) < 1e-3 * abs(error * given) + 1e-9
            else f"{product} + {number(rest)}"
        )

    return gradient_of(layer, gradient, spelt_out)


def carried_back(layer: Layer, matrix: Array, errors: Array) -> Layer:
    """The gradient for the vector that a matrix multiplied: its transpose × its rows' errors."""
    rows = np.flatnonzero(errors)
    first_rows = matrix[rows[: _TERMS_SPELT_OUT + 2]]  # a copy, since the step changes the matrix

    def spelt_out(row: int, column: int) -> str:
        return dot_text(first_rows[:, row * layer.values.shape[1] + column], errors[rows]) or "0"

    return gradient_of(layer, errors[rows] @ matrix[rows], spelt_out)


def number(value: float) -> str:
    return f"{value:.3g}".replace("-", "−")


def sum_text(terms: Sequence[str]) -> str:
    shown = [*terms[:_TERMS_SPELT_OUT], "…"] if len(terms) > _TERMS_SPELT_OUT + 1 else terms
    return " + ".join(shown)


def dot_text(first: Array, second: Array) -> str:
    pairs = zip(first[: _TERMS_SPELT_OUT + 2], second, strict=False)
    return sum_text([f"{number(a)} × {number(b)}" for a, b in pairs])


def softmax_arithmetic(scores: Array, probabilities: Array, term: str) -> Arithmetic:
    """For the shown rows' scores and probabilities. `term` says what a score is."""

    def spelt_out(row: int, _: int) -> str:
        best = int(probabilities.argmax())
        total = np.exp(np.float64(scores[best])) / probabilities[best]
        steps = f"exp({term}) / Σ exp = exp({number(scores[row])}) / Σ exp"
        return f"{steps} = {number(np.exp(np.float64(scores[row])))} / {number(total)}"

    return spelt_out
