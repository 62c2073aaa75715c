"""Keeps a copy of unsaved work while the studio runs, and offers it again after a crash."""

import contextlib
import time
import uuid
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import msgspec
from PySide6.QtCore import QLockFile, QObject, QTimer

from wvstudio.gui import preferences
from wvstudio.gui.files.saving import Saver
from wvstudio.gui.state.studio import Studio
from wvstudio.gui.state.tasks import Task
from wvstudio.i18n import tr
from wvstudio.storage.project.file import open_project, write_copy
from wvstudio.training.merging import Baseline
from wvstudio.training.project import Project

SECONDS = 30
_COST = 30  # a large project is copied so seldom that it takes one part in this many


@dataclass(frozen=True)
class _Details:
    """What a recovery copy knows besides the project."""

    path: str = ""  # of the project's own file
    training: str = ""  # the run to resume
    baseline: Baseline = Baseline()  # what that file held, so that saving still merges rightly


def _lock_for(copy: Path) -> QLockFile:
    lock = QLockFile(str(copy.with_suffix(".lock")))
    lock.setStaleLockTime(0)  # stale only once its process is gone
    return lock


def _delete(*copies: Path) -> None:
    for copy in copies:
        with contextlib.suppress(OSError):
            copy.unlink(missing_ok=True)


class Recovery(QObject):
    def __init__(self, studio: Studio, saver: Saver) -> None:
        super().__init__()
        self._studio = studio
        self._queue = studio.queue
        self._saver = saver
        self._folder = preferences.data_folder() / "recovery"
        self._copy = self._folder / f"{uuid.uuid4().hex}.wvs"
        self._lock = _lock_for(self._copy)
        self._kept: object = None
        self._writing = False
        self._timer = QTimer(self, interval=1000 * SECONDS)
        self._timer.timeout.connect(self.keep)
        self._timer.start()
        studio.document.saved_changed.connect(self._drop_if_needless)

    def _marked_copy(self, project: Project) -> Project:
        live = self._studio.runs.live
        details = _Details(training=live.name if live else "")
        if project.path:
            details = _Details(
                str(project.path), details.training, project.baseline_at(project.path)
            )
        copy = self._studio.so_far(project)
        copy.view["recovery"] = msgspec.to_builtins(details)
        return copy

    def _write(self, copy: Project) -> None:
        with contextlib.suppress(OSError):  # writing then fails, and says why
            self._folder.mkdir(parents=True, exist_ok=True)
        if not self._lock.isLocked():
            self._lock.tryLock(0)
        write_copy(copy, self._copy)

    def keep(self) -> None:
        studio = self._studio
        state = (studio.document.changes, studio.runs.live and studio.runs.live.revision)
        project = studio.document.project
        if self._writing or not project or not studio.has_unsaved_work or state == self._kept:
            return
        copy = self._marked_copy(project)
        self._kept = state
        self._writing = True

        def work(_: Task) -> float:
            started = time.monotonic()
            self._write(copy)
            return time.monotonic() - started

        def after() -> None:
            self._writing = False
            self._drop_if_needless()

        studio.tasks.start(
            "",
            work,
            lambda seconds: self._timer.setInterval(int(1000 * max(SECONDS, _COST * seconds))),
            failed=lambda error: studio.messages.remarked.emit(str(error)),
            after=after,
            cancellable=False,
        )

    def _drop_if_needless(self) -> None:
        if not self._studio.has_unsaved_work and not self._writing:
            self._discard(self._copy)

    def _discard(self, copy: Path) -> None:
        """Deleting a large file can take half a second, so here it only gets out of the way."""
        with contextlib.suppress(OSError):  # as when there is none
            copy.replace(self._folder / f"{uuid.uuid4().hex}.waste")
        self._delete_waste()

    def _delete_waste(self) -> None:
        """With any that a killed studio left behind."""
        if waste := list(self._folder.glob("*.waste")):
            self._studio.tasks.start("", lambda _: _delete(*waste), cancellable=False)

    def close(self, *, keep: bool) -> None:
        """`keep` is for an end that the user did not choose, such as logging out."""
        self._timer.stop()
        project = self._studio.document.project
        if keep and project and self._studio.has_unsaved_work:
            self._write(self._marked_copy(project))
        else:
            _delete(self._copy)
        self._lock.unlock()

    def offer(self) -> None:
        self._delete_waste()
        for copy in sorted(self._folder.glob("*.wvs"), key=lambda path: -path.stat().st_mtime):
            lock = _lock_for(copy)
            if lock.tryLock(0):  # no other window is using it
                lock.unlock()
                self._studio.messages.tell(
                    tr(
                        "The studio did not close properly last time, and there is unsaved work from then."
                    ),
                    {
                        tr("Recover and resume"): partial(
                            self._saver.confirm_leaving, partial(self._recover, copy)
                        ),
                        tr("Discard"): partial(self._discard, copy),
                    },
                )
                return

    def _recover(self, copy: Path) -> None:
        def done(project: Project) -> None:
            details = msgspec.convert(project.view.pop("recovery", {}), _Details)
            project.path = None
            project.baselines = {}
            if details.path:
                project.mark_saved(details.path, details.baseline)
            self._studio.open(project, unsaved=True)
            self._lock.tryLock(0)
            copy.replace(self._copy)
            if details.training in project.names:
                self._queue.train_further(project.run(details.training), 0)

        self._studio.tasks.start(tr("Opening"), lambda _: open_project(copy), done)
