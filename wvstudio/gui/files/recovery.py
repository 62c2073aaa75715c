"""Keeps a copy of unsaved work while the studio runs, and offers it again after a crash."""

import contextlib
import logging
import threading
import time
import uuid
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import msgspec
from PySide6.QtCore import QObject, QTimer

from wvstudio.errors import StudioError
from wvstudio.gui.files import recovery_copies
from wvstudio.gui.files.saving import Saver
from wvstudio.gui.state.messages import Buttons
from wvstudio.gui.state.studio import Studio
from wvstudio.gui.state.tasks import Task
from wvstudio.i18n import tr
from wvstudio.storage.project.file import open_project, write_copy
from wvstudio.training.merging import Baseline
from wvstudio.training.project import ProjectData

SECONDS = 30
_COST = 30  # a large project is copied so seldom that it takes one part in this many


@dataclass(frozen=True)
class _Details:
    """What a recovery copy knows besides the project."""

    path: str = ""  # of the project's own file
    training: str = ""  # the run to resume
    baseline: Baseline = Baseline()  # what that file held, so that saving still merges rightly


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
        self._folder = recovery_copies.folder()
        self._copy = self._folder / f"{uuid.uuid4().hex}.wvs"
        self._lock = recovery_copies.lock_for(self._copy)
        self._one_writer = threading.Lock()
        self._kept: object = None
        self._writing = False
        self._timer = QTimer(self, interval=1000 * SECONDS)
        self._timer.timeout.connect(self.keep)
        self._timer.start()
        studio.document.saved_changed.connect(self._drop_if_needless)

    def _marked_copy(self, project: ProjectData) -> ProjectData:
        details = _Details(training=self._studio.runs.live_name)
        if project.path:
            details = _Details(
                str(project.path), details.training, project.baseline_at(project.path)
            )
        copy = self._studio.so_far(project)
        copy.view["recovery"] = msgspec.to_builtins(details)
        return copy

    def _write(self, copy: ProjectData) -> None:
        with self._one_writer:
            recovery_copies.make_private_folder()
            if not self._lock.isLocked():
                self._lock.tryLock(0)
            write_copy(copy, self._copy)

    def keep_at_once(self) -> None:
        """For when the program may end in a moment."""
        studio = self._studio
        studio.queue.poll()  # for the latest state of a run in training
        studio.document.check_file()
        if studio.document.project and studio.has_unsaved_work:
            try:
                self._write(self._marked_copy(studio.document.project))
            except StudioError as error:  # the copy before it stays
                logging.getLogger("wvstudio").error(error)

    def keep(self) -> None:
        studio = self._studio
        studio.document.check_file()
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

        def failed(error: StudioError) -> None:
            self._kept = None  # so that it is tried again
            studio.messages.remarked.emit(str(error))

        def after() -> None:
            self._writing = False
            self._drop_if_needless()

        studio.tasks.start(
            "",
            work,
            lambda seconds: self._timer.setInterval(int(1000 * max(SECONDS, _COST * seconds))),
            failed=failed,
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
        """`keep` is for an end that the user did not choose, such as a closed terminal."""
        self._timer.stop()
        if keep:
            self.keep_at_once()
        if not (keep and self._studio.has_unsaved_work):
            _delete(self._copy)
        self._lock.unlock()

    def offer(self, number: int = 0) -> bool:
        """Offers the copies that other windows left, one at a time. False if there is none."""
        recovery_copies.make_private_folder()
        self._delete_waste()
        copies = recovery_copies.abandoned_copies()
        if not copies:
            return False
        number %= len(copies)
        copy = copies[number]
        text = tr(
            "There is unsaved work on {title} from {time}, when the studio did not close properly.",
            title=copy.title(),
            time=f"{copy.written:%Y-%m-%d %H:%M}",
        )
        actions: Buttons = {
            tr("Recover and resume"): partial(self._choose, copy.path),
            tr("Discard"): partial(self._refuse, copy.path, number),
        }
        if len(copies) > 1:
            text += f" ({number + 1} / {len(copies)})"
            actions[tr("Next copy")] = partial(self.offer, number + 1)
        self._studio.messages.offer(text, actions)
        return True

    def look_again(self) -> None:
        if not self.offer():
            self._studio.messages.tell(tr("There is no unsaved work to recover."))

    def _refuse(self, copy: Path, number: int) -> None:
        self._discard(copy)
        self.offer(number)

    def _choose(self, copy: Path) -> None:
        self._saver.confirm_leaving(partial(self._recover, copy))

    def _recover(self, copy: Path) -> None:
        changes = self._studio.document.changes

        def arrived(project: ProjectData) -> None:
            if self._studio.document.changes == changes:
                self._take_over(copy, project)
            else:  # work was done while it was being read
                self._saver.confirm_leaving(partial(self._take_over, copy, project))

        def failed(error: StudioError) -> None:
            self.offer()
            self._studio.messages.complain(error)

        self._studio.tasks.start(
            tr("Opening"), lambda _: open_project(copy), arrived, failed=failed
        )

    def _take_over(self, copy: Path, project: ProjectData) -> None:
        details = msgspec.convert(project.view.pop("recovery", {}), _Details)
        project.path = None
        project.baselines = {}
        if details.path:
            project.mark_saved(details.path, details.baseline)
        self._studio.open(project, unsaved=True)
        self._lock.tryLock(0)
        with self._one_writer, contextlib.suppress(OSError):  # another window may have taken it too
            copy.replace(self._copy)
        if details.training in project.names:
            self._queue.train_further(project.run(details.training), 0)
        self.offer()
