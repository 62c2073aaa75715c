"""Sorts the selected documents into groups by one of their columns."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from wvstudio.common import Array, distinct
from wvstudio.errors import StudioError
from wvstudio.i18n import tr
from wvstudio.text.corpus import Corpus
from wvstudio.text.documents import periods
from wvstudio.text.documents.column import Column, years_of
from wvstudio.text.documents.columns import grouping_column, typed_columns, usual_column
from wvstudio.text.documents.conditions import members, not_numbers, wrong_bound
from wvstudio.text.documents.dates import NO_DATE
from wvstudio.text.documents.numbers import NUMBER
from wvstudio.text.documents.selection import Selection, selected

_MOST_UNBINNED = 12  # values; a column of more numbers or dates is put in periods


@dataclass(frozen=True, eq=False)
class Grouping:
    selection: Selection  # with the column, and the periods, that were chosen for it
    names: list[str]  # in order
    numbers: Array  # for each document, its index in `names`, or -1 if it is in none
    is_ordered: bool = False  # whether the groups follow each other, as periods do
    axis: Sequence[str] = ()  # of periods: their names, and those of the empty ones between

    @classmethod
    def of_periods(cls, selection: Selection, found: periods.Periods) -> "Grouping":
        return cls(selection, found.names, found.indices, True, found.axis)

    @property
    def column(self) -> str:
        return self.selection.by or ""

    @property
    def is_binned(self) -> bool:
        return self.selection.has_periods

    def name_of(self, document: int) -> str:
        number = self.numbers[document]
        return self.names[number] if number >= 0 else ""


def group_by(corpus: Corpus, selection: Selection) -> Grouping:
    column = grouping_column(corpus, selection.by)
    selection = replace(selection.without_unit, by=column.name)
    _check_periods(column, selection)
    chosen = selected(corpus, selection.where)
    used = distinct(column.codes[chosen & ~column.is_missing])
    is_binned = selection.has_periods or _needs_periods(column, used)
    if not len(used) or (is_binned and np.isnan(np.asarray(column.numbers)[used]).all()):
        raise StudioError(
            tr("No selected document has a value in the column “{name}”.", name=column.name)
        )
    if is_binned:
        return _in_periods(column, chosen, selection)
    if column.readings:  # asks if the order of the groups is in doubt
        column.from_dates(lambda dates, _: np.argsort(dates[chosen], kind="stable"))
    order = column.order[np.isin(column.order, used)]
    numbers = np.full(len(column.values), -1)
    numbers[order] = np.arange(len(order))
    names = [column.values[index] for index in order]
    return Grouping(
        selection, names, np.where(chosen, column.spread(numbers, -1), -1), column.is_ordered
    )


def _needs_periods(column: Column, used: Array) -> bool:
    """Whether these values are too many to be groups, or are Unix's or Excel's, which name none."""
    if len(used) > _MOST_UNBINNED:
        return column.numbers is not None
    return bool(column.readings) and all(NUMBER.fullmatch(column.values[each]) for each in used)


def _check_periods(column: Column, selection: Selection) -> None:
    width, period = selection.width, selection.period
    if (width is not None) + (period is not None) + bool(selection.breaks) > 1:
        raise StudioError(tr("Give just one of a width, a period and breaks."))
    if selection.has_periods and column.numbers is None:
        raise not_numbers(column)
    if width is not None and not 0 < width < math.inf:
        raise StudioError(tr("The width of a period must be a number above 0."))
    if width and width % 1 and periods.are_whole(np.asarray(column.numbers)):
        raise StudioError(
            tr(
                "The column “{name}” counts whole numbers or years. Choose a whole number as the width.",
                name=column.name,
            )
        )
    if period and period not in periods.YEARS_IN and not column.readings:
        raise StudioError(
            tr(
                "The column “{name}” has no days or months. Choose years, or a width.",
                name=column.name,
            )
        )


def _in_periods(column: Column, chosen: Array, selection: Selection) -> Grouping:
    if not column.readings:
        numbers = column.spread(np.asarray(column.numbers), math.nan)
        return _of_numbers(column, np.where(chosen, numbers, math.nan), selection)
    found = []

    def names_of_documents(dates: Array, ends: Array) -> Array:
        found.append(_of_dates(column, np.where(chosen, dates, NO_DATE), ends, selection))
        return np.array([*found[-1].names, ""])[found[-1].numbers]

    column.from_dates(names_of_documents)
    return found[0]


def _of_numbers(column: Column, numbers: Array, selection: Selection) -> Grouping:
    if selection.breaks:
        for typed in selection.breaks:
            if not NUMBER.fullmatch(typed):
                raise wrong_bound(column, typed)
        breaks = np.array(selection.breaks, float)
        return Grouping.of_periods(selection, periods.by_breaks(numbers, breaks))
    if not selection.has_periods:
        selection = replace(selection, width=periods.suited_width(numbers))
    width = selection.width or periods.YEARS_IN[selection.period or ""]
    return Grouping.of_periods(selection, periods.by_width(numbers, width))


def _of_dates(column: Column, dates: Array, ends: Array, selection: Selection) -> Grouping:
    """A date that reaches over several periods, as a year alone may, is in none."""
    if not selection.has_periods:
        selection = replace(selection, period=periods.suited_period(dates, ends))
    if selection.period and selection.period not in periods.YEARS_IN:
        dates = _only(column, dates, periods.fit_in(selection.period, dates, ends))
        return Grouping.of_periods(selection, periods.by_calendar(dates, selection.period))
    if not all(each.isdigit() and len(each) <= 4 for each in selection.breaks):
        starts = np.sort([_start_of(column, typed) for typed in selection.breaks])
        first, last = (np.searchsorted(starts, each, "right") for each in (dates, ends))
        dates = _only(column, dates, first == last)
        return Grouping.of_periods(selection, periods.by_breaks(dates, starts))
    return _of_numbers(column, np.where(np.isnat(dates), math.nan, years_of(dates)), selection)


def _only(column: Column, dates: Array, fit: Array) -> Array:
    dates = np.where(fit, dates, NO_DATE)
    if np.isnat(dates).all():
        raise StudioError(
            tr(
                "The column “{name}” gives only months or years. Choose longer periods.",
                name=column.name,
            )
        )
    return dates


def _start_of(column: Column, typed: str) -> np.datetime64:
    if not (span := periods.date_span(typed, column.readings[0].order)):
        raise wrong_bound(column, typed)
    return span[0]


def _named_group(corpus: Corpus, column: Column, name: str, selection: Selection) -> Array:
    """A period's name comes first, since periods of fractions share their ends."""
    if "-" in name.replace("–", "-")[1:] and column.type == "number":
        grouping = group_by(corpus, replace(selection, by=column.name))
        for spelling in (name, name[0] + name[1:].replace("-", "–", 1)):
            if spelling in grouping.names:
                return grouping.numbers == grouping.names.index(spelling)
    return members(column, name) & bool(name)


def find_groups(
    corpus: Corpus, names: Sequence[str], selection: Selection
) -> tuple[str, list[Array]] | None:
    """The first column that has all these groups, and for each whether each document is in it.

    A group is a value of the column, or a range of its numbers or dates such as 1790-1860.
    """
    usual = usual_column(corpus)  # a range of years must not be taken for one of ids
    every = sorted(typed_columns(corpus).values(), key=lambda column: column.name != usual)
    chosen = selected(corpus, selection.where)
    for column in [grouping_column(corpus, selection.by)] if selection.by else every:
        if all(members(column, name).any() for name in names):
            _check_periods(column, selection)
            found = [_named_group(corpus, column, name, selection) & chosen for name in names]
            if all(each.any() for each in found):
                return column.name, found
    return None
