"""What is open, and whether it has changed since it was saved."""

from collections.abc import Callable
from dataclasses import dataclass

from psygnal import Signal

from wvstudio.gui.state.project_file import file_holds, stamp_of
from wvstudio.gui.state.view import View
from wvstudio.i18n import tr
from wvstudio.text.corpus import Corpus
from wvstudio.training.contents import ProjectContents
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
        self.file_stamp = stamp_of(contents)  # as the file was when it last held the work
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

    def check_file(self) -> None:
        """The work is unsaved again if its file has been deleted, or replaced by another."""
        project = self.project
        if self.unsaved or not (project and project.path):
            return
        stamp = stamp_of(project)
        if stamp != self.file_stamp and not file_holds(project):
            self.edited()
        self.file_stamp = stamp

    def offer_undo(self, template: str, name: str, reverse: Callable[[], object]) -> None:
        self._undo = [*self._undo[1 - _UNDO_STEPS :], _Undo(template, name, reverse)]

    @property
    def undo_description(self) -> str:
        return tr(self._undo[-1].template, run=self._undo[-1].name) if self._undo else ""

    def undo_last(self) -> None:
        if self._undo:
            self._undo.pop().reverse()
            self.edited()
