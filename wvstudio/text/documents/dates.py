"""Reads a column's cells as dates, with dateparser. One reading must fit the whole column."""

import contextlib
import datetime
import functools
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from wvstudio.common import Array
from wvstudio.i18n import tr_noop

DATE_ORDERS = {
    "dmy": tr_noop("Day first"),
    "mdy": tr_noop("Month first"),
    "ymd": tr_noop("Year first"),
}
ENOUGH = 0.8  # of a column's filled cells; the rest, such as “unknown”, have no value
NO_DATE = np.datetime64("NaT", "s")
TIME_NAME = re.compile(
    r"year|month|date|day|time|created|posted|published|sent|utc|epoch|\bts\b|datum|fecha|дата|年|月|日|时间|時間",
    re.IGNORECASE,
)
_SAMPLE = 20  # cells, which are tried before a whole column is
_LONGEST = 40  # characters of a date, without its clock
_EXCEL_DAYS_TO_1970 = 25569
_DAY_SECONDS = 86400
_YEARS = range(1000, 2200)

# A time of day, with its zone. It is taken off so that each day is parsed only once, and the zone is
# dropped so that a document keeps the day on which its author wrote it.
_CLOCK = re.compile(
    r"(?:(?<=\d)T|\b(?:at|um|à)\s|(?:上午|凌晨|早上|午前|오전|下午|晚上|午後|오후)\s?)?"
    r"(?<![\d:])\d\d?(?::|(?<=\s\d\d)[.h](?=\d\d(?:\.\d\d)?$))\d\d(?:[:.]\d\d(?:[.,]\d+)?)?"
    r"(?:\s?(?:[AaPp]\.?\s?[Mm]|vorm|nachm)\b\.?)?"
    r"\s?(?:Z|Uhr|[A-Z]{2,5})?\s?(?:[-+]\d\d?(?::?\d\d)?)?(?:\s\(.*\))?(?!\w)"
)
_HALF_DAY = re.compile(
    r"(?i)(?P<late>(?<![a-z])p\.?\s?m\b|nachm|下午|晚上|午後|오후)|(?<![a-z])a\.?\s?m\b|vorm|上午|凌晨|早上|午前|오전"
)
_ALL_ZEROS = bytes.maketrans(b"123456789", b"0" * 9)
_NUMERIC = re.compile(r"(\d{1,4})([-/.]) ?(\d\d?)[-/.] ?(\d{1,4})\.?")
_AMID_WORDS = re.compile(rf"^(?:\D*\s)?({_NUMERIC.pattern})(?:[\s,(]\D*)?$")  # such as a weekday
_COMPACT = re.compile(r"^(1[5-9]\d\d|20\d\d)(0[1-9]|1[0-2])([0-2]\d|3[01])$")  # 20240131
_MONTH_FORMATS = ["%Y-%m", "%Y/%m", "%m/%Y", "%m-%Y", "%b-%y", "%Y"]
_HAS_YEAR = re.compile(r"(?<!\d)\d{4}(?!\d)|\d\d?\D+\d\d$|^[^\W\d]{3}-\d\d$")
_IN_NAME = re.compile(r"(?<!\d)((?:1[5-9]|20)\d\d)([-_.]?)(0[1-9]|1[0-2])\2([0-3]\d)(?!\d)")


@dataclass(frozen=True, eq=False)
class Dates:
    values: Array  # datetime64[s] for each cell, or NO_DATE
    order: str = ""  # of a date's three numbers, if they could have had another


def read_dates(name: str, cells: Sequence[str], language: str = "") -> list[Dates]:
    """Every reading that fits: none if they are no dates, and several if 03/04/2023 is in doubt.

    `cells` are a column's distinct values, none of them empty.
    """
    sample = cells[:: 1 + len(cells) // _SAMPLE]
    for read in (_from_numbers, _from_text):
        if cells and read(name, sample, language):
            return read(name, cells, language)
    return []


def dates_in_names(names: Sequence[str]) -> list[Dates]:
    """Of files such as 2023-03-14-minutes.txt."""
    found = map(_IN_NAME.search, names)
    days = [f"{each[1]}-{each[3]}-{each[4]}" if each else "?" for each in found]
    return read_dates("", days) if any(day != "?" for day in days) else []


def read_months(name: str, cells: Sequence[str], language: str = "") -> list[int] | None:
    """Each cell's number in the year, if all are names of months."""
    if not 2 < len(cells) <= 24 or any(len(cell) > 12 or cell.isdigit() for cell in cells):
        return None
    for parser in _parsers(language, every=bool(TIME_NAME.search(name))):
        found = [parser.get_date_data(cell) for cell in cells]
        if all(each.date_obj and each.parts == ("month",) for each in found):
            return [each.date_obj.month for each in found]
    return None


def _is_enough(values: Array) -> bool:
    return bool(np.mean(~np.isnat(values)) >= ENOUGH)


def _from_numbers(name: str, cells: Sequence[str], _: str) -> list[Dates]:
    """Unix times, in seconds or milliseconds, and Excel's numbers of days."""
    numbers = np.array([float(c) if re.fullmatch(r"\d+(\.\d*)?", c) else np.nan for c in cells])
    # Any large number could be one, so without a telling name it must fall in 2001 to 2039.
    is_named = TIME_NAME.search(name)
    first = 1e8 if is_named else 1e9
    candidates = [(numbers, first), (numbers / 1000, first)]
    if is_named:
        candidates.append(((numbers - _EXCEL_DAYS_TO_1970) * _DAY_SECONDS, -1.9e9))  # from 1910
    for seconds, earliest in candidates:
        fits = (seconds >= earliest) & (seconds < 2.2e9)
        values = np.where(fits, np.round(seconds), 0).astype("int64").astype("datetime64[s]")
        if _is_enough(values := np.where(fits, values, NO_DATE)):
            return [Dates(values)]
    return []


def _from_text(name: str, cells: Sequence[str], language: str) -> list[Dates]:
    day_numbers: dict[str, int] = {}
    indices, clocks = [], []
    # Half a million times have a few shapes, a few thousand days, and a day's worth of clocks.
    span_of, seconds_of = functools.cache(_clock_span), functools.cache(_seconds)
    for cell in cells:
        begin, end = span_of(cell.encode("utf-8", "replace").translate(_ALL_ZEROS))
        indices.append(day_numbers.setdefault(f"{cell[:begin]} {cell[end:]}", len(day_numbers)))
        clocks.append(seconds_of(cell[begin:end]))
    days = [_COMPACT.sub(r"\1-\2-\3", day.strip(" ,[]-")) for day in day_numbers]
    days = [_AMID_WORDS.sub(r"\1", day) for day in days]
    if all(re.fullmatch(r"\d{0,4}(\.\d*)?|\D*", day) for day in days):
        return []  # years are numbers
    others = _worded(name, ["" if _NUMERIC.fullmatch(day) else day for day in days], language)
    readings = {
        order: np.where(np.isnat(numeric), others, numeric)[indices] + np.array(clocks, "m8[s]")
        for order, numeric in _numeric(days).items()
    }
    return [Dates(values, order) for order, values in readings.items() if _is_enough(values)]


def _clock_span(shape: bytes) -> tuple[int, int]:
    clock = _CLOCK.search(shape.decode())
    return clock.span() if clock else (0, 0)


def _seconds(clock: str) -> int:
    """Since midnight."""
    if not clock:
        return 0
    digits = re.search(r"(\d+)\D(\d\d)(?:[:.](\d\d))?", clock)
    hour, minute, second = (int(each or 0) for each in digits.groups()) if digits else (0, 0, 0)
    if half := _HALF_DAY.search(clock):
        hour = hour % 12 + 12 * bool(half["late"])
    return min(3600 * hour + 60 * minute + second, _DAY_SECONDS - 1)


def _numeric(days: list[str]) -> dict[str, Array]:
    """The days that are three numbers, under each order that fits them best."""
    found = [_NUMERIC.fullmatch(day) for day in days]
    doubtful = [each for each in found if each and len(each[1]) < 3]
    if not doubtful:
        return {"": _in_order(found, "ymd")}
    orders = ["dmy"] if all(each[2] == "." for each in doubtful) else ["dmy", "mdy"]
    orders += ["ymd"] * all(len(each[1]) == len(each[3]) == 2 >= len(each[4]) for each in doubtful)
    readings = {order: _in_order(found, order) for order in orders}
    misses = {order: np.isnat(values).sum() for order, values in readings.items()}
    best = [order for order in orders if misses[order] == min(misses.values())]
    # 14/03/23 could be in 2014. That is rare, unless it brings the dates much nearer together.
    if "ymd" in best[1:] and 2 * _span(readings["ymd"]) >= _span(readings[best[0]]):
        best.remove("ymd")
    return {order: readings[order] for order in best}


def _span(values: Array) -> int:
    known = values[~np.isnat(values)].astype("int64")
    return int(np.ptp(known)) if len(known) else 0


def _in_order(days: list[re.Match[str] | None], order: str) -> Array:
    values = np.full(len(days), NO_DATE)
    for index, day in enumerate(days):
        if day:
            own = "ymd" if len(day[1]) > 2 else order
            parts = dict(zip(own, (day[1], day[3], day[4]), strict=True))
            year = int(parts["y"]) if len(parts["y"]) > 2 else _past(2000 + int(parts["y"]))
            with contextlib.suppress(ValueError):  # there is no such day in this order
                if len(parts["y"]) % 2 == 0 and year in _YEARS:
                    values[index] = datetime.date(year, int(parts["m"]), int(parts["d"]))
    return values


def _past(year: int) -> int:
    """The century of a two-digit year."""
    return year - 100 if year > datetime.date.today().year + 1 else year


def _worded(name: str, days: list[str], language: str) -> Array:
    """The days that name their month, and those that give only a month."""
    values = np.full(len(days), NO_DATE)
    tried = [n for n, day in enumerate(days) if len(day) <= _LONGEST and _HAS_YEAR.search(day)]
    tried = [n for n in tried if not re.search("[_@]", days[n])]
    if not tried:
        return values
    # Loading every language takes seconds, so it is kept for what has the look of a date.
    first = days[tried[0]]
    every = TIME_NAME.search(name) or re.fullmatch(r"\D*\d\d?\D+\d{4}\D{0,4}", first)
    for parser in _parsers(language, every=bool(every)):
        for index in tried:
            if np.isnat(values[index]):
                # Without a word, 18-24 and 1990-2000 are ranges, whatever else they could be.
                has_word = any(map(str.isalpha, days[index]))
                values[index] = _parsed(parser if has_word else _by_format(), days[index])
        if _is_enough(values[tried]):
            break
    return values


def _parsed(parser: Any, day: str) -> np.datetime64:
    found = parser.get_date_data(day, _MONTH_FORMATS)
    date = found.date_obj
    if not date or (found.parts and "year" not in found.parts) or date.year not in _YEARS:
        return NO_DATE
    year = date.year if str(date.year) in day else _past(date.year)
    return np.datetime64(f"{year}-{date:%m-%d}", "s")


def _by_format() -> Any:
    return _parser(("en",), "custom-formats")


def _parsers(language: str, *, every: bool) -> list[Any]:
    from dateparser.data.languages_info import language_order

    own = tuple(dict.fromkeys(code for code in (language, "en") if code in language_order))
    return [_parser(codes, "custom-formats", "absolute-time") for codes in (own, ())[: 1 + every]]


@functools.cache
def _parser(languages: tuple[str, ...], *methods: str) -> Any:
    """Without `languages`, it tries them all."""
    from dateparser.date import DateDataParser

    settings = {
        "PARSERS": list(methods),
        "PREFER_DAY_OF_MONTH": "first",
        "PREFER_MONTH_OF_YEAR": "first",
    }
    return DateDataParser(
        list(languages) or None, use_given_order=bool(languages), settings=settings
    )
