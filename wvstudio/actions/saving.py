"""Saves a project, and keeps a command's work safe until it is saved."""

import contextlib
import os
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from wvstudio.actions import signal_handling
from wvstudio.actions.resuming import remove_old_checkpoints
from wvstudio.analysis.metrics import slow_outcomes
from wvstudio.common import Progress, new_identity, shell_word
from wvstudio.errors import StudioError
from wvstudio.i18n import tr
from wvstudio.storage.atomic import check_writable
from wvstudio.storage.locks import remove_stale_locks
from wvstudio.storage.project.checkpoints import Checkpoint, new_checkpoint
from wvstudio.storage.project.file import CHECKPOINT, save_project, write_checkpoint
from wvstudio.storage.protection import is_source
from wvstudio.training.contents import ProjectContents
from wvstudio.training.project import ProjectData

CHECKPOINT_SECONDS = 60
_CHECKPOINT_COST = 20  # a large one is written less often, to take at most 1/20 of the time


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
            self._checkpoint.lock.release()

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
            self._checkpoint.delete()

    def _own_checkpoint(self) -> Path:
        self._checkpoint = self._checkpoint or new_checkpoint(self._path)
        return self._checkpoint.path

    def _rescue(self) -> str:
        """Writes the unsaved work wherever it fits, and says how to get it back."""
        file = shell_word(self._path)
        with contextlib.suppress(StudioError):
            return tr(
                "The new work is kept in {copy}. When there is room: wvstudio train {file} --resume",
                copy=self._rescue_to(self._own_checkpoint()),
                file=file,
            )
        with contextlib.suppress(StudioError, OSError):  # this folder may be on another disk
            name = f"{Path(self._path).name}{CHECKPOINT}-{new_identity()[:8]}"
            return tr(
                "The new work is kept in {copy}. Move that beside the project, and then: "
                "wvstudio train {file} --resume",
                copy=self._rescue_to(Path(tempfile.gettempdir(), name)),
                file=file,
            )
        return tr("No rescue copy of the new work could be written either.")

    def _rescue_to(self, target: Path) -> Path:
        unsaved = self._project.unsaved_part(self._path)
        try:
            write_checkpoint(unsaved, target, self._path)
        except StudioError:
            if os.path.realpath(self._path) not in self._project.baselines:
                raise  # no file has the text, so it cannot be left out
            write_checkpoint(unsaved, target, self._path, with_text=False)
        return target


def save_uninterrupted(project: ProjectData, path: str | os.PathLike[str]) -> None:
    """For a command whose change is already made. A signal waits until it is saved."""
    with (
        contextlib.closing(Checkpointer(project, path)) as checkpointer,
        signal_handling.deferring(signal_handling.ending_signals()),
    ):
        checkpointer.save()


def _model_work(contents: ProjectContents) -> int:
    """How much a pretrained model has done for it: the passages read, and the runs scored."""
    return len(contents.passage_vectors) + sum(bool(slow_outcomes(run)) for run in contents.runs)


@contextlib.contextmanager
def saving_model_work(
    contents: ProjectContents, progress: Progress, warn: Callable[[str], object]
) -> Iterator[Progress]:
    """For a command: saves what a pretrained model works out, on the way and however it ends.

    It yields the progress function to use. That can be done again, so a failure is only a warning.
    """
    saved = _model_work(contents)
    due = time.monotonic() + CHECKPOINT_SECONDS
    has_failed = False

    def keep() -> None:
        nonlocal saved, due, has_failed
        if not isinstance(contents, ProjectData) or not (contents.path and contents.path.exists()):
            return
        if has_failed or _model_work(contents) == saved:
            return
        started = time.monotonic()
        try:
            with signal_handling.deferring(signal_handling.ending_signals()) as interrupted:
                # A copy, so that what others have saved does not arrive in the middle of the work.
                save(contents.copy(), contents.path)
        except StudioError as error:
            has_failed = True
            warn(
                tr("The pretrained model will have to read again next time: {reason}", reason=error)
            )
        saved = _model_work(contents)
        cost = time.monotonic() - started
        due = time.monotonic() + max(CHECKPOINT_SECONDS, _CHECKPOINT_COST * cost)
        if interrupted():
            raise KeyboardInterrupt

    def progress_and_keep(share: float) -> None:
        progress(share)
        if time.monotonic() > due:
            keep()

    try:
        yield progress_and_keep
    finally:
        keep()
