"""Finds the numbers of pieces that have been seen before, in NumPy, without a string for each."""

from collections.abc import Callable

import numpy as np

from wvstudio.common import Array
from wvstudio.text.passages import ranges

_STEP_BYTES = 1 << 17  # at a time, so that the arrays stay in the processor's cache
_SLOT_BITS = 18
_KEY_BYTES = 16  # two 64-bit numbers
_FIRST_BYTES = np.array([(1 << 8 * count) - 1 for count in range(9)], np.uint64)  # as masks
_MIXER = np.uint64(0x9E3779B97F4A7C15)  # of Fibonacci hashing
_TAB, _RETURN, _SPACE = b"\t\r "


class PieceCache:
    """Direct-mapped: each slot holds the last piece that hashed to it.

    A key is a piece's own bytes with the space after it, so no two pieces are ever confused.
    """

    def __init__(self) -> None:
        self._slots = np.zeros((1 << _SLOT_BITS, 3), np.uint64)  # a key's halves, and its number

    def number(self, data: bytes, look_up: Callable[[bytes], Array]) -> Array:
        """The number of each piece. `data` ends in a space, and `look_up` gets what is missed."""
        numbers = []
        start = 0
        while start < len(data):
            end = data.find(b" ", start + _STEP_BYTES) + 1 or len(data)
            numbers.append(self._number(data[start:end], look_up))
            start = end
        return np.concatenate(numbers)

    def _number(self, data: bytes, look_up: Callable[[bytes], Array]) -> Array:
        raw = np.frombuffer(data, np.uint8)
        is_space = (raw == _SPACE) | ((raw >= _TAB) & (raw <= _RETURN))
        edges = np.flatnonzero(np.diff(is_space, prepend=True))
        starts = edges[::2]
        sizes = edges[1::2] - starts + 1

        # Element n of this view is the eight bytes from data[n] on.
        eights = np.ndarray(len(data) + 8, "<u8", data + bytes(_KEY_BYTES), strides=1)
        low = eights[starts] & _FIRST_BYTES.take(sizes, mode="clip")
        high = eights[starts + 8] & _FIRST_BYTES.take(sizes - 8, mode="clip")
        slots = (((low * _MIXER + high) * _MIXER) >> np.uint64(64 - _SLOT_BITS)).view(np.int64)
        found = self._slots.take(slots, axis=0)
        numbers = found[:, 2].astype(np.int32)

        missed = np.flatnonzero((found[:, 0] != low) | (found[:, 1] != high))
        missed_bytes = raw[ranges(starts[missed], starts[missed] + sizes[missed])]
        numbers[missed] = look_up(missed_bytes.tobytes())
        kept = missed[sizes[missed] <= _KEY_BYTES]
        rows = np.column_stack([low[kept], high[kept], numbers[kept].astype(np.uint64)])
        self._slots[slots[kept]] = rows
        return numbers
