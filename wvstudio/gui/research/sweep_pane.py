"""Trains a run for each value of one or two settings, and plots the outcome against them."""

import os
from collections import deque
from typing import Any

from PySide6.QtCore import QTimer

from wvstudio.analysis.figures import heldout_figure
from wvstudio.analysis.research.evaluation import evaluate
from wvstudio.analysis.research.sweep import parse_values, plan_sweep, run_sweep
from wvstudio.errors import StudioError
from wvstudio.gui.pane import Pane
from wvstudio.gui.state.studio import Studio
from wvstudio.gui.state.tasks import Latest, Task
from wvstudio.gui.state.training import TrainingQueue
from wvstudio.gui.train.loss_pane import curve_series
from wvstudio.gui.widgets import dialogs
from wvstudio.gui.widgets.controls import Choice, button, column, line_edit, row
from wvstudio.gui.widgets.plot import Plot, Series
from wvstudio.gui.widgets.table import Table
from wvstudio.i18n import tr
from wvstudio.models.catalogue import applicable, resolve
from wvstudio.settings import Training
from wvstudio.storage.vectors.evaluation_files import read_evaluation_set
from wvstudio.training.run import Run


class SweepPane(Pane):
    def __init__(self, studio: Studio, queue: TrainingQueue) -> None:
        super().__init__(studio)
        self._queue = queue
        self._sweeping = Latest(studio.tasks, tr("Sweeping"))
        self._arrived: deque[Run | StudioError] = deque()
        self._test = ""
        self._scores = dict[tuple[str, str], float | None]()
        self.settings = [
            Choice(name) for name in (tr("The setting to vary"), tr("A second setting"))
        ]
        self.values = [
            line_edit(tr("The values to try"), example) for example in ("25, 50, 100", "2, 5")
        ]
        self.start = button(tr("Run the sweep"), self._sweep)
        self.measure = Choice(
            tr("What to plot"),
            {"heldout": tr("Held-out loss"), "test": tr("Score on a test file…")},
        )
        self.curves = Plot(studio, tr("Loss"), tr("epoch"), tr("Loss"))
        self.outcome = Plot(studio, tr("Sweep"), "", "")
        self.table = Table(studio, tr("Sweep"))
        self.table.setMaximumHeight(150)
        self.curves.setMinimumHeight(220)
        plots = row(self.curves, self.outcome)
        self.setLayout(column(
            row(self.settings[0], self.values[0], self.start), row(self.settings[1], self.values[1], self.measure),
            self.message, plots, self.table, grow=plots, margin=8,
        ))  # fmt: skip
        self._timer = QTimer(self, interval=200)
        self._timer.timeout.connect(self._collect)
        self.measure.activated.connect(self._choose_measure)
        studio.project_changed.connect(self._abandon)
        self.watch(studio.runs_changed, studio.settings_changed)

    def _abandon(self) -> None:
        self._sweeping.cancel()
        self._arrived = deque()

    def _choose_measure(self) -> None:
        paths = (
            dialogs.ask_open(self, tr("Choose a test file…")) if self.measure.key == "test" else []
        )
        self._test = next(iter(paths), "")
        self.measure.choose("test" if paths else "heldout")
        self.invalidate()

    def _sweep(self) -> None:
        studio = self.studio
        corpus = self.studio.corpus
        where = self.studio.where
        if not corpus:
            return
        try:
            varied = {
                each.key: parse_values(each.key, typed.text())
                for each, typed in zip(self.settings, self.values, strict=True)
                if each.key
            }
            plan = plan_sweep(corpus, studio.settings, varied)
        except StudioError as error:
            self.message.warn(error)
            return
        self._collect()
        arrived = self._arrived = deque()
        studio.view.update(sweep_of=list(varied), sweep_runs=[])

        def work(task: Task) -> None:
            for _, run in run_sweep(corpus, plan, list(varied), where, task.progress):
                arrived.append(run)

        self._sweeping.run(work, lambda _: self._collect(), self.message.warn)
        self._timer.start()

    def _collect(self) -> None:
        studio = self.studio
        while self._arrived:
            run = self._arrived.popleft()
            if isinstance(run, StudioError):
                studio.complain(run)
            else:
                studio.view["sweep_runs"] = [*studio.remembered("sweep_runs", []), run.identity]
                studio.add_run(run.renamed(studio.free_name(run.name, self._queue.names)))
        if not self._sweeping.task:
            self._timer.stop()

    def clear(self) -> None:
        self.table.empty()
        for plot in (self.curves, self.outcome):
            plot.show_series([])

    def refresh(self) -> None:
        studio = self.studio
        corpus = self.studio.corpus
        test = self._test
        scores = self._scores
        names = (
            applicable(resolve(studio.settings, corpus.training.words, corpus.vocabulary.size))
            if corpus
            else []
        )
        options = {name: tr(Training.specs()[name].label) for name in names}
        self.settings[0].offer(options)
        self.settings[1].offer({"": tr("none")} | options)
        self.start.setEnabled(bool(options))
        runs = [run for run in studio.runs if run.identity in studio.remembered("sweep_runs", [])]
        varied = [name for name in Training.specs() if name in studio.remembered("sweep_of", [])]
        if not corpus or not runs or not varied:
            self.instead(
                tr(
                    "Each run takes its other settings from the model panel, and joins the list of runs."
                )
            )
            return
        varied.sort(key=studio.view["sweep_of"].index)

        def work(task: Task) -> list[float | None]:
            for run in runs:
                if (run.identity, test) not in scores:
                    figure = None if test else heldout_figure(corpus, run, task.check)
                    score = (
                        evaluate(
                            run.embeddings, read_evaluation_set(test), progress=task.progress
                        ).value
                        if test
                        else (figure.loss if figure else None)
                    )
                    scores[run.identity, test] = score
            return [scores[run.identity, test] for run in runs]

        self.work(work, lambda found: self._show(runs, varied, found))

    def _show(self, runs: list[Run], varied: list[str], scores: list[float | None]) -> None:
        measure = os.path.basename(self._test) or tr("Held-out loss")
        labels = [tr(Training.specs()[name].label) for name in varied]
        rows: list[list[Any]] = [
            [
                run.name,
                *(getattr(run.settings, name) for name in varied),
                "" if score is None else score,
            ]
            for run, score in zip(runs, scores, strict=True)
        ]
        rows.sort(key=lambda cells: [(cell is None, cell) for cell in cells[1:-1]])
        self.table.fill([tr("Run"), *labels, measure], rows)
        self.studio.findings[tr("Sweep")] = [[tr("Run"), *labels, measure], *rows]
        self.message.say("" if self._test or None not in scores else tr("Nothing is held out."))
        self.curves.show_series([
            series for run in runs if run.learns
            for series in curve_series(run.name.partition("-")[2], run.curve, self.studio.colour_number(run.name), name_both=False)
        ])  # fmt: skip
        ticks = list(dict.fromkeys(cells[1] for cells in rows))
        lines: dict[str, list[tuple[int, float]]] = {}
        for cells in rows:
            if cells[-1] != "":
                lines.setdefault(f"{labels[1]} {cells[2]}" if len(varied) > 1 else "", []).append(
                    (ticks.index(cells[1]), cells[-1])
                )
        self.outcome.set_titles(labels[0], measure)
        self.outcome.show_series(
            [
                Series(name, [x for x, _ in p], [y for _, y in p], n, dots=True)
                for n, (name, p) in enumerate(lines.items())
            ]
        )
        self.outcome.plotItem.getAxis("bottom").setTicks([list(enumerate(map(str, ticks)))])
