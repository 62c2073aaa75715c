"""Turns a table's rows into documents: finds its header, and the column that holds the text."""

import itertools
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from wvstudio.errors import StudioError
from wvstudio.i18n import tr, tr_noop
from wvstudio.settings import Reading
from wvstudio.text.sources.formats.cells import is_missing, without_markup
from wvstudio.text.sources.formats.file import Document, File, in_blocks

Row = tuple[int, list[str]]  # the line or row number, and the cells

SAMPLE_ROWS = 200  # the header and the text column are guessed from this many rows
MOST_TITLES = 5  # rows above the header, such as the table's name
_LONGEST_CELL = 200  # characters that are kept of a column beside the text
_TEXT_NAMES = {"text", "content", "body", "文本", "正文", "内容"}
# One Chinese or Japanese character, or a run of letters.
_WORDS = re.compile(r"[\u3040-\u9fff]|[^\W\d_]+")
_URL = re.compile(r"\w+://\S+$")
_SENTENCE_OR_NUMBER = re.compile(r".{3}\.$|[!。！]$|^\d+$")  # but not a label such as “No.”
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
    has_header: bool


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
    is_guess = table.has_header and not always_has_header and file.settings.header == "auto"
    if is_guess and " " in table.text_column and not file.settings.text_column:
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
    rows = ((number, cells) for number, cells in rows if any(cell.strip() for cell in cells))
    head = list(itertools.islice(rows, SAMPLE_ROWS))
    if not head:
        return None
    header, head = _split_header(head, settings)
    width = len(header)
    if ragged or not header:
        width = max([width, *(len(cells) for _, cells in head)])
    header = _padded(header, width)
    # A column without a name goes by its number.
    columns = tuple(label.strip() or str(number) for number, label in enumerate(header, 1))
    if settings.text_column:
        text = _find_column(name, columns, settings.text_column)
    else:
        text = _guess_text_column(name, columns, head)
    group = _find_column(name, columns, settings.group_column) if settings.group_column else None

    def texts() -> Iterator[tuple[int, str, str, dict[str, str]]]:
        for number, cells in itertools.chain(head, rows):
            if not ragged and any(cell.strip() for cell in cells[width:]):
                raise StudioError(
                    tr(
                        "{file}, line {line}: this row has more cells than the header. "
                        "Put quotation marks around text that holds the separator.",
                        file=name,
                        line=number,
                    )
                )
            cells = _padded(cells, width)
            if cells != header:  # files that were joined together repeat the header
                others = {
                    column: " ".join(cell[:_LONGEST_CELL].split())
                    for index, (column, cell) in enumerate(zip(columns, cells, strict=False))
                    if index != text
                }
                yield number, cells[text], "" if group is None else cells[group].strip(), others

    size = sum(len(cells[text]) for _, cells in head if text < len(cells))
    return Table(name, columns, columns[text], texts(), size, has_header=any(header))


def _padded(cells: list[str], width: int) -> list[str]:
    return cells + [""] * (width - len(cells))


def _split_header(head: list[Row], settings: Reading) -> tuple[list[str], list[Row]]:
    """The header (empty if there is none) and the rows below it. Titles above it are dropped."""
    if settings.header == "no":
        return [], head
    rows = [cells for _, cells in head]
    filled = [sum(1 for cell in cells if cell.strip()) for cells in rows]
    usual = Counter(filled).most_common(1)[0][0]  # how many cells most rows fill
    first_full = next(index for index, count in enumerate(filled) if count >= usual)

    if settings.header == "yes":
        titles = 0
        while titles < first_full and filled[titles] == 1 and rows[titles][0].strip():
            titles += 1
        return rows[titles], head[titles + 1 :]

    # The surest sign is a row near the top that names the text column.
    names = _TEXT_NAMES | {(settings.text_column or "text").casefold()}
    for index, cells in enumerate(rows[: max(first_full, MOST_TITLES) + 1]):
        labels = [cell.strip() for cell in cells]
        named = any(label.casefold() in names and not label.isdigit() for label in labels)
        if named and filled[index] >= usual - 1:
            return cells, head[index + 1 :]

    # An index column often has no name, which leaves the header one cell short of a full row.
    top = first_full
    if top > 0 and usual > 1:
        above = top - 1
        if filled[above] == usual - 1 and not rows[above][0].strip():
            top = above

    # Under titles, the table begins with its header. Without them, the row's looks decide.
    if top > 0 or _looks_like_header(rows[0], rows[1:], one_column=usual <= 1):
        return rows[top], head[top + 1 :]
    return [], head


def _looks_like_header(cells: list[str], below: list[list[str]], *, one_column: bool) -> bool:
    if not below:
        return False
    if cells == ["", *map(str, range(len(cells) - 1))]:  # as pandas names its columns
        return True
    # A cell that comes again in its column is a value, such as “positive”.
    others = [row for row in below if row != cells]
    for index, cell in enumerate(cells):
        if cell.strip() and any(row[index : index + 1] == [cell] for row in others):
            return False
    lengths = [_word_count(cell) for cell in cells]
    # A word above a column of numbers or dates is a label.
    for index, length in enumerate(lengths):
        column = [row[index] for row in below if index < len(row)]
        if length and any(column) and not any(map(_word_count, column)):
            return True
    if any(_SENTENCE_OR_NUMBER.search(cell.strip()) for cell in cells):
        return False
    # Otherwise, labels are short, and shorter than the texts below them.
    longest_below = sorted(max(map(_word_count, row)) for row in below)
    typical = longest_below[len(below) // 2]
    most_words = 2 if one_column else 6
    return max(lengths) < typical and max(lengths) <= most_words


def _word_count(cell: str) -> int:
    """Roughly how many words a cell has. The start of a long one is enough to judge by."""
    if is_missing(cell):
        return 0
    if _URL.match(cell):
        return 1
    return len(_WORDS.findall(cell[:2000]))


def _find_column(name: str, columns: tuple[str, ...], wanted: str) -> int:
    """The index of the column that the user gave by its name, or by its number from 1."""
    folded = [column.casefold() for column in columns]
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
        sum(_word_count(cells[index]) for _, cells in rows if index < len(cells))
        for index in range(len(columns))
    ]
    best, *others = sorted(range(len(columns)), key=lambda index: -words[index])
    named = [index for index, column in enumerate(columns) if column.casefold() in _TEXT_NAMES]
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
