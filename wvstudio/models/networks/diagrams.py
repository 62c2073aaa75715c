"""The diagrams of the NPLM and SENNA, in the letters of their formulas."""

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
    dot_text,
    equations,
    gradient_of,
    lookup_table,
    number,
    outer_product,
    rows_that_matter,
    softmax_arithmetic,
    weights_layer,
    word_rows,
)
from wvstudio.models.predictor import Predictor
from wvstudio.models.weights import softmax


def _table(model: Predictor, read: Array) -> Layer:
    rule = tr("A row that was read gets its part of ∇x, once for each time.")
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
    model: Predictor, y: Array, word: int, negative_ids: Sequence[int]
) -> tuple[Layer, Layer, Callable[[GradientRows], Layer]]:
    """For a softmax over y: the words' rows that are shown, P for them, and the error there."""
    probabilities = softmax(y)
    target = word - model.first
    sample = np.setdiff1d(np.array(negative_ids, int) - model.first, target)
    rows = rows_that_matter(len(y), [target], probabilities)
    by_word = word_rows(model.words, model.first, rows, [target])
    by_word = replace(by_word, noise=np.flatnonzero(np.isin(rows, sample)).tolist())
    outcome = replace(
        by_word,
        symbol="P",
        title=tr("prediction"),
        values=probabilities[rows, None],
        arithmetic=softmax_arithmetic(y[rows], probabilities[rows], "y"),
        is_outcome=True,
    )

    def error(gradient: GradientRows) -> Layer:
        about = tr("t is 1 for a true word, and 0 for the others.")
        if model.settings.samples:
            sampled = tr("P* is the softmax over the true word and a sample (✗) alone.")
            about = join_sentences(about, sampled)
        errors = gradient("b", rows)
        is_true = (rows == target).astype(int)
        return replace(
            by_word,
            symbol="e",
            title=tr("error"),
            values=errors,
            arithmetic=lambda row, _: f"{number(errors[row, 0] + is_true[row])} − {is_true[row]}",
            gradient_rule=about,
        )

    return by_word, outcome, error


def error_formula(model: Predictor) -> str:
    """For the layers of `prediction`."""
    return r"\nabla\!b = e = " + ("P^*" if model.settings.samples else "P") + " -t"


def nplm(
    model: Predictor,
    history: Array,
    word: int,
    negative_ids: Sequence[int],
    activations: tuple[Array, Array, Array],
    penalty: float,
) -> Diagram:
    """`activations` are x, the hidden layer and y. `penalty` is l2 × ‖θ‖²."""
    x, h, y = activations
    probabilities = softmax(y)
    target = word - model.first
    by_word, outcome, error = prediction(model, y, word, negative_ids)
    hidden_weights, d = _hidden_weights(model)
    hidden = Layer(
        "h",
        tr("hidden layer"),
        h[:, None],
        arithmetic=lambda row, _: (
            f"tanh({number(d.values[row, 0])} + {dot_text(hidden_weights.values[row], x)})"
        ),
    )
    u, direct, b = _output_weights(model, by_word)

    def score(row: int, _: int) -> str:
        through_w = {"W x": direct.values[row] @ x} if direct.weights else {}
        terms = {"b": b.values[row, 0], **through_w, "U h": u.values[row] @ h}
        return f"{' + '.join(terms)} = {' + '.join(map(number, terms.values()))}"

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
    joined = _joined("x", tr("picked rows, joined"), model.names(history), x)
    layers = [
        _table(model, history),
        joined,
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
        r"x =\text{rows}( C )",
        r"h =\tanh( d + H x )",
        "y = b + W x + U h" if direct.weights else "y = b + U h",
        r"P =\text{softmax}( y )",
        r"J(\theta) =\frac{1}{N}\sum\log P +R(\theta)",
    )
    legend = tr(
        "Training raises J over the text's N windows; the table has this one's. "
        "θ is the weights, and R(θ) = −λ‖θ‖² a penalty of strength λ on large ones."
    )

    def backward(gradient: GradientRows) -> Backward:
        w = model.weights
        start = error(gradient)
        errors, for_d = gradient("b", None)[:, 0], gradient("d", None)[:, 0]
        for_h = carried_back(hidden, w["U"], errors)
        for_x = carried_back(joined, w["H"], for_d)

        def through_tanh(row: int, _: int) -> str:
            return f"(1 − {number(abs(h[row]))}²) × {number(for_h.values[row, 0])}"

        gradients = [
            outer_product(u, gradient("U", u.rows), start.values, h),
            for_h,
            gradient_of(d, for_d, through_tanh),
            outer_product(hidden_weights, gradient("H", None), for_d, x),
        ]
        if direct.weights:
            gradients.append(outer_product(direct, gradient("W", u.rows), start.values, x))
            for_x = carried_back(joined, np.vstack([w["H"], w["W"]]), np.r_[for_d, errors])
        lines = [
            error_formula(model),
            r"\nabla\!U = e h ^\top",
            *[r"\nabla\!W = e x ^\top"] * bool(direct.weights),
            r"\nabla\!h = U ^\top e",
            r"\nabla\!d =(1- h ^2)\odot \nabla\!h",
            r"\nabla\!H =( \nabla\!d ) x ^\top",
            r"\nabla\!x = H ^\top \nabla\!d" + r" + W ^\top e" * bool(direct.weights),
        ]
        about = [start.gradient_rule, tr("⊙ multiplies number by number.")]
        if model.settings.l2:
            about.append(tr("The penalty adds 2λ × the weight, in each matrix."))
        return Backward(start, [*gradients, for_x], equations(*lines), join_sentences(*about))

    measure = f"P({model.words[word]} | {', '.join(model.names(history))})"
    value = float(probabilities[target])
    return Diagram(layers, formula, measure, value, probabilities, backward, legend)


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

    inputs = [
        replace(_joined("x", tr("true window"), true, x[0]), marked=[centre]),
        replace(
            _joined("x′", tr("corrupted window"), corrupted, x[1]),
            term="x'",
            noise=[centre],
            is_below=True,
        ),
    ]

    def backward(gradient: GradientRows) -> Backward:
        about = tr(
            "e and e′ are −1 and 1 until the true window leads by 1, and then 0. "
            "[ ] is 1 where it holds, and 0 where hardtanh is flat. δ′ and ∇x′ are alike."
        )
        errors = np.array([[-1.0], [1.0]]) if loss else np.zeros((2, 1))
        start = Layer("e", tr("error"), errors, centres, marked=[0], noise=[1], gradient_rule=about)
        deltas = errors * a.values.T * (np.abs(hidden) < 1)
        gradients = [
            gradient_of(
                a, gradient("a", None), lambda row, _: dot_text(errors[:, 0], hidden[:, row])
            ),
            gradient_of(
                d, gradient("d", None), lambda row, _: " + ".join(map(number, deltas[:, row]))
            ),
            gradient_of(
                hidden_weights,
                gradient("H", None),
                lambda row, column: dot_text(deltas[:, row], x[:, column]),
            ),
            *(
                carried_back(*pair)
                for pair in zip(inputs, [hidden_weights.values] * 2, deltas, strict=True)
            ),
        ]
        lines = equations(
            r"\nabla\!a = e h + e' h'",
            r"\delta= e a \odot[| h |<1]",
            r"\nabla\!d =\delta+\delta'",
            r"\nabla\!H =\delta x ^\top+\delta' x' ^\top",
            r"\nabla\!x = H ^\top\delta",
        )
        return Backward(start, gradients, lines, about)

    layers = [
        _table(model, windows.ravel()),
        *inputs,
        hidden_weights,
        d,
        Layer("h, h′", tr("hidden layer"), hidden.T, term="h", arithmetic=unit),
        a,
        Layer(
            "f",
            tr("scores"),
            f[:, None],
            centres,
            arithmetic=lambda row, _: dot_text(a.values[:, 0], hidden[row]),
            marked=[0],
            noise=[1],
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
        r"x =\text{rows}( C )",
        r"h =\text{hardtanh}( d + H x )",
        r"f ( x )= a \cdot h",
        r"L =\max(0,1- f ( x )+ f ( x' ))",
    )
    legend = tr("x′ has a noise word (✗) in its centre. hardtanh cuts a number off at −1 and 1.")
    measure = f"f({centres[0]}) − f({centres[1]})"
    return Diagram(layers, formula, measure, float(f[0] - f[1]), f, backward, legend)
