"""JSON and JSON Lines, as tables."""

import itertools
import json
from collections.abc import Iterable, Iterator
from typing import Any

from wvstudio.errors import StudioError
from wvstudio.i18n import tr
from wvstudio.text.sources.formats.file import Document, File, lines_of
from wvstudio.text.sources.formats.tables import SAMPLE_ROWS, Row, documents_of_rows

_DEEPEST = 4  # objects inside objects


def read_json_lines(file: File) -> Iterator[Document]:
    rows = rows_of_records(file.name, _lines(file.name, file.blocks()))
    return documents_of_rows(file, rows, has_header=True)


def read_json(file: File) -> Iterator[Document]:
    text = file.text()
    records: Iterable[tuple[int, Any]]
    try:
        records = enumerate(_find_records(json.loads(text)), 1)
    except json.JSONDecodeError as error:
        if error.msg != "Extra data":
            raise StudioError(
                tr(
                    "{file}, line {line}: this is not valid JSON. Mend it, or read it as plain text.",
                    file=file.name,
                    line=error.lineno,
                ),
                flag="--kind text",
            ) from None
        records = _lines(file.name, [text])
    return documents_of_rows(file, rows_of_records(file.name, records), has_header=True)


def _lines(name: str, blocks: Iterable[str]) -> Iterator[tuple[int, Any]]:
    for number, line in enumerate(lines_of(blocks), 1):
        if line.strip():
            try:
                record = json.loads(line)
            except (ValueError, RecursionError):
                record = None
            if not isinstance(record, dict | str | list):
                raise StudioError(
                    tr(
                        "{file}, line {line}: this is not one whole JSON object. "
                        "Mend or remove the line.",
                        file=name,
                        line=number,
                    )
                )
            yield number, record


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


def rows_of_records(name: str, records: Iterable[tuple[int, Any]]) -> Iterator[Row]:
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
