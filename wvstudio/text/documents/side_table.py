"""Columns from a table that describes the documents, such as a list of speakers."""

import itertools
import os
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Sequence

from wvstudio.errors import StudioError, without_flag
from wvstudio.i18n import join_list, tr
from wvstudio.text.corpus import Corpus
from wvstudio.text.documents.column import FILE
from wvstudio.text.documents.columns import (
    columns_of,
    find_name,
    free_name,
    no_such_column,
    without_row,
)
from wvstudio.text.documents.name_columns import without_extension
from wvstudio.text.sources.files import file_name, printable
from wvstudio.text.sources.formats.cells import without_marks
from wvstudio.text.sources.formats.side_rows import rows_of

Columns = dict[str, list[str]]
Path = str | os.PathLike[str]

_NUMBER = re.compile(r"\+?(-?)0*(\d+?)(?:\.0*|(\.\d*[1-9])0*)?")
_MIDNIGHT = re.compile(r"(?<=^\d{4}-\d\d-\d\d)t?00:00(:00)?$")  # how spreadsheets store a day
_FEWEST_MATCHED = 0.5  # of the documents or the rows, for a join to be suggested
_MOST_TRIED = 10  # pairs of columns whose values overlap
_MOST_JOINED = 3  # columns, in a suggestion


def columns_from_table(
    corpus: Corpus, path: Path, join: Sequence[str], table: Columns | None = None
) -> tuple[Columns, list[str]]:
    """The table's other columns, with a cell for each document, and notes on how the rows matched.

    Each entry of `join` is “document column=table column”, or one name for both.
    `table` is the file's, if that has been read already.
    """
    table, documents = table or read_table(path), _document_columns(corpus)
    name = file_name(printable(path))
    notes = []
    if not join:
        join = _suggest(documents, table)
        if not join:
            raise StudioError(
                tr(
                    "No column of {file} has the values of one of the documents' columns "
                    "({columns}). Choose the columns to match, or first take columns from the "
                    "file names.",
                    file=name,
                    columns=join_list(documents),
                ),
                flag="--join",
            )
        notes.append(tr("{file} was matched by: {join}.", file=name, join=join_list(join)))
    pairs = [_pair(entry, documents, table, name) for entry in join]
    our_keys, their_keys = zip(
        *(_keys_to_match(ours, documents[ours], table[theirs]) for ours, theirs in pairs),
        strict=True,
    )
    keys = list(zip(*our_keys, strict=True))
    wanted = set(keys)
    rows: dict[tuple[str, ...], list[int]] = defaultdict(list)
    for row, key in enumerate(zip(*their_keys, strict=True)):
        if all(key) and key in wanted:
            rows[key].append(row)
    if not rows:
        raise StudioError(
            tr(
                "No row of {file} matches a document. The first document has “{ours}”, and the "
                "first row “{theirs}”. Choose columns that hold the same values.",
                file=name,
                ours=join_list(documents[ours][0] for ours, _ in pairs),
                theirs=join_list(table[theirs][0] for _, theirs in pairs),
            ),
            flag="--join",
        )

    columns: Columns = {}
    disputed = set()
    for column, cells in table.items():
        if column in (theirs for _, theirs in pairs):
            continue
        agreed = {key: _agreed([cells[row] for row in found]) for key, found in rows.items()}
        disputed |= {key for key, cell in agreed.items() if cell is None}
        values = [agreed.get(key) or "" for key in keys]
        if any(values) and (new_name := _new_name(column, values, documents | columns)):
            columns[new_name] = values
            if new_name != column:
                notes.append(
                    tr(
                        "The documents already have a column “{name}”, so that of {file} is "
                        "called “{new_name}”.",
                        name=column,
                        file=name,
                        new_name=new_name,
                    )
                )
    if unmatched := [n for n, key in enumerate(keys) if key not in rows]:
        notes.append(
            tr(
                "Documents with no row in {file}, which get empty cells: {count:,} ({names}).",
                file=name,
                count=len(unmatched),
                names=_some_names(corpus, unmatched),
            )
        )
    if with_several := [n for n, key in enumerate(keys) if key in disputed]:
        notes.append(
            tr(
                "Documents with several rows in {file}, which get empty cells where those "
                "disagree: {count:,} ({names}).",
                file=name,
                count=len(with_several),
                names=_some_names(corpus, with_several),
            )
        )
    if not columns:
        notes.append(tr("{file} has no new column for these documents.", file=name))
    return columns, notes


def suggest_join(corpus: Corpus, table: Columns) -> list[str]:
    """The columns that give most documents a row of their own; none if no values overlap."""
    return _suggest(_document_columns(corpus), table)


def _suggest(documents: Columns, table: Columns) -> list[str]:
    our_keys = {name: _keys(cells) for name, cells in documents.items()}
    overlapping = []
    for theirs, cells in table.items():
        their_keys = _keys(cells)
        for ours, keys in our_keys.items():
            both = _file_keys(documents[ours], cells) if ours == FILE else (keys, their_keys)
            these, those = set(both[0]) - {""}, set(both[1]) - {""}
            if len(these & those) >= max(1, _FEWEST_MATCHED * min(len(these), len(those))):
                has_one_name = ours.casefold() == theirs.casefold()
                overlapping.append((ours if has_one_name else f"{ours}={theirs}", *both))
    overlapping.sort(key=lambda pair: "=" in pair[0])  # columns of one name win a tie

    best: list[str] = []
    best_score = 0.0
    for count in range(1, _MOST_JOINED + 1):
        for pairs in itertools.combinations(overlapping[:_MOST_TRIED], count):
            entries, of_documents, of_rows = zip(*pairs, strict=True)
            rows = Counter(zip(*of_rows, strict=True))
            matched = rows.keys() & set(zip(*of_documents, strict=True))
            score = sum(1 / rows[key] for key in matched if all(key))
            if score > 1.01 * best_score:
                best, best_score = list(entries), score
    return best


@without_flag()
def read_table(path: Path) -> Columns:
    header, rows = rows_of(path)
    cells = itertools.zip_longest(*rows, fillvalue="")
    table: Columns = {}
    for name, column in zip(header, cells, strict=False):
        if name.strip():
            table[free_name(name.strip(), table)] = without_marks([*map(str.strip, column)])
    if not table:
        raise StudioError(
            tr(
                "{file} has no rows under a header. Choose a table whose first row names its columns.",
                file=printable(path),
            )
        )
    return table


def _document_columns(corpus: Corpus) -> Columns:
    columns = dict(columns_of(corpus))
    if FILE not in columns:  # all are in one file, or another column has the same values
        columns[FILE] = [file_name(without_row(name)) for name in corpus.document_names]
    return columns


def _pair(entry: str, documents: Columns, table: Columns, file: str) -> tuple[str, str]:
    left, _, right = entry.partition("=")
    ours, theirs = find_name(documents, left.strip()), find_name(table, (right or left).strip())
    if ours is None:
        raise no_such_column(documents, left.strip(), flag="--join")
    if theirs is None:
        raise StudioError(
            tr(
                "{file} has no column “{name}” to match the documents by. It has: {columns}.",
                file=file,
                name=(right or left).strip(),
                columns=join_list(table),
            ),
            flag="--join",
        )
    return ours, theirs


def _key(cell: str) -> str:
    """The same for 01, 1 and 1.0, and whatever the capitals and spaces."""
    key = "".join(unicodedata.normalize("NFKC", cell).casefold().split())
    number = _NUMBER.fullmatch(key)
    return "".join(filter(None, number.groups())) if number else _MIDNIGHT.sub("", key)


def _keys(cells: list[str]) -> list[str]:
    keys = {cell: _key(cell) for cell in set(cells)}
    return [keys[cell] for cell in cells]


def _keys_to_match(column: str, ours: list[str], theirs: list[str]) -> tuple[list[str], list[str]]:
    return _file_keys(ours, theirs) if column == FILE else (_keys(ours), _keys(theirs))


def _file_keys(names: list[str], cells: list[str]) -> tuple[list[str], list[str]]:
    """A name loses its extension, unless the table has it whole."""
    their_keys = _keys([cell.replace("\\", "/").rpartition("/")[2] for cell in cells])
    known = set(their_keys)
    keys = {
        name: _key(name if _key(name) in known else without_extension(name)) for name in set(names)
    }
    return [keys[name] for name in names], their_keys


def _agreed(cells: list[str]) -> str | None:
    """The one value of a document's rows, or None if they disagree."""
    return cells[0] if len(cells) == 1 or len(set(map(_key, cells))) == 1 else None


def _new_name(name: str, values: list[str], columns: Columns) -> str | None:
    """A name that is not taken, or None if a column of this name already says the same."""
    keys = _keys(values)
    for taken, cells in columns.items():
        if re.fullmatch(rf"{re.escape(name)}( \d+)?", taken, re.IGNORECASE):
            pairs = zip(keys, _keys(cells), strict=True)
            if all(new in ("", old) for new, old in pairs):
                return None
    return free_name(name, columns)


def _some_names(corpus: Corpus, documents: list[int]) -> str:
    names = [file_name(corpus.document_names[number]) for number in documents[:3]]
    return ", ".join(names) + "…" * (len(documents) > 3)
