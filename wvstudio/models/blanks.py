"""The blanks of a text that models are asked to fill, the same for every model."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np

from wvstudio.common import Array
from wvstudio.models.predictor import Cloze, Written
from wvstudio.text.passages import Passages
from wvstudio.text.vocabulary import END_ID, FIRST_WORD, START_ID, UNKNOWN_ID

MAX_BLANKS = 15_000
HELDOUT_BLANKS = 2500  # every run is scored on these unasked, and an answer takes milliseconds
_REACH = 100  # words on each side; no model's window is wider
_LONGEST_PASSAGE = 1000


def halves(heldout: Passages) -> tuple[Passages, Passages]:
    """The half of the held-out text that answers are fitted on, and the half for scores."""
    parts, _ = heldout.cut(_LONGEST_PASSAGE)
    return parts.select(slice(1, None, 2)), parts.select(slice(0, None, 2))


def even_sample(total: int, most: int) -> Array:
    """Indices, evenly spread."""
    count = min(most, total)
    return np.arange(count) * total // max(count, 1)


@dataclass(frozen=True, eq=False)
class Blanks:
    """Ordinary words that have a context: another ordinary word in their sentence."""

    text: Passages
    numbers: Array  # among the text's words

    @classmethod
    def first(cls, text: Passages, most: int = MAX_BLANKS) -> "Blanks":
        found = np.zeros(0, np.int64)
        before = 0
        for chunk in text.chunks():
            stream = chunk.framed()
            ordinary = stream[(stream != START_ID) & (stream != END_ID)] >= FIRST_WORD
            passage = np.repeat(np.arange(len(chunk)), chunk.lengths)
            has_company = np.bincount(passage, ordinary)[passage] > 1
            found = np.r_[found, before + np.flatnonzero(ordinary & has_company)]
            before += chunk.words
            if len(found) >= most:
                break
        return cls(text, found[:most])

    @classmethod
    def spread(cls, text: Passages, most: int) -> "Blanks":
        """Evenly over the text, whose beginning may be unlike its end."""
        return cls.first(text, text.words).thinned(most)

    @classmethod
    def for_scores(
        cls, heldout: Passages, narrow: Callable[[Passages], Passages] = lambda half: half
    ) -> "Blanks":
        """Those that "the loss on blanks" is of, wherever it is shown.

        `narrow` selects within the half for scores, so that no fitted passage gets in.
        """
        return cls.spread(narrow(halves(heldout)[1]), HELDOUT_BLANKS)

    def thinned(self, most: int) -> "Blanks":
        return Blanks(self.text, self.numbers[even_sample(len(self), most)])

    def __len__(self) -> int:
        return len(self.numbers)

    def clozes(self, chosen: slice | Array) -> tuple[list[Cloze], Array]:
        """Some of the blanks in their sentences, and each one's true word as a row of ordinary words."""
        numbers = self.numbers[chosen]
        windows = self.text.windows(numbers, _REACH, _REACH, with_ends=False)
        true = windows[:, _REACH] - FIRST_WORD
        windows[:, _REACH] = UNKNOWN_ID  # so that no model can peek
        return list(map(Cloze.amid, windows, self._written(numbers))), true

    def _written(self, numbers: Array) -> list[Written | None]:
        """For each blank, the way to its own passage as it was written. Few models ask for it."""
        text = self.text
        if text.written is None:
            return [None] * len(numbers)
        passages, positions = text.locate(numbers, with_ends=False)
        begins = np.maximum(text.begins[passages], positions - _REACH)
        ends = np.minimum(text.ends[passages], positions + 1 + _REACH)
        spans = zip(positions.tolist(), begins.tolist(), ends.tolist(), strict=True)
        return [partial(text.written.around, *span) for span in spans]

    def batches(self, most: int = 16) -> Iterator[tuple[list[Cloze], Array]]:
        """A moment's work at a time: fewer blanks where each has more words to score."""
        step = int(np.clip(most * 30_000 // self.text.size, 1, most))
        return (self.clozes(slice(start, start + step)) for start in range(0, len(self), step))
