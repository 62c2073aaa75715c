"""The files in a tar archive. Nothing is ever written under a name that the archive gives."""

import io
import tarfile
from functools import partial
from typing import IO

import numpy as np

from wvstudio.errors import StudioError
from wvstudio.i18n import tr
from wvstudio.text import limits
from wvstudio.text.sources.files import (
    DAMAGE,
    Member,
    Reopened,
    SourceFile,
    damaged_archive,
    printable,
)
from wvstudio.text.spool import Spool

HEAD_BYTES = tarfile.BLOCKSIZE


def is_tar(head: bytes) -> bool:
    """Whether it is a header with the right checksum. The oldest format has no other sign."""
    try:
        tarfile.TarInfo.frombuf(head, "utf-8", "replace")
    except (tarfile.HeaderError, ValueError):
        return False
    return True


def members(source: SourceFile) -> list[Member]:
    stream = _Unpacked(source) if source.depth else Reopened(source)
    share = source.size / stream.seek(0, io.SEEK_END)
    stream.seek(0)
    found = []
    try:
        archive = tarfile.TarFile(fileobj=stream, encoding="utf-8")
        for entry in archive:
            source.allowance.spend(source.name, limits.MEMBER_BYTES)
            if not entry.isdir():
                name = printable(entry.name).lstrip("/")
                opener = partial(_open, archive, entry, f"{source.name}/{name}")
                found.append(Member(name, opener, round(min(entry.size * share, source.size))))
        # tarfile ends in silence at a header that is cut or damaged.
        stream.seek(archive.offset)
        is_whole = stream.read(tarfile.BLOCKSIZE) == bytes(tarfile.BLOCKSIZE)
    except (*DAMAGE, OSError, ValueError, OverflowError, IndexError, RecursionError):
        is_whole = False
    if not is_whole:
        raise damaged_archive(source.name)
    return found


def _open(archive: tarfile.TarFile, entry: tarfile.TarInfo, name: str) -> IO[bytes]:
    if entry.isfile() and (stream := archive.extractfile(entry)):
        return stream
    raise StudioError(tr("{file} is not an ordinary file. Choose a saved file.", file=name))


class _Unpacked(Reopened):
    """A compressed archive, unpacked once. Each jump in it would unpack it from its start."""

    def __init__(self, source: SourceFile) -> None:
        super().__init__(source)
        spool = Spool(np.uint8)
        for block in source.blocks():
            spool.append(block)
            limits.check_size(source.name, len(spool), limits.TEXT_BYTES)
        self._bytes = spool.finish()
        self._size = len(self._bytes)

    def _read_at(self, offset: int, size: int) -> bytes:
        data = self._bytes[offset : offset + size].tobytes()
        # It counts as read from disk, in proportion, as a part of a zip would.
        self._source.allowance.packed += -(-len(data) * self._source.size // self._size)
        return data
