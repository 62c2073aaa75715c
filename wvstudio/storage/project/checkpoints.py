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
from wvstudio.storage.atomic import lock_for
from wvstudio.storage.project.file import CHECKPOINT


class Checkpoint:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock = lock_for(path)

    def take(self) -> bool:
        """False if a running command has it."""
        try:
            self._lock.acquire(timeout=0)
        except TimeoutError:
            return False
        except OSError as error:
            raise cannot_write(self.path, error) from None
        return True

    def release(self) -> None:
        self._lock.release()

    def remove(self) -> None:
        with contextlib.suppress(OSError):  # left behind, it is recognised as old news
            self.path.unlink()


def new_checkpoint(project_path: str | os.PathLike[str]) -> Checkpoint:
    """Takes the first unused of NAME.checkpoint, NAME.checkpoint-2 and so on."""
    first = f"{os.fspath(project_path)}{CHECKPOINT}"
    names = itertools.chain([first], (f"{first}-{number}" for number in itertools.count(2)))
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
        if checkpoint.take():
            try:
                if checkpoint.path.exists():
                    yield checkpoint
            finally:
                checkpoint.release()
