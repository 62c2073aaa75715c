"""The transformer's diagram: its last layer in full, with each matrix under what it makes."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from wvstudio.common import Array
from wvstudio.i18n import join_sentences, tr
from wvstudio.models.diagram import (
    MOST_ROWS,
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
    softmax_arithmetic,
    weights_layer,
)
from wvstudio.models.explanation import AttentionMap
from wvstudio.models.networks.diagrams import error_formula, prediction
from wvstudio.models.predictor import Predictor
from wvstudio.models.transformer import block
from wvstudio.models.transformer.language_model import (
    INPUT_SCALE,
    Activations,
    layer_weights,
    name_in,
    scores,
)
from wvstudio.models.weights import softmax

_WORDS_NAMED = 6  # in P(word | …)
_FORMULA = equations(
    r"s = Q K ^\top/\sqrt{d}+ B",
    r"\alpha =\text{softmax}( s )",
    r"x' = x + \alpha V W_O",
    r"h =g\,\text{norm}( x' + \text{relu} (\text{norm}(x') W_1 ) W_2 )",
    r"y = C h + b",
)
_BACK_FORMULA = (
    r"\nabla\!h = C ^\top e",
    r"\nabla\!W_O =( \alpha V )^\top \nabla\!x'",
    r"\nabla\!V = \alpha ^\top( \nabla\!x' ) W_O ^\top",
    r"\nabla\!W_Q =\text{norm}( x )^\top \nabla\!Q",
)


class _Drawing:
    """The layers for one example. Its words' rows are the last, and those that are read most."""

    def __init__(
        self, model: Predictor, history: Array, saved: Activations, attention: AttentionMap
    ) -> None:
        self.model = model
        self.saved = saved
        self.attention = attention
        self.last = saved.blocks[-1]
        count = len(attention.words)
        read_most = np.argsort(-attention.weights[-1].max(axis=0)[:-1])[: MOST_ROWS // 2]
        self.shown = np.union1d(read_most, [count - 1])  # among the attention's words
        self.places = self.shown + len(history) - count
        self.ids = history[self.places]
        self.words = model.names(self.ids)
        self.left_out = len(history) - len(self.places)

    def by_word(self, symbol: str, title: str, values: Array) -> Layer:
        return Layer(symbol, title, values, self.words)

    def matrix(self, letter: str, symbol: str, title: str) -> Layer:
        name = name_in(len(self.saved.blocks) - 1, letter)
        rule = tr("Each cell is the value that it multiplied × the error in what it made, summed.")
        layer = weights_layer(self.model.weights, name, title, rule)
        return replace(layer, symbol=symbol, term=letter, is_below=True)

    def inputs(self) -> list[Layer]:
        vectors = replace(
            self.by_word("x", tr("picked rows"), self.saved.x[self.places]),
            arithmetic=lambda row, column: f"{INPUT_SCALE} × C[{self.words[row]}, {column + 1}]",
            left_out=self.left_out,
        )
        earlier = len(self.saved.blocks) - 1
        if not earlier:
            return [vectors]
        weights = np.concatenate(self.attention.weights[:-1]).T[self.shown]
        x = self.saved.blocks[-2].out[self.places]
        return [
            vectors,
            replace(self.by_word("α", tr("earlier attention"), weights), term=r"\alpha"),
            self.by_word("x", tr("after layer {layer}", layer=earlier), x),
        ]

    def projection(self, letter: str, title: str) -> list[Layer]:
        """Q, K or V, over its matrix."""
        matrix = self.matrix(f"W_{letter}", f"W{letter.lower()}", tr("weights"))
        normed = self.last.first_norm.out[self.places]
        made = replace(
            self.by_word(letter, title, normed @ matrix.values),
            arithmetic=lambda row, column: (
                f"norm(x) {matrix.symbol} = {dot_text(normed[row], matrix.values[:, column])}"
            ),
            marked=[len(normed) - 1] if letter == "Q" else (),  # the one query that is used
            is_beside=letter != "Q",
        )
        return [made, matrix]

    def attending(self) -> list[Layer]:
        """The scores over B, and the weights, each with a column for each head."""
        assert self.attention.biases is not None
        queries = self.attention.queries[-1]
        keys = self.attention.keys[-1][:, self.shown]
        biases = self.attention.biases[-1][:, self.shown].T
        weights = self.attention.weights[-1][:, self.shown].T
        heads, d = queries.shape
        values = np.einsum("hd,hwd->wh", queries, keys) / math.sqrt(d) + biases

        def score(row: int, head: int) -> str:
            match = dot_text(queries[head], keys[head, row])
            return f"q · k / √d + B = ({match}) / √{d} + {number(biases[row, head])}"

        def weight(row: int, head: int) -> str:
            return softmax_arithmetic(values[:, head], weights[:, head], "s")(row, 0)

        as_numbers = ("",) if heads == 1 else ()
        b = self.matrix("B", "B", tr("by distance"))
        distances = (self.shown[-1] - self.shown).astype(int)
        rule = tr("The error in the scores of the words at that distance.")
        return [
            replace(self.by_word("s", tr("scores"), values), columns=as_numbers, arithmetic=score),
            replace(
                b,
                values=b.values[distances],
                rows=distances,
                gradient_rule=rule,
                words=(),
            ),
            replace(
                self.by_word("α", tr("attention"), weights),
                term=r"\alpha",
                columns=as_numbers,
                arithmetic=weight,
            ),
        ]

    def last_place(self) -> list[Layer]:
        """From what attention adds to h, each over its matrix."""
        last = self.last
        w_o = self.matrix("W_O", "Wo", tr("weights"))
        w_1 = self.matrix("W_1", "W₁", tr("weights"))
        w_2 = self.matrix("W_2", "W₂", tr("weights"))
        mean, middle = last.attention.out[-1], last.middle[-1]
        normed, hidden = last.second_norm.out[-1], last.feed_forward.hidden[-1]
        x = (self.saved.blocks[-2].out if len(self.saved.blocks) > 1 else self.saved.x)[-1]

        def added(row: int, _: int) -> str:
            return f"x + (α V) Wo = {number(x[row])} + {dot_text(mean, w_o.values[:, row])}"

        def unit(row: int, _: int) -> str:
            return f"relu(norm(x′) W₁) = max(0, {dot_text(normed, w_1.values[:, row])})"

        def output(row: int, _: int) -> str:
            total = f"{number(middle[row])} + {number(last.feed_forward.out[-1, row])}"
            return (
                f"g × norm(x′ + relu W₂) = {number(self.model.weights['g'][row])} × norm({total})"
            )

        return [
            Layer("x′", tr("after attention"), middle[:, None], term="x'", arithmetic=added),
            w_o,
            Layer(
                "relu", tr("hidden layer"), hidden[:, None], term=r"\text{relu}", arithmetic=unit
            ),
            w_1,
            Layer("h", tr("output"), self.saved.h[-1][:, None], arithmetic=output),
            w_2,
        ]

    def gradients(self, for_h: Array) -> dict[str, Array]:
        """By symbol: for what the last layer makes, from x′ back to Q, K and V."""
        last = self.last
        w = self.model.weights
        own = layer_weights(w, len(self.saved.blocks) - 1)
        d_normed = np.zeros_like(self.saved.h)
        d_normed[-1] = for_h * w["g"]
        d_out = block.norm_backward(d_normed, self.saved.last_norm)
        d_second = block.feed_forward_backward(own, d_out, last.feed_forward)[0]
        d_middle = d_out + block.norm_backward(d_second, last.second_norm)
        *projected, d_scores = block.attention_backward(d_middle @ own["W_O"].T, last.attention)
        by_word = {letter: each[self.places] for letter, each in zip("QKV", projected, strict=True)}
        return by_word | {"s": d_scores[:, -1, self.places].T, "x′": d_middle[-1]}


def transformer(
    model: Predictor,
    history: Array,
    word: int,
    negative_ids: Sequence[int],
    saved: Activations,
    attention: AttentionMap,
) -> Diagram:
    w = model.weights
    drawing = _Drawing(model, history, saved, attention)
    h = saved.h[-1]
    y = scores(w, h)
    probabilities = softmax(y)
    by_word, outcome, error = prediction(model, y, word, negative_ids)
    rows = np.asarray(by_word.rows)

    def score(row: int, _: int) -> str:
        vector = w["C"][rows[row] + model.first]
        return f"C h + b = {dot_text(vector, h)} + {number(w['b'][rows[row]])}"

    rule = tr("A word's error × h, and for a word that was read, the error carried back to it.")
    read = np.r_[drawing.ids, word]
    layers = [
        lookup_table(w, "C", tr("word vectors"), rule, model.words, read),
        *drawing.inputs(),
        *drawing.projection("Q", tr("queries")),
        *drawing.projection("K", tr("keys")),
        *drawing.projection("V", tr("values")),
        *drawing.attending(),
        *drawing.last_place(),
        weights_layer(w, "b", tr("bias"), tr("Each word's error."), by_word),
        replace(
            by_word,
            symbol="y",
            title=tr("scores"),
            values=y[rows, None],
            arithmetic=score,
            is_beside=True,
        ),
        outcome,
    ]

    def backward(gradient: GradientRows) -> Backward:
        by_symbol = {layer.symbol: layer for layer in layers}
        start = error(gradient)
        for_h = carried_back(by_symbol["h"], w["C"][model.first :], gradient("b", None)[:, 0])
        inner = drawing.gradients(for_h.values[:, 0])
        gradients = [for_h, *(gradient_of(by_symbol[symbol], inner[symbol]) for symbol in inner)]
        about = tr("Every matrix's gradient is, like Wq's, what it multiplied × ∇ of what it made.")
        lines = equations(error_formula(model), *_BACK_FORMULA)
        return Backward(start, gradients, lines, join_sentences(start.gradient_rule, about))

    legend = tr(
        "Q = norm(x) Wq, and so K and V. norm gives mean 0 and variance 1, g is a learned scale, "
        "and d = {count} is a head's dimensions. P = softmax(y).",
        count=attention.queries.shape[-1],
    )
    named = ["…"] * (len(history) > _WORDS_NAMED) + model.names(history[-_WORDS_NAMED:])
    measure = f"P({model.words[word]} | {', '.join(named)})"
    value = float(probabilities[word - model.first])
    return Diagram(layers, _FORMULA, measure, value, probabilities, backward, legend)
