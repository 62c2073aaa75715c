"""The diagrams of the NPLM and SENNA, in the letters of their formulas."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from wvstudio.common import Array
from wvstudio.i18n import join_sentences, tr
from wvstudio.models.diagram import (
    Diagram,
    GradientRows,
    Layer,
    dot_text,
    equations,
    lookup_table,
    number,
    rows_that_matter,
    softmax_arithmetic,
    weights_layer,
    word_rows,
)
from wvstudio.models.predictor import Predictor
from wvstudio.models.weights import softmax


def _table(model: Predictor, read: Array) -> Layer:
    rule = tr("The hidden layer's error, carried back to the rows that were read.")
    return lookup_table(model.weights, "C", tr("word vectors"), rule, model.words, read)


def _joined(symbol: str, title: str, words: list[str], x: Array) -> Layer:
    return Layer(
        symbol,
        title,
        x.reshape(len(words), -1),
        words,
        arithmetic=lambda row, column: f"C[{words[row]}, {column + 1}]",
    )


def _hidden_weights(model: Predictor) -> list[Layer]:
    w = model.weights
    h = weights_layer(w, "H", tr("hidden weights"), tr("Each row is that hidden unit's error × x."))
    d = weights_layer(w, "d", tr("bias"), tr("Each hidden unit's error."))
    return [h, replace(d, is_beside=True)]


def prediction(
    model: Predictor, y: Array, word: int
) -> tuple[Layer, Layer, Callable[[GradientRows], Layer]]:
    """For a softmax over y: the words' rows that are shown, P for them, and the error there."""
    probabilities = softmax(y)
    target = word - model.first
    rows = rows_that_matter(len(y), [target], probabilities)
    by_word = word_rows(model.words, model.first, rows, [target])
    outcome = replace(
        by_word,
        symbol="P",
        title=tr("prediction"),
        values=probabilities[rows, None],
        arithmetic=softmax_arithmetic(y[rows], probabilities[rows], "y"),
        is_outcome=True,
    )

    def error(gradient: GradientRows) -> Layer:
        about = tr("P less 1 for the true word, and P for the others.")
        if model.settings.samples:
            about = join_sentences(about, tr("A sampled softmax has only its sample."))
        return replace(by_word, title=tr("error"), values=gradient("b", rows), gradient_rule=about)

    return by_word, outcome, error


def nplm(
    model: Predictor,
    history: Array,
    word: int,
    activations: tuple[Array, Array, Array],
    penalty: float,
) -> Diagram:
    """`activations` are x, the hidden layer and y. `penalty` is l2 × ‖θ‖²."""
    x, h, y = activations
    probabilities = softmax(y)
    target = word - model.first
    by_word, outcome, error = prediction(model, y, word)
    hidden_weights, d = _hidden_weights(model)
    hidden = Layer(
        "tanh",
        tr("hidden layer"),
        h[:, None],
        term=r"\tanh",
        arithmetic=lambda row, _: (
            f"tanh({number(d.values[row, 0])} + {dot_text(hidden_weights.values[row], x)})"
        ),
    )
    u, direct, b = _output_weights(model, by_word)

    def score(row: int, _: int) -> str:
        through_w = direct.values[row] @ x if direct.weights else 0
        terms = (b.values[row, 0], through_w, u.values[row] @ h)
        return f"b + W x + U tanh = {' + '.join(map(number, terms))}"

    log_p = float(np.log(max(probabilities[target], 1e-300)))
    objective_terms = (f"log {number(probabilities[target])}", "−λ ‖θ‖²", "log P + R(θ)")
    objective = Layer(
        "J",
        tr("objective"),
        np.array([[log_p], [0 - penalty], [log_p - penalty]]),
        ("log P", "R(θ)", "J(θ)"),
        ("",),
        term=r"J(\theta)",
        arithmetic=lambda row, _: objective_terms[row],
        is_below=True,
    )
    layers = [
        _table(model, history),
        _joined("x", tr("picked rows, joined"), model.names(history), x),
        objective,
        hidden_weights,
        d,
        hidden,
        u,
        direct,
        b,
        replace(
            by_word, symbol="y", title=tr("scores"), values=y[by_word.rows, None], arithmetic=score
        ),
        outcome,
    ]
    formula = equations(
        r"x =( C (w_{c-n+1}),\ldots)",
        r"y = b + W x + U \tanh ( d + H x )",
        r"P =\text{softmax}( y )",
        r"J(\theta) =\frac{1}{C}\sum\log{}f+R(\theta)",
    )
    measure = f"P({model.words[word]} | {', '.join(model.names(history))})"
    return Diagram(layers, formula, measure, float(probabilities[target]), probabilities, error)


def _output_weights(model: Predictor, by_word: Layer) -> tuple[Layer, Layer, Layer]:
    """U, W and b."""
    w = model.weights
    rule = tr("Each row is that word's error × the hidden layer.")
    u = weights_layer(w, "U", tr("output weights"), rule, by_word)
    if model.settings.tied:
        tied = tr("U and C are one table, which takes both this step and C's own.")
        u = replace(u, title=tr("the rows of C"), gradient_rule=join_sentences(rule, tied))
    direct = replace(by_word, symbol="W", title=tr("off"))
    if "W" in w:
        rule = tr("Each row is that word's error × x.")
        direct = weights_layer(w, "W", tr("direct from x"), rule, by_word)
    b = weights_layer(w, "b", tr("bias"), tr("Each word's error."), by_word)
    u = replace(u, left_out=len(w["U"]) - len(u.words))
    return u, replace(direct, is_beside=True), replace(b, is_beside=True)


def senna(model: Predictor, windows: Array, x: Array, hidden: Array, f: Array) -> Diagram:
    """Each of these has two rows: for the true window, and for the corrupted one."""
    true, corrupted = (model.names(window) for window in windows)
    centre = len(true) // 2
    rule = tr("The corrupted window's hidden layer, less the true one's.")
    a = weights_layer(model.weights, "a", tr("output weights"), rule)
    hidden_weights, d = _hidden_weights(model)
    centres = [true[centre], corrupted[centre]]
    loss = max(0.0, float(1 - f[0] + f[1]))

    def unit(row: int, window: int) -> str:
        return f"hardtanh({number(d.values[row, 0])} + {dot_text(hidden_weights.values[row], x[window])})"

    def error(_: GradientRows) -> Layer:
        about = tr("Until the true window leads by 1, its score is raised and the other's lowered.")
        values = np.array([[-1.0], [1.0]]) if loss else np.zeros((2, 1))
        return Layer("", tr("error"), values, centres, marked=[0], gradient_rule=about)

    layers = [
        _table(model, windows.ravel()),
        replace(_joined("x", tr("true window"), true, x[0]), marked=[centre]),
        replace(
            _joined("x′", tr("corrupted window"), corrupted, x[1]),
            term="x'",
            marked=[centre],
            is_below=True,
        ),
        hidden_weights,
        d,
        Layer("hardtanh", tr("for x and x′"), hidden.T, term=r"\text{hardtanh}", arithmetic=unit),
        a,
        Layer(
            "f",
            tr("scores"),
            f[:, None],
            centres,
            arithmetic=lambda row, _: dot_text(a.values[:, 0], hidden[row]),
            marked=[0],
            rows=np.arange(2),
            is_outcome=True,
        ),
        Layer(
            "L",
            tr("ranking loss"),
            np.array([[loss]]),
            columns=("",),
            arithmetic=lambda *_: f"max(0, 1 − {number(f[0])} + {number(f[1])})",
            is_below=True,
        ),
    ]
    formula = equations(
        r"x =( C (w_{i-c}),\ldots)",
        r"f ( x )= a \cdot \text{hardtanh} ( d + H x )",
        r"L =\max(0,1- f ( x )+ f ( x' ))",
    )
    return Diagram(
        layers, formula, f"f({centres[0]}) − f({centres[1]})", float(f[0] - f[1]), f, error
    )
