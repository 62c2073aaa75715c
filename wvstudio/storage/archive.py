"""A zip of `.npy` arrays and small files, stored uncompressed for speed."""

import contextlib
import errno
import math
import os
import tokenize
import warnings
import zipfile
import zlib
from collections.abc import Iterator
from typing import IO

import numpy as np

from wvstudio.common import Array
from wvstudio.errors import StudioError
from wvstudio.text import limits
from wvstudio.text.spool import Spool, page_out

# What each library raises on damaged bytes. They are caught only around that library's calls.
_ZIP_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, UnicodeDecodeError)
_HEADER_DAMAGE = (ValueError, TypeError, SyntaxError, tokenize.TokenError, RecursionError)

_CHUNK = 1 << 21
_ENCRYPTED = 1  # a bit of a member's flags


class DamagedError(Exception):
    """A corrupt file. The caller turns this into a message for the user."""


def require(condition: object, what: str) -> None:
    if not condition:
        raise DamagedError(what)


@contextlib.contextmanager
def _reading_zip() -> Iterator[None]:
    try:
        yield
    except _ZIP_DAMAGE as error:
        raise DamagedError(str(error)) from error
    except OSError as error:
        if error.errno == errno.EINVAL:  # a damaged offset, which no seek can reach
            raise DamagedError(str(error)) from error
        raise


def write_array(archive: zipfile.ZipFile, name: str, array: Array) -> None:
    array = np.ascontiguousarray(array)
    with archive.open(zipfile.ZipInfo(name), "w", force_zip64=True) as member:
        np.lib.format.write_array_header_1_0(
            member, np.lib.format.header_data_from_array_1_0(array)
        )
        flat = array.reshape(-1).view(np.uint8)
        for start in range(0, len(flat), _CHUNK):
            member.write(flat[start : start + _CHUNK].data)
            page_out(flat)  # or saving would bring the whole text into memory


def _read_header(member: IO[bytes]) -> tuple[tuple[int, ...], bool, np.dtype]:
    """An array's shape, whether it is in Fortran order, and its dtype."""
    try:
        with warnings.catch_warnings(action="ignore"):
            if np.lib.format.read_magic(member) == (1, 0):
                return np.lib.format.read_array_header_1_0(member)
            return np.lib.format.read_array_header_2_0(member)
    except _HEADER_DAMAGE as error:
        raise DamagedError(str(error)) from error


class ArchiveReader:
    """Trusts no stated size, checks every CRC, and never unpickles."""

    def __init__(self, file: IO[bytes], name: str) -> None:
        self._name = name
        with _reading_zip():
            self._zip = zipfile.ZipFile(file)
        self._size = file.seek(0, os.SEEK_END)
        self.names = set(self._zip.namelist())

    def _info(self, name: str) -> zipfile.ZipInfo:
        require(name in self.names, name)
        info = self._zip.getinfo(name)
        require(info.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED), name)
        require(not info.flag_bits & _ENCRYPTED, name)
        require(0 <= info.header_offset <= self._size - info.compress_size, name)
        if info.compress_type == zipfile.ZIP_STORED:
            require(info.file_size == info.compress_size, name)
        limits.check_unpacked(self._name, info.file_size, info.compress_size)
        return info

    def text(self, name: str) -> str:
        info = self._info(name)
        with _reading_zip():
            return self._zip.read(info).decode()

    def array(self, name: str, kinds: str) -> Array:
        """`kinds` lists the dtype kinds that are accepted, such as "if".

        It is a private copy. Mapped in place, it would change when the file is written over.
        """
        info = self._info(name)
        with _reading_zip(), self._zip.open(info) as member:
            shape, fortran, dtype = _read_header(member)
            require(dtype.kind in kinds and dtype.itemsize, name)
            require(len(shape) <= 8 and all(0 <= side < 1 << 40 for side in shape), name)
            start = member.tell()
            size = math.prod(shape) * dtype.itemsize
            require(start + size == info.file_size, name)
            try:
                data = _spooled(member)
            except StudioError:  # the temporary folder has no room, but memory may
                member.seek(start)
                data = np.frombuffer(member.read(), np.uint8)
        require(len(data) == size, name)
        return data.view(dtype).reshape(shape, order="F" if fortran else "C")


def _spooled(member: IO[bytes]) -> Array:
    spool = Spool(np.uint8)
    while chunk := member.read(_CHUNK):  # reading to the end checks the CRC
        spool.append(chunk)
    return spool.finish()
