"""A table that describes documents, and has no text of its own to find."""

import os

from wvstudio.errors import StudioError
from wvstudio.i18n import tr
from wvstudio.settings import Reading
from wvstudio.text.sources.discovery import find_sources
from wvstudio.text.sources.formats.delimited import delimited_rows
from wvstudio.text.sources.formats.file import File, parsing
from wvstudio.text.sources.formats.headers import column_names, count_header_rows, count_titles
from wvstudio.text.sources.formats.sheets import is_notes_title, is_workbook, sheets_of
from wvstudio.text.sources.formats.tables import SAMPLE_ROWS, check_width, filled_rows, padded


def rows_of(path: str | os.PathLike[str]) -> tuple[list[str], list[list[str]]]:
    """The header and the rows of a CSV, TSV, XLSX, XLS or ODS file, all of one width.

    Of a workbook's sheets it takes the largest, and any others with the same header.
    """
    sources = find_sources([path], on_skip=lambda name, error: None)
    tables = _tables(File(sources[0], Reading())) if len(sources) == 1 else []
    if not tables:
        raise StudioError(
            tr(
                "{file} is not one table with a header and rows. Choose a CSV file or a workbook.",
                file=os.fspath(path),
            )
        )
    header, _ = max(tables, key=lambda table: len(table[0]) * len(table[1]))
    return header, [row for names, rows in tables if names == header for row in rows]


def _tables(file: File) -> list[tuple[list[str], list[list[str]]]]:
    ragged = is_workbook(file.source)
    with parsing(file.name, file.source.suffix[1:].upper()):
        sheets = sheets_of(file) if ragged else [("", delimited_rows(file))]
        found = [(title, list(filled_rows(rows))) for title, rows in sheets]
    found = [(title, rows) for title, rows in found if len(rows) > 1]
    tables = []
    for _, rows in [sheet for sheet in found if not is_notes_title(sheet[0])] or found:
        head = [cells for _, cells in rows[:SAMPLE_ROWS]]
        top = count_titles(head)
        end = top + count_header_rows(head[top:])
        width = max(len(cells) for _, cells in rows[top:]) if ragged else len(head[top])
        body = []
        for number, cells in rows[end:]:
            check_width(file.name, number, cells, width)
            body.append([cell.strip() for cell in padded(cells[:width], width)])
        tables.append((list(column_names(head[top:end], width)), body))
    return tables
