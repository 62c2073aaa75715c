"""The n-gram model. h is the history, the n − 1 words before w.

    no smoothing, add-k    P(w | h) = (count(h w) + k) / (count(h) + k |V|)
    Kneser-Ney             P(w | h) = max(a(h w) − D, 0) / a(h ·) + γ(h) P(w | h less its first word)

Kneser-Ney is the interpolated, modified form of Chen and Goodman 1998, "An empirical study of
smoothing techniques for language modeling". a is the count at the highest order, and below it
the number of different words seen before the n-gram. γ(h) is the mass that the discounts free.

    counts1, counts2…    (n-grams of that order,)    a
    keys2, keys3…        the same                    see `ngram_counts`
    discounts            (n, 4)                      D by order, for a = 0, 1, 2, and 3 or more
"""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from wvstudio.common import Array
from wvstudio.i18n import join_list, join_sentences, tr, tr_noop
from wvstudio.models.counting.both_sides import BothSidesPredictor
from wvstudio.models.counting.diagrams import ABOUT_KNESER_NEY
from wvstudio.models.counting.left_side import LeftSidePredictor
from wvstudio.models.counting.ngram_counts import count_ngrams
from wvstudio.models.family import Family, Notation
from wvstudio.models.model import CountModel
from wvstudio.models.predictor import Cloze
from wvstudio.settings import Training

FALLBACK_DISCOUNTS = (0.5, 1.0, 1.5)


def discounts(counts: Array) -> tuple[float, ...] | None:
    """D1, D2 and D3; None where the text is too small to give them."""
    n = [int(np.count_nonzero(counts == k)) for k in range(5)]
    if not all(n[1:]):
        return None
    y = n[1] / (n[1] + 2 * n[2])
    found = tuple(k - (k + 1) * y * n[k + 1] / n[k] for k in (1, 2, 3))
    return found if all(0 < d <= k for k, d in enumerate(found, 1)) else None


class Ngram(CountModel):
    def count(self) -> Iterator[float]:
        order = self.settings.order
        kneser_ney = self.settings.smoothing == "kneser-ney"
        yield from count_ngrams(self.text, order, self.weights, continuations=kneser_ney)
        table = self.weights["discounts"] = np.zeros((order, 4))  # by order, then by count
        if kneser_ney:
            found = [discounts(self.weights[f"counts{n + 1}"]) for n in range(order)]
            table[:, 1:] = [each or FALLBACK_DISCOUNTS for each in found]
            if orders := [str(n + 1) for n in range(order) if not found[n]]:
                self.notes.append(
                    tr(
                        "The text is too small to estimate Kneser-Ney's discounts at order "
                        "{orders}, so 0.5, 1 and 1.5 are used there.",
                        orders=join_list(orders),
                    )
                )


class NgramPredictor(LeftSidePredictor):
    """It reads the left side, and can be asked to read both."""

    @cached_property
    def _both_sides(self) -> BothSidesPredictor:
        return BothSidesPredictor(self)

    def both_sides(self) -> BothSidesPredictor:
        return self._both_sides

    def ordinary_answers(self, clozes: Sequence[Cloze]) -> Array:
        """With nothing on the right, both sides give the same answer, and give it faster."""
        return self._both_sides.ordinary_answers([cloze.left_side() for cloze in clozes])


def _defaults(given: Training, words: int, size: int) -> dict[str, Any]:
    return {"order": 3, "smoothing": "kneser-ney", "add_k": 1.0}


def _formula(settings: Training) -> Notation:
    line = r"\text{count}(h\, w) \,/\, \text{count}(h)"
    more: tuple[str, ...] = ()
    legend = ""
    if settings.smoothing == "add-k":
        line = r"(\text{count}(h\, w) + k) \,/\, (\text{count}(h) + k |V|)"
        legend = tr("k is added to the count of each of the |V| words.")
    elif settings.smoothing == "kneser-ney":
        line = r"\max(a(h\, w) - D,\, 0) \,/ \sum a"
        more = (r"\qquad + \gamma\, P(w \mid h')",)
        legend = join_sentences(tr("h′ is h less its first word."), tr(ABOUT_KNESER_NEY))
    legend = join_sentences(tr("h is the last n − 1 words."), legend)
    return Notation((rf"P(w \mid h) = {line}", *more), legend)


FAMILY = Family(
    name="ngram",
    title=tr_noop("n-gram"),
    formula=_formula,
    about=tr_noop("Counts which word w follows the last few."),
    model=Ngram,
    predictor=NgramPredictor,
    defaults=_defaults,
    counting_bytes=lambda settings, words: words * (40 + 12 * (settings.order - 1)),
)
