"""Rows of CSV, TSV, XLSX and JSON Lines files, and the column that holds the text."""

import csv
import io
import itertools
import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from wvstudio.errors import StudioError
from wvstudio.i18n import tr
from wvstudio.settings import Reading
from wvstudio.text.sources.files import Source
from wvstudio.text.sources.formats import parsing

Row = tuple[int, list[str]]  # the line or row number, and the cells

_SAMPLE_ROWS = 200  # the header and the text column are guessed from this many rows
_SAMPLE_LINES = 5 * _SAMPLE_ROWS  # a quoted cell may take several lines
_LONGEST_CELL = 200  # characters that are kept of a column beside the text
_MOST_TITLES = 5  # rows above the header, such as the table's name
_NO_SEPARATOR = "\0"  # never occurs in decoded text, so each line stays one cell
_TEXT_NAMES = {"text", "content", "body", "文本", "正文", "内容"}
# One Chinese or Japanese character, or a run of letters.
_WORDS = re.compile(r"[\u3040-\u9fff]|[^\W\d_]+")
_URL = re.compile(r"\w+://\S+$")
_SENTENCE_OR_NUMBER = re.compile(r"[.!。！]$|^\d+$")
_SEPARATOR_HINT = re.compile(r'"?sep=(.)"?\n')  # Excel reads a first line such as sep=;


class ColumnError(StudioError):
    """The user must pick one of `columns`."""

    def __init__(self, message: str, columns: tuple[str, ...] = ()) -> None:
        super().__init__(message)
        self.columns = columns  # pickling restores it from the instance's attributes


@dataclass(frozen=True)
class Table:
    columns: tuple[str, ...]
    text_column: str
    rows: Iterator[tuple[int, str, str, dict[str, str]]]  # number, text, group, the other cells


def lines_of(blocks: Iterable[str]) -> Iterator[str]:
    unfinished: list[str] = []
    for block in blocks:
        *lines, rest = block.split("\n")
        for line in lines:
            yield "".join([*unfinished, line, "\n"])
            unfinished = []
        unfinished.append(rest)
    if any(unfinished):
        yield "".join(unfinished)


def csv_rows(name: str, blocks: Iterable[str], *, tabs: bool = False) -> Iterator[Row]:
    csv.field_size_limit(1 << 30)  # one cell may hold a whole book
    lines = lines_of(blocks)
    head = list(itertools.islice(lines, _SAMPLE_LINES))
    hint = _SEPARATOR_HINT.fullmatch(head[0]) if head else None
    if hint:
        separator = hint[1]
        head[0] = "\n"  # blanked, not removed, so that line numbers stay right
    else:
        separator = _separator(head, tabs)
    # Tab-separated files are often written unquoted, with quotation marks as ordinary text.
    quoted = separator not in ("\t", _NO_SEPARATOR) or _quotes_are_sound(head, separator)
    reader = csv.reader(
        itertools.chain(head, lines),
        delimiter=separator,
        quotechar='"' if quoted else None,
        strict=True,
        skipinitialspace=True,
    )
    number = 1
    try:
        for cells in reader:
            yield number, cells
            number = reader.line_num + 1
    except csv.Error:
        raise StudioError(
            tr(
                "{file}, line {line}: a quotation mark is not closed properly. "
                "Mend it, or save the table again from a spreadsheet.",
                file=name,
                line=number,
            )
        ) from None


def _quotes_are_sound(head: list[str], separator: str) -> bool:
    try:
        list(csv.reader(head, delimiter=separator, strict=True))
    except csv.Error as error:
        # The sample may simply stop in the middle of a quoted cell.
        return "end of data" in str(error) and len(head) == _SAMPLE_LINES
    return True


def _separator(head: list[str], tabs: bool) -> str:
    """The separator that gives most rows the same number of cells."""
    best = _NO_SEPARATOR
    best_score = (0.6, 0)  # to beat: 60% of the rows agree, and none is a title
    sample = "".join(head)
    for separator in "\t;,|":
        quoted = separator != "\t" or _quotes_are_sound(head, separator)
        reader = csv.reader(
            head, delimiter=separator, quotechar='"' if quoted else None, skipinitialspace=True
        )
        rows = [row for row in reader if any(row)]
        titles = 0
        while titles < min(len(rows), _MOST_TITLES) and len(rows[titles]) == 1:
            titles += 1
        body = rows[titles:]
        if not body:
            continue
        width, agreeing = Counter(map(len, body)).most_common(1)[0]
        # Prose has a space after each comma, and a table usually has none.
        like_prose = separator in ",;" and sample.count(separator + " ") == sample.count(separator)
        uneven = titles > 0 or agreeing < len(body)
        if width < 2 or (like_prose and uneven):
            continue
        agreement = 1.0 if tabs and separator == "\t" else agreeing / len(body)
        score = (agreement, -titles)  # on a tie, the one with fewer titles wins
        if score > best_score:
            best = separator
            best_score = score
    return best


def xlsx_sheets(source: Source) -> Iterator[tuple[str, Iterator[Row]]]:
    import openpyxl

    def rows(sheet: "openpyxl.worksheet.worksheet.Worksheet") -> Iterator[Row]:
        with parsing(source.name, "XLSX"):
            sheet.reset_dimensions()  # some writers state a wrong size
            for number, cells in enumerate(sheet.iter_rows(values_only=True), 1):
                texts = ["" if cell is None else str(cell) for cell in cells]
                # _x000D_ is how Excel writes a carriage return.
                yield number, [text.replace("_x000D_", "") for text in texts]

    with parsing(source.name, "XLSX"):
        book = openpyxl.load_workbook(io.BytesIO(source.whole()), read_only=True, data_only=True)
    for sheet in book.worksheets:
        if sheet.sheet_state == "visible":
            yield sheet.title, rows(sheet)


def json_rows(name: str, blocks: Iterable[str]) -> Iterator[Row]:
    """The keys as a header row, then a row for each record."""

    def records() -> Iterator[tuple[int, dict[str, object]]]:
        for number, line in enumerate(lines_of(blocks), 1):
            if line.strip():
                try:
                    record = json.loads(line)
                except (ValueError, RecursionError):
                    record = None
                if not isinstance(record, dict | str):
                    raise StudioError(
                        tr(
                            "{file}, line {line}: this is not one whole JSON object. "
                            "Mend or remove the line.",
                            file=name,
                            line=number,
                        )
                    )
                yield number, record if isinstance(record, dict) else {"text": record}

    def cell(value: object) -> str:
        if isinstance(value, list) and all(isinstance(part, str) for part in value):
            value = " ".join(value)
        return "" if value is None else str(value).encode("utf-8", "replace").decode()

    rest = records()
    head = list(itertools.islice(rest, _SAMPLE_ROWS))
    keys = list(dict.fromkeys(key for _, record in head for key in record))
    yield 0, [cell(key) for key in keys]
    for number, record in itertools.chain(head, rest):
        yield number, [cell(record.get(key)) for key in keys]


def read_table(name: str, rows: Iterator[Row], settings: Reading, *, ragged: bool) -> Table | None:
    """Finds the header and the text column; None if there are no rows.

    Unless `ragged`, a row with more cells than the header is an error.
    """
    rows = ((number, cells) for number, cells in rows if any(cell.strip() for cell in cells))
    head = list(itertools.islice(rows, _SAMPLE_ROWS))
    if not head:
        return None
    header, head = _split_header(head, settings)
    width = len(header)
    if ragged or not header:
        for _, cells in head:
            width = max(width, len(cells))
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
                    for place, (column, cell) in enumerate(zip(columns, cells, strict=False))
                    if place != text
                }
                yield number, cells[text], "" if group is None else cells[group].strip(), others

    return Table(columns, columns[text], texts())


def _padded(cells: list[str], width: int) -> list[str]:
    return cells + [""] * (width - len(cells))


def _split_header(head: list[Row], settings: Reading) -> tuple[list[str], list[Row]]:
    """The header (empty if there is none) and the rows below it. Titles above it are dropped."""
    rows = [cells for _, cells in head]
    filled = [sum(1 for cell in cells if cell.strip()) for cells in rows]
    usual = Counter(filled).most_common(1)[0][0]  # how many cells most rows fill
    first_full = next(place for place, count in enumerate(filled) if count >= usual)

    # The surest sign is a row near the top that names the text column.
    names = _TEXT_NAMES | {(settings.text_column or "text").casefold()}
    for place, cells in enumerate(rows[: max(first_full, _MOST_TITLES) + 1]):
        labels = [cell.strip() for cell in cells]
        named = any(label.casefold() in names and not label.isdigit() for label in labels)
        if named and filled[place] >= usual - 1:
            return cells, head[place + 1 :]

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
    if not below or any(_SENTENCE_OR_NUMBER.search(cell.strip()) for cell in cells):
        return False
    lengths = [_word_count(cell) for cell in cells]
    # A word above a column of numbers or dates is a label.
    for place, length in enumerate(lengths):
        if length and not any(_word_count(row[place]) for row in below if place < len(row)):
            return True
    # Otherwise, labels are short, and shorter than the texts below them.
    longest_below = sorted(max(map(_word_count, row)) for row in below)
    typical = longest_below[len(below) // 2]
    most_words = 2 if one_column else 6
    return max(lengths) < typical and max(lengths) <= most_words


def _word_count(cell: str) -> int:
    """Roughly how many words a cell has. The start of a long one is enough to judge by."""
    if _URL.match(cell):
        return 1
    return len(_WORDS.findall(cell[:2000]))


def _find_column(name: str, columns: tuple[str, ...], wanted: str) -> int:
    """The place of the column that the user gave by its name, or by its number from 1."""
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
        sum(_word_count(cells[place]) for _, cells in rows if place < len(cells))
        for place in range(len(columns))
    ]
    best, *others = sorted(range(len(columns)), key=lambda place: -words[place])
    named = [place for place, column in enumerate(columns) if column.casefold() in _TEXT_NAMES]
    if len(named) == 1 and words[named[0]] >= words[best] / 2:
        return named[0]
    if not words[best]:
        message = tr(
            "{file} has no column with words in it. Its columns are: {columns}.",
            file=name,
            columns=", ".join(columns),
        )
        raise StudioError(message)
    rival_words = words[others[0]] if others else 0
    # A rival with a word or two in each row probably holds names, so a smaller lead is enough.
    lead = 2 if rival_words <= 2 * len(rows) else 4
    if words[best] >= lead * rival_words:
        return best
    message = tr(
        "{file} has more than one column that could be the text. "
        "Choose the text column (--text-column) from: {columns}.",
        file=name,
        columns=", ".join(columns),
    )
    raise ColumnError(message, columns)
