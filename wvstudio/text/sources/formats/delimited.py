"""Tables in plain text, whose cells are separated by commas, tabs or the like."""

import csv
import itertools
import re
from collections import Counter
from collections.abc import Iterator

from wvstudio.errors import StudioError
from wvstudio.i18n import tr
from wvstudio.settings import Reading
from wvstudio.text.sources.formats.file import Document, File, lines_of
from wvstudio.text.sources.formats.tables import MOST_TITLES, SAMPLE_ROWS, Row, documents_of_rows

_SAMPLE_LINES = 5 * SAMPLE_ROWS  # a quoted cell may take several lines
_NO_SEPARATOR = "\0"  # never occurs in decoded text, so each line stays one cell
_SEPARATOR_HINT = re.compile(r'"?sep=(.)"?\n')  # Excel reads a first line such as sep=;
_LABEL = re.compile(r"[\w .#/()-]{0,30}")

csv.field_size_limit(1 << 30)  # one cell may hold a whole book


def read_delimited(file: File) -> Iterator[Document]:
    return documents_of_rows(file, _rows(file))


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
    rows = list(itertools.dropwhile(lambda row: len(row) == 1, rows))
    full = [row for row in rows if len(row) == len(rows[0]) and sum(map(bool, row)) > 1]
    if len(full) < max(3, 0.9 * len(rows)):
        return False
    if separator == "\t" or any(map(str.isdecimal, asked)):
        return True
    # Under a header of short labels, a table has a column of numbers or of a few values.
    columns = list(zip(*full[1:], strict=True))
    has_keys = any(
        all(cell[-1:].isdigit() for cell in cells) or len(set(cells)) <= len(cells) / 2
        for cells in columns
    )
    is_prose = head.count(separator + " ") > head.count(separator) - len(full)
    return has_keys and not is_prose and all(map(_LABEL.fullmatch, rows[0]))


def _rows(file: File) -> Iterator[Row]:
    lines = lines_of(file.blocks())
    head = list(itertools.islice(lines, _SAMPLE_LINES))
    hint = _SEPARATOR_HINT.fullmatch(head[0]) if head else None
    if hint:
        separator = hint[1]
        head[0] = "\n"  # blanked, not removed, so that line numbers stay right
    else:
        separator = _separator(head, tabs=file.source.suffix == ".tsv")
    reader = csv.reader(
        itertools.chain(head, lines),
        delimiter=separator,
        quotechar=_quote(head, separator),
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
