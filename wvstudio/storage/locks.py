"""An advisory lock on a file, across processes and users. The lock file exists only while held."""

import contextlib
import errno
import hashlib
import os
import sys
import time
import weakref
from collections.abc import Callable
from functools import partial
from pathlib import Path

Release = Callable[[], None]

_POLL_SECONDS = 0.05
_NEW_SECONDS = 2  # a younger lock file may be waiting for its creator's chmod


class Lock:
    """The lock file is beside its target, so that it also works across machines sharing a folder."""

    def __init__(self, target: str | os.PathLike[str]) -> None:
        real = Path(os.path.realpath(target))
        name = hashlib.sha256(os.fsencode(real.name)).hexdigest()[:12]
        self.path = real.with_name(f".wvstudio-{name}.lock")
        self._release: Callable[[], object] | None = None

    def acquire(self, seconds: float = 0) -> bool:
        """False if another process still holds it after that long."""
        deadline = time.monotonic() + seconds
        while not self._release:
            if release := _try_lock(self.path):
                self._release = weakref.finalize(self, release)  # at the latest on exit
            elif time.monotonic() >= deadline:
                return False
            else:
                time.sleep(_POLL_SECONDS)
        return True

    def release(self) -> None:
        if self._release:
            self._release()
        self._release = None


def remove_stale_locks(beside: str | os.PathLike[str]) -> None:
    """Those that killed programs left in a file's folder. Releasing a lock removes its file."""
    for path in Lock(beside).path.parent.glob(".wvstudio-*.lock"):
        with contextlib.suppress(OSError):
            if os.access(path, os.W_OK) and (release := _try_lock(path)):
                release()


def _try_filelock(path: Path, *, soft: bool = False) -> Release | None:
    import filelock  # slow to import, and most commands only read

    lock = (filelock.SoftFileLock if soft else filelock.FileLock)(path, thread_local=False)
    try:
        lock.acquire(timeout=0)
    except TimeoutError:
        return None
    return lock.release


if sys.platform == "win32":
    _try_lock = _try_filelock
else:
    import fcntl

    # On POSIX, filelock leaves its lock file behind, and cannot take one that another user left.

    def _try_lock(path: Path) -> Release | None:
        while True:
            descriptor = _open(path)
            if descriptor is None:
                if _remove_foreign(path):
                    continue
                return None
            with contextlib.ExitStack() as unless_held:
                unless_held.callback(os.close, descriptor)
                try:
                    fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
                except (BlockingIOError, PermissionError):
                    return None
                except OSError as error:
                    if error.errno == errno.ENOSYS:  # as on some clusters' disks
                        path.unlink(missing_ok=True)
                        return _try_filelock(path.with_suffix(".soft-lock"), soft=True)
                    if error.errno != errno.EBADF:  # NFS locks only what is open for writing
                        raise
                    if _is_free(descriptor) and _remove_foreign(path):
                        continue
                    return None
                if _is_at(path, descriptor):  # or else its last holder has just removed it
                    unless_held.pop_all()
                    return partial(_unlock, path, descriptor)

    def _open(path: Path) -> int | None:
        """Opens or creates the lock file. None if it is another user's, and unreadable."""
        while True:
            with contextlib.suppress(FileNotFoundError):
                for access in (os.O_RDWR, os.O_RDONLY):
                    try:
                        return os.open(path, access | os.O_NOFOLLOW)
                    except OSError as error:
                        if error.errno not in (errno.EACCES, errno.EPERM, errno.EROFS):
                            raise
                return None
            with contextlib.suppress(FileExistsError):
                descriptor = os.open(path, os.O_RDWR | os.O_CREAT | os.O_EXCL, 0o666)
                with contextlib.suppress(OSError):  # some disks have no modes
                    os.fchmod(descriptor, 0o666)  # it is empty, and a kill may leave it to others
                return descriptor

    def _is_free(descriptor: int) -> bool:
        try:
            fcntl.flock(descriptor, fcntl.LOCK_SH | fcntl.LOCK_NB)
        except (BlockingIOError, PermissionError):
            return False
        return True

    def _is_at(path: Path, descriptor: int) -> bool:
        try:
            return os.path.samestat(path.lstat(), os.fstat(descriptor))
        except FileNotFoundError:
            return False

    def _remove_foreign(path: Path) -> bool:
        """Removes another user's lock file that this one cannot lock. True if it is gone."""
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            # One at a time, or the second would remove the file that the first has made since.
            with contextlib.suppress(OSError):
                fcntl.flock(folder, fcntl.LOCK_EX)
            if time.time() - path.lstat().st_mtime < _NEW_SECONDS:
                return False
            if not os.access(path, os.W_OK):
                path.unlink()
                return True
            return False
        except FileNotFoundError:
            return True
        finally:
            os.close(folder)

    def _unlock(path: Path, descriptor: int) -> None:
        """Unlinks first, so that a waiter with the old file open sees that it is stale."""
        with contextlib.suppress(OSError):  # in a read-only folder it stays, and does no harm
            if _is_at(path, descriptor):
                path.unlink()
        os.close(descriptor)
