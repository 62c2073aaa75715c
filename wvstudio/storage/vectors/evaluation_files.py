"""Reads similarity and analogy files, in their usual forms and as spreadsheets save them."""

import csv
import os
import re
from collections import Counter

from wvstudio.analysis.research.evaluation import EvaluationSet
from wvstudio.errors import StudioError
from wvstudio.i18n import tr
from wvstudio.text.sources.decoding import read_whole
from wvstudio.text.sources.files import decompressed, file_source
from wvstudio.text.sources.tables import Row, xlsx_sheets

_SCORE = re.compile(r"[-+]?(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:[eE][-+]?\d{1,2})?")
_LABEL = re.compile(r"(?i)word[ _]?\w?|[a-d]|[a-d]\*|expected|answer|词语?\d?")
_MOST_TITLES = 5


def _rows(path: str | os.PathLike[str]) -> list[Row]:
    source = decompressed(file_source(path))
    if source.suffix == ".xlsx":
        rows = [row for _, sheet in xlsx_sheets(source) for row in sheet]
    else:
        lines = read_whole(source).split("\n")
        data = [
            line
            for line in lines[:200]
            if line.strip(" \t;,") and line.lstrip('"')[0:1] not in "#:"
        ]
        fitting = (s for s in "\t;,|" if sum(line.count(s) >= 2 for line in data) > len(data) / 2)
        separator = next(fitting, None)
        csv.field_size_limit(1 << 30)
        rows = [
            (
                number,
                next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
                if separator
                else line.split(),
            )
            for number, line in enumerate(lines, 1)
        ]
    rows = [(number, [cell.strip() for cell in cells if cell.strip()]) for number, cells in rows]
    return [(number, cells) for number, cells in rows if cells and not cells[0].startswith("#")]


def _score_column(cells: list[str]) -> int | None:
    """The first number after two words. A row number before the words is no score."""
    first = 3 if len(cells) > 3 and cells[0].isdecimal() else 2
    return next(
        (place for place in range(first, len(cells)) if _SCORE.fullmatch(cells[place])), None
    )


def read_evaluation_set(path: str | os.PathLike[str]) -> EvaluationSet:
    rows = _rows(path)
    data = [cells for _, cells in rows if not cells[0].startswith(":")]
    column = Counter(map(_score_column, data)).most_common(1)[0][0] if data else None
    numbered = (
        column is not None
        and all(cells[0].isdecimal() for cells in data[_MOST_TITLES:] or data[-1:])
        and column > 2
    )
    test = EvaluationSet(os.fspath(path), [], [], [])
    section = ""
    titles = 0
    for number, cells in rows:
        if cells[0].startswith(":"):
            section = " ".join(cells)[1:].strip()
        elif column is not None and len(cells) > column and _SCORE.fullmatch(cells[column]):
            test.items.append(tuple(cells[numbered : numbered + 2]))
            test.scores.append(float(cells[column].replace(",", ".")))
        elif (
            column is None
            and len(cells) == 4
            and (test.items or not all(map(_LABEL.fullmatch, cells)))
        ):
            test.items.append(tuple(cells))
            test.sections.append(section)
        elif not test.items and titles < _MOST_TITLES:
            titles += 1
        else:
            raise StudioError(
                tr(
                    "{file}, line {line}: expected two words and a score, or the four words of an "
                    "analogy. Mend or remove the line.",
                    file=test.name,
                    line=number,
                )
            )
    if not test.items:
        raise StudioError(
            tr(
                "{file} has no test items. Each line needs two words and a score, or four words.",
                file=test.name,
            )
        )
    return test
