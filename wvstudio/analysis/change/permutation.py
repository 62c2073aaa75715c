"""Is a word used differently on two sides? A permutation test, after Rodriguez, Spirling and
Stewart 2023, "Embedding regression".

    T = ‖ā − b̄‖² / (s²_a / n_a + s²_b / n_b)

a and b are the word's uses in each side's documents, and s² is a side's total variance. Dividing by
it keeps the test fair where a word is commoner on one side, and so is known more exactly there.
"""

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


@dataclass(frozen=True)
class Sides:
    """A row for each unit of two groups. The first `pairs` rows of both share their sources."""

    first: Array
    second: Array
    pairs: int = 0

    @classmethod
    def of(cls, values: Array, groups: Array, sources: Array, first: int, second: int) -> "Sides":
        """The rows are sorted by source, and a source has at most one in a group."""
        rows = np.flatnonzero((groups == first) | (groups == second))
        is_same = np.diff(sources[rows], prepend=-1, append=-1) == 0
        rows = rows[np.argsort(~(is_same[:-1] | is_same[1:]), kind="stable")]
        is_first = groups[rows] == first
        return cls(values[rows[is_first]], values[rows[~is_first]], int(is_same.sum()))


def shuffled(a: int, b: int, pairs: int, count: int, generator: np.random.Generator) -> Array:
    """(count, a + b): 1 where a shuffle puts a unit on the first side.

    The two units of one source stay on opposite sides, and only trade places.
    """
    singles = np.arange(a + b - 2 * pairs) < a - pairs
    singles = generator.permuted(np.broadcast_to(singles, (count, len(singles))), axis=1)
    stays = generator.random((count, pairs)) < 0.5
    parts = [stays, singles[:, : a - pairs], ~stays, singles[:, a - pairs :]]
    return np.concatenate(parts, axis=1, dtype=np.float32)


def cosine_distance(first: Array, second: Array) -> Array:
    lengths = np.einsum("...i,...i", first, first) * np.einsum("...i,...i", second, second)
    return 1 - np.einsum("...i,...i", first, second) / np.sqrt(np.maximum(lengths, 1e-30))


@dataclass(frozen=True)
class _Permutations:
    """A value for each permutation of the units."""

    statistics: Array
    distances: Array


class Test:
    def __init__(self, sides: Sides, seed: int) -> None:
        self._generator = np.random.default_rng([seed, len(sides.first), len(sides.second)])
        first, second = sides.first, sides.second
        self._pairs = sides.pairs
        self._sizes = (len(first), len(second))
        both = np.vstack([first, second])
        self._mean = both.mean(axis=0)
        self._centred = both - self._mean
        self._squares = np.einsum("ij,ij->i", self._centred, self._centred)
        own = self._permuted((np.arange(len(both))[None] < len(first)).astype(np.float32))
        null = self._permuted(shuffled(*self._sizes, self._pairs, SHUFFLES, self._generator))
        self.distance = float(own.distances[0])  # 1 − the cosine of the two sides' means
        self.noise = float(null.distances.mean())
        self.noise_spread = float(null.distances.std())
        self._to_reach = own.statistics[0] * (1 - 1e-4)  # rounding must not break a tie
        self.hits = int(np.count_nonzero(null.statistics >= self._to_reach))
        self.shuffles = SHUFFLES

    def _permuted(self, in_first: Array) -> _Permutations:
        a, b = self._sizes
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
            null = self._permuted(shuffled(*self._sizes, self._pairs, SHUFFLES, self._generator))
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


def distance_error(sides: Sides) -> float:
    """The standard error of the two sides' distance, from leaving out one unit at a time."""
    variance = 0.0
    for own, other in ((sides.first, sides.second), (sides.second, sides.first)):
        count = len(own)
        without_each = (own.sum(axis=0, dtype=np.float64) - own) / (count - 1)
        variance += (count - 1) * cosine_distance(without_each, other.mean(axis=0)).var()
    return float(variance**0.5)
