"""The base of the panes that make a result, keep it in the project, and show it again."""

from collections.abc import Callable

from wvstudio.gui.pane import Pane
from wvstudio.gui.research.grouping_choice import GroupingChoice
from wvstudio.gui.state.studio import Studio
from wvstudio.gui.state.tasks import LatestTask, Task
from wvstudio.gui.widgets.controls import Label
from wvstudio.training.results import AnyResult


class ResultPane(Pane):
    def __init__(self, studio: Studio, kind: str, task_title: str) -> None:
        super().__init__(studio)
        self._kind = kind
        self._finding = LatestTask(studio.tasks, task_title)
        self.shown: AnyResult | None = None
        self.grouping = GroupingChoice(studio.document)
        self.problem = Label()
        studio.document.opened.connect(self._forget)
        self._outdated: list[str] = []  # the notes on show about runs that have changed
        self.watch(studio.results.changed, studio.runs.changed)

    def _forget(self) -> None:
        self._finding.cancel()
        self.problem.set_text("")

    @property
    def run_name(self) -> str | None:
        """Of the chosen run with vectors, once it has finished."""
        runs = self.studio.runs
        run = runs.vector_run
        return run.name if run and not runs.is_live(run) else None

    def make(self, work: Callable[[Task], AnyResult]) -> None:
        self.problem.set_text("")
        self._finding.run(work, self.studio.results.add_again, self.problem.warn)

    def refresh(self) -> None:
        result = self.studio.results.shown(self._kind)
        if not result:
            self.show_placeholder(self.hint())
            return
        outdated = self.studio.document.contents.outdated_notes(result)
        is_new = not self.shown or self.shown.revision != result.revision
        if is_new or outdated != self._outdated:
            self.shown = result
            self._outdated = outdated
            if result.request.by:
                self.grouping.choose(result.request.by, result.request.width)
            self.show_result(result)

    def introduce(self, *sentences: str) -> None:
        self.message.set_text(" ".join([*sentences, *self._outdated]))

    def clear(self) -> None:
        self.shown = None

    def hint(self) -> str:
        raise NotImplementedError

    def show_result(self, result: AnyResult) -> None:
        """With its request in the controls."""
        raise NotImplementedError
