"""Workbooks: XLSX, XLS and ODS."""

import io
import re
from collections.abc import Iterable, Iterator
from datetime import datetime, time
from typing import Any

from wvstudio.errors import StudioError
from wvstudio.i18n import tr_noop
from wvstudio.text import limits
from wvstudio.text.sources.files import SourceFile, locked
from wvstudio.text.sources.formats.delimited import read_delimited
from wvstudio.text.sources.formats.file import Document, File, parse_xml, unreadable
from wvstudio.text.sources.formats.headers import Row
from wvstudio.text.sources.formats.office import open_document_content
from wvstudio.text.sources.formats.tables import (
    ColumnError,
    Table,
    documents_of_table,
    filled_rows,
    read_table,
)

Sheets = Iterable[tuple[str, Iterator[Row]]]  # each one's title and rows
_Sheet = tuple[str, bool, Iterator[Row]]  # the title, whether it is hidden, and the rows

_ODS_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_ODS_DATE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}date-value"
_ODS_STYLE = "{urn:oasis:names:tc:opendocument:xmlns:style:1.0}name"
_WORKBOOK_STARTS = (b"\xd0\xcf\x11\xe0", b"PK\x03\x04")
_MOST_EXACT = 1e16  # a larger float does not hold all its digits
_MOST_COLUMNS = 16_384  # as in the spreadsheet programs
_NOTES_TITLE = re.compile(
    r"read ?me|notes?$|about|code ?book|legend|instruc|说明|备注", re.IGNORECASE
)


def read_workbook(file: File) -> Iterator[Document]:
    if is_workbook(file.source):
        return _documents(file, sheets_of(file))
    # Web sites give the name .xls to anything that Excel will open.
    if file.source.head(100).lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"<"):
        raise unreadable(file.name, "HTML / XML")
    return read_delimited(file)


def is_workbook(source: SourceFile) -> bool:
    return source.suffix in (".xlsx", ".ods") or (
        source.suffix == ".xls" and source.head(4) in _WORKBOOK_STARTS
    )


def sheets_of(file: File) -> Sheets:
    """The visible ones. A hidden one with anything in it gets a note."""
    read = {".xlsx": _xlsx_sheets, ".xls": _xls_sheets, ".ods": _ods_sheets}[file.source.suffix]
    for title, is_hidden, rows in read(file):
        if not is_hidden:
            yield title, rows
        elif any(filled_rows(rows)):
            file.note(
                tr_noop(
                    "{file}: the sheet “{name}” is hidden, and was left out. To read it, unhide it."
                ),
                name=title,
            )


def _xlsx_sheets(file: File) -> Iterator[_Sheet]:
    """openpyxl streams. calamine is quicker, but one stray cell far down costs it gigabytes."""
    import openpyxl

    def rows(sheet: "openpyxl.worksheet.worksheet.Worksheet") -> Iterator[Row]:
        sheet.reset_dimensions()  # some writers state a wrong size
        return _rows(sheet.iter_rows(values_only=True))

    book = openpyxl.load_workbook(io.BytesIO(file.content("xlsx")), read_only=True, data_only=True)
    for sheet in book.worksheets:
        yield sheet.title, sheet.sheet_state != "visible", rows(sheet)


def _xls_sheets(file: File) -> Iterator[_Sheet]:
    import python_calamine as calamine

    try:
        book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(file.content("xls")))
    except calamine.PasswordError:
        raise locked(file.name) from None
    for sheet in book.sheets_metadata:
        if sheet.typ == calamine.SheetTypeEnum.WorkSheet:
            values = book.get_sheet_by_name(sheet.name).to_python(skip_empty_area=False)
            yield sheet.name, sheet.visible != calamine.SheetVisibleEnum.Visible, _rows(values)


def _rows(values: Iterable[Iterable[object]]) -> Iterator[Row]:
    for number, row in enumerate(values, 1):
        cells = list(map(_text, row))
        while cells and not cells[-1]:  # formatting alone can make a row wider
            cells.pop()
        yield number, cells


def _text(value: object) -> str:
    """A date in ISO's form, and a whole number without its “.0”."""
    if isinstance(value, datetime) and value.time() == time():
        value = value.date()
    if isinstance(value, float) and value.is_integer() and abs(value) < _MOST_EXACT:
        value = int(value)
    # _x000D_ is how Excel writes a carriage return.
    return "" if value is None else str(value).replace("_x000D_", "")


def _ods_sheets(file: File) -> Iterator[_Sheet]:
    """calamine would repeat rows without a limit, and drop a cell that states no type."""
    from lxml import etree

    root = parse_xml(open_document_content(file, "ods"))
    etree.strip_elements(root, "{*}annotation", with_tail=False)
    for space in root.iter("{*}s", "{*}tab", "{*}line-break"):
        space.text = " "
    hidden_styles = {
        properties.getparent().get(_ODS_STYLE)
        for properties in root.iter("{*}table-properties")
        if properties.get(_ODS_TABLE + "display") == "false"
    }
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
        is_hidden = table.get(_ODS_TABLE + "style-name", "") in hidden_styles
        yield table.get(_ODS_TABLE + "name", ""), is_hidden, iter(rows)


def _ods_cells(row: Any) -> list[str]:
    """Equal neighbours are written once, with their number. So are the empty ones at the end."""
    cells: list[str] = []
    column = 0
    for cell in row:
        date = cell.get(_ODS_DATE, "").removesuffix("T00:00:00").replace("T", " ")
        text = date or "\n".join("".join(p.itertext()) for p in cell.iter("{*}p"))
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
        if must_choose and not is_notes_title(title):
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


def is_notes_title(title: str) -> bool:
    return bool(_NOTES_TITLE.match(title))


def _weight(title: str, table: Table) -> tuple[bool, bool, int]:
    """The main sheet is the largest, but a proper table comes before a list of lines."""
    return not is_notes_title(title), len(table.columns) > 1, table.sample_size


def _holds_notes(title: str, table: Table, main: Table) -> bool:
    if table.columns == main.columns and len(main.columns) > 1:
        return False
    is_lesser = len(table.columns) < len(main.columns) or table.sample_size < main.sample_size / 4
    return is_notes_title(title) or (is_lesser and table.text_column != main.text_column)
