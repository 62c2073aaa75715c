"""Is a word used differently on two sides? A permutation test, after Rodriguez, Spirling and
Stewart 2023, "Embedding regression".

    T = ‖ā − b̄‖² / (s²_a / n_a + s²_b / n_b)

a and b are the word's uses in each side's units, and s² is a side's total variance. Dividing by
it keeps the test fair where a word is commoner on one side, and so is known more exactly there.
"""

import functools
import itertools
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from wvstudio.common import Array, Check

FEWEST_UNITS, FEWEST_OCCURRENCES = 3, 5  # on each side
MOST_UNITS = 300  # a side; a random sample stands for more
FALSE_DISCOVERY_RATE = 0.05
SHUFFLES = 100  # at a time
MORE_SHUFFLES = (300, 1000, 5000, 25_000, 200_000)  # for the words whose p is too small to tell yet
_ENOUGH_HITS = 20  # shuffles that reach the statistic; with so many, p is known well enough


@dataclass(frozen=True)
class Sides:
    """A row for each unit of two groups. The first `pairs` rows of both share their sources."""

    first: Array
    second: Array
    pairs: int = 0
    measured: int | None = None  # the distance takes only so many columns; the test takes all

    @classmethod
    def of(cls, values: Array, groups: Array, sources: Array, first: int, second: int) -> "Sides":
        """The rows are sorted by source, and a source has at most one in a group."""
        rows = np.flatnonzero((groups == first) | (groups == second))
        is_same = sources[rows[1:]] == sources[rows[:-1]]
        if is_same.any():
            is_paired = np.r_[is_same, False] | np.r_[False, is_same]
            rows = rows[np.argsort(~is_paired, kind="stable")]
        is_first = groups[rows] == first
        return cls(values[rows[is_first]], values[rows[~is_first]], int(is_same.sum()))

    def sample(self, most: int, generator: np.random.Generator) -> "Sides":
        """With at most so many units a side."""
        pairs = generator.permutation(self.pairs)[:most]
        first, second = (
            side[np.r_[pairs, self.pairs + generator.permutation(len(side) - self.pairs)][:most]]
            for side in (self.first, self.second)
        )
        return Sides(first, second, len(pairs), self.measured)


@functools.lru_cache(2 * MOST_UNITS)
def _ranks(count: int, seed: int) -> Array:
    """A random order in each row. All the words that are in so many units share them."""
    ranks = np.broadcast_to(np.arange(count, dtype=np.int16), (SHUFFLES, count))
    return np.random.default_rng([seed, count]).permuted(ranks, axis=1)


def cosine_distance(first: Array, second: Array) -> Array:
    lengths = np.einsum("...i,...i", first, first) * np.einsum("...i,...i", second, second)
    return 1 - np.einsum("...i,...i", first, second) / np.sqrt(np.maximum(lengths, 1e-30))


class Test:
    def __init__(self, sides: Sides, seed: int) -> None:
        self._seed = seed
        self._generator = np.random.default_rng([seed, len(sides.first), len(sides.second)])
        if max(len(sides.first), len(sides.second)) > MOST_UNITS:
            sides = sides.sample(MOST_UNITS, self._generator)
        a, b = self._sizes = (len(sides.first), len(sides.second))
        self._pairs = sides.pairs
        both = np.vstack([sides.first, sides.second])
        mean = both.mean(axis=0)
        self._centred = both - mean
        self._squares = np.einsum("ij,ij->i", self._centred, self._centred)

        in_first = np.vstack([np.arange(a + b) < a, self._shuffled()], dtype=np.float32)
        sums = in_first @ self._centred  # the second side's is its negative
        lengths = np.einsum("ij,ij->i", sums, sums)
        statistics = self._statistics(in_first, lengths)
        self._to_reach = statistics[0] * (1 - 1e-4)  # rounding must not break a tie
        self.hits = int(np.count_nonzero(statistics[1:] >= self._to_reach))
        self.shuffles = SHUFFLES

        # The sides' means are mean + sums / a and mean − sums / b.
        mean, sums = mean[: sides.measured], sums[:, : sides.measured]
        own, across, lengths = mean @ mean, sums @ mean, np.einsum("ij,ij->i", sums, sums)
        first, second = own + (2 * across + lengths / a) / a, own - (2 * across - lengths / b) / b
        product = own + across / a - across / b - lengths / (a * b)
        distances = np.maximum(1 - product / np.sqrt(np.maximum(first * second, 1e-30)), 0)
        self.distance = float(distances[0])  # 1 − the cosine of the two sides' means
        self.noise = float(distances[1:].mean())
        self.noise_spread = float(distances[1:].std())

    def _shuffled(self) -> Array:
        """A row for each shuffle, of whether it puts each unit on the first side.

        The two units of one source stay on opposite sides, and only trade places.
        """
        (a, b), pairs = self._sizes, self._pairs
        count = a + b - 2 * pairs
        # Dealing the same orders to the units anew is much quicker than drawing new ones.
        singles = _ranks(count, self._seed).take(self._generator.permutation(count), 1) < a - pairs
        if not pairs:
            return singles
        stays = self._generator.integers(2, size=(SHUFFLES, pairs), dtype=bool)
        return np.hstack([stays, singles[:, : a - pairs], ~stays, singles[:, a - pairs :]])

    def _statistics(self, in_first: Array, lengths: Array) -> Array:
        """T, but for a constant factor. `lengths` are the squared lengths of the sides' sums."""
        a, b = self._sizes
        squares = in_first @ self._squares
        first_variance = (squares - lengths / a) / (a - 1)
        second_variance = (self._squares.sum() - squares - lengths / b) / (b - 1)
        return lengths / np.maximum(first_variance / a + second_variance / b, 1e-12)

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
            in_first = self._shuffled().astype(np.float32)
            sums = in_first @ self._centred
            statistics = self._statistics(in_first, np.einsum("ij,ij->i", sums, sums))
            self.hits += int(np.count_nonzero(statistics >= self._to_reach))
            self.shuffles += SHUFFLES

    def release_vectors(self) -> None:
        """To save memory, once no more shuffles are needed."""
        del self._centred, self._squares


def find_significant(tests: Sequence[Test], matter: Array, check: Check) -> Array:
    """Whether each of the tests that `matter` has a small q, which other shuffles would confirm.

    Those whose answer is in doubt get more shuffles.
    """
    for shuffles in (*MORE_SHUFFLES, 0):
        hits, done = np.array([(test.hits, test.shuffles) for test in tests]).T
        ps = (hits + 1) / (done + 1)
        margins = 2 * np.sqrt(hits + 1) / done
        passing = np.count_nonzero(q_values(ps) <= FALSE_DISCOVERY_RATE)
        is_sure = matter & (ps + margins <= FALSE_DISCOVERY_RATE * passing / len(tests))
        at_best = np.where(matter, np.maximum(ps - margins, 0), ps)
        may_pass = matter & (q_values(at_best) <= FALSE_DISCOVERY_RATE)
        for test in itertools.compress(tests, may_pass & ~is_sure):
            test.shuffle_more(shuffles, check)
    return np.asarray(is_sure)


def q_values(ps: Array) -> Array:
    """Benjamini and Hochberg 1995. SciPy has it in `stats`, which takes a second to import."""
    order = np.argsort(-ps)
    qs = np.minimum.accumulate(ps[order] * len(ps) / np.arange(len(ps), 0, -1))
    return np.asarray(qs[np.argsort(order)])


def distance_error(sides: Sides) -> float:
    """The standard error of the two sides' distance, from leaving out one unit at a time."""
    variance = 0.0
    first, second = sides.first[:, : sides.measured], sides.second[:, : sides.measured]
    for own, other in ((first, second), (second, first)):
        count = len(own)
        without_each = (own.sum(axis=0, dtype=np.float64) - own) / (count - 1)
        variance += (count - 1) * cosine_distance(without_each, other.mean(axis=0)).var()
    return float(variance**0.5)
