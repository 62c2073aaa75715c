"""Is a word used differently on two sides? A permutation test, after Rodriguez, Spirling and
Stewart 2023, "Embedding regression".

    T = ‖ā − b̄‖² / (s²_a / n_a + s²_b / n_b)

a and b are the word's uses in each side's documents, and s² is a side's total variance. Dividing by
it keeps the test fair where a word is commoner on one side, and so is known more exactly there.
"""

import functools
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from wvstudio.common import Array, Check

FEWEST_UNITS, FEWEST_OCCURRENCES = 3, 5  # on each side
MOST_UNITS = 300  # a side; a random sample stands for more
FALSE_DISCOVERY_RATE = 0.05
SHUFFLES = 1000  # at a time
_MORE_SHUFFLES = (10_000, 200_000)  # for the words whose p is too small to tell yet
_ENOUGH_HITS = 10  # shuffles that reach the statistic; with so many, p is known well enough


@functools.lru_cache(256)
def _first_ranks(count: int, seed: int) -> Array:
    """The first shuffles are shared by all the words that are in this many units."""
    return _ranks(count, np.random.default_rng([seed, count]))


def _ranks(count: int, generator: np.random.Generator) -> Array:
    ranks = np.broadcast_to(np.arange(count, dtype=np.int16), (SHUFFLES, count))
    return generator.permuted(ranks, axis=1)


def cosine_distance(first: Array, second: Array) -> Array:
    lengths = np.einsum("...i,...i", first, first) * np.einsum("...i,...i", second, second)
    return 1 - np.einsum("...i,...i", first, second) / np.sqrt(np.maximum(lengths, 1e-30))


@dataclass(frozen=True)
class _Permutations:
    """A value for each permutation of the units."""

    statistics: Array
    distances: Array


class Test:
    def __init__(self, first: Array, second: Array, seed: int) -> None:
        """Each side has a row for each of its units."""
        self._generator = np.random.default_rng([seed, len(first), len(second)])
        first, second = (self._subsample(side) for side in (first, second))
        self._sizes = (len(first), len(second))
        both = np.vstack([first, second])
        self._mean = both.mean(axis=0)
        self._centred = both - self._mean
        self._squares = np.einsum("ij,ij->i", self._centred, self._centred)
        own = self._permuted(np.arange(len(both))[None])
        null = self._permuted(_first_ranks(len(both), seed))
        self.distance = float(own.distances[0])  # 1 − the cosine of the two sides' means
        self.noise = float(null.distances.mean())
        self.noise_spread = float(null.distances.std())
        self._to_reach = own.statistics[0] * (1 - 1e-4)  # rounding must not break a tie
        self.hits = int(np.count_nonzero(null.statistics >= self._to_reach))
        self.shuffles = SHUFFLES

    def _subsample(self, side: Array) -> Array:
        return (
            side
            if len(side) <= MOST_UNITS
            else self._generator.choice(side, MOST_UNITS, replace=False)
        )

    def _permuted(self, ranks: Array) -> _Permutations:
        a, b = self._sizes
        in_first = (ranks < a).astype(np.float32)
        sums = in_first @ self._centred  # the second side's is its negative
        length = np.einsum("ij,ij->i", sums, sums)
        squares = in_first @ self._squares
        first_variance = (squares - length / a) / (a - 1)
        second_variance = (self._squares.sum() - squares - length / b) / (b - 1)
        spread = np.maximum(first_variance / a + second_variance / b, 1e-12)
        statistics = length * (1 / a + 1 / b) ** 2 / spread
        return _Permutations(
            statistics, cosine_distance(self._mean + sums / a, self._mean - sums / b)
        )

    @property
    def p(self) -> float:
        return (self.hits + 1) / (self.shuffles + 1)

    @property
    def is_unsure(self) -> bool:
        """Whether more shuffles would tell more about p."""
        return self.hits < _ENOUGH_HITS

    def shuffle_more(self, shuffles: int, check: Check) -> None:
        """To this many shuffles, or until p is known well enough."""
        while self.shuffles < shuffles and self.is_unsure:
            check()
            null = self._permuted(_ranks(sum(self._sizes), self._generator))
            self.hits += int(np.count_nonzero(null.statistics >= self._to_reach))
            self.shuffles += SHUFFLES

    def release_vectors(self) -> None:
        """To save memory, once no more shuffles are needed."""
        del self._centred, self._squares


def refine_p_values(tests: Sequence[Test], check: Check) -> None:
    """More shuffles for the smallest p values, unless all of them will be flagged anyway."""
    among = len(tests)
    for shuffles in _MORE_SHUFFLES:
        tests = [test for test in tests if test.is_unsure]
        if not tests or max(test.p for test in tests) <= FALSE_DISCOVERY_RATE * len(tests) / among:
            return
        for test in tests:
            test.shuffle_more(shuffles, check)


def distance_error(first: Array, second: Array) -> float:
    """The standard error of the two sides' distance, from leaving out one unit at a time."""
    variance = 0.0
    for own, other in ((first, second), (second, first)):
        count = len(own)
        without_each = (own.sum(axis=0, dtype=np.float64) - own) / (count - 1)
        variance += (count - 1) * cosine_distance(without_each, other.mean(axis=0)).var()
    return float(variance**0.5)
