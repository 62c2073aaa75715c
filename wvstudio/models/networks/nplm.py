"""Bengio's neural probabilistic language model: y = b + W x + U tanh(d + H x).

The output rows stand for the ids from 1 on, since `<s>` is never predicted.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np

from wvstudio.common import Array
from wvstudio.i18n import later, tr
from wvstudio.models import explaining
from wvstudio.models.explaining import Explanation, Stage
from wvstudio.models.family import Family
from wvstudio.models.networks.network import Network
from wvstudio.models.noise import alias_table, draw_from, noise_distribution
from wvstudio.models.optimizers import Gradient
from wvstudio.models.predicting import Gap, LeftPredictor
from wvstudio.models.weights import Shapes, Weights, log_sum_exp, softmax
from wvstudio.settings import Training
from wvstudio.text.passages import Passages
from wvstudio.text.vocabulary import FIRST_WORD, START_ID, UNKNOWN_ID

_PENALISED = ("C", "H", "U", "W")
_CACHED_SCORES = 100_000  # how many stay in the cache through the passes of a softmax
_PENALTY_EVERY = 32  # steps


def shapes(settings: Training, size: int) -> Shapes:
    joined = (settings.order - 1) * settings.dim
    hidden = settings.hidden
    direct = {"W": (size - 1, joined)} if settings.direct else {}
    return {"C": (size, settings.dim), "H": (hidden, joined), "d": (hidden,),
            "U": (size - 1, hidden), "b": (size - 1,), **direct}  # fmt: skip


def forward(w: Weights, histories: Array) -> tuple[Array, Array, Array]:
    """x, the hidden layer, and y."""
    x = w["C"][histories].reshape(len(histories), -1)
    hidden = np.tanh(w["d"] + x @ w["H"].T)
    y = hidden @ w["U"].T
    y += w["b"]
    if "W" in w:
        y += x @ w["W"].T
    return x, hidden, y


def log_probabilities(w: Weights, text: Passages, order: int) -> Array:
    result = np.empty(text.targets)
    rows = max(16, (1 << 21) // text.size)
    for start in range(0, text.targets, rows):
        numbers = np.arange(start, min(start + rows, text.targets))
        windows = text.windows(numbers, order - 1, 0, with_ends=True)
        y = forward(w, windows[:, :-1])[2]
        result[numbers] = y[np.arange(len(y)), windows[:, -1] - 1] - log_sum_exp(y)
    return result


@dataclass(frozen=True)
class Batch:
    histories: Array
    targets: Array  # output rows
    candidates: Array | None  # the sampled output rows; None for the full softmax
    keep_x: Array | None  # dropout: 0 for a silenced unit, else 1 / the share kept
    keep_hidden: Array | None
    penalised: int  # how many examples' worth of the L2 penalty this step carries


class Nplm(Network):
    keeps_best_epoch = True
    with_ends = True

    def __init__(self, settings: Training, text: Passages) -> None:
        super().__init__(settings, text, shapes(settings, text.size))
        counts = text.counts[1:] + 0.1
        self.weights["b"][:] = np.log(counts / counts.sum())  # start from the unigram model
        if settings.samples:
            proposal = noise_distribution(counts)
            self._proposal = alias_table(proposal)
            self._log_expected = np.log(settings.samples * proposal).astype(np.float32)

    def _suits_threads(self) -> bool:
        # A large full softmax is nearly all matrix products, and one batch outlasts a chunk.
        return super()._suits_threads() and (self.settings.samples or self.text.size) <= 2000

    def draw(self, numbers: Array, step: int, generator: np.random.Generator) -> Batch:
        settings = self.settings
        bits = generator.bit_generator.random_raw
        windows = self.text.windows(numbers, settings.order - 1, 0, with_ends=True)
        silenced = round(256 * settings.dropout)

        def keep(width: int) -> Array | None:
            if not silenced:
                return None
            size = len(numbers) * width
            kept = bits(size // 8 + 1).view(np.uint8)[:size].reshape(-1, width) >= silenced
            return kept * np.float32(256 / (256 - silenced))

        candidates = draw_from(self._proposal, bits(settings.samples)) if settings.samples else None
        joined = (settings.order - 1) * settings.dim
        # The penalty touches every row, so a sampled softmax, which touches few, gathers it up.
        every = _PENALTY_EVERY if settings.samples else 1
        penalised = every * len(numbers) if step % every == every - 1 else 0
        return Batch(
            windows[:, :-1],
            windows[:, -1] - 1,
            candidates,
            keep(joined),
            keep(settings.hidden),
            penalised,
        )

    def loss_and_gradients(self, batch: Batch) -> tuple[float, list[Gradient]]:
        w = self.weights
        x = w["C"][batch.histories].reshape(len(batch.targets), -1)
        if batch.keep_x is not None:
            x *= batch.keep_x
        tanh = np.tanh(w["d"] + x @ w["H"].T)
        hidden = tanh if batch.keep_hidden is None else tanh * batch.keep_hidden

        inputs = {"U": hidden, "W": x} if "W" in w else {"U": hidden}
        output = self._full_softmax if batch.candidates is None else self._sampled_softmax
        loss, gradients, back = output(inputs, batch)

        d_sum = back["U"] * (1 - tanh * tanh)
        if batch.keep_hidden is not None:
            d_sum *= batch.keep_hidden
        d_x = d_sum @ w["H"]
        if "W" in w:
            d_x += back["W"]
        if batch.keep_x is not None:
            d_x *= batch.keep_x
        gradients += [
            Gradient("H", d_sum.T @ x),
            Gradient("d", d_sum.sum(axis=0)),
            Gradient("C", d_x.reshape(-1, self.settings.dim), batch.histories.ravel()),
        ]
        if self.settings.l2 and batch.penalised:
            gradients = [self._with_penalty(each, batch.penalised) for each in gradients]
        return loss, gradients

    def _full_softmax(self, inputs: Weights, batch: Batch) -> tuple[float, list[Gradient], Weights]:
        w = self.weights
        true = (np.arange(len(batch.targets)), batch.targets)
        y = inputs["U"] @ w["U"].T
        if "W" in w:
            y += inputs["W"] @ w["W"].T
        true_y = y[true] + w["b"][batch.targets]
        total = np.empty_like(true_y)
        rows = max(1, _CACHED_SCORES // y.shape[1])
        for first in range(0, len(y), rows):
            block = y[first : first + rows]
            part = slice(first, first + rows)
            block += w["b"]
            peak = block.max(axis=1, keepdims=True)
            block -= peak
            true_y[part] -= peak[:, 0]
            total[part] = np.exp(block, out=block).sum(axis=1)
        # The gradient for y is softmax − one-hot, which is now y / total. The small side is divided.
        y[true] -= total
        share = 1 / total[:, None]
        gradients = [Gradient(name, y.T @ (share * values)) for name, values in inputs.items()]
        return (
            float(np.sum(np.log(total) - true_y, dtype=np.float64)),
            [*gradients, Gradient("b", share[:, 0] @ y)],
            {name: share * (y @ w[name]) for name in inputs},
        )

    def _sampled_softmax(
        self, inputs: Weights, batch: Batch
    ) -> tuple[float, list[Gradient], Weights]:
        """The softmax over the true word and the candidates, each less its log expected count."""
        assert batch.candidates is not None
        w = self.weights
        count = len(batch.targets)
        rows = np.concatenate([batch.targets, batch.candidates])
        bias = w["b"][rows] - self._log_expected[rows]
        outputs = {name: w[name][rows] for name in inputs}
        true_y = bias[:count] + sum(
            np.einsum("ij,ij->i", inputs[n], outputs[n][:count]) for n in inputs
        )
        y = inputs["U"] @ outputs["U"][count:].T
        y += bias[count:]
        if "W" in w:
            y += inputs["W"] @ outputs["W"][count:].T
        narrow = rows.astype(np.int32)
        y.ravel()[
            np.flatnonzero(narrow[:count, None] == narrow[count:])
        ] = -np.inf  # no rival to itself
        peak = np.maximum(y.max(axis=1), true_y)
        y -= peak[:, None]
        d_y = np.exp(y, out=y)
        d_true = np.exp(true_y - peak)
        total = d_y.sum(axis=1) + d_true
        d_y *= (1 / total)[:, None]
        d_true = (d_true / total - 1)[:, None]
        gradients = [Gradient("b", np.concatenate([d_true[:, 0], d_y.sum(axis=0)]), rows)]
        gradients += [
            Gradient(name, np.concatenate([d_true * values, d_y.T @ values]), rows)
            for name, values in inputs.items()
        ]
        back = {name: d_true * each[:count] + d_y @ each[count:] for name, each in outputs.items()}
        return float(np.sum(np.log(total) + peak - true_y, dtype=np.float64)), gradients, back

    def _with_penalty(self, gradient: Gradient, examples: int) -> Gradient:
        """Adds the gradient of l2 × ‖θ‖² for each example. The loss that is shown leaves it out."""
        if gradient.name not in _PENALISED:
            return gradient
        values = 2 * self.settings.l2 * examples * self.weights[gradient.name]
        rows, merged = gradient.merged()
        values[rows] += merged
        return Gradient(gradient.name, values)

    def measure(self, text: Passages) -> tuple[float, int]:
        return -float(
            log_probabilities(self.weights, text, self.settings.order).sum()
        ), text.targets

    def heldout_words(self) -> int:
        cost = self.text.size / (self.settings.samples or self.text.size)
        return max(5_000, int(self.examples / cost / 4))

    def heldout_slice(self) -> int:
        return max(50, 4_000_000 // self.text.size)


class NplmPredictor(LeftPredictor):
    def _history(self, gap: Gap) -> Array:
        read = gap.ids[self.reads(gap)]
        padding = START_ID if gap.ids[0] == START_ID and gap.blank else UNKNOWN_ID
        return np.concatenate([np.full(self.reach - len(read), padding), read])

    def answer(self, gap: Gap) -> Array:
        return softmax(forward(self.weights, self._history(gap)[None])[2][0])

    def remarks(self, gap: Gap) -> list[str]:
        if gap.blank < self.reach and not (gap.blank and gap.ids[0] == START_ID):
            return [tr("The words hidden by “...” are read as unknown.")]
        return []

    def probabilities(self, text: Passages) -> Array:
        return np.exp(log_probabilities(self.weights, text, self.settings.order))

    def explain(self, gap: Gap, word: int) -> Explanation:
        history = self._history(gap)
        w = self.weights
        (x,), (hidden,), (y,) = forward(w, history[None])
        labels = self.names(history)
        name = self.words[word]
        row = word - self.first
        terms = [w["b"][row], w["U"][row] @ hidden, w["W"][row] @ x if "W" in w else 0, y[row]]
        return Explanation([
            explaining.one_hot(labels, history, len(self.words)),
            Stage("vectors", tr("× C picks each word's vector"), labels, x.reshape(len(labels), -1)),
            explaining.vector("x", tr("Joined end to end"), "x", x),
            explaining.vector("hidden", tr("The hidden layer, tanh(d + H x)"), "h", hidden),
            explaining.vector("scores", tr("A score for every word, b + U h + W x"), "y", y),
            Stage("terms", tr("This word's score"), [name], np.array([terms]), ("b", "U h", "W x", "y")),
            explaining.normalisation(name, y, row),
        ])  # fmt: skip

    def vectors(self) -> dict[str, Array]:
        return {"input": self.weights["C"][FIRST_WORD:]}


def _defaults(given: Training, words: int, size: int) -> dict[str, Any]:
    tiny = size < 100
    large = words > 400_000
    sgd = given.optimizer == "sgd"
    return {
        "order": 3 if tiny else 5 if large else 4,
        "dim": 10 if tiny else 100 if large else 50,
        "hidden": 20 if tiny else 200 if large else 100,
        "epochs": int(np.clip(round(300 / words**0.265), 1, 300)) if words < 5e6 else 1,
        "direct": False,
        "samples": 0 if size < 2000 or sgd else 512,
        "optimizer": "adagrad",
        "dropout": 0.0 if tiny or sgd else 0.1 if words > 5e6 else 0.3,
        "l2": 1e-5 if sgd else 0.0 if tiny else min(2 / words, 1e-4),
        "learning_rate": 0.01 if sgd else 0.1,
        "batch": 8 if words < 1000 else 32 if sgd or words < 20_000 else 512 if large else 256,
    }


def _flops(settings: Training, size: int) -> float:
    joined = (settings.order - 1) * settings.dim
    outputs = (settings.samples or size) * (settings.hidden + joined * settings.direct + 20)
    return 6 * (joined * settings.hidden + outputs)


FAMILY = Family(
    name="nplm",
    title=later("NPLM"),
    formula="P(w | left) = softmax(y)<sub>w</sub><br>y = b + W x + U tanh(d + H x)",
    about=later("Bengio's neural model joins the vectors of the last n − 1 words into x."),
    model=Nplm,
    predictor=NplmPredictor,
    defaults=_defaults,
    shapes=shapes,
    flops=_flops,
)
