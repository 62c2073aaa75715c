"""Every file is written beside its target and then renamed, so a failure leaves the old one whole."""

import contextlib
import errno
import glob
import hashlib
import os
import shutil
import time
import uuid
from collections.abc import Iterator
from pathlib import Path
from typing import IO, TYPE_CHECKING

from wvstudio.errors import FileInUseError, cannot_write

if TYPE_CHECKING:
    from filelock import BaseFileLock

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
    """Fails now, and not after an hour of training."""
    try:
        part = _part_beside(_real_target(path))
        part.touch()
        part.unlink()
    except OSError as error:
        raise cannot_write(path, error) from None


def lock_for(path: str | os.PathLike[str]) -> "BaseFileLock":
    """It lies beside the file, so that it also holds between machines that share a folder."""
    import filelock  # slow to import, and most commands only read

    real = Path(os.path.realpath(path))
    name = hashlib.sha256(os.fsencode(real.name)).hexdigest()[:12]
    return filelock.FileLock(real.with_name(f".wvstudio-{name}.lock"), thread_local=False)


@contextlib.contextmanager
def replacing(path: str | os.PathLike[str]) -> Iterator[IO[bytes]]:
    try:
        target = _real_target(path)
        _remove_abandoned(target)
        part = _part_beside(target)
        try:
            with part.open("xb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, part)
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
    """What a killed program left an hour or more ago."""
    for part in target.parent.glob(f".{glob.escape(target.name[:40])}.*{_PART}"):
        with contextlib.suppress(OSError):
            if time.time() - part.stat().st_mtime > 3600:
                part.unlink()
