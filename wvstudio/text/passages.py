"""A view of a corpus: the stretches of its tokens that a model trains or is tested on."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from wvstudio.common import Array
from wvstudio.text.vocabulary import END_ID, START_ID, UNKNOWN_ID


def ranges(begins: Array, ends: Array) -> Array:
    """The integers of every range, one range after another."""
    lengths = ends - begins
    return np.repeat(begins - (np.cumsum(lengths) - lengths), lengths) + np.arange(lengths.sum())


@dataclass(frozen=True, eq=False)
class Passages:
    """Each passage is a sentence, or the part of one on one side of the held-out split."""

    tokens: Array  # ids of `size` and above are rare words
    begins: Array
    ends: Array
    size: int

    @classmethod
    def of(cls, sentences: list[Array], size: int) -> "Passages":
        bounds = np.cumsum([0, *map(len, sentences)])
        return cls(np.concatenate(sentences).astype(np.int32), bounds[:-1], bounds[1:], size)

    def __len__(self) -> int:
        return len(self.begins)

    @cached_property
    def lengths(self) -> Array:
        return self.ends - self.begins

    @cached_property
    def words(self) -> int:
        return int(self.lengths.sum())

    @property
    def targets(self) -> int:
        """What a left-context model predicts: every word and every `</s>`."""
        return self.words + len(self)

    def select(self, chosen: Array | slice) -> "Passages":
        return replace(self, begins=self.begins[chosen], ends=self.ends[chosen])

    def cut(self, longest: int) -> tuple["Passages", Array]:
        """Parts of at most `longest` words, and the passage that each came from."""
        parts = -(-self.lengths // longest)
        origin = np.repeat(np.arange(len(self)), parts)
        begins = self.begins[origin] + longest * ranges(np.zeros_like(parts), parts)
        ends = np.minimum(begins + longest, self.ends[origin])
        return replace(self, begins=begins, ends=ends), origin

    def sample(self, words: int) -> "Passages":
        """About `words` words, spread evenly."""
        if self.words <= words:
            return self
        parts, _ = self.cut(200)
        count = max(1, len(parts) * words // self.words)
        return parts.select(np.arange(count) * len(parts) // count)

    def known(self, places: Array) -> Array:
        """The ids at these places, with rare words as `<unk>`."""
        ids = self.tokens[places]
        ids[ids >= self.size] = UNKNOWN_ID
        return ids

    def chunks(self, words: int = 1 << 20) -> Iterator["Passages"]:
        """Runs of whole passages, so that no copy of the text is ever needed."""
        marks = np.searchsorted(np.cumsum(self.lengths), np.arange(words, self.words, words)) + 1
        bounds = np.unique([0, *marks, len(self)])
        return (self.select(slice(a, b)) for a, b in zip(bounds, bounds[1:], strict=False))

    def count(self, types: int) -> Array:
        """How often each id occurs, rare ones too, with one `</s>` a passage."""
        counts = np.zeros(types, np.int64)
        for chunk in self.cut(1 << 20)[0].chunks():
            if len(chunk) < 4000:
                ids = np.concatenate(
                    [self.tokens[a:b] for a, b in zip(chunk.begins, chunk.ends, strict=True)]
                )
            else:
                ids = self.tokens[ranges(chunk.begins, chunk.ends)]
            found = np.bincount(ids, minlength=len(counts))
            found[: len(counts)] += counts
            counts = found
        counts[END_ID] = len(self)
        return counts

    @cached_property
    def counts(self) -> Array:
        """The counts as the models see them, with rare words added to `<unk>`."""
        counts = self.count(self.size)
        folded = counts[: self.size].copy()
        folded[UNKNOWN_ID] += counts[self.size :].sum()
        return folded

    def framed(self) -> Array:
        """All passages in a row, each between `<s>` and `</s>`."""
        stream = np.empty(self.words + 2 * len(self), np.int32)
        place = 0
        for chunk in self.chunks():
            stops = place + np.cumsum(chunk.lengths + 2)
            firsts = stops - chunk.lengths - 2
            stream[ranges(firsts + 1, stops - 1)] = self.known(ranges(chunk.begins, chunk.ends))
            stream[firsts] = START_ID
            stream[stops - 1] = END_ID
            place = stops[-1]
        return stream

    @cached_property
    def _word_starts(self) -> Array:
        return np.cumsum(self.lengths) - self.lengths

    @cached_property
    def _target_starts(self) -> Array:
        return self._word_starts + np.arange(len(self))

    def locate(self, numbers: Array, *, with_ends: bool) -> tuple[Array, Array]:
        """The passage and the place of the numbered words, counting each `</s>` or not."""
        starts = self._target_starts if with_ends else self._word_starts
        passage = np.searchsorted(starts, numbers, side="right") - 1
        return passage, self.begins[passage] + numbers - starts[passage]

    def windows(self, numbers: Array, left: int, right: int, *, with_ends: bool) -> Array:
        """A row of ids around each numbered word, padded with `<s>` and `</s>`."""
        passage, centre = self.locate(numbers, with_ends=with_ends)
        places = centre[:, None] + np.arange(-left, right + 1)
        ids = self.known(np.clip(places, 0, len(self.tokens) - 1))
        ids[places < self.begins[passage, None]] = START_ID
        ids[places >= self.ends[passage, None]] = END_ID
        return ids
