"""Sorts documents into groups by one of their columns, with numbers and dates binned into periods."""

import itertools
import math
import os
import re
import weakref
from dataclasses import dataclass

import numpy as np

from wvstudio.common import Array
from wvstudio.errors import StudioError
from wvstudio.i18n import tr
from wvstudio.text.corpus import Corpus
from wvstudio.text.sources.files import file_name

GROUP, FOLDER, FILE = "group", "folder", "file"
_MOST_UNBINNED = 12  # values; a column of more numbers is binned unless a width is given
_WANTED_PERIODS = 6
_MOST_PERIODS = 5000
_MOST_LISTED = 8  # values of a column, in a message
_NUMERIC_SHARE = 0.8  # of a column's filled cells; the rest, such as “unknown”, are in no period
_NUMBER = re.compile(r"[-+]?\d{1,15}(\.\d{1,15})?")
_COMPACT_DATE = re.compile(r"(1[5-9]\d\d|20\d\d)(0[1-9]|1[0-2])([0-2]\d|3[01])")  # 20240131
_YEAR = re.compile(r"(?<!\d)(1\d{3}|20\d\d)(?!\d)")
_NUMBERED = re.compile(r"(\D*)(\d{1,9})(\D*)")  # chapter12.txt
_ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d")
_TIME_NAME = re.compile("year|date|time|年|日期|时间", re.IGNORECASE)
_PERSONAL_NAME = re.compile(
    r"birth|born|\bdob\b|(\b|_)(id|pin)\b|zip|code|phone|出生|生日|号", re.IGNORECASE
)
# A year, 20240131, or a day, month and year in any order, perhaps with a time. Not 555-1987.
_WHOLE_DATE = re.compile(
    r"\d{4}(\d{4}|\.0|-\d\d)?|(\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d{4})([ T].*)?"
)
_RANGE = re.compile(r"(-?[\d.]+)\s*[-–]\s*(-?[\d.]+)")


@dataclass(frozen=True, eq=False)
class Grouping:
    column: str
    names: list[str]  # in order
    numbers: Array  # for each document, its index in `names`, or -1 if it is in none
    width: float | None = None  # of the periods, if it is binned
    is_ordered: bool = False  # whether the groups follow each other, as periods do

    def name_of(self, document: int) -> str:
        number = self.numbers[document]
        return self.names[number] if number >= 0 else ""


_columns: "weakref.WeakKeyDictionary[Corpus, dict[str, list[str]]]" = weakref.WeakKeyDictionary()


def columns_of(corpus: Corpus) -> dict[str, list[str]]:
    """A value for each document, by column. Groups, folders and files count as columns."""
    if corpus not in _columns:
        _columns[corpus] = _find_columns(corpus)
    return _columns[corpus]


def _find_columns(corpus: Corpus) -> dict[str, list[str]]:
    found = {GROUP: corpus.document_groups} if corpus.groups else {}
    found |= corpus.document_columns
    paths = [re.sub(r":\d+$", "", name).replace("\\", "/") for name in corpus.document_names]
    home = os.path.expanduser("~").replace("\\", "/") + "/"  # whose name must not become a group's
    paths = ["~/" + path.removeprefix(home) if path.startswith(home) else path for path in paths]
    for name, part in ((FOLDER, os.path.dirname), (FILE, os.path.basename)):
        values = [os.path.basename(part(path)) for path in paths]
        if len(set(values)) > 1 and values not in found.values():
            found.setdefault(name, values)
    return found


def row_label(corpus: Corpus, document: int) -> str:
    """Its file, and its row if that is a table: “survey.csv:12”."""
    return file_name(corpus.document_names[document])


def document_label(corpus: Corpus, document: int, binned_by: str | None = None) -> str:
    """Such as “1861 · speeches.csv:73 · Republican”.

    Of a row's cells it has only the number that puts it in its period, and its chosen group.
    The others may tell who wrote it.
    """
    cells = corpus.document_columns.get(binned_by or "")
    number = f"{_as_number(cells[document]):.12g}" if cells else ""
    group = corpus.document_groups[document] if corpus.settings.group_column else ""
    return " · ".join(filter(None, [number, row_label(corpus, document), group]))


def chosen_columns(corpus: Corpus, by: str | None) -> dict[str, list[str]]:
    """Those that may stand beside a quotation: the groups that the text was read with, and `by`."""
    columns = columns_of(corpus)
    asked = (corpus.settings.group_column or GROUP).strip().casefold()
    of_groups = next((name for name in columns if name.casefold() == asked), GROUP)
    names = [of_groups] if corpus.groups else []
    return {name: columns[name] for name in [*names, by] if name in columns}


def _as_number(value: str) -> float:
    """A number as it is, and the year of a date or of a name such as 1861-lincoln.txt."""
    if date := _COMPACT_DATE.fullmatch(value):
        return float(date[1])
    if _NUMBER.fullmatch(value):
        return float(value)
    year = None if "@" in value else _YEAR.search(value)
    return float(year[1]) if year else math.nan


def _as_numbers(values: list[str]) -> Array | None:
    """None unless the column is mostly numbers, dates, or one name with a number that counts up."""
    known = {value: _as_number(value) for value in set(values)}
    numbered = {value: found for value in known if (found := _NUMBERED.fullmatch(value))}
    names = {(found[1], found[3]) for found in numbered.values()}
    if len(names) == 1 and len(numbered) > 2 and all(map(math.isnan, known.values())):
        known |= {value: float(found[2]) for value, found in numbered.items()}
    numbers = np.array([known[value] for value in values])
    filled = sum(map(bool, values))
    return numbers if filled and np.isfinite(numbers).sum() >= _NUMERIC_SHARE * filled else None


def is_numeric(corpus: Corpus, column: str) -> bool:
    return _as_numbers(columns_of(corpus).get(column, [])) is not None


def _has_dates(name: str, values: list[str]) -> bool:
    """Of writing, and not of birth. User names and ids can look like years too."""
    first = list(itertools.islice(filter(None, values), 5))
    dates = [each for each in first if 1000 <= _as_number(each) < 2100]
    if not dates or _PERSONAL_NAME.search(name):
        return False
    return bool(_TIME_NAME.search(name)) or all(map(_WHOLE_DATE.fullmatch, dates))


def may_identify(corpus: Corpus, column: str) -> bool:
    """Any of a table's columns may tell who wrote a row, unless it holds dates."""
    cells = corpus.document_columns.get(column)
    return cells is not None and not _has_dates(column, cells)


def usual_column(corpus: Corpus) -> str:
    """The groups that the text was read with, or else its dates, folders or files; "" if none."""
    if corpus.groups:
        return GROUP
    columns = columns_of(corpus)
    safe = [name for name in columns if not may_identify(corpus, name)]
    dated = [
        name for name in safe if any(1000 <= _as_number(each) < 2100 for each in columns[name][:5])
    ]
    named = [name for name in dated if _TIME_NAME.search(name)]
    if not named and sum(name in corpus.document_columns for name in dated) > 1:
        return ""  # one of them may be a date of birth, under a name in any language
    return next(iter([*named, *dated, *safe]), "")


def _column(corpus: Corpus, by: str | None) -> tuple[str, list[str]]:
    columns = columns_of(corpus)
    if not columns:
        raise StudioError(
            tr(
                "This text is one document, so it has no groups. Open a table with a column such as “year”, or a folder of files."
            )
        )
    by = by or usual_column(corpus)
    if not by:
        raise StudioError(
            tr(
                "Choose the column that groups the documents. They have: {columns}.",
                columns=", ".join(columns),
            ),
            flag="--by",
        )
    for name in (by, *(each for each in columns if each.casefold() == by.strip().casefold())):
        if name in columns:
            return name, columns[name]
    raise StudioError(
        tr(
            "The documents have no column “{name}”. They have: {columns}.",
            name=by,
            columns=", ".join(columns),
        )
    )


def group_by(corpus: Corpus, by: str | None = None, width: float | None = None) -> Grouping:
    column, values = _column(corpus, by)
    numbers = _as_numbers(values)
    if width is not None and numbers is None:
        raise StudioError(
            tr(
                "The column “{name}” has no numbers or dates to make periods of. Leave the width out.",
                name=column,
            )
        )
    if width is not None and not 0 < width < math.inf:
        raise StudioError(tr("The width of a period must be a number above 0."))
    if not width and _are_dates_of_one_year(values):
        values = [value[: len("2020-01")] for value in values]
    order = {}
    if numbers is not None:
        order = dict(zip(values, np.nan_to_num(numbers, nan=math.inf).tolist(), strict=True))
    names = sorted(set(values) - {""}, key=lambda name: (order.get(name, 0), name))
    if numbers is not None and (width or len(names) > _MOST_UNBINNED):
        return _periods(column, numbers, width)
    number_of = {name: number for number, name in enumerate(names)}
    groups = np.array([number_of.get(value, -1) for value in values])
    return Grouping(column, names, groups, is_ordered=numbers is not None)


def _are_dates_of_one_year(values: list[str]) -> bool:
    """Too many to stand alone. As a year they would be one period, so they go by month."""
    filled = set(values) - {""}
    years = {value[:4] for value in filled}
    return len(filled) > _MOST_UNBINNED and len(years) == 1 and all(map(_ISO_DATE.match, filled))


def _periods(column: str, numbers: Array, width: float | None) -> Grouping:
    low, high = float(np.nanmin(numbers)), float(np.nanmax(numbers))
    is_whole = bool(np.all(np.nan_to_num(numbers) % 1 == 0))
    if not width:
        rough = max((high - low) / _WANTED_PERIODS, 1 if is_whole else 1e-9)
        power = 10.0 ** math.floor(math.log10(rough))
        width = next(step * power for step in (1, 2, 5, 10) if step * power >= rough)
    if is_whole and width % 1:
        raise StudioError(
            tr(
                "The column “{name}” counts whole numbers or years. Choose a whole number as the width.",
                name=column,
            )
        )
    # Fifty years, for one, should begin on a decade.
    round_to = math.gcd(int(width), 10) if is_whole else width
    start = math.floor(low / round_to) * round_to
    bins = np.floor(np.nan_to_num((numbers - start) / width + 1e-9, nan=-1))
    if bins.max() >= _MOST_PERIODS:
        raise StudioError(
            tr(
                "That makes more than {count:,} periods. Choose a larger width.",
                count=_MOST_PERIODS,
            )
        )
    used = np.unique(bins[bins >= 0])
    names = []
    for first in (start + used * width).tolist():
        last = min(first + width - 1, high) if is_whole else first + width
        names.append(f"{first:.12g}" if last == first else f"{first:.12g}–{last:.12g}")
    return Grouping(
        column, names, np.where(bins >= 0, np.searchsorted(used, bins), -1), width, True
    )


def _members_by(corpus: Corpus, name: str, column: str, width: float | None) -> Array:
    values = _column(corpus, column)[1]
    for spelling in (str, str.casefold):
        found = np.array([spelling(value) == spelling(name) for value in values])
        if found.any() and name:
            return found
    if re.fullmatch(r"\d{4}-\d\d", name) and _are_dates_of_one_year(values):
        return np.array([value.startswith(name) for value in values])
    span = _RANGE.fullmatch(name.strip())
    numbers = _as_numbers(values)
    if numbers is None:
        return found & False
    if not span:
        return numbers == (float(name) if _NUMBER.fullmatch(name) else math.nan)  # a year of dates
    grouping = group_by(corpus, column, width)
    if (period := f"{span[1]}–{span[2]}") in grouping.names:
        return grouping.numbers == grouping.names.index(period)
    return (numbers >= _as_number(span[1])) & (numbers <= _as_number(span[2]))


def find_groups(
    corpus: Corpus, names: list[str], by: str | None = None, width: float | None = None
) -> tuple[str, list[Array]] | None:
    """The first column that has all these groups, and for each whether each document is in it.

    A group is a value of the column, or a range of its numbers such as 1790-1860.
    """
    usual = usual_column(corpus)  # a range of years must not be taken for one of ids
    every = sorted(columns_of(corpus), key=lambda column: column != usual)
    for column in [_column(corpus, by)[0]] if by else every:
        members = [_members_by(corpus, name, column, width) for name in names]
        if all(each.any() for each in members):
            return column, members
    return None


def known_groups(corpus: Corpus, by: str | None = None) -> str:
    """For a message about a group that is not there. It does not list respondents."""
    columns = dict([_column(corpus, by)]) if by else columns_of(corpus)
    parts = []
    for column, values in columns.items():
        names = sorted(set(values) - {""})
        has_few_groups = len(names) <= min(_MOST_LISTED, len(values) / 2)
        if by or has_few_groups or not may_identify(corpus, column):
            more = "…" if len(names) > _MOST_LISTED else ""
            parts.append(f"{column}: {', '.join(names[:_MOST_LISTED])}{more}")
        else:
            parts.append(column)
    return "; ".join(parts) or tr("none")
