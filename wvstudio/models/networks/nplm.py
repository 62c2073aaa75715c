"""The NPLM of Bengio, Ducharme, Vincent and Jauvin 2003, "A neural probabilistic language model".

    x = the rows of C for the n − 1 words before, joined
    y = b + W x + U tanh(d + H x)
    P(w | left) = softmax(y)[w]

With m dimensions and h hidden units:

    C    (|V|, m)                 the word vectors
    H    (h, (n − 1) m)           d    (h,)
    U    (|V| − 1, h)             b    (|V| − 1,)
    W    (|V| − 1, (n − 1) m)     the direct connections, if they are on

`<s>` is never predicted, so a word's output row is its id less 1.

With tied vectors (Press and Wolf 2017), U is the very rows of C, and so h = m. The
penalty then falls on those rows twice, once for each role.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from wvstudio.common import Array
from wvstudio.i18n import tr, tr_noop
from wvstudio.models.diagram import Diagram
from wvstudio.models.explanation import Explanation, Stage, normalisation, one_hot, one_row, vector
from wvstudio.models.family import Family, Notation
from wvstudio.models.networks import diagrams
from wvstudio.models.networks.batch_learner import dropout_factors
from wvstudio.models.networks.network import Network
from wvstudio.models.networks.softmax_loss import Proposal, Sample, full_softmax, sampled_softmax
from wvstudio.models.networks.unknowns import StandIns
from wvstudio.models.optimizers import Gradient
from wvstudio.models.predictor import Cloze, LeftPredictor
from wvstudio.models.weights import Shapes, Weights, log_sum_exp, softmax
from wvstudio.settings import Training
from wvstudio.text.passages import Passages
from wvstudio.text.vocabulary import FIRST_WORD, START_ID, UNKNOWN_ID

_PENALISED = ("C", "H", "U", "W")
_PENALTY_EVERY = 32  # steps


def _hidden_units(settings: Training) -> int:
    return settings.dim if settings.tied else settings.hidden


def shapes(settings: Training, size: int) -> Shapes:
    joined = (settings.order - 1) * settings.dim
    hidden = _hidden_units(settings)
    direct = {"W": (size - 1, joined)} if settings.direct else {}
    return {"C": (size, settings.dim), "H": (hidden, joined), "d": (hidden,),
            "U": (size - 1, hidden), "b": (size - 1,), **direct}  # fmt: skip


class Dropout(NamedTuple):
    """A factor for each unit: 0 if it is dropped, and otherwise 1 / the share kept."""

    x: Array
    h: Array


class Activations(NamedTuple):
    x: Array  # (batch, (n − 1) m)
    tanh: Array  # (batch, h)
    h: Array  # tanh after dropout
    y: Array  # (batch, output rows)


def forward(
    w: Weights, histories: Array, rows: Array | None = None, dropout: Dropout | None = None
) -> Activations:
    """The one forward pass, for training, answers and Why?. `rows` limits y to some words."""
    x = w["C"][histories].reshape(len(histories), -1)
    if dropout:
        x *= dropout.x
    tanh = np.tanh(w["d"] + x @ w["H"].T)
    h = tanh * dropout.h if dropout else tanh
    words = slice(None) if rows is None else rows
    y = h @ w["U"][words].T
    y += w["b"][words]
    if "W" in w:
        y += x @ w["W"][words].T
    return Activations(x, tanh, h, y)


def log_probabilities(w: Weights, text: Passages, order: int) -> Array:
    result = np.empty(text.targets)
    rows = max(16, (1 << 21) // text.size)
    for start in range(0, text.targets, rows):
        numbers = np.arange(start, min(start + rows, text.targets))
        windows = text.windows(numbers, order - 1, 0, with_ends=True)
        y = forward(w, windows[:, :-1]).y
        result[numbers] = y[np.arange(len(y)), windows[:, -1] - 1] - log_sum_exp(y)
    return result


def squared_weights(w: Weights) -> float:
    """‖θ‖², over the weights that are penalised."""
    return sum(float(np.vdot(w[name], w[name])) for name in _PENALISED if name in w)


@dataclass(frozen=True)
class Batch:
    histories: Array
    targets: Array  # output rows
    sample: Sample | None  # None for the full softmax
    dropout: Dropout | None
    penalised: int  # how many examples' worth of the L2 penalty this step carries


class Nplm(Network):
    keeps_best_epoch = True
    with_ends = True

    def __init__(self, settings: Training, text: Passages) -> None:
        super().__init__(settings, text, shapes(settings, text.size))
        if settings.tied:  # one memory, which takes the steps of both, each by its own Adagrad
            self.weights["U"] = self.weights["C"][1:]
        self._stand_ins = StandIns(text)
        counts = self._stand_ins.counts[1:] + 0.1
        self.weights["b"][:] = np.log(counts / counts.sum())  # start from the unigram model
        if settings.samples:
            self._proposal = Proposal(counts, settings.samples)

    @classmethod
    def unused_settings(cls, settings: Training) -> set[str]:
        return {"hidden"} if settings.tied else set()

    def _suits_threads(self) -> bool:
        # A large full softmax is nearly all matrix products, and one batch outlasts a chunk.
        return super()._suits_threads() and (self.settings.samples or self.text.size) <= 2000

    def draw(self, numbers: Array, step: int, generator: np.random.Generator) -> Batch:
        settings = self.settings
        windows = self.text.windows(numbers, settings.order - 1, 0, with_ends=True)
        sample = self._proposal.draw(generator) if settings.samples else None
        dropout = None
        if settings.dropout:
            widths = ((settings.order - 1) * settings.dim, _hidden_units(settings))
            dropout = Dropout(
                *(dropout_factors(generator, settings.dropout, len(numbers), n) for n in widths)
            )

        # The penalty touches every row, so a sampled softmax, which touches few, gathers it up.
        every = _PENALTY_EVERY if settings.samples else 1
        penalised = every * len(numbers) if step % every == every - 1 else 0
        return Batch(windows[:, :-1], windows[:, -1] - 1, sample, dropout, penalised)

    def with_unknowns(self, batch: Batch, generator: np.random.Generator) -> Batch:
        histories = self._stand_ins.replace(batch.histories, generator)
        targets = self._stand_ins.replace(batch.targets + 1, generator) - 1
        return replace(batch, histories=histories, targets=targets)

    def negative_ids(self, batch: Batch) -> list[int]:
        return (batch.sample.rows + 1).tolist() if batch.sample else []

    def loss_and_gradients(self, batch: Batch) -> tuple[float, list[Gradient]]:
        w = self.weights
        scored = batch.sample.rows if batch.sample else None
        x, tanh, h, y = forward(w, batch.histories, scored, batch.dropout)

        inputs = {"U": h, "W": x} if "W" in w else {"U": h}
        if batch.sample is None:
            output = full_softmax(w, inputs, y, batch.targets)
        else:
            expected = self._proposal.log_expected
            output = sampled_softmax(w, inputs, y, batch.targets, batch.sample, expected)

        d_sum = output.for_inputs["U"] * (1 - tanh * tanh)  # the gradient for d + H x
        if batch.dropout:
            d_sum *= batch.dropout.h
        d_x = d_sum @ w["H"]
        if "W" in w:
            d_x += output.for_inputs["W"]
        if batch.dropout:
            d_x *= batch.dropout.x
        gradients = [
            *output.gradients,
            Gradient("H", d_sum.T @ x),
            Gradient("d", d_sum.sum(axis=0)),
            Gradient("C", d_x.reshape(-1, self.settings.dim), batch.histories.ravel()),
        ]
        if self.settings.l2 and batch.penalised:
            gradients = [self._with_penalty(each, batch.penalised) for each in gradients]
        return output.loss, gradients

    def _with_penalty(self, gradient: Gradient, examples: int) -> Gradient:
        """Adds the gradient of l2 × ‖θ‖² for each example. The loss that is shown leaves it out."""
        if gradient.name not in _PENALISED:
            return gradient
        values = 2 * self.settings.l2 * examples * self.weights[gradient.name]
        rows, merged = gradient.merged()
        values[rows] += merged
        return Gradient(gradient.name, values)

    def measure(self, text: Passages) -> tuple[float, int]:
        logs = log_probabilities(self.weights, text, self.settings.order)
        return -float(logs.sum()), text.targets

    def heldout_words(self) -> int:
        cost = self.text.size / (self.settings.samples or self.text.size)
        return max(5_000, int(self.examples / cost / 4))

    def heldout_slice(self) -> int:
        return max(50, 4_000_000 // self.text.size)


class NplmPredictor(LeftPredictor):
    def _history(self, cloze: Cloze) -> Array:
        return cloze.window(self.reach, UNKNOWN_ID)[: self.reach]

    def answer(self, cloze: Cloze) -> Array:
        return softmax(forward(self.weights, self._history(cloze)[None]).y[0])

    def remarks(self, cloze: Cloze) -> list[str]:
        if cloze.blank < self.reach and not (cloze.blank and cloze.ids[0] == START_ID):
            return [tr("The words hidden by “...” are read as unknown.")]
        return []

    def probabilities(self, text: Passages) -> Array:
        return np.exp(log_probabilities(self.weights, text, self.settings.order))

    def explain(self, cloze: Cloze, word: int) -> Explanation:
        history = self._history(cloze)
        w = self.weights
        x, _, h, y = (each[0] for each in forward(w, history[None]))
        labels = self.names(history)
        row = word - self.first
        direct = {"W x": w["W"][row] @ x} if "W" in w else {}
        terms = {"b": w["b"][row], "U h": w["U"][row] @ h, **direct}
        about_scores = tr("A score for every word, {sum}", sum=" + ".join(terms))
        return Explanation([
            one_hot(labels, history, len(self.words)),
            Stage("vectors", tr("× C picks each word's vector"), labels, w["C"][history]),
            vector("x", tr("Joined end to end"), "x", x),
            vector("hidden", tr("The hidden layer, tanh(d + H x)"), "h", h),
            vector("scores", about_scores, "y", y),
            one_row("terms", tr("This word's score"), self.words[word], terms | {"y": y[row]}),
            normalisation(self.words[word], y, row),
        ])  # fmt: skip

    def diagram(self, cloze: Cloze, word: int, negative_ids: Sequence[int] = ()) -> Diagram:
        history = self._history(cloze)
        x, _, h, y = forward(self.weights, history[None])
        penalty = self.settings.l2 * squared_weights(self.weights)
        return diagrams.nplm(self, history, word, negative_ids, (x[0], h[0], y[0]), penalty)

    def parameter_count(self) -> int:
        return super().parameter_count() - (self.weights["U"].size if self.settings.tied else 0)

    def vectors(self) -> dict[str, Array]:
        return {"input": self.weights["C"][FIRST_WORD:]}


def _defaults(given: Training, words: int, size: int) -> dict[str, Any]:
    tiny = size < 100
    large = words > 400_000
    sgd = given.optimizer == "sgd"
    hidden = 20 if tiny else 200 if large else 100
    return {
        "order": 3 if tiny else 5 if large else 4,
        "dim": hidden if given.tied else hidden // 2,
        "hidden": hidden,
        "epochs": int(np.clip(round(300 / words**0.265), 1, 300)) if words < 5e6 else 1,
        "direct": False,
        "tied": False,
        "samples": 0 if size < 2000 or sgd else 512,
        "optimizer": "adagrad",
        "dropout": 0.0 if tiny or sgd else 0.1 if words > 5e6 else 0.3,
        "l2": 1e-5 if sgd else 0.0 if tiny else min(2 / words, 1e-4),
        "learning_rate": 0.01 if sgd else 0.1,
        "batch": 8 if words < 1000 else 32 if sgd or words < 20_000 else 512 if large else 256,
    }


def _flops(settings: Training, size: int) -> float:
    joined = (settings.order - 1) * settings.dim
    hidden = _hidden_units(settings)
    outputs = (settings.samples or size) * (hidden + joined * settings.direct + 20)
    return 6 * (joined * hidden + outputs)


def _formula(settings: Training) -> Notation:
    direct = " + W x" if settings.direct else ""
    lines = (r"P(w \mid \text{left}) = \text{softmax}(y)_w", rf"y = b{direct} + U \tanh(d + H x)")
    legend = tr(
        "x joins the last words' vectors, and y has a score for each word. The capitals are weights, and b and d biases."
    )
    return Notation(lines, legend)


FAMILY = Family(
    name="nplm",
    title=tr_noop("NPLM"),
    formula=_formula,
    about=tr_noop("Bengio's neural model predicts a word w from the last n − 1 words."),
    model=Nplm,
    predictor=NplmPredictor,
    defaults=_defaults,
    shapes=shapes,
    flops=_flops,
)
