"""A view of a corpus: the stretches of its tokens that a model trains or is tested on."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Protocol

import numpy as np

from wvstudio.common import Array
from wvstudio.text.spool import page_out
from wvstudio.text.vocabulary import END_ID, START_ID, UNKNOWN_ID

_CHUNK_WORDS = 1 << 20
_SAMPLE_PART_WORDS = 200  # a sample takes parts of long passages, to stay spread out
_FEW_PASSAGES = 4000  # in a chunk; so few are long, and quicker to slice than to index by word


def ranges(begins: Array, ends: Array) -> Array:
    """The integers of every range in a row: begins [2, 7] and ends [4, 10] give 2 3 7 8 9."""
    lengths = ends - begins
    starts_in_result = np.cumsum(lengths) - lengths
    # Count 0, 1, 2, … through the result, and shift each range to where it should begin.
    indices = np.repeat(begins - starts_in_result, lengths)
    indices += np.arange(len(indices))
    return indices


class Wording(Protocol):
    def around(self, position: int, begin: int, end: int) -> tuple[str, str]:
        """The text before and after one token, as `WrittenText` gives it."""


@dataclass(frozen=True, eq=False)
class Passages:
    """Each passage is a sentence, or the part of one on one side of the held-out split."""

    tokens: Array  # ids of `size` and above are rare words
    begins: Array  # passage n is tokens[begins[n] : ends[n]]
    ends: Array
    size: int  # of the vocabulary
    written: Wording | None = None  # for a text whose blanks are to be filled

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
        part_counts = (self.lengths + longest - 1) // longest  # rounded up
        origin = np.repeat(np.arange(len(self)), part_counts)
        number_in_passage = ranges(np.zeros_like(part_counts), part_counts)
        begins = self.begins[origin] + longest * number_in_passage
        ends = np.minimum(begins + longest, self.ends[origin])
        return replace(self, begins=begins, ends=ends), origin

    def sample(self, words: int) -> "Passages":
        """About `words` words, spread evenly."""
        if self.words <= words:
            return self
        parts, _ = self.cut(_SAMPLE_PART_WORDS)
        count = max(1, len(parts) * words // self.words)
        return parts.select(np.arange(count) * len(parts) // count)

    def known(self, indices: Array) -> Array:
        """The ids at these indices, with rare words as `<unk>`."""
        ids = self.tokens[indices]
        ids[ids >= self.size] = UNKNOWN_ID
        return ids

    def chunks(self, words: int = _CHUNK_WORDS) -> Iterator["Passages"]:
        """Runs of whole passages of about `words` words, so the text is never copied whole."""
        word_marks = np.arange(words, self.words, words)
        passage_marks = np.searchsorted(np.cumsum(self.lengths), word_marks) + 1
        bounds = sorted({0, *passage_marks.tolist(), len(self)})
        return (self.select(slice(first, stop)) for first, stop in itertools.pairwise(bounds))

    def count(self, types: int) -> Array:
        """How often each id occurs, rare ones too, with one `</s>` a passage."""
        counts = np.zeros(types, np.int64)
        # Passages that follow one another are taken as one.
        is_first = self.begins != np.r_[-1, self.ends][:-1]
        runs = replace(self, begins=self.begins[is_first], ends=self.ends[np.roll(is_first, -1)])
        parts, _ = runs.cut(_CHUNK_WORDS)
        for chunk in parts.chunks():
            if len(chunk) < _FEW_PASSAGES:
                spans = zip(chunk.begins, chunk.ends, strict=True)
                ids = np.concatenate([self.tokens[begin:end] for begin, end in spans])
            else:
                ids = self.tokens[ranges(chunk.begins, chunk.ends)]
            # A high id makes `found` the longer of the two, so the old counts are added to it.
            found = np.bincount(ids, minlength=len(counts))
            found[: len(counts)] += counts
            counts = found
            page_out(self.tokens)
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
        filled = 0
        for chunk in self.chunks():
            stops = filled + np.cumsum(chunk.lengths + 2)
            firsts = stops - chunk.lengths - 2
            stream[ranges(firsts + 1, stops - 1)] = self.known(ranges(chunk.begins, chunk.ends))
            stream[firsts] = START_ID
            stream[stops - 1] = END_ID
            filled = stops[-1]
        return stream

    @cached_property
    def _word_starts(self) -> Array:
        return np.cumsum(self.lengths) - self.lengths

    @cached_property
    def _target_starts(self) -> Array:
        return self._word_starts + np.arange(len(self))

    def locate(self, numbers: Array, *, with_ends: bool) -> tuple[Array, Array]:
        """For words numbered from 0 through all passages: their passages and indices in `tokens`.

        If `with_ends`, the `</s>` after each passage has a number too.
        """
        starts = self._target_starts if with_ends else self._word_starts
        passage = np.searchsorted(starts, numbers, side="right") - 1
        return passage, self.begins[passage] + numbers - starts[passage]

    def windows(self, numbers: Array, left: int, right: int, *, with_ends: bool) -> Array:
        """A row of ids around each numbered word, padded with `<s>` and `</s>`."""
        passage, centre = self.locate(numbers, with_ends=with_ends)
        indices = centre[:, None] + np.arange(-left, right + 1)
        ids = self.known(np.clip(indices, 0, len(self.tokens) - 1))
        ids[indices < self.begins[passage, None]] = START_ID
        ids[indices >= self.ends[passage, None]] = END_ID
        return ids
