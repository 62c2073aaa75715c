"""Scores the chosen vectors on a similarity or analogy file."""

import os

from wvstudio.analysis.research.evaluation import EvaluationRequest
from wvstudio.gui.pane import Pane
from wvstudio.gui.state.studio import Studio
from wvstudio.gui.widgets import dialogs
from wvstudio.gui.widgets.controls import STRETCH, Label, button, column, row
from wvstudio.gui.widgets.table import Table
from wvstudio.gui.widgets.theme import MARGIN
from wvstudio.i18n import tr
from wvstudio.kinds import evaluation
from wvstudio.kinds.evaluation import EvaluationResult
from wvstudio.kinds.job import Job


class EvaluationPane(Pane):
    def __init__(self, studio: Studio) -> None:
        super().__init__(studio, tr("Scoring"))
        self._path = ""  # the test that each run is scored on when it is chosen
        self.choose = button(tr("Choose a test file…"), self._choose)
        self.keep = button(tr("Keep this result"), self._keep)
        self._passing: EvaluationResult | None = None  # on show, but not kept
        self.summary = Label(bold=True)
        self.sections = Table(studio, tr("Sections"))
        self.misses = Table(studio, tr("The worst misses"))
        controls = row(self.choose, self.keep, STRETCH)
        self.setLayout(
            column(controls, self.message, self.summary, self.sections, self.misses, margin=MARGIN)
        )
        studio.document.opened.connect(self._forget_test)
        studio.results.revealed.connect(self._forget_test)
        self.watch(studio.runs.current_changed, studio.results.changed)

    def _forget_test(self) -> None:
        self._path = ""
        self.invalidate()

    def _choose(self) -> None:
        if paths := dialogs.ask_open(self, tr("Choose a test file…")):
            self._path = os.path.abspath(paths[0])
            self._score(keep=True)

    def _keep(self) -> None:
        if self._passing:
            self.studio.results.add(self._passing)

    def clear(self) -> None:
        self._passing = None
        self.keep.hide()
        self.summary.set_text("")
        self.sections.hide()
        self.misses.empty()

    def _earlier(self) -> EvaluationResult | None:
        """A result for the chosen vectors: on the chosen test, or on any if none is chosen."""
        runs = self.studio.runs
        source = runs.imported.get(runs.current) or runs.vector_run
        for result in self.studio.results.of_kind("evaluation"):
            made_from = result.sources[0]
            if not source or made_from.identity != source.identity:
                continue
            same_request = result.request == EvaluationRequest(self._path, made_from.name)
            if not self._path or (same_request and made_from.revision == source.revision):
                return result
        return None

    def refresh(self) -> None:
        if earlier := self._earlier():
            self._latest.cancel()
            self._show(earlier)
        else:
            self._score()

    def _score(self, *, keep: bool = False) -> None:
        """Choosing a test file keeps its result. Merely looking at another run does not."""
        studio = self.studio
        space = studio.runs.space
        if not space:
            self.show_placeholder(tr("Train a model that has vectors, or open a vector file."))
            return
        if not self._path:
            self.show_placeholder(
                tr(
                    "A test file has two words and a similarity score on each line, or the four words of an analogy."
                )
            )
            return
        contents = studio.so_far(studio.document.contents)
        request = EvaluationRequest(self._path, space.name)
        is_live = studio.runs.is_live(studio.runs.vector_run)

        def done(result: EvaluationResult) -> None:
            self._show(result)
            if is_live:  # the run has moved on, so this score is not worth keeping
                return
            if keep:
                studio.results.add(result)
            else:
                self._passing = result
                self.keep.show()

        self.show_placeholder(f"{space.name}: {os.path.basename(self._path)}")
        self.work(lambda task: evaluation.find(Job(contents, task.progress), request), done)

    def _show(self, result: EvaluationResult) -> None:
        contents = self.studio.document.contents
        table, misses = evaluation.KIND.tables(contents, result)
        self.keep.hide()
        self.message.set_text(" · ".join([table.title, *contents.outdated_notes(result)]))
        self.summary.set_text(table.about)
        self.sections.fill(table.columns, table.rows)
        self.sections.setVisible(len(table.rows) > 1)
        self.misses.fill(misses.columns, misses.rows)
