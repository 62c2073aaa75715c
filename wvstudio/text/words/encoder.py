"""Sentences to word ids, tokenising each distinct piece of the text only once.

A piece is what stands between two spaces, such as `said,` or `well-known`. It may hold any number
of words. Pieces repeat, so each gets a number, and its word ids are looked up by that number.
"""

import itertools
from array import array
from collections import defaultdict
from collections.abc import Sequence
from typing import AnyStr, Protocol

import numpy as np

from wvstudio.common import Array
from wvstudio.text import limits
from wvstudio.text.passages import ranges
from wvstudio.text.words.characters import is_any, is_between
from wvstudio.text.words.piece_cache import PieceCache, steps
from wvstudio.text.words.tokenizer import CUE, UNKNOWN, Tokenizer

_BREAK = b"\xff"  # stands between sentences; UTF-8 never has this byte
_WORTH_CACHING = 1 << 16  # bytes in a batch
_MOST_PIECES = 1_000_000
_PIECE_END, _CUE = -1, -2  # in a row of word ids
_SIGNS = {"\n": _PIECE_END, CUE: _CUE}


def numbering(first_keys: Sequence[AnyStr]) -> dict[AnyStr, int]:
    """Looking up a new key gives it the next number."""
    numbers = itertools.count()
    return defaultdict(numbers.__next__, zip(first_keys, numbers, strict=False))


def _numbers_of(keys: list[AnyStr], numbers: dict[AnyStr, int]) -> Array:
    return np.fromiter(map(numbers.__getitem__, keys), np.intp, len(keys))


class PieceTable(Protocol):
    def has_room(self, size: int) -> bool: ...

    def number(self, data: bytes) -> tuple[Array, bytes]:
        """Each piece's number, and the pieces that are new, one to a line."""


class Pieces:
    """The piece table in plain Python. Large texts use `piece_kernels.CompiledPieces`."""

    def __init__(self) -> None:
        self._numbers: dict[bytes, int] = numbering([])
        self._cache = PieceCache()

    def has_room(self, size: int) -> bool:
        return len(self._numbers) < _MOST_PIECES

    def number(self, data: bytes) -> tuple[Array, bytes]:
        before = len(self._numbers)
        is_small = len(data) < _WORTH_CACHING
        numbers = self._look_up(data) if is_small else self._cache.number(data, self._look_up)
        # A dict keeps its order, so the new pieces are its last keys.
        fresh = list(itertools.islice(reversed(self._numbers), len(self._numbers) - before))
        return numbers, b"\n".join([*reversed(fresh), b""])

    def _look_up(self, data: bytes) -> Array:
        return _numbers_of(data.split(), self._numbers)


def _trimmed(data: bytes) -> bytes:
    """`("Said",` becomes `said`, which leaves far fewer distinct pieces to tokenise."""
    raw = np.frombuffer(data, np.uint8).copy()
    before, here, after = raw[:-2], raw[1:-1], raw[2:]
    is_space = is_any(raw, b" \n")
    # A marker such as <s> counts only as a whole piece, so it keeps what touches it.
    opens = is_any(here, b'("') & (after != ord("<"))
    closes = is_any(here, b',.;:)"') & (before != ord(">"))
    for _ in range(2):  # marks on each side
        is_space[1:-1] |= (opens & is_space[:-2]) | (closes & is_space[2:])
    is_capital = is_space[:-2] & is_between(here, "A", "Z") & is_between(after, "a", "z")
    # Sums are far quicker than assigning through a mask.
    here += is_capital * np.uint8(ord("a") - ord("A"))
    raw -= is_space * (raw - ord(" "))
    return raw.tobytes()


class Encoder:
    def __init__(self, tokenizer: Tokenizer, word_ids: dict[str, int], *, compiled: bool) -> None:
        self.tokenizer = tokenizer
        self.found_overlong = False  # a token past the length limit, which is read as unknown
        self._word_ids = word_ids
        self._compiled = compiled
        self._start_table(0)

    def _start_table(self, size: int) -> None:
        """An empty table with room for `size` bytes. It is only a cache, so nothing is lost."""
        self._table: PieceTable = Pieces()
        if self._compiled:
            from wvstudio.text.words.piece_kernels import CompiledPieces

            table = CompiledPieces()
            if table.has_room(size):
                self._table = table
        self._table.number(_BREAK + b" ")  # piece 0, which has no tokens
        self._ids = array("i")  # the word ids of every piece, one piece after another
        self._bounds = array("q", [0, 0])  # piece n has the ids from bounds[n] to bounds[n + 1]
        self._one_word_each = True  # whether every piece so far is exactly one word

    def encode(self, sentences: list[str], in_utf8: list[bytes]) -> tuple[Array, Array]:
        """The word ids, and how many of them each sentence has."""
        if self.tokenizer.mends_lines or any("\xad" in each for each in sentences):  # soft hyphens
            in_utf8 = list(map(str.encode, map(self.tokenizer.join_lines, sentences)))
        data = (b" " + _BREAK + b" ").join([*in_utf8, b""])
        if self.tokenizer.ignores_trimmings and len(data) >= _WORTH_CACHING:
            data = b"".join(map(_trimmed, steps(data)))
        ids, lengths = self._encode_pieces(data)
        if not self.tokenizer.own_words.cues:
            return ids, lengths
        ends = np.cumsum(lengths)
        rows = np.split(ids, ends[:-1])
        for number in np.unique(np.searchsorted(ends, np.flatnonzero(ids == _CUE), side="right")):
            rows[number] = self._ids_of(self.tokenizer.tokens(sentences[number]))
        return np.concatenate(rows), np.array(list(map(len, rows)))

    def _encode_pieces(self, data: bytes) -> tuple[Array, Array]:
        if not self._table.has_room(len(data)):
            self._start_table(len(data))
        pieces, fresh = self._table.number(data)
        self._learn(self.tokenizer.tokens_of_pieces(fresh.decode()))
        ids = np.frombuffer(self._ids, np.int32)
        bounds = np.frombuffer(self._bounds, np.int64)
        breaks = np.flatnonzero(pieces == 0)
        if self._one_word_each:  # a short cut: the one id of piece n is at index n - 1
            lengths = np.diff(breaks, prepend=-1) - 1
            return ids.take(pieces[pieces > 0] - 1), lengths
        begins = bounds.take(pieces)
        ends = bounds[1:].take(pieces)
        lengths = np.add.reduceat(ends - begins, np.r_[0, breaks[:-1] + 1])
        return ids.take(ranges(begins, ends)), lengths

    def _ids_of(self, tokens: list[str]) -> Array:
        if max(map(len, tokens), default=0) > limits.TOKEN_CHARACTERS:
            self.found_overlong = True
            tokens = [each if len(each) <= limits.TOKEN_CHARACTERS else UNKNOWN for each in tokens]
        self._word_ids.update(_SIGNS)  # for this one look-up, which then needs no loop in Python
        ids = _numbers_of(tokens, self._word_ids).astype(np.int32)
        for sign in _SIGNS:
            del self._word_ids[sign]
        return ids

    def _learn(self, tokens: list[str]) -> None:
        """Stores the word ids of new pieces. In `tokens`, a line end follows each piece."""
        ids = self._ids_of(tokens)
        markers = np.flatnonzero(ids == _PIECE_END)
        words_per_piece = np.diff(markers, prepend=-1) - 1
        if np.any(words_per_piece != 1):
            self._one_word_each = False
        ends = len(self._ids) + np.cumsum(words_per_piece, dtype=np.int64)
        self._bounds.frombytes(ends.tobytes())
        self._ids.frombytes(ids[ids != _PIECE_END].tobytes())
