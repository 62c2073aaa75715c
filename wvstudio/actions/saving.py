"""Saves a project, and keeps a command's work safe until it is saved."""

import contextlib
import os
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from wvstudio.actions.resuming import remove_old_checkpoints
from wvstudio.common import new_identity, shell_word
from wvstudio.errors import StudioError
from wvstudio.i18n import tr
from wvstudio.storage.atomic import check_writable
from wvstudio.storage.project.checkpoints import Checkpoint, new_checkpoint, remove_stale_locks
from wvstudio.storage.project.file import CHECKPOINT, save_project, write_checkpoint
from wvstudio.storage.protection import is_source
from wvstudio.training.project import ProjectData

CHECKPOINT_SECONDS = 60
_CHECKPOINT_COST = 20  # a large one is written so seldom that it takes one part in this many


def _check_saving(project: ProjectData, path: str | os.PathLike[str]) -> None:
    """Fails now, and not after an hour of training."""
    check_writable(path)
    if os.path.realpath(path) not in project.baselines and is_source(path, project):
        raise StudioError(
            tr(
                "{file} is the text itself, or another source of this work. Choose another name for the project.",
                file=path,
            )
        )


def save(project: ProjectData, path: str | os.PathLike[str], *, overwrite: bool = False) -> None:
    """Unless `overwrite`, what other programs have saved there is merged into `project`."""
    _check_saving(project, path)
    save_project(project, path, overwrite=overwrite)
    remove_old_checkpoints(project, path)
    remove_stale_locks(path)


class Checkpointer:
    """For a command, whose work would end with it: checkpoints on the way, and a rescue copy."""

    def __init__(
        self,
        project: ProjectData,
        path: str | os.PathLike[str],
        *,
        overwrite: bool = False,
        seconds: float = CHECKPOINT_SECONDS,
    ) -> None:
        _check_saving(project, path)
        self._project = project
        self._path = path
        self._overwrite = overwrite
        self._seconds = seconds
        self._due = time.monotonic() + seconds
        self._checkpoint: Checkpoint | None = None

    def close(self) -> None:
        if self._checkpoint:
            self._checkpoint.release()

    @property
    def is_due(self) -> bool:
        return time.monotonic() > self._due

    def checkpoint(self, so_far: ProjectData) -> str | None:
        """`so_far` is a copy of the project with the work as it stands. Returns any warning."""
        started = time.monotonic()
        try:
            write_checkpoint(so_far.unsaved_part(self._path), self._own_checkpoint(), self._path)
            remove_old_checkpoints(so_far, self._path)  # such as the one that this run came from
        except StudioError as error:  # no reason to stop the work itself
            return tr("No checkpoint was kept: {reason}", reason=error)
        finally:
            cost = time.monotonic() - started
            self._due = time.monotonic() + max(self._seconds, _CHECKPOINT_COST * cost)
        return None

    def save(self) -> None:
        try:
            save(self._project, self._path, overwrite=self._overwrite)
        except StudioError as error:
            raise StudioError(f"{error}\n{self._rescue()}") from None
        if self._checkpoint:
            self._checkpoint.remove()

    def _own_checkpoint(self) -> Path:
        self._checkpoint = self._checkpoint or new_checkpoint(self._path)
        return self._checkpoint.path

    def _rescue_places(self) -> Iterator[Path]:
        """Beside the project, and then in the temporary folder, which may be on another disk."""
        with contextlib.suppress(StudioError):
            yield self._own_checkpoint()
        with contextlib.suppress(OSError):
            name = f"{Path(self._path).name}{CHECKPOINT}-{new_identity()[:8]}"
            yield Path(tempfile.gettempdir(), name)

    def _rescue(self) -> str:
        """Writes the unsaved work wherever it fits, and says how to get it back."""
        unsaved = self._project.unsaved_part(self._path)
        file_has_the_text = os.path.realpath(self._path) in self._project.baselines
        for place in self._rescue_places():
            for with_text in (True, False) if file_has_the_text else (True,):
                with contextlib.suppress(StudioError):
                    write_checkpoint(unsaved, place, self._path, with_text=with_text)
                    return self._way_back(place)
        return tr("No rescue copy of the new work could be written either.")

    def _way_back(self, place: Path) -> str:
        if self._checkpoint and place == self._checkpoint.path:
            return tr(
                "The new work is kept in {copy}. When there is room: wvstudio train {file} --resume",
                copy=place,
                file=shell_word(self._path),
            )
        return tr(
            "The new work is kept in {copy}. Move that beside the project, and then: "
            "wvstudio train {file} --resume",
            copy=place,
            file=shell_word(self._path),
        )
