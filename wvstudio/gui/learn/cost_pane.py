"""The time of one training step, against the size of the vocabulary."""

from wvstudio.analysis.learning.costs import SIZES, WAYS, measure_costs
from wvstudio.charts import Chart, Series
from wvstudio.gui.pane import Pane
from wvstudio.gui.state.studio import Studio
from wvstudio.gui.widgets.controls import button, column, row
from wvstudio.gui.widgets.plot import Plot
from wvstudio.gui.widgets.theme import MARGIN
from wvstudio.i18n import tr


class CostPane(Pane):
    def __init__(self, studio: Studio) -> None:
        super().__init__(studio, tr("Timing the steps"))
        self.again = button(tr("Time them again"), self._measure)
        self.plot = Plot(studio, tr("The cost of a step"))
        self.setLayout(
            column(
                row(self.message, self.again, grow=self.message),
                self.plot,
                grow=self.plot,
                margin=MARGIN,
            )
        )
        self.watch(studio.learning.costs_changed)

    def _measure(self) -> None:
        self.work(lambda task: measure_costs(task.progress), self.studio.learning.set_costs)

    def refresh(self) -> None:
        self.message.set_text(
            tr(
                "One example with 50 dimensions, timed on this computer in plain NumPy. The first three are CBOW's output layers."
            )
        )
        costs = self.studio.learning.costs
        if not costs:
            self._measure()
            return
        series = []
        for colour, way in enumerate(WAYS):
            milliseconds = [1000 * each.seconds for each in costs if each.way == way]
            series.append(Series(tr(way), SIZES, milliseconds, colour, dots=True))
        titles = tr("words in the vocabulary"), tr("milliseconds a step")
        self.plot.show_chart(Chart("", series, *titles, log_x=True, log_y=True))
