"""Turns a table's rows into documents: finds its header, and the column that holds the text."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from wvstudio.errors import StudioError
from wvstudio.i18n import join_list, tr, tr_noop
from wvstudio.settings import Reading
from wvstudio.text.sources.decoding import unify_separators
from wvstudio.text.sources.formats.cells import (
    is_missing,
    is_placeholder,
    recurring_placeholders,
    without_markup,
    word_count,
    words_of,
)
from wvstudio.text.sources.formats.escapes import unescaped
from wvstudio.text.sources.formats.file import Document, File, in_blocks
from wvstudio.text.sources.formats.headers import TEXT_NAMES, Row, column_names, split_header
from wvstudio.text.sources.formats.threads import PARENT

SAMPLE_ROWS = 200  # the header and the text column are guessed from this many rows
_LONGEST_CELL = 200  # characters that are kept of a column beside the text
_EXPORTS_TEXT_NAMES = {"full_text", "selftext", "textoriginal", "post"}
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
    sample: list[str]  # the texts of its first rows
    header_rows: int

    @property
    def sample_size(self) -> int:
        return sum(map(len, self.sample))


def documents_of_rows(file: File, rows: Iterator[Row]) -> Iterator[Document]:
    if table := read_table(file.name, rows, file.settings, ragged=False):
        yield from documents_of_table(file, table)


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
    placeholders = 0
    recurring = recurring_placeholders(table.sample)
    for number, text, group, cells in table.rows:
        if is_missing(text):
            missing += 1
        elif text in recurring or is_placeholder(text):
            placeholders += 1
        elif text.strip():
            blocks = in_blocks(without_markup(unify_separators(unescaped(text))))
            yield Document(f"{table.name}:{number}", group or file.source.group, blocks, cells)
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
    if placeholders:
        file.note(
            tr_noop(
                "{file}: {count} rows have a placeholder such as [deleted] for their text, and were left out."
            ),
            count=placeholders,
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
        text = guess_text(name, columns, head)
    group = None
    if settings.group_column:
        group = find_column(name, columns, settings.group_column, header)

    beside = [(index, column) for index, column in enumerate(columns) if index != text]

    def texts() -> Iterator[tuple[int, str, str, dict[str, str]]]:
        for number, cells in itertools.chain(head, rows):
            if len(cells) < width:
                cells = padded(cells, width)
            elif len(cells) > width and not ragged:
                check_width(name, number, cells, width)
            if cells not in header:  # files that were joined together repeat the header
                others = {column: shortened(cells[index]) for index, column in beside}
                yield number, cells[text], "" if group is None else cells[group].strip(), others

    sample = [cells[text] for _, cells in head if text < len(cells)]
    return Table(name, columns, columns[text], texts(), sample, len(header))


def shortened(cell: str) -> str:
    """A cell beside the text."""
    return " ".join(cell[:_LONGEST_CELL].split())


def filled_rows(rows: Iterator[Row]) -> Iterator[Row]:
    return ((number, cells) for number, cells in rows if any(map(str.strip, cells)))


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
    # An inner field answers to its path too, and to its last name if no other has it.
    path = "." + wanted.strip().casefold()
    paths = ["." + column.casefold() for column in columns]
    inner = [i for i, each in enumerate(paths) if each.endswith(path) or path.endswith(each)]
    if len(inner) == 1:
        return inner[0]
    if wanted.isdecimal() and 1 <= int(wanted) <= len(columns):
        return int(wanted) - 1
    raise no_such_column(name, columns, wanted)


def no_such_column(name: str, columns: tuple[str, ...], wanted: str) -> ColumnError:
    message = tr(
        "{file} has no column “{name}”. Its columns are: {columns}.",
        file=name,
        name=wanted,
        columns=join_list(columns),
    )
    return ColumnError(message, columns)


def guess_text(name: str, columns: tuple[str, ...], rows: list[Row]) -> int:
    """A column with a name like "text", or else the one with by far the most words."""
    cells = [[row[i] if i < len(row) else "" for _, row in rows] for i in range(len(columns))]
    words = [sum(map(word_count, column)) for column in cells]
    candidates = [i for i, column in enumerate(columns) if not column.startswith(PARENT)]
    best, *others = sorted(candidates or range(len(columns)), key=lambda index: -words[index])
    if not words[best]:
        message = tr(
            "{file} has no column with words in it. Its columns are: {columns}.",
            file=name,
            columns=join_list(columns),
        )
        raise StudioError(message)
    named = [i for i in (best, *others) if _is_text_name(columns[i]) and words[i]]
    named.sort(key=lambda index: columns[index].count("."))

    def rivals(index: int, first: int) -> bool:
        is_peer = index in named and columns[index].count(".") == columns[first].count(".")
        # A value that recurs, such as the name of an app, counts once.
        is_longer = sum(map(word_count, set(cells[index]))) > 2 * words[first]
        # Exports often hold each text twice: plain and styled, or whole and in pieces.
        return (is_peer or is_longer) and not _repeats(cells[index], cells[first])

    if named and not any(rivals(index, named[0]) for index in {best, *others} - {named[0]}):
        return named[0]
    runner_up_words = words[others[0]] if others else 0
    # A runner-up with a word or two in each row probably holds names, so a smaller lead is enough.
    lead = 2 if runner_up_words <= 2 * len(rows) else 4
    if words[best] >= lead * runner_up_words:
        return best
    message = tr(
        "{file} has more than one column that could be the text. "
        "Choose the text column from: {columns}.",
        file=name,
        columns=join_list(columns),
    )
    raise ColumnError(message, columns, flag="--text-column")


def _is_text_name(column: str) -> bool:
    return column.rpartition(".")[2].casefold() in TEXT_NAMES | _EXPORTS_TEXT_NAMES


def _repeats(copies: list[str], originals: list[str]) -> bool:
    """Whether one column has hardly a word that the other lacks, row by row."""
    total = 0
    new = 0
    for copy, original in zip(copies, originals, strict=True):
        if words := words_of(copy):
            total += len(words)
            new += len(words - words_of(original))
    return new <= total / 10
