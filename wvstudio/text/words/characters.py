"""Tests of many characters at once. `codes` are unsigned: a text's bytes, or its code points."""

import functools

import numpy as np

from wvstudio.common import Array


def is_any(codes: Array, characters: bytes) -> Array:
    """For a few characters, this is far quicker than `np.isin`."""
    return functools.reduce(np.logical_or, (codes == each for each in characters))


def is_between(codes: Array, first: str, last: str) -> Array:
    return codes - ord(first) <= ord(last) - ord(first)  # smaller codes wrap around
