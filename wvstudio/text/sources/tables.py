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

_SAMPLE_ROWS = 200
_TEXT_NAMES = {"text", "content", "body", "文本", "正文", "内容"}
_WORDS = re.compile(r"[\u3040-\u9fff]|[^\W\d_]+")


class ColumnError(StudioError):
    """The user must pick one of `columns`."""

    def __init__(self, message: str, columns: tuple[str, ...] = ()) -> None:
        super().__init__(message)
        self.columns = columns  # pickling restores it from the instance's attributes


@dataclass(frozen=True)
class Table:
    columns: tuple[str, ...]
    text_column: str
    rows: Iterator[tuple[int, str, str]]  # number, text, group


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
    csv.field_size_limit(1 << 30)
    lines = lines_of(blocks)
    head = list(itertools.islice(lines, 5 * _SAMPLE_ROWS))
    if head and (hint := re.fullmatch(r'"?sep=(.)"?\n', head[0])):  # Excel's own hint
        separator = hint[1]
        head[0] = "\n"
    else:
        separator = _separator(head, tabs)
    # Tab-separated files are often written unquoted, with quotation marks as ordinary text.
    quoted = separator not in "\t\0" or _quotes_are_sound(head, separator)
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
        return "end of data" in str(error) and len(head) == 5 * _SAMPLE_ROWS
    return True


def _separator(head: list[str], tabs: bool) -> str:
    """The separator that gives most rows the same number of cells; NUL for a single column."""
    best = "\0"
    best_score = (0.6, 0)
    for separator in "\t;,|":
        quoted = separator != "\t" or _quotes_are_sound(head, separator)
        reader = csv.reader(
            head, delimiter=separator, quotechar='"' if quoted else None, skipinitialspace=True
        )
        rows = [row for row in reader if any(row)]
        titles = len(list(itertools.takewhile(lambda row: len(row) == 1, rows[:5])))
        body = rows[titles:]
        if not body:
            continue
        width, count = Counter(map(len, body)).most_common(1)[0]
        # Prose has a space after each comma, and a table usually has none.
        joined = "".join(head)
        prose = separator in ",;" and joined.count(separator + " ") == joined.count(separator)
        if width < 2 or (prose and (titles or count < len(body))):
            continue
        score = (1.0 if tabs and separator == "\t" else count / len(body), -titles)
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
    rows = (row for row in rows if any(cell.strip() for cell in row[1]))
    head = list(itertools.islice(rows, _SAMPLE_ROWS))
    if not head:
        return None
    header, head = _split_header(head, settings)
    width = len(header) if header and not ragged else max(len(c) for _, c in [*head, (0, header)])
    columns = tuple(
        (header[place].strip() if place < len(header) else "") or str(place + 1)
        for place in range(width)
    )
    if settings.text_column:
        text = _find_column(name, columns, settings.text_column)
    else:
        text = _guess_text_column(name, columns, head)
    group = _find_column(name, columns, settings.group_column) if settings.group_column else None

    def texts() -> Iterator[tuple[int, str, str]]:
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
            cells = cells + [""] * (width - len(cells))
            if cells != header + [""] * (width - len(header)):  # joined files repeat the header
                yield number, cells[text], "" if group is None else cells[group].strip()

    return Table(columns, columns[text], texts())


def _split_header(head: list[Row], settings: Reading) -> tuple[list[str], list[Row]]:
    """The header (empty if there is none) and the rows below it. Titles above it are dropped."""
    filled = [sum(bool(cell.strip()) for cell in cells) for _, cells in head]
    names = _TEXT_NAMES | {(settings.text_column or "text").casefold()}
    usual = Counter(filled).most_common(1)[0][0]
    first = next(place for place, count in enumerate(filled) if count >= usual)
    for place, (_, cells) in enumerate(head[: max(first + 1, 6)]):
        named = any(c.strip().casefold() in names and not c.strip().isdigit() for c in cells)
        if named and filled[place] >= usual - 1:
            return cells, head[place + 1 :]
    # An index column's header is often empty.
    if first and filled[first - 1] == usual - 1 > 0 and not head[first - 1][1][0].strip():
        first -= 1
    cells = head[first][1]
    below = head[first + 1 :]
    lengths = [_word_count(cell) for cell in cells]
    longest_below = [max(map(_word_count, row)) for _, row in below]
    typical = sorted(longest_below)[len(below) // 2] if below else 0
    label_like = not any(re.search(r"[.!。！]$|^\d+$", cell.strip()) for cell in cells)
    # A word above a column of numbers or dates is a header too.
    heads_numbers = any(
        lengths[place]
        and below
        and not any(_word_count(row[place]) for _, row in below if place < len(row))
        for place in range(len(cells))
    )
    if (
        first
        or (label_like and heads_numbers)
        or (label_like and max(lengths) < typical and max(lengths) <= (6 if usual > 1 else 2))
    ):
        return cells, below
    return [], head


def _word_count(cell: str) -> int:
    return len(_WORDS.findall(cell[:2000])) if not re.match(r"\w+://\S+$", cell) else 1


def _find_column(name: str, columns: tuple[str, ...], wanted: str) -> int:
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
    words = [
        sum(_word_count(cells[place]) for _, cells in rows if place < len(cells))
        for place in range(len(columns))
    ]
    best, *others = sorted(range(len(columns)), key=lambda place: -words[place])
    named = [place for place, column in enumerate(columns) if column.casefold() in _TEXT_NAMES]
    if len(named) == 1 and words[named[0]] >= words[best] / 2:
        return named[0]
    rival = words[others[0]] if others else 0
    if not words[best]:
        message = tr(
            "{file} has no column with words in it. Its columns are: {columns}.",
            file=name,
            columns=", ".join(columns),
        )
        raise StudioError(message)
    if words[best] >= (2 if rival <= 2 * len(rows) else 4) * rival:
        return best
    message = tr(
        "{file} has more than one column that could be the text. "
        "Choose the text column (--text-column) from: {columns}.",
        file=name,
        columns=", ".join(columns),
    )
    raise ColumnError(message, columns)
