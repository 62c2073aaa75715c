"""Cuts Chinese into words, in simplified or traditional characters."""

import functools
import itertools
import re
from collections.abc import Callable, Container, Iterable, Iterator
from typing import Any

import numpy as np

_LONGEST_WORD = 12  # characters
_WORTH_ARRAYS = 1 << 12  # characters
_ALSO_SIMPLIFIED = "著薰"  # as in 著名 and 薰衣草, though on their own they would be converted


class _Simplified(dict[int, str]):
    """A table for str.translate, from traditional to simplified characters, filled as needed.

    Each character becomes exactly one, so a word has the same offset in both spellings.
    """

    def __init__(self) -> None:
        from opencc_purepy import OpenCC

        self._converter: Any = OpenCC("t2s")
        self.update({ord(each): each for each in _ALSO_SIMPLIFIED})

    def __missing__(self, code: int) -> str:
        simple = self._converter.convert(chr(code))
        self[code] = simple if len(simple) == 1 else chr(code)
        return self[code]


_simplified = functools.cache(_Simplified)  # made when it is first needed


def simplified(text: str) -> str:
    """jieba's dictionary has only this spelling."""
    if len(text) < _WORTH_ARRAYS:
        return text.translate(_simplified())
    # Each distinct character is converted once.
    codes = np.frombuffer(text.encode("utf-32-le"), "<u4")
    present = np.flatnonzero(np.bincount(codes))
    table = np.zeros(present[-1] + 1, "<u4")
    table[present] = [ord(_simplified()[code]) for code in present.tolist()]
    return table.take(codes).tobytes().decode("utf-32-le")


@functools.lru_cache(100_000)
def _part_of_speech(word: str) -> str:
    """As jieba lists it or guesses it. Empty if jieba does not take it for one word."""
    import rjieba

    tagged = rjieba.tag(simplified(word))
    return tagged[0][1] if len(tagged) == 1 else ""


def looks_like_name(word: str) -> bool:
    return _part_of_speech(word).startswith("nr")


def is_noun(word: str) -> bool:
    return _part_of_speech(word).startswith("n")


def is_listed(word: str) -> bool:
    import rjieba

    return rjieba.has_word(simplified(word))


@functools.lru_cache(100_000)
def is_ordinary_word(word: str) -> bool:
    """Whether the dictionary can be trusted on it. It lists 孔明曰, “Kongming said”, as a person."""
    return len(word) > 1 and is_listed(word) and not looks_like_name(word)


def _any_of(words: list[str]) -> re.Pattern[str] | None:
    """The longest match wins."""
    longest_first = sorted(words, key=len, reverse=True)
    return re.compile("(" + "|".join(map(re.escape, longest_first)) + ")") if words else None


class Segmenter:
    def __init__(self, dictionary: Iterable[str], names: Iterable[str] = ()) -> None:
        """The user's words are always kept whole, and names unless they lie in ordinary words."""
        self._user_words = _any_of([word for word in dictionary if word.split() == [word]])
        self._names = _any_of([simplified(name) for name in names])

    def tokens(
        self, text: str, find: Callable[[str], list[str]], is_chinese: Callable[[str], object]
    ) -> list[str]:
        """Keeps the user's words whole, and lets `find` cut the text between them.

        `find` gives a run of Chinese characters as one token, which is then cut into words.
        """
        parts = self._user_words.split(text) if self._user_words else [text]
        words = []
        for index, part in enumerate(parts):
            if index % 2 == 1:  # split() puts what it matched at the odd indices
                words.append(part)
                continue
            tokens = find(part)
            runs = [token for token in tokens if not token.isascii() and is_chinese(token)]
            simple = (
                dict(zip(runs, simplified(" ".join(runs)).split(), strict=True)) if runs else {}
            )
            for token in tokens:
                words += self._cut(token, simple[token]) if token in simple else [token]
        return words

    def _cut(self, run: str, simple: str) -> list[str]:
        """Cuts the simplified spelling, and copies the cuts to the original."""
        words = self._cut_around_names(simple)
        if self._names and "曰" in simple:
            words = list(_without_glued_said(words))
        if simple == run:
            return words
        bounds = itertools.accumulate(map(len, words), initial=0)
        return [run[begin:end] for begin, end in itertools.pairwise(bounds)]

    def _cut_around_names(self, run: str) -> list[str]:
        import rjieba

        plain = rjieba.cut(run)
        if not self._names or not self._names.search(run):
            return plain
        word_at = [word for word in plain for _ in word]  # for each character
        words = []
        done = 0
        for name in self._names.finditer(run):
            if not _gives_way(name[0], word_at[name.start() : name.end()]):
                words += [*rjieba.cut(run[done : name.start()]), name[0]]
                done = name.end()
        return words + rjieba.cut(run[done:]) if done else plain


def _gives_way(name: str, covering: list[str]) -> bool:
    """To the words that its characters are in: 马超 does to 人马 超过, and 高峰 to 高峰期."""
    is_glued = len(name) > 2 and covering[0][:-1] == name  # jieba lists 令狐冲笑 as an idiom
    return not is_glued and all(map(is_ordinary_word, covering))


def _without_glued_said(words: list[str]) -> Iterator[str]:
    """Old novels shorten a name to one character before 曰, “said”, and jieba guesses one word."""
    for word in words:
        if len(word) > 1 and word.endswith("曰") and not is_listed(word):
            yield from (word[:-1], "曰")
        else:
            yield word


def cut_by_vocabulary(run: str, known: Container[str]) -> list[str]:
    """Longest match first; characters that start no known word stay together."""
    words: list[str] = []
    offset = 0
    unknown = ""
    while offset < len(run):
        sizes = range(_LONGEST_WORD, 0, -1)
        size = next((size for size in sizes if run[offset : offset + size] in known), 0)
        if size:
            words += [unknown, run[offset : offset + size]]
            unknown = ""
            offset += size
        else:
            unknown += run[offset]
            offset += 1
    words.append(unknown)
    return [word for word in words if word]
