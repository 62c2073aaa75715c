"""The rows of a vector file in text: plain, as a table from R or pandas, or the Projector's pair."""

import codecs
import csv
import itertools
import re
import warnings
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from wvstudio.common import Array
from wvstudio.errors import StudioError
from wvstudio.i18n import tr, tr_noop
from wvstudio.storage.spreadsheets import unguarded
from wvstudio.storage.vectors.writers import metadata_path
from wvstudio.text.sources.decoding import Decoding, decode
from wvstudio.text.sources.files import SourceFile, file_source

LONGEST_LINE = 1 << 22
_SAMPLE_ROWS = 20
_MOST_PARTS = 12  # of a word with spaces in it
_NUMBER = re.compile(r"[-+]?(?:\d+(?:[.,]\d*)?|\.\d+)(?:[eE][-+]?\d+)?|(?i:-?nan|-?inf)|NA")
_LABEL_FILE = re.compile("meta|label|word|vocab", re.IGNORECASE)
_WORD_COLUMNS = (b"word", b"label", b"token", b"term", b"name")
_COUNT_COLUMNS = ("count", "freq", "frequency")

Line = tuple[int, bytes]  # with its number
RawRow = tuple[int, bytes, bytes]  # the line's number, the word, and the text of its numbers
Rows = Iterator[tuple[list[bytes], Array]]  # batches of words and their vectors


@dataclass(frozen=True)
class Shape:
    separator: str  # a space stands for any whitespace, unless it is a table
    dim: int
    is_table: bool = False  # whether cells may be quoted
    has_header: bool = False
    word_column: int | None = 0  # None if the rows have only numbers
    has_index: bool = False  # whether the first column numbers the rows
    has_fractions: bool = True
    count_column: int | None = None  # holds how often the word occurs, which is no dimension


def fault(source: SourceFile, line: int, template: str, **values: object) -> StudioError:
    return StudioError(
        tr(
            "{file}, line {line}: {fault} Mend the line, or get the file again.",
            file=source.name,
            line=line,
            fault=tr(template, **values),
        )
    )


def shape_of(head: bytes) -> Shape | None:
    """From the file's first bytes. None unless its rows are mostly numbers."""
    text = head.decode("utf-8", "replace").replace("\r", "")
    lines = [line for line in text.split("\n")[: _SAMPLE_ROWS + 1] if line.strip(" \t,;")]
    if len(lines) > 2 and not text.endswith("\n"):
        lines.pop()  # it may be cut short
    if not lines:
        return None
    is_quoted = all(line.startswith('"') for line in lines)
    for separator in ",;\t ":
        if separator != " " or is_quoted:
            rows = [_cells(line, separator) for line in lines]
        else:
            rows = list(map(_fields, lines))
        if shape := _shape_of_rows(rows, separator, is_table=separator in ",;" or is_quoted):
            return shape
    return None


def _cells(line: str, separator: str) -> list[str]:
    try:
        return next(csv.reader([line.rstrip(separator + " ")], delimiter=separator), [])
    except csv.Error:
        return []


def _fields(line: str) -> list[str]:
    """A word with spaces in it counts as one."""
    word, *rest = re.split("[ \t]+", line.strip(" \t"))
    if len(rest) > 2 and all(map(_is_number, rest[-2:])):
        rest = list(itertools.dropwhile(lambda field: not _is_number(field), rest))
    return [word, *rest]


def _is_number(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(cell.strip()))


def _shape_of_rows(rows: list[list[str]], separator: str, *, is_table: bool) -> Shape | None:
    first = rows[0]
    counting = [int(cell) for cell in first if cell.isdecimal() and len(cell) < 6]
    # Columns are often named 0, 1, 2 or 1, 2, 3.
    counts_up = len(counting) > 1 and counting[0] <= 1 and set(np.diff(counting)) == {1}
    is_pandas = counts_up and any("." in cell for row in rows[1:] for cell in row[1:])
    has_header = len(rows) > 1 and (is_pandas or not any(map(_is_number, first[1:])))
    body = rows[has_header:]
    width = Counter(map(len, body)).most_common(1)[0][0]
    body = [row for row in body if len(row) == width]
    if width < 2 or (has_header and not width - 1 <= len(first) <= width):
        return None
    columns = list(zip(*body, strict=True))
    strays = [sum(not _is_number(cell) for cell in cells) for cells in columns]
    has_fractions = any(re.search(r"\d[.,eE]", cell) for row in body for cell in row[1:])
    begins_with_fractions = sum("." in cell for cell in columns[0]) >= len(body) / 2
    if not any(strays) and len(body) > 1 and begins_with_fractions:
        return Shape(separator, width, is_table, has_header, word_column=None)
    # The words come first, or after the row numbers, or last.
    word_column = strays.index(max(strays))
    has_index = word_column > 0 and has_header and all(map(str.isdecimal, columns[0]))
    if sorted(strays)[-2] > len(body) / 2 or word_column not in (0, has_index, width - 1):
        return None
    if word_column and not has_header:
        return None
    is_table = is_table or word_column > 0 or (has_header and separator == "\t")
    names = [name.lower() for name in first] if has_header and is_table else []
    # R's header has no cell above the words, so the names are counted from the right.
    counts = [width - len(names) + at for at, name in enumerate(names) if name in _COUNT_COLUMNS]
    count_column = counts[0] if counts and counts[0] != word_column else None
    dim = width - 1 - has_index - (count_column is not None)
    if dim < 1:
        return None
    return Shape(
        separator, dim, is_table, has_header, word_column, has_index, has_fractions, count_column
    )


def lines_of(source: SourceFile, *, is_table: bool = False) -> Iterator[bytes]:
    """In UTF-8. Programs that train vectors write that, but a table may be in any encoding."""
    rest = b""
    count = 0
    blocks = (
        map(str.encode, decode(source, None, Decoding())) if is_table else source.blocks(1 << 19)
    )
    for block in blocks:
        text = rest + block if rest or count else block.removeprefix(codecs.BOM_UTF8)
        *lines, rest = text.split(b"\n")
        count += len(lines)
        if len(rest) > LONGEST_LINE:
            raise fault(source, count + 1, tr_noop("The line never ends."))
        yield from lines
    yield rest


def read_rows(source: SourceFile, shape: Shape, notes: list[str]) -> Rows:
    numbered = enumerate(lines_of(source, is_table=shape.is_table), 1)
    lines: Iterator[Line] = (line for line in numbered if line[1].strip())
    if shape.count_column is not None:
        notes.append(tr("{file}: its column of counts was left out.", file=source.name))
    lines = itertools.islice(lines, shape.has_header, None)
    if shape.word_column is None:
        rows = _labelled_rows(source, lines, shape, notes)
    else:
        rows = _table_rows(lines, shape) if shape.is_table else _plain_rows(lines)
    while batch := list(itertools.islice(rows, max(1, 30_000 // shape.dim))):
        vectors = _numbers(batch, shape.dim)
        if vectors is None and not shape.is_table and shape.word_column == 0:
            batch = [_with_odd_word(row, shape.dim) for row in batch]
            vectors = _numbers(batch, shape.dim)
        if vectors is None:
            raise _first_fault(source, batch, shape.dim)
        yield [word for _, word, _ in batch], vectors


def _plain_rows(lines: Iterable[Line]) -> Iterator[RawRow]:
    for number, line in lines:
        word, *numbers = line.split(None, 1)  # bytes split at ASCII whitespace only
        # The indent stays with the word, since a blank word shows only by it.
        yield number, b" " + word if line[:1].isspace() else word, b"".join(numbers)


def _with_odd_word(row: RawRow, dim: int) -> RawRow:
    """The row again, if its word turns out to be blank, or to have spaces in it."""
    number, word, numbers = row
    fields = numbers.split()
    extra = len(fields) - dim
    if extra == -1 and word.startswith(b" "):
        return number, b"", word + b" " + numbers
    if 0 < extra < _MOST_PARTS:
        last = fields[extra - 1]
        # “windows 7” is a word, but one fraction too many is a fault.
        is_word = last.isdigit() and b"." in numbers or not _is_number(last.decode("latin-1"))
        if is_word:
            return number, b" ".join([word, *fields[:extra]]), b" ".join(fields[extra:])
    return row


def _table_rows(lines: Iterable[Line], shape: Shape) -> Iterator[RawRow]:
    for number, line in lines:
        text = line.decode("utf-8", "replace").replace("\r", "")
        if cells := _cells(text, shape.separator):
            word = ""
            if shape.count_column is not None and shape.count_column < len(cells):
                cells[shape.count_column] = ""
            if shape.word_column is not None and shape.word_column < len(cells):
                word = cells.pop(shape.word_column)
            numbers = " ".join(cells[shape.has_index :]).replace(",", ".")
            yield number, unguarded(word).encode(), numbers.encode()


def _labelled_rows(
    source: SourceFile, lines: Iterable[Line], shape: Shape, notes: list[str]
) -> Iterator[RawRow]:
    """The Embedding Projector keeps the words in a file of their own."""
    path = _labels_path(source)
    if path != metadata_path(source.name):
        notes.append(
            tr("The words of {file} were taken from {labels}.", file=source.name, labels=path.name)
        )
    rows = list(_table_rows(lines, shape))
    labels = _labels(path, len(rows))
    if len(rows) != len(labels):
        raise StudioError(
            tr(
                "{file} has {vectors} vectors, but {labels} has {words} words. Use the two files that were saved together.",
                file=source.name,
                vectors=len(rows),
                labels=path.name,
                words=len(labels),
            )
        )
    for (number, _, numbers), label in zip(rows, labels, strict=True):
        yield number, label, numbers


def _labels(path: Path, expected: int) -> list[bytes]:
    rows = [line.rstrip(b"\r").split(b"\t") for line in lines_of(file_source(path))]
    while rows and rows[-1] == [b""]:
        rows.pop()
    if not rows:
        return []
    header = [name.lower() for name in rows[0]]
    named = [header.index(name) for name in _WORD_COLUMNS if name in header]
    # The Projector wants a header only above several columns, but people write one anyway.
    if len(header) > 1 or (named and len(rows) == expected + 1):
        del rows[0]
    is_numbered = len(header) > 1 and all(row[0].isdigit() for row in rows)
    column = named[0] if named else int(is_numbered)
    return [b"".join(row[column : column + 1]) for row in rows]


def _labels_path(source: SourceFile) -> Path:
    own = metadata_path(source.name)
    if own.is_file():
        return own
    path = Path(source.name)
    beside = [
        each
        for each in sorted(path.parent.glob("*.t[sx][vt]"))
        if _LABEL_FILE.search(each.stem) and each.name != path.name
    ]
    if len(beside) != 1:
        raise StudioError(
            tr(
                "{file} has only numbers, and no words. Put its metadata beside it, a word on each line, as {labels}.",
                file=source.name,
                labels=own.name,
            )
        )
    return beside[0]


def _first_fault(source: SourceFile, batch: list[RawRow], dim: int) -> StudioError:
    line, _, numbers = next(row for row in batch if _numbers([row], dim) is None)
    if (found := len(numbers.split())) != dim:
        return fault(
            source, line, tr_noop("The row has {found} numbers, not {dim}."), found=found, dim=dim
        )
    return fault(source, line, tr_noop("A value is NaN, infinite or not a number."))


def _numbers(batch: list[RawRow], dim: int) -> Array | None:
    lines = [numbers.rstrip() for _, _, numbers in batch]
    try:
        with warnings.catch_warnings(action="ignore"):
            vectors = np.loadtxt(lines, np.float32, comments=None, ndmin=2, encoding="ascii")
    except ValueError:
        return None
    return vectors if vectors.shape == (len(lines), dim) and np.isfinite(vectors).all() else None
