"""The diagrams of CBOW, ordered CBOW and skip-gram, in the letters of their formulas."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from wvstudio.common import Array
from wvstudio.i18n import join_sentences, tr
from wvstudio.models.diagram import (
    MOST_ROWS,
    Diagram,
    GradientRows,
    Layer,
    dot_text,
    equations,
    lookup_table,
    number,
    rows_that_matter,
    softmax_arithmetic,
    sum_text,
    weights_layer,
    word_rows,
)
from wvstudio.models.weights import softmax
from wvstudio.models.word2vec.examples import offsets
from wvstudio.models.word2vec.output_layers import Hierarchical, NegativeSampling
from wvstudio.models.word2vec.window_model import WindowPredictor


def position_labels(window: int) -> list[str]:
    return [f"{offset:+d}".replace("-", "−") for offset in offsets(window)]


def _input_layers(model: WindowPredictor, read: Array, first: int) -> list[Layer]:
    """x, W and u for some rows of W. `first` is the id of W's first row."""
    words = model.names(read + first)
    rule = tr("The errors, carried back through W′ and shared among the words that were read.")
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


class _Output:
    """The half that all three share: from one vector to every word's probability."""

    def __init__(
        self, model: WindowPredictor, h: Array, targets: Array, negative_ids: Sequence[int]
    ) -> None:
        """`targets` are ids."""
        self._model = model
        self._h = h
        self._targets = targets - model.first
        self._corrected = model.corrected(h[None])[0]
        self.probabilities = softmax(self._corrected)
        wanted = [*self._targets, *(each - model.first for each in negative_ids)]
        self._rows = rows_that_matter(len(self._corrected), wanted, self.probabilities)
        self._by_word = replace(
            word_rows(model.words, model.first, self._rows, self._targets),
            values=model.layer.scores(model.weights["output"], h[None], self._rows).T,
        )
        self._matrix = self._output_vectors()

    def _output_vectors(self) -> Layer:
        weights = self._model.weights
        size = len(weights["output"])
        tree = self._model.layer
        title = tr("output vectors")
        shown = self._by_word
        if isinstance(tree, Hierarchical):
            nodes, turns = (each[self._targets, ::-1] for each in tree.paths)
            rows = np.array(list(dict.fromkeys(nodes[turns != 0].tolist()))[: 2 * MOST_ROWS], int)
            names = [tr("node {number}", number=size - 1 - row) for row in rows]
            title = tr("the tree's nodes, from its root")
            shown = replace(shown, words=names, rows=rows, marked=())
        rule = tr("Each row is its error × the vector that came in.")
        layer = weights_layer(weights, "output", title, rule, shown)
        return replace(layer, symbol="W′", term="W'", left_out=size - len(shown.words))

    def _score(self, row: int, _: int) -> str:
        tree = self._model.layer
        if not isinstance(tree, Hierarchical):
            return dot_text(self._matrix.values[row], self._h)
        depth = np.count_nonzero(tree.paths[1][self._rows[row]])
        return tr("the sum of log σ(±v · h) over its {count} nodes", count=depth)

    def layers(self) -> list[Layer]:
        model = self._model
        rows = self._rows
        shown = self.probabilities[rows]
        scores = replace(
            self._by_word, symbol="z", title=tr("scores"), columns=("",), arithmetic=self._score
        )
        corrections = np.column_stack([model.layer.log_noise[rows], model.log_keep[rows]])
        correction = replace(
            self._by_word,
            title=tr("corrections"),
            values=corrections,
            columns=("log q", "log keep"),
            is_beside=True,
            is_folded=True,
        )
        prediction = replace(
            self._by_word,
            symbol="ŷ",
            term=r"\hat{y}",
            title=tr("prediction"),
            values=shown[:, None],
            arithmetic=softmax_arithmetic(
                self._corrected[rows], shown, "z + log q − log keep" if model.is_corrected else "z"
            ),
            is_outcome=True,
        )
        return [self._matrix, scores, *[correction] * model.is_corrected, prediction]

    def error(self, gradient: GradientRows) -> Layer:
        layer = self._model.layer
        if isinstance(layer, Hierarchical):
            about = tr("At each node on the way, σ(v · h) less 1 or 0, as the turn should be.")
        elif isinstance(layer, NegativeSampling):
            about = tr("σ(z) − 1 for a true word, and σ(z) for a noise word. The others have none.")
        else:
            about = tr("ŷ less 1 for a true word, and ŷ for the others.")
        if len(self._targets) > 1 or isinstance(layer, NegativeSampling):
            about = join_sentences(
                about, tr("They add up over the words predicted, and over repeated draws.")
            )
        assert self._matrix.rows is not None
        # Each row's gradient is its error × h, so this is the very error that the step used.
        errors = gradient("output", self._matrix.rows) @ self._h / max(self._h @ self._h, 1e-30)
        shown = Layer("", tr("error"), errors[:, None], self._matrix.words, gradient_rule=about)
        return replace(shown, marked=self._matrix.marked)

    def formula(self, vector: str) -> tuple[str, str]:
        """From the vector of this letter to ŷ."""
        is_tree = isinstance(self._model.layer, Hierarchical)
        scores = rf"z =\sum\log\sigma(\pm W' {vector} )" if is_tree else f"z = W' {vector}"
        corrections = r"+\text{corrections}" if self._model.is_corrected else ""
        return scores, rf"\hat{{y}} =\text{{softmax}}( z {corrections})"

    def diagram(self, before: list[Layer], formula: Sequence[str], measure: str) -> Diagram:
        value = float(self.probabilities[self._targets].prod())
        layers = before + self.layers()
        return Diagram(layers, equations(*formula), measure, value, self.probabilities, self.error)


def cbow(
    model: WindowPredictor, context: Array, h: Array, word: int, negative_ids: Sequence[int]
) -> Diagram:
    layers = _input_layers(model, context, model.first)
    layers.append(_mean(layers[-1].values, h))
    output = _Output(model, h, np.array([word]), negative_ids)
    formula = ("u = W x", r"h =\frac{1}{2c}\sum u", *output.formula("h"))
    measure = f"P({model.words[word]} | {', '.join(layers[2].words)})"
    return output.diagram(layers, formula, measure)


def ordered(
    model: WindowPredictor, context: Array, h: Array, word: int, negative_ids: Sequence[int]
) -> Diagram:
    """`context` has an id for each of the 2c positions."""
    _, matrix, u = _input_layers(model, context, 0)
    rule = tr("The errors, carried back through W′, × that position's u.")
    d = weights_layer(model.weights, "places", tr("each position's weights"), rule)
    d = replace(d, symbol="d", words=position_labels(model.settings.window), is_beside=True)
    layers = [matrix, u, d, _mean(d.values * u.values, h)]
    output = _Output(model, h, np.array([word]), negative_ids)
    formula = ("u = W x", r"h =\frac{1}{2c}\sum d \odot u", *output.formula("h"))
    measure = f"P({model.words[word]} | {', '.join(u.words)})"
    return output.diagram(layers, formula, measure)


def skipgram(
    model: WindowPredictor, context: Array, word: int, negative_ids: Sequence[int]
) -> Diagram:
    """In its own direction: the centre predicts each word of its context."""
    layers = _input_layers(model, np.array([word - model.first]), model.first)
    names = model.names(context + model.first)
    centre = model.words[word]
    output = _Output(model, layers[-1].values[0], context + model.first, negative_ids)
    formula = ("u = W x", *output.formula("u"), r"P(\text{context}\mid{}w)= \prod_j \hat{y} [c_j]")
    made = output.diagram(layers, formula, f"P({', '.join(names)} | {centre})")
    factors = output.probabilities[context]

    def spelt_out(row: int, _: int) -> str:
        return f"ŷ[{names[row]}]" if row < len(names) else " × ".join(map(number, factors))

    product = Layer(
        "∏",
        tr("naive Bayes"),
        np.r_[factors, made.value][:, None],
        [*names, tr("product")],
        ("",),
        term=r"\prod_j",
        arithmetic=spelt_out,
        marked=[len(names)],
    )
    return replace(made, layers=[*made.layers, product])
