"""Puts numbers and dates into periods, and names each by what it holds."""

import itertools
import math
import re
from typing import NamedTuple

import numpy as np

from wvstudio.common import Array, distinct
from wvstudio.errors import StudioError
from wvstudio.i18n import tr, tr_noop
from wvstudio.text.documents.dates import read_dates

PERIODS = {
    "day": tr_noop("days"),
    "week": tr_noop("weeks"),
    "month": tr_noop("months"),
    "quarter": tr_noop("quarters"),
    "year": tr_noop("years"),
    "decade": tr_noop("decades"),
    "century": tr_noop("centuries"),
}
YEARS_IN = {"year": 1.0, "decade": 10.0, "century": 100.0}
_LONGEST_SPAN = {"day": 31, "week": 56, "month": 550, "quarter": 730}  # in days, by default
_MOST_DAYS = {"day": 1, "week": 7, "month": 31, "quarter": 92}
_WANTED_PERIODS = 6
_FEWEST_FITTING = 0.8  # of the dates, for a period to be chosen by default
_MOST_PERIODS = 5000
_MONDAY = 4  # the first one after 1 January 1970, in days


class Periods(NamedTuple):
    names: list[str]  # of those that hold anything, in order
    indices: Array  # each value's among those, or -1
    axis: list[str]  # the names, with those of the empty periods between them


def suited_width(numbers: Array) -> float:
    """1, 2 or 5 times a power of ten."""
    span = float(np.nanmax(numbers) - np.nanmin(numbers))
    rough = max(span / _WANTED_PERIODS, 1 if are_whole(numbers) else 1e-9)
    power = 10.0 ** math.floor(math.log10(rough))
    return next(step * power for step in (1, 2, 5, 10) if step * power >= rough)


def suited_period(begins: Array, ends: Array) -> str | None:
    """None if they span years, or if many give only their year."""
    is_known = ~np.isnat(begins)
    days = np.ptp(begins[is_known].astype("datetime64[D]").astype(np.int64))
    for period, longest in _LONGEST_SPAN.items():
        if days <= longest and fit_in(period, begins, ends)[is_known].mean() >= _FEWEST_FITTING:
            return period
    return None


def are_whole(numbers: Array) -> bool:
    return bool(np.all(np.nan_to_num(numbers) % 1 == 0))


def _used(bins: Array) -> tuple[Array, Array]:
    """The bins that hold anything, and each value's index among them."""
    used = distinct(bins[bins >= 0])
    if len(used) and used[-1] - used[0] >= _MOST_PERIODS:
        raise StudioError(
            tr("That makes more than {count:,} periods. Choose longer ones.", count=_MOST_PERIODS)
        )
    return used, np.where(bins >= 0, np.searchsorted(used, bins), -1)


def _span(first: str, last: str) -> str:
    return first if first == last else f"{first}–{last}"


def _named(axis: list[str], used: Array, indices: Array) -> Periods:
    """`axis` names every bin from the first that is used to the last."""
    return Periods([axis[int(each - used[0])] for each in used], indices, axis)


def by_width(numbers: Array, width: float) -> Periods:
    low, high = float(np.nanmin(numbers)), float(np.nanmax(numbers))
    is_whole = are_whole(numbers)
    # Fifty years should begin on a decade, a century on a century, and chapters with the first.
    round_to = math.gcd(int(width), 100 if width >= 100 else 10) if is_whole else width
    start = 1 if is_whole and low == 1 else math.floor(low / round_to) * round_to
    used, indices = _used(np.floor(np.nan_to_num((numbers - start) / width + 1e-9, nan=-1)))
    names = []
    for first in (start + np.arange(used[0], used[-1] + 1) * width).tolist():
        ends = (
            (max(first, low), min(first + width - 1, high)) if is_whole else (first, first + width)
        )
        names.append(_span(*(f"{each:.12g}" for each in ends)))
    return _named(names, used, indices)


def fit_in(period: str, begins: Array, ends: Array) -> Array:
    """Whether each date lies within one such period, as a year alone does not within a month."""
    return ends - begins < np.timedelta64(_MOST_DAYS[period], "D")


def by_calendar(dates: Array, period: str) -> Periods:
    """Into days, weeks from Monday, months or quarters."""
    unit = "datetime64[D]" if period in ("day", "week") else "datetime64[M]"
    length = {"week": 7, "quarter": 3}.get(period, 1)
    is_known = ~np.isnat(dates)
    steps = dates.astype(unit).astype(np.int64)
    low, high = steps[is_known].min(), steps[is_known].max()
    start = low - (low - _MONDAY * (period == "week")) % length
    used, indices = _used(np.where(is_known, (steps - start) // length, -1))
    firsts = start + np.arange(used[0], used[-1] + 1) * length
    ends = np.clip([firsts, firsts + length - 1], low, high).astype(unit).astype(str)
    return _named(list(itertools.starmap(_span, ends.T.tolist())), used, indices)


def by_breaks(values: Array, breaks: Array) -> Periods:
    """Each break begins a period. Both are numbers, or both are dates."""
    are_dates = values.dtype.kind == "M"
    is_known = ~np.isnat(values) if are_dates else np.isfinite(values)
    used, indices = _used(np.where(is_known, np.searchsorted(np.sort(breaks), values, "right"), -1))
    names = []
    for index in range(len(used)):
        held = values[indices == index]
        ends = (held.min(), held.max())
        names.append(_span(*(str(e)[:10] if are_dates else f"{e:.12g}" for e in ends)))
    return Periods(names, indices, names)


def date_span(typed: str, order: str = "") -> tuple[np.datetime64, np.datetime64] | None:
    """The first moment of a year, a month or a day, and the first one after it.

    `order` is that of the column's own dates, for a day such as 03/04/2023.
    """
    typed = typed.strip()
    if re.fullmatch(r"\d{3,4}", typed):
        year = np.datetime64(typed.zfill(4), "Y")
        return year.astype("datetime64[s]"), (year + 1).astype("datetime64[s]")
    if not typed or (typed.isdigit() and len(typed) != 8):  # it would pass for Excel's or Unix's
        return None
    readings = read_dates("date", [typed])
    readings = [each for each in readings if each.order == order] or readings
    if len({each.values[0] for each in readings}) != 1:
        return None
    moments = (readings[0].values[0], readings[0].last_moments[0])
    first_day, last_day = (each.astype("datetime64[D]") for each in moments)
    return first_day.astype("datetime64[s]"), (last_day + 1).astype("datetime64[s]")
