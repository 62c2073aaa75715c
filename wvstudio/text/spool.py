"""An array that grows on disk once it is large, so that memory stays level."""

import contextlib
import mmap
import sys
import tempfile
from typing import cast

import numpy as np

from wvstudio.common import Array
from wvstudio.errors import cannot_write

IN_MEMORY_BYTES = 16 << 20


def page_out(array: Array) -> None:
    """If a spool's file holds it, gives back its memory until it is next read."""
    owner = array.base
    while isinstance(owner, np.ndarray) and not isinstance(owner.base, mmap.mmap):
        owner = owner.base
    # Only a shared mapping keeps what was written to it. Windows has no such advice.
    if isinstance(owner, np.memmap) and owner.mode == "r+" and hasattr(mmap, "MADV_DONTNEED"):
        cast(mmap.mmap, owner.base).madvise(mmap.MADV_DONTNEED)


def return_free_memory() -> None:
    """Linux's C library keeps what a program has freed, unless it is told."""
    if sys.platform == "linux":
        import ctypes

        with contextlib.suppress(AttributeError):  # musl has no such call
            ctypes.CDLL(None).malloc_trim(0)


class Spool:
    def __init__(self, dtype: type) -> None:
        self._dtype = np.dtype(dtype)
        self._file = tempfile.SpooledTemporaryFile(IN_MEMORY_BYTES)  # noqa: SIM115 (see finish)

    def __len__(self) -> int:
        return self._file.tell() // self._dtype.itemsize

    def __del__(self) -> None:
        with contextlib.suppress(OSError):  # a full disk, which was reported on writing
            self._file.close()

    def append(self, values: Array | bytes) -> None:
        try:
            self._file.write(
                values if isinstance(values, bytes) else values.astype(self._dtype, copy=False).data
            )
        except OSError as error:
            raise cannot_write(tempfile.gettempdir(), error) from None

    def truncate(self, length: int) -> None:
        self._file.seek(length * self._dtype.itemsize)
        self._file.truncate()

    def finish(self) -> Array:
        """The whole array, writable. A mapping outlives its file, which has no name."""
        try:
            self._file.flush()
        except OSError as error:
            raise cannot_write(tempfile.gettempdir(), error) from None
        with self._file as file:
            if file.tell() > IN_MEMORY_BYTES:
                return np.asarray(np.memmap(file, self._dtype, "r+", shape=len(self)))
            values = np.empty(len(self), self._dtype)
            file.seek(0)
            file.readinto(values.data)
            return values
