"""One column of the documents. Its type is told from its cells."""

import hashlib
import heapq
import itertools
import math
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from wvstudio.common import Array
from wvstudio.errors import StudioError
from wvstudio.i18n import tr, tr_noop
from wvstudio.text.documents.dates import (
    NO_DATE,
    TIME_NAME,
    Dates,
    are_zero_days,
    dates_in_names,
    read_dates,
    read_months,
)
from wvstudio.text.documents.numbers import NUMBER, implied_numbers, read_numbers, year_in

GROUP, FOLDER, FILE = "group", "folder", "file"
TYPES = {"text": tr_noop("text"), "number": tr_noop("number"), "date": tr_noop("date")}
_ENOUGH = 0.8  # of a column's filled cells, for it to have their type
MOST_LISTED = 8  # values of a column, in a message
# What programs write for “no value”: among numbers, and among dates or years.
_NO_NUMBER = re.compile(r"(?i)#?n/?a|<na>|nan|null|\\n|#\w+[!?]|[-–—.?]+")
_WORDS = re.compile(r"\D*")
_CODE = re.compile(r"0\d|\+")
_MOST_MARKERS = 5
_SORTED_AT_ONCE = 30_000  # values; a longer sort would keep Python's lock from the window
_NO_TIME = re.compile(r"[-0/.: ]+|-1|-9+|9999|(0001-01-01|9999-12-31).*")
_ID_NAME = re.compile(
    r"(?i:(\b|_)(id|pin)\b|zip|code|phone|mobile|isbn|version|版本|号)|[a-z]I[Dd]\b"
)


class AmbiguousDates(StudioError):
    """The answer depends on whether a column's dates have the day or the month first."""


@dataclass(frozen=True, eq=False)
class Column:
    """Whatever is worked out for a column is worked out once for each of its distinct `values`."""

    name: str
    cells: list[str]  # one for each document
    language: str = ""
    date_order: str = ""  # the user's answer, for dates that leave it in doubt

    @cached_property
    def _coded(self) -> tuple[list[str], Array]:
        numbers = {"": -1}
        codes = [numbers.setdefault(cell, len(numbers) - 1) for cell in self.cells]
        return list(numbers)[1:], np.array(codes, np.int64)

    @property
    def values(self) -> list[str]:
        return self._coded[0]

    @property
    def codes(self) -> Array:
        """Each document's index in `values`, or -1 for an empty cell."""
        return self._coded[1]

    def spread(self, of_values: Array, empty: object) -> Array:
        """From an item for each value to one for each document."""
        return np.append(of_values, np.array([empty], of_values.dtype))[self.codes]

    @cached_property
    def readings(self) -> list[Dates]:
        """Of its values as dates: none, one, or several if their order is in doubt."""
        if _ID_NAME.search(self.name):
            return []
        if self.name == FILE:
            found = [e for e in dates_in_names(self.values) if self._is_enough(~np.isnat(e.values))]
        else:
            found = self._read_dates()
        found = [each for each in found if each.order == self.date_order] or found
        is_settled = all(np.array_equal(e.values, found[0].values, equal_nan=True) for e in found)
        return found[:1] if is_settled else found

    def _read_dates(self) -> list[Dates]:
        is_filled = ~self._are_time_markers
        is_tried = is_filled & ~self._are_words
        tried = list(itertools.compress(self.values, is_tried))
        readings = []
        for dates in read_dates(self.name, tried, self.language):
            values, months = np.full(len(is_tried), NO_DATE), np.zeros(len(is_tried), int)
            values[is_tried], months[is_tried] = dates.values, dates.months
            is_read = ~np.isnat(values)
            if not self._is_enough(is_read, among=is_filled):
                continue
            for index in np.flatnonzero(is_tried & ~is_read):
                if year := year_in(self.values[index]):  # “Spring 1999”
                    values[index], months[index] = np.datetime64(str(year)), 12
            values[are_zero_days(values)] = NO_DATE
            readings.append(Dates(values, months, dates.order))
        return readings

    @cached_property
    def _are_time_markers(self) -> Array:
        """Words such as “undated” count too, in any language, unless the column is one of words."""
        are_words = self._are_words
        are_few = are_words.sum() <= min(_MOST_MARKERS, len(are_words) / 2)
        return self._matching(_NO_TIME) | (are_words & are_few)

    @cached_property
    def _are_words(self) -> Array:
        return self._matching(_WORDS)

    def _matching(self, shape: re.Pattern[str]) -> Array:
        return np.array([bool(shape.fullmatch(each)) for each in self.values], bool)

    @property
    def is_ambiguous(self) -> bool:
        return len(self.readings) > 1

    @cached_property
    def type(self) -> str:
        if self.readings:
            return "date"
        return "number" if self._written_numbers is not None else "text"

    def _is_enough(self, fit: Array, among: Array | None = None) -> bool:
        """Whether most cells fit. Both arrays have an item for each value."""
        counts = np.bincount(self.codes[self.codes >= 0], minlength=len(self.values))
        counts = counts if among is None else counts * among
        return bool(counts.any() and counts[fit].sum() >= _ENOUGH * counts.sum())

    def from_dates(self, work_out: Callable[[Array, Array], Array]) -> Array:
        """What follows from the first and the last moment that each document's date can mean.

        It asks only if the readings disagree on that.
        """
        first, *others = (
            work_out(self.spread(each.values, NO_DATE), self.spread(each.last_moments, NO_DATE))
            for each in self.readings
        )
        if any(not np.array_equal(first, other) for other in others):
            raise AmbiguousDates(self.doubt(), flag="--date-order")
        return first

    def doubt(self) -> str:
        """Shows a cell that can be read in two ways."""
        first, second = (each.values for each in self.readings[:2])
        index = int(np.argmax((first != second) & ~np.isnat(first)))
        return tr(
            "In the column “{name}”, “{cell}” could be {first} or {second}. Choose the order of its dates.",
            name=self.name,
            cell=self.values[index],
            first=first[index].astype("datetime64[D]"),
            second=second[index].astype("datetime64[D]"),
        )

    @cached_property
    def _plain_numbers(self) -> Array:
        return read_numbers(self.values)

    @cached_property
    def _written_numbers(self) -> Array | None:
        """For each value, or NaN. None unless it is a column of numbers."""
        numbers = self._plain_numbers
        if np.isnan(numbers).all():
            return None
        is_filled = ~self._matching(_NO_NUMBER)
        if TIME_NAME.search(self.name):
            is_time = ~self._are_time_markers
            if self._is_enough(_are_years(numbers), among=is_time):
                is_filled = is_time
        if self._is_enough(np.isfinite(numbers), among=is_filled):
            return np.where(is_filled, numbers, math.nan)
        return None

    @cached_property
    def numbers(self) -> Array | None:
        """For each value, or NaN. None unless the column can be put in periods.

        A date counts as its year, and text as the number that it implies.
        """
        if self.readings:
            dates = self.readings[0].values
            return np.where(np.isnat(dates), math.nan, years_of(dates))
        written = self._written_numbers
        if written is not None and not self._are_mostly_years(written):
            return written
        numbers = (self._plain_numbers if written is None else written).copy()
        are_text = np.isnan(numbers)
        numbers[are_text] = implied_numbers(list(itertools.compress(self.values, are_text)))
        if written is not None:
            return numbers
        is_filled = ~self._are_time_markers if TIME_NAME.search(self.name) else None
        return numbers if self._is_enough(np.isfinite(numbers), among=is_filled) else None

    def _are_mostly_years(self, numbers: Array) -> bool:
        return self._is_enough(_are_years(numbers), among=np.isfinite(numbers))

    @cached_property
    def has_years(self) -> bool:
        return self.numbers is not None and self._are_mostly_years(self.numbers)

    @cached_property
    def is_missing(self) -> Array:
        """For each document, whether its cell is empty, or says so as “N/A” among numbers does."""
        if self.numbers is None:
            return self.codes < 0
        is_marker = np.isnan(self.numbers)
        if not (self.readings or (self.has_years and TIME_NAME.search(self.name))):
            is_marker &= self._matching(_NO_NUMBER)
        return self.spread(is_marker, True)

    @cached_property
    def _sort_keys(self) -> Array | None:
        if self.readings:
            return self.readings[0].values
        if self.numbers is not None:
            return self.numbers
        months = read_months(self.name, self.values, self.language)
        return np.array(months) if months else None

    @property
    def is_ordered(self) -> bool:
        """Whether its values follow one another, as dates and months do."""
        return self._sort_keys is not None

    @cached_property
    def order(self) -> Array:
        """The indices of `values`, sorted as their type is."""
        indices, spelling = range(len(self.values)), self.values.__getitem__
        parts = [
            sorted(indices[start : start + _SORTED_AT_ONCE], key=spelling)
            for start in indices[::_SORTED_AT_ONCE]
        ]
        by_spelling = np.fromiter(heapq.merge(*parts, key=spelling), int)
        if self._sort_keys is None:
            return by_spelling
        return by_spelling[np.argsort(self._sort_keys[by_spelling], kind="stable")]

    @cached_property
    def ranks(self) -> Array:
        """Each document's position in `order`. Empty cells come last."""
        return self.spread(np.argsort(self.order), len(self.values))

    @cached_property
    def _shows_numbers(self) -> bool:
        """Not if they are codes, such as postcodes."""
        return self.type == "number" and not any(_CODE.match(each) for each in self.values)

    @cached_property
    def _has_clock(self) -> bool:
        dates = self.readings[0].values
        return bool((dates[~np.isnat(dates)].astype(np.int64) % 86400).any())

    def _written_date(self, code: int) -> str:
        """As in 2023-03-14, with no more parts than the cell has."""
        cell, dates = self.values[code], self.readings[0]
        date, months = str(dates.values[code]), int(dates.months[code])
        if date == "NaT" or (months > 1 and any(map(str.isalpha, cell))):
            return cell  # “2023Q2” and “Spring 1999” say more than their year
        return date[: {12: 4, 1: 7}.get(months, 19 if self._has_clock else 10)].replace("T", " ")

    def value(self, document: int) -> str | float | None:
        """A number as one, a date as in 2023-03-14, and None for an empty cell."""
        code = int(self.codes[document])
        if code < 0:
            return None
        if len(self.readings) == 1 and self.name != FILE:
            return self._written_date(code)
        cell = self.values[code]
        return _as_typed(cell) if self._shows_numbers and NUMBER.fullmatch(cell) else cell

    @cached_property
    def digest(self) -> bytes:
        order = self.readings[0].order if self.readings and self.date_order else ""
        is_answered = order == self.date_order != "" and Column(self.name, self.cells).is_ambiguous
        content = "\0".join([order * is_answered, *self.values]).encode("utf-8", "replace")
        return hashlib.sha256(content + self.codes.astype("<i8").tobytes()).digest()

    def listed(self) -> str:
        """Its first values, for a message."""
        first = [self.values[index] for index in self.order[:MOST_LISTED]]
        return ", ".join(first) + "…" * (len(self.values) > MOST_LISTED)


def years_of(dates: Array) -> Array:
    return dates.astype("datetime64[Y]").astype(np.int64) + 1970


def _are_years(numbers: Array) -> Array:
    return (numbers >= 1000) & (numbers < 2100)


def _as_typed(number: str) -> float:
    return int(number) if number.lstrip("+-").isdigit() else float(number)
