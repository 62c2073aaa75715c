"""Finds the other places where passages stand, word for word, in one sweep over the text.

A passage is repeated if it has eight words or more and recurs whole, or if it lies in a run of
sixteen words that recurs. So “Yes.” alone is no repeat, but it is one within a repeated dialogue.
"""

from collections.abc import Iterator

import numpy as np

from wvstudio.common import Array
from wvstudio.text.documents.copies import FEWEST_WORDS
from wvstudio.text.documents.shingles import CHUNK_WORDS, MULTIPLIER, HashFilter, shingles
from wvstudio.text.passages import Passages, ranges

RUN_WORDS = 16  # shorter runs are often formulas, which a model is right to learn
_SWEEP_WORDS = 16 * CHUNK_WORDS


class Probes:
    """Runs of words to look for, each on behalf of one passage."""

    def __init__(self, passages: Passages, scale: int, *, openings_only: bool = False) -> None:
        """`scale` is the number of tokens that make a word."""
        self._passages = passages
        self._tokens = passages.tokens
        self._shortest = FEWEST_WORDS * scale
        run = RUN_WORDS * scale
        is_whole = (self._shortest <= passages.lengths) & (passages.lengths < run)
        if openings_only:
            self._owners = np.arange(len(passages))
            self._lengths = np.where(is_whole, passages.lengths, run)
            self._begins = np.minimum(passages.begins, len(self._tokens) - self._lengths).clip(0)
        else:
            # A run may reach into the neighbours, while it has enough of the passage itself.
            overlaps = np.minimum(passages.lengths, self._shortest)
            firsts = (passages.begins + overlaps - run).clip(0)
            stops = np.minimum(passages.ends - overlaps, len(self._tokens) - run) + 1
            stops = np.maximum(stops, firsts)
            owners = np.repeat(np.arange(len(passages)), stops - firsts)
            self._owners = np.r_[owners, np.flatnonzero(is_whole)]
            self._lengths = np.r_[np.full(len(owners), run), passages.lengths[is_whole]]
            self._begins = np.r_[ranges(firsts, stops), passages.begins[is_whole]]

        self._sizes = set(np.flatnonzero(np.bincount(self._lengths)).tolist())
        hashes = np.zeros(len(self._begins), np.uint64)
        openings = hashes.copy()
        for size, grown in self._growing(self._begins):
            np.copyto(hashes, grown, where=self._lengths == size)
            if size == self._shortest:
                openings[:] = grown
        self._keys, self._key_of_probe = np.unique(hashes, return_inverse=True)
        self._filter = HashFilter(self._keys)
        opening_of_key = np.empty_like(self._keys)
        opening_of_key[self._key_of_probe] = openings
        self._openings = HashFilter(opening_of_key)

    def _growing(self, begins: Array) -> Iterator[tuple[int, Array]]:
        """The shingles that begin here, of one size after another."""
        hashes = np.zeros(len(begins), np.uint64)
        for size in range(1, max(self._sizes, default=0) + 1):
            hashes += self._tokens.take(begins + (size - 1), mode="clip").astype(np.uint64)
            hashes *= MULTIPLIER
            yield size, hashes

    def _matches(self) -> Iterator[tuple[Array, Array]]:
        """Every index in the text at which a key is found, with the number of that key."""
        for start in range(0, len(self._tokens), _SWEEP_WORDS):
            stop = min(start + _SWEEP_WORDS, len(self._tokens))
            hits = [self._opening_hits(first) for first in range(start, stop, CHUNK_WORDS)]
            begins = np.concatenate(hits)
            for size, hashes in self._growing(begins):
                if size in self._sizes:
                    likely = np.flatnonzero(self._filter.may_have(hashes))
                    likely = likely[np.argsort(hashes[likely])]  # which are quicker to look up
                    keys = np.searchsorted(self._keys, hashes[likely]) % len(self._keys)
                    fits = begins[likely] + size <= len(self._tokens)
                    found = fits & (self._keys[keys] == hashes[likely])
                    yield begins[likely[found]], keys[found]

    def _opening_hits(self, first: int) -> Array:
        chunk = self._tokens[first : first + CHUNK_WORDS + self._shortest - 1]
        return first + np.flatnonzero(self._openings.may_have(shingles(chunk, self._shortest)))

    def occurrences(self) -> tuple[Array, Array]:
        """For each passage: how often it occurs, and the first index at which a part of it does.

        That index is the length of the text if the passage has no earlier copy.
        """
        key_counts = np.zeros(len(self._keys), np.int64)
        key_firsts = np.full(len(self._keys), len(self._tokens))
        for begins, keys in self._matches():
            np.add.at(key_counts, keys, 1)
            np.minimum.at(key_firsts, keys, begins)
        counts = np.ones(len(self._passages), np.int64)
        np.maximum.at(counts, self._owners, key_counts[self._key_of_probe])
        firsts = np.full(len(self._passages), len(self._tokens))
        earlier = key_firsts[self._key_of_probe] < self._begins
        np.minimum.at(firsts, self._owners[earlier], key_firsts[self._key_of_probe[earlier]])
        return counts, firsts

    def found_in(self, others: Passages) -> Array:
        """Whether each of `others`, which are in the text's order, has words of these passages."""
        # Of a run's words, only those that belong to its passage count.
        lows = np.full(len(self._keys), self._lengths.max(initial=0))
        highs = np.zeros_like(lows)
        np.minimum.at(lows, self._key_of_probe, self._passages.begins[self._owners] - self._begins)
        ends = np.minimum(self._passages.ends[self._owners] - self._begins, self._lengths)
        np.maximum.at(highs, self._key_of_probe, ends)
        lows = lows.clip(0)
        found = np.zeros(len(others), bool)
        for begins, keys in self._matches():
            firsts = np.searchsorted(others.ends, begins + lows[keys], side="right")
            stops = np.searchsorted(others.begins, begins + highs[keys])
            found[ranges(firsts, np.maximum(stops, firsts))] = True
        return found
