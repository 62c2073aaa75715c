"""The window's whole state: one object for each subject, and what concerns several at once."""

from collections.abc import Callable
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from psygnal import SignalInstance

from wvstudio.actions import exporting
from wvstudio.common import Outcome, first_free
from wvstudio.gui.state.choices import Choices
from wvstudio.gui.state.documents import Documents
from wvstudio.gui.state.earlier_settings import EarlierSettings
from wvstudio.gui.state.learning import Learning
from wvstudio.gui.state.messages import Messages
from wvstudio.gui.state.navigation import Navigation
from wvstudio.gui.state.open_project import OpenProject
from wvstudio.gui.state.pretrained import PretrainedModels
from wvstudio.gui.state.question import Question
from wvstudio.gui.state.results import Results
from wvstudio.gui.state.runs import Runs
from wvstudio.gui.state.scores import Scores
from wvstudio.gui.state.tasks import Post, Task, Tasks, Work
from wvstudio.gui.state.training import TrainingQueue
from wvstudio.gui.state.words import Words
from wvstudio.i18n import join_list, tr
from wvstudio.kinds.job import Job
from wvstudio.training.contents import ProjectContents
from wvstudio.training.merging import Baseline, merge
from wvstudio.training.project import ProjectData

SomeContents = TypeVar("SomeContents", bound=ProjectContents)


class Studio:
    """It outlives a window: changing the language builds a new window on the same state."""

    def __init__(self, post: Post, host: "Studio | None" = None) -> None:
        """A lesson's studio has its own project, and shares its `host`'s tasks and messages."""
        self.messages: Messages = host.messages if host else Messages()
        self.tasks: Tasks = host.tasks if host else Tasks(post, self.messages)
        self.document = OpenProject()
        self.runs = Runs(self.document)
        self.results = Results(self.document)
        self.documents = Documents(self.document, self.tasks, self.messages)
        self.scores = Scores(self.document, self.tasks)
        self.words = Words(self.document)
        self.question = Question(self.document)
        self.navigation = Navigation()
        self.learning = Learning(self.document, self.tasks)
        self.choices = Choices()
        self.earlier_settings = EarlierSettings(self.document)
        self.models = PretrainedModels(self.document, self.tasks, self.messages)
        self.models.arrived.connect(self.scores.retry_unscored)
        self.queue = TrainingQueue(
            self.document, self.runs, self.tasks, self.messages, self.navigation, self.models
        )

    def open(self, project: ProjectData | None, *, unsaved: bool = False) -> None:
        """Work on vector files that were opened before any text comes along."""
        self.queue.abandon()
        earlier = self.document.contents
        if project and not earlier.corpus and (earlier.items or earlier.word_lists):
            bring_along(earlier, project)
            unsaved = True
        self.document.replace(project or ProjectContents(), unsaved=unsaved)
        for subject in (
            self.documents,
            self.runs,
            self.results,
            self.scores,
            self.words,
            self.question,
            self.learning,
            self.earlier_settings,
            self.models,
        ):
            subject.reset()
        self.document.opened.emit()
        self.announce()
        self.models.notice_missing()
        # Freeing a large project's memory would stall the window, so a task holds it last.
        held = [earlier]
        self.tasks.start("", lambda _: held.clear())

    def announce(self) -> None:
        """Tells every pane to look at the project's contents again."""
        self.runs.announce()
        self.results.changed.emit()
        self.words.lists_changed.emit()
        self.document.saved_changed.emit()

    def release_window(self) -> None:
        """Ends the window's tasks, and disconnects its panes from every signal."""
        self.tasks.drop_all()
        self.learning.let_go()
        for subject in vars(self).values():
            for name in vars(type(subject)):
                if isinstance(signal := getattr(subject, name), SignalInstance):
                    signal.disconnect()

    def undo(self) -> None:
        self.document.undo_last()
        self.announce()

    def delete(self, name: str) -> None:
        if results := self.runs.delete(name):
            self.results.changed.emit()
            self.messages.tell(
                tr(
                    "The results made from {run} went with it: {results}. Undo brings all back.",
                    run=name,
                    results=join_list(each.name for each in results),
                )
            )

    @property
    def has_unsaved_work(self) -> bool:
        """Whether leaving would lose something that is not quickly made again."""
        contents = self.document.contents
        project = self.document.project
        if not (self.document.unsaved or self.runs.live):
            return False
        if contents.corpus and contents.corpus.edits:
            return True
        if contents.word_lists or any(result.kind != "orders" for result in contents.results):
            return True
        return bool(project and (self.runs.all or project.imported or project.path))

    def so_far(self, contents: SomeContents) -> SomeContents:
        """A copy of what is open for another thread, with a run in training as it stands."""
        copy = contents.copy()
        copy.view = asdict(self.document.view)  # and nothing else, such as a recovery copy's path
        if self.runs.live:
            copy.add(self.runs.live.as_if_stopped())
        return copy

    def merge_saved(self, sent: Baseline, saved: ProjectData) -> None:
        """Applies to the open project what saving merged into the copy that was `sent`."""
        contents = self.document.contents
        before = contents.sources
        corpus = contents.corpus
        merge(sent, contents, saved, deleted=sent.keys - Baseline.of(saved).keys)
        if contents.corpus is not corpus:
            self.documents.announce()
        new_names = {each.name: contents.name_of(each) for each in before}
        self.runs.follow_renames(new_names | self.queue.settle_names())
        self.announce()

    def analysis(self, find: Callable[[Job, Any], Outcome], request: object) -> Work:
        """The work of finding a result, on a copy of what is open. Its warnings reach the banner."""
        contents = self.document.contents.copy()
        executor = self.choices.executor

        def work(task: Task) -> Outcome:
            notes: list[str] = []
            found = find(Job(contents, task.progress, executor, notes.extend), request)
            if notes and not task.cancelled:
                self.tasks.post(partial(self.messages.tell, "\n".join(notes)))
            return found

        return work

    def compute(self, title: str, work: Work, done: Callable[[Any], object]) -> None:
        self.tasks.start(title, work, done)

    def write(self, path: Path, work: Work) -> None:
        """Writes a file off the main thread, and says when it is done."""
        contents = self.document.contents.copy()

        def guarded(task: Task) -> None:
            exporting.check_target(contents, path)
            work(task)

        def done(_: None) -> None:
            self.messages.remarked.emit(tr("Saved {file}", file=path))

        self.tasks.start(tr("Writing {file}", file=path.name), guarded, done, cancellable=False)


def bring_along(earlier: ProjectContents, project: ProjectData) -> None:
    """Copies into a project all the work that does not depend on a text."""
    for vectors in earlier.imported:
        project.add_imported(vectors)
    for name, words in earlier.word_lists.items():
        project.word_lists[first_free(name, project.word_lists)] = words
    project.passage_vectors.join(earlier.passage_vectors)  # for the passages that stay the same
    for result in earlier.results:
        if result.sources and not project.is_orphan(result):
            project.add_result(result)
