"""Trains CBOW or skip-gram through subwords. `subwords.py` has the formula."""

from collections.abc import Callable, Sequence

import numpy as np

from wvstudio.common import Array
from wvstudio.models.optimizers import Gradient
from wvstudio.models.word2vec.examples import Windows
from wvstudio.models.word2vec.subwords import SubwordTable
from wvstudio.models.word2vec.window_model import WindowModel
from wvstudio.settings import Training
from wvstudio.text.passages import Passages
from wvstudio.text.vocabulary import FIRST_WORD


class SubwordModel(WindowModel):
    def __init__(self, settings: Training, text: Passages, words: Sequence[str]) -> None:
        self.table = SubwordTable(words[FIRST_WORD:])
        super().__init__(settings, text)
        self.weights["parts"] = self.weights.pop("input")
        self.weights["input"] = self.table.means(self.weights["parts"])
        if self.kernel:
            self.kernel.use_subwords(self.table)

    def input_rows(self) -> int:
        return self.table.count

    def through_subwords(
        self,
        read: Array,
        loss_of_words: Callable[[Windows], tuple[float, list[Gradient]]],
        batch: Windows,
    ) -> tuple[float, list[Gradient]]:
        """Works out u for the words that are read, and takes their gradient on to their subwords."""
        read = np.unique(read[read >= 0])
        self.weights["input"][read] = self.table.means(self.weights["parts"], read)
        loss, (for_outputs, for_u) = loss_of_words(batch)
        return loss, [for_outputs, self.table.backward(for_u)]

    def update_derived_weights(self) -> None:
        self.weights["input"][:] = self.table.means(self.weights["parts"])

    def start_from(self, rows: Array, vectors: Array) -> None:
        self.table.set_means(self.weights["parts"], rows, vectors)
