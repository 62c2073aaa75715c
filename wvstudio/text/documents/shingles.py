"""Hashes of shingles, which are runs of a few words. Texts that share many are copies."""

import numpy as np

from wvstudio.common import Array
from wvstudio.text.passages import Passages, ranges

MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)  # odd, with its bits well mixed
CHUNK_WORDS = 1 << 15  # so that the work stays in the processor's cache
_LETTERS_PER_WORD = 5


def tokens_per_word(mode: str, text_bytes: int, token_count: int) -> int:
    """More than 1 if the tokens are an alphabet's letters, whose short runs all recur."""
    are_letters = mode == "characters" and text_bytes < 2.7 * token_count  # 汉 takes three bytes
    return _LETTERS_PER_WORD if are_letters else 1


def shingles(ids: Array, size: int) -> Array:
    """A polynomial hash of each `size` ids in a row: ids[0]·Mˢⁱᶻᵉ + … + ids[size − 1]·M."""
    if size == 1:
        return np.multiply(ids, MULTIPLIER, dtype=np.uint64, casting="unsafe")
    # A shingle is two shorter ones, so a long one takes few steps.
    head_size, tail_size = (size - 1, 1) if size % 2 else (size // 2, size // 2)
    heads = shingles(ids, head_size)
    tails = heads if head_size == tail_size else shingles(ids, tail_size)
    hashes = heads[:-tail_size] * np.uint64(pow(int(MULTIPLIER), tail_size, 1 << 64))
    hashes += tails[head_size:]
    return hashes


def shingles_within(
    passages: Passages, size: int, codes: Array | None = None
) -> tuple[Array, Array]:
    """The shingles of all passages in a row, and how many each has. `codes` stand in for ids."""
    ids = passages.tokens[ranges(passages.begins, passages.ends)]
    hashes = shingles(ids if codes is None else codes[ids], size)
    counts = np.maximum(passages.lengths - size + 1, 0)
    starts = np.cumsum(passages.lengths) - passages.lengths
    return hashes[ranges(starts, starts + counts)], counts


class HashFilter:
    """A Bloom filter: it knows all of its hashes, and mistakes about one in 30 of the others."""

    def __init__(self, hashes: Array) -> None:
        bits = min(len(hashes).bit_length() + 5, 26)
        self._shift = np.uint64(64 - bits)  # the high bits are the well-mixed ones
        is_set = np.zeros(1 << bits, bool)
        is_set[(hashes >> self._shift).view(np.int64)] = True
        self._bytes = np.packbits(is_set, bitorder="little")  # small enough for the cache

    def may_have(self, hashes: Array) -> Array:
        indices = (hashes >> self._shift).view(np.int64)
        bits = indices.astype(np.uint8) & 7
        indices >>= 3
        return (self._bytes.take(indices) >> bits & 1).view(bool)
