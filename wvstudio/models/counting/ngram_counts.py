"""Counts n-grams into a trie of sorted integer arrays.

An n-gram's node is its index in the sorted keys of its order, and its key is
(the node of its first n − 1 words) × |V| + its last word. So no key overflows, whatever n is.
A word's node at order 1 is its id.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from wvstudio.common import Array
from wvstudio.models.weights import Weights, all_within
from wvstudio.text.passages import Passages
from wvstudio.text.vocabulary import END_ID, START_ID

_SLICE = 1 << 17  # occurrences worked on at once: they stay in the cache, and Stop stays prompt
_GROUPING_SHARE = 0.1  # of the time


@dataclass(frozen=True)
class Level:
    """One order's part in the probabilities of some words after their histories."""

    count: Array  # a(h w)
    discount: Array
    total: Array  # a(h ·)
    weight: Array  # γ(h), which is 1 for an unseen history


def count_ngrams(
    text: Passages, order: int, tables: Weights, *, continuations: bool
) -> Iterator[float]:
    """Fills `tables` with keys2.. and counts1.., yielding the share done.

    With `continuations`, the lower orders count distinct words before, as Kneser-Ney does.

    The text's positions are grouped by their word. Then a few first words at a time are taken
    through every order, so that the text itself is visited just once for each position.
    """
    stream = text.framed()
    frequencies = np.zeros(text.size, np.int64)
    np.add.at(frequencies, stream, 1)
    starts = np.r_[0, np.cumsum(frequencies)]  # of each word's group
    positions = np.empty(len(stream), np.int32)
    for share in _group_positions(stream, starts, positions):
        yield _GROUPING_SHARE * share

    trie = _GrowingTrie(stream, text.size, order, continuations)
    for low, high in pairwise(_even_slices(starts)):
        for share in trie.add(low, high, positions[starts[low] : starts[high]]):
            done = (starts[low] + share * (starts[high] - starts[low])) / len(stream)
            yield _GROUPING_SHARE + (1 - _GROUPING_SHARE) * float(done)
    tables.update(trie.tables())


class _GrowingTrie:
    def __init__(self, stream: Array, size: int, order: int, continuations: bool) -> None:
        self._stream = stream
        self._size = size
        self._order = order
        self._continuations = continuations
        # Room for the most that there can be. What is never written takes no memory.
        self._keys: dict[int, Array] = {
            n: np.empty(len(stream), np.int64) for n in range(2, order + 1)
        }
        self._counts: dict[int, Array] = {n: np.empty(len(stream), np.int32) for n in self._keys}
        self._counts[1] = np.zeros(size, np.int32)
        self._filled = dict.fromkeys(self._keys, 0)

    def add(self, low: int, high: int, positions: Array) -> Iterator[float]:
        """Counts all n-grams that begin with the words low..high, which stand at these positions."""
        size = self._size
        # words[n] is each occurrence's n-th word, and words[0] the one before it.
        words = [self._stream.take(positions + n, mode="clip") for n in range(-1, self._order)]
        # Nothing precedes an n-gram that begins with <s>: it keeps its count.
        counts_before = self._continuations and low != START_ID
        chosen = np.arange(len(positions))  # the occurrences that reach this order, sorted
        nodes = words[1].astype(np.int64) - low  # counted from `first`
        first = low
        width = high - low
        for n in range(1, self._order + 1):
            if n > 1:
                goes_on = words[n - 1][chosen] != END_ID
                chosen = chosen[goes_on]
                keys, indices = _sort_with_indices(nodes[goes_on] * size + words[n][chosen])
                chosen = chosen[indices]
                is_new = _differs_from_previous(keys)
                nodes = np.cumsum(is_new) - 1
                distinct = keys[is_new] + first * size
                first = self._filled[n]
                width = len(distinct)
                self._keys[n][first : first + width] = distinct
                self._filled[n] += width
            counted = nodes
            if counts_before and n < self._order:
                pairs = np.sort(nodes * size + words[0][chosen])
                counted = nodes[_differs_from_previous(pairs)]
            self._counts[n][first : first + width] = np.bincount(counted, minlength=width)
            yield n / self._order

    def tables(self) -> Weights:
        self._counts[1][START_ID] = 0
        tables = {"counts1": self._counts[1]}
        for n, length in self._filled.items():
            for name, array in (("keys", self._keys[n]), ("counts", self._counts[n])):
                array.resize(length, refcheck=False)  # in place, with no copy
                tables[f"{name}{n}"] = array
        return tables


def _sort_with_indices(values: Array) -> tuple[Array, Array]:
    """As np.argsort, which is several times slower: each index is packed into the low bits."""
    bits = len(values).bit_length()
    if int(values.max(initial=0)).bit_length() + bits > 63:  # no room
        indices = np.argsort(values)
        return values[indices], indices
    packed = values.astype(np.int64, copy=False) << bits | np.arange(len(values))
    packed.sort()
    return packed >> bits, packed & ((1 << bits) - 1)


def _differs_from_previous(values: Array) -> Array:
    differs = np.ones(len(values), bool)
    np.not_equal(values[1:], values[:-1], out=differs[1:])
    return differs


def _group_positions(stream: Array, starts: Array, positions: Array) -> Iterator[float]:
    """Fills `positions` from starts[w] on with those of word w. Yields the share done."""
    free = starts.copy()
    for begin in range(0, len(stream), _SLICE):
        words, indices = _sort_with_indices(stream[begin : begin + _SLICE])
        firsts = np.flatnonzero(_differs_from_previous(words))
        tallies = np.diff(firsts, append=len(words))
        distinct = words[firsts]
        positions[np.repeat(free[distinct] - firsts, tallies) + np.arange(len(words))] = (
            begin + indices
        )
        free[distinct] += tallies
        yield (begin + len(words)) / len(stream)


def _even_slices(starts: Array) -> list[int]:
    """Bounds between words. A very common word is a slice of its own, and so is `<s>`."""
    crossing = np.searchsorted(starts, np.arange(_SLICE, starts[-1], _SLICE), side="right") - 1
    alone = {START_ID, *crossing.tolist()}
    return sorted({0, len(starts) - 1} | alone | {word + 1 for word in alone})


def find(keys: Array, prefixes: Array, words: Array, size: int) -> Array:
    """The node of each prefix followed by its word; -1 if the text never has it."""
    if not len(keys):
        return np.full(len(words), -1)
    wanted = prefixes.astype(np.int64) * size + words
    order = np.argsort(wanted)  # searching is several times faster in this order
    nodes = np.empty(len(wanted), np.int64)
    nodes[order] = np.minimum(np.searchsorted(keys, wanted[order]), len(keys) - 1)
    return np.where((prefixes >= 0) & (keys[nodes] == wanted), nodes, -1)


def is_trie(tables: Weights, order: int, size: int) -> bool:
    """Whether tables from a file are such as `count_ngrams` makes."""
    counts = [tables[f"counts{n + 1}"] for n in range(order)]
    if counts[0].shape != (size,):
        return False
    for each in counts:
        if each.dtype != np.int32 or each.ndim != 1 or not all_within(each, 0, 2**31):
            return False
    for n in range(2, order + 1):
        keys = tables[f"keys{n}"]
        if keys.dtype != np.int64 or keys.shape != counts[n - 1].shape:
            return False
        if not all_within(keys, 0, len(counts[n - 2]) * size - 1) or np.any(keys[1:] <= keys[:-1]):
            return False
    return True
