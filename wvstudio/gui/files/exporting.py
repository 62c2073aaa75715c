"""Asks where to export vectors, a count model or the report."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from wvstudio.actions import exporting
from wvstudio.gui.state.studio import Studio
from wvstudio.gui.state.tasks import Task
from wvstudio.gui.widgets import dialogs
from wvstudio.i18n import tr
from wvstudio.storage.arpa import has_arpa_form
from wvstudio.storage.vectors.writers import FORMATS
from wvstudio.training.project import ProjectData


class Exporter:
    def __init__(self, window: QWidget, studio: Studio) -> None:
        self._window = window
        self._studio = studio
        self._kind = "input"  # of a run that borrows nothing

    @property
    def vector_kinds(self) -> list[str]:
        """Those that the chosen vectors have."""
        run = self._studio.runs.vector_run
        return run.vector_kinds if run else ["input"]

    @property
    def vector_kind(self) -> str:
        """With a pretrained model, it is those that are on the map."""
        if "both" in self.vector_kinds and (space := self._studio.runs.space):
            return space.knowledge
        return self._kind if self._kind in self.vector_kinds else "input"

    def choose_vectors(self, kind: str) -> None:
        if "both" in self.vector_kinds:
            self._studio.runs.choose_vectors(kind)
        else:
            self._kind = kind

    def _export(self, request: exporting.ExportRequest) -> None:
        contents = self._studio.so_far(self._studio.document.contents)

        self._studio.write(Path(request.path), lambda _: exporting.export(contents, request))

    def export_vectors(self, format_name: str) -> None:
        runs = self._studio.runs
        space = runs.space
        if not space:
            self._studio.messages.complain(
                tr("Train a model that has vectors, or open a vector file.")
            )
            return
        chosen = FORMATS[format_name]
        kinds = {chosen.suffix: tr(chosen.title)}
        stem = space.name if runs.vector_run else Path(space.name).stem
        if path := dialogs.ask_save(self._window, tr("Export vectors"), stem, kinds):
            request = exporting.ExportRequest(path, format_name, space.name, self.vector_kind)
            self._export(request)

    def export_arpa(self) -> None:
        runs = self._studio.runs
        names = [run.name for run in runs.all if has_arpa_form(run)]
        if not names:
            self._studio.messages.complain(
                tr("ARPA can hold only a count model. Train an n-gram model, and choose it.")
            )
            return
        name = runs.current if runs.current in names else names[-1]
        if path := dialogs.ask_save(self._window, tr("Export as ARPA"), name, {".arpa": "ARPA"}):
            self._export(exporting.ExportRequest(path, "arpa", name))

    def export_report(self) -> None:
        studio = self._studio
        if not studio.document.project:
            return
        kinds = {".html": "HTML"}
        if path := dialogs.ask_save(self._window, tr("Export a report"), tr("report"), kinds):
            project = studio.so_far(studio.document.project)
            studio.write(path, partial(_write_report, project, path))


def _write_report(project: ProjectData, path: Path, task: Task) -> None:
    from wvstudio.reports.page import write_report  # which imports every analysis

    write_report(project, path, task.progress)
