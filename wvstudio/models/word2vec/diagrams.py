"""The diagrams of CBOW, ordered CBOW and skip-gram, in the letters of their formulas.

W and W′ are drawn with a row for each word, so a one-hot column x picks u = Wᵀ x.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from wvstudio.common import Array
from wvstudio.i18n import join_sentences, tr
from wvstudio.models.diagram import (
    Backward,
    Diagram,
    GradientRows,
    Layer,
    carried_back,
    equations,
    gradient_of,
    lookup_table,
    number,
    outer_product,
    sum_text,
    weights_layer,
)
from wvstudio.models.word2vec.examples import offsets
from wvstudio.models.word2vec.output_diagrams import Output, output_of
from wvstudio.models.word2vec.window_model import WindowPredictor

_PICKING = r"u = W ^\top x"
_TO_ROWS = r"\nabla\!W =\sum x ( \nabla\!u )^\top"


def position_labels(window: int) -> list[str]:
    return [f"{offset:+d}".replace("-", "−") for offset in offsets(window)]


def _input_layers(model: WindowPredictor, read: Array, first: int) -> list[Layer]:
    """x, W and u for some rows of W. `first` is the id of W's first row."""
    words = model.names(read + first)
    rule = tr("A row that was read gets its ∇u, once for each time. The others get none.")
    matrix = lookup_table(model.weights, "input", tr("input vectors"), rule, model.words, read)
    codes = Layer(
        "x",
        tr("one-hot"),
        np.equal.outer(np.asarray(matrix.rows), read).astype(float),
        matrix.words,
        arithmetic=lambda _, column: tr("1 only in the row of “{word}”", word=words[column]),
        marked=matrix.marked,
    )
    picked = Layer(
        "u",
        tr("picked rows"),
        model.weights["input"][read],
        words,
        arithmetic=lambda row, column: f"W[{words[row]}, {column + 1}]",
    )
    return [codes, replace(matrix, symbol="W"), picked]


def _mean(vectors: Array, h: Array) -> Layer:
    def spelt_out(_: int, column: int) -> str:
        return f"({sum_text([number(value) for value in vectors[:, column]])}) / {len(vectors)}"

    return Layer("h", tr("their mean"), h[None], arithmetic=spelt_out, is_below=True)


def _diagram(
    output: Output,
    layers: list[Layer],
    measure: str,
    formula: Sequence[str],
    legend: str,
    back_formula: Sequence[str],
    further_back: Callable[[Array], list[Layer]],
) -> Diagram:
    """`layers` lead to the output layer. `further_back` takes the gradient that it hands back."""
    came_in = next(layer for layer in layers if layer.symbol == output.letter)

    def backward(gradient: GradientRows) -> Backward:
        error, matrix = output.error(), output.matrix
        handed_back = carried_back(came_in, output.vectors, output.errors)
        gradients = [
            outer_product(matrix, gradient("output", matrix.rows), error.values, output.vector),
            handed_back,
            *further_back(handed_back.values[0]),
        ]
        lines = [
            *output.back_formula(),
            rf"\nabla\!W' = e {output.letter} ^\top",
            rf"\nabla\!{output.letter} = W' ^\top e",
            *back_formula,
        ]
        return Backward(
            error, gradients, equations(*lines), join_sentences(error.gradient_rule, legend)
        )

    return Diagram(
        [*layers, *output.layers()],
        equations(*formula, *output.formula()),
        measure,
        float(output.probabilities[output.targets].prod()),
        output.probabilities,
        backward,
        join_sentences(legend, output.legend(), output.about_keep()),
    )


def _to_rows(matrix: Layer, read: Array, for_u: Array) -> Layer:
    """∇W. With subwords the step goes on to their rows, so the learner has no gradient for W."""
    return gradient_of(matrix, np.equal.outer(np.asarray(matrix.rows), read) @ for_u)


def cbow(
    model: WindowPredictor, context: Array, h: Array, word: int, negative_ids: Sequence[int]
) -> Diagram:
    codes, matrix, u = _input_layers(model, context, model.first)
    m = len(context)

    def further_back(for_h: Array) -> list[Layer]:
        for_u = np.tile(for_h / m, (m, 1))
        shared = gradient_of(u, for_u, lambda _, column: f"{number(for_h[column])} / {m}")
        return [shared, _to_rows(matrix, context, for_u)]

    return _diagram(
        output_of(model, "h", h, np.array([word]), negative_ids),
        [codes, matrix, u, _mean(u.values, h)],
        f"P({model.words[word]} | {', '.join(u.words)})",
        (_PICKING, r"h =\sum u /m"),
        tr("There are m = {count} context words.", count=m),
        (r"\nabla\!u = \nabla\!h /m", _TO_ROWS),
        further_back,
    )


def ordered(
    model: WindowPredictor, context: Array, h: Array, word: int, negative_ids: Sequence[int]
) -> Diagram:
    """`context` has an id for each of the 2c positions."""
    _, matrix, u = _input_layers(model, context, 0)
    rule = tr("The errors, carried back through W′, × that position's u.")
    d = weights_layer(model.weights, "places", tr("each position's weights"), rule)
    d = replace(d, symbol="d", words=position_labels(model.settings.window), is_beside=True)
    m = len(context)

    def further_back(for_h: Array) -> list[Layer]:
        def times(layer: Layer, other: Layer) -> Layer:
            def spelt_out(row: int, column: int) -> str:
                return f"{number(other.values[row, column])} × {number(for_h[column])} / {m}"

            return gradient_of(layer, other.values * for_h / m, spelt_out)

        return [times(u, d), times(d, u)]

    return _diagram(
        output_of(model, "h", h, np.array([word]), negative_ids),
        [matrix, u, d, _mean(d.values * u.values, h)],
        f"P({model.words[word]} | {', '.join(u.words)})",
        (r"h =\sum d \odot u /m",),
        tr("m = {count} positions; ⊙ multiplies number by number.", count=m),
        (r"\nabla\!d = u \odot \nabla\!h /m", r"\nabla\!u = d \odot \nabla\!h /m"),
        further_back,
    )


def skipgram(
    model: WindowPredictor, context: Array, word: int, negative_ids: Sequence[int]
) -> Diagram:
    """In its own direction: the centre predicts each word of its context."""
    read = np.array([word - model.first])
    codes, matrix, u = _input_layers(model, read, model.first)
    names = model.names(context + model.first)
    output = output_of(model, "u", u.values[0], context + model.first, negative_ids)
    factors = output.probabilities[context]

    def spelt_out(row: int, _: int) -> str:
        return f"ŷ[{names[row]}]" if row < len(names) else " × ".join(map(number, factors))

    product = Layer(
        "∏",
        tr("naive Bayes"),
        np.r_[factors, factors.prod()][:, None],
        [*names, tr("product")],
        ("",),
        term=r"\prod",
        arithmetic=spelt_out,
        marked=[len(names)],
        is_below=True,
    )
    made = _diagram(
        output,
        [codes, matrix, u, product],
        f"P({', '.join(names)} | {model.words[word]})",
        (_PICKING,),
        "",
        (r"\nabla\!W = x ( \nabla\!u )^\top",),
        lambda for_u: [_to_rows(matrix, read, for_u[None])],
    )
    return replace(made, formula=[*made.formula, *equations(r"P= \prod \hat{y} [\text{true}]")])
