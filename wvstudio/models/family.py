"""What a model's file tells the rest of the studio."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from wvstudio.models.learning import Counter, Learner
from wvstudio.models.predicting import Predictor
from wvstudio.models.weights import Shapes
from wvstudio.settings import Training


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
