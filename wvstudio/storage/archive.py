"""A zip of `.npy` arrays and small files, stored uncompressed so that arrays can be mapped."""

import math
import mmap
import os
import struct
import tokenize
import warnings
import zipfile
import zlib
from typing import IO

import numpy as np

from wvstudio.common import Array
from wvstudio.text import limits
from wvstudio.text.spool import IN_MEMORY_BYTES, Spool

DAMAGE = (
    zipfile.BadZipFile, zlib.error, struct.error, tokenize.TokenError, EOFError, LookupError,
    ValueError, TypeError, AttributeError, ArithmeticError, RuntimeError, SyntaxError,
)  # fmt: skip
"""What reading a damaged or altered archive can raise."""

_CHUNK = 1 << 21
_LOCAL_HEADER, _ZIP64_FIELD, _ALIGNMENT, _PADDING_FIELD = 30, 20, 64, 0xD935
# Windows cannot rename over a mapped file, so there large arrays go to a temporary one.
MAPS_IN_PLACE = os.name != "nt"


def write_array(archive: zipfile.ZipFile, name: str, array: Array) -> None:
    assert archive.fp is not None
    info = zipfile.ZipInfo(name)
    used = archive.fp.tell() + _LOCAL_HEADER + len(name) + _ZIP64_FIELD + 4
    padding = -used % _ALIGNMENT
    info.extra = struct.pack("<HH", _PADDING_FIELD, padding) + bytes(padding)
    array = np.ascontiguousarray(array)
    with archive.open(info, "w", force_zip64=True) as member:
        np.lib.format.write_array_header_1_0(
            member, np.lib.format.header_data_from_array_1_0(array)
        )
        flat = array.reshape(-1).view(np.uint8)
        for start in range(0, len(flat), _CHUNK):
            member.write(flat[start : start + _CHUNK].data)


class ArchiveReader:
    """Trusts no stated size, checks every CRC, and never unpickles."""

    def __init__(self, file: IO[bytes], name: str) -> None:
        self._file = file
        self._name = name
        self._zip = zipfile.ZipFile(file)
        self._size = file.seek(0, os.SEEK_END)
        self.names = self._zip.namelist()

    def _info(self, name: str) -> zipfile.ZipInfo:
        info = self._zip.getinfo(name)
        stored = info.compress_type == zipfile.ZIP_STORED
        if (
            not 0
            <= info.header_offset
            <= self._size - (info.file_size if stored else info.compress_size)
        ):
            raise ValueError(name)
        if not stored and info.compress_type != zipfile.ZIP_DEFLATED:
            raise ValueError(name)
        limits.check_unpacked(self._name, info.file_size, info.compress_size)
        return info

    def read(self, name: str) -> bytes:
        return self._zip.read(self._info(name))

    def array(self, name: str, kinds: str, *, mappable: bool = False) -> Array:
        """`kinds` lists the dtype kinds that are accepted, such as "if"."""
        info = self._info(name)
        with self._zip.open(info) as member, warnings.catch_warnings(action="ignore"):
            modern = np.lib.format.read_magic(member) != (1, 0)
            read_header = (
                np.lib.format.read_array_header_2_0
                if modern
                else np.lib.format.read_array_header_1_0
            )
            shape, fortran, dtype = read_header(member)
            start = member.tell()
            size = math.prod(shape) * dtype.itemsize
            if dtype.kind not in kinds or start + size != info.file_size:
                raise ValueError(name)
            stored = info.compress_type == zipfile.ZIP_STORED
            in_place = mappable and MAPS_IN_PLACE and stored and size > IN_MEMORY_BYTES
            spool = Spool(np.uint8)
            while chunk := member.read(_CHUNK):  # reading to the end checks the CRC
                if not in_place:
                    spool.append(chunk)
        data = self._mapped(info, start, size) if in_place else spool.finish()
        return data.view(dtype).reshape(shape, order="F" if fortran else "C")

    def _mapped(self, info: zipfile.ZipInfo, start: int, size: int) -> Array:
        mapping = mmap.mmap(self._file.fileno(), 0, access=mmap.ACCESS_READ)
        name_size, extra_size = struct.unpack_from("<HH", mapping, info.header_offset + 26)
        offset = info.header_offset + _LOCAL_HEADER + name_size + extra_size + start
        return np.frombuffer(mapping, np.uint8, size, offset)
