"""Saves the project, and asks before unsaved work is left."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from wvstudio.actions import saving
from wvstudio.errors import StudioError
from wvstudio.gui.state import documents
from wvstudio.gui.state.studio import Studio
from wvstudio.gui.state.tasks import LatestTask, Task, Work
from wvstudio.gui.state.view import View
from wvstudio.gui.widgets import dialogs
from wvstudio.i18n import join_list, join_sentences, tr
from wvstudio.storage.project.file import SUFFIX
from wvstudio.text.corpus import Corpus
from wvstudio.training.merging import Baseline
from wvstudio.training.project import ProjectData


class Saver(QObject):
    saved = Signal(str)

    def __init__(self, window: QWidget, studio: Studio) -> None:
        super().__init__(window)
        self._window = window
        self._studio = studio
        self._opening = LatestTask(studio.tasks, tr("Opening"))
        self._saving = False
        self._next: Callable[[], object] | None = None

    def confirm_leaving(self, then: Callable[[], object]) -> None:
        """Before another project replaces this one. Work without a text comes along."""
        studio = self._studio
        project = studio.document.project
        studio.document.check_file()
        if not (project and studio.has_unsaved_work):
            then()
            return
        question = tr("The work on {title} is not saved.", title=project.corpus.origin.title)
        options = {"save": tr("Save"), "discard": tr("Discard")}
        choice = dialogs.decide(self._window, question, options)
        if choice == "save":
            self.save(then)
        elif choice == "discard":
            then()

    @property
    def is_replacing(self) -> bool:
        return self._opening.task is not None

    def replace_project(
        self,
        work: Work,
        done: Callable[[Any], object],
        failed: Callable[[StudioError], object] | None = None,
    ) -> None:
        """What is open stays until `work` has read the new project, and `done` opens that."""

        def read(task: Task) -> Corpus | ProjectData:
            opened: Corpus | ProjectData = work(task)
            project = ProjectData(opened) if isinstance(opened, Corpus) else opened
            _ = project.corpus.training.counts  # here, or the loss chart would wait for them
            _ = [run.predictor for run in project.runs]  # and so would the list of runs
            documents.prepare(project.corpus, View.from_json(project.view).where, task)
            return opened

        def arrived(changes: int, result: Any) -> None:
            if self._studio.document.changes == changes:
                done(result)
            else:  # work was done while it was being read
                self.confirm_leaving(lambda: done(result))

        def begin() -> None:
            self._opening.run(read, partial(arrived, self._studio.document.changes), failed)
            self._studio.tasks.changed.emit()  # again, with `is_replacing` true

        self.confirm_leaving(begin)

    def confirm_closing(self, then: Callable[[], object]) -> None:
        if self._studio.document.project or not self._studio.has_unsaved_work:
            self.confirm_leaving(then)
            return
        question = tr(
            "Your word lists and results are not saved, since a project needs a text. "
            "To keep them, cancel, open a text, and save."
        )
        if dialogs.decide(self._window, question, {"discard": tr("Discard")}):
            then()

    def save(self, then: Callable[[], object] = lambda: None) -> None:
        if (project := self._studio.document.project) and project.path:
            self.save_to(project.path, then)
        else:
            self.save_as(then)

    def save_as(self, then: Callable[[], object] = lambda: None) -> None:
        if project := self._studio.document.project:
            stem = Path(project.corpus.origin.title).stem
            if path := dialogs.ask_save(
                self._window, tr("Save the project"), stem, {SUFFIX: tr("Projects")}
            ):
                self.save_to(path, then)

    def save_to(self, path: Path, then: Callable[[], object] = lambda: None) -> None:
        studio = self._studio
        document = studio.document
        project = document.project
        if not project:
            return
        if self._saving:  # two at once could finish in the wrong order
            self._next = lambda: self.save_to(path, then) if document.project is project else None
            return
        self._saving = True
        copy = studio.so_far(project)
        sent, corpus = Baseline.of(copy), copy.corpus
        changes = document.changes
        # The file dialog has asked about replacing any file but the project's own.
        overwrite = not project.path or os.path.realpath(path) != os.path.realpath(project.path)

        def done(_: None) -> None:
            project.mark_saved(path, copy.baseline_at(path))
            if document.project is project:
                document.mark_saved(changes)
                self._show_merge(sent, corpus, copy)
            document.saved_changed.emit()
            studio.messages.remarked.emit(tr("Saved {file}", file=path))
            self.saved.emit(str(path))
            then()

        def failed(error: StudioError) -> None:
            studio.messages.complain(error, {tr("Save as…"): self.save_as})

        studio.tasks.start(
            tr("Saving"),
            lambda _: saving.save(copy, path, overwrite=overwrite),
            done,
            failed=failed,
            after=self._save_next,
            cancellable=False,
        )

    def _show_merge(self, sent: Baseline, corpus: Corpus, saved: ProjectData) -> None:
        now = Baseline.of(saved)
        is_same = (now.stamps, now.word_lists) == (sent.stamps, sent.word_lists)
        if is_same and saved.corpus is corpus:
            return
        self._studio.merge_saved(sent, saved)
        message = tr("Another program had changed this project. Its work and yours are both kept.")
        renames = [
            f"{stamp.name} → {now.stamps[identity].name}"
            for identity, stamp in sent.stamps.items()
            if now.stamps.get(identity, stamp).name != stamp.name
        ]
        if renames:
            message = join_sentences(message, tr("New names: {names}.", names=join_list(renames)))
        self._studio.messages.tell(message)

    def _save_next(self) -> None:
        self._saving = False
        waiting = self._next
        self._next = None
        if waiting:
            waiting()
