"""The base of the panes that run a kind of analysis, keep its result and show it."""

from collections.abc import Callable
from typing import Any

from wvstudio.gui.pane import Pane
from wvstudio.gui.research.result_view import ResultView
from wvstudio.gui.state.studio import Studio
from wvstudio.gui.state.tasks import LatestTask
from wvstudio.gui.widgets.controls import Item, Label, column
from wvstudio.gui.widgets.theme import MARGIN
from wvstudio.kinds.job import Job
from wvstudio.training.results import AnyResult


class ResultPane(Pane):
    """A subclass has the controls, and turns them into a request and back."""

    scrolls = True  # false for a section of a page that scrolls
    view_class = ResultView

    def __init__(
        self, studio: Studio, kind: str, find: Callable[[Job, Any], AnyResult], task_title: str
    ) -> None:
        super().__init__(studio)
        self.kind = kind
        self._find = find
        self._finding = LatestTask(studio.tasks, task_title)
        self.is_blank = True  # the controls are not yet filled in for this project
        self.problem = Label()
        self.view = self.view_class(studio, scrolls=self.scrolls)
        studio.results.revealed.connect(self._reveal)
        self.watch(studio.results.changed, studio.runs.changed)

    def request(self) -> Any:
        raise NotImplementedError

    def restore(self, request: Any) -> None:
        """Puts a kept result's request into the controls."""
        raise NotImplementedError

    def suggest(self) -> None:
        """Puts an example from the user's text into the controls."""

    def hint(self) -> str:
        """What to do, while there is no result."""
        return ""

    def result(self) -> AnyResult | None:
        """The one to show."""
        return self.studio.results.shown(self.kind)

    def lay_out(self, *controls: Item, body: Item = None) -> None:
        body = body or self.view
        parts = (*controls, self.problem, self.message, body)
        self.setLayout(column(*parts, grow=body, margin=MARGIN))

    @property
    def source_name(self) -> str | None:
        return self.studio.runs.source_name

    def run(self, done: Callable[[AnyResult], object] | None = None) -> None:
        """The result is kept, unless `done` takes it."""
        work = self.studio.analysis(self._find, self.request())
        self.problem.set_text("")
        self._finding.run(work, done or self.studio.results.add_again, self.fail)

    def fail(self, error: object) -> None:
        self.problem.warn(error)

    def _reveal(self, result: AnyResult) -> None:
        if result.kind == self.kind:
            self.is_blank = False
            self.studio.documents.select(getattr(result.request, "where", ()))
            self.restore(result.request)

    def clear(self) -> None:
        """Another project has been opened."""
        self.is_blank = True
        self._finding.cancel()
        self.problem.set_text("")
        self.view.show_result(None)

    def refresh(self) -> None:
        if self.is_blank:
            self.is_blank = False
            if kept := self.result():
                self.restore(kept.request)
            else:
                self.suggest()
        result = self.result()
        self.message.set_text("" if result else self.hint())
        self.view.show_result(result)
