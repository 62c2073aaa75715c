"""The places of a text at which models are asked to fill a blank, the same for every model."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from wvstudio.common import Array, Check
from wvstudio.models.predictor import Cloze, Metric, Predictor
from wvstudio.models.weights import mean_loss
from wvstudio.text.passages import Passages
from wvstudio.text.vocabulary import END_ID, FIRST_WORD, START_ID, UNKNOWN_ID

MAX_BLANKS = 15_000
_REACH = 100  # words on each side; no model's window is wider
_LONGEST_PASSAGE = 1000


def halves(heldout: Passages) -> tuple[Passages, Passages]:
    """The half of the held-out text that Recommended is fitted on, and the half for scores."""
    parts, _ = heldout.cut(_LONGEST_PASSAGE)
    return parts.select(slice(1, None, 2)), parts.select(slice(0, None, 2))


def affordable_blanks(size: int) -> int:
    """How many places a run's own figure is measured on. Each costs a score for every word."""
    return min(MAX_BLANKS, max(2000, 200_000_000 // size))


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
    def spread(cls, text: Passages, most: int = MAX_BLANKS) -> "Blanks":
        """Evenly over the text, whose beginning may be unlike its end."""
        return cls.first(text, text.words).thinned(most)

    def thinned(self, most: int) -> "Blanks":
        count = min(most, len(self))
        return Blanks(self.text, self.numbers[np.arange(count) * len(self) // max(count, 1)])

    def __len__(self) -> int:
        return len(self.numbers)

    def clozes(self, chosen: slice | Array) -> tuple[list[Cloze], Array]:
        """The gaps at some of the places, and each one's true word as a row of ordinary words."""
        windows = self.text.windows(self.numbers[chosen], _REACH, _REACH, with_ends=False)
        true = windows[:, _REACH] - FIRST_WORD
        windows[:, _REACH] = UNKNOWN_ID  # so that no model can peek
        return [Cloze.amid(window) for window in windows], true

    def batches(self, most: int = 16) -> Iterator[tuple[list[Cloze], Array]]:
        """A moment's work at a time: fewer places where each has more words to score."""
        step = int(np.clip(most * 30_000 // self.text.size, 1, most))
        return (self.clozes(slice(start, start + step)) for start in range(0, len(self), step))


def blank_loss(
    predictor: Predictor, text: Passages, check: Check, most: int = MAX_BLANKS
) -> Metric | None:
    """The loss on blanks: the mean −log P of the true word.

    A slow model may give `most`, and is then tried on an even sample of the usual places.
    """
    predictor.prepare(check)
    found = []
    for clozes, true in Blanks.first(text, affordable_blanks(text.size)).thinned(most).batches():
        check()
        found.append(predictor.ordinary_answers(clozes)[np.arange(len(clozes)), true])
    if not found:
        return None
    loss = mean_loss(np.concatenate(found))
    return Metric("gap", loss, loss)
