"""SENNA, of Collobert and Weston 2008, "A unified architecture for natural language processing".

    x = the rows of C for a window of 2c + 1 words, joined
    f(x) = a · hardtanh(d + H x)
    loss = max(0, 1 − f(x) + f(x′)), where x′ has a random word in the centre

With m dimensions and h hidden units:

    C    (|V|, m)            the word vectors
    H    (h, (2c + 1) m)     d    (h,)     a    (h,)
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from wvstudio.common import Array, Check
from wvstudio.i18n import tr, tr_noop
from wvstudio.models.diagram import Diagram
from wvstudio.models.explanation import Explanation, Stage, one_row, vector
from wvstudio.models.family import Family, Notation
from wvstudio.models.model import Example
from wvstudio.models.networks import diagrams
from wvstudio.models.networks.network import Network
from wvstudio.models.optimizers import Gradient
from wvstudio.models.predictor import Cloze, Metric, Predictor
from wvstudio.models.weights import Shapes, Weights, softmax
from wvstudio.settings import Training
from wvstudio.text.passages import Passages
from wvstudio.text.vocabulary import FIRST_WORD, START_ID, UNKNOWN_ID


def shapes(settings: Training, size: int) -> Shapes:
    joined = (2 * settings.window + 1) * settings.dim
    hidden = settings.hidden
    return {"C": (size, settings.dim), "H": (hidden, joined), "d": (hidden,), "a": (hidden,)}


def forward(w: Weights, windows: Array) -> tuple[Array, Array, Array]:
    """x, the hidden layer, and f."""
    x = w["C"][windows].reshape(len(windows), -1)
    hidden = np.clip(w["d"] + x @ w["H"].T, -1, 1)
    return x, hidden, hidden @ w["a"]


@dataclass(frozen=True)
class Batch:
    true: Array
    corrupted: Array  # the same windows, with a random word in the centre


def draw_pairs(
    text: Passages, numbers: Array, window: int, generator: np.random.Generator
) -> Batch:
    true = text.windows(numbers, window, window, with_ends=False)
    corrupted = true.copy()
    corrupted[:, window] = generator.integers(UNKNOWN_ID, text.size, len(true))
    return Batch(true, corrupted)


def margins(w: Weights, text: Passages, window: int, check: Check = lambda: None) -> Array:
    """f(true) − f(corrupted) for each window of a text, against the same random words every time."""
    generator = np.random.default_rng(0)
    parts = []
    for start in range(0, text.words, 4096):
        check()
        batch = draw_pairs(text, np.arange(start, min(start + 4096, text.words)), window, generator)
        parts.append(forward(w, batch.true)[2] - forward(w, batch.corrupted)[2])
    return np.concatenate(parts)


class Senna(Network):
    with_ends = False
    # Adagrad's first steps move each weight by the whole learning rate, which would saturate hardtanh.
    learning_rate_scales = {"C": 3.0, "H": 0.05, "d": 0.02, "a": 0.5}

    def __init__(self, settings: Training, text: Passages) -> None:
        super().__init__(settings, text, shapes(settings, text.size))
        root = settings.hidden**0.5
        self.weights["a"][:] = self.generator(0, 0, 0).uniform(-1, 1, settings.hidden) / root
        # With every unit at a corner of hardtanh, centre and context interact from the first step.
        # From the straight part, the model settles on word frequency alone.
        self.weights["d"][:] = np.resize([1, -1], settings.hidden)

    def draw(self, numbers: Array, step: int, generator: np.random.Generator) -> Batch:
        return draw_pairs(self.text, numbers, self.settings.window, generator)

    def negative_ids(self, batch: Batch) -> list[int]:
        return batch.corrupted[:, self.settings.window].tolist()

    def example(self, sentence: Passages, number: int, epoch: int, step: int) -> Example:
        """A draw of the true word itself teaches nothing, so it is drawn again."""
        while True:
            made = super().example(sentence, number, epoch, step)
            if not np.array_equal(made.batch.true, made.batch.corrupted):
                return made
            epoch += 1

    def loss_and_gradients(self, batch: Batch) -> tuple[float, list[Gradient]]:
        w = self.weights
        count = len(batch.true)
        windows = np.concatenate([batch.true, batch.corrupted])
        x, hidden, f = forward(w, windows)
        losses = np.maximum(0, 1 - f[:count] + f[count:])
        # Only the pairs that miss the margin have a gradient.
        missed = np.flatnonzero(np.tile(losses > 0, 2))
        d_f = np.where(missed < count, -1, 1).astype(x.dtype)
        x = x[missed]
        hidden = hidden[missed]
        d_sum = d_f[:, None] * w["a"] * (np.abs(hidden) < 1)
        gradients = [
            Gradient("a", d_f @ hidden),
            Gradient("d", d_sum.sum(axis=0)),
            Gradient("H", d_sum.T @ x),
            Gradient("C", (d_sum @ w["H"]).reshape(-1, self.settings.dim), windows[missed].ravel()),
        ]
        return float(losses.sum(dtype=np.float64)), gradients if len(missed) else []

    def measure(self, text: Passages) -> tuple[float, int]:
        losses = np.maximum(0, 1 - margins(self.weights, text, self.settings.window))
        return float(losses.sum(dtype=np.float64)), text.words


class SennaPredictor(Predictor):
    kind = "score"
    first = FIRST_WORD

    def reads(self, cloze: Cloze) -> list[int]:
        return cloze.around(self.settings.window)

    def _window(self, cloze: Cloze, centre: int) -> Array:
        window = cloze.window(self.settings.window, UNKNOWN_ID)
        window[self.settings.window] = centre
        return window

    @cached_property
    def _centre_terms(self) -> Array:
        """What each word adds to H x when it stands in the centre."""
        first = self.settings.window * self.settings.dim
        return self.weights["C"] @ self.weights["H"][:, first : first + self.settings.dim].T

    def prepare(self, check: Check) -> None:
        _ = self._centre_terms  # now, and not at the first keystroke

    def answer(self, cloze: Cloze) -> Array:
        """`forward` for every word at once. Only the centre's part of H x differs between them."""
        w = self.weights
        x = w["C"][self._window(cloze, START_ID)].ravel()
        around = w["d"] + w["H"] @ x - self._centre_terms[START_ID]
        blocks = np.array_split(self._centre_terms[self.first :], 1 + len(self.words) // 2000)
        return np.concatenate([np.clip(block + around, -1, 1) @ w["a"] for block in blocks])

    def ordinary_answers(self, clozes: Sequence[Cloze]) -> Array:
        """No probabilities of the model's, but shares that keep the order of its scores."""
        return softmax(np.array([self.answer(cloze) for cloze in clozes], np.float64))

    def explain(self, cloze: Cloze, word: int) -> Explanation:
        window = self._window(cloze, word)
        _, h, f = forward(self.weights, window[None])
        about_window = tr("The window's vectors, joined into x")
        about_score = tr("The score is a · h. It ranks words, and is no probability.")
        return Explanation([
            Stage("vectors", about_window, self.names(window), self.weights["C"][window]),
            vector("hidden", tr("The hidden layer, hardtanh(d + H x)"), "h", h[0]),
            vector("a", tr("The output weights"), "a", self.weights["a"]),
            one_row("score", about_score, self.words[word], {"f": f[0]}),
        ])  # fmt: skip

    def diagram(self, cloze: Cloze, word: int, negative_ids: Sequence[int] = ()) -> Diagram:
        centres = (word, negative_ids[0] if negative_ids else UNKNOWN_ID)
        windows = np.array([self._window(cloze, centre) for centre in centres])
        return diagrams.senna(self, windows, *forward(self.weights, windows))

    def measure(self, text: Passages, check: Check) -> Metric:
        """The share of windows whose true centre beats a uniformly drawn word."""
        share = float(np.mean(margins(self.weights, text, self.settings.window, check) > 0))
        return Metric("ranking", share, 1 - share)

    def vectors(self) -> dict[str, Array]:
        return {"input": self.weights["C"][FIRST_WORD:]}


def _defaults(given: Training, words: int, size: int) -> dict[str, Any]:
    tiny = size < 100
    return {
        "dim": 10 if tiny else 50,
        "hidden": 20 if tiny else 100,
        "window": 2,
        "epochs": int(np.clip(round(600 / words**0.3), 1, 200)) if words < 5e6 else 2,
        "optimizer": "adagrad",
        "learning_rate": 0.01 if given.optimizer == "sgd" else 0.1,
        "batch": 8 if words < 1000 else 32 if given.optimizer == "sgd" or words < 20_000 else 512,
    }


FAMILY = Family(
    name="senna",
    title=tr_noop("SENNA"),
    formula=Notation(
        (r"f(x) = a \cdot \text{hardtanh}(d + H x)", r"L = \max(0,\; 1 - f(x) + f(x'))"),
        tr_noop(
            "f scores a window's joined vectors x, with the weights a and H and the bias d. L is the loss, and x′ has a random centre."
        ),
    ),
    about=tr_noop("Learns to score a true window above a corrupted one."),
    model=Senna,
    predictor=SennaPredictor,
    defaults=_defaults,
    shapes=shapes,
    flops=lambda settings, size: 12 * (2 * settings.window + 1) * settings.dim * settings.hidden,
    loss=tr_noop("ranking loss"),
)
