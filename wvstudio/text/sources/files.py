"""Finds the files behind a path: in folders, in archives and under compression."""

import bz2
import contextlib
import gzip
import hashlib
import io
import lzma
import os
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath
from typing import IO, Any

from wvstudio.errors import StudioError, cannot_read
from wvstudio.i18n import tr
from wvstudio.text import limits

Opener = Callable[[], contextlib.AbstractContextManager[IO[bytes]]]
OnSkip = Callable[[str, StudioError], None]

# A pattern for the first bytes of each kind of compressed file.
_COMPRESSIONS: dict[bytes, Callable[[IO[bytes]], Any]] = {
    rb"\x1f\x8b": gzip.open,
    rb"BZh[1-9](1AY&SY|\x17rE8P)": bz2.open,
    rb"\xfd7zXZ\x00": lzma.open,
}
# Files and folders that operating systems leave behind.
_LITTER = {"__macosx", "thumbs.db", "desktop.ini", "$recycle.bin"}
# These formats are zip archives too. Each is recognised by a file that it always holds.
_PACKAGES = {
    "word/document.xml": ".docx",
    "xl/workbook.xml": ".xlsx",
    "META-INF/container.xml": ".epub",
}
_DAMAGE = (EOFError, zlib.error, lzma.LZMAError, zipfile.BadZipFile, NotImplementedError)
_ZIP_STARTS = (b"PK\x03\x04", b"PK\x05\x06")  # an archive with files, and an empty one
ZIP_ENCRYPTED_FLAG = 0x1
_ZIP_UTF8_NAME_FLAG = 0x800


@dataclass(frozen=True)
class Pasted:
    """Text that comes from the clipboard or a sample, not from a file."""

    name: str
    text: str
    group: str = ""


Input = str | os.PathLike[str] | Pasted


@dataclass(frozen=True)
class Source:
    """One file, which can be opened again and again."""

    name: str
    suffix: str
    opener: Opener
    size: int  # on disk, so perhaps compressed
    group: str = ""
    depth: int = 0  # how many archives and compressions lie around it

    @contextlib.contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        try:
            with self.opener() as stream:
                yield stream
        except (*_DAMAGE, OSError) as error:
            if isinstance(error, OSError) and error.errno and not self.depth:
                raise cannot_read(self.name, error) from None
            raise damaged_archive(self.name) from None

    def head(self, size: int) -> bytes:
        with self.open() as stream:
            return stream.read(size)

    def blocks(self, size: int = 1 << 20) -> Iterator[bytes]:
        total = 0
        with self.open() as stream:
            while block := stream.read(size):
                total += len(block)
                limits.check_unpacked(self.name, total, self.size)
                yield block

    def whole(self) -> bytes:
        content = io.BytesIO()
        for block in self.blocks():
            content.write(block)
            limits.check_size(self.name, content.tell(), limits.DOCUMENT_BYTES)
        return content.getvalue()

    def checksum(self) -> str:
        digest = hashlib.sha256()
        for block in self.blocks():
            digest.update(block)
        return digest.hexdigest()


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


def file_source(path: str | os.PathLike[str], group: str = "") -> Source:
    path = Path(path)
    try:
        size = path.stat().st_size
    except OSError as error:
        raise cannot_read(printable(path), error) from None
    if not path.is_file():
        raise StudioError(
            tr("{file} is not an ordinary file. Choose a saved file.", file=printable(path))
        )
    return Source(printable(path), path.suffix.lower(), lambda: path.open("rb"), size, group)


def decompressed(source: Source) -> Source:
    """The source with any gzip, bzip2 or xz taken off. The content decides, not the name."""
    head = source.head(10)
    for magic, unpack in _COMPRESSIONS.items():
        if re.match(magic, head):
            return decompressed(_unpacked(source, unpack))
    return source


def _unpacked(source: Source, unpack: Callable[[IO[bytes]], Any]) -> Source:
    @contextlib.contextmanager
    def opener() -> Iterator[IO[bytes]]:
        with source.opener() as packed, unpack(packed) as stream:
            yield stream

    inner_name = re.sub(r"\.(gz|bz2|xz)$", "", source.name.lower())
    return _deeper(source, suffix=PurePosixPath(inner_name).suffix, opener=opener)


def _deeper(source: Source, **changes: Any) -> Source:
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


def is_litter(name: str) -> bool:
    """Whether this is a hidden file, an Office lock file (~$) or a system's own file."""
    if name in (".", ".."):
        return False
    return name.startswith((".", "~$")) or name.lower() in _LITTER


def find_sources(given: Input, on_skip: OnSkip) -> Iterator[Source]:
    """Every file under `given`. A bad file inside a folder or archive goes to `on_skip`."""
    if isinstance(given, Pasted):
        data = given.text.encode("utf-8", "replace")
        yield Source(given.name, "pasted", lambda: io.BytesIO(data), len(data), given.group)
    elif os.path.isdir(given):
        yield from _folder(Path(given), on_skip)
    else:
        yield from unwrap(file_source(given), on_skip)


def _folder(root: Path, on_skip: OnSkip) -> Iterator[Source]:
    def unreadable(error: OSError) -> None:
        on_skip(printable(error.filename), cannot_read(printable(error.filename), error))

    # Links can lead in a circle, so each real folder is entered only once.
    seen = {os.path.realpath(root)}
    for folder, subfolders, names in os.walk(root, onerror=unreadable, followlinks=True):
        targets = {os.path.realpath(Path(folder, name)): name for name in sorted(subfolders)}
        unseen = [name for target, name in targets.items() if target not in seen]
        subfolders[:] = [name for name in unseen if not is_litter(name)]  # os.walk enters these
        seen.update(targets)
        group = printable("/".join(Path(folder).relative_to(root).parts))
        for name in sorted(names):
            if not is_litter(name):
                try:
                    yield from unwrap(file_source(Path(folder, name), group), on_skip)
                except StudioError as error:
                    on_skip(printable(Path(folder, name)), error)


def unwrap(source: Source, on_skip: OnSkip) -> Iterator[Source]:
    """The file itself, or the files in it if it is a zip archive."""
    source = decompressed(source)
    if source.head(4) not in _ZIP_STARTS:
        yield source
        return
    try:
        # Reading a zip means jumping about in it, which is slow inside another packed file.
        stream = io.BytesIO(source.whole()) if source.depth else _Reopened(source)
        archive = zipfile.ZipFile(stream)
    except (*_DAMAGE, OSError, ValueError):
        raise damaged_archive(source.name) from None
    members = archive.infolist()
    unpacked = sum(member.file_size for member in members)
    limits.check_unpacked(source.name, unpacked, source.size)
    names = set(archive.namelist())
    if "project.json" in names and "corpus/tokens.npy" in names:
        raise StudioError(
            tr("{file} is a project, not a text. Open it by itself.", file=source.name)
        )
    for marker, suffix in _PACKAGES.items():
        if marker in names:
            limits.check_size(source.name, unpacked, limits.DOCUMENT_BYTES)
            yield replace(source, suffix=suffix)
            return
    if any(member.flag_bits & ZIP_ENCRYPTED_FLAG for member in members):
        raise locked(source.name)
    if "[Content_Types].xml" in names or "mimetype" in names:  # such as PPTX or ODT
        raise StudioError(
            tr(
                "{file} is in a format that cannot be read. Save it as DOCX, XLSX or plain text.",
                file=source.name,
            )
        )
    yield from _members(source, archive, on_skip)


def _members(source: Source, archive: zipfile.ZipFile, on_skip: OnSkip) -> Iterator[Source]:
    paths = {}
    for member in archive.infolist():
        if not member.filename or member.filename.endswith("/"):
            continue
        path = PurePosixPath(_member_name(member))
        if not any(map(is_litter, path.parts)):
            paths[member] = path
    # Zipping a folder puts everything under that folder's name, which is not meant as a group.
    in_one_folder = len({path.parts[:1] for path in paths.values()}) == 1
    for member, path in sorted(paths.items(), key=lambda pair: pair[1]):
        folders = path.parts[1:-1] if in_one_folder else path.parts[:-1]
        group = "/".join(part for part in (source.group, *folders) if part)
        name = f"{source.name}/{path}"
        inner = _deeper(
            source,
            name=name,
            suffix=path.suffix.lower(),
            opener=lambda member=member: _open_member(archive, member),
            size=member.compress_size,
            group=group,
        )
        try:
            yield from unwrap(inner, on_skip)
        except StudioError as error:
            on_skip(name, error)


def _open_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> IO[bytes]:
    try:
        return archive.open(member)
    except (ValueError, OverflowError) as error:
        raise zipfile.BadZipFile from error


def _member_name(member: zipfile.ZipInfo) -> str:
    """Many archivers store UTF-8 or GBK names without saying so."""
    name = member.filename
    if not member.flag_bits & _ZIP_UTF8_NAME_FLAG:
        for encoding in ("utf-8", "gb2312"):
            with contextlib.suppress(UnicodeError):
                # zipfile read the name as cp437, so this gives back its bytes.
                name = member.filename.encode("cp437").decode(encoding)
                break
    return name.replace("\\", "/")


class _Reopened(io.RawIOBase):
    """A seekable view of a file that holds no handle, so an archive needs no closing."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._place = 0

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = 0, /) -> int:
        if whence == io.SEEK_CUR:
            offset += self._place
        elif whence == io.SEEK_END:
            offset += self._source.size
        self._place = max(0, offset)
        return self._place

    def read(self, size: int = -1, /) -> bytes:
        with self._source.opener() as stream:
            stream.seek(self._place)
            data = stream.read(min(size, self._source.size))
        self._place += len(data)
        return data
