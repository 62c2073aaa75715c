"""What is open, and whether it has changed since it was saved."""

import contextlib
from collections.abc import Callable
from dataclasses import dataclass

from psygnal import Signal

from wvstudio.errors import StudioError
from wvstudio.gui.state.view import View
from wvstudio.i18n import tr
from wvstudio.storage.project.file import open_on
from wvstudio.text.corpus import Corpus
from wvstudio.training.contents import ProjectContents
from wvstudio.training.merging import has_all_work
from wvstudio.training.project import ProjectData

_UNDO_STEPS = 20


@dataclass(frozen=True)
class _Undo:
    template: str  # translated when it is shown, since the language may change
    name: str
    reverse: Callable[[], object]


class OpenProject:
    opened = Signal()  # another project, or none
    saved_changed = Signal()

    def __init__(self) -> None:
        self.changes = 0  # counts edits, so that a save knows whether it is still the latest
        self.replace(ProjectContents(), unsaved=False)

    def replace(self, contents: ProjectContents, *, unsaved: bool) -> None:
        self.contents = contents
        self.view = View.from_json(contents.view)
        self.unsaved = unsaved
        self._file_stamp = self._read_stamp()  # as the file was when it last held the work
        self.changes += 1
        self._undo: list[_Undo] = []

    @property
    def project(self) -> ProjectData | None:
        """None until a text is open. Vector files can be opened before that."""
        return self.contents if isinstance(self.contents, ProjectData) else None

    @property
    def corpus(self) -> Corpus | None:
        return self.contents.corpus

    def edited(self) -> None:
        self.unsaved = True
        self.changes += 1
        self.saved_changed.emit()

    def mark_saved(self, changes: int) -> None:
        """The file holds the work as it was after this many changes."""
        self.unsaved = self.changes != changes
        self._file_stamp = self._read_stamp()

    def _read_stamp(self) -> tuple[int, ...]:
        """It changes whenever the file does, and is empty without one."""
        with contextlib.suppress(OSError):
            if self.project and self.project.path:
                status = self.project.path.stat()
                return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns
        return ()

    def check_file(self) -> None:
        """The work is unsaved again if its file has been deleted, or replaced by another."""
        project = self.project
        stamp = self._read_stamp()
        if self.unsaved or stamp == self._file_stamp or not (project and project.path):
            return
        self._file_stamp = stamp
        with contextlib.suppress(StudioError):  # it is gone, damaged, or of another text
            if has_all_work(open_on(project.corpus, project.path), project):
                return
        self.edited()

    def offer_undo(self, template: str, name: str, reverse: Callable[[], object]) -> None:
        self._undo = [*self._undo[1 - _UNDO_STEPS :], _Undo(template, name, reverse)]

    @property
    def undo_description(self) -> str:
        return tr(self._undo[-1].template, run=self._undo[-1].name) if self._undo else ""

    def undo_last(self) -> None:
        if self._undo:
            self._undo.pop().reverse()
            self.edited()
