"""Choosing n: perplexity and unseen n-grams against the order."""

import math

from wvstudio.actions import research
from wvstudio.analysis.research.kinds import OrdersResult
from wvstudio.gui.pane import Pane
from wvstudio.gui.state.studio import Studio
from wvstudio.gui.widgets.controls import column, row
from wvstudio.gui.widgets.plot import Plot, Series
from wvstudio.gui.widgets.table import Table
from wvstudio.gui.widgets.theme import MARGIN
from wvstudio.i18n import tr
from wvstudio.settings import Training
from wvstudio.storage.reports.tables import orders_table


class OrdersPane(Pane):
    def __init__(self, studio: Studio) -> None:
        super().__init__(studio, tr("Counting n-grams"))
        self.perplexity = Plot(studio, tr("Perplexity against n"), "n", tr("Perplexity"))
        self.perplexity.plotItem.setLogMode(y=True)
        self.unseen = Plot(studio, tr("Unseen n-grams"), "n", tr("unseen n-grams, %"))
        for plot in (self.perplexity, self.unseen):
            plot.plotItem.getAxis("bottom").setTickSpacing(1, 1)
        self.table = Table(studio, tr("Choosing n"))
        self.perplexity.setMinimumHeight(240)
        self.setLayout(
            column(
                self.message,
                self.perplexity,
                row(self.unseen, self.table),
                grow=self.perplexity,
                margin=MARGIN,
            )
        )

        self.watch(studio.results.changed)

    def clear(self) -> None:
        self.table.empty()
        for plot in (self.perplexity, self.unseen):
            plot.show_series([])

    def refresh(self) -> None:
        project = self.studio.document.project
        if result := self.studio.results.shown("orders"):
            self._show(result)
        elif project:
            self.instead(tr("Counting n-grams") + "…")
            self.work(
                lambda task: research.compare_orders(project, task.progress),
                self.studio.results.add,
            )
        else:
            self.instead(tr("No text is open yet."))

    def _show(self, result: OrdersResult) -> None:
        results = result.findings
        titles = Training.specs()["smoothing"].choices
        series = []
        for colour, (smoothing, title) in enumerate(titles.items()):
            own = [each for each in results if each.smoothing == smoothing]
            orders = [each.order for each in own]
            series.append(
                Series(tr(title), orders, [each.training for each in own], colour, dots=True)
            )
            series.append(
                Series("", orders, [each.heldout for each in own], colour, dashed=True, dots=True)
            )
        self.perplexity.show_series(series)
        self.unseen.show_series(
            [Series("", orders, [100 * each.unseen for each in own], 6, dots=True)]
        )
        table = orders_table(self.studio.document.contents, result)
        self.table.fill(table.columns, table.rows)
        parts = [
            tr(
                "Solid: training text. Dashed: held-out text. A larger n fits the training text better, but meets more n-grams that it has never seen."
            )
        ]
        if any(math.isinf(each.heldout) for each in results):
            parts.append(tr("Missing points are infinite."))
        parts.append(table.about)
        self.message.say(" ".join(parts).strip())
