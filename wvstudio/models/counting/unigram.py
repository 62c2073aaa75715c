"""The unigram model, or bag of words (Shannon 1948 calls it the first-order approximation).

P(w) = count(w) / N

counts    (|V|,)    with `</s>` counted once a sentence
"""

from collections.abc import Iterator, Sequence

import numpy as np

from wvstudio.common import Array
from wvstudio.i18n import tr, tr_noop
from wvstudio.models.counting import diagrams
from wvstudio.models.diagram import Diagram
from wvstudio.models.explanation import Explanation, one_row
from wvstudio.models.family import Family, Notation
from wvstudio.models.model import CountModel
from wvstudio.models.predictor import Cloze, CountPredictor
from wvstudio.text.passages import Passages
from wvstudio.text.vocabulary import END_ID, START_ID


class Unigram(CountModel):
    def count(self) -> Iterator[float]:
        self.weights = {"counts": self.text.counts}
        yield 1.0


class UnigramPredictor(CountPredictor):
    reads_context = False

    @property
    def reach(self) -> int:
        return 0

    def answer(self, cloze: Cloze) -> Array:
        counts = self.weights["counts"]
        return counts[self.first :] / counts.sum()

    def probabilities(self, text: Passages) -> Array:
        counts = self.weights["counts"]
        stream = text.framed()
        return counts[stream[stream != START_ID]] / counts.sum()

    def explain(self, cloze: Cloze, word: int) -> Explanation:
        counts = self.weights["counts"]
        title = tr("P = the word's count / N, the count of all words and sentence ends")
        terms = {tr("count"): counts[word], "N": counts.sum(), "P": counts[word] / counts.sum()}
        return Explanation([one_row("counts", title, self.words[word], terms)], evidence=(word,))

    def diagram(self, cloze: Cloze, word: int, negative_ids: Sequence[int] = ()) -> Diagram:
        return diagrams.ratio(self, cloze, word, self.weights["counts"], 0)

    def unseen_share(self, text: Passages) -> float:
        return float(np.mean(self.probabilities(text) == 0))

    def table_sizes(self) -> list[int]:
        return [len(self.words), 1]

    def tables(self) -> Iterator[tuple[Array, Array, Array]]:
        """KenLM refuses a model without bigrams, so there is one that changes nothing."""
        shares = self.weights["counts"] / self.weights["counts"].sum()
        yield np.arange(len(shares))[:, None], shares, np.ones(len(shares))
        yield np.array([[START_ID, END_ID]]), shares[[END_ID]], np.ones(0)

    def parameter_count(self) -> int:
        return len(self.words) - self.first


FAMILY = Family(
    name="unigram",
    title=tr_noop("Unigram"),
    formula=Notation(
        (r"P(w) = \text{count}(w) \,/\, N",),
        tr_noop("N counts the text's words and its sentences' ends."),
    ),
    about=tr_noop("Counts words and ignores their order."),
    model=Unigram,
    predictor=UnigramPredictor,
    shapes=lambda settings, size: {"counts": (size,)},
)
