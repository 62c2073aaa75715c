"""Lets a language model learn to expect new words, where its text has no `<unk>` to learn from.

At a minimum count of 1, every word of the training text is known. Words that occur once then stand in
for new ones, as in Good-Turing's estimate: now and then each is read as `<unk>`.
"""

import numpy as np

from wvstudio.common import Array
from wvstudio.text.passages import Passages
from wvstudio.text.vocabulary import FIRST_WORD, UNKNOWN_ID

_SHARE = 0.5  # of the times that such a word is met
_FEWEST_WORDS = 4000  # a lesson's text is learned just as it stands


class StandIns:
    def __init__(self, text: Passages) -> None:
        is_needed = not text.counts[UNKNOWN_ID] and text.words >= _FEWEST_WORDS
        self._is_stand_in = (text.counts == 1) & is_needed
        self._is_stand_in[:FIRST_WORD] = False
        self._is_used = bool(self._is_stand_in.any())
        self.counts = text.counts - _SHARE * self._is_stand_in  # as the model will meet them
        self.counts[UNKNOWN_ID] += _SHARE * self._is_stand_in.sum()

    def replace(self, ids: Array, generator: np.random.Generator) -> Array:
        if not self._is_used:
            return ids
        is_replaced = self._is_stand_in[ids] & (generator.random(ids.shape) < _SHARE)
        return np.where(is_replaced, UNKNOWN_ID, ids)
