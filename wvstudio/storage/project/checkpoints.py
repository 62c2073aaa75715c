"""Checkpoints: files beside a project, with work that is not in it yet.

Each command has a file of its own, and holds its lock while it runs. So one command never
overwrites another's, and a checkpoint whose lock is free has been abandoned.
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

_USUAL_CHECKPOINTS = 10


class Checkpoint:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock = Lock(path)

    def take(self) -> bool:
        """False if a running command has it."""
        try:
            return self._lock.acquire()
        except OSError as error:
            raise cannot_write(self.path, error) from None

    def take_to_read(self) -> bool:
        """Where no lock can be made, as in a read-only folder, no running command has made one."""
        try:
            return self._lock.acquire()
        except OSError:
            return True

    def release(self) -> None:
        self._lock.release()

    def remove(self) -> None:
        with contextlib.suppress(OSError):  # left behind, it is recognised as old news
            self.path.unlink()


def _names(project_path: str | os.PathLike[str]) -> Iterator[str]:
    first = f"{os.fspath(project_path)}{CHECKPOINT}"
    return itertools.chain([first], (f"{first}-{number}" for number in itertools.count(2)))


def remove_stale_locks(project_path: str | os.PathLike[str]) -> None:
    """Those of checkpoints that are gone. Letting go of a lock removes its file."""
    for name in itertools.islice(_names(project_path), _USUAL_CHECKPOINTS):
        lock = Lock(name)
        with contextlib.suppress(OSError):
            if lock.path.exists() and lock.acquire():
                lock.release()


def new_checkpoint(project_path: str | os.PathLike[str]) -> Checkpoint:
    """Takes the first unused of NAME.checkpoint, NAME.checkpoint-2 and so on."""
    names = _names(project_path)
    while True:
        checkpoint = Checkpoint(Path(next(names)))
        if checkpoint.take():
            if not checkpoint.path.exists():
                return checkpoint
            checkpoint.release()


def abandoned_checkpoints(project_path: str | os.PathLike[str]) -> Iterator[Checkpoint]:
    """The latest first. Each is taken while the caller looks at it."""
    first = glob.escape(f"{os.fspath(project_path)}{CHECKPOINT}")
    times = {}
    for path in glob.glob(first) + glob.glob(f"{first}-*"):
        with contextlib.suppress(FileNotFoundError):  # its command has just ended
            times[path] = os.path.getmtime(path)
    for path in sorted(times, key=times.__getitem__, reverse=True):
        checkpoint = Checkpoint(Path(path))
        if checkpoint.take_to_read():
            try:
                if checkpoint.path.exists():
                    yield checkpoint
            finally:
                checkpoint.release()
