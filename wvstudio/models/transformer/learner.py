"""How the transformer learns: whole sentences at a step, with Adam."""

import math
from dataclasses import dataclass, replace

import numpy as np

from wvstudio.common import Array, has_numba
from wvstudio.errors import StudioError
from wvstudio.i18n import tr
from wvstudio.models import optimizers
from wvstudio.models.model import Example
from wvstudio.models.networks.batch_learner import THREADED_BATCH, BatchLearner, dropout_factors
from wvstudio.models.networks.softmax_loss import Proposal, Sample, full_softmax, sampled_softmax
from wvstudio.models.networks.unknowns import StandIns
from wvstudio.models.optimizers import Gradient
from wvstudio.models.start import LENGTH
from wvstudio.models.transformer import language_model
from wvstudio.models.transformer.language_model import Dropout, backward, forward, reach, scores
from wvstudio.models.transformer.pieces import Pieces, longest_piece
from wvstudio.models.weights import Shapes, Weights, log_sum_exp
from wvstudio.settings import Training
from wvstudio.text.passages import Passages, ranges
from wvstudio.text.vocabulary import FIRST_WORD

_WARM_UP_STEPS = 100
_MOST_THREADS = 2  # each more makes every step staler, which Adam bears less well than Adagrad
_PLACES_AT_ONCE = 1024  # when a text is scored
_SCORES_AT_ONCE = 1 << 20


def log_probabilities(w: Weights, settings: Training, text: Passages) -> Array:
    """Of every target. A piece also reads all that can bear on it, so the cuts change nothing."""
    result = np.empty(text.targets)
    if not len(text):
        return result
    pieces = Pieces.of(text, longest_piece(settings.context), reach(settings) - 1)
    bounds = np.unique(pieces.bounds(_PLACES_AT_ONCE))
    rows = max(16, _SCORES_AT_ONCE // text.size)
    for part in map(pieces.select, map(slice, bounds, bounds[1:])):
        ids, places, targets = part.padded()
        h = forward(w, settings.layers, ids).h[places]
        numbers = ranges(part.firsts, part.firsts + part.counts)
        for first in range(0, len(h), rows):
            some = slice(first, first + rows)
            y = scores(w, h[some])
            result[numbers[some]] = y[np.arange(len(y)), targets[some] - 1] - log_sum_exp(y)
    return result


def _initial(name: str, shape: tuple[int, ...], generator: np.random.Generator) -> Array:
    if name in ("g", "b"):
        return np.ones(shape, np.float32)
    if name == "C":
        return 0.05 * generator.standard_normal(shape, np.float32)
    if name.endswith(".B"):
        # Each head starts with a slight liking for near words, the first head most. With a strong
        # one, it seldom learns to read a far word.
        slopes = np.geomspace(0.1, 0.003, shape[1])
        return -np.outer(np.arange(shape[0]), slopes).astype(np.float32)
    return (generator.random(shape, np.float32) * 2 - 1) / math.sqrt(shape[0])


@dataclass(frozen=True)
class Batch:
    ids: Array  # (sentences, T)
    places: Array  # those of the flattened ids that predict a target
    targets: Array  # output rows
    sample: Sample | None  # None for the full softmax
    dropout: Dropout | None


class Transformer(BatchLearner):
    keeps_best_epoch = True
    steps_every_row = True

    def __init__(self, settings: Training, text: Passages) -> None:
        super().__init__(settings, text)
        self.examples = text.targets
        # Adam's steps are bounded, so a rate that is far too large shows only as a loss that is
        # far worse than that of guessing.
        self.absurd_loss = 2 * math.log(text.size) + 10
        generator = self.generator()
        for name, shape in language_model.shapes(settings, text.size).items():
            self.weights[name] = _initial(name, shape, generator)
        for name, shape in self.optimizer_shapes(settings, self.weights).items():
            self.optimizer_state[name] = np.zeros(shape, np.float32)
        self._stand_ins = StandIns(text)
        counts = self._stand_ins.counts[1:] + 0.1
        self.weights["b"][:] = np.log(counts / counts.sum())  # start from the unigram model
        self.proposal = Proposal(counts, settings.samples) if settings.samples else None
        self._pieces = Pieces.of(text, longest_piece(settings.context))
        self._bounds = self._pieces.bounds(self.batch)
        self._epochs: dict[int, tuple[Pieces, Array]] = {}
        self._adam = optimizers.adam
        if self.is_compiled(settings):
            from wvstudio.models.networks.optimizer_kernels import adam

            self._adam = adam
        # A large full softmax is nearly all matrix products, which BLAS's own threads share well.
        if self.batch >= THREADED_BATCH and (settings.samples or text.size) <= 4000:
            self.take_batches_in_parallel(min(self.threads, _MOST_THREADS))

    @classmethod
    def check_settings(cls, settings: Training) -> None:
        if settings.dim == 1:
            raise StudioError(
                tr(
                    "A transformer cannot learn in one dimension, since its norm turns a single "
                    "number into 0. Choose more dimensions, such as 8."
                ),
                flag="--dim",
            )
        if settings.dim % settings.heads:
            raise StudioError(
                tr(
                    "{dim} dimensions cannot be shared evenly among {heads} heads. "
                    "Choose dimensions that the heads divide, such as {better}.",
                    dim=settings.dim,
                    heads=settings.heads,
                    better=math.ceil(settings.dim / settings.heads) * settings.heads,
                ),
                flag="--dim",
            )

    @classmethod
    def is_compiled(cls, settings: Training) -> bool:
        return settings.engine == "auto" and has_numba()

    @classmethod
    def optimizer_shapes(cls, settings: Training, weights: Weights) -> Shapes:
        return optimizers.adam_shapes(weights)

    def start_from(self, rows: Array, vectors: Array) -> None:
        self.weights["C"][rows + FIRST_WORD] = vectors / LENGTH  # longer ones give wild scores

    def learning_rate_at(self, epoch: int, position: int) -> float:
        """It first rises from 0, while Adam's averages are still rough."""
        steps = (epoch * self.examples + position) / self.batch + 1
        warm_up = min(_WARM_UP_STEPS, self.settings.epochs * self.examples / self.batch / 10)
        return super().learning_rate_at(epoch, position) * min(1, steps / warm_up)

    def epoch_order(self, epoch: int) -> tuple[Pieces, Array]:
        """Which pieces share a batch, and the order of the batches."""
        if epoch not in self._epochs:
            generator = self.generator(epoch)
            order = generator.permutation(len(self._bounds) - 1)
            self._epochs = {epoch: (self._pieces.shuffled(generator), order)}
        return self._epochs[epoch]

    def pieces_at(self, position: int, order: tuple[Pieces, Array]) -> Pieces:
        pieces, batches = order
        number = batches[position // self.batch]
        return pieces.select(slice(*self._bounds[number : number + 2]))

    def train_batch(
        self, epoch: int, first: int, stop: int, order: tuple[Pieces, Array]
    ) -> tuple[float, int]:
        chosen = self.pieces_at(first, order)
        if not len(chosen.firsts):  # a sentence longer than a batch took this one's share
            return 0.0, 0
        generator = self.generator(epoch, first)
        batch = self.draw(chosen, generator)
        ids = self._stand_ins.replace(batch.ids, generator)
        targets = self._stand_ins.replace(batch.targets + 1, generator) - 1
        batch = replace(batch, ids=ids, targets=targets)
        loss, gradients = self.loss_and_gradients(batch)
        self.descend(gradients, self.learning_rate_at(epoch, first))
        return loss, len(batch.targets)

    def draw(self, pieces: Pieces, generator: np.random.Generator) -> Batch:
        """A batch, with every random choice made."""
        settings = self.settings
        ids, places, targets = pieces.padded()
        sample = self.proposal.draw(generator) if self.proposal else None
        dropout = None
        if settings.dropout:
            x = dropout_factors(generator, settings.dropout, ids.size, settings.dim)
            h = dropout_factors(generator, settings.dropout, ids.size, settings.dim)
            # Whole words are dropped too, so that no sentence can be learned by heart.
            dropout = Dropout(x * dropout_factors(generator, settings.dropout / 2, ids.size, 1), h)
        return Batch(ids, places, targets - 1, sample, dropout)

    def example(self, sentence: Passages, number: int, epoch: int, step: int) -> Example:
        lead_in = min(number, reach(self.settings) - 1)
        piece = Pieces(sentence, np.array([number]), np.array([1]), np.array([lead_in]))
        batch = self.draw(piece, self.generator(epoch, step))
        return Example(batch, (batch.sample.rows + 1).tolist() if batch.sample else [])

    def loss_and_gradients(self, batch: Batch) -> tuple[float, list[Gradient]]:
        w = self.weights
        saved = forward(w, self.settings.layers, batch.ids, batch.dropout)
        h = saved.h[batch.places]

        layer = {"C": w["C"][1:], "b": w["b"]}
        if batch.sample is None:
            output = full_softmax(layer, {"C": h}, scores(w, h), batch.targets)
        else:
            assert self.proposal
            y = scores(w, h, batch.sample.rows)
            expected = self.proposal.log_expected
            output = sampled_softmax(layer, {"C": h}, y, batch.targets, batch.sample, expected)

        d_h = np.zeros_like(saved.h)
        d_h[batch.places] = output.for_inputs["C"]
        d_read, others = backward(w, d_h, saved, batch.dropout)

        # C has two jobs, so its gradient has rows from scoring words and rows from reading them.
        scoring = {each.name: each for each in output.gradients}
        scored = np.arange(len(w["b"])) if scoring["C"].rows is None else scoring["C"].rows
        rows = np.concatenate([scored + 1, batch.ids.ravel()])
        return output.loss, [
            Gradient("C", np.concatenate([scoring["C"].values, d_read]), rows),
            scoring["b"],
            *(Gradient(name, values) for name, values in others.items()),
        ]

    def descend(self, gradients: list[Gradient], learning_rate: float) -> None:
        settings = self.settings
        self.optimizer_state["steps"] += 1
        number = float(self.optimizer_state["steps"][0])
        for each in gradients:
            # Decay would pull b, g and B from their sound starts towards 0.
            decay = settings.weight_decay if each.name == "C" or ".W_" in each.name else 0.0
            # Another thread's step makes this gradient stale, which the blocks bear badly.
            slower = self.parallel_batches if ".W_" in each.name else 1
            step = optimizers.AdamStep(
                number, learning_rate / slower, settings.momentum, decay * slower
            )
            self._adam(self.weights, self.optimizer_state, each, step)

    def measure(self, text: Passages) -> tuple[float, int]:
        return -float(log_probabilities(self.weights, self.settings, text).sum()), text.targets

    def heldout_words(self) -> int:
        cost = self.text.size / (self.settings.samples or self.text.size)
        return max(5_000, int(self.examples / cost / 4))

    def heldout_slice(self) -> int:
        return int(np.clip(4_000_000 // self.text.size, 50, 1000))
