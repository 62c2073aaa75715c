"""Reads similarity and analogy files, in their usual forms and as spreadsheets save them."""

import csv
import os
import re
from collections import Counter
from functools import partial

from wvstudio.analysis.research.evaluation import EvaluationSet
from wvstudio.errors import StudioError
from wvstudio.i18n import tr
from wvstudio.settings import Reading
from wvstudio.text.sources.decoding import read_whole
from wvstudio.text.sources.files import decompressed, file_source
from wvstudio.text.sources.formats.cells import is_missing
from wvstudio.text.sources.formats.file import File, parsing
from wvstudio.text.sources.formats.headers import MOST_TITLES, Row
from wvstudio.text.sources.formats.sheets import is_workbook, sheets_of

_SCORE = re.compile(r"[-+]?(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:[eE][-+]?\d{1,2})?")
_LABEL = re.compile(r"(?i)word[ _]?\w?|[a-d]|[a-d]\*|expected|answer|词语?\d?")
_SCORE_NAME = re.compile(r"(?i)score|sim(ilarity|lex\d*)?|(human )?\(?mean\)?|rating|分数|相似度")

csv.field_size_limit(1 << 30)


def _rows(path: str | os.PathLike[str]) -> list[Row]:
    source = decompressed(file_source(path))
    if is_workbook(source):
        with parsing(source.name, source.suffix[1:].upper()):
            rows = [row for _, sheet in sheets_of(File(source, Reading())) for row in sheet]
    else:
        rows = list(enumerate(_cells(read_whole(source).split("\n")), 1))
    rows = [(number, _trimmed(cells)) for number, cells in _score_after_words(rows)]
    return [(number, cells) for number, cells in rows if cells and not cells[0].startswith("#")]


def _score_after_words(rows: list[Row]) -> list[Row]:
    """Moves a column of scores that the header names before either word."""
    for top, (_, header) in enumerate(rows[:MOST_TITLES]):
        named = [
            column for column, cell in enumerate(header) if _SCORE_NAME.fullmatch(cell.strip())
        ]
        if len(header) > 2 and named and named[0] < 2:
            at = named[0]
            if any(_has_score([cell.strip() for cell in cells], at) for _, cells in rows[top:]):
                after = 3 if at == 0 or not rows[top + 1][1][0].strip().isdecimal() else 4
                return rows[:top] + [
                    (
                        number,
                        [*cells[:at], *cells[at + 1 : after], *cells[at : at + 1], *cells[after:]],
                    )
                    for number, cells in rows[top:]
                ]
    return rows


def _cells(lines: list[str]) -> list[list[str]]:
    """Parted by the separator that most lines have twice, or else by spaces."""
    data = [
        each for each in lines[:200] if each.strip(" \t;,") and each.lstrip('"')[:1] not in "#:"
    ]
    for separator in "\t;,|":
        if sum(line.count(separator) >= 2 for line in data) > len(data) / 2:
            reader = partial(csv.reader, delimiter=separator, skipinitialspace=True)
            return [next(reader([line]), []) for line in lines]
    return [line.split() for line in lines]


def _trimmed(cells: list[str]) -> list[str]:
    """Without the empty cells before and among its two words. Later ones keep their columns."""
    cells = [cell.strip() for cell in cells]
    filled = [column for column, cell in enumerate(cells) if cell]
    if len(filled) < 3:
        return [cells[column] for column in filled]
    return [cells[filled[0]], *cells[filled[1] : filled[-1] + 1]]


def _first_number(cells: list[str]) -> int | None:
    """The first number after two words. A row number before the words is no score."""
    first = 3 if len(cells) > 3 and cells[0].isdecimal() else 2
    return next(
        (column for column in range(first, len(cells)) if _SCORE.fullmatch(cells[column])), None
    )


def _score_column(rows: list[list[str]]) -> int | None:
    """The one that the header names, or else the first with numbers. None for analogies."""
    if not rows:
        return None
    usual = Counter(map(_first_number, rows)).most_common(1)[0][0]
    header = next((cells for cells in rows[:MOST_TITLES] if len(cells) == len(rows[-1])), [])
    named = [column for column, cell in enumerate(header) if _SCORE_NAME.fullmatch(cell)]
    if named and named[0] > 1 and any(_has_score(cells, named[0]) for cells in rows):
        return named[0]
    return usual


def _has_score(cells: list[str], column: int | None) -> bool:
    return column is not None and len(cells) > column and bool(_SCORE.fullmatch(cells[column]))


def _is_unscored_pair(cells: list[str], column: int | None, *, past_header: bool) -> bool:
    """A title can look the same, so before the header it takes a later number to show it."""
    if column is None or len(cells) < 2:
        return False
    score = "".join(cells[column : column + 1])
    if is_missing(score) or (score and not any(map(str.isalnum, score))):  # such as n/a, ? or -
        return True
    return not score and (past_header or _first_number(cells) is not None)


def read_evaluation_set(path: str | os.PathLike[str]) -> EvaluationSet:
    rows = _rows(path)
    data = [cells for _, cells in rows if not cells[0].startswith(":")]
    column = _score_column(data)
    has_row_numbers = all(cells[0].isdecimal() for cells in data[MOST_TITLES:] or data[-1:])
    numbered = has_row_numbers and column is not None and column > 2
    test = EvaluationSet(os.fspath(path), [], [], [])
    section = ""
    titles = 0
    past_header = False
    is_named = False  # whether a header has named the scores, so that only pairs can follow
    for number, cells in rows:
        is_header = not test.items and all(map(_LABEL.fullmatch, cells))
        if cells[0].startswith(":"):
            section = " ".join(cells)[1:].strip()
        elif column is not None and _has_score(cells, column):
            test.items.append(tuple(cells[numbered : numbered + 2]))
            test.scores.append(float(cells[column].replace(",", ".")))
        elif column is None and len(cells) == 4 and not is_header:
            test.items.append(tuple(cells))
            test.sections.append(section)
        elif _is_unscored_pair(cells, column, past_header=past_header or bool(test.items)):
            raise StudioError(
                tr(
                    "{file}, line {line}: the score is empty. Fill it in, or remove the line.",
                    file=test.name,
                    line=number,
                )
            )
        elif not test.items and titles < MOST_TITLES and not (is_named and len(cells) > 2):
            is_named |= column is not None and any(map(_SCORE_NAME.fullmatch, cells[column:][:1]))
            titles += 1
            past_header |= len(cells) == len(data[-1])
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
