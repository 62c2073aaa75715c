"""Finds every word that the text has between two runs of words, without trying each in turn.

The trie in `ngram_counts` leads from an n-gram to the words after it. This adds the way back
from a word to those before it, and keeps the sums that are slowest to work out.
"""

import threading
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from wvstudio.common import Array, Check
from wvstudio.models.counting.left_side import LeftSidePredictor
from wvstudio.models.counting.ngram_counts import find

_KEPT_ORDERS = 3  # a longer history has few continuations, which are summed when asked for
_FEW_SEARCHES = 500
_BLOCK = 300_000  # n-grams worked on at once, which bounds memory and the wait for a cancel


class Matches(NamedTuple):
    """The n-grams of the text that are alike but for the word in the blank."""

    words: Array  # in the blank, in rising order
    nodes: Array


class NgramIndex:
    def __init__(self, model: LeftSidePredictor) -> None:
        self._model = model
        self._size = len(model.words)
        self._reversed: list[Array] = []  # each block of bigrams, sorted by their second word
        self._starts: dict[int, Array] = {}  # by order: where each history's n-grams begin
        self._sums: dict[int, Array] = {}  # by order: a(h ·) and γ(h) for each history
        self._work = self._build()
        self._working = threading.Lock()
        self.is_built = False

    def build(self, check: Check) -> None:
        while not self.is_built:
            check()
            with self._working:  # several threads may be asking
                try:
                    next(self._work, None)
                except BaseException:  # such as Ctrl-C, which leaves the generator dead
                    self._work = self._build()
                    raise

    def _build(self) -> Iterator[None]:
        yield from self._reverse_bigrams()
        for n in range(2, self._model.settings.order + 1):
            yield from self._index_histories(n)
        self.is_built = True

    def _reverse_bigrams(self) -> Iterator[None]:
        keys = self._keys(2)
        self._reversed = []
        for start in range(0, len(keys) or 1, _BLOCK):
            last_words = keys[start : start + _BLOCK] % self._size
            nodes = start + np.arange(len(last_words))
            self._reversed.append(np.sort(last_words << 32 | nodes))
            yield

    def _index_histories(self, n: int) -> Iterator[None]:
        keys = self._keys(n)
        count = len(self._model.weights[f"counts{n - 1}"])
        starts = self._starts[n] = np.zeros(count + 1, np.int32)
        if n <= _KEPT_ORDERS:
            self._sums[n] = np.empty((count, 2))
        bounds = np.unique([0, *keys[::_BLOCK] // self._size, count])
        for low, high in zip(bounds, bounds[1:], strict=False):
            begin, end = keys.searchsorted([low * self._size, high * self._size])
            children = np.bincount(keys[begin:end] // self._size - low, minlength=high - low)
            ends = starts[low + 1 : high + 1] = begin + np.cumsum(children)
            if n <= _KEPT_ORDERS:
                self._sums[n][low:high] = np.column_stack(
                    self._model.sums(n, ends - children, ends)
                )
            yield

    def _keys(self, n: int) -> Array:
        return self._model.weights[f"keys{n}"]

    def after(self, ids: Array) -> Matches:
        """The n-grams “ids ___”."""
        if not len(ids):
            return Matches(np.arange(self._size), np.arange(self._size))
        keys = self._keys(len(ids) + 1)
        lowest = self._model.node(ids) * self._size
        begin, end = keys.searchsorted([lowest, lowest + self._size])
        return Matches(keys[begin:end] - lowest, np.arange(begin, end))

    def before(self, word: int) -> Matches:
        """The bigrams “___ word”."""
        bounds = [word << 32, word + 1 << 32]
        found = [block[slice(*block.searchsorted(bounds))] for block in self._reversed]
        nodes = np.concatenate(found) & 0xFFFFFFFF
        return Matches(self._keys(2)[nodes] // self._size, nodes)

    def extended(self, n: int, histories: Matches, word: int, among: Array) -> Matches:
        """The n-grams that are a history and then `word`, with the blank `among` some words."""
        if not len(among) or not len(histories.words):
            return Matches(among[:0], among[:0])
        allowed = np.zeros(self._size, bool)
        allowed[among] = True
        tried = np.flatnonzero(allowed[histories.words])
        nodes = self._find(n, histories.nodes[tried], word)
        seen = np.flatnonzero(nodes >= 0)
        return Matches(histories.words[tried[seen]], nodes[seen])

    def _find(self, n: int, histories: Array, word: int) -> Array:
        """The node of each history followed by the word; -1 if the text never has it."""
        keys = self._keys(n)
        if len(histories) < _FEW_SEARCHES or not len(keys):
            return find(keys, histories, np.full(len(histories), word), self._size)
        # A search through all keys is slow, so each history's own few are halved instead.
        wanted = histories * self._size + word
        nodes, ends = self._children(n, histories)
        spans = ends - nodes
        undecided = np.flatnonzero(spans > 1)
        while len(undecided):
            half = spans[undecided] // 2
            middle = nodes[undecided] + half
            nodes[undecided] = middle - half * (keys[middle] > wanted[undecided])
            spans[undecided] = rest = spans[undecided] - half
            undecided = undecided[rest > 1]
        return np.where(keys.take(nodes, mode="clip") == wanted, nodes, -1)

    def _children(self, n: int, histories: Array) -> tuple[Array, Array]:
        """Where the n-grams that continue each history begin and end."""
        starts = self._starts[n]
        return starts[histories].astype(np.int64), starts[histories + 1].astype(np.int64)

    def sums(self, n: int, histories: Array) -> tuple[Array, Array]:
        """a(h ·) and γ(h) for histories of n − 1 words, given as nodes."""
        if n > _KEPT_ORDERS:
            return self._model.sums(n, *self._children(n, histories))
        found = self._sums[n].take(histories, axis=0)
        return found[:, 0], found[:, 1]
