"""The bag of words: P(w) = count(w) / N."""

from collections.abc import Iterator

import numpy as np

from wvstudio.common import Array
from wvstudio.i18n import later, tr
from wvstudio.models.explaining import Explanation, Stage
from wvstudio.models.family import Family
from wvstudio.models.learning import Counter
from wvstudio.models.predicting import Gap, LeftPredictor
from wvstudio.text.passages import Passages
from wvstudio.text.vocabulary import END_ID, START_ID


class Unigram(Counter):
    def count(self) -> Iterator[float]:
        self.weights = {"counts": self.text.counts}
        yield 1.0


class UnigramPredictor(LeftPredictor):
    @property
    def reach(self) -> int:
        return 0

    def answer(self, gap: Gap) -> Array:
        counts = self.weights["counts"]
        return counts[self.first :] / counts.sum()

    def probabilities(self, text: Passages) -> Array:
        counts = self.weights["counts"]
        stream = text.framed()
        return counts[stream[stream != START_ID]] / counts.sum()

    def explain(self, gap: Gap, word: int) -> Explanation:
        counts = self.weights["counts"]
        row = [counts[word], counts.sum(), self.answer(gap)[word - self.first]]
        title = tr("P = the word's count / N, the count of all words and sentence ends")
        stage = Stage("counts", title, self.names([word]), np.array([row]), (tr("count"), "N", "P"))
        return Explanation([stage], (word,))

    def tables(self) -> Iterator[tuple[Array, Array, Array]]:
        """As `NgramPredictor.tables`, with one bigram that changes nothing: KenLM needs one."""
        shares = self.weights["counts"] / self.weights["counts"].sum()
        yield np.arange(len(shares))[:, None], shares, np.ones(len(shares))
        yield np.array([[START_ID, END_ID]]), shares[[END_ID]], np.ones(0)

    def parameter_count(self) -> int:
        return len(self.words) - self.first


FAMILY = Family(
    name="unigram",
    title=later("Unigram"),
    formula="P(w) = count(w) / N",
    about=later("Counts words and ignores their order."),
    model=Unigram,
    predictor=UnigramPredictor,
    defaults=lambda given, words, size: {},
    shapes=lambda settings, size: {"counts": (size,)},
)
