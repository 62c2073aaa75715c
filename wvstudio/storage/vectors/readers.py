"""Reads other tools' vector files and our own exports, telling the format from the content."""

import codecs
import csv
import io
import itertools
import os
import re
import warnings
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from wvstudio.common import Array, Progress, no_progress
from wvstudio.embeddings import Embeddings
from wvstudio.errors import StudioError
from wvstudio.i18n import later, tr
from wvstudio.storage.archive import ArchiveReader, DamagedError, require
from wvstudio.storage.spreadsheets import unguarded
from wvstudio.storage.vectors.writers import metadata_path
from wvstudio.text.sources.files import Source, decompressed, file_source, unwrap

_HEAD = 1 << 17
_LONGEST_LINE = 1 << 22
_HEADER = re.compile(rb"[ \t]*(\d{1,30})[ \t]+(\d{1,30})[ \t\r]*\n")
_CSV_HEADER = re.compile(rb'"?word"?([,;\t])"?d1\b')
_CONTROL = re.compile(rb"[\x00-\x08\x0e-\x1f]")
_FASTTEXT_MAGIC = (793712314).to_bytes(4, "little")
_NUMBER = rb"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?"
_VECTOR_ROW = re.compile(rb"\S+(?:[ \t]+" + _NUMBER + rb"){2,}\s*")

Rows = Iterator[tuple[list[bytes], Array]]  # batches of words and their vectors


@dataclass(frozen=True)
class Imported:
    embeddings: Embeddings
    notes: list[str]


def _fault(source: Source, line: int, template: str, **values: object) -> StudioError:
    return StudioError(
        tr(
            "{file}, line {line}: {fault} Mend the line, or get the file again.",
            file=source.name,
            line=line,
            fault=tr(template, **values),
        )
    )


def _not_vectors(source: Source) -> StudioError:
    return StudioError(
        tr(
            "{file} is not a vector file. Open word2vec text or binary, GloVe, fastText .vec, "
            "or one of wvstudio's own exports.",
            file=source.name,
        )
    )


def _open(path: str | os.PathLike[str]) -> Source:
    source = decompressed(file_source(path))
    if source.head(2) == b"PK" and not _is_npz(source):
        inside = list(itertools.islice(unwrap(source, lambda name, error: None), 2))
        if len(inside) != 1:
            raise StudioError(
                tr(
                    "{file} does not hold exactly one file. Unpack it, and open one.",
                    file=source.name,
                )
            )
        return inside[0]
    return source


def _is_npz(source: Source) -> bool:
    with source.open() as stream:
        try:
            names = ArchiveReader(stream, source.name).names
        except DamagedError:
            return False
    return any(name.endswith(".npy") for name in names)


def _is_fasttext_model(head: bytes) -> bool:
    # Old models have no magic number, and begin with small settings as 32-bit integers.
    *sizes, loss, model = np.frombuffer(head[:32].ljust(32, b"\xff"), "<i4").tolist()
    old_model = all(0 <= size < 5000 for size in sizes) and 1 <= loss <= 4 and 1 <= model <= 3
    return head.startswith(_FASTTEXT_MAGIC) or old_model


def _is_pickle(head: bytes) -> bool:
    return re.match(rb"\x80[\x02-\x05]", head) is not None


def looks_like_vectors(path: str | os.PathLike[str]) -> bool:
    """Whether a file that is opened or dropped is vectors (or a model), and not a text."""
    try:
        source = _open(path)
        head = source.head(_HEAD).removeprefix(codecs.BOM_UTF8)
        if head[:2] == b"PK":
            return _is_npz(source)
    except StudioError:
        return False
    if _is_fasttext_model(head) or _is_pickle(head) or _CSV_HEADER.match(head):
        return True
    header = _HEADER.match(head)
    body = head[header.end() if header else 0 :]
    rows = body.split(b"\n")[:2]
    return bool(header and _CONTROL.search(body)) or (
        b"." in rows[0] and all(map(_VECTOR_ROW.fullmatch, filter(None, rows)))
    )


def read_vectors(
    path: str | os.PathLike[str],
    limit: int | None = None,
    progress: Progress = no_progress,
    is_wanted: Callable[[str], bool] | None = None,
) -> Imported:
    """`limit` takes only the first words, and `is_wanted` lets the others go as soon as they are
    checked. Memory follows what is kept, never what a header says.
    """
    source = _open(path)
    head = source.head(_HEAD).removeprefix(codecs.BOM_UTF8)
    if _is_fasttext_model(head):
        raise StudioError(
            tr(
                "{file} is a whole fastText model, not a vector file. Open the .vec file made with it.",
                file=source.name,
            )
        )
    if _is_pickle(head):
        raise StudioError(
            tr(
                "{file} is a Python pickle, such as a gensim model, and opening it could run code. "
                "Save its vectors with save_word2vec_format, and open those.",
                file=source.name,
            )
        )
    if head[:4] == b"PK\x03\x04":
        return _read_npz(source, limit)
    rows, claimed, first_line = _rows(source, head)
    words: list[str] = []
    blocks = []
    seen = 0
    expected = claimed or max(
        1, source.size * (3 if source.depth else 1) * head.count(b"\n") // max(1, len(head))
    )
    for some_words, vectors in rows:
        # word2vec.c cuts long words in the middle of a character.
        names = [word.decode("utf-8", "replace") for word in some_words]
        names = names[: limit - seen] if limit else names
        _check_finite(source, vectors[: len(names)], first_line + seen)
        seen += len(names)
        kept = [row for row, name in enumerate(names) if is_wanted is None or is_wanted(name)]
        words += [names[row] for row in kept]
        blocks.append(vectors[kept])
        progress(min(1, seen / min(expected, limit or expected)))
        if seen == limit:
            break
    else:
        if claimed is not None and seen != claimed:
            raise _fault(
                source,
                1,
                later("The header says {claimed} words, but there are {found}."),
                claimed=claimed,
                found=seen,
            )
    if not seen:
        raise _not_vectors(source)
    return _assembled(source, words, np.concatenate(blocks), None)


def _check_finite(source: Source, vectors: Array, first_line: int) -> None:
    if len(bad := np.flatnonzero(~np.isfinite(vectors).all(axis=1))):
        raise _fault(source, first_line + int(bad[0]), later("A value is NaN or infinite."))


def _assembled(source: Source, words: list[str], vectors: Array, counts: Array | None) -> Imported:
    firsts = dict(zip(reversed(words), range(len(words) - 1, -1, -1), strict=True))
    if len(firsts) == len(words):
        return Imported(Embeddings(words, vectors, counts), [])
    repeated = list(dict.fromkeys(word for row, word in enumerate(words) if firsts[word] != row))
    note = tr(
        "{file} repeats words, of which the first is kept: {words}",
        file=source.name,
        words=", ".join(repeated[:20]),
    )
    kept = sorted(firsts.values())
    return Imported(
        Embeddings(
            [words[row] for row in kept], vectors[kept], None if counts is None else counts[kept]
        ),
        [note],
    )


def _rows(source: Source, head: bytes) -> tuple[Rows, int | None, int]:
    """The rows, the number that a header claims, and the line of the first."""
    lines = enumerate(_lines(source), 1)
    if header := _CSV_HEADER.match(head):
        dim = next(lines)[1].count(header[1])
        return _parsed(source, _csv_rows(lines, header[1].decode()), dim), None, 2
    if header := _HEADER.match(head):
        claimed = int(header[1])
        dim = int(header[2])
        if not 0 < dim < _LONGEST_LINE // 20:
            raise _fault(source, 1, later("The header says {dim} dimensions."), dim=dim)
        body = head[header.end() :]
        if _is_binary(body, dim):
            return _binary_rows(source, dim), claimed, 2
        return _parsed(source, _split_rows(itertools.islice(lines, 1, None)), dim), claimed, 2
    first = head.lstrip().split(b"\n")[0]
    fields = first.split()
    if len(fields) < 2 or not all(
        re.fullmatch(_NUMBER + rb"|(?i:-?nan|-?inf)", field) for field in fields[1:]
    ):
        raise _not_vectors(source)
    if b"\t" in first and re.fullmatch(_NUMBER, fields[0]) and metadata_path(source.name).is_file():
        return _projector_rows(source, lines, len(fields))
    return _parsed(source, _split_rows(lines), len(fields) - 1), None, 1


def _is_binary(body: bytes, dim: int) -> bool:
    numbers = body.split(b"\n")[0].partition(b" ")[2]
    if len(numbers.split()) == dim and re.fullmatch(rb"[-+.\deE\s]+", numbers) and len(numbers) > 2:
        return False
    return bool(_CONTROL.search(body[:4096])) or not numbers.isascii()


def _lines(source: Source) -> Iterator[bytes]:
    rest = b""
    count = 0
    for block in source.blocks(1 << 19):
        *lines, rest = (
            rest + block if rest or count else block.removeprefix(codecs.BOM_UTF8)
        ).split(b"\n")
        count += len(lines)
        if len(rest) > _LONGEST_LINE:
            raise _fault(source, count + 1, later("The line never ends."))
        yield from lines
    yield rest


def _split_rows(lines: Iterable[tuple[int, bytes]]) -> Iterator[tuple[int, bytes, bytes]]:
    for number, line in lines:
        if fields := line.split(None, 1):  # bytes split at ASCII whitespace only
            yield number, fields[0], fields[1] if len(fields) > 1 else b""


def _csv_rows(
    lines: Iterable[tuple[int, bytes]], separator: str
) -> Iterator[tuple[int, bytes, bytes]]:
    for number, line in lines:
        text = line.decode("utf-8", "replace").replace("\r", "")
        if text.strip(separator):
            word, *numbers = next(csv.reader([text], delimiter=separator))
            yield (
                number,
                "_".join(unguarded(word).split(" ")).encode(),
                " ".join(numbers).replace(",", ".").encode(),
            )


def _projector_rows(
    source: Source, lines: Iterable[tuple[int, bytes]], dim: int
) -> tuple[Rows, int, int]:
    metadata = [
        line.rstrip(b"\r")
        for line in _lines(file_source(metadata_path(source.name)))
        if line.strip()
    ]
    words = [
        line.split(b"\t")[0] for line in metadata[any(b"\t" in line for line in metadata[:1]) :]
    ]
    filled = ((number, line) for number, line in lines if line.strip())
    named = zip(filled, itertools.chain(words, itertools.repeat(b"")), strict=False)
    return (
        _parsed(source, ((number, word, line) for (number, line), word in named), dim),
        len(words),
        1,
    )


def _parsed(source: Source, rows: Iterator[tuple[int, bytes, bytes]], dim: int) -> Rows:
    while batch := list(itertools.islice(rows, max(1, 30_000 // dim))):
        vectors = _numbers([numbers for _, _, numbers in batch], dim)
        if vectors is None:
            line, _, numbers = next(row for row in batch if _numbers([row[2]], dim) is None)
            if (found := len(numbers.split())) != dim:
                raise _fault(
                    source,
                    line,
                    later("The row has {found} numbers, not {dim}."),
                    found=found,
                    dim=dim,
                )
            raise _fault(source, line, later("A value is NaN, infinite or not a number."))
        yield [word for _, word, _ in batch], vectors


def _numbers(lines: list[bytes], dim: int) -> Array | None:
    try:
        with warnings.catch_warnings(action="ignore"):
            vectors = np.loadtxt(
                [line.rstrip() for line in lines],
                np.float32,
                comments=None,
                ndmin=2,
                encoding="ascii",
            )
    except ValueError:
        return None
    return vectors if vectors.shape == (len(lines), dim) and np.isfinite(vectors).all() else None


def _binary_rows(source: Source, dim: int) -> Rows:
    size = 4 * dim
    line = 2
    data = None
    for block in source.blocks(1 << 19):
        data = block.partition(b"\n")[2] if data is None else data + block
        words: list[bytes] = []
        parts = []
        place = 0
        while 0 <= (space := data.find(b" ", place)) < len(data) - size:
            word = data[place:space].lstrip(b"\r\n")
            if word.split() != [word]:
                raise _fault(
                    source, line + len(words), later("The row does not begin with a word.")
                )
            words.append(word)
            place = space + 1 + size
            parts.append(data[space + 1 : place])
        line = line + len(words)
        data = data[place:]
        yield words, np.frombuffer(b"".join(parts), "<f4").reshape(-1, dim)
        if len(data) > _LONGEST_LINE:
            break
    if data and data.strip():
        raise _fault(source, line, later("The row is cut short."))


def _read_npz(source: Source, limit: int | None) -> Imported:
    try:
        with source.open() as stream:
            seekable = io.BytesIO(source.whole()) if source.depth else stream
            archive = ArchiveReader(seekable, source.name)
            words = archive.array("words.npy", "U")
            vectors = archive.array("vectors.npy", "f")
            counts = archive.array("counts.npy", "i") if "counts.npy" in archive.names else None
        require(vectors.ndim == 2 and vectors.size and words.shape == vectors.shape[:1], "shapes")
        require(counts is None or counts.shape == words.shape, "counts")
        letters = words.view(np.dtype(np.uint32).newbyteorder(words.dtype.byteorder))
        is_surrogate = (letters >= 0xD800) & (letters <= 0xDFFF)
        require(not np.any(is_surrogate | (letters > 0x10FFFF)), "words")
    except DamagedError:
        raise _not_vectors(source) from None
    names = [re.sub(r"[ \t\n\r\f\v]|^$", "_", name) for name in words[:limit].tolist()]
    counts = None if counts is None else counts[:limit]
    vectors = vectors[:limit].astype(np.float32)
    _check_finite(source, vectors, 1)
    return _assembled(source, names, vectors, counts)
