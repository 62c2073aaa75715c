"""A model learns from a text, by counting or by steps. It belongs to the training thread."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np

from wvstudio.common import Array, usable_threads
from wvstudio.models.optimizers import Gradient, sgd
from wvstudio.models.weights import Shapes, Weights
from wvstudio.settings import Training
from wvstudio.text.passages import Passages

# Multiplications. On smaller products BLAS's threads mostly wait, and for long if a core is busy.
_THREADED_PRODUCT = 20_000_000


@dataclass(frozen=True)
class Example:
    """One word of a sentence as a batch of its own, for a step that is shown."""

    batch: Any  # what `loss_and_gradients` takes
    negative_ids: Sequence[int] = ()  # the negative samples, if the step draws any


class Model:
    def __init__(self, settings: Training, text: Passages) -> None:
        self.settings = settings
        self.text = text
        self.weights: Weights = {}

    @classmethod
    def is_compiled(cls, settings: Training) -> bool:
        """Whether training with these settings uses a compiled kernel."""
        return False

    @classmethod
    def check_settings(cls, settings: Training) -> None:
        """Refuses resolved settings that cannot work together."""

    @classmethod
    def unused_settings(cls, settings: Training) -> set[str]:
        """Those of the model's settings that the others leave without effect."""
        return set()

    @classmethod
    def can_resume_from(cls, settings: Training, weights: Weights, state: Weights) -> bool:
        """Whether stored weights and training state fit together."""
        return True


class CountModel(Model, ABC):
    """A model that is made in one pass. It may have word vectors too."""

    def __init__(self, settings: Training, text: Passages) -> None:
        super().__init__(settings, text)
        self.notes: list[str] = []  # for the user

    @abstractmethod
    def count(self) -> Iterator[float]:
        """Fills `weights`, yielding the share done."""


class Learner(Model, ABC):
    """A model that learns by steps. Its draws depend only on the seed, epoch and position."""

    keeps_best_epoch: ClassVar[bool] = False
    steps_every_row: ClassVar[bool] = False  # even those that have no gradient
    start_epochs: ClassVar[float] = 1.0  # the share of its usual epochs, from pretrained vectors
    demo_learning_rate_scale: ClassVar[float] = 1.0  # used after `randomise_weights`
    examples: int  # in an epoch
    parallel_batches = 1  # how many it works on at once
    absurd_loss = 1e4  # for one term; a bounded layer can blow up without ever reaching NaN

    def __init__(self, settings: Training, text: Passages) -> None:
        super().__init__(settings, text)
        self.batch = settings.batch  # `learn` is given whole batches
        self.optimizer_state: Weights = {}
        self.threads = usable_threads(settings.threads)  # a run may come from a bigger machine
        largest_product = self.batch * text.size * (settings.hidden or settings.dim or 1)
        self.blas_threads = self.threads if largest_product >= _THREADED_PRODUCT else 1

    @classmethod
    def optimizer_shapes(cls, settings: Training, weights: Weights) -> Shapes:
        """The arrays of `optimizer_state`, which are saved with a run. Plain SGD has none."""
        return {}

    @classmethod
    def can_resume_from(cls, settings: Training, weights: Weights, state: Weights) -> bool:
        optimizer = cls.optimizer_shapes(settings, weights)
        shapes = {f"memory/{name}": shape for name, shape in optimizer.items()}
        for name, array in weights.items():
            if name != "counts" and array.dtype != np.float32:
                return False
            shapes[f"best/{name}"] = shapes[f"last/{name}"] = array.shape
        return all(shapes.get(name) == array.shape for name, array in state.items())

    @abstractmethod
    def learn(self, epoch: int, start: int, stop: int) -> tuple[float, int]:
        """Trains on these positions. Returns the summed loss and the number of terms in it."""

    @abstractmethod
    def measure(self, text: Passages) -> tuple[float, int]:
        """The same loss on another text, without learning."""

    @abstractmethod
    def example(self, sentence: Passages, number: int, epoch: int, step: int) -> Example:
        """For the sentence's numbered word, with its whole window and with training's own draws."""

    @abstractmethod
    def loss_and_gradients(self, batch: Any) -> tuple[float, list[Gradient]]:
        """The batch's summed loss."""

    def with_even_noise(self, batch: Any, epoch: int, step: int) -> tuple[Any, int]:
        """Copies of an example whose noise words come in their expected shares, and how many."""
        return batch, 1

    def descend(self, gradients: list[Gradient], learning_rate: float) -> None:
        sgd(self.weights, gradients, learning_rate)

    def load_kernels(self) -> None:  # noqa: B027 (optional)
        """Compiles what `learn` needs, or takes it from the cache, before the clock starts."""

    def randomise_weights(self) -> None:  # noqa: B027 (optional)
        """Draws larger starting weights, so that a student can see the first steps move them."""

    @abstractmethod
    def start_from(self, rows: Array, vectors: Array) -> None:
        """Before training, gives these ordinary words these input vectors."""

    def update_derived_weights(self) -> None:  # noqa: B027 (optional)
        """Works out any weights that follow from the trained ones, before they are looked at."""

    def heldout_words(self) -> int:
        """How many held-out words can be measured after every epoch without slowing training."""
        return max(10_000, self.examples // 50)

    def heldout_slice(self) -> int:
        """How many of them to measure at once, so that Stop stays prompt."""
        return 2000

    def close(self) -> None:  # noqa: B027 (optional)
        """Ends any threads."""

    def learning_rate_at(self, epoch: int, position: int) -> float:
        """Falls linearly from the learning rate to nearly 0."""
        done = (epoch + position / self.examples) / self.settings.epochs
        return self.settings.learning_rate * max(1 - done, 1e-4)

    def generator(self, *key: int) -> np.random.Generator:
        """Random numbers that depend only on the seed and on a key, such as (epoch, position)."""
        return np.random.Generator(np.random.SFC64([self.settings.seed, len(key), *key]))
