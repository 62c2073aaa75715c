"""What a model's file tells the rest of the studio."""

from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from wvstudio.common import Array
from wvstudio.i18n import tr
from wvstudio.models.model import CountModel, Learner
from wvstudio.models.predictor import Cloze, Predictor
from wvstudio.models.start import Start
from wvstudio.models.weights import Shapes, Weights, has_shapes
from wvstudio.settings import Training
from wvstudio.text.corpus import Corpus
from wvstudio.text.passages import Passages

Defaults = Callable[[Training, int, int], dict[str, Any]]
"""From the given settings, the words in the text and the vocabulary's size: a value for every
setting that the model uses."""


class Notation(NamedTuple):
    lines: tuple[str, ...] = ()  # of LaTeX
    legend: str = ""  # defines their symbols


@dataclass(frozen=True)
class Recipe:
    """For a combination that trains its own parts."""

    parts: Callable[[Training, int, int], list[Training]]  # it takes what `Defaults` takes
    # These take the parts and the training text. `guess` also takes the share of its training
    # that each part has had, and `fit` the held-out text.
    guess: Callable[[Sequence[Predictor], Passages, Sequence[float]], Weights]
    fit: Callable[[Sequence[Predictor], Passages, Passages], Generator[float, None, Weights]]
    # From its weights, its parts' answers to some blanks, and those blanks: its own answers.
    combine: Callable[[Weights, Sequence[Array], Sequence[Cloze]], Array]
    # From the run's settings, its finished parts, its corpus, the text that it trained on and its
    # start: the weights that hold its own word vectors.
    vectors: Callable[[Training, Sequence[Predictor], Corpus, Passages, Start | None], Weights]


@dataclass(frozen=True)
class Family:
    """Everything that the studio knows about one model."""

    name: str
    title: str
    formula: Notation | Callable[[Training], Notation]  # the latter, if the settings change it
    about: str
    model: type[CountModel] | type[Learner] | None  # None for a combination of other runs
    predictor: type[Predictor]
    defaults: Defaults = lambda given, words, size: {}
    # These three take the settings and then the vocabulary's size, or the text's.
    shapes: Callable[[Training, int], Shapes] | None = None  # of the weights, if they are fixed
    flops: Callable[[Training, int], float] | None = None  # for one word of training
    counting_bytes: Callable[[Training, int], int] | None = None  # memory, by words of text
    batch_floats: Callable[[Training], int] | None = None  # a step's activations, if they are many
    loss: str = ""  # what its curve shows, if not −log P of a word
    recipe: Recipe | None = None
    # The model, if it cuts words into pieces and so needs them, by id. `subwords` may switch it off.
    subword_model: Callable[[Training, Passages, Sequence[str]], CountModel | Learner] | None = None

    @property
    def learns(self) -> bool:
        """Whether it learns by steps, and so can be stepped, stopped and trained further."""
        return self.model is not None and issubclass(self.model, Learner)

    def notation(self, settings: Training) -> Notation:
        """The formula that a run with these resolved settings uses, with its legend translated."""
        if callable(self.formula):
            return self.formula(settings)
        lines, legend = self.formula
        return Notation(lines, legend and tr(legend))

    def fits(self, settings: Training, size: int, weights: Weights, state: Weights) -> bool:
        """Whether arrays from a file are such as this model makes for a vocabulary of this size."""
        if self.shapes and not has_shapes(weights, self.shapes(settings, size)):
            return False
        if "counts" in weights and not (weights["counts"].any() and weights["counts"].min() >= 0):
            return False
        return self.model is None or self.model.can_resume_from(settings, weights, state)
