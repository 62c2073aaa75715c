"""JSON and JSON Lines, as tables."""

import itertools
import json
from collections.abc import Iterable, Iterator
from typing import Any

from wvstudio.errors import StudioError
from wvstudio.i18n import tr
from wvstudio.text.sources.formats.file import Document, File, lines_of
from wvstudio.text.sources.formats.headers import Row
from wvstudio.text.sources.formats.tables import SAMPLE_ROWS, documents_of_rows

Records = Iterable[tuple[int, Any]]  # each with its number

_DEEPEST = 4  # objects inside objects


def read_json_lines(file: File) -> Iterator[Document]:
    return documents_of_records(file, _lines(file, file.blocks()))


def read_json(file: File) -> Iterator[Document]:
    text = file.text()
    try:
        return documents_of_records(file, enumerate(_find_records(json.loads(text)), 1))
    except json.JSONDecodeError as error:
        if error.msg != "Extra data":
            raise _not_json(file, error.lineno) from None
    return documents_of_records(file, _lines(file, [text]))


def documents_of_records(file: File, records: Records) -> Iterator[Document]:
    return documents_of_rows(file, _rows(file.name, records), has_header=True)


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


def _is_styled_text(value: Any) -> bool:
    """Chat programs write a text as ["plain ", {"type": "bold", "text": "and bold"}]."""
    return isinstance(value, list) and {type(each) for each in value} == {str, dict}


def _cells(value: Any, path: tuple[str, ...] = ()) -> Iterator[tuple[str, str]]:
    """An inner field gets a name such as user.name. The items of a list share their column."""
    if isinstance(value, dict | list) and len(path) > _DEEPEST:
        return
    if _is_styled_text(value):
        value = "".join(
            each if isinstance(each, str) else str(each.get("text", "")) for each in value
        )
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


def _rows(name: str, records: Records) -> Iterator[Row]:
    """The keys as a header row, then a row for each record."""
    rest = ((number, _flat(record)) for number, record in records)
    head = list(itertools.islice(rest, SAMPLE_ROWS))
    keys = list(dict.fromkeys(key for _, record in head for key in record))
    yield 0, keys
    for number, record in itertools.chain(head, rest):
        if record and record.keys().isdisjoint(keys):
            raise StudioError(
                tr(
                    "{file}, record {number}: its fields ({fields}) are not those of the records before it. Put each kind of record in a file of its own.",
                    file=name,
                    number=number,
                    fields=", ".join(list(record)[:5]),
                )
            )
        yield number, [record.get(key, "") for key in keys]
