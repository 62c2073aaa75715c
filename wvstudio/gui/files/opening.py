"""Opens whatever is given: texts, samples, projects and other tools' vectors."""

import os
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QApplication, QWidget

from wvstudio.errors import StudioError
from wvstudio.gui import preferences
from wvstudio.gui.files.loading import read_in_process
from wvstudio.gui.files.saving import Saver
from wvstudio.gui.state.studio import Studio
from wvstudio.gui.state.tasks import Latest, Task
from wvstudio.gui.state.training import TrainingQueue
from wvstudio.gui.widgets import dialogs
from wvstudio.i18n import tr
from wvstudio.models.catalogue import given_settings
from wvstudio.settings import Reading
from wvstudio.storage.project.file import checkpoint_path, is_project, open_project
from wvstudio.storage.vectors.readers import Imported, looks_like_vectors, read_vectors
from wvstudio.text.corpus import Corpus
from wvstudio.text.reading.building import read_corpus, reread
from wvstudio.text.reading.samples import SAMPLES, read_sample
from wvstudio.text.sources.files import Input, Pasted
from wvstudio.text.sources.tables import ColumnError
from wvstudio.training.project import Project

_RECENT = 8
_LARGE_VECTOR_FILE = 100 << 20
_OF_THE_FILES = ("encoding", "text_column", "group_column", "keep_gutenberg")


def recent_files() -> list[str]:
    return [path for path in preferences.get("recent", "").split("\n") if path]


class Opener(QObject):
    preview_wanted = Signal(object, object)  # inputs and settings

    def __init__(self, window: QWidget, studio: Studio, queue: TrainingQueue, saver: Saver) -> None:
        super().__init__(window)
        self._window = window
        self._studio = studio
        self._queue = queue
        self._saver = saver
        self._opening = Latest(studio.tasks, tr("Opening"))
        saver.saved.connect(self._remember)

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

    def paste(self, text: str = "") -> None:
        if (text := text or QApplication.clipboard().text()).strip():
            self.preview_wanted.emit([Pasted(tr("Pasted text"), text)], Reading())
        else:
            self._studio.complain(tr("The clipboard holds no text. Copy some first."))

    def open(self, paths: Sequence[str]) -> None:
        """Tells the kind of file from its content."""
        if len(paths) == 1 and is_project(paths[0]):
            self.open_project(paths[0])
        elif len(paths) == 1 and os.path.isfile(paths[0]) and looks_like_vectors(paths[0]):
            self.open_vectors(paths[0])
        elif paths:
            self.open_texts(paths, Reading())

    def _replace(
        self, work: Callable[[Task], Any], done: Callable[[Any], object], failed: Any = None
    ) -> None:
        """What is open stays until the new thing has been read."""

        def arrived(result: Any, changes: int) -> None:
            if self._studio.changes == changes:
                done(result)
            else:  # work was done while it was being read
                self._saver.confirm_leaving(lambda: done(result))

        def begin() -> None:
            changes = self._studio.changes
            self._opening.run(work, lambda result: arrived(result, changes), failed)

        self._saver.confirm_leaving(begin)

    def open_texts(self, inputs: Sequence[Input], settings: Reading) -> None:
        def preview() -> None:
            self.preview_wanted.emit(inputs, settings)

        def done(corpus: Corpus) -> None:
            self._studio.open(Project(corpus))
            for path in corpus.origin.paths[: len(inputs) == 1]:
                self._remember(path)
            self._tell_findings(corpus, preview)

        def failed(error: StudioError) -> None:
            if isinstance(error, ColumnError):
                preview()
                self._studio.tell(str(error))
            else:
                exists = all(isinstance(each, Pasted) or os.path.exists(each) for each in inputs)
                self._studio.complain(error, {tr("Reading settings…"): preview} if exists else {})

        self._replace(
            lambda task: read_in_process(task.in_process, read_corpus, inputs, settings),
            done,
            failed,
        )

    def _tell_findings(self, corpus: Corpus, preview: Callable[[], None]) -> None:
        origin = corpus.origin
        skipped = [
            tr(
                "Skipped files: {count}. See Text → Vocabulary and files.",
                count=len(origin.skipped),
            )
        ] * bool(origin.skipped)
        if notes := [*skipped, *origin.notes[:2]]:
            self._studio.tell("\n".join(notes), {tr("Reading settings…"): preview})

    def open_sample(self, name: str, then: Callable[[], object] = lambda: None) -> None:
        def done(corpus: Corpus) -> None:
            self._studio.open(
                Project(corpus, view={"question": SAMPLES[name].question, "sample": name})
            )
            then()

        self._replace(lambda task: read_in_process(task.in_process, read_sample, name), done)

    def open_project(self, path: str) -> None:
        def done(project: Project) -> None:
            self._studio.open(project)
            self._remember(path)
            if checkpoint_path(path).exists():
                self._studio.tell(
                    tr(
                        "A run on the command line was cut short. Go on with: wvstudio train {file} --resume",
                        file=path,
                    )
                )

        self._replace(lambda _: open_project(path), done)

    def open_vectors(self, path: str) -> None:
        limit = None
        if os.path.isfile(path) and os.path.getsize(path) > _LARGE_VECTOR_FILE:
            question = tr(
                "This is a large file. How many of its first words should be loaded? 0 loads all."
            )
            if (
                limit := dialogs.ask_number(self._window, question, 200_000, 0, 100_000_000)
            ) is None:
                return

        def done(imported: Imported) -> None:
            self._studio.add_imported(os.path.basename(path), imported.embeddings)
            self._remember(path)
            if imported.notes:
                self._studio.tell("\n".join(imported.notes))

        self._studio.tasks.start(
            tr("Opening"), lambda task: read_vectors(path, limit or None, task.progress), done
        )

    def inputs_of(self, corpus: Corpus) -> Sequence[Input]:
        """The files if they are still there, and otherwise the start of the text in the project."""
        if corpus.origin.paths and all(map(os.path.exists, corpus.origin.paths)):
            return corpus.origin.paths
        return [Pasted(corpus.origin.title, corpus.original(0, 1 << 17))]

    def read_again(self, settings: Reading) -> None:
        """Makes a new corpus under other settings, and offers to retrain the runs on it."""
        studio = self._studio
        old = self._studio.project
        if not old:
            return
        corpus = old.corpus
        size = (old.corpus.training.words, old.corpus.vocabulary.size)
        runs = [
            (given_settings(run.settings, *size), run.name, run.groups)
            for run in old.runs
            if not run.parts
        ]
        from_files = self.inputs_of(corpus) is corpus.origin.paths
        if not from_files and any(
            getattr(settings, name) != getattr(corpus.settings, name) for name in _OF_THE_FILES
        ):
            studio.complain(
                tr(
                    "That change needs the original files, which are no longer where they were. Open them again."
                )
            )
            return
        job = (read_corpus, corpus.origin.paths) if from_files else (reread, replace(corpus))

        def retrain() -> None:
            for each in runs:
                self._queue.train(*each)

        def done(fresh: Corpus) -> None:
            studio.open(
                Project(
                    fresh,
                    word_lists=dict(old.word_lists),
                    view={"question": old.view.get("question")},
                )
            )
            self._tell_findings(fresh, lambda: studio.tool_wanted.emit("reading"))
            if runs:
                studio.tell(
                    tr("The text has been read anew, so the earlier runs no longer fit it."),
                    {tr("Retrain them"): retrain},
                )

        self._replace(lambda task: read_in_process(task.in_process, *job, settings), done)
