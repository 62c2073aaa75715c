"""Tables in plain text, whose cells are separated by commas, tabs or the like."""

import contextlib
import csv
import itertools
import re
from collections import Counter, deque
from collections.abc import Iterator
from typing import Any

from wvstudio.errors import StudioError
from wvstudio.i18n import tr, tr_noop
from wvstudio.settings import Reading
from wvstudio.text.sources.formats.file import Document, File, lines_of
from wvstudio.text.sources.formats.headers import MOST_TITLES, Row
from wvstudio.text.sources.formats.tables import SAMPLE_ROWS, documents_of_rows

_SAMPLE_LINES = 5 * SAMPLE_ROWS  # a quoted cell may take several lines
_NO_SEPARATOR = "\0"  # never occurs in decoded text, so each line stays one cell
_SEPARATOR_HINT = re.compile(r'"?sep=(.)"?\n')  # Excel reads a first line such as sep=;
_LABEL = re.compile(r"[\w .#/()-]{0,30}")
# What stands before a paragraph, a verse or a list's item: 41., (a), iv), Job 3:16, 第二条, a bullet.
_NUMBERING = re.compile(
    r"\W{0,3}(?:(?:\w+\.? )?\d+(?:[.:]\d+)*[a-z]?|[^\W\d]|[ivxlc]+|第\w{1,8}[条條款章节節])?\W{0,3}",
    re.IGNORECASE,
)
_LONGEST_TITLE = 100  # characters; a longer line that stands alone is a paragraph

csv.field_size_limit(1 << 30)  # one cell may hold a whole book


def read_delimited(file: File) -> Iterator[Document]:
    settings = file.settings
    is_asked = settings.kind == "table" or settings.text_column or settings.group_column
    if file.source.suffix not in (".csv", ".tsv") and not is_asked:
        file.note(
            tr_noop(
                "{file} was read as a table, with a document for each row. If it is prose, set “Read as” to “Plain text”."
            )
        )
    return documents_of_rows(file, delimited_rows(file))


def looks_like_table(head: str, settings: Reading) -> bool:
    """For a file whose name does not say so. Verse and prose have commas too, so it is strict."""
    lines = list(lines_of([head.rpartition("\n")[0] or head]))[:SAMPLE_ROWS]
    separator = _separator(lines, tabs=False)
    if separator == _NO_SEPARATOR:
        return False
    reader = csv.reader(lines, delimiter=separator, quotechar=_quote(lines, separator))
    rows = [[cell.strip() for cell in row] for row in reader if any(map(str.strip, row))]
    asked = {name.casefold() for name in (settings.text_column, settings.group_column) if name}
    if any(cell.casefold() in asked for row in rows[: MOST_TITLES + 1] for cell in row):
        return True
    has_paragraph = any(len(row) == 1 and len(row[0]) > _LONGEST_TITLE for row in rows)
    body = list(itertools.dropwhile(lambda row: len(row) == 1, rows))
    full = [row for row in body if len(row) == len(body[0]) and sum(map(bool, row)) > 1]
    if len(full) < max(3, 0.9 * len(body)):
        return False
    if any(map(str.isdecimal, asked)):
        return True
    if has_paragraph:
        return False
    if separator == "\t":
        # Without a header, nothing vouches for dropping the lines that do not fit.
        is_even = all(len(row) == len(body[0]) for row in rows)
        is_list = len(full[0]) == 2 and all(
            row[0].endswith((".", ")")) and _NUMBERING.fullmatch(row[0]) for row in full[1:]
        )
        return not is_list and (_is_header(full[0]) or (is_even and _has_values(full)))
    # Under a header of short labels, a table has a column of numbers or of a few values.
    columns = list(zip(*full[1:], strict=True))
    has_keys = any(
        all(cell[-1:].isdigit() for cell in cells) or len(set(cells)) <= len(cells) / 2
        for cells in columns
    )
    is_prose = head.count(separator + " ") > head.count(separator) - len(full)
    return has_keys and not is_prose and all(map(_LABEL.fullmatch, body[0]))


def _is_header(row: list[str]) -> bool:
    """Whether it names its columns, where a list would begin with a number or a speaker."""
    first = row[0]
    if not first or first == "#":  # above the rows' numbers
        return all(map(_LABEL.fullmatch, row[1:]))
    return bool(_LABEL.fullmatch(first)) and not _NUMBERING.fullmatch(first) and row[-1][-1:] != "."


def _has_values(rows: list[list[str]]) -> bool:
    """Whether anything stands beside the longest column but the numbering of its paragraphs."""
    *others, _ = sorted(zip(*rows, strict=True), key=lambda cells: sum(map(len, cells)))
    for cells in others:
        leads_in = [
            cell.endswith((":", "：")) or bool(_NUMBERING.fullmatch(cell)) for cell in cells
        ]
        are_classes = all(map(str.isalnum, cells)) and len(set(cells)) <= min(10, len(cells) / 2)
        if are_classes or sum(leads_in) < len(cells) / 2:
            return True
    return False


def delimited_rows(file: File) -> Iterator[Row]:
    lines = lines_of(file.blocks(has_rows=True))
    head = list(itertools.islice(lines, _SAMPLE_LINES))
    hint = _SEPARATOR_HINT.fullmatch(head[0]) if head else None
    if hint:
        separator = hint[1]
        head[0] = "\n"  # blanked, not removed, so that line numbers stay right
    else:
        separator = _separator(head, tabs=file.source.suffix == ".tsv")
    quote = _quote(head, separator)
    lines = itertools.chain(head, lines)
    if quote and separator in ("\t", _NO_SEPARATOR):
        return _loosely_quoted_rows(lines, separator)
    return _quoted_rows(file, lines, separator, quote)


def _loosely_quoted_rows(lines: Iterator[str], separator: str) -> Iterator[Row]:
    """A quotation mark that does not close properly within its own row is ordinary text."""
    ahead: deque[str] = deque()  # lines that were read in the search for a closing mark
    usual = 0  # the separators in a row

    def continued(first: str) -> Iterator[str]:
        yield first
        for index in itertools.count():
            if index == len(ahead):
                ahead.extend(itertools.islice(lines, 1))
            if index == len(ahead):
                return
            if 0 < usual <= min(first.count(separator), ahead[index].count(separator)):
                return  # both are whole rows
            yield ahead[index]

    number = 1
    while line := ahead.popleft() if ahead else next(lines, ""):
        cells = line.removesuffix("\n").split(separator)
        taken = 1
        if '"' in line:
            reader = _reader(continued(line), separator, '"')
            with contextlib.suppress(csv.Error):
                cells = next(reader)
                taken = reader.line_num
        yield number, cells
        usual = usual or len(cells) - 1
        number += taken
        for _ in range(taken - 1):
            ahead.popleft()


def _reader(lines: Iterator[str], separator: str, quote: str | None) -> Any:
    return csv.reader(
        lines, delimiter=separator, quotechar=quote, strict=True, skipinitialspace=True
    )


def _quoted_rows(
    file: File, lines: Iterator[str], separator: str, quote: str | None
) -> Iterator[Row]:
    reader = _reader(lines, separator, quote)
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
                file=file.name,
                line=number,
            )
        ) from None


def _quote(head: list[str], separator: str) -> str | None:
    """Tab-separated files are often written unquoted, with quotation marks as ordinary text."""
    try:
        if separator in ("\t", _NO_SEPARATOR):
            list(csv.reader(head, delimiter=separator, strict=True))
    except csv.Error as error:
        is_cut_short = "end of data" in str(error) and len(head) == _SAMPLE_LINES
        return '"' if is_cut_short else None  # the sample may stop in the middle of a quoted cell
    return '"'


def _separator(head: list[str], tabs: bool) -> str:
    """The separator that gives most rows the same number of cells.

    The libraries that sniff tables always find one, and so cut a single column of prose apart.
    """
    best = _NO_SEPARATOR
    best_score = (0.6, 0)  # to beat: 60% of the rows agree, and none is a title
    sample = "".join(head)
    for separator in "\t;,|":
        quote = _quote(head, separator)
        reader = csv.reader(head, delimiter=separator, quotechar=quote, skipinitialspace=True)
        rows = [row for row in reader if any(row)]
        single = itertools.takewhile(lambda row: len(row) == 1, rows[:MOST_TITLES])
        titles = len(list(single))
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
