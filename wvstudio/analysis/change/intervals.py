"""The intervals of a trend: for a word's frequency, and for its distance from the baseline."""

import math
from dataclasses import dataclass

import numpy as np

from wvstudio.analysis.change.permutation import Sides, Test, distance_error
from wvstudio.analysis.change.units import Units
from wvstudio.common import Array, Check

SIGNIFICANT = 0.05
_FEWEST_SHUFFLES, _SHUFFLES_A_TEST = 10_000, 100
_FEWEST_UNITS = 3  # that can show how bursty a word is


def rates(units: Units, positions: Array, groups: int) -> Array:
    """(groups, 3): the hits per million words in each, and the ends of a 95% interval.

    A word comes in bursts, so the spread between units says how many independent hits its count is
    worth. That number gets Poisson's exact interval (after Korn and Graubard 1998).
    """
    from scipy.special import gammaincinv, ndtri, stdtrit

    if np.bincount(units.groups + 1)[1:].max() < _FEWEST_UNITS:  # too few to show any bursts
        units = units.as_pieces()
    inside = units.groups >= 0
    counts = np.bincount(units.at(positions), minlength=len(inside))[inside]
    lengths, of_unit = units.lengths[inside], units.groups[inside]
    sizes = np.bincount(of_unit, minlength=groups)
    count = np.bincount(of_unit, counts, groups)
    words = np.maximum(np.bincount(of_unit, lengths, groups), 1)
    squares = np.bincount(of_unit, (counts - (count / words)[of_unit] * lengths) ** 2, groups)
    # The variance over that of a Poisson count. Where a group cannot show it, the others do.
    dispersion = np.maximum(squares * sizes / np.maximum(sizes - 1, 1) / np.maximum(count, 1), 1)
    is_known = (sizes >= _FEWEST_UNITS) & (count > 0)
    usual = np.median(dispersion[is_known]) if is_known.any() else 1
    dispersion = np.where(is_known, dispersion, np.maximum(dispersion, usual))
    if units.are_blocks:  # a copy's blocks are units of their own, but no new evidence
        counted = np.diff(units.piece_starts) * units.is_counted
        dispersion *= words / np.bincount(units.piece_groups + 1, counted, groups + 1)[1:].clip(1)
    tail = SIGNIFICANT / 2
    dispersion *= np.where(sizes >= _FEWEST_UNITS, stdtrit(sizes - 1, tail) / ndtri(tail), 1) ** 2
    effective = count / dispersion
    low = np.where(count > 0, dispersion * gammaincinv(effective, tail), 0)
    high = np.minimum(dispersion * gammaincinv(effective + 1, 1 - tail), words)
    return 1e6 * np.column_stack([count, low, high]) / words[:, None]


@dataclass(frozen=True)
class Difference:
    distance: float  # less the noise
    low: float
    high: float
    p: float


def most_shuffles(tests: int) -> int:
    return max(_FEWEST_SHUFFLES, _SHUFFLES_A_TEST * tests)


def difference(sides: Sides, tests: int, seed: int, check: Check) -> Difference:
    """As one of so many tests, by Bonferroni's rule. Its interval is above 0 just if p < 0.05."""
    from scipy.special import ndtri

    test = Test(sides, seed)
    excess = max(test.distance - test.noise, 0.0)
    if not excess:
        p = 1.0
    else:
        test.shuffle_more(most_shuffles(tests), check)
        p = min(test.p * tests, 1.0)
    z = -ndtri(SIGNIFICANT / tests)
    # The margin that chance gives where nothing differs. The test has the last word on it.
    margin = z * test.noise_spread
    margin = min(margin, excess * z / -ndtri(test.p)) if p < SIGNIFICANT else max(margin, excess)
    # As in Wilson's interval, the margin at a true distance d is that of d itself, and so the
    # ends solve (excess − d)² = margin² + growth × d.
    growth = (z * distance_error(sides)) ** 2 / max(test.distance, 1e-12)
    middle = excess + growth / 2
    product = excess**2 - margin**2  # of the two ends
    high = middle + math.sqrt(middle**2 - product)
    low = product / high if p < SIGNIFICANT else 0.0
    return Difference(excess, float(low), float(high), p)
