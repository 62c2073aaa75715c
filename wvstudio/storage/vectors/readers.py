"""Reads other tools' vector files and our own exports, telling the format from the content."""

import codecs
import io
import itertools
import os
import re
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from wvstudio.common import Array, Progress, no_progress
from wvstudio.embeddings import Embeddings
from wvstudio.errors import StudioError, without_flag
from wvstudio.i18n import tr, tr_noop
from wvstudio.storage.archive import ArchiveReader, DamagedError, require
from wvstudio.storage.vectors.text_rows import LONGEST_LINE, Rows, Shape, fault, read_rows, shape_of
from wvstudio.text.sources.discovery import unwrap
from wvstudio.text.sources.files import SourceFile, decompressed, file_source

_HEAD = 1 << 17
# How many words and dimensions there are, unless it is the first two column names of pandas.
_HEADER = re.compile(rb"[ \t]*(?!0[ \t]1\b)(\d{1,30})[ \t]+(\d{1,30})[ \t\r]*\n")
_CONTROL = re.compile(rb"[\x00-\x08\x0e-\x1f]")
_SPACES = re.compile(r"[ \t\n\r\f\v]+")
_PICKLE = re.compile(rb"\x80[\x02-\x05]")
_FASTTEXT_MAGIC = (793712314).to_bytes(4, "little")


@dataclass(frozen=True)
class VectorFile:
    embeddings: Embeddings
    notes: list[str]


def _not_vectors(source: SourceFile) -> StudioError:
    return StudioError(
        tr(
            "{file} is not a vector file. Open word2vec text or binary, GloVe, fastText .vec, "
            "a table from R or pandas, or one of wvstudio's own exports.",
            file=source.name,
        )
    )


def _open(path: str | os.PathLike[str]) -> tuple[SourceFile, bytes]:
    """Without its packing, and with its first bytes."""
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
        source = inside[0]
    return source, source.head(_HEAD).removeprefix(codecs.BOM_UTF8)


def _is_npz(source: SourceFile) -> bool:
    with source.open() as stream:
        try:
            names = ArchiveReader(stream, source.name).names
        except DamagedError:
            return False
    return any(name.endswith(".npy") for name in names)


def _model_refusal(head: bytes) -> str:
    """The message for a whole model, which cannot be read. Empty for any other file."""
    # Old models of fastText have no magic number, and begin with small settings as 32-bit integers.
    *sizes, loss, model = np.frombuffer(head[:32].ljust(32, b"\xff"), "<i4").tolist()
    old_model = all(0 <= size < 5000 for size in sizes) and 1 <= loss <= 4 and 1 <= model <= 3
    if head.startswith(_FASTTEXT_MAGIC) or old_model:
        return tr_noop(
            "{file} is a whole fastText model, not a vector file. Open the .vec file made with it."
        )
    if _PICKLE.match(head):
        return tr_noop(
            "{file} is a Python pickle, such as a gensim model, and opening it could run code. "
            "Save its vectors with save_word2vec_format, and open those."
        )
    return ""


def looks_like_vectors(path: str | os.PathLike[str]) -> bool:
    """Whether a file that is opened or dropped is vectors (or a model), and not a text."""
    try:
        source, head = _open(path)
        if head[:2] == b"PK":
            return _is_npz(source)
    except StudioError:
        return False
    header = _HEADER.match(head)
    body = head[header.end() if header else 0 :]
    if _model_refusal(head) or (header and _CONTROL.search(body)):
        return True
    shape = shape_of(body)
    if not shape or not shape.has_fractions or shape.dim < 2:
        return False
    # A table of texts with a few scores has the same shape, but far more spaces.
    rows = body.split(b"\n")[:20]
    return shape.separator == " " or sum(row.count(b" ") for row in rows) < len(rows)


@without_flag()
def read_vectors(
    path: str | os.PathLike[str],
    limit: int | None = None,
    progress: Progress = no_progress,
    is_wanted: Callable[[str], bool] | None = None,
) -> VectorFile:
    """`limit` takes only the first words, and `is_wanted` lets the others go as soon as they are
    checked. Memory follows what is kept, never what a header says.
    """
    source, head = _open(path)
    if refusal := _model_refusal(head):
        raise StudioError(tr(refusal, file=source.name))
    if head[:4] == b"PK\x03\x04":
        return _read_npz(source, limit)
    notes: list[str] = []
    rows, claimed, first_line = _rows(source, head, notes)
    words: list[str] = []
    blocks = []
    seen = 0
    size = source.size * (3 if source.depth else 1)  # a guess, if it is packed
    expected = claimed or max(1, size * head.count(b"\n") // len(head))
    for some_words, vectors in rows:
        # word2vec.c cuts long words in the middle of a character.
        names = [word.strip().decode("utf-8", "replace") for word in some_words]
        names = names[: limit - seen] if limit else names
        _check_finite(source, vectors[: len(names)], first_line + seen)
        seen += len(names)
        if is_wanted:
            kept = [row for row, name in enumerate(names) if is_wanted(name.replace(" ", "_"))]
            names, vectors = [names[row] for row in kept], vectors[kept]
        words += names
        blocks.append(vectors[: len(names)])
        progress(min(1, seen / min(expected, limit or expected)))
        if seen == limit:
            break
    else:
        if claimed is not None and seen != claimed:
            template = tr_noop("The header says {claimed} words, but there are {found}.")
            raise fault(source, 1, template, claimed=claimed, found=seen)
    if not seen:
        raise _not_vectors(source)
    return _assembled(source, words, np.concatenate(blocks), None, notes)


def _check_finite(source: SourceFile, vectors: Array, first_line: int) -> None:
    if len(bad := np.flatnonzero(~np.isfinite(vectors).all(axis=1))):
        raise fault(source, first_line + int(bad[0]), tr_noop("A value is NaN or infinite."))


def _assembled(
    source: SourceFile, words: list[str], vectors: Array, counts: Array | None, notes: list[str]
) -> VectorFile:
    """Each word once, and none that is blank or has a space, which no export could hold."""

    def note(template: str, some: list[str]) -> None:
        if some:
            examples = ", ".join(some[:20])
            notes.append(tr(template, file=source.name, count=len(some), words=examples))

    note(tr_noop("{file}: {count} rows have no word, and were left out."), [""] * words.count(""))
    if _SPACES.search("".join(words)):
        spaced = list(filter(_SPACES.search, words))
        note(tr_noop("{file}: the spaces in {count} words became _: {words}"), spaced)
        words = [_SPACES.sub("_", word) for word in words]
    firsts = dict(zip(reversed(words), range(len(words) - 1, -1, -1), strict=True))
    firsts.pop("", None)
    if len(firsts) == len(words):
        return VectorFile(Embeddings(words, vectors, counts), notes)
    if not firsts:
        raise _not_vectors(source)
    repeated = dict.fromkeys(word for row, word in enumerate(words) if firsts.get(word, row) != row)
    note(tr_noop("{file} repeats words, of which the first is kept: {words}"), list(repeated))
    kept = sorted(firsts.values())
    kept_counts = None if counts is None else counts[kept]
    return VectorFile(Embeddings([words[row] for row in kept], vectors[kept], kept_counts), notes)


def _rows(source: SourceFile, head: bytes, notes: list[str]) -> tuple[Rows, int | None, int]:
    """The rows, the number that a header claims, and the line of the first."""
    if header := _HEADER.match(head):
        claimed = int(header[1])
        dim = int(header[2])
        if not 0 < dim < LONGEST_LINE // 20:
            raise fault(source, 1, tr_noop("The header says {dim} dimensions."), dim=dim)
        if _is_binary(head[header.end() :], dim):
            return _binary_rows(source, dim), claimed, 2
        return read_rows(source, Shape(" ", dim, has_header=True), notes), claimed, 2
    shape = shape_of(head)
    if not shape:
        raise _not_vectors(source)
    return read_rows(source, shape, notes), None, 1 + shape.has_header


def _is_binary(body: bytes, dim: int) -> bool:
    line = body.partition(b"\n")[0]
    numbers = b" ".join(line.split()[1:][-dim:])
    if len(numbers.split()) == dim and re.fullmatch(rb"[-+.\deE\s]{3,}", numbers):
        return False
    return bool(_CONTROL.search(body[:4096])) or not line.partition(b" ")[2].isascii()


def _binary_rows(source: SourceFile, dim: int) -> Rows:
    size = 4 * dim
    line = 2
    data = None
    for block in source.blocks(1 << 19):
        data = block.partition(b"\n")[2] if data is None else data + block
        words: list[bytes] = []
        parts = []
        offset = 0
        while 0 <= (space := data.find(b" ", offset)) < len(data) - size:
            word = data[offset:space].lstrip(b"\r\n")
            if word.split() != [word]:
                raise fault(
                    source, line + len(words), tr_noop("The row does not begin with a word.")
                )
            words.append(word)
            offset = space + 1 + size
            parts.append(data[space + 1 : offset])
        line += len(words)
        data = data[offset:]
        yield words, np.frombuffer(b"".join(parts), "<f4").reshape(-1, dim)
        if len(data) > LONGEST_LINE:
            break
    if data and data.strip():
        raise fault(source, line, tr_noop("The row is cut short."))


def _read_npz(source: SourceFile, limit: int | None) -> VectorFile:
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
    names = [name.strip(" \t\n\r\f\v") for name in words[:limit].tolist()]
    counts = None if counts is None else counts[:limit]
    vectors = vectors[:limit].astype(np.float32)
    _check_finite(source, vectors, 1)
    return _assembled(source, names, vectors, counts, [])
