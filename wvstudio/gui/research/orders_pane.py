"""Choosing n: perplexity and unseen n-grams against the order."""

import math

from wvstudio.analysis.research.choosing_n import OrderResult, compare_orders
from wvstudio.gui.pane import Pane
from wvstudio.gui.state.studio import Studio
from wvstudio.gui.widgets.controls import column, row
from wvstudio.gui.widgets.plot import Plot, Series
from wvstudio.gui.widgets.table import Table
from wvstudio.i18n import tr
from wvstudio.settings import Training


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
                margin=8,
            )
        )

    def clear(self) -> None:
        self.table.empty()
        for plot in (self.perplexity, self.unseen):
            plot.show_series([])

    def refresh(self) -> None:
        corpus = self.studio.corpus
        self.instead(tr("Counting n-grams") + "…" if corpus else tr("No text is open yet."))
        if corpus:
            self.work(lambda task: compare_orders(corpus, task.progress), self._show)

    def _show(self, results: list[OrderResult]) -> None:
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
        columns = [tr("Smoothing"), "n", tr("Training"), tr("Held-out"), tr("Unseen")]
        rows = [
            [
                tr(titles[each.smoothing]),
                each.order,
                each.training,
                each.heldout,
                f"{each.unseen:.1%}",
            ]
            for each in results
        ]
        self.table.fill(columns, rows)
        self.studio.findings[tr("Choosing n")] = [columns, *rows]
        parts = [
            tr(
                "Solid: training text. Dashed: held-out text. A larger n fits the training text better, but meets more n-grams that it has never seen."
            )
        ]
        if any(math.isinf(each.heldout) for each in results):
            parts.append(tr("Missing points are infinite."))
        if self.studio.corpus and not len(self.studio.corpus.heldout):
            parts.append(tr("A fifth of the text was held out for this."))
        self.message.say(" ".join(parts))
