"""Cuts Chinese into words, in simplified or traditional characters."""

import functools
import re
from collections.abc import Callable, Container, Iterable, Iterator
from typing import Any

_LONGEST_WORD = 12  # characters


class _Simplified(dict[int, str]):
    """A table for str.translate, from traditional to simplified characters, filled as needed.

    Each character becomes exactly one, so a word has the same place in both spellings.
    """

    def __init__(self) -> None:
        import opencc

        self._converter: Any = opencc.OpenCC("t2s")

    def __missing__(self, code: int) -> str:
        simple = self._converter.convert(chr(code))
        self[code] = simple if len(simple) == 1 else chr(code)
        return self[code]


@functools.cache
def _simplified() -> _Simplified:
    return _Simplified()


class Segmenter:
    def __init__(self, dictionary: Iterable[str]) -> None:
        words = [word for word in dictionary if word.split() == [word]]  # those without spaces
        words.sort(key=len, reverse=True)  # so that the longest match wins
        self._user_words = None
        if words:
            self._user_words = re.compile("(" + "|".join(map(re.escape, words)) + ")")

    def tokens(
        self, text: str, find: Callable[[str], list[str]], is_chinese: Callable[[str], object]
    ) -> Iterator[str]:
        """Keeps the user's words whole, and lets `find` cut the text between them.

        `find` gives a run of Chinese characters as one token, which is then cut into words.
        """
        parts = self._user_words.split(text) if self._user_words else [text]
        for place, part in enumerate(parts):
            if place % 2 == 1:  # split() puts what it matched at the odd places
                yield part
                continue
            for token in find(part):
                if token.isascii() or not is_chinese(token):
                    yield token
                else:
                    yield from self._cut(token)

    def _cut(self, run: str) -> Iterator[str]:
        import rjieba

        # jieba's dictionary is simplified, so cut that spelling and copy the cuts to the original.
        place = 0
        for word in rjieba.cut(run.translate(_simplified())):
            yield run[place : place + len(word)]
            place += len(word)


def cut_by_vocabulary(run: str, known: Container[str]) -> list[str]:
    """Longest match first; characters that start no known word stay together."""
    words: list[str] = []
    place = 0
    unknown = ""
    while place < len(run):
        size = _longest_match(run, place, known)
        if size:
            words += [unknown, run[place : place + size]]
            unknown = ""
            place += size
        else:
            unknown += run[place]
            place += 1
    words.append(unknown)
    return [word for word in words if word]


def _longest_match(run: str, place: int, known: Container[str]) -> int:
    """How far to go from `place` to take the longest known word; 0 if none starts there."""
    for size in range(_LONGEST_WORD, 0, -1):
        if run[place : place + size] in known:
            return size
    return 0
