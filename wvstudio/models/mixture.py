"""λ P_first + (1 − λ) P_second, of two left-context models."""

from collections.abc import Sequence

import numpy as np

from wvstudio.common import Array
from wvstudio.i18n import tr
from wvstudio.models.explaining import Explanation, Stage
from wvstudio.models.predicting import Gap, LeftPredictor
from wvstudio.settings import Training
from wvstudio.text.passages import Passages


def fit_weight(first: Array, second: Array) -> float:
    """λ by expectation-maximisation, from the two models' probabilities of the same words."""
    possible = first + second > 0
    first = first[possible]
    second = second[possible]
    weight = 0.5
    for _ in range(1000 * bool(len(first))):
        share = weight * first
        previous = weight
        weight = float(np.mean(share / (share + (1 - weight) * second)))
        if abs(weight - previous) < 1e-8:
            break
    return weight


class MixturePredictor(LeftPredictor):
    def __init__(self, parts: Sequence[tuple[str, LeftPredictor]], weight: float) -> None:
        self._names, self._parts = zip(*parts, strict=True)
        self._shares = np.array([weight, 1 - weight])
        super().__init__(Training(model="mixture"), {}, self._parts[0].words)

    @property
    def reach(self) -> int:
        return max(part.reach for part in self._parts)

    def answer(self, gap: Gap) -> Array:
        return self._shares @ [part.answer(gap) for part in self._parts]

    def probabilities(self, text: Passages) -> Array:
        return self._shares @ [part.probabilities(text) for part in self._parts]

    def explain(self, gap: Gap, word: int) -> Explanation:
        own = np.array([part.answer(gap)[word - self.first] for part in self._parts])
        values = np.column_stack([self._shares, own, self._shares * own])
        title = tr("P is the sum of each model's weight × its own P")
        return Explanation([Stage("parts", title, self._names, values, ("λ", "P", "λ × P"))])

    def parameter_count(self) -> int:
        return 1 + sum(part.parameter_count() for part in self._parts)
