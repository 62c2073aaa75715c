"""A source of bytes: a file, a member of an archive or pasted text, compressed or not."""

import bz2
import contextlib
import gzip
import hashlib
import io
import lzma
import os
import re
import sys
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import IO, Any, NamedTuple

from wvstudio.errors import StudioError, cannot_read
from wvstudio.i18n import tr
from wvstudio.text import limits

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

Opener = Callable[[], contextlib.AbstractContextManager[IO[bytes]]]

PASTED = "pasted"  # in place of a suffix

# Large dumps of sites are packed with a longer window than zstd accepts unasked.
_LONG_WINDOW: dict[int, int] = {zstd.DecompressionParameter.window_log_max: 31}
# A pattern for the first bytes of each kind of compressed file.
_COMPRESSIONS: dict[bytes, Callable[[IO[bytes]], Any]] = {
    rb"\x1f\x8b": gzip.open,
    rb"BZh[1-9](1AY&SY|\x17rE8P)": bz2.open,
    rb"\xfd7zXZ\x00": lzma.open,
    rb"\x5d\x00\x00[\x00-\xff]{2}\xff{5}": lzma.open,  # xz's forerunner
    rb"\x28\xb5\x2f\xfd": partial(zstd.open, options=_LONG_WINDOW),
}
DAMAGE = (
    *(EOFError, NotImplementedError, zlib.error, lzma.LZMAError, zstd.ZstdError),
    *(zipfile.BadZipFile, tarfile.TarError),
)


@dataclass(frozen=True)
class Pasted:
    """Text that comes from the clipboard or a sample, not from a file."""

    name: str
    text: str
    group: str = ""


Input = str | os.PathLike[str] | Pasted


@dataclass(frozen=True)
class SourceFile:
    """One file, which can be opened again and again."""

    name: str
    suffix: str
    opener: Opener
    size: int  # on disk, so perhaps compressed
    group: str = ""
    depth: int = 0  # how many archives and compressions lie around it
    allowance: limits.Allowance = field(default_factory=limits.Allowance)

    @contextlib.contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        try:
            with self.opener() as stream:
                yield stream
        except (*DAMAGE, OSError) as error:
            if isinstance(error, OSError) and error.errno and not self.depth:
                raise cannot_read(self.name, error) from None
            raise damaged_archive(self.name) from None

    def head(self, size: int) -> bytes:
        with self.open() as stream:
            return stream.read(size)

    def blocks(self, size: int = 1 << 20) -> Iterator[bytes]:
        with self.open() as stream:
            while block := stream.read(size):
                if self.depth:
                    self.allowance.spend(self.name, len(block))
                yield block

    def whole(self) -> bytes:
        content = io.BytesIO()
        for block in self.blocks():
            content.write(block)
            limits.check_document(self.name, content.tell(), self.size)
        return content.getvalue()

    def checksum(self) -> str:
        digest = hashlib.sha256()
        for block in self.blocks():
            digest.update(block)
        return digest.hexdigest()


class Member(NamedTuple):
    """A file in an archive."""

    name: str
    opener: Opener
    size: int  # its share of the archive on disk


def damaged_archive(name: str) -> StudioError:
    return StudioError(
        tr("{file} is a cut or damaged archive. Download or pack it again.", file=name)
    )


def locked(name: str) -> StudioError:
    return StudioError(
        tr("{file} is password-protected. Save a copy without the password.", file=name)
    )


def printable(name: str | os.PathLike[str]) -> str:
    """A file name without the stray bytes that no text file can hold."""
    return os.fspath(name).encode("utf-8", "replace").decode()


def file_name(path: str) -> str:
    """Without its folders, whichever system wrote the path."""
    return PureWindowsPath(path).name


class _CountedFile(io.FileIO):
    def __init__(self, path: Path, allowance: limits.Allowance) -> None:
        super().__init__(path)
        self._allowance = allowance

    def read(self, size: int | None = -1, /) -> bytes:
        data = super().read(size)
        self._allowance.packed += len(data)
        return data


def file_source(
    path: str | os.PathLike[str], group: str = "", allowance: limits.Allowance | None = None
) -> SourceFile:
    path = Path(path)
    try:
        size = path.stat().st_size
    except OSError as error:
        raise cannot_read(printable(path), error) from None
    if not path.is_file():
        raise StudioError(
            tr("{file} is not an ordinary file. Choose a saved file.", file=printable(path))
        )
    allowance = allowance or limits.Allowance()
    opener = partial(_CountedFile, path, allowance)
    return SourceFile(
        printable(path), path.suffix.lower(), opener, size, group, allowance=allowance
    )


def decompressed(source: SourceFile) -> SourceFile:
    """The source with any gzip, bzip2, xz or zstd taken off. The content decides, not the name."""
    head = source.head(10)
    for magic, unpack in _COMPRESSIONS.items():
        if re.match(magic, head):
            return decompressed(_unpacked(source, unpack))
    return source


def _unpacked(source: SourceFile, unpack: Callable[[IO[bytes]], Any]) -> SourceFile:
    @contextlib.contextmanager
    def opener() -> Iterator[IO[bytes]]:
        with source.opener() as packed, unpack(packed) as stream:
            yield stream

    inner_name = re.sub(r"\.(gz|bz2|xz|lzma|zst)$", "", source.name.lower())
    return deeper(source, suffix=PurePosixPath(inner_name).suffix, opener=opener)


def deeper(source: SourceFile, **changes: Any) -> SourceFile:
    """A source that lies one level of packing inside this one."""
    if source.depth >= limits.NESTING:
        raise StudioError(
            tr(
                "{file} is packed more than {limit} levels deep. Unpack it first.",
                file=source.name,
                limit=limits.NESTING,
            )
        )
    return replace(source, depth=source.depth + 1, **changes)


class Reopened(io.RawIOBase):
    """A seekable view of a file that holds no handle, so an archive needs no closing."""

    def __init__(self, source: SourceFile) -> None:
        self._source = source
        self._size = source.size
        self._offset = 0

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = 0, /) -> int:
        if whence == io.SEEK_CUR:
            offset += self._offset
        elif whence == io.SEEK_END:
            offset += self._size
        self._offset = max(0, offset)
        return self._offset

    def read(self, size: int = -1, /) -> bytes:
        data = self._read_at(self._offset, self._size if size < 0 else min(size, self._size))
        self._offset += len(data)
        return data

    def _read_at(self, offset: int, size: int) -> bytes:
        with self._source.opener() as stream:
            stream.seek(offset)
            return stream.read(size)
