"""Every file is written beside its target and then renamed, so a failure leaves the old one whole."""

import contextlib
import errno
import glob
import os
import time
import uuid
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import IO

from wvstudio.errors import FileInUseError, cannot_write
from wvstudio.storage.permissions import PRIVATE, copy_permissions

_PART = ".wvstudio-part"
_OPEN_FILES_ARE_LOCKED = os.name == "nt"


def _real_target(path: str | os.PathLike[str]) -> Path:
    target = Path(os.path.realpath(path))  # write through a link, not over it
    if target.is_dir():
        raise IsADirectoryError(errno.EISDIR, os.strerror(errno.EISDIR))
    if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
    return target


def _part_beside(target: Path) -> Path:
    return target.with_name(f".{target.name[:40]}.{uuid.uuid4().hex[:8]}{_PART}")


def check_writable(path: str | os.PathLike[str]) -> None:
    """Fails early, and not after an hour of training."""
    try:
        part = _part_beside(_real_target(path))
        part.touch()
        part.unlink()
    except OSError as error:
        raise cannot_write(path, error) from None


@contextlib.contextmanager
def replacing(
    path: str | os.PathLike[str], *, private: bool = False, like: Path | None = None
) -> Iterator[IO[bytes]]:
    """It keeps the old file's permissions, unless it is to be `private` or `like` another file."""
    try:
        target = _real_target(path)
        _remove_abandoned(target)
        part = _part_beside(target)
        original = like or (target if target.exists() and not private else None)
        mode = PRIVATE if private or original else 0o666
        try:
            with open(part, "xb", opener=partial(os.open, mode=mode)) as file:
                yield file
                file.flush()
                if original:
                    with contextlib.suppress(FileNotFoundError):  # deleted meanwhile
                        copy_permissions(original, file.fileno())
                os.fsync(file.fileno())
            _rename(part, target)
        finally:
            part.unlink(missing_ok=True)
    except OSError as error:
        raise cannot_write(path, error) from None


def write_bytes(path: str | os.PathLike[str], data: bytes) -> None:
    with replacing(path) as file:
        file.write(data)


def write_text(path: str | os.PathLike[str], text: str, encoding: str = "utf-8") -> None:
    write_bytes(path, text.encode(encoding, "replace"))


def _rename(part: Path, target: Path) -> None:
    if not _OPEN_FILES_ARE_LOCKED:
        return os.replace(part, target)
    for _ in range(20):  # a virus scanner or an indexer soon lets go
        try:
            return os.replace(part, target)
        except PermissionError:
            time.sleep(0.1)
    raise FileInUseError  # the part was written beside it, so the folder is not to blame


def _remove_abandoned(target: Path) -> None:
    """Temporary files that a killed program left an hour or more ago."""
    for part in target.parent.glob(f".{glob.escape(target.name[:40])}.*{_PART}"):
        with contextlib.suppress(OSError):
            if time.time() - part.stat().st_mtime > 3600:
                part.unlink()
