"""What is open and what is chosen. Panes observe this, and never each other."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Signal

from wvstudio.analysis.research.executors import Where
from wvstudio.analysis.research.stability import Stability
from wvstudio.analysis.vectors.space import Space
from wvstudio.embeddings import Embeddings
from wvstudio.errors import StudioError
from wvstudio.gui.state.tasks import Task, Tasks, Work
from wvstudio.i18n import tr
from wvstudio.settings import Training
from wvstudio.storage.exports import protect_projects
from wvstudio.text.corpus import Corpus
from wvstudio.training.history import History
from wvstudio.training.project import Project
from wvstudio.training.run import Point, Run

Value = TypeVar("Value")
_ALL_HISTORIES_BYTES = 400 << 20
_UNDO_STEPS = 20


@dataclass(frozen=True)
class Marks:
    """Words that another pane wants shown on the map."""

    read: Sequence[str] = ()
    sized: Sequence[tuple[str, float]] = ()  # each with a share from 0 to 1
    arrows: Sequence[tuple[str, str]] = ()


@dataclass(frozen=True)
class Notice:
    text: str
    is_error: bool = False
    actions: dict[str, Callable[[], object]] = field(default_factory=dict)


class Studio(QObject):
    project_changed = Signal()
    runs_changed = Signal()  # their list, or which are ticked
    current_changed = Signal()  # another run, or other vectors
    weights_changed = Signal()  # the live run has a new snapshot
    curve_changed = Signal()
    settings_changed = Signal()
    question_changed = Signal()
    word_wanted = Signal()
    remarked = Signal(str)  # for the status bar
    picked_changed = Signal()
    marks_changed = Signal()
    lists_changed = Signal()
    saved_changed = Signal()
    stability_checked = Signal()
    noticed = Signal(object)
    crashed = Signal(str)
    tool_wanted = Signal(str)
    why_wanted = Signal(str, str)  # a run's name and a word

    def __init__(self) -> None:
        super().__init__()
        self.tasks = Tasks()
        self.tasks.failed.connect(self.complain)
        self.tasks.crashed.connect(self.crashed)
        self.imported: dict[str, Embeddings] = {}
        self.settings = Training()  # as the model panel has them
        self.where = Where()
        self.changes = 0  # counts edits, so that a save knows whether it is still the latest
        self._reset(None)

    def _reset(self, project: Project | None) -> None:
        self.project = project
        self.view: dict[str, Any] = project.view if project else {}
        self.live: Run | None = None
        self.live_curve: Sequence[Point] = ()
        self.live_history = History()
        self.histories: dict[str, History] = {}
        self.stabilities: dict[str, Stability] = {}  # by the run's identity
        self.findings: dict[str, list[Sequence[object]]] = {}  # tables for the report
        self.marks: dict[str, Marks] = {}
        self.unsaved = False
        self.lesson_runs: set[str] = set()  # a lesson trains them again in a moment
        self._undo: list[tuple[str, Callable[[], object]]] = []

    def open(self, project: Project | None, *, unsaved: bool = False) -> None:
        self._reset(project)
        self.unsaved = unsaved
        self.changes = self.changes + 1
        if project:
            self._choose_a_current(among=project.names)
        for signal in (
            self.project_changed,
            self.runs_changed,
            self.current_changed,
            self.lists_changed,
        ):
            signal.emit()
        self.saved_changed.emit()

    def take_over(self, other: "Studio") -> None:
        self.imported = other.imported
        self.where = other.where
        self.open(other.project, unsaved=other.unsaved)
        self.histories = other.histories
        self.stabilities = other.stabilities
        self.findings = other.findings
        self.choose(other.current)

    def remembered(self, key: str, default: Value) -> Value:
        """A part of the view, which came from a file and so may be anything."""
        value = self.view.get(key)
        return value if type(value) is type(default) else default  # type: ignore[return-value]

    def tell(self, text: str, actions: dict[str, Callable[[], object]] | None = None) -> None:
        self.noticed.emit(Notice(text, False, actions or {}))

    def complain(
        self, problem: object, actions: dict[str, Callable[[], object]] | None = None
    ) -> None:
        self.noticed.emit(Notice(str(problem), True, actions or {}))

    def write(self, path: Path, work: Work) -> None:
        """Writes a file off the GUI thread, and says when it is done."""

        def guarded(task: Task) -> None:
            protect_projects(path)
            work(task)

        title = tr("Writing {file}", file=path.name)
        written = tr("Saved {file}", file=path)
        self.tasks.start(title, guarded, lambda _: self.remarked.emit(written), cancellable=False)

    @property
    def has_unsaved_work(self) -> bool:
        if not self.project or not (self.unsaved or self.live):
            return False
        own_runs = any(run.name not in self.lesson_runs for run in self.runs)
        return own_runs or bool(self.project.path or self.project.word_lists)

    def edited(self) -> None:
        self.unsaved = True
        self.changes = self.changes + 1
        self.saved_changed.emit()

    @property
    def corpus(self) -> Corpus | None:
        return self.project.corpus if self.project else None

    @property
    def runs(self) -> list[Run]:
        """The project's runs, with the one in training."""
        runs = {run.name: run for run in (self.project.runs if self.project else [])}
        return list((runs | ({self.live.name: self.live} if self.live else {})).values())

    def run(self, name: str) -> Run | None:
        return next((run for run in self.runs if run.name == name), None)

    @property
    def names(self) -> list[str]:
        return [*(run.name for run in self.runs), *self.imported]

    @property
    def _unticked(self) -> list[str]:
        return self.remembered("unticked", [])

    def is_ticked(self, name: str) -> bool:
        return name not in self._unticked

    @property
    def ticked(self) -> list[Run]:
        return [run for run in self.runs if self.is_ticked(run.name)]

    def tick_only(self, names: Sequence[str]) -> None:
        self.view["unticked"] = [name for name in self.names if name not in names]
        self.runs_changed.emit()

    def colour_number(self, name: str) -> int:
        return self.names.index(name) if name in self.names else 0

    @property
    def current(self) -> str:
        return self.remembered("current", "")

    def choose(self, name: str) -> None:
        self.view["current"] = name
        self.current_changed.emit()

    def _choose_a_current(self, among: list[str]) -> None:
        if self.current not in among:
            self.view["current"] = among[-1] if among else ""

    @property
    def vector_run(self) -> Run | None:
        """The chosen run if it has vectors, or else the latest that has."""
        if self.current in self.imported:
            return None
        runs = [run for run in self.runs if run.has_vectors]
        return next((run for run in runs if run.name == self.current), runs[-1] if runs else None)

    @property
    def space(self) -> Space | None:
        if self.current in self.imported:
            return Space(self.current, self.imported[self.current])
        run = self.vector_run
        return Space(run.name, run.embeddings, self.corpus) if run else None

    @property
    def picked(self) -> str:
        return self.remembered("picked", "")

    def pick(self, word: str, *, reveal: bool = True) -> None:
        """`reveal` brings the word's own pane to the front."""
        self.view["picked"] = word
        self.picked_changed.emit()
        if word and reveal:
            self.word_wanted.emit()

    def history_of(self, run: Run) -> History | None:
        return self.live_history if run.status == "training" else self.histories.get(run.identity)

    def mark(self, source: str, marks: Marks) -> None:
        self.marks[source] = marks
        self.marks_changed.emit()

    def set_word_list(self, name: str, words: list[str]) -> None:
        """An empty list removes it."""
        lists = self.word_lists
        lists[name] = words
        if not words:
            del lists[name]
        self.edited()
        self.lists_changed.emit()

    @property
    def word_lists(self) -> dict[str, list[str]]:
        return self.project.word_lists if self.project else self.view.setdefault("lists", {})

    def show_live(self, run: Run | None) -> None:
        is_new = (self.live and self.live.name) != (run and run.name)
        self.live = run
        if not is_new:
            self.weights_changed.emit()
            return
        if run:
            self.view["current"] = run.name
            self.view["unticked"] = [name for name in self._unticked if name != run.name]
        self._runs_edited()

    def free_name(self, stem: str, also_taken: Sequence[str] = ()) -> str:
        assert self.project
        return self.project.free_name(stem, (*self.names, *also_taken))

    def add_run(self, run: Run, history: History | None = None) -> None:
        """Adds a run, or puts it in the place of the one with its name."""
        assert self.project
        project = self.project
        replaced = next((old for old in self.project.runs if old.name == run.name), None)
        if replaced:
            self._can_undo(
                tr("Undo training {run} further", run=run.name), lambda: project.add(replaced)
            )
        project.add(run)
        if self.live and self.live.name == run.name:
            self.live = None
        if history:
            self.histories[run.identity] = history
            while sum(each.size for each in self.histories.values()) > _ALL_HISTORIES_BYTES:
                del self.histories[next(iter(self.histories))]
        self.edited()
        self._runs_edited()

    def add_imported(self, name: str, embeddings: Embeddings) -> None:
        name = self.free_name(name) if self.project and name not in self.imported else name
        self.imported[name] = embeddings
        self.view["current"] = name
        self._runs_edited()

    def rename(self, old: str, new: str, also_taken: Sequence[str] = ()) -> None:
        if self.project and old in self.project.names and new != old:
            if new in (*self.names, *also_taken):
                raise StudioError(
                    tr("There is already a run named “{name}”. Choose another name.", name=new)
                )
            self.project.check_name(new)
            self._rename(old, new)
            self._can_undo(
                tr("Undo renaming {run}", run=old), lambda: self._rename(new, self.free_name(old))
            )
            self.edited()
            self._runs_edited()

    def _rename(self, old: str, new: str) -> None:
        assert self.project
        self.project.runs = [
            run.renamed(new) if run.name == old else run for run in self.project.runs
        ]
        self.view["unticked"] = [new if name == old else name for name in self._unticked]
        self.view["current"] = new

    def delete(self, name: str) -> None:
        project = self.project
        description = tr("Undo deleting {run}", run=name)
        if name in self.imported:
            vectors = self.imported.pop(name)
            self._can_undo(description, lambda: self.add_imported(name, vectors))
        elif project and name in project.names:
            place = project.names.index(name)
            run = project.runs.pop(place)
            self._can_undo(
                description, lambda: project.runs.insert(place, run.renamed(self.free_name(name)))
            )
            self.edited()
        self._runs_edited()

    def _can_undo(self, description: str, reverse: Callable[[], object]) -> None:
        self._undo = [*self._undo[1 - _UNDO_STEPS :], (description, reverse)]

    @property
    def undo_description(self) -> str:
        return self._undo[-1][0] if self._undo else ""

    def undo(self) -> None:
        if self._undo:
            self._undo.pop()[1]()
            self.edited()
            self._runs_edited()

    def _runs_edited(self) -> None:
        self._choose_a_current(among=self.names)
        self.runs_changed.emit()
        self.current_changed.emit()
