"""The folder of recovery copies: one for each window that has, or had, unsaved work."""

import contextlib
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from PySide6.QtCore import QLockFile

from wvstudio.gui import preferences
from wvstudio.storage.archive import ArchiveReader, DamagedError
from wvstudio.storage.project.manifest import NewerProjectError
from wvstudio.storage.project.reading import read_manifest


@dataclass(frozen=True)
class AbandonedCopy:
    path: Path
    written: datetime

    def title(self) -> str:
        """Of its text. One that cannot be read is still offered, and opening it says why."""
        errors = (OSError, DamagedError, NewerProjectError)
        with contextlib.suppress(*errors), self.path.open("rb") as file:
            if corpus := read_manifest(ArchiveReader(file, str(self.path))).corpus:
                return corpus.origin.title
        return self.path.name


def folder() -> Path:
    return preferences.data_folder() / "recovery"


def make_private_folder() -> None:
    preferences.make_data_folder()
    with contextlib.suppress(OSError):  # writing a copy then fails, and says why
        folder().mkdir(0o700, exist_ok=True)
        folder().chmod(0o700)  # for one that was there


def lock_for(copy: Path) -> QLockFile:
    """A window holds that of its own copy."""
    lock = QLockFile(str(copy.with_suffix(".lock")))
    lock.setStaleLockTime(0)  # stale only once its process is gone
    return lock


def abandoned_copies() -> list[AbandonedCopy]:
    """Those that no open window is using, with the latest first."""
    found = []
    for path in folder().glob("*.wvs"):
        lock = lock_for(path)
        if lock.tryLock(0):
            lock.unlock()
            with contextlib.suppress(OSError):  # another window has just taken it
                found.append(AbandonedCopy(path, datetime.fromtimestamp(path.stat().st_mtime)))
    return sorted(found, key=lambda copy: copy.written, reverse=True)
