"""The text around a word as its author wrote it, for a model that has a tokenizer of its own."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from wvstudio.common import Array
from wvstudio.text.words.spans import Span, word_spans
from wvstudio.text.words.tokenizer import Tokenizer, join_words

_LONGEST_SENTENCE = 5000  # bytes; tracing the words of a longer one would take too long


def as_text(words: Sequence[str]) -> str:
    """A joined phrase is its words."""
    return join_words([word.replace("_", " ").strip() or word for word in words])


@dataclass(frozen=True, eq=False)
class WrittenText:
    """Its arrays are as a corpus has them. Tokens past the last sentence have no text."""

    word: Callable[[int], str]  # by its id, rare ones too
    tokens: Array
    text: Array
    sentence_starts: Array
    sentence_offsets: Array
    make_tokenizer: Callable[[], Tokenizer]

    @cached_property
    def _tokenizer(self) -> Tokenizer:
        return self.make_tokenizer()

    def around(self, position: int, begin: int, end: int) -> tuple[str, str]:
        """What stands before and after one token, from the token `begin` to before `end`.

        It has the capitals and punctuation, unless the words cannot be traced in the text.
        """
        sentence = int(np.searchsorted(self.sentence_starts, position, side="right")) - 1
        written, spans = self._traced(sentence)
        if not spans:
            return as_text(self._spelt(begin, position)), as_text(self._spelt(position + 1, end))
        first, stop = self.sentence_starts[sentence : sentence + 2]
        own_begin, own_end = spans[position - first]
        left = 0 if begin <= first else spans[begin - first][0]
        right = len(written) if end >= stop else spans[end - 1 - first][1]
        return written[left:own_begin], written[own_end:right]

    def _spelt(self, begin: int, end: int) -> list[str]:
        return list(map(self.word, self.tokens[begin:end]))

    def _traced(self, sentence: int) -> tuple[str, list[Span]]:
        if sentence >= len(self.sentence_offsets):
            return "", []
        begin, end = self.sentence_offsets[sentence]
        if end - begin > _LONGEST_SENTENCE:
            return "", []
        written = self.text[begin:end].tobytes().decode("utf-8", "replace")
        written = self._tokenizer.on_one_line(written)
        words = self._spelt(*self.sentence_starts[sentence : sentence + 2])
        return written, word_spans(self._tokenizer, written, words)
