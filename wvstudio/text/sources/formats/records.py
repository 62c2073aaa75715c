"""JSON and JSON Lines, as tables."""

import itertools
import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

from wvstudio.errors import StudioError
from wvstudio.i18n import join_list, tr, tr_noop
from wvstudio.text.sources.formats import threads
from wvstudio.text.sources.formats.file import Document, File, lines_of
from wvstudio.text.sources.formats.headers import TEXT_NAMES
from wvstudio.text.sources.formats.tables import (
    SAMPLE_ROWS,
    ColumnError,
    Table,
    documents_of_table,
    find_column,
    guess_text,
    no_such_column,
    shortened,
)

Records = Iterable[tuple[int, Any]]  # each with its number

# An archive that is meant for a browser gives its JSON a name: window.YTD.tweets.part0 = [...]
ASSIGNMENT = r"(?:window\.|var |let |const )[\w.$]{1,99} ?= ?"
_DEEPEST = 4  # objects inside objects
_MOST_LATE_FIELDS = 100  # more than this are ids, each of which would be a column of blanks


def read_json_lines(file: File) -> Iterator[Document]:
    return documents_of_records(file, _lines(file, file.blocks(has_rows=True)))


def read_json(file: File) -> Iterator[Document]:
    text = file.joined(file.blocks(has_rows=True))
    if assignment := re.match(r"\s*" + ASSIGNMENT, text):
        text = text[assignment.end() :].rstrip().removesuffix(";")
    try:
        value = json.loads(text)
    except json.JSONDecodeError as error:
        if error.msg != "Extra data":
            raise _not_json(file, error.lineno) from None
        return documents_of_records(file, _lines(file, [text]))
    records = [value] if threads.is_conversation(value) else _find_records(value)
    return documents_of_records(file, enumerate(records, 1))


def documents_of_records(file: File, records: Records) -> Iterator[Document]:
    rest = (each for each in records if not threads.is_event(each[1]))
    head = list(itertools.islice(rest, SAMPLE_ROWS))
    records = itertools.chain(head, rest)
    if any(threads.has_threads(record) for _, record in head):
        keep_key = file.settings.text_column not in (None, "text")
        messages = (each for _, record in records for each in threads.messages_of(record, keep_key))
        records = enumerate(messages, 1)
    if table := _table(file, ((number, _flat(record)) for number, record in records)):
        yield from documents_of_table(file, table, always_has_header=True)


def _lines(file: File, blocks: Iterable[str]) -> Records:
    for number, line in enumerate(lines_of(blocks), 1):
        if line.strip():
            try:
                record = json.loads(line)
            except (ValueError, RecursionError):
                record = None
            if not isinstance(record, dict | str | list):
                raise _not_json(file, number)
            yield number, record


def _not_json(file: File, line: int) -> StudioError:
    return StudioError(
        tr(
            "{file}, line {line}: this is not a whole JSON record. Mend it, or read the file as plain text.",
            file=file.name,
            line=line,
        ),
        flag="--kind text",
    )


def _find_records(value: Any) -> list[Any]:
    """The list of records, however the program that wrote it has wrapped it."""
    if not isinstance(value, dict):
        return value if isinstance(value, list) else [value]
    if isinstance(value.get("columns"), list) and isinstance(value.get("data"), list):
        return [dict(zip(value["columns"], row, strict=False)) for row in value["data"]]
    parts = list(value.values())
    if len(parts) > 1 and all(isinstance(part, dict) for part in parts):
        if all(part and all(map(str.isdecimal, part)) for part in parts):  # pandas: by column
            return [{key: part.get(row) for key, part in value.items()} for row in parts[0]]
        if all(part.keys() & parts[0].keys() for part in parts):  # a record under each id
            return parts
    if len(parts) > 1 and all(map(_is_column, parts)) and len(set(map(len, parts))) == 1:
        return [dict(zip(value, row, strict=True)) for row in zip(*parts, strict=True)]
    lists = {key: part for key, part in value.items() if _holds_texts(part)}
    if len(lists) > 1:  # such as "train" and "test"
        return [
            {"part": key} | (record if isinstance(record, dict) else {"text": record})
            for key, part in lists.items()
            for record in part
        ]
    largest = max(parts, key=lambda part: len(str(part)), default=None)
    if isinstance(largest, list | dict):
        return _find_records(largest)
    # Texts under their titles, or else one record.
    is_titled = len(parts) > 2 and all(isinstance(part, str) and " " in part for part in parts)
    return [{"title": key, "text": part} for key, part in value.items()] if is_titled else [value]


def _is_column(value: Any) -> bool:
    return isinstance(value, list) and not any(isinstance(each, dict | list) for each in value)


def _holds_texts(value: Any) -> bool:
    """Whether it is a list of records or of sentences, and not one of tags or numbers."""
    return isinstance(value, list) and any(
        isinstance(each, dict) or (isinstance(each, str) and (" " in each or "。" in each))
        for each in value
    )


def _styled_text(pieces: list[Any], key: str) -> str | None:
    """Chat programs write a text as ["plain ", {"type": "bold", "text": "and bold"}]."""
    types = set(map(type, pieces))
    if types == {str, dict}:
        return "".join(p if isinstance(p, str) else str(p.get("text", "")) for p in pieces)
    is_all_styled = types == {dict} and key in TEXT_NAMES and all("type" in p for p in pieces)
    if is_all_styled and any("text" in piece for piece in pieces):
        return " ".join(str(piece.get("text", "")) for piece in pieces)
    return None


def _cells(value: Any, path: tuple[str, ...] = ()) -> Iterator[tuple[str, str]]:
    """An inner field gets a name such as user.name. The items of a list share their column."""
    if isinstance(value, dict | list) and len(path) > _DEEPEST:
        return
    if isinstance(value, list):
        value = _styled_text(value, path[-1] if path else "") or value
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from _cells(inner, (*path, str(key)))
    elif isinstance(value, list):
        for inner in value:
            yield from _cells(inner, (*path, ""))
    elif value is not None:
        yield ".".join(filter(None, path)) or "text", str(value)


def _flat(record: Any) -> dict[str, str]:
    columns: dict[str, list[str]] = {}
    for name, cell in _cells(record):
        columns.setdefault(_storable(name), []).append(_storable(cell))
    # A list holds either the words of one text, or several texts.
    return {
        name: ("\n\n" if any(" " in cell for cell in cells) else " ").join(cells)
        for name, cells in columns.items()
    }


def _storable(text: str) -> str:
    return text.encode("utf-8", "replace").decode()  # an escape can spell half a character


def _table(file: File, records: Iterator[tuple[int, dict[str, str]]]) -> Table | None:
    """The first records show where the text is. A later one may bring new fields."""
    head = list(itertools.islice(records, SAMPLE_ROWS))
    columns = tuple(dict.fromkeys(key for _, record in head for key in record))
    if not columns:
        return None
    sample = [(number, [record.get(key, "") for key in columns]) for number, record in head]

    def field(wanted: str) -> str:
        try:
            return columns[find_column(file.name, columns, wanted)]
        except ColumnError:
            if len(head) < SAMPLE_ROWS:
                raise
            return wanted

    text_column, group_column = file.settings.text_column, file.settings.group_column
    text = field(text_column) if text_column else columns[guess_text(file.name, columns, sample)]
    group = field(group_column) if group_column else ""

    def rows() -> Iterator[tuple[int, str, str, dict[str, str]]]:
        known = dict.fromkeys(columns)
        crowded = False
        for number, record in itertools.chain(head, records):
            if record and record.keys().isdisjoint(known):
                raise _other_kind(file, number, record)
            for key in [key for key in record if key not in known]:
                if len(known) < len(columns) + _MOST_LATE_FIELDS or key in (text, group):
                    known[key] = None
                else:
                    crowded = True
            others = {k: shortened(cell) for k, cell in record.items() if k in known and k != text}
            yield number, record.get(text, ""), record.get(group, "").strip(), others
        file.columns = tuple(known)
        for wanted in filter(None, (text, group)):
            if wanted not in known:
                raise no_such_column(file.name, file.columns, wanted)
        if crowded:
            file.note(
                tr_noop(
                    "{file}: its records keep bringing new fields. Only the first {count} are columns."
                ),
                count=len(known),
            )

    texts = [record.get(text, "") for _, record in head]
    return Table(file.name, columns, text, rows(), texts, header_rows=1)


def _other_kind(file: File, number: int, record: dict[str, str]) -> StudioError:
    return StudioError(
        tr(
            "{file}, record {number}: its fields ({fields}) are not those of the records before it. Put each kind of record in a file of its own.",
            file=file.name,
            number=number,
            fields=join_list(list(record)[:5]),
        )
    )
