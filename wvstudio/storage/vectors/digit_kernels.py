"""Writes float32s with nine significant digits, many times faster than Python's formatting."""

import numpy as np
from numba import njit

from wvstudio.common import Array

_LONGEST = 17  # a separator, a sign, and 0.000123456789 or 1.23456789e-05
_MOST_POWER = 60  # enough to scale any float32
_POWERS = 10.0 ** np.arange(-_MOST_POWER, _MOST_POWER + 1)
_ZERO, _POINT, _MINUS, _PLUS, _E, _NEWLINE = b"0.-+e\n"


@njit(cache=True, nogil=True)
def format_rows(vectors: Array, separator: int) -> Array:
    """A line for each row, with the separator before each number. The same text as "%.9g"."""
    out = np.empty(vectors.size * _LONGEST + len(vectors), np.uint8)
    digits = np.empty(9, np.uint8)
    end = 0
    for row in vectors:
        for single in row:
            out[end] = separator
            # The minus is always written, and kept only by moving past it. An `if` would be slow,
            # because the processor cannot foresee the signs.
            out[end + 1] = _MINUS
            end += 1 + np.signbit(single)

            # Scale the value to a whole number of nine digits, and take those from the right.
            value = abs(np.float64(single))
            exponent = int(np.floor(np.log10(value))) if value else 0
            whole = np.uint32(np.rint(value * _POWERS[_MOST_POWER + 8 - exponent]))
            if whole >= 10**9:  # rounding carried into a tenth digit
                whole = np.uint32(10**8)
                exponent += 1
            for place in range(8, -1, -1):
                digits[place] = _ZERO + whole % np.uint32(10)
                whole = np.uint32(whole // np.uint32(10))

            plain = -4 <= exponent < 9  # "%g" writes these without an exponent
            point = exponent + 1 if plain else 1  # the place of the first digit after the point
            count = 9
            while count > max(point, 1) and digits[count - 1] == _ZERO:  # drop trailing zeros
                count -= 1
            # Places below 0 are the leading zeros of a number such as 0.00123.
            for place in range(min(point - 1, 0), count):
                out[end] = _POINT  # like the minus, it is kept only by moving past it
                end += place == point
                out[end] = digits[place] if place >= 0 else _ZERO
                end += 1
            if not plain:
                out[end] = _E
                out[end + 1] = _MINUS if exponent < 0 else _PLUS
                out[end + 2] = _ZERO + abs(exponent) // 10
                out[end + 3] = _ZERO + abs(exponent) % 10
                end += 4
        out[end] = _NEWLINE
        end += 1
    return out[:end]
