"""Cuts Chinese into words, in simplified or traditional characters."""

import functools
import re
from collections.abc import Callable, Container, Iterable, Iterator
from typing import Any


class _Simplified(dict[int, str]):
    """A table for str.translate. One character stays one, so cuts carry over to the original."""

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
        words = sorted(
            (word for word in dictionary if word.split() == [word]), key=len, reverse=True
        )
        self._user_words = re.compile(f"({'|'.join(map(re.escape, words))})") if words else None

    def tokens(
        self, text: str, find: Callable[[str], list[str]], is_chinese: Callable[[str], object]
    ) -> Iterator[str]:
        """The user's words whole, and around them what `find` gives, with Chinese runs cut up."""
        for place, part in enumerate(self._user_words.split(text) if self._user_words else [text]):
            for token in [part] if place % 2 else find(part):
                if token.isascii() or place % 2 or not is_chinese(token):
                    yield token
                else:
                    yield from self._cut(token)

    def _cut(self, run: str) -> Iterator[str]:
        import rjieba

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
        size = next((n for n in range(12, 0, -1) if run[place : place + n] in known), 0)
        if size:
            words += [unknown, run[place : place + size]]
        unknown = "" if size else unknown + run[place]
        place += size or 1
    return [word for word in [*words, unknown] if word]
