"""Reads a column's cells as dates, with dateparser. One reading must fit the whole column."""

import contextlib
import datetime
import functools
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from wvstudio.common import Array, lazy_pattern
from wvstudio.i18n import tr_noop

DATE_ORDERS = {
    "dmy": tr_noop("Day first"),
    "mdy": tr_noop("Month first"),
    "ymd": tr_noop("Year first"),
}
NO_DATE = np.datetime64("NaT", "s")
# Not “candidate”, “sentiment”, “yearly”, “holiday” or 月收入, which is a monthly income.
TIME_NAME = lazy_pattern(
    r"(year|month|(?<!holi)day)(?!ly)|(?<!candi)(?<!vali)(?<!man)date|(?<!sen)time|created|posted"
    r"|published|(?<![a-z])(sent|utc|epoch|ts)(?![a-z])|datum|fecha|дата"
    r"|[年月日]([份度代期]|$|[^\u4e00-\u9fff])|时间|時間",
    re.IGNORECASE,
)
_DATE_NAME = lazy_pattern(r"date|datum|fecha|дата|日期", re.IGNORECASE)
_WORTH_READING = 0.5  # of the distinct cells, for the column to weigh a reading
_SAMPLE = 20  # cells, which are tried before a whole column is
_LONGEST = 40  # characters of a date, without its clock
_EXCEL_DAYS_TO_1970 = 25569
_DAY_SECONDS = 86400
_YEARS = range(100, 2200)
_MONTHS_IN = {"month": 1, "quarter": 3, "year": 12}
# What Excel, SQL Server and Unix make of an empty cell.
_ZERO_DAYS = np.array(["1899-12-30", "1899-12-31", "1900-01-01", "1970-01-01"], "datetime64[D]")
_FAR_AWAY = np.timedelta64(3650, "D")

# A time of day, with its zone. It is taken off so that each day is parsed only once, and the zone is
# dropped so that a document keeps the day on which its author wrote it.
_CLOCK = lazy_pattern(
    r"(?:(?<=\d)T|(?<=\d{4}):|\b(?:at|um|à)\s|(?:上午|凌晨|早上|午前|오전|下午|晚上|午後|오후)\s?)?"
    r"(?:(?<![\d:])|(?<=\d{4}:))\d\d?(?::|(?<=\s\d\d)[.h](?=\d\d(?:\.\d\d)?$))\d\d(?:[:.]\d\d(?:[.,]\d+)?)?"
    r"(?:\s?(?:[AaPp]\.?\s?[Mm]|vorm|nachm)\b\.?)?"
    r"\s?(?:Z|Uhr|[A-Z]{2,5})?\s?(?:[-+]\d\d?(?::?\d\d)?)?(?:\s\(.*\))?(?!\w)"
    r"|(?<=^\d{8})T?\d{6}Z?$"
)
_HALF_DAY = lazy_pattern(
    r"(?i)(?P<late>(?<![a-z])p\.?\s?m\b|nachm|下午|晚上|午後|오후)|(?<![a-z])a\.?\s?m\b|vorm|上午|凌晨|早上|午前|오전"
)
_ALL_ZEROS = bytes.maketrans(b"123456789", b"0" * 9)
_NUMERIC = lazy_pattern(r"(\d{1,4})([-/.]) ?(\d\d?)[-/.] ?(\d{1,4})\.?")
_AMID_WORDS = lazy_pattern(rf"^(?:\D*\s)?({_NUMERIC.pattern})(?:[\s,(]\D*)?$")  # such as a weekday
_RESPELLINGS = [
    (re.compile(r"^(1[5-9]\d\d|20\d\d)(0[1-9]|1[0-2])([0-2]\d|3[01])$"), r"\1-\2-\3"),  # 20240131
    (re.compile(r"^(\d{4}(?:-\d\d)??)(?:-00)+$"), r"\1"),  # 1999-00-00, of which the year is known
    (re.compile(r"^(\d\d?\W+[^\W\d]{3,}\W+)(\d{3})$"), r"\g<1>0\2"),  # 25 December 800
    (_AMID_WORDS, r"\1"),
]
_COMPACT_MONTH = lazy_pattern(r"^((?:19|20)\d\d)(0[1-9]|1[0-2])$")
_MONTH_FORMATS = ["%Y-%m", "%Y/%m", "%m/%Y", "%m-%Y", "%b-%y", "%Y"]
_HAS_YEAR = lazy_pattern(r"(?<!\d)\d{4}(?!\d)|\d\d?\D+\d\d$|^[^\W\d]{3}-\d\d$")
_IN_NAME = lazy_pattern(r"(?<!\d)((?:1[5-9]|20)\d\d)([-_.]?)(0[1-9]|1[0-2])\2([0-3]\d)(?!\d)")


@dataclass(frozen=True, eq=False)
class Dates:
    values: Array  # datetime64[s] for each cell, or NO_DATE
    months: Array  # that each cell covers: 12 for a year alone, and 0 if it gives its day
    order: str = ""  # of a date's three numbers, if they could have had another

    @property
    def last_moments(self) -> Array:
        """Of the cells that give only a month or a year. The others keep their value."""
        following = self.values.astype("datetime64[M]") + self.months.astype("timedelta64[M]")
        return np.where(self.months > 0, following - np.timedelta64(1, "s"), self.values)


def read_dates(name: str, cells: Sequence[str], language: str = "") -> list[Dates]:
    """Every reading that fits most cells: none if they are no dates, and several if 03/04/2023 is in doubt.

    `cells` are a column's distinct values, none of them empty.
    """
    sample = cells[:: 1 + len(cells) // _SAMPLE]
    for read in (_from_numbers, _from_text):
        if cells and read(name, sample, language):
            return read(name, cells, language)
    return []


def are_zero_days(values: Array) -> Array:
    """Whether each is what some program makes of an empty cell, and lies long before all others."""
    is_zero = np.isin(values.astype("datetime64[D]"), _ZERO_DAYS)
    others = values[~is_zero & ~np.isnat(values)]
    return is_zero & (values < others.min() - _FAR_AWAY if len(others) else False)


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
    return bool(np.mean(~np.isnat(values)) >= _WORTH_READING)


def _from_numbers(name: str, cells: Sequence[str], _: str) -> list[Dates]:
    """Unix times, in seconds down to nanoseconds, and Excel's numbers of days."""
    numbers = np.array([float(c) if re.fullmatch(r"\d+(\.\d*)?", c) else np.nan for c in cells])
    # Any large number could be one, so without a telling name it must fall in 2001 to 2039.
    is_named = TIME_NAME.search(name)
    first = 1e8 if is_named else 1e9
    candidates = [(numbers / unit, first) for unit in (1, 1e3, 1e6, 1e9)]
    if is_named:
        # A “time” may be a duration, so only a “date” reaches back to 1910, and the rest to 2001.
        earliest = -1.9e9 if _DATE_NAME.search(name) else 1e9
        candidates.append(((numbers - _EXCEL_DAYS_TO_1970) * _DAY_SECONDS, earliest))
    for seconds, earliest in candidates:
        fits = (seconds >= earliest) & (seconds < 2.2e9)
        values = np.where(fits, np.round(seconds), 0).astype("int64").astype("datetime64[s]")
        if _is_enough(values := np.where(fits, values, NO_DATE)):
            return [Dates(values, np.zeros(len(values), int))]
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
    days = [day.strip(" ,[]-") for day in day_numbers]
    for shape, respelt in _RESPELLINGS:
        days = [shape.sub(respelt, day) for day in days]
    if TIME_NAME.search(name):
        days = [_COMPACT_MONTH.sub(r"\1-\2", day) for day in days]
    if all(re.fullmatch(r"\d{0,4}(\.\d*)?|\D*", day) for day in days):
        return []  # years are numbers
    worded = _worded(name, ["" if _NUMERIC.fullmatch(day) else day for day in days], language)
    readings = []
    for order, numeric in _numeric(days).items():
        midnights = np.where(np.isnat(numeric), worded.values, numeric)[indices]
        if _is_enough(midnights):
            moments = midnights + np.array(clocks, "m8[s]")
            readings.append(Dates(moments, worded.months[indices], order))
    return readings


def _clock_span(shape: bytes) -> tuple[int, int]:
    clock = _CLOCK.search(shape.decode())
    return clock.span() if clock else (0, 0)


def _seconds(clock: str) -> int:
    """Since midnight."""
    if not clock:
        return 0
    digits = re.search(r"(\d\d?)\D?(\d\d)(?:[:.]?(\d\d))?", clock)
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
    if best in (["dmy"], ["mdy"], ["dmy", "mdy"]) and "mdy" in orders and misses[best[0]]:
        return _of_both_orders(readings["dmy"], readings["mdy"]) or {o: readings[o] for o in best}
    return {order: readings[order] for order in best}


def _of_both_orders(day_first: Array, month_first: Array) -> dict[str, Array]:
    """For a column that has 14/03/2023 and 03/15/2023. It shows no order, so 01/02/2023 is in doubt."""
    not_day, not_month = np.isnat(day_first), np.isnat(month_first)
    if not ((not_day & ~not_month).any() and (not_month & ~not_day).any()):
        return {}
    return {
        "dmy": np.where(not_day, month_first, day_first),
        "mdy": np.where(not_month, day_first, month_first),
    }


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


def _worded(name: str, days: list[str], language: str) -> Dates:
    """The days that name their month, and those that give only a month or a year."""
    values, months = np.full(len(days), NO_DATE), np.zeros(len(days), int)
    tried = [n for n, day in enumerate(days) if len(day) <= _LONGEST and _HAS_YEAR.search(day)]
    tried = [n for n in tried if not re.search("[_@]", days[n])]
    if not tried:
        return Dates(values, months)
    # Loading every language takes seconds, so it is kept for what has the look of a date.
    first = days[tried[0]]
    every = TIME_NAME.search(name) or re.fullmatch(r"\D*\d\d?\D+\d{4}\D{0,4}", first)
    for parser in _parsers(language, every=bool(every)):
        for index in tried:
            if np.isnat(values[index]):
                # Without a word, 18-24 and 1990-2000 are ranges, whatever else they could be.
                has_word = any(map(str.isalpha, days[index]))
                suited = parser if has_word else _by_format()
                values[index], months[index] = _parsed(suited, days[index])
        if _is_enough(values[tried]):
            break
    return Dates(values, months)


def _parsed(parser: Any, day: str) -> tuple[np.datetime64, int]:
    """With the months that it covers."""
    found = parser.get_date_data(day, _MONTH_FORMATS)
    date = found.date_obj
    if not date or (found.parts and "year" not in found.parts) or date.year not in _YEARS:
        return NO_DATE, 0
    year = date.year if str(date.year) in day else _past(date.year)
    return np.datetime64(f"{year:04}-{date:%m-%d}", "s"), _MONTHS_IN.get(found.period, 0)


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
