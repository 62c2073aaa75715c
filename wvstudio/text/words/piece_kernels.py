"""Numbers the whitespace-separated pieces of a large text, without making a string for each."""

import numpy as np
from numba import njit

from wvstudio.common import Array

# Offsets are unsigned, which spares Numba a check for negative indexes at every byte.
_u64 = np.uint64
_FNV_OFFSET = _u64(0xCBF29CE484222325)  # the two constants of the FNV-1a hash
_FNV_PRIME = _u64(0x100000001B3)
_TAB, _NEWLINE, _RETURN, _SPACE = b"\t\n\r "
_SLOTS = 1 << 21  # a power of two, so that a mask takes a hash to a slot
_STORE_BYTES = 1 << 25
_EMPTY = -1


@njit(cache=True, nogil=True)
def _number(
    data: Array, slots: Array, store: Array, known: int, used: int
) -> tuple[Array, int, int]:
    """The number of each piece in `data`, and the new `known` and `used`. `data` ends in a space.

    `store` holds the `known` pieces, one to a line, in its first `used` bytes.
    A row of `slots` holds a piece's number, and where its line begins in `store`.
    """
    numbers = np.empty(len(data) // 2 + 1, np.int32)
    mask = _u64(len(slots) - 1)
    one = _u64(1)
    found = 0
    end = _u64(0)
    while end < len(data):
        # Hash the bytes up to the next whitespace. The first test settles nearly every byte.
        start = end
        code = _FNV_OFFSET
        while data[end] > _SPACE or not (data[end] == _SPACE or _TAB <= data[end] <= _RETURN):
            code = (code ^ _u64(data[end])) * _FNV_PRIME
            end += one
        size = end - start
        end += one
        if size == 0:
            continue

        # Try one slot after another, until one holds this piece or is empty.
        slot = (code ^ (code >> _u64(29))) & mask  # the shift mixes in the hash's high bits
        while slots[slot, 0] != _EMPTY:
            first = _u64(slots[slot, 1])
            offset = _u64(0)
            while offset < size and store[first + offset] == data[start + offset]:
                offset += one
            if offset == size and store[first + size] == _NEWLINE:
                break
            slot = (slot + one) & mask

        if slots[slot, 0] == _EMPTY:
            slots[slot, 0] = known
            slots[slot, 1] = used
            for index in range(size):
                store[used] = data[start + _u64(index)]
                used += 1
            store[used] = _NEWLINE
            known += 1
            used += 1
        numbers[found] = slots[slot, 0]
        found += 1
    return numbers[:found], known, used


class CompiledPieces:
    """An open-addressing hash table of pieces, with the interface of `encoder.Pieces`."""

    def __init__(self) -> None:
        self._slots = np.full((_SLOTS, 2), _EMPTY, np.int32)
        self._store = np.empty(_STORE_BYTES, np.uint8)
        self._known = 0
        self._used = 0

    def has_room(self, size: int) -> bool:
        """Whether `size` more bytes fit even if every piece in them is new."""
        most_pieces = self._known + size / 2  # each takes at least one byte and a space
        most_bytes = self._used + size
        # A nearly full hash table is slow, so a tenth of the slots stay empty.
        return most_pieces < 0.9 * len(self._slots) and most_bytes < len(self._store)

    def number(self, data: bytes) -> tuple[Array, bytes]:
        before = self._used
        numbers, self._known, self._used = _number(
            np.frombuffer(data, np.uint8), self._slots, self._store, self._known, before
        )
        return numbers, self._store[before : self._used].tobytes()
