"""The ticked runs' loss on blanks or, one click away, the loss that their training minimises."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QBoxLayout

from wvstudio.analysis import loss_charts
from wvstudio.charts import Chart
from wvstudio.gui.pane import Pane
from wvstudio.gui.state.studio import Studio
from wvstudio.gui.state.tasks import Task, Work
from wvstudio.gui.widgets.controls import Choice, Label, Scrolling, boxed, column, row
from wvstudio.gui.widgets.plot import Plot
from wvstudio.gui.widgets.theme import GAP
from wvstudio.i18n import join_sentences, tr
from wvstudio.training.run import RunRecord

_NO_CHART = Chart("", [])


class LossPane(Pane):
    def __init__(self, studio: Studio, *, close_up: bool = False) -> None:
        """A `close_up` is of the training loss without its first fall, so that small differences show."""
        super().__init__(studio)
        self._close_up = close_up
        self.plot = Plot(studio, tr("Loss"))
        self.kind = Choice(
            tr("Which loss to show"),
            {"blanks": tr("Loss on blanks"), "training": tr("Training loss")},
            narrow=True,
        )
        self.story = Label(muted=True, role="small")
        self.story.setAlignment(Qt.AlignmentFlag.AlignTop)
        story = Scrolling(boxed(column(self.story)))
        self._beside = boxed(column(self.kind, story, margin=GAP))
        self._layout = row(self.plot, self._beside)
        self.setLayout(self._layout)
        self.set_tall(False)
        runs = studio.runs
        self.watch(runs.changed, runs.curve_changed, runs.current_changed, studio.scores.changed)
        self.watch(studio.queue.changed, self.kind.currentIndexChanged)

    def set_tall(self, is_tall: bool) -> None:
        """The story goes under the chart, and not beside it."""
        directions = QBoxLayout.Direction
        self._layout.setDirection(directions.TopToBottom if is_tall else directions.LeftToRight)
        self._layout.setStretch(0, 3 if is_tall else 9)
        self._layout.setStretch(1, 1 if is_tall else 4)

    def refresh(self) -> None:
        corpus = self.studio.document.corpus
        has_blanks = bool(corpus and len(corpus.heldout)) and not self._close_up
        shows_blanks = has_blanks and self.kind.key == "blanks"
        self.kind.setVisible(has_blanks)
        self._beside.setVisible(bool(self.studio.runs.ticked))
        # As a task, so that the several signals of one change draw it once.
        self.work(
            self._on_blanks() if shows_blanks else self._of_training(),
            partial(self._show, shows_blanks),
        )

    def clear(self) -> None:
        self._show(False, _NO_CHART)

    def _show(self, shows_blanks: bool, chart: Chart) -> None:
        self.plot.show_chart(chart, tr("The loss appears here. It falls as the model learns."))
        if shows_blanks:
            self.plot.box.setXRange(0, 100, padding=0.01)
        self.story.set_text(chart.about)

    def _on_blanks(self) -> Work:
        state = self.studio.runs
        runs, cut = state.readable(state.shown)
        baseline = self.studio.scores.baseline
        chosen = state.named(state.current)
        leader = chosen if chosen in runs else next(reversed(runs), None)
        # Scoring waits for training, which it would slow down.
        self.studio.scores.request([] if self.studio.queue.job or not leader else [leader, *runs])
        colours = {run: state.colour_number(run.name) for run in runs}

        def draw(_: Task) -> Chart:
            if not (baseline and leader):
                return _NO_CHART
            chart = loss_charts.blank_chart(colours, baseline)
            story = loss_charts.blank_story(leader, baseline) or tr(
                "How surprised a model is by words that were hidden from it. Lower is better."
            )
            return replace(chart, about=join_sentences(story, chart.about, cut))

        return draw

    def _of_training(self) -> Work:
        state = self.studio.runs
        runs = [run for run in state.ticked if not run.parts and (run.learns or run.curve)]
        runs, cut = state.readable(runs)
        leader = self._leader(runs)
        # The live run's curve goes on between its snapshots.
        latest = {
            run: replace(run, curve=tuple(state.live_curve)) if run.status == "training" else run
            for run in runs
        }
        colours = {latest[run]: state.colour_number(run.name) for run in runs}

        def draw(_: Task) -> Chart:
            if not leader:
                return _NO_CHART
            chart = loss_charts.training_chart(colours, latest[leader])
            chart = replace(chart, about=join_sentences(chart.about, cut))
            return loss_charts.without_first_fall(chart) if self._close_up else chart

        return draw

    def _leader(self, runs: list[RunRecord]) -> RunRecord | None:
        """The chosen run. For a combination, its part in training stands, or its first to learn."""
        state = self.studio.runs
        chosen = state.named(state.current)
        if chosen in runs:
            return chosen
        parts = [run for run in state.parts_of(chosen) if run in runs] if chosen else []
        training = [run for run in parts if run.status == "training"]
        learners = [run for run in parts if run.learns]
        return next(iter([*training, *learners, *parts, *runs[::-1]]), None)
