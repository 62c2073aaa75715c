"""Sentences to word ids, tokenising each distinct piece of the text only once."""

import itertools
from array import array
from typing import Protocol

import numpy as np

from wvstudio.common import Array
from wvstudio.text import limits
from wvstudio.text.passages import ranges
from wvstudio.text.words.tokenizer import END, START, UNKNOWN, Tokenizer

_BREAK = b"\xff"  # stands between sentences; UTF-8 never has this byte


class Numbering(dict):  # type: ignore[type-arg]
    """Gives each new key the next number."""

    def __missing__(self, key: object) -> int:
        self[key] = number = len(self)
        return number


class PieceTable(Protocol):
    def has_room(self, size: int) -> bool: ...

    def number(self, data: bytes) -> tuple[Array, bytes]:
        """Each piece's number, and the pieces that are new, one to a line."""


class Pieces:
    def __init__(self) -> None:
        self._numbers = Numbering()

    def has_room(self, size: int) -> bool:
        return len(self._numbers) < 1_000_000

    def number(self, data: bytes) -> tuple[Array, bytes]:
        before = len(self._numbers)
        pieces = data.split()
        numbers = np.fromiter(map(self._numbers.__getitem__, pieces), np.int32, len(pieces))
        fresh = list(itertools.islice(reversed(self._numbers), len(self._numbers) - before))
        return numbers, b"\n".join([*reversed(fresh), b""])


class Encoder:
    def __init__(self, tokenizer: Tokenizer, word_ids: Numbering, *, compiled: bool) -> None:
        self.tokenizer = tokenizer
        self.overlong = 0  # distinct tokens past the length limit, read as unknown
        self._word_ids = word_ids
        self._compiled = compiled
        self._forget(0)

    def _forget(self, size: int) -> None:
        """The table is only a cache, so a full one is simply replaced."""
        self._table: PieceTable = Pieces()
        if self._compiled:
            from wvstudio.text.words.piece_kernels import CompiledPieces

            if (table := CompiledPieces()).has_room(size):
                self._table = table
        self._table.number(_BREAK + b" ")  # piece 0, which has no tokens
        self._ids = array("i")  # the word ids of every piece, one piece after another
        self._bounds = array("q", [0, 0])
        self._one_each = True

    def encode(self, sentences: list[str]) -> tuple[Array, Array]:
        """The word ids, and how many of them each sentence has."""
        mended = map(str.encode, map(self.tokenizer.join_lines, sentences))
        data = (b" " + _BREAK + b" ").join([*mended, b""])
        if not self._table.has_room(len(data)):
            self._forget(len(data))
        pieces, fresh = self._table.number(data)
        self._learn(self.tokenizer.tokens_of_pieces(fresh.decode()))
        ids = np.frombuffer(self._ids, np.int32)
        bounds = np.frombuffer(self._bounds, np.int64)
        breaks = np.flatnonzero(pieces == 0)
        if self._one_each:
            return ids[pieces[pieces > 0] - 1], np.diff(breaks, prepend=-1) - 1
        first = bounds[pieces]
        last = bounds[pieces + 1]
        return ids[ranges(first, last)], np.diff(np.cumsum(last - first)[breaks], prepend=0)

    def _learn(self, tokens: list[str]) -> None:
        if max(map(len, tokens), default=0) > limits.TOKEN_CHARACTERS:
            tokens = [self._within_limit(token) for token in tokens]
        ids = np.array([-1 if t == "\n" else self._word_ids[t] for t in tokens], np.int32)
        ends = np.flatnonzero(ids < 0)
        self._one_each &= bool(np.all(np.diff(ends, prepend=-1) == 2))
        self._bounds.frombytes(
            (len(self._ids) + ends - np.arange(len(ends))).astype(np.int64).tobytes()
        )
        self._ids.frombytes(ids[ids >= 0].tobytes())

    def _within_limit(self, token: str) -> str:
        if len(token) <= limits.TOKEN_CHARACTERS:
            return token
        self.overlong += 1
        return UNKNOWN


def new_word_ids() -> Numbering:
    return Numbering({START: 0, END: 1, UNKNOWN: 2})
