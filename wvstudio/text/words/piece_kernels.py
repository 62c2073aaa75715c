"""Numbers the whitespace-separated pieces of a large text, without making a string for each."""

import numpy as np
from numba import njit

from wvstudio.common import Array

_u64 = np.uint64
_FNV_OFFSET, _FNV_PRIME = _u64(0xCBF29CE484222325), _u64(0x100000001B3)
_NEWLINE = 10


@njit(cache=True, nogil=True)
def _number(
    data: Array, slots: Array, store: Array, known: int, used: int
) -> tuple[Array, int, int]:
    """`data` ends in a space. A slot holds a piece's number and where its line is in `store`."""
    numbers = np.empty(len(data) // 2 + 1, np.int32)
    mask = _u64(len(slots) - 1)
    one = _u64(1)
    found = 0
    place = _u64(0)
    while place < len(data):
        start = place
        code = _FNV_OFFSET
        while data[place] > 32 or not (data[place] == 32 or 9 <= data[place] <= 13):
            code = (code ^ _u64(data[place])) * _FNV_PRIME
            place += one
        size = place - start
        place += one
        if size == 0:
            continue
        slot = (code ^ (code >> _u64(29))) & mask
        while slots[slot, 0] >= 0:
            first = _u64(slots[slot, 1])
            offset = _u64(0)
            while offset < size and store[first + offset] == data[start + offset]:
                offset += one
            if offset == size and store[first + size] == _NEWLINE:
                break
            slot = (slot + one) & mask
        if slots[slot, 0] < 0:
            slots[slot, 0] = known
            slots[slot, 1] = used
            for index in range(size):
                store[used] = data[start + _u64(index)]
                used += 1
            store[used] = _NEWLINE
            known = known + 1
            used = used + 1
        numbers[found] = slots[slot, 0]
        found += 1
    return numbers[:found], known, used


class CompiledPieces:
    """An open-addressing hash table of pieces, with the interface of `encoder.Pieces`."""

    def __init__(self) -> None:
        self._slots = np.full((1 << 21, 2), -1, np.int32)
        self._store = np.empty(1 << 25, np.uint8)
        self._known = self._used = 0

    def has_room(self, size: int) -> bool:
        """Whether `size` more bytes fit even if every piece in them is new."""
        return self._known + size / 2 < 0.9 * len(self._slots) and self._used + size < len(
            self._store
        )

    def number(self, data: bytes) -> tuple[Array, bytes]:
        before = self._used
        numbers, self._known, self._used = _number(
            np.frombuffer(data, np.uint8), self._slots, self._store, self._known, before
        )
        return numbers, self._store[before : self._used].tobytes()
