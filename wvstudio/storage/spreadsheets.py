"""CSV for spreadsheets, where a word such as =1+1 must stay text."""

import csv
import io
import os
import re
from collections.abc import Iterable, Sequence

from wvstudio.storage.atomic import write_text

_FORMULA = re.compile(r"'*[=+\-@]")


def guarded(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell


def unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def table_text(rows: Iterable[Sequence[object]], separator: str = ",") -> str:
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows([guarded(cell) for cell in row] for row in rows)
    return text.getvalue()


def save_table(path: str | os.PathLike[str], rows: Iterable[Sequence[object]]) -> None:
    write_text(path, table_text(rows), "utf-8-sig")
