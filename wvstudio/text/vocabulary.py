"""Words, their ids and their counts."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from wvstudio.common import Array

START_ID, END_ID, UNKNOWN_ID, FIRST_WORD = 0, 1, 2, 3


@dataclass(frozen=True, eq=False)
class Vocabulary:
    """`<s>`, `</s>` and `<unk>`, then every word of the text.

    The models know the first `size` of them, which go by their training counts, commonest first.
    The rest are under the minimum count in the whole text, or occur only in the held-out part.
    """

    lines: bytes  # the words in UTF-8, one to a line; as strings they take eight times the memory
    training_counts: Array  # in the training part; `</s>` once a sentence
    text_counts: Array  # in the whole text
    size: int

    @cached_property
    def words(self) -> list[str]:
        return self.lines.decode().split("\n")

    def word(self, word_id: int) -> str:
        return self.words[word_id]

    @cached_property
    def known_words(self) -> list[str]:
        return self.lines.decode().split("\n", self.size)[: self.size]

    @cached_property
    def ordinary_words(self) -> list[str]:
        """Those that have vectors."""
        return self.known_words[FIRST_WORD:]

    @cached_property
    def ids(self) -> dict[str, int]:
        return {word: index for index, word in enumerate(self.known_words)}

    def encode(self, words: list[str] | tuple[str, ...]) -> Array:
        return np.array([self.ids.get(word, UNKNOWN_ID) for word in words], np.int32)

    def id_of(self, word: str) -> int | None:
        """The id of any word of the text, however rare."""
        if word in self.ids:
            return self.ids[word]
        try:
            return self.words.index(word, self.size)
        except ValueError:
            return None

    @property
    def kept_share(self) -> float:
        """The share of the text that the minimum count keeps."""
        return float(self.text_counts[FIRST_WORD : self.size].sum() / self.text_counts.sum())

    def commonest(self, count: int | None = None) -> Array:
        """The ids of the words of the whole text, by their counts in it."""
        order = np.argsort(-self.text_counts, kind="stable")
        return order[: np.count_nonzero(self.text_counts)][:count]
