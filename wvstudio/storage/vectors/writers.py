"""Writes vectors in the formats that other tools read."""

import codecs
import os
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import IO

import numpy as np
import orjson

from wvstudio.embeddings import Embeddings
from wvstudio.errors import StudioError
from wvstudio.i18n import join_list, tr, tr_noop
from wvstudio.storage.atomic import replacing
from wvstudio.storage.spreadsheets import table_text

_NUMBERS_AT_ONCE = 50_000


def _number_lines(embeddings: Embeddings, separator: str) -> Iterator[tuple[str, bytes]]:
    """Each word, and its numbers with the separator before each."""
    vectors = embeddings.vectors
    step = max(1, _NUMBERS_AT_ONCE // vectors.shape[1])
    for start in range(0, len(vectors), step):
        block = np.array(vectors[start : start + step], np.float32, order="C")
        # orjson prints the fewest digits that give back each float32, and far faster than Python.
        rows = orjson.dumps(block, option=orjson.OPT_SERIALIZE_NUMPY)[2:-2].split(b"],[")
        lines = ((b"," + row).replace(b",", separator.encode()) for row in rows)
        yield from zip(embeddings.words[start : start + step], lines, strict=True)


def _header(embeddings: Embeddings) -> bytes:
    return b"%d %d\n" % embeddings.vectors.shape


def _glove(embeddings: Embeddings, file: IO[bytes]) -> None:
    for word, numbers in _number_lines(embeddings, " "):
        file.write(word.encode() + numbers + b"\n")


def _word2vec(embeddings: Embeddings, file: IO[bytes]) -> None:
    file.write(_header(embeddings))
    _glove(embeddings, file)


def _binary(embeddings: Embeddings, file: IO[bytes]) -> None:
    file.write(_header(embeddings))
    for word, vector in zip(embeddings.words, embeddings.vectors, strict=True):
        file.write(word.encode() + b" " + vector.astype("<f4").tobytes() + b"\n")


def _csv(embeddings: Embeddings, file: IO[bytes]) -> None:
    header = ["word", *(f"d{column + 1}" for column in range(embeddings.vectors.shape[1]))]
    # Excel needs the byte order mark to read the file as UTF-8.
    file.write(codecs.BOM_UTF8 + table_text([header]).encode())
    for word, numbers in _number_lines(embeddings, ","):
        cell = table_text([[word]]).removesuffix("\r\n")
        file.write(cell.encode() + numbers + b"\r\n")


def _npz(embeddings: Embeddings, file: IO[bytes], about: str = "") -> None:
    more = {} if embeddings.counts is None else {"counts": embeddings.counts}
    more |= {"about": np.array(about)} if about else {}
    np.savez(file, words=np.array(embeddings.words), vectors=embeddings.vectors, **more)  # type: ignore[arg-type]


def _projector_vectors(embeddings: Embeddings, file: IO[bytes]) -> None:
    for _, numbers in _number_lines(embeddings, "\t"):
        file.write(numbers.removeprefix(b"\t") + b"\n")


def _projector_metadata(embeddings: Embeddings) -> bytes:
    if embeddings.counts is None:
        lines = list(embeddings.words)  # the Projector wants no header above a single column
    else:
        lines = ["word\tcount", *map("{}\t{}".format, embeddings.words, embeddings.counts)]
    return "".join(line + "\n" for line in lines).encode()


def metadata_path(path: str | os.PathLike[str]) -> Path:
    return Path(path).with_name(f"{Path(path).stem}_metadata.tsv")


def about_path(path: str | os.PathLike[str]) -> Path:
    """Of the note that says what a file's vectors borrowed, where its format has no room."""
    return Path(f"{Path(path)}.about.txt")


@dataclass(frozen=True)
class Format:
    title: str
    suffix: str
    write: Callable[[Embeddings, IO[bytes]], None]


FORMATS = {
    "word2vec": Format(tr_noop("word2vec text"), ".txt", _word2vec),
    "word2vec-binary": Format(tr_noop("word2vec binary"), ".bin", _binary),
    "glove": Format(tr_noop("GloVe text"), ".txt", _glove),
    "csv": Format(tr_noop("CSV for spreadsheets"), ".csv", _csv),
    "npz": Format(tr_noop("NumPy arrays"), ".npz", _npz),
    "projector": Format(tr_noop("Embedding Projector"), ".tsv", _projector_vectors),
}


def format_for(path: str | os.PathLike[str]) -> str:
    """The name of the format that the path's suffix suggests."""
    suffix = Path(path).suffix.lower()
    if suffix == ".arpa":
        return "arpa"
    return next((name for name, each in FORMATS.items() if each.suffix == suffix), "word2vec")


def export_vectors(
    embeddings: Embeddings, path: str | os.PathLike[str], format_name: str, about: str = ""
) -> list[Path]:
    """Returns the files written. `about` goes into the file, or else into a note beside it."""
    if format_name not in FORMATS:
        raise StudioError(
            tr(
                "Vectors cannot be written as “{name}”. Choose one of: {formats}.",
                name=format_name,
                formats=join_list(FORMATS),
            )
        )
    beside = {}
    if format_name == "projector":
        beside[metadata_path(path)] = _projector_metadata(embeddings)
    if about and format_name != "npz":
        beside[about_path(path)] = f"{about}\n".encode()
    with replacing(path) as file:
        if format_name == "npz":
            _npz(embeddings, file, about)
        else:
            FORMATS[format_name].write(embeddings, file)
        for other_path, content in beside.items():
            with replacing(other_path) as other:
                other.write(content)
    return [Path(path), *beside]
