"""What the NPLM and SENNA share: shuffled batches, and a step along the gradient."""

import copy
import math
from abc import abstractmethod
from collections.abc import Sequence
from typing import Any, ClassVar

import numpy as np

from wvstudio.common import Array, has_numba
from wvstudio.models import optimizers
from wvstudio.models.model import Example
from wvstudio.models.networks.batch_learner import THREADED_BATCH, BatchLearner
from wvstudio.models.optimizers import Gradient
from wvstudio.models.weights import Shapes, Weights
from wvstudio.settings import Training
from wvstudio.text.passages import Passages
from wvstudio.text.vocabulary import FIRST_WORD

_GOLDEN = (math.sqrt(5) - 1) / 2
_MOST_THREADS = 4  # with a batch for each of more, their steps would be stale


class Network(BatchLearner):
    with_ends: bool  # whether `</s>` is a target
    # Factors on Adagrad's learning rate, by array.
    learning_rate_scales: ClassVar[dict[str, float]] = {}

    def __init__(self, settings: Training, text: Passages, shapes: Shapes) -> None:
        super().__init__(settings, text)
        self.examples = text.targets if self.with_ends else text.words
        generator = self.generator()
        self.weights = {
            name: self.initial(name, shape, generator) for name, shape in shapes.items()
        }
        for name, shape in self.optimizer_shapes(settings, self.weights).items():
            self.optimizer_state[name] = np.zeros(shape, np.float32)
        self._adagrad = optimizers.adagrad
        if self.is_compiled(settings):
            from wvstudio.models.networks.optimizer_kernels import adagrad

            self._adagrad = adagrad
            if self._suits_threads() and self.threads <= _MOST_THREADS:
                self.take_batches_in_parallel(self.threads)

    @classmethod
    def is_compiled(cls, settings: Training) -> bool:
        # Only the optimiser is compiled, so this holds for any network.
        return settings.optimizer == "adagrad" and settings.engine == "auto" and has_numba()

    @classmethod
    def optimizer_shapes(cls, settings: Training, weights: Weights) -> Shapes:
        """Adagrad keeps one sum of squared gradients for each row."""
        is_adagrad = settings.optimizer == "adagrad"
        return {name: array.shape[:1] for name, array in weights.items() if is_adagrad}

    def start_from(self, rows: Array, vectors: Array) -> None:
        self.weights["C"][rows + FIRST_WORD] = vectors

    def _suits_threads(self) -> bool:
        return self.batch >= THREADED_BATCH

    def initial(self, name: str, shape: tuple[int, ...], generator: np.random.Generator) -> Array:
        if len(shape) == 1 or name == "W":
            return np.zeros(shape, np.float32)
        bound = 0.1 if name == "C" else 1 / math.sqrt(shape[1])
        return (generator.random(shape, np.float32) * 2 - 1) * bound

    @abstractmethod
    def draw(self, numbers: Array, step: int, generator: np.random.Generator) -> Any:
        """A batch: the numbered examples, with every random choice made."""

    def negative_ids(self, batch: Any) -> Sequence[int]:
        """The ids of a batch's negative samples."""
        return ()

    def epoch_order(self, epoch: int) -> tuple[int, int]:
        """Position p is example (stride × p + offset) mod N: a shuffle that needs no memory."""
        generator = self.generator(epoch)
        stride = int(self.examples * (_GOLDEN + generator.uniform(-0.1, 0.1)))
        while math.gcd(stride, self.examples) != 1:
            stride += 1
        offset = int(generator.integers(self.examples))
        if self.batch == 1 and self.examples < 10_000 and epoch == 0:
            return 1, 0  # reading order, as a student who steps through the text meets it
        return stride, offset

    def train_batch(
        self, epoch: int, first: int, stop: int, order: tuple[int, int]
    ) -> tuple[float, int]:
        stride, offset = order
        steps = np.arange(min(self.batch, stop - first))
        numbers = (steps * stride + (first * stride + offset) % self.examples) % self.examples
        generator = self.generator(epoch, first)
        batch = self.draw(np.sort(numbers), first // self.batch, generator)
        loss, gradients = self.loss_and_gradients(self.with_unknowns(batch, generator))
        self.descend(gradients, self.learning_rate_at(epoch, first))
        return loss, len(steps)

    def with_unknowns(self, batch: Any, generator: np.random.Generator) -> Any:
        """For a language model: see `StandIns`."""
        return batch

    def descend(self, gradients: list[Gradient], learning_rate: float) -> None:
        if not self.optimizer_state:
            optimizers.sgd(self.weights, gradients, learning_rate)
            return
        for each in gradients:
            rate = learning_rate * self.learning_rate_scales.get(each.name, 1)
            self._adagrad(self.weights, self.optimizer_state, each, rate)

    def example(self, sentence: Passages, number: int, epoch: int, step: int) -> Example:
        on_sentence = copy.copy(self)
        on_sentence.text = sentence
        batch = on_sentence.draw(np.array([number]), step, self.generator(epoch, step))
        return Example(batch, self.negative_ids(batch))
