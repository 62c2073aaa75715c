"""Reads a column's cells as numbers."""

import math
import re
from collections.abc import Sequence

import numpy as np

from wvstudio.common import Array

NUMBER = re.compile(r"[-+]?(\d{1,15}(\.\d{1,15})?|\.\d{1,15})(\d{0,5}[eE][-+]\d\d?)?")
ELAPSED = re.compile(r"(?:(\d\d?):)?(\d\d?):(\d\d)([.,]\d+)?")  # in a recording
_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d+)?")
_DECIMAL_COMMA = re.compile(r"[-+]?\d+,\d+")
_YEAR = re.compile(r"(?<!\d)(1\d{3}|20\d\d)(?!\d)")
_NUMBERED = re.compile(r"(\D*)(\d{1,9})(\D*)")  # chapter12.txt


def read_numbers(cells: Sequence[str]) -> Array:
    """NaN for what is no number. One cell such as 2,5 shows that all commas are decimal."""
    with_commas = [cell for cell in cells if "," in cell]
    unlike_thousands = [cell for cell in with_commas if not _THOUSANDS.fullmatch(cell)]
    if not any(map(_DECIMAL_COMMA.fullmatch, unlike_thousands)):
        plain = {cell: cell.replace(",", "") for cell in filter(_THOUSANDS.fullmatch, with_commas)}
    elif all(cell.count(",") == 1 for cell in with_commas):
        plain = {cell: cell.replace(",", ".") for cell in with_commas}
    else:
        plain = {}  # lists of the choices in a survey: 1,2,4
    written = (plain.get(cell, cell) for cell in cells)
    return np.array([float(each) if NUMBER.fullmatch(each) else math.nan for each in written])


def implied_numbers(cells: Sequence[str]) -> Array:
    """Of text: 1861 for 1861-lincoln.txt, 12 for chapter12.txt, a recording's minute, or NaN."""
    numbers = np.array(list(map(_minute_or_year, cells)), float)
    if np.isnan(numbers).all():
        numbered = [_NUMBERED.fullmatch(each) for each in cells]
        stems = [(each[1], each[3]) for each in numbered if each]
        if len(stems) > 2 and len(set(stems)) == 1:
            return np.array([float(each[2]) if each else math.nan for each in numbered])
    return numbers


def _minute_or_year(cell: str) -> float:
    if elapsed := ELAPSED.fullmatch(cell):
        return 60 * int(elapsed[1] or 0) + int(elapsed[2])
    return year_in(cell) or math.nan


def year_in(cell: str) -> int | None:
    year = None if "@" in cell else _YEAR.search(cell)  # not in a mail address
    return int(year[1]) if year else None
