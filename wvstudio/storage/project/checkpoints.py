"""Checkpoints: files with work that is not saved yet, for recovering from a crash.

Each program has a file of its own, and holds its lock while it runs. So one program never
overwrites another's, and a checkpoint whose lock is free has been abandoned.

A command's checkpoint lies beside the project, and holds only what the project lacks. A window's
(its "recovery copy") lies in the data folder, and holds the whole project. They cannot be alike:
a window's project may have no file, and its unsaved work includes deletions, renames and word lists.
"""

import contextlib
import glob
import itertools
import os
from collections.abc import Iterator
from pathlib import Path

from wvstudio.errors import cannot_write
from wvstudio.storage.locks import Lock
from wvstudio.storage.project.file import CHECKPOINT


class Checkpoint:
    def __init__(self, path: Path, written: float = 0) -> None:
        self.path = path
        self.written = written  # the file's time, if it was found abandoned
        self.lock = Lock(path)

    def claim(self) -> bool:
        """False if a running program has it."""
        try:
            return self.lock.acquire()
        except OSError:  # as in a read-only folder, where no other program has made a lock either
            return True

    def delete(self) -> None:
        if self.claim():
            with contextlib.suppress(OSError):  # it is then offered again, or seen to be redundant
                self.path.unlink()
            self.lock.release()


def new_checkpoint(project_path: str | os.PathLike[str]) -> Checkpoint:
    """Locks the first unused of NAME.checkpoint, NAME.checkpoint-2 and so on."""
    suffixes = (f"-{number}" if number > 1 else "" for number in itertools.count(1))
    while True:
        checkpoint = Checkpoint(Path(f"{os.fspath(project_path)}{CHECKPOINT}{next(suffixes)}"))
        try:
            if checkpoint.lock.acquire() and not checkpoint.path.exists():
                return checkpoint
        except OSError as error:
            raise cannot_write(checkpoint.path, error) from None
        checkpoint.lock.release()


def abandoned(folder: Path, *patterns: str) -> Iterator[Checkpoint]:
    """The latest first. Each is locked while the caller looks at it."""
    found = []
    for path in itertools.chain(*map(folder.glob, patterns)):
        with contextlib.suppress(FileNotFoundError):  # its program has just ended
            found.append(Checkpoint(path, path.stat().st_mtime))
    for checkpoint in sorted(found, key=lambda each: each.written, reverse=True):
        try:
            if checkpoint.claim() and checkpoint.path.exists():
                yield checkpoint
        finally:
            checkpoint.lock.release()


def abandoned_beside(project_path: str | os.PathLike[str]) -> Iterator[Checkpoint]:
    first = glob.escape(Path(project_path).name) + CHECKPOINT
    return abandoned(Path(project_path).parent, first, f"{first}-*")
