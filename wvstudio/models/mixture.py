"""A mixture of two left-context models (Bengio et al. 2003, who mix theirs with a trigram).

P(w | left) = λ P₁(w | left) + (1 − λ) P₂(w | left)

weight    (1,)    λ
"""

from typing import cast

import numpy as np

from wvstudio.common import Array
from wvstudio.i18n import tr, tr_noop
from wvstudio.models.explanation import Explanation, Stage
from wvstudio.models.family import Family, Notation
from wvstudio.models.predictor import Cloze, LeftPredictor
from wvstudio.models.weights import all_within
from wvstudio.text.passages import Passages

_MOST_ROUNDS = 1000


def fit_weight(first: Array, second: Array) -> float:
    """λ by expectation-maximisation, from the two models' probabilities of the same words."""
    possible = first + second > 0
    first = first[possible]
    second = second[possible]
    weight = 0.5
    if not len(first):
        return weight
    for _ in range(_MOST_ROUNDS):
        previous = weight
        # The new λ is the mean share of each word's probability that the first model gave.
        weight = float(np.mean(weight * first / (weight * first + (1 - weight) * second)))
        if abs(weight - previous) < 1e-8:
            break
    return weight


class MixturePredictor(LeftPredictor):
    @property
    def _models(self) -> list[LeftPredictor]:
        return [cast(LeftPredictor, part) for _, part in self.parts]

    @property
    def _shares(self) -> Array:
        weight = float(self.weights["weight"][0])
        return np.array([weight, 1 - weight])

    @property
    def reach(self) -> int:
        return max(model.reach for model in self._models)

    def answer(self, cloze: Cloze) -> Array:
        return self._shares @ [model.answer(cloze) for model in self._models]

    def probabilities(self, text: Passages) -> Array:
        return self._shares @ [model.probabilities(text) for model in self._models]

    def explain(self, cloze: Cloze, word: int) -> Explanation:
        own = np.array([model.answer(cloze)[word - self.first] for model in self._models])
        values = np.column_stack([self._shares, own, self._shares * own])
        title = tr("P is the sum of each model's weight × its own P")
        names = [name for name, _ in self.parts]
        return Explanation([Stage("parts", title, names, values, ("λ", "P", "λ × P"))])

    def is_sound(self) -> bool:
        read_left = [isinstance(part, LeftPredictor) for _, part in self.parts]
        return read_left == [True, True] and all_within(self.weights["weight"], 0, 1)


FAMILY = Family(
    name="mixture",
    title=tr_noop("Mixture"),
    formula=Notation(
        (r"P = \lambda P_1 + (1 - \lambda) P_2",), tr_noop("λ is the first model's share.")
    ),
    about="",
    model=None,
    predictor=MixturePredictor,
    shapes=lambda settings, size: {"weight": (1,)},
)
