"""Numbers the whitespace-separated pieces of a large text, without making a string for each."""

import numpy as np
from numba import njit

from wvstudio.common import Array
from wvstudio.text.words.piece_cache import KEY_BYTES, KEY_MASKS, MIXER

# Offsets are unsigned, which spares Numba a check for negative indexes at every byte.
_u64 = np.uint64
_IS_SPACE = np.array([bytes([code]).isspace() for code in range(256)], np.uint64)
_NEWLINE = ord("\n")
_SLOT_BITS = 21
_STORE_BYTES = 1 << 25
_EMPTY = -1
_BLOCK = 256  # pieces


@njit(inline="always")
def _eight_bytes(data: Array, start: np.uint64) -> np.uint64:
    """It compiles to one load."""
    value = _u64(0)
    for index in range(8):
        value |= _u64(data[start + _u64(index)]) << _u64(8 * index)
    return value


@njit(inline="always")
def _key(data: Array, start: np.uint64, size: int) -> tuple[np.uint64, np.uint64]:
    """A piece's first 15 bytes and its size. A longer piece has a hash in the second half."""
    kept = _u64(min(size, KEY_BYTES))
    low = _eight_bytes(data, start) & KEY_MASKS[kept, 0]
    high = _eight_bytes(data, start + _u64(8)) & KEY_MASKS[kept, 1]
    for index in range(KEY_BYTES - 1, size):
        high = (high + _u64(data[start + _u64(index)])) * MIXER
        high ^= high >> _u64(32)
    return low, high << _u64(8) | kept


@njit(inline="always")
def _spaces(data: Array) -> Array:
    """-1, and then the index of each. It has no branch, since none could be predicted."""
    spaces = np.empty(len(data), np.int32)
    spaces[0] = -1
    count = _u64(1)
    for index in range(len(data) - KEY_BYTES):
        spaces[count] = index
        count += _IS_SPACE[data[index]]
    return spaces[:count]


@njit(cache=True, nogil=True)
def _number(
    data: Array, slots: Array, keys: Array, lines: Array, store: Array, known: int
) -> tuple[Array, int]:
    """The number of each piece in `data`, and the new `known`.

    `data` ends in a space, and then has `KEY_BYTES` spare bytes.
    `store` holds the `known` pieces, one to a line. That of piece n begins at `lines[n]`.
    """
    spaces = _spaces(data)
    numbers = np.empty(len(spaces), np.intp)
    found = 0
    lows, highs = np.empty(_BLOCK, np.uint64), np.empty(_BLOCK, np.uint64)
    first_slots, fetched = np.empty(_BLOCK, np.uint64), np.empty(_BLOCK, np.uint64)
    for first in range(0, len(spaces) - 1, _BLOCK):
        block = spaces[first : first + _BLOCK + 1]
        for n in range(len(block) - 1):
            lows[n], highs[n] = _key(data, _u64(block[n] + 1), block[n + 1] - block[n] - 1)
            first_slots[n] = ((lows[n] * MIXER + highs[n]) * MIXER) >> _u64(64 - _SLOT_BITS)
        # This only brings them into the processor's cache. In so short a loop, the reads overlap.
        for n in range(len(block) - 1):
            fetched[n] = keys[_u64(max(slots[first_slots[n]], 0)), 0]

        for n in range(len(block) - 1):
            start, size = _u64(block[n] + 1), block[n + 1] - block[n] - 1
            if size == 0:
                continue

            # Try one slot after another, until one holds this piece or is empty.
            slot = first_slots[n]
            while slots[slot] != _EMPTY:
                number = _u64(slots[slot])
                is_same = keys[number, 0] == lows[n] and keys[number, 1] == highs[n]
                if is_same and size >= KEY_BYTES:
                    line = _u64(lines[number])
                    offset = _u64(0)
                    while offset < size and store[line + offset] == data[start + offset]:
                        offset += _u64(1)
                    is_same = offset == size and store[line + offset] == _NEWLINE
                if is_same:
                    break
                slot = (slot + _u64(1)) & _u64((1 << _SLOT_BITS) - 1)

            if slots[slot] == _EMPTY:
                slots[slot] = known
                keys[known, 0], keys[known, 1] = lows[n], highs[n]
                for index in range(size):
                    store[lines[known] + index] = data[start + _u64(index)]
                store[lines[known] + size] = _NEWLINE
                lines[known + 1] = lines[known] + size + 1
                known += 1
            numbers[found] = slots[slot]
            found += 1
    return numbers[:found], known


class CompiledPieces:
    """An open-addressing hash table of pieces, with the interface of `encoder.Pieces`.

    A slot holds only a piece's number. Common pieces come early, so their keys lie close together.
    """

    def __init__(self) -> None:
        self._slots = np.full(1 << _SLOT_BITS, _EMPTY, np.int32)
        self._keys = np.empty((len(self._slots), 2), np.uint64)
        self._lines = np.zeros(len(self._slots), np.int32)
        self._store = np.empty(_STORE_BYTES, np.uint8)
        self._known = 0

    def has_room(self, size: int) -> bool:
        """Whether `size` more bytes fit even if every piece in them is new."""
        most_pieces = self._known + size / 2  # each takes at least one byte and a space
        most_bytes = int(self._lines[self._known]) + size
        # A nearly full hash table is slow, so a tenth of the slots stay empty.
        return most_pieces < 0.9 * len(self._slots) and most_bytes < len(self._store)

    def number(self, data: bytes) -> tuple[Array, bytes]:
        padded = np.frombuffer(data + bytes(KEY_BYTES), np.uint8)
        begin = self._lines[self._known]
        numbers, self._known = _number(
            padded, self._slots, self._keys, self._lines, self._store, self._known
        )
        return numbers, self._store[begin : self._lines[self._known]].tobytes()
