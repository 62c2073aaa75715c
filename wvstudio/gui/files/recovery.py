"""Checkpoints the window's unsaved work, and offers what crashed windows and commands have left."""

import contextlib
import logging
import threading
import time
from dataclasses import dataclass
from functools import partial

import msgspec
from PySide6.QtCore import QObject, QTimer

from wvstudio.actions import resuming
from wvstudio.common import new_identity
from wvstudio.errors import StudioError
from wvstudio.gui import preferences
from wvstudio.gui.files.saving import Saver
from wvstudio.gui.state.messages import Buttons, Notice
from wvstudio.gui.state.studio import Studio
from wvstudio.gui.state.tasks import LatestTask
from wvstudio.i18n import join_list, tr
from wvstudio.storage.project.checkpoints import Checkpoint, abandoned
from wvstudio.storage.project.file import open_project, title_of, write_copy
from wvstudio.training.merging import Baseline
from wvstudio.training.project import ProjectData

_SECONDS = 30
_COST = 30  # a large project is written less often, to take at most 1/30 of the time


@dataclass(frozen=True)
class _Session:
    """What a window's checkpoint holds besides the project."""

    path: str = ""  # of the project's own file
    training: str = ""  # the run to resume
    baseline: Baseline = Baseline()  # what that file held, so that saving still merges rightly


class Recovery(QObject):
    def __init__(self, studio: Studio, saver: Saver) -> None:
        super().__init__()
        self._studio = studio
        self._saver = saver
        self._folder = preferences.data_folder() / "recovery"
        self._own: Checkpoint | None = None  # None while there is nothing to lose
        self._one_writer = threading.Lock()
        self._written_state: object = None
        self._from_commands: dict[Checkpoint, ProjectData] = {}  # beside the open project
        self._looking = LatestTask(studio.tasks)
        self._timer = QTimer(self, interval=1000 * _SECONDS)
        self._timer.timeout.connect(self.keep)
        self._timer.start()
        studio.document.saved_changed.connect(self._drop_if_saved)
        studio.document.opened.connect(partial(self.look_again, quietly=True))

    # This window's own checkpoint.

    def _snapshot(self) -> tuple[Checkpoint, ProjectData] | None:
        """Where to write, and what. None if there is nothing to lose."""
        self._studio.document.check_file()
        project = self._studio.document.project
        if not (project and self._studio.has_unsaved_work):
            return None
        baseline = project.baseline_at(project.path) if project.path else Baseline()
        session = _Session(str(project.path or ""), self._studio.runs.live_name, baseline)
        copy = self._studio.so_far(project)
        copy.view["recovery"] = msgspec.to_builtins(session)
        self._own = self._own or Checkpoint(self._folder / f"{new_identity()}.wvs")
        return self._own, copy

    def _make_folder_private(self) -> None:
        preferences.make_data_folder()
        with contextlib.suppress(OSError):  # writing then fails, and says why
            self._folder.mkdir(0o700, exist_ok=True)
            self._folder.chmod(0o700)

    def _write(self, checkpoint: Checkpoint, copy: ProjectData) -> float:
        """Returns the seconds that it took."""
        started = time.monotonic()
        with self._one_writer:
            if checkpoint is self._own:  # or else it has been dropped meanwhile
                self._make_folder_private()
                checkpoint.claim()
                write_copy(copy, checkpoint.path)
        return time.monotonic() - started

    def keep(self) -> None:
        studio = self._studio
        snapshot = self._snapshot()
        state = (studio.document.changes, studio.runs.live and studio.runs.live.revision)
        if not snapshot or state == self._written_state:
            return
        self._timer.stop()  # until this one is written

        def done(seconds: float) -> None:
            self._written_state = state
            self._timer.setInterval(int(1000 * max(_SECONDS, _COST * seconds)))

        studio.tasks.start(
            "",
            lambda _: self._write(*snapshot),
            done,
            failed=lambda error: studio.messages.remarked.emit(str(error)),
            after=self._timer.start,
            cancellable=False,
        )

    def keep_at_once(self) -> None:
        """For when the program may end in a moment."""
        self._studio.queue.poll()  # for the latest state of a run in training
        try:
            if snapshot := self._snapshot():
                self._write(*snapshot)
        except StudioError as error:  # the previous checkpoint stays
            logging.getLogger("wvstudio").error(error)

    def _drop_if_saved(self) -> None:
        if not self._studio.has_unsaved_work:
            self._replace_own(None)

    def _replace_own(self, checkpoint: Checkpoint | None) -> None:
        previous = self._own
        self._own = checkpoint
        if previous:
            self._delete_in_background(previous)

    def _delete_in_background(self, checkpoint: Checkpoint) -> None:
        """Deleting a large file can take half a second."""

        def delete() -> None:
            with self._one_writer:
                checkpoint.delete()

        self._studio.tasks.start("", lambda _: delete(), cancellable=False)

    def close(self, *, keep: bool) -> None:
        """`keep` is for an end that the user did not choose, such as a closed terminal."""
        self._timer.stop()
        if keep:
            self.keep_at_once()
        if self._own and keep and self._studio.has_unsaved_work:
            self._own.lock.release()
        elif self._own:
            self._own.delete()

    # Abandoned checkpoints.

    def look_again(self, *, quietly: bool = False) -> None:
        """If `quietly`, nothing is said unless a command has left work beside the open project."""
        self._from_commands = {}
        project = self._studio.document.project
        copy = project and project.copy()

        def done(found: resuming.UnsavedWork) -> None:
            self._from_commands = found.waiting
            if (found.waiting or not quietly) and not self.offer():
                self._studio.messages.tell(tr("There is no unsaved work to recover."))

        self._looking.run(lambda _: resuming.find_unsaved_work(copy), done)

    def offer(self, index: int = 0) -> bool:
        """Offers them one at a time. False if there is none."""
        self._make_folder_private()
        checkpoints = [*self._from_commands, *abandoned(self._folder, "*.wvs")]
        if not checkpoints:
            return False
        index %= len(checkpoints)
        checkpoint = checkpoints[index]
        if work := self._from_commands.get(checkpoint):
            text = tr(
                "A command was cut short, and left work that is not in this project yet: {names}.",
                names=join_list(each.name for each in work.items),
            )
            recover = self._add_to_project
        else:
            text = tr(
                "There is unsaved work on {title} from {time}, when the studio did not close properly.",
                title=title_of(checkpoint.path),
                time=time.strftime("%Y-%m-%d %H:%M", time.localtime(checkpoint.written)),
            )
            recover = self._reopen
        actions: Buttons = {
            tr("Recover and resume"): partial(recover, checkpoint),
            tr("Discard"): partial(self._discard, checkpoint, index),
        }
        if len(checkpoints) > 1:
            text += f" ({index + 1} / {len(checkpoints)})"
            actions[tr("Next copy")] = partial(self.offer, index + 1)
        # A lasting notice would outlast the project that a command's checkpoint belongs to.
        self._studio.messages.noticed.emit(Notice(text, actions=actions, lasting=not work))
        return True

    def _discard(self, checkpoint: Checkpoint, index: int) -> None:
        self._from_commands.pop(checkpoint, None)
        if checkpoint.claim():  # so that it is not offered while it is being deleted
            self._delete_in_background(checkpoint)
        self.offer(index)

    def _add_to_project(self, checkpoint: Checkpoint) -> None:
        """A command's checkpoint stays until the project has been saved with its work."""
        studio = self._studio
        assert studio.document.project
        runs = resuming.add_work(studio.document.project, self._from_commands.pop(checkpoint))
        studio.document.edited()
        studio.announce()
        parts = {part.identity for run in runs for part in run.own_parts}
        for run in runs:
            if run.status == "stopped" and run.identity not in parts:
                studio.queue.train_further(run, 0)
        self.offer()

    def _reopen(self, checkpoint: Checkpoint) -> None:
        """Another window's checkpoint becomes this one's own."""

        def done(project: ProjectData) -> None:
            session = msgspec.convert(project.view.pop("recovery", {}), _Session)
            project.path = None
            project.baselines = {}
            if session.path:
                project.mark_saved(session.path, session.baseline)
            self._studio.open(project, unsaved=True)
            if checkpoint.claim():  # another window may have recovered it too
                self._replace_own(checkpoint)
            if session.training in project.names:
                self._studio.queue.train_further(project.run(session.training), 0)
            self.offer()

        def failed(error: StudioError) -> None:
            self.offer()
            self._studio.messages.complain(error)

        self._saver.replace_project(lambda _: open_project(checkpoint.path), done, failed)
