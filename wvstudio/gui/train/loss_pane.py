"""Training and held-out loss of the ticked runs, and what the chosen run's curves say."""

import math
from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QBoxLayout, QWidget

from wvstudio.analysis.learning import loss_story
from wvstudio.analysis.metrics import thinned
from wvstudio.charts import Series
from wvstudio.common import Array
from wvstudio.gui.state.studio import Studio
from wvstudio.gui.widgets.controls import Label, Scrolling, boxed, column, row
from wvstudio.gui.widgets.plot import Plot
from wvstudio.gui.widgets.theme import GAP
from wvstudio.i18n import tr
from wvstudio.models.catalogue import loss_scale
from wvstudio.text.corpus import Corpus
from wvstudio.training.run import LossPoint, RunRecord


def curve_series(
    name: str, curve: Sequence[LossPoint], colour: int, *, name_both: bool = True
) -> list[Series]:
    series = [Series(name, *thinned([(point.epoch, point.training) for point in curve]), colour)]
    if held := [(point.epoch, point.heldout) for point in curve if point.heldout is not None]:
        label = tr("held-out") if name_both else ""
        series.append(Series(label, *thinned(held), colour, dashed=True))
    return series


class LossPane(QWidget):
    def __init__(self, studio: Studio, *, close_up: bool = False) -> None:
        """A `close_up` leaves out the first steep fall, so that small differences show."""
        super().__init__()
        self._close_up = close_up
        self._studio = studio
        self.plot = Plot(studio, tr("Loss"), "", "", of_runs=True)
        self.story = Label(muted=True, role="small")
        self.story.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._story_box = Scrolling(boxed(column(self.story, margin=GAP)))
        self._layout = row(self.plot, self._story_box)
        self.setLayout(self._layout)
        self.set_tall(False)
        for signal in (studio.runs.changed, studio.runs.curve_changed, studio.runs.current_changed):
            signal.connect(self._draw)
        self._draw()

    def set_tall(self, is_tall: bool) -> None:
        """The story goes under the chart, and not beside it."""
        directions = QBoxLayout.Direction
        self._layout.setDirection(directions.TopToBottom if is_tall else directions.LeftToRight)
        self._layout.setStretch(0, 3 if is_tall else 9)
        self._layout.setStretch(1, 2 if is_tall else 4)

    def _leader(self, runs: list[RunRecord]) -> RunRecord | None:
        """The chosen run. For a combination, its part in training stands, or its first to learn."""
        state = self._studio.runs
        chosen = state.named(state.current)
        if chosen in runs:
            return chosen
        parts = [run for run in runs if chosen and run in state.parts_of(chosen)]
        training = [run for run in parts if run.status == "training"]
        return next(
            iter([*training, *(run for run in parts if run.learns), *parts, *runs[::-1]]), None
        )

    def _curve(self, run: RunRecord) -> list[LossPoint]:
        return list(self._studio.runs.live_curve if run.status == "training" else run.curve)

    def _draw(self) -> None:
        studio = self._studio
        runs = [run for run in studio.runs.ticked if not run.parts and (run.learns or run.curve)]
        # Losses of different kinds would mislead on one axis, so the chosen run decides the kind.
        leader = self._leader(runs)
        runs = [
            run
            for run in runs
            if leader and loss_scale(run.settings) == loss_scale(leader.settings)
        ]
        last = max([1, *(run.settings.epochs or 1 for run in runs)])
        series = [each for run in runs for each in self._series_of(run, last, run is leader)]
        if len(runs) == 1 and runs[0].learns:  # the story names it, so the key can say more
            series[0] = replace(series[0], name=tr("training text"))
        sentences: list[str] = []
        if leader and (corpus := studio.document.corpus):
            baseline = leader.family.baseline(leader.settings, _counts(corpus, leader))
            if not self._close_up:
                series.append(Series(tr("ignoring the context"), [0, last], [baseline] * 2, None))
            story = loss_story.tell(self._curve(leader), baseline)
            sentences = story.sentences if leader.learns else story.sentences[:1]
            sentences = [f"{leader.name}: {each}" for each in sentences[:1]] + sentences[1:]
            if point := story.levelled_at:
                colour = studio.runs.colour_number(leader.name)
                series.append(
                    Series(tr("levels off"), [point.epoch], [point.heldout or 0], colour, dots=True)
                )
        kind = leader.family.loss if leader else ""
        self.plot.set_titles(tr("epoch"), tr(kind) if kind else "−log P")
        self.plot.show_series(series, tr("The loss appears here. It falls as the model learns."))
        self.plot.box.setXRange(0, last, padding=0.01)
        settled = [
            y
            for each in series
            for x, y in zip(each.x, each.y, strict=True)
            if x >= last / 20 and math.isfinite(y)
        ]
        if self._close_up and settled:
            self.plot.box.setYRange(min(settled), max(settled))
        self.story.set_text(" ".join(sentences))
        self._story_box.setVisible(bool(series))

    def _series_of(self, run: RunRecord, last: int, is_leader: bool) -> list[Series]:
        curve = self._curve(run)
        colour = self._studio.runs.colour_number(run.name)
        if run.learns:
            return curve_series(run.name, curve, colour, name_both=is_leader)
        held = curve[-1].heldout
        name = run.name if held is None else tr("{run}, held-out", run=run.name)
        name += " (∞)" if held == float("inf") else ""
        level = curve[-1].training if held is None else held
        return [Series(name, [0, last], [level] * 2, colour, dashed=held is not None)]


def _counts(corpus: Corpus, run: RunRecord) -> Array:
    return corpus.training.counts if run.group_counts is None else run.group_counts
