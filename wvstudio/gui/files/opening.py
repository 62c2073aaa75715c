"""Opens whatever is given: texts, samples, projects and other tools' vectors."""

import os
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData, QObject, Signal
from PySide6.QtWidgets import QApplication, QWidget

from wvstudio.actions import importing, reading, resuming
from wvstudio.errors import StudioError
from wvstudio.gui import preferences
from wvstudio.gui.files.loading import read_in_process
from wvstudio.gui.files.saving import Saver
from wvstudio.gui.state.studio import Studio, bring_along
from wvstudio.gui.state.tasks import LatestTask, Task
from wvstudio.gui.widgets import dialogs
from wvstudio.i18n import tr
from wvstudio.models.catalogue import given_settings, trainable
from wvstudio.settings import Reading
from wvstudio.storage.project.file import is_project
from wvstudio.storage.vectors.readers import looks_like_vectors
from wvstudio.text.corpus import Corpus
from wvstudio.text.documents.selection import subset_of
from wvstudio.text.reading.samples import SAMPLES, read_sample
from wvstudio.text.sources.files import Input, Pasted
from wvstudio.text.sources.formats.tables import ColumnError
from wvstudio.training.imported import ImportedVectors
from wvstudio.training.project import ProjectData

_RECENT = 8
_LARGE_VECTOR_FILE = 100 << 20


def recent_files() -> list[str]:
    return [path for path in preferences.get("recent", "").split("\n") if path]


class Opener(QObject):
    preview_wanted = Signal(object, object)  # inputs and settings
    lesson_wanted = Signal(object)  # its path

    def __init__(self, window: QWidget, studio: Studio, saver: Saver) -> None:
        super().__init__(window)
        self._window = window
        self._studio = studio
        self._saver = saver
        self._looking = LatestTask(studio.tasks, tr("Opening"))
        self._loading = LatestTask(studio.tasks, tr("Opening"))
        self._being_loaded: ImportedVectors | None = None
        saver.saved.connect(self._remember)
        studio.runs.current_changed.connect(self._load_chosen_vectors)

    def _remember(self, path: str) -> None:
        paths = dict.fromkeys([os.path.abspath(path), *recent_files()])
        preferences.put("recent", "\n".join(list(paths)[:_RECENT]))

    def choose_texts(self) -> None:
        self.open(dialogs.ask_open(self._window, tr("Open a text")))

    def choose_folder(self) -> None:
        self.open(dialogs.ask_folder(self._window, tr("Open a folder of texts")))

    def choose_with_preview(self) -> None:
        if paths := dialogs.ask_open(self._window, tr("Open a text")):
            self.preview_wanted.emit(paths, Reading())

    def choose_project(self) -> None:
        for path in dialogs.ask_open(self._window, tr("Projects"), "*.wvs")[:1]:
            self.open_project(path)

    def choose_vectors(self) -> None:
        for path in dialogs.ask_open(self._window, tr("Open vectors")):
            self.open_vectors(path)

    def paste(self) -> None:
        self.opener_of(QApplication.clipboard().mimeData() or QMimeData())()

    def opener_of(self, data: QMimeData) -> Callable[[], None]:
        """What opens the files or the text that were pasted or dropped. It can outlive `data`."""
        if paths := [url.toLocalFile() for url in data.urls() if url.isLocalFile()]:
            return partial(self.open, paths)
        if data.text().strip():
            return partial(self.open_texts, [Pasted(tr("Pasted text"), data.text())], Reading())
        problem = tr("The clipboard holds no text. Copy some first.")
        return partial(self._studio.messages.complain, problem)

    def open(self, paths: Sequence[str]) -> None:
        """Tells the kind of file from its content. A drive can be slow, so a worker looks."""

        def look(_: Task) -> Callable[[], None]:
            path = paths[0]
            if is_project(path):
                return partial(self.open_project, path)
            from wvstudio.storage.lessons.reading import looks_like_lesson  # slow to import

            if looks_like_lesson(path):
                return partial(self.lesson_wanted.emit, Path(path).absolute())
            if os.path.isfile(path) and looks_like_vectors(path):
                return partial(self._import_vectors, path, os.path.getsize(path))
            return partial(self.open_texts, paths, Reading())

        if len(paths) == 1:
            self._looking.run(look, lambda go_on: go_on())
        elif paths:
            self.open_texts(paths, Reading())

    def open_texts(self, inputs: Sequence[Input], settings: Reading) -> None:
        def preview() -> None:
            self.preview_wanted.emit(inputs, settings)

        def done(corpus: Corpus) -> None:
            self._studio.open(ProjectData(corpus))
            if len(inputs) == 1 and corpus.origin.paths:
                self._remember(corpus.origin.paths[0])
            self._tell_findings(corpus)

        def failed(error: StudioError) -> None:
            if isinstance(error, ColumnError):
                preview()
                self._studio.messages.tell(str(error))
            else:
                exists = all(isinstance(each, Pasted) or os.path.exists(each) for each in inputs)
                self._studio.messages.complain(
                    error, {tr("Reading settings…"): preview} if exists else {}
                )

        self._saver.replace_project(
            lambda task: read_in_process(task.in_process, reading.read_texts, inputs, settings),
            done,
            failed,
        )

    def _tell_findings(self, corpus: Corpus) -> None:
        if notes := _findings(corpus):
            show_text = partial(self._studio.navigation.pane_wanted.emit, "text")
            self._studio.messages.tell("\n".join(notes), {tr("Reading settings…"): show_text})

    def open_sample(self, name: str, then: Callable[[], object] = lambda: None) -> None:
        def done(corpus: Corpus) -> None:
            self._studio.open(ProjectData(corpus, view={"question": SAMPLES[name].question}))
            then()

        self._saver.replace_project(
            lambda task: read_in_process(task.in_process, read_sample, name), done
        )

    def open_copy(self, project: ProjectData) -> None:
        """Of a lesson's text and runs, which nobody need save."""
        self._saver.confirm_leaving(lambda: self._studio.open(project))

    def open_project(self, path: str) -> None:
        def done(project: ProjectData) -> None:
            self._studio.open(project)
            self._remember(path)

        self._saver.replace_project(lambda _: resuming.open_to_resume(path), done)

    def open_vectors(self, path: str) -> None:
        self._studio.tasks.start(
            tr("Opening"),
            lambda _: os.path.getsize(path) if os.path.isfile(path) else 0,
            partial(self._import_vectors, path),
        )

    def _import_vectors(self, path: str, size: int) -> None:
        limit = None
        if size > _LARGE_VECTOR_FILE:
            question = tr(
                "This is a large file. How many of its first words should be loaded? 0 loads all."
            )
            if (
                limit := dialogs.ask_number(self._window, question, 200_000, 0, 100_000_000)
            ) is None:
                return

        studio = self._studio
        request = importing.ImportRequest(path, limit=limit or None)
        contents = studio.document.contents.copy()

        def done(found: tuple[ImportedVectors, list[str]]) -> None:
            vectors, notes = found
            studio.runs.add_imported(vectors, studio.queue.names)
            self._remember(path)
            if notes:
                studio.messages.tell("\n".join(notes))

        studio.tasks.start(
            tr("Opening"),
            lambda task: importing.import_vectors(contents, request, task.progress),
            done,
        )

    def _load_chosen_vectors(self) -> None:
        """Large imported vectors are read from their own file when they are first chosen."""
        studio = self._studio
        vectors = studio.runs.imported.get(studio.runs.current)
        if vectors is self._being_loaded and self._loading.task:
            return
        self._loading.cancel()
        self._being_loaded = vectors
        if vectors and vectors.embeddings is None:
            contents = studio.document.contents.copy()
            self._loading.run(
                lambda task: importing.embeddings_of(contents, vectors, task.progress),
                lambda _: studio.runs.current_changed.emit(),
            )

    def read_again(self, settings: Reading) -> None:
        """Makes a new corpus under other settings, and offers to retrain the runs on it."""
        studio = self._studio
        old = studio.document.project
        if not old:
            return
        try:
            reading.check_can_read_again(old.corpus, settings)
        except StudioError as error:
            studio.messages.complain(error)
            return
        size = (old.corpus.training.words, old.corpus.vocabulary.size)
        parts = [part for run in old.runs for part in old.parts_of(run)]  # their run trains them
        runs = [run for run in old.runs if run.settings.model in trainable() and run not in parts]
        # A run that started from another run would need that one first, and so is left out.
        runs = [run for run in runs if not run.start or run.start.checksum]
        recipes = [
            (
                given_settings(run.settings, *size),
                run.name,
                run.subset,
                run.start.source if run.start else None,
            )
            for run in runs
        ]

        def retrain() -> None:
            corpus = studio.document.corpus
            assert corpus
            for given, name, earlier, start in recipes:
                try:
                    subset = subset_of(corpus, earlier.groups, earlier.where)
                except StudioError as error:  # such as a column that is gone
                    studio.messages.complain(error)
                    continue
                if set(subset.groups) <= set(corpus.groups):
                    studio.queue.train(given, name, subset, start_from=start)

        def done(corpus: Corpus) -> None:
            project = ProjectData(
                corpus,
                view={"question": studio.question.text, "where": list(studio.documents.where)},
            )
            bring_along(old, project)
            studio.open(project, unsaved=bool(project.items or project.word_lists))
            if recipes:
                stale = tr("The text has been read anew, so the earlier runs no longer fit it.")
                told = "\n".join([stale, *_findings(corpus)])
                studio.messages.tell(told, {tr("Retrain them"): retrain})
            else:
                self._tell_findings(corpus)

        bare = replace(old.corpus)  # without its cached tokeniser, which cannot go to a process
        self._saver.replace_project(
            lambda task: read_in_process(task.in_process, reading.read_again, bare, settings), done
        )


def _findings(corpus: Corpus) -> list[str]:
    """What reading found, short enough for the banner."""
    notes = list(corpus.origin.notes[:2])
    if count := len(corpus.origin.skipped):
        notes.insert(0, tr("Skipped files: {count}. The Text tab lists them.", count=count))
    return notes
