"""What every model offers. A model learns and is mutable; a predictor answers and is not."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np

from wvstudio.common import Array
from wvstudio.settings import Training
from wvstudio.text.passages import Passages
from wvstudio.text.vocabulary import END_ID, START_ID

Weights = dict[str, Array]
Shapes = dict[str, tuple[int, ...]]


@dataclass(frozen=True)
class Gap:
    """A sentence with a blank. `ids` has `<s>` and `</s>` where the sentence's ends are known."""

    ids: Array
    blank: int


@dataclass(frozen=True)
class Stage:
    """One stage of an answer's arithmetic. Without `columns`, its rows are vectors."""

    key: str
    title: str
    labels: Sequence[str]
    values: Array
    columns: tuple[str, ...] = ()


@dataclass(frozen=True)
class Explanation:
    stages: list[Stage]
    evidence: tuple[int, ...] = ()  # the longest run of ids in the text that backs the answer


@dataclass(frozen=True)
class Example:
    """One training example: what the model reads, the word it should say, and where that is."""

    gap: Gap
    target: int
    place: int  # in the corpus; one past the sentence for `</s>`


class Predictor(ABC):
    kind: ClassVar[str] = "probability"
    first: ClassVar[int] = START_ID + 1  # the lowest id that it can predict

    def __init__(self, settings: Training, weights: Weights, words: Sequence[str]) -> None:
        self.settings = settings
        self.weights = weights
        self.words = words

    @abstractmethod
    def reads(self, gap: Gap) -> list[int]:
        """The places in the sentence that the answer depends on."""

    @abstractmethod
    def answer(self, gap: Gap) -> Array:
        """A value for each id from `first` on."""

    @abstractmethod
    def explain(self, gap: Gap, word: int) -> Explanation: ...

    def remarks(self, gap: Gap) -> list[str]:
        return []

    def prepare(self, check: Callable[[], None]) -> None:  # noqa: B027 (optional)
        """Does slow work that makes later answers better. `check` may raise, to cancel."""

    def vectors(self) -> dict[str, Array]:
        """The word vectors by kind, from the first ordinary word on. Count models have none."""
        return {}

    def parameter_count(self) -> int:
        return sum(array.size for name, array in self.weights.items() if name != "counts")

    def names(self, ids: Sequence[int] | Array) -> list[str]:
        return [self.words[each] for each in ids]


class LeftPredictor(Predictor):
    """Reads only the left side, so it gives sentences a probability."""

    @property
    def reach(self) -> int:
        return self.settings.order - 1

    def reads(self, gap: Gap) -> list[int]:
        return list(range(max(0, gap.blank - self.reach), gap.blank))

    @abstractmethod
    def probabilities(self, text: Passages) -> Array:
        """P of every word and every `</s>` of the text, in order."""


class Counter(ABC):
    """A model that is counted in one pass."""

    def __init__(self, settings: Training, text: Passages) -> None:
        self.settings = settings
        self.text = text
        self.weights: Weights = {}
        self.notes: list[str] = []

    @abstractmethod
    def count(self) -> Iterator[float]:
        """Fills `weights`, yielding the share done."""


class Learner(ABC):
    """A model that learns by steps. Its draws depend only on the seed, epoch and position."""

    keeps_best_epoch: ClassVar[bool] = False
    examples: int  # in an epoch
    weights: Weights
    memory: Weights  # the optimiser's
    batch: int  # `learn` is given whole batches
    blas_threads: int
    parallel_batches = 1  # how many it works on at once

    def __init__(self, settings: Training, text: Passages) -> None:
        self.settings = settings
        self.text = text
        self.batch = settings.batch
        self.blas_threads = settings.threads

    @abstractmethod
    def learn(self, epoch: int, start: int, stop: int) -> tuple[float, int]:
        """Trains on these positions. Returns the summed loss and the number of terms in it."""

    @abstractmethod
    def measure(self, text: Passages) -> tuple[float, int]:
        """The same loss on another text, without learning."""

    @abstractmethod
    def example(self, epoch: int, position: int) -> Example | None:
        """What `learn` would train on at this position; None if it would skip it."""

    def heldout_words(self) -> int:
        """How many held-out words can be measured after every epoch without slowing training."""
        return max(10_000, self.examples // 50)

    def heldout_slice(self) -> int:
        """How many of them take a moment, so that Stop stays prompt."""
        return 2000

    def close(self) -> None:  # noqa: B027 (optional)
        """Ends any threads."""

    def step_size(self, epoch: int, position: int) -> float:
        done = (epoch + position / self.examples) / self.settings.epochs
        return self.settings.learning_rate * max(1 - done, 1e-4)

    def generator(self, *place: int) -> np.random.Generator:
        return np.random.Generator(np.random.SFC64([self.settings.seed, len(place), *place]))


@dataclass(frozen=True)
class Family:
    """Everything that the studio knows about one model."""

    name: str
    title: str
    formula: str  # HTML
    about: str
    model: type[Counter] | type[Learner]
    predictor: type[Predictor]
    defaults: Callable[[Training, int, int], dict[str, Any]]
    """From the given settings, the words in the text and the vocabulary's size: a value for every
    setting that applies."""
    shapes: Callable[[Training, int], Shapes] | None = None  # of a learner's weights
    flops: Callable[[Training, int], float] | None = None  # for one word of training
    loss: str = ""  # what a learner's curve shows, if not −log P of a word


def log_sum_exp(scores: Array) -> Array:
    peak = scores.max(axis=-1, keepdims=True)
    return peak[..., 0] + np.log(np.exp(scores - peak).sum(axis=-1, dtype=np.float64))


def softmax(scores: Array) -> Array:
    weights = np.exp(scores.astype(np.float64) - scores.max(axis=-1, keepdims=True))
    return weights / weights.sum(axis=-1, keepdims=True)


def sentence_example(text: Passages, number: int, *, with_ends: bool) -> Example:
    """The numbered word amid its passage, cut to what can be shown."""
    reach = 100
    ids = text.windows(np.array([number]), reach, reach, with_ends=with_ends)[0]
    first = max(0, int(np.count_nonzero(ids == START_ID)) - 1)
    last = len(ids) - max(0, int(np.count_nonzero(ids == END_ID)) - 1)
    place = text.locate(np.array([number]), with_ends=with_ends)[1][0]
    return Example(Gap(ids[first:last], reach - first), int(ids[reach]), int(place))
