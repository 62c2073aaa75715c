"""The n-gram model from both sides of a blank, exact by Bayes.

P(w | left, right) is proportional to the probability of the sentence with w in the blank. Only n
of that sentence's factors depend on w. With r_1, r_2… for the words on the right:

    P(w | left, right) ∝ P(w | left) × P(r_1 | left w) × P(r_2 | left w r_1) × …

Each factor is an array (|V|,), with a value for every w. At each order, most words have never
been seen there, so only the words that have been are looked at.
"""

from functools import cached_property

import numpy as np

from wvstudio.common import Array, Check
from wvstudio.errors import NoAnswerError
from wvstudio.i18n import tr
from wvstudio.models.counting.left_side import LeftSidePredictor
from wvstudio.models.counting.ngram_index import Matches, NgramIndex
from wvstudio.models.explanation import Evidence, Explanation, Stage, one_row
from wvstudio.models.predictor import Cloze, Predictor
from wvstudio.text.vocabulary import FIRST_WORD

_QUICK_BIGRAMS = 100_000  # so few are indexed in a moment
_UNSEEN = ([0.0], [1.0])  # a(h ·) and γ(h) of a history that the text never has


class BothSidesPredictor(Predictor):
    first = FIRST_WORD

    def __init__(self, model: LeftSidePredictor) -> None:
        super().__init__(model.settings, model.weights, model.words)
        self._model = model
        self._index = NgramIndex(model)

    @property
    def is_ready(self) -> bool:
        return self._index.is_built or len(self.weights["keys2"]) <= _QUICK_BIGRAMS

    def prepare(self, check: Check) -> None:
        self._index.build(check)

    def _right_indices(self, cloze: Cloze) -> range:
        return range(
            cloze.blank + 1, min(cloze.blank + self.settings.order, len(cloze.certain_ids))
        )

    def reads(self, cloze: Cloze) -> list[int]:
        return [*self._model.reads(cloze), *self._right_indices(cloze)]

    @cached_property
    def _without_history(self) -> Array:
        """P(w) at the lowest order."""
        level = self._model.level(1, np.zeros(1, np.int64), np.arange(len(self.words)))
        return self._model.estimate(level, np.array(self._model.uniform))

    def _after_history(self, n: int, history: int, grams: Matches, lower: Array) -> Array:
        """P at order n of each last word of `grams`, which all have the same history."""
        (total,), (weight,) = self._index.sums(n, np.array([history])) if history >= 0 else _UNSEEN
        counts = self.weights[f"counts{n}"][grams.nodes]
        if self._model.backs_off:
            estimate = weight * lower
            estimate[grams.words] += (counts - self._model.discount(n, counts)) / max(total, 1)
        else:
            estimate = np.full_like(lower, self._model.unsmoothed(0, total))
            estimate[grams.words] = self._model.unsmoothed(counts, total)
        return estimate

    def _own_factor(self, left: Array, matches: list[Matches]) -> Array:
        """P(w | left)."""
        estimate = self._without_history
        for n in range(2, len(left) + 2):
            history = self._model.node(left[1 - n :])
            estimate = self._after_history(n, history, matches[n - 1], estimate)
        return estimate

    def _below_the_blank(self, right: Array) -> float:
        """P of the last of these words, from the orders that are too low to reach the blank."""
        # This is `_after_history` for a single word, which is quicker without arrays.
        estimate = self._without_history[right[-1]]
        for n in range(2, len(right) + 1):
            history = self._model.node(right[-n:-1])
            if history < 0:
                break  # an unseen history changes nothing, and longer ones are unseen too
            (total,), (weight,) = self._index.sums(n, np.array([history]))
            estimate *= weight
            if (node := self._model.node(right[-n:])) >= 0:
                count = self.weights[f"counts{n}"][node]
                estimate += (count - self._model.discount(n, count)) / max(total, 1)
        return float(estimate)

    def _later_factor(self, right: Array, histories: list[Matches], grams: list[Matches]) -> Array:
        """P(the last word of `right` | the words before it, with each w in the blank)."""
        size = len(self.words)
        if not self._model.backs_off:
            n = len(right) + len(grams)
            totals = np.zeros(size)
            counts = np.zeros(size)
            history = histories[len(grams) - 1]
            totals[history.words] = self._index.sums(n, history.nodes)[0]
            counts[grams[-1].words] = self.weights[f"counts{n}"][grams[-1].nodes]
            return self._model.unsmoothed(counts, totals)
        estimate = np.full(size, self._below_the_blank(right))
        totals = np.empty(size)
        for n, (history, gram) in enumerate(zip(histories, grams, strict=False), len(right) + 1):
            if not len(history.words):
                break  # an unseen history changes nothing, and longer ones are unseen too
            totals[history.words], weights = self._index.sums(n, history.nodes)
            counts = self.weights[f"counts{n}"][gram.nodes]
            estimate[history.words] *= weights
            kept = counts - self._model.discount(n, counts)
            estimate[gram.words] += kept / np.maximum(totals[gram.words], 1)
        return estimate

    def _extended(self, histories: list[Matches], right: Array) -> list[Matches]:
        """The n-grams that go on to the last word of `right`, as far as the order allows."""
        word = int(right[-1])
        grams: list[Matches] = []
        for n, history in zip(
            range(len(right) + 1, self.settings.order + 1), histories, strict=False
        ):
            if n == 2:
                grams.append(self._index.before(word))
            else:  # the text can only have an n-gram if it has the same less its first word
                possible = grams[-1].words if grams else history.words
                grams.append(self._index.extended(n, history, word, possible))
        return grams

    def factors(self, cloze: Cloze) -> list[Array]:
        """The blank's own factor and then each later word's, for every id in the blank."""
        self.prepare(lambda: None)
        left = cloze.ids[self._model.reads(cloze)]
        right = cloze.ids[self._right_indices(cloze)]
        # `matches[k]` are the n-grams that begin k words before the blank. They end at the blank
        # to start with, and grow by a word for each factor.
        matches = [self._index.after(left[len(left) - k :]) for k in range(len(left) + 1)]
        factors = [self._own_factor(left, matches)]
        for count in range(1, len(right) + 1):
            histories = matches
            matches = self._extended(histories, right[:count])
            factors.append(self._later_factor(right[:count], histories, matches))
        return factors

    def answer(self, cloze: Cloze) -> Array:
        product = np.ones(len(self.words) - FIRST_WORD)
        for factor in self.factors(cloze):
            product *= factor[FIRST_WORD:]
        if not (total := product.sum()):
            raise NoAnswerError(
                tr(
                    "The text has no word between these words, so without smoothing there is no "
                    "answer. Use Kneser-Ney, or a smaller n."
                )
            )
        return product / total

    def remarks(self, cloze: Cloze) -> list[str]:
        if self.settings.smoothing == "none":
            return self._model.remarks(cloze)
        return []

    def explain(self, cloze: Cloze, word: int) -> Explanation:
        factors = np.array(self.factors(cloze))
        filled = cloze.ids.copy()
        filled[cloze.blank] = word
        evidence = []
        through_the_blank = []
        for index in (cloze.blank, *self._right_indices(cloze)):
            factor = Cloze(filled, index)
            label = self._model.conditional(factor, filled[index], separator=" ")
            ids = self._model.explain(factor, int(filled[index])).evidence
            evidence.append(Evidence(label, ids))
            if len(ids) > index - cloze.blank:
                through_the_blank.append(ids)
        product = factors[:, word].prod()
        total = factors[:, FIRST_WORD:].prod(axis=0).sum()
        about_factors = tr(
            "With the word in the blank, these factors of the sentence's P depend on it"
        )
        about_bayes = tr("By Bayes: P = their product / the sum of that product over every word")
        labels = [each.label for each in evidence]
        terms = {tr("product"): product, tr("total"): total, "P": product / (total or 1)}
        stages = [
            Stage("factors", about_factors, labels, factors[:, [word]], (tr("factor"),)),
            one_row("bayes", about_bayes, self.words[word], terms),
        ]
        return Explanation(stages, max(through_the_blank, key=len, default=()), tuple(evidence))

    def parameter_count(self) -> int:
        return self._model.parameter_count()
