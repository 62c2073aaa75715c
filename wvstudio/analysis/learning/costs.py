"""What one example costs as the vocabulary grows, timed on the models' own NumPy steps."""

import time
from dataclasses import dataclass

import numpy as np
from threadpoolctl import threadpool_limits

from wvstudio.common import Progress
from wvstudio.i18n import tr_noop
from wvstudio.models.catalogue import new_model, resolve
from wvstudio.models.model import Learner
from wvstudio.settings import Training
from wvstudio.text.passages import Passages
from wvstudio.text.vocabulary import FIRST_WORD

SIZES = (100, 1000, 10_000, 100_000)
WAYS = {
    tr_noop("Full softmax"): Training(model="cbow", output_layer="softmax"),
    tr_noop("Hierarchical"): Training(model="cbow", output_layer="hierarchical"),
    tr_noop("Negative sampling"): Training(model="cbow", output_layer="negative"),
    tr_noop("SENNA"): Training(model="senna", optimizer="sgd", hidden=50),
}
_DIMENSIONS = 50
_REPEATS = 15


@dataclass(frozen=True)
class Cost:
    way: str
    size: int
    seconds: float


def _seconds(given: Training, size: int) -> float:
    """The quickest of several steps, which other programs disturb least."""
    text = Passages.of([np.arange(FIRST_WORD, FIRST_WORD + size)], FIRST_WORD + size)
    given = given.but(dim=_DIMENSIONS, window=2, engine="numpy", threads=1)
    learner = new_model(resolve(given, size, text.size), text, ())
    assert isinstance(learner, Learner)
    sentence = text.cut(_REPEATS)[0].select(slice(1))
    times = []
    for number in range(_REPEATS):
        batch = learner.example(sentence, number, 0, number).batch
        started = time.perf_counter()
        learner.descend(learner.loss_and_gradients(batch)[1], 1e-6)
        times.append(time.perf_counter() - started)
    return min(times)


def measure_costs(progress: Progress) -> list[Cost]:
    costs: list[Cost] = []
    with threadpool_limits(1, "blas"):
        for way, given in WAYS.items():
            for size in SIZES:
                progress(len(costs) / (len(WAYS) * len(SIZES)))
                costs.append(Cost(way, size, _seconds(given, size)))
    return costs
