"""A predictor answers questions. It is frozen: one question always gets the same answer."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import ClassVar

from wvstudio.common import Array
from wvstudio.models.explaining import Explanation
from wvstudio.models.weights import Weights
from wvstudio.settings import Training
from wvstudio.text.passages import Passages
from wvstudio.text.vocabulary import START_ID


@dataclass(frozen=True)
class Gap:
    """A sentence with a blank. `ids` has `<s>` and `</s>` where the sentence's ends are known."""

    ids: Array
    blank: int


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
