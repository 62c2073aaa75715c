"""The loss on blanks in the course of training, taken on a sample of the blanks that score a run."""

from collections.abc import Generator, Sequence

import numpy as np

from wvstudio.common import Array
from wvstudio.models.blanks import Blanks
from wvstudio.models.predictor import Predictor
from wvstudio.models.weights import mean_loss
from wvstudio.text.passages import Passages

_POINTS = 6
_PART_POINTS = 3  # the whole's curve has those of all its parts


def sample_size(vocabulary_size: int) -> int:
    """Each blank costs a score for every word. Stored curves are of this sample, so it must stay."""
    return int(np.clip(1_500_000 // vocabulary_size, 100, 400))


def is_due(share_before: float, share_now: float, *, is_part: bool) -> bool:
    """Points are closer together at the start, where the loss falls fastest. The end has one."""
    points = _PART_POINTS if is_part else _POINTS
    return int(points * share_before**0.5) != int(points * share_now**0.5)


class BlankSample:
    def __init__(self, heldout: Passages) -> None:
        blanks = Blanks.for_scores(heldout).thinned(sample_size(heldout.size))
        self.batches = list(blanks.batches(most=8))

    def answers(self, predictor: Predictor) -> Generator[None, None, list[Array]]:
        """An array for each batch. It yields between them, so that training can pause."""
        predictor = predictor.both_sides() or predictor
        yield from predictor.preparing()
        found = []
        for clozes, _ in self.batches:
            found.append(predictor.ordinary_answers(clozes).astype(np.float32))
            yield
        return found

    def loss(self, answers: Sequence[Array]) -> float:
        of_true_words = [
            rows[np.arange(len(true)), true]
            for rows, (_, true) in zip(answers, self.batches, strict=True)
        ]
        return mean_loss(np.concatenate(of_true_words))
