"""The Learn workspace's state: the copy that is stepped through, and the timings."""

from collections.abc import Callable, Sequence

from psygnal import Signal

from wvstudio.analysis.learning.costs import Cost
from wvstudio.analysis.learning.practice import Frame, Practice
from wvstudio.errors import StudioError
from wvstudio.gui.state.open_project import OpenProject
from wvstudio.gui.state.tasks import LatestTask, Task, Tasks
from wvstudio.i18n import tr
from wvstudio.settings import Training
from wvstudio.training.run import RunRecord

PracticeModel = RunRecord | Training  # a run to copy, or the settings of an untrained model


class Learning:
    changed = Signal()  # the frame, or whether it is busy
    step_wanted = Signal()  # by a button or a key outside the diagram's pane
    goal_reached = Signal()  # of a lesson, so that playing stops there
    costs_changed = Signal()

    def __init__(self, document: OpenProject, tasks: Tasks) -> None:
        self._document = document
        self._tasks = tasks
        self._opening = LatestTask(tasks)
        self._working: Task | None = None
        self.costs: Sequence[Cost] = ()
        self.reset()

    def reset(self) -> None:
        self._drop()
        self.source: PracticeModel | None = None

    def let_go(self) -> None:
        """For when the tasks are dropped: a copy that one of them had is then of no use."""
        if not self.practice:
            self._drop()
            self.source = None

    def _drop(self) -> None:
        self._opening.cancel()
        if self._working:
            self._working.cancel()
        self._working = None
        self._practice: Practice | None = None
        self.frame: Frame | None = None
        self.problem = ""

    @property
    def practice(self) -> Practice | None:
        """None while another thread has it."""
        return None if self._working else self._practice

    def open(
        self, source: PracticeModel, then: Callable[[Practice], object] = lambda _: None
    ) -> None:
        corpus = self._document.corpus
        self._drop()
        self.source = source
        self.changed.emit()
        if not corpus:
            return

        def work(_: Task) -> Practice:
            made = (
                Practice.of_run(corpus, source)
                if isinstance(source, RunRecord)
                else Practice.untrained(corpus, source)
            )
            then(made)
            return made

        self._opening.run(work, self._take, self._fail)

    def change_settings(self, **changes: object) -> None:
        """The copy keeps the weights that it still has a use for."""
        if (practice := self.practice) and practice.learner:
            settings = practice.learner.settings.but(**changes)
            self._drop()
            self._opening.run(lambda _: practice.with_settings(settings), self._take, self._fail)

    def _take(self, practice: Practice) -> None:
        self._practice = practice
        self.frame = practice.frame
        self.changed.emit()

    def _fail(self, error: StudioError) -> None:
        self.problem = str(error)
        self.changed.emit()

    def do(self, action: Callable[[Practice], object]) -> None:
        """For what takes a moment."""
        if practice := self.practice:
            self.problem = ""
            try:
                action(practice)
            except StudioError as error:
                self.problem = str(error)
            self._take(practice)

    def do_slowly(self, action: Callable[[Practice, Task], object]) -> None:
        practice = self.practice
        if not practice:
            return

        def after() -> None:
            if self._working is task:
                self._working = None
                self._take(practice)

        self.problem = ""
        self._working = task = self._tasks.start(
            tr("Training the copy"),
            lambda task: action(practice, task),
            failed=self._fail,
            after=after,
        )
        self.changed.emit()

    def set_costs(self, costs: Sequence[Cost]) -> None:
        self.costs = costs
        self.costs_changed.emit()
