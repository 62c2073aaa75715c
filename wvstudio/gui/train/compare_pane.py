"""Compare: which run is better, and what made it so?"""

from collections.abc import Callable
from typing import Any

from PySide6.QtWidgets import QApplication, QMenu

from wvstudio.actions.asking import moved_table
from wvstudio.actions.record import methods_paragraph
from wvstudio.analysis import run_table
from wvstudio.analysis.research.comparison import ComparisonRequest
from wvstudio.analysis.research.evaluation import EvaluationRequest
from wvstudio.analysis.vectors.word_drift import moved_words
from wvstudio.charts import ResultTable
from wvstudio.gui.borrowed_box import BorrowedBox
from wvstudio.gui.pane import Pane
from wvstudio.gui.state.studio import Studio
from wvstudio.gui.state.tasks import LatestTask, Task
from wvstudio.gui.train.loss_pane import LossPane
from wvstudio.gui.train.sweep_bar import SweepBar
from wvstudio.gui.widgets import dialogs
from wvstudio.gui.widgets.controls import (
    STRETCH,
    Choice,
    Label,
    boxed,
    column,
    menu_button,
    row,
    tool_button,
)
from wvstudio.gui.widgets.table import Table
from wvstudio.gui.widgets.theme import MARGIN
from wvstudio.i18n import tr
from wvstudio.kinds import comparison, evaluation, gaps
from wvstudio.kinds.job import Job
from wvstudio.models.catalogue import trainable
from wvstudio.training.results import AnyResult

_MOST_ROWS = 7  # of the table, before it scrolls
_MOVED_WORDS = 100


class ComparePane(Pane):
    def __init__(self, studio: Studio) -> None:
        super().__init__(studio)
        self._latest_runs: list[str] = []  # the pair follows them, until the user picks another
        self._tabulating = LatestTask(studio.tasks)
        self._table_shown: ResultTable | None = None
        self._examples_of: object = None  # what the tables beside the chart were made from
        self.table = Table(studio, tr("Runs"))
        self.sweep = SweepBar(studio)
        self.sweep.hide()
        self.vary = tool_button(
            tr("Vary a setting…"), lambda: self.sweep.setVisible(self.sweep.isHidden())
        )
        self.add_test = tool_button(
            tr("Add a test set…"),
            self._add_test,
            tr(
                "A test file has two words and a similarity score on each line, or the four words of an analogy."
            ),
        )
        self.more = QMenu(self)
        self.more.addAction(
            tr("Keep these scores"), lambda: self._keep(gaps.find, gaps.GapsRequest())
        )
        self.more.addAction(tr("Score on another text…"), self._score_text)
        self.more.addAction(tr("Copy the methods paragraph"), self._copy_methods)
        tools = row(
            self.message,
            self.vary,
            self.add_test,
            menu_button(tr("More"), self.more),
            grow=self.message,
        )

        self.verdict = Label(bold=True)
        self.cause = Label()
        self.loss = LossPane(studio)
        self.loss.set_tall(True)
        self.pair = [
            Choice(name, narrow=True) for name in (tr("The first side"), tr("The second side"))
        ]
        self.words = tool_button(
            tr("Words that differ"),
            self._compare_words,
            tr("Retrains both, to tell a real difference from noise"),
        )
        self.examples = Table(studio, tr("Where they disagree"), wraps=True)
        self.moved = Table(studio, tr("Words that moved"))
        self._about_moved = Label(muted=True, role="small")
        self.borrowed = BorrowedBox(studio, lambda: [studio.runs.named(c.key) for c in self.pair])
        self._pair = boxed(column(row(*self.pair, self.words), self.borrowed))
        judged = column(self.verdict, self.cause)
        middle = row(judged, self._pair, stretch=[3, 2])
        self._beside = boxed(column(self.examples, self._about_moved, self.moved))
        below = row(self.loss, self._beside, stretch=[1, 1])
        self._body = boxed(column(tools, self.sweep, self.table, middle, below, grow=below))
        self._empty = Label(
            tr("Train some models, and their figures appear here side by side."), muted=True
        )
        self.setLayout(column(self._empty, self._body, STRETCH, margin=MARGIN, stretch=[0, 1000]))

        studio.document.opened.connect(self._tabulating.cancel)
        self.table.chosen.connect(self._choose)
        self.examples.chosen.connect(self._ask)
        self.moved.chosen.connect(lambda word: studio.words.pick(word, reveal=False))
        runs = studio.runs
        self.watch(runs.changed, runs.current_changed, studio.queue.changed, studio.results.changed)
        self.watch(studio.scores.changed, *(choice.currentIndexChanged for choice in self.pair))

    def refresh(self) -> None:
        studio = self.studio
        corpus = studio.document.corpus
        runs = studio.runs.shown
        imported = list(studio.runs.imported.values())
        self._empty.setVisible(not (runs or imported))
        self._body.setVisible(bool(runs or imported))
        finished = [run for run in runs if not studio.runs.is_live(run)]
        if not studio.queue.job:  # which scoring would slow down
            studio.scores.request(finished, imported, in_full=True)

        baseline = studio.scores.baseline
        tests = {path: dict(scores) for path, scores in studio.scores.on_tests.items()}
        self._tabulating.run(
            lambda _: run_table.run_table(runs, baseline, imported, tests),
            self._show_table,
            refresh=True,  # or scores that keep coming would keep it from ever being shown
        )
        chosen = studio.runs.named(studio.runs.current)
        self.sweep.offer(chosen if chosen and chosen.settings.model in trainable() else None)
        self.vary.setEnabled(bool(corpus))

        self._offer_pair([*studio.runs.imported, *(run.name for run in finished)])
        self.borrowed.offer()
        pair = [run for choice in self.pair if (run := studio.runs.named(choice.key))]
        are_two = len(set(pair)) == 2
        self.verdict.set_text(run_table.verdict(*pair) if are_two else "")
        self.cause.set_text(run_table.what_differs(*pair) if are_two else "")
        have_answers = are_two and all(run.metrics.get("blanks") for run in pair)

        started = chosen if chosen and chosen.start and chosen in finished else None

        def work(_: Task) -> list[ResultTable | None]:
            return [
                run_table.disagreement_table(corpus, *pair) if corpus and have_answers else None,
                moved_table(started.name, moved_words(started, _MOVED_WORDS)) if started else None,
            ]

        if (examples_of := (pair, have_answers, started)) != self._examples_of:
            self._examples_of = examples_of
            self.work(work, lambda tables: self._show_examples(*tables))

    def clear(self) -> None:
        self._examples_of = None
        self._show_examples(None, None)

    def _show_table(self, table: ResultTable) -> None:
        self.message.set_text(table.about)
        if table != self._table_shown:  # filling it loses the place that it was scrolled to
            self._table_shown = table
            self.table.fill(table.columns, table.rows, stretch=len(table.columns) - 1)
        self.table.fit_rows(_MOST_ROWS)
        names = [cells[0] for cells in table.rows]
        if self.studio.runs.current in names:
            self.table.selectRow(names.index(self.studio.runs.current))

    def _offer_pair(self, names: list[str]) -> None:
        latest = names[-2:]
        for choice, name in zip(self.pair, latest, strict=False):
            stays = latest == self._latest_runs and choice.key in names
            choice.offer({each: each for each in names}, choice.key if stays else name)
        self._latest_runs = latest
        self._pair.setVisible(len(names) > 1)

    def _show_examples(self, examples: ResultTable | None, moved: ResultTable | None) -> None:
        for view, table in ((self.examples, examples), (self.moved, moved)):
            view.fill(table.columns, table.rows) if table else view.empty()
            view.setVisible(bool(table))
        self._beside.setVisible(bool(examples or moved))
        self._about_moved.set_text(moved.about if moved else "")

    def _choose(self, name: str) -> None:
        if name in self.studio.runs.names:
            self.studio.runs.choose(name)

    def _ask(self, question: str) -> None:
        """Why? explains the true word, for the run that guessed it."""
        _, word, first_guess, _ = next(row for row in self.examples.rows if row[0] == question)
        self.studio.question.ask(question)
        self.studio.question.why_wanted.emit(self.pair[0 if first_guess == word else 1].key, word)

    def _keep(
        self, find: Callable[[Job, Any], AnyResult], request: object, *, reveal: bool = True
    ) -> None:
        """Makes a result, whose home is the Results tab."""
        studio = self.studio
        contents = studio.document.contents

        def done(result: AnyResult) -> None:
            if studio.document.contents is contents:
                studio.results.add_again(result)
                if reveal:
                    studio.navigation.pane_wanted.emit("results")

        studio.tasks.start(tr("Scoring"), studio.analysis(find, request), done)

    def _add_test(self) -> None:
        """The project remembers the file through its result, and the table then has a column for it."""
        space = self.studio.runs.space
        if paths := dialogs.ask_open(self, tr("Choose a test file…")):
            request = EvaluationRequest(paths[0], space.name if space else None)
            self._keep(evaluation.find, request, reveal=False)

    def _score_text(self) -> None:
        if paths := dialogs.ask_open(self, tr("Open a text")):
            self._keep(gaps.find, gaps.GapsRequest(paths[0]))

    def _compare_words(self) -> None:
        first, second = (choice.key for choice in self.pair)
        self._keep(
            comparison.find, ComparisonRequest(first, second, borrowed=self.borrowed.is_asked)
        )

    def _copy_methods(self) -> None:
        corpus = self.studio.document.corpus
        if corpus and (run := self.studio.runs.named(self.studio.runs.current)):
            QApplication.clipboard().setText(methods_paragraph(corpus, run))
