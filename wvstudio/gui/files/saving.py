"""Saves the project, exports from it, and asks before unsaved work is left."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from wvstudio.errors import StudioError
from wvstudio.gui.state import warmup
from wvstudio.gui.state.studio import Studio
from wvstudio.gui.state.tasks import Task
from wvstudio.gui.widgets import dialogs
from wvstudio.i18n import tr
from wvstudio.storage.arpa import export_arpa, has_arpa_form
from wvstudio.storage.project.file import SUFFIX, save_project
from wvstudio.storage.reports.page import export_report
from wvstudio.storage.vectors.writers import FORMATS, USES_KERNEL_FROM, export_vectors
from wvstudio.training.project import Project
from wvstudio.training.run import Run


def project_so_far(studio: Studio) -> Project:
    """A copy for another thread, with a run in training as it stands."""
    assert studio.project
    copy = studio.project.copy()
    if studio.live:
        copy.add(replace(studio.live, status="stopped"))
    return copy


class Saver(QObject):
    saved = Signal(str)

    def __init__(self, window: QWidget, studio: Studio) -> None:
        super().__init__(window)
        self._window = window
        self._studio = studio
        self._saving = False
        self._next: Callable[[], object] | None = None
        self.vector_kind = "input"

    def confirm_leaving(self, then: Callable[[], object]) -> None:
        studio = self._studio
        if not (studio.project and studio.has_unsaved_work):
            then()
            return
        question = tr("The work on {title} is not saved.", title=studio.project.corpus.origin.title)
        choice = dialogs.decide(
            self._window, question, {"save": tr("Save"), "discard": tr("Discard")}
        )
        if choice == "save":
            self.save(then)
        elif choice == "discard":
            then()

    def save(self, then: Callable[[], object] = lambda: None) -> None:
        if (project := self._studio.project) and project.path:
            self.save_to(project.path, then)
        else:
            self.save_as(then)

    def save_as(self, then: Callable[[], object] = lambda: None) -> None:
        if project := self._studio.project:
            stem = Path(project.corpus.origin.title).stem
            if path := dialogs.ask_save(
                self._window, tr("Save the project"), stem, {SUFFIX: tr("Projects")}
            ):
                self.save_to(path, then)

    def save_to(self, path: Path, then: Callable[[], object] = lambda: None) -> None:
        studio = self._studio
        project = self._studio.project
        if not project:
            return
        if self._saving:  # two at once could finish in the wrong order
            self._next = lambda: self.save_to(path, then) if studio.project is project else None
            return
        copy = project_so_far(studio)
        changes = studio.changes
        self._saving = True
        project.seen |= copy.seen
        overwrite = path.absolute() != project.path  # the file dialog has asked

        def done(foreign: list[Run]) -> None:
            project.path = copy.path
            if studio.project is project:
                studio.unsaved = studio.changes != changes
                for run in foreign:
                    studio.add_run(run.renamed(studio.free_name(run.name)))
                if foreign:
                    studio.tell(
                        tr(
                            "Another program had added runs to this project. They are kept, and now in the list."
                        )
                    )
            studio.saved_changed.emit()
            studio.remarked.emit(tr("Saved {file}", file=path))
            self.saved.emit(str(path))
            then()

        def failed(error: StudioError) -> None:
            studio.complain(error, {tr("Save as…"): self.save_as})

        studio.tasks.start(
            tr("Saving"), lambda _: save_project(copy, path, overwrite=overwrite), done,
            failed=failed, after=self._save_next, cancellable=False,
        )  # fmt: skip

    def _save_next(self) -> None:
        self._saving = False
        waiting = self._next
        self._next = None
        if waiting:
            waiting()

    def export_vectors(self, format_name: str) -> None:
        studio = self._studio
        chosen = FORMATS[format_name]
        kind = self.vector_kind
        space = studio.space
        run = studio.vector_run
        if not space:
            studio.complain(tr("Train a model that has vectors, or open a vector file."))
        elif path := dialogs.ask_save(
            self._window,
            tr("Export vectors"),
            Path(space.name).stem,
            {chosen.suffix: tr(chosen.title)},
        ):

            def work(task: Task) -> None:
                embeddings = run.vectors(kind) if run else space.embeddings
                if embeddings.vectors.size > USES_KERNEL_FROM:
                    warmup.warm_up(task)
                export_vectors(embeddings, path, format_name)

            studio.write(path, work)

    def export_arpa(self) -> None:
        studio = self._studio
        runs = [run for run in studio.runs if has_arpa_form(run)]
        run = next(
            (each for each in runs if each.name == studio.current), runs[-1] if runs else None
        )
        if not run:
            studio.complain(
                tr("ARPA can hold only a count model. Train an n-gram model, and choose it.")
            )
        elif path := dialogs.ask_save(
            self._window, tr("Export as ARPA"), run.name, {".arpa": "ARPA"}
        ):
            studio.write(path, lambda _: export_arpa(run, path))

    def export_report(self) -> None:
        studio = self._studio
        if studio.project and (
            path := dialogs.ask_save(
                self._window, tr("Export a report"), tr("report"), {".html": "HTML"}
            )
        ):
            copy = project_so_far(studio)
            tables = list(studio.findings.items())
            studio.write(path, lambda task: export_report(copy, path, tables, task.progress))
