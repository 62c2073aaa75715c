"""Choosing n: perplexity and unseen n-grams against the order."""

import math

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QDoubleSpinBox

from wvstudio.analysis.research.choosing_n import ADD_K, OrdersRequest
from wvstudio.gui.pane import Pane
from wvstudio.gui.state.studio import Studio
from wvstudio.gui.widgets.controls import STRETCH, Choice, caption, column, row
from wvstudio.gui.widgets.plot import Plot
from wvstudio.gui.widgets.table import Table
from wvstudio.gui.widgets.theme import MARGIN
from wvstudio.i18n import tr
from wvstudio.kinds import orders
from wvstudio.kinds.job import Job
from wvstudio.kinds.orders import OrdersResult
from wvstudio.settings import Training


class OrdersPane(Pane):
    def __init__(self, studio: Studio) -> None:
        super().__init__(studio, tr("Counting n-grams"))
        self.perplexity = Plot(studio, tr("Perplexity against n"))
        self.unseen = Plot(studio, tr("Unseen n-grams"))
        self.table = Table(studio, tr("Choosing n"))
        self.perplexity.setMinimumHeight(180)
        titles = Training.specs()["smoothing"].choices
        self.smoothing = Choice(tr("Smoothing"), {key: tr(title) for key, title in titles.items()})
        self.smoothing.choose("add-k")
        self.add_k = QDoubleSpinBox(minimum=0.0001, maximum=100, decimals=4, value=ADD_K)
        self.add_k.setAccessibleName(tr("Added count k"))
        self.add_k.setKeyboardTracking(False)
        self.add_k.setStepType(QDoubleSpinBox.StepType.AdaptiveDecimalStepType)
        self.add_k.valueChanged.connect(self._count)
        controls = row(
            caption(tr("Smoothing"), self.smoothing),
            self.smoothing,
            caption("k", self.add_k),
            self.add_k,
            STRETCH,
        )
        plots = row(self.perplexity, column(self.unseen, self.table))
        plots.setStretch(0, 3)
        plots.setStretch(1, 2)
        self.setLayout(column(controls, self.message, plots, grow=plots, margin=MARGIN))
        self.watch(studio.results.changed, self.smoothing.currentIndexChanged)

    def clear(self) -> None:
        self.table.empty()
        for plot in (self.perplexity, self.unseen):
            plot.show_series([])

    def refresh(self) -> None:
        if result := self.studio.results.shown("orders"):
            self._show(result)
        else:
            self._count()

    def _count(self) -> None:
        project = self.studio.document.project
        request = OrdersRequest(self.add_k.value())
        if not project:
            self.show_placeholder(tr("No text is open yet."))
            return
        self.show_placeholder(tr("Counting n-grams") + "…")
        self.work(
            lambda task: orders.find(Job(project, task.progress), request),
            self.studio.results.add_again,
        )

    def _show(self, result: OrdersResult) -> None:
        with QSignalBlocker(self.add_k):
            self.add_k.setValue(result.request.add_k)
        self.add_k.setEnabled(self.smoothing.key == "add-k")
        own = [each for each in result.findings if each.smoothing == self.smoothing.key]
        perplexity, unseen = orders.charts(result, self.smoothing.key)
        self.perplexity.show_chart(perplexity)
        self.unseen.show_chart(unseen)
        table = orders.table(self.studio.document.contents, result)
        pairs = zip(table.rows, result.findings, strict=True)
        self.table.fill(table.columns, [cells for cells, each in pairs if each in own])
        told = [
            tr(
                "A small n reads too little: that is bias. A large n learns the chance details of its text: that is variance. Held-out perplexity is lowest at n = {order}.",
                order=min(own, key=lambda each: each.heldout).order,
            )
        ]
        if any(math.isinf(each.heldout) for each in own):
            told.append(tr("Missing points are infinite."))
        self.message.set_text(" ".join([*told, table.about]))
