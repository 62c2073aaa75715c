"""Training and held-out loss of the ticked runs."""

from collections.abc import Sequence

from wvstudio.analysis.figures import thinned
from wvstudio.gui.state.studio import Studio
from wvstudio.gui.widgets.plot import Plot, Series
from wvstudio.i18n import tr
from wvstudio.models.catalogue import loss_scale
from wvstudio.training.run import Point


def curve_series(
    name: str, curve: Sequence[Point], colour: int, *, name_both: bool = True
) -> list[Series]:
    series = [Series(name, *thinned([(point.epoch, point.training) for point in curve]), colour)]
    if held := [(point.epoch, point.heldout) for point in curve if point.heldout is not None]:
        label = tr("{run}, held-out", run=name) if name_both else ""
        series.append(Series(label, *thinned(held), colour, dashed=True))
    return series


class LossPane(Plot):
    def __init__(self, studio: Studio) -> None:
        super().__init__(studio, tr("Loss"), "", "")
        self._studio = studio
        for signal in (studio.runs.changed, studio.runs.curve_changed, studio.runs.current_changed):
            signal.connect(self._draw)
        self._draw()

    def _draw(self) -> None:
        studio = self._studio
        series = []
        runs = [run for run in studio.runs.ticked if not run.parts]
        # Losses of different kinds would mislead on one axis, so the chosen run decides the kind.
        leader = studio.runs.named(studio.runs.current)
        if leader not in runs:  # such as a combination, for which one of its parts stands
            parts = [run for run in runs if leader and run in studio.runs.parts_of(leader)]
            training = [run for run in parts if run.status == "training"]
            leader = next(reversed(training or parts or runs), None)
        runs = [
            run
            for run in runs
            if leader and loss_scale(run.settings) == loss_scale(leader.settings)
        ]
        last = max([1, *(run.settings.epochs or 1 for run in runs)])
        for run in runs:
            curve = list(studio.runs.live_curve if run.status == "training" else run.curve)
            colour = studio.runs.colour_number(run.name)
            if run.learns:
                series += curve_series(run.name, curve, colour, name_both=len(runs) < 4)
            elif curve:
                held = curve[-1].heldout
                name = run.name if held is None else tr("{run}, held-out", run=run.name)
                name += " (∞)" if held == float("inf") else ""
                series.append(
                    Series(
                        name,
                        [0, last],
                        [curve[-1].training if held is None else held] * 2,
                        colour,
                        held is not None,
                    )
                )
        kind = leader.family.loss if leader else ""
        self.set_titles(tr("epoch"), tr(kind) if kind else "−log P")
        self.show_series(series, tr("The loss appears here. It falls as the model learns."))
        self.box.setXRange(0, last, padding=0.01)
