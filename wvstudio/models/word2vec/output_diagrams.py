"""The right half of a CBOW or skip-gram diagram, from one vector to ŷ, for each output layer."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from wvstudio.common import Array
from wvstudio.i18n import tr
from wvstudio.models.diagram import (
    MOST_ROWS,
    WHOLE_UP_TO,
    Arithmetic,
    Layer,
    dot_text,
    number,
    rows_that_matter,
    softmax_arithmetic,
    weights_layer,
    word_rows,
)
from wvstudio.models.weights import softmax
from wvstudio.models.word2vec.output_layers import Hierarchical, log_sigmoid
from wvstudio.models.word2vec.window_model import WindowPredictor

_TRUE_WORDS_FIRST = 4  # of a large vocabulary's rows; noise words come before any more


class Output(ABC):
    def __init__(
        self, model: WindowPredictor, letter: str, vector: Array, targets: Array, noise: Array
    ) -> None:
        """`vector` comes in under the name `letter`. `targets` and `noise` are rows of ŷ."""
        self.model = model
        self.letter = letter
        self.vector = vector
        self.targets = targets
        self.noise = noise
        self.vectors = model.weights["output"]
        self.corrected = model.corrected(vector[None])[0]
        self.probabilities = softmax(self.corrected)
        self.is_subsampled = bool(model.log_keep.any())
        self.rows = self._word_rows()
        self.by_word = word_rows(model.words, model.first, self.rows, targets)
        rule = tr("Each row is its error × the vector that came in.")
        title, self.by_row = self._matrix_rows()
        self.matrix = replace(
            weights_layer(model.weights, "output", title, rule, self.by_row),
            symbol="W′",
            term="W'",
            left_out=self._matrix_size() - len(self.by_row.words),
        )
        self.z = self.vectors @ vector

    def _word_rows(self) -> Array:
        wanted = np.r_[self.targets[:_TRUE_WORDS_FIRST], self.noise, self.targets]
        return rows_that_matter(len(self.probabilities), wanted, self.probabilities)

    def _matrix_rows(self) -> tuple[str, Layer]:
        """The title of W′, and the rows of it that are shown."""
        return tr("output vectors"), self.by_word

    def _matrix_size(self) -> int:
        return len(self.vectors)

    def _times(self, rows: Array) -> Array:
        """How often each row of W′ is among these."""
        return np.bincount(rows, minlength=len(self.vectors))

    def _between(self) -> list[Layer]:
        """What stands between z and ŷ."""
        return []

    def _prediction(self) -> tuple[str, Arithmetic]:
        """The title and the arithmetic of ŷ."""
        term = "z" + " + log q" * bool(len(self.noise)) + " − log keep" * self.is_subsampled
        shown = self.probabilities[self.rows]
        return tr("prediction"), softmax_arithmetic(self.corrected[self.rows], shown, term)

    def layers(self) -> list[Layer]:
        model = self.model
        scores = replace(
            self.by_row,
            symbol="z",
            title=tr("scores"),
            values=self.z[self.by_row.rows, None],
            columns=("",),
            arithmetic=lambda row, _: dot_text(self.matrix.values[row], self.vector),
        )
        correction = replace(
            self.by_word,
            title=tr("corrections"),
            values=np.column_stack([model.layer.log_noise, model.log_keep])[self.rows],
            columns=("log q", "log keep"),
            is_beside=True,
            is_folded=True,
        )
        title, arithmetic = self._prediction()
        prediction = replace(
            self.by_word,
            symbol="ŷ",
            term=r"\hat{y}",
            title=title,
            values=self.probabilities[self.rows, None],
            arithmetic=arithmetic,
            is_outcome=True,
        )
        corrections = [correction] * model.is_corrected
        return [self.matrix, scores, *self._between(), *corrections, prediction]

    def _error(self, rule: str, spelt_out: Arithmetic) -> Layer:
        return replace(
            self.by_row,
            symbol="e",
            title=tr("error"),
            values=self.errors[self.by_row.rows, None],
            arithmetic=spelt_out,
            gradient_rule=rule,
        )

    def about_keep(self) -> str:
        return tr("keep is the chance that a word is not skipped.") if self.is_subsampled else ""

    def _over_keep(self) -> str:
        return r" /\text{keep}" * self.is_subsampled

    @property
    @abstractmethod
    def errors(self) -> Array:
        """The loss's gradient for z, with a number for each row of W′."""

    @abstractmethod
    def error(self) -> Layer:
        """Those of the shown rows."""

    @abstractmethod
    def formula(self) -> list[str]: ...

    @abstractmethod
    def legend(self) -> str: ...

    @abstractmethod
    def back_formula(self) -> list[str]:
        """As far as e."""


class _Softmax(Output):
    @cached_property
    def errors(self) -> Array:
        return len(self.targets) * softmax(self.z) - self._times(self.targets)

    def error(self) -> Layer:
        shares, times = softmax(self.z)[self.rows], self._times(self.targets)[self.rows]
        factor = f"{len(self.targets)} × " * self.model.predicts_around
        rule = tr("t is 1 for a true word, and 0 for the others.")
        if self.model.predicts_around:
            rule = tr(
                "t counts a word among the m = {count} context words.", count=len(self.targets)
            )
        return self._error(rule, lambda row, _: f"{factor}{number(shares[row])} − {times[row]}")

    def formula(self) -> list[str]:
        correction = r"-\log\,\text{keep}" * self.is_subsampled
        return [f"z = W' {self.letter}", rf"\hat{{y}} =\text{{softmax}}( z {correction})"]

    def legend(self) -> str:
        return tr("softmax(z) = exp(z) / Σ exp(z), over every word.")

    def back_formula(self) -> list[str]:
        lines = [
            r"L=-\sum{}t\log \hat{y}",
            "e = " + "m " * self.model.predicts_around + r"\hat{y} -t",
        ]
        if self.is_subsampled:  # training knows nothing of the correction
            return [line.replace(r"\hat{y}", r"\,\text{softmax}( z )") for line in lines]
        return lines


class _Logistic(Output):
    """Each row of W′ answers a question of yes or no, and σ(z) is its probability of yes."""

    @abstractmethod
    def _answers(self) -> dict[str, Array]:
        """The names of yes and of no, each with how often it is right for each row of W′."""

    @cached_property
    def _sigmas(self) -> Array:
        return np.exp(log_sigmoid(self.z))

    @cached_property
    def errors(self) -> Array:
        yes, no = self._answers().values()
        return yes * (self._sigmas - 1) + no * self._sigmas

    def _table(self, title: str) -> Layer:
        """Rows that training does not look at stay empty."""
        rows = np.asarray(self.by_row.rows)
        answers = self._answers()
        times = np.column_stack(list(answers.values()))[rows].astype(float)
        values = np.column_stack([self._sigmas[rows], times])
        values[np.column_stack([~times.any(axis=1), times == 0])] = np.nan

        def spelt_out(row: int, column: int) -> str:
            if column:
                return tr("how often, in this step")
            return f"1 / (1 + exp({number(-self.z[rows[row]])}))"

        return replace(
            self.by_row,
            symbol="σ",
            term=r"\sigma",
            title=title,
            values=values,
            columns=("σ(z)", *answers),
            arithmetic=spelt_out,
        )

    def _logistic_error(self, rule: str) -> Layer:
        rows = self.by_row.rows
        yes, no = (times[rows] for times in self._answers().values())

        def spelt_out(row: int, _: int) -> str:
            sigma = number(self._sigmas[rows][row])
            return f"{yes[row]} × ({sigma} − 1) + {no[row]} × {sigma}"

        return self._error(rule, spelt_out)


class _NegativeSampling(_Logistic):
    def _matrix_rows(self) -> tuple[str, Layer]:
        drawn = np.flatnonzero(np.isin(self.rows, self.noise)).tolist()
        return tr("output vectors"), replace(self.by_word, noise=drawn)

    def _answers(self) -> dict[str, Array]:
        return {"t": self._times(self.targets), "n": self._times(self.noise)}

    def _between(self) -> list[Layer]:
        return [self._table(tr("t: true\nn: noise"))]

    def _prediction(self) -> tuple[str, Arithmetic]:
        return tr("estimate"), super()._prediction()[1]

    def error(self) -> Layer:
        return self._logistic_error(
            tr("t counts a word as true, and n its draws as noise (✗). The others have no error.")
        )

    def formula(self) -> list[str]:
        loss = r"L=-\sum{}t\log \sigma ( z )-\sum{}n\log \sigma (- z )"
        estimate = rf"\hat{{y}} \propto{{}}q\exp( z ){self._over_keep()}"
        return [f"z = W' {self.letter}", loss, estimate]

    def legend(self) -> str:
        return tr(
            "The loss L needs only the true words and the noise words (✗), which are drawn with "
            "probability q. σ(z) = 1 / (1 + exp(−z))."
        )

    def back_formula(self) -> list[str]:
        return [r"e =t( \sigma ( z )-1)+n \sigma ( z )"]


class _Tree(_Logistic):
    """A turn of +1 is drawn upwards."""

    @cached_property
    def _paths(self) -> tuple[Array, Array]:
        assert isinstance(self.model.layer, Hierarchical)
        return self.model.layer.paths

    def _path(self, word: int) -> tuple[Array, Array]:
        """Its nodes' rows of W′ and its turns, from the root."""
        nodes, turns = (each[word, ::-1] for each in self._paths)
        return nodes[turns != 0], turns[turns != 0]

    def _number(self, node: int) -> int:
        """The root is 1."""
        return self._matrix_size() - node

    def _matrix_size(self) -> int:
        return len(self.vectors) - 1  # a tree has one node less than it has leaves

    def _word_rows(self) -> Array:
        rows = super()._word_rows()
        return np.array(sorted(rows, key=lambda row: (-self._path(row)[1]).tolist()))

    def _matrix_rows(self) -> tuple[str, Layer]:
        passed = np.concatenate([self._path(word)[0] for word in self.targets])
        rows = np.arange(self._matrix_size())[::-1]
        if len(self.vectors) > WHOLE_UP_TO:
            rows = np.array(list(dict.fromkeys(passed.tolist()))[: MOST_ROWS + 4])
        names = [tr("node {number}", number=self._number(row)) for row in rows]
        marked = np.flatnonzero(np.isin(rows, passed)).tolist()
        return tr("the nodes' vectors"), replace(
            self.by_word, words=names, rows=rows, marked=marked
        )

    def _answers(self) -> dict[str, Array]:
        nodes, turns = (each[self.targets] for each in self._paths)
        return {"↑": self._times(nodes[turns > 0]), "↓": self._times(nodes[turns < 0])}

    def _product(self, row: int, _: int) -> str:
        nodes, turns = self._path(self.rows[row])
        return " × ".join(f"σ({number(z)})" for z in turns * self.z[nodes])

    def _between(self) -> list[Layer]:
        scores = self.model.layer.scores(self.vectors, self.vector[None], self.rows)
        tree = replace(
            self.by_word,
            symbol=tr("path"),
            term=r"\Pi_{\text{path}}",
            title=tr("Huffman tree"),
            values=np.exp(scores.T),
            arithmetic=self._product,
            paths=[[self._number(node) for node in self._path(row)[0]] for row in self.rows],
        )
        return [self._table(tr("up or down?")), tree]

    def _prediction(self) -> tuple[str, Arithmetic]:
        if self.is_subsampled:
            shown = self.probabilities[self.rows]
            term = "Σ log σ(±z) − log keep"
            return tr("prediction"), softmax_arithmetic(self.corrected[self.rows], shown, term)
        return tr("prediction"), self._product

    def error(self) -> Layer:
        return self._logistic_error(
            tr(
                "↑ and ↓ count the true words that turn up and down at a node. Other nodes have no error."
            )
        )

    def formula(self) -> list[str]:
        relation = r"\propto" if self.is_subsampled else "="
        product = rf"\Pi_{{\text{{path}}}} \sigma (\pm z ){self._over_keep()}"
        return [f"z = W' {self.letter}", rf"\hat{{y}} {relation} {product}"]

    def legend(self) -> str:
        return tr(
            "At each node a path turns up with probability σ(z) = 1 / (1 + exp(−z)), and down with σ(−z)."
        )

    def back_formula(self) -> list[str]:
        return [
            r"L=-\sum\log \sigma (\pm z )",
            r"e = \text{↑}( \sigma ( z )-1)+\text{↓} \sigma ( z )",
        ]


_OUTPUTS: dict[str, type[Output]] = {
    "softmax": _Softmax,
    "hierarchical": _Tree,
    "negative": _NegativeSampling,
}


def output_of(
    model: WindowPredictor, letter: str, vector: Array, targets: Array, noise: Sequence[int]
) -> Output:
    """`targets` and `noise` are ids."""
    kind = _OUTPUTS[model.settings.output_layer]
    return kind(model, letter, vector, targets - model.first, np.array(noise, int) - model.first)
