"""Workbooks: XLSX and ODS."""

import io
import re
from collections.abc import Iterable, Iterator
from typing import Any

from wvstudio.errors import StudioError
from wvstudio.i18n import tr_noop
from wvstudio.text import limits
from wvstudio.text.sources.formats.file import Document, File, parse_xml, parsing
from wvstudio.text.sources.formats.headers import Row
from wvstudio.text.sources.formats.office import open_document_content
from wvstudio.text.sources.formats.tables import (
    ColumnError,
    Table,
    documents_of_table,
    read_table,
)

Sheets = Iterable[tuple[str, Iterator[Row]]]  # each one's title and rows

_ODS_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_ODS_DATE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}date-value"
_MOST_COLUMNS = 16_384  # as in the spreadsheet programs
_NOTES_TITLE = re.compile(
    r"read ?me|notes?$|about|code ?book|legend|instruc|说明|备注", re.IGNORECASE
)


def read_xlsx(file: File) -> Iterator[Document]:
    return _documents(file, xlsx_sheets(file.name, file.content("xlsx")))


def read_ods(file: File) -> Iterator[Document]:
    return _documents(file, _ods_sheets(file))


def xlsx_sheets(name: str, content: bytes) -> Sheets:
    import openpyxl

    def rows(sheet: "openpyxl.worksheet.worksheet.Worksheet") -> Iterator[Row]:
        with parsing(name, "XLSX"):
            sheet.reset_dimensions()  # some writers state a wrong size
            for number, cells in enumerate(sheet.iter_rows(values_only=True), 1):
                texts = ["" if cell is None else str(cell) for cell in cells]
                # _x000D_ is how Excel writes a carriage return.
                yield number, [text.replace("_x000D_", "") for text in texts]

    with parsing(name, "XLSX"):
        book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
    for sheet in book.worksheets:
        if sheet.sheet_state == "visible":
            yield sheet.title, rows(sheet)


def _ods_sheets(file: File) -> Sheets:
    from lxml import etree

    root = parse_xml(open_document_content(file, "ods"))
    etree.strip_elements(root, "{*}annotation", with_tail=False)
    for space in root.iter("{*}s", "{*}tab", "{*}line-break"):
        space.text = " "
    sheets = []
    size = 0
    for table in root.iter(_ODS_TABLE + "table"):
        rows: list[Row] = []
        number = 1
        for row in table.iter(_ODS_TABLE + "table-row"):
            cells = _ods_cells(row)
            repeats = int(row.get(_ODS_TABLE + "number-rows-repeated", 1))
            size += repeats * (len(cells) + sum(map(len, cells)))
            limits.check_document(file.name, size, file.source.size)
            if cells:
                rows += [(number + copy, cells) for copy in range(repeats)]
            number += repeats
        sheets.append((table.get(_ODS_TABLE + "name", ""), iter(rows)))
    return sheets


def _ods_cells(row: Any) -> list[str]:
    """Equal neighbours are written once, with their number. So are the empty ones at the end."""
    cells: list[str] = []
    column = 0
    for cell in row:
        text = cell.get(_ODS_DATE) or "\n".join("".join(p.itertext()) for p in cell.iter("{*}p"))
        repeats = int(cell.get(_ODS_TABLE + "number-columns-repeated", 1))
        if text and column + repeats <= _MOST_COLUMNS:
            cells += [""] * (column - len(cells)) + [text] * repeats
        column += repeats
    return cells


def _documents(file: File, sheets: Sheets) -> Iterator[Document]:
    """A sheet without text, such as totals, and a sheet of notes are passed over with a note."""
    tables: dict[str, Table] = {}
    problems = {}
    named_column = file.settings.text_column
    for title, rows in sheets:
        try:
            if table := read_table(f"{file.name} [{title}]", rows, file.settings, ragged=True):
                tables[title] = table
        except StudioError as error:
            problems[title] = error
    for title, problem in problems.items():
        # The sheet has text, but the user must say which column to read.
        must_choose = isinstance(problem, ColumnError) and not named_column
        if must_choose and not _NOTES_TITLE.match(title):
            raise problem
    if problems and not tables:
        raise next(iter(problems.values()))
    file.notes += map(str, problems.values())
    main = max(tables, key=lambda title: _weight(title, tables[title]), default="")
    for title, table in tables.items():
        if title != main and _holds_notes(title, table, tables[main]) and not named_column:
            file.note(
                tr_noop(
                    "{file}: the sheet “{name}” seems to hold notes, and was left out. To read it, save it by itself."
                ),
                name=title,
            )
        else:
            yield from documents_of_table(file, table)


def _weight(title: str, table: Table) -> tuple[bool, bool, int]:
    """The main sheet is the largest, but a proper table comes before a list of lines."""
    return not _NOTES_TITLE.match(title), len(table.columns) > 1, table.sample_size


def _holds_notes(title: str, table: Table, main: Table) -> bool:
    if table.columns == main.columns and len(main.columns) > 1:
        return False
    is_lesser = len(table.columns) < len(main.columns) or table.sample_size < main.sample_size / 4
    return bool(_NOTES_TITLE.match(title)) or (is_lesser and table.text_column != main.text_column)
