"""Finds the numbers of pieces that have been seen before, in NumPy, without a string for each."""

from collections.abc import Callable, Iterator

import numpy as np

from wvstudio.common import Array
from wvstudio.text.passages import ranges
from wvstudio.text.words.characters import is_between

_STEP_BYTES = 1 << 17  # at a time, so that the arrays stay in the processor's cache
_SLOT_BITS = 18
KEY_BYTES = 16  # two 64-bit numbers
# Row n keeps a key's first n bytes.
KEY_MASKS = np.tril(np.full((KEY_BYTES + 1, KEY_BYTES), 0xFF, np.uint8), -1).view("<u8")
MIXER = np.uint64(0x9E3779B97F4A7C15)  # of Fibonacci hashing


def steps(data: bytes) -> Iterator[bytes]:
    """Parts that end in a space, as `data` does."""
    start = 0
    while start < len(data):
        end = data.find(b" ", start + _STEP_BYTES) + 1 or len(data)
        yield data[start:end]
        start = end


class PieceCache:
    """Direct-mapped: each slot holds the last piece that hashed to it.

    A key is a piece's own bytes with the space after it, so no two pieces are ever confused.
    """

    def __init__(self) -> None:
        self._slots = np.zeros((1 << _SLOT_BITS, 3), np.uint64)  # a key's halves, and its number

    def number(self, data: bytes, look_up: Callable[[bytes], Array]) -> Array:
        """The number of each piece. `data` ends in a space, and `look_up` gets what is missed."""
        return np.concatenate([self._number(step, look_up) for step in steps(data)])

    def _number(self, data: bytes, look_up: Callable[[bytes], Array]) -> Array:
        raw = np.frombuffer(data, np.uint8)
        is_space = (raw == ord(" ")) | is_between(raw, "\t", "\r")
        edges = np.flatnonzero(np.diff(is_space, prepend=True))
        starts = edges[::2]
        sizes = edges[1::2] - starts + 1

        # Element n of this view is the 16 bytes from data[n] on.
        sixteens = np.ndarray(len(data), "V16", data + bytes(KEY_BYTES), strides=1)
        keys = sixteens[starts].view("<u8").reshape(-1, 2)
        keys &= KEY_MASKS.take(sizes, axis=0, mode="clip")
        low, high = keys.T
        slots = (((low * MIXER + high) * MIXER) >> np.uint64(64 - _SLOT_BITS)).view(np.int64)
        found = self._slots.take(slots, axis=0)
        numbers = found[:, 2].astype(np.intp)

        missed = np.flatnonzero((found[:, 0] != low) | (found[:, 1] != high))
        missed_bytes = raw[ranges(starts[missed], starts[missed] + sizes[missed])]
        numbers[missed] = look_up(missed_bytes.tobytes())
        kept = missed[sizes[missed] <= KEY_BYTES]
        rows = np.column_stack([low[kept], high[kept], numbers[kept].astype(np.uint64)])
        self._slots[slots[kept]] = rows
        return numbers
