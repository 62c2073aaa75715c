"""Trains a run for each value of one or two settings, and plots the outcome against them."""

from PySide6.QtCore import QTimer

from wvstudio.analysis.research.sweep import SweepRequest, SweepRow, parse_values
from wvstudio.errors import StudioError
from wvstudio.gui.pane import Pane
from wvstudio.gui.state.studio import Studio
from wvstudio.gui.state.tasks import LatestTask
from wvstudio.gui.train.loss_pane import curve_series
from wvstudio.gui.widgets import dialogs
from wvstudio.gui.widgets.controls import Choice, button, column, line_edit, row
from wvstudio.gui.widgets.plot import Plot
from wvstudio.gui.widgets.table import Table
from wvstudio.gui.widgets.theme import MARGIN
from wvstudio.i18n import tr
from wvstudio.kinds.sweep import Sweep, SweepResult, chart, rescore, rows_of
from wvstudio.kinds.sweep import table as sweep_table
from wvstudio.models.catalogue import applicable, resolve
from wvstudio.settings import Training
from wvstudio.training.run import RunRecord


def _label(setting: str) -> str:
    return tr(Training.specs()[setting].label)


class SweepPane(Pane):
    def __init__(self, studio: Studio) -> None:
        super().__init__(studio)
        self._sweeping = LatestTask(studio.tasks, tr("Sweeping"))
        self._scoring = LatestTask(studio.tasks, tr("Scoring"))
        self._sweep: Sweep | None = None  # the one under way
        self._collected: set[str] = set()  # its runs that have joined the project, by identity
        self._test: str | None = None
        self.settings = [Choice(tr("The setting to vary")), Choice(tr("A second setting"))]
        self.values = [
            line_edit(tr("The values to try"), example) for example in ("25, 50, 100", "2, 5")
        ]
        self.start = button(tr("Run the sweep"), self._start)
        self.measure = Choice(
            tr("What to plot"),
            {"heldout": tr("Held-out loss"), "test": tr("Score on a test file…")},
        )
        self.curves = Plot(studio, tr("Loss"), tr("epoch"), tr("Loss"), of_runs=True)
        self.outcome = Plot(studio, tr("Sweep"), "", "")
        self.table = Table(studio, tr("Sweep"))
        self.table.setMaximumHeight(150)
        self.curves.setMinimumHeight(220)
        first = row(self.settings[0], self.values[0], self.start)
        second = row(self.settings[1], self.values[1], self.measure)
        plots = row(self.curves, self.outcome)
        self.setLayout(
            column(first, second, self.message, plots, self.table, grow=plots, margin=MARGIN)
        )
        self._timer = QTimer(self, interval=200)
        self._timer.timeout.connect(self._collect)
        self.measure.activated.connect(self._choose_measure)
        studio.document.opened.connect(self._abandon)
        self.watch(studio.runs.changed, studio.results.changed, studio.choices.changed)

    def _abandon(self) -> None:
        self._sweeping.cancel()
        self._scoring.cancel()
        self._sweep = None
        self._test = None
        self.measure.choose("heldout")

    def _choose_measure(self) -> None:
        wants_test = self.measure.key == "test"
        paths = dialogs.ask_open(self, tr("Choose a test file…")) if wants_test else []
        self._test = test = paths[0] if paths else None
        self.measure.choose("test" if test else "heldout")
        result = self.studio.results.shown("sweep")
        if test and result:
            contents = self.studio.document.contents.copy()
            self._scoring.run(
                lambda task: rescore(contents, result, test, task.progress),
                self.studio.results.add,
                self.message.warn,
            )
        self.invalidate()

    def _start(self) -> None:
        project = self.studio.document.project
        choices = self.studio.choices
        if not project:
            return
        try:
            varied = {
                setting.key: parse_values(setting.key, typed.text())
                for setting, typed in zip(self.settings, self.values, strict=True)
                if setting.key
            }
            given = choices.settings.changed() | {"model": choices.settings.model}
            sweep = Sweep(project, SweepRequest(varied, given, self._test, choices.groups))
        except StudioError as error:
            self.message.warn(error)
            return
        if choices.start_from:
            self.studio.messages.tell(tr("A sweep's runs do not start from other vectors."))
        self._collect()
        self._sweep = sweep
        self._collected = set()
        executor = choices.executor
        self._sweeping.run(
            lambda task: sweep.run(executor, task.progress),
            lambda _: self._collect(),
            self.message.warn,
        )
        self._timer.start()

    def _collect(self) -> None:
        """Finished runs join the project at once, so that they outlast a cancelled sweep."""
        studio = self.studio
        if not self._sweeping.task:
            self._timer.stop()
        if not (sweep := self._sweep):
            return
        while sweep.problems:
            studio.messages.complain(sweep.problems.pop())
        arrived = [run for run in sweep.runs() if run.identity not in self._collected]
        for run in arrived:
            self._collected.add(run.identity)
            studio.runs.add(run, taken=studio.queue.names)
        if arrived:
            studio.results.add(sweep.result(studio.document.contents))

    def clear(self) -> None:
        self.table.empty()
        self.curves.show_series([])
        self.outcome.show_series([])

    def _offer_settings(self) -> None:
        corpus = self.studio.document.corpus
        given = self.studio.choices.settings
        names = (
            applicable(resolve(given, corpus.training.words, corpus.vocabulary.size))
            if corpus
            else []
        )
        options = {name: _label(name) for name in names}
        self.settings[0].offer(options)
        self.settings[1].offer({"": tr("none")} | options)
        self.start.setEnabled(bool(options))

    def refresh(self) -> None:
        self._offer_settings()
        result = self.studio.results.shown("sweep")
        if not result:
            self.show_placeholder(
                tr(
                    "Each run takes its other settings from the model panel, and joins the list of runs."
                )
            )
            return
        contents = self.studio.document.contents.copy()
        self.work(
            lambda task: rows_of(contents, result, task.check),
            lambda rows: self._show(result, rows),
        )

    def _show(self, result: SweepResult, rows: list[tuple[RunRecord, SweepRow]]) -> None:
        contents = self.studio.document.contents
        table = sweep_table(contents, result)
        self.table.fill(table.columns, table.rows)
        self.message.set_text(" ".join([*contents.outdated_notes(result), table.about]).strip())
        curves = []
        for run, outcome in rows:
            if run.learns:
                varied = (name for name in result.request.vary if name in outcome.settings)
                values = ",".join(f"{name}={outcome.settings[name]}" for name in varied)
                colour = self.studio.runs.colour_number(run.name)
                curves += curve_series(values, run.curve, colour, name_both=False)
        self.curves.show_series(curves)
        test = result.request.test if self.measure.key == "test" else None
        self.outcome.show_chart(chart(contents, result, test))
