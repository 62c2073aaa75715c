"""Turns a table's rows into documents: finds its header, and the column that holds the text."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from wvstudio.errors import StudioError
from wvstudio.i18n import tr, tr_noop
from wvstudio.settings import Reading
from wvstudio.text.sources.formats.cells import is_missing, without_markup, word_count
from wvstudio.text.sources.formats.file import Document, File, in_blocks
from wvstudio.text.sources.formats.headers import TEXT_NAMES, Row, column_names, split_header

SAMPLE_ROWS = 200  # the header and the text column are guessed from this many rows
_LONGEST_CELL = 200  # characters that are kept of a column beside the text
TEXT_COLUMN_NOTE = tr_noop("{file}: the text is taken from column “{name}”.")


class ColumnError(StudioError):
    """The user must pick one of `columns`."""

    def __init__(self, message: str, columns: tuple[str, ...] = (), *, flag: str = "") -> None:
        super().__init__(message, flag=flag)
        self.columns = columns  # pickling restores it from the instance's attributes


@dataclass(frozen=True)
class Table:
    name: str
    columns: tuple[str, ...]
    text_column: str
    rows: Iterator[tuple[int, str, str, dict[str, str]]]  # number, text, group, the other cells
    sample_size: int  # characters of text in its first rows
    header_rows: int


def documents_of_rows(
    file: File, rows: Iterator[Row], *, has_header: bool = False
) -> Iterator[Document]:
    """`has_header` is for a format that always names its columns."""
    settings = file.settings.but(header="yes") if has_header else file.settings
    if table := read_table(file.name, rows, settings, ragged=False):
        yield from documents_of_table(file, table, always_has_header=has_header)


def documents_of_table(
    file: File, table: Table, *, always_has_header: bool = False
) -> Iterator[Document]:
    file.columns = table.columns
    file.used |= {"text_column", "group_column"} | (set() if always_has_header else {"header"})
    if len(table.columns) > 1 and not file.settings.text_column:
        file.notes.append(tr(TEXT_COLUMN_NOTE, file=table.name, name=table.text_column))
    is_guess = table.header_rows and not always_has_header and file.settings.header == "auto"
    if table.header_rows > 1:
        file.note(
            tr_noop(
                "{file}: the first {count} rows were taken as a header. If only one is, set “Header” to “yes”."
            ),
            count=table.header_rows,
        )
    elif is_guess and " " in table.text_column and not file.settings.text_column:
        file.note(
            tr_noop(
                "{file}: the first row was taken as a header. If it is text, set “Header” to “no”."
            )
        )
    missing = 0
    absent = 0
    for number, text, group, cells in table.rows:
        if is_missing(text):
            missing += 1
        elif text.strip():
            name = f"{table.name}:{number}"
            yield Document(name, group or file.source.group, in_blocks(without_markup(text)), cells)
        else:
            absent += 1
    if absent and always_has_header:  # their text may stand under another name
        file.note(
            tr_noop("{file}: {count} records have nothing under “{name}”, and were left out."),
            count=absent,
            name=table.text_column,
        )
    if missing:
        file.note(
            tr_noop(
                "{file}: {count} rows have a mark such as NA for their text, and were left out."
            ),
            count=missing,
        )


def read_table(name: str, rows: Iterator[Row], settings: Reading, *, ragged: bool) -> Table | None:
    """Finds the header and the text column; None if there are no rows.

    Unless `ragged`, a row with more cells than the header is an error.
    """
    rows = filled_rows(rows)
    head = list(itertools.islice(rows, SAMPLE_ROWS))
    if not head:
        return None
    header, head = split_header(head, settings)
    width = max(map(len, header), default=0)
    if ragged or not header:
        width = max([width, *(len(cells) for _, cells in head)])
    header = [padded(cells, width) for cells in header]
    columns = column_names(header, width)
    if settings.text_column:
        text = find_column(name, columns, settings.text_column, header)
    else:
        text = _guess_text_column(name, columns, head)
    group = None
    if settings.group_column:
        group = find_column(name, columns, settings.group_column, header)

    def texts() -> Iterator[tuple[int, str, str, dict[str, str]]]:
        for number, cells in itertools.chain(head, rows):
            if not ragged:
                check_width(name, number, cells, width)
            cells = padded(cells, width)
            if cells not in header:  # files that were joined together repeat the header
                others = {
                    column: " ".join(cell[:_LONGEST_CELL].split())
                    for index, (column, cell) in enumerate(zip(columns, cells, strict=False))
                    if index != text
                }
                yield number, cells[text], "" if group is None else cells[group].strip(), others

    size = sum(len(cells[text]) for _, cells in head if text < len(cells))
    return Table(name, columns, columns[text], texts(), size, len(header))


def filled_rows(rows: Iterator[Row]) -> Iterator[Row]:
    return ((number, cells) for number, cells in rows if any(cell.strip() for cell in cells))


def check_width(name: str, number: int, cells: list[str], width: int) -> None:
    if any(cell.strip() for cell in cells[width:]):
        raise StudioError(
            tr(
                "{file}, line {line}: this row has more cells than the header. "
                "Put quotation marks around text that holds the separator.",
                file=name,
                line=number,
            )
        )


def padded(cells: list[str], width: int) -> list[str]:
    return cells + [""] * (width - len(cells))


def find_column(
    name: str, columns: tuple[str, ...], wanted: str, header: Sequence[list[str]] = ()
) -> int:
    """The index of the column that the user gave by a name in any row, or by its number from 1."""
    for labels in (columns, *header):
        folded = [label.strip().casefold() for label in labels]
        if wanted.strip().casefold() in folded:
            return folded.index(wanted.strip().casefold())
    if wanted.isdecimal() and 1 <= int(wanted) <= len(columns):
        return int(wanted) - 1
    message = tr(
        "{file} has no column “{name}”. Its columns are: {columns}.",
        file=name,
        name=wanted,
        columns=", ".join(columns),
    )
    raise ColumnError(message, columns)


def _guess_text_column(name: str, columns: tuple[str, ...], rows: list[Row]) -> int:
    """A column with a name like "text", or else the one with by far the most words."""
    words = [
        sum(word_count(cells[index]) for _, cells in rows if index < len(cells))
        for index in range(len(columns))
    ]
    best, *others = sorted(range(len(columns)), key=lambda index: -words[index])
    named = [index for index, column in enumerate(columns) if column.casefold() in TEXT_NAMES]
    if len(named) == 1 and words[named[0]] >= words[best] / 2:
        return named[0]
    if not words[best]:
        message = tr(
            "{file} has no column with words in it. Its columns are: {columns}.",
            file=name,
            columns=", ".join(columns),
        )
        raise StudioError(message)
    runner_up_words = words[others[0]] if others else 0
    # A runner-up with a word or two in each row probably holds names, so a smaller lead is enough.
    lead = 2 if runner_up_words <= 2 * len(rows) else 4
    if words[best] >= lead * runner_up_words:
        return best
    message = tr(
        "{file} has more than one column that could be the text. "
        "Choose the text column from: {columns}.",
        file=name,
        columns=", ".join(columns),
    )
    raise ColumnError(message, columns, flag="--text-column")
