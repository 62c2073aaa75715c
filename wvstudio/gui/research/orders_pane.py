"""Choosing n: perplexity and unseen n-grams against the order."""

from dataclasses import replace

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QDoubleSpinBox

from wvstudio.analysis.research.choosing_n import ADD_K, OrdersRequest
from wvstudio.gui.research.result_pane import ResultPane
from wvstudio.gui.state.studio import Studio
from wvstudio.gui.widgets.controls import STRETCH, Choice, caption, row
from wvstudio.i18n import tr
from wvstudio.kinds import orders
from wvstudio.training.results import AnyResult


class OrdersPane(ResultPane):
    def __init__(self, studio: Studio) -> None:
        super().__init__(studio, "orders", orders.find, tr("Counting n-grams"))
        titles = {key: tr(title) for key, title in orders.SMOOTHINGS.items()}
        self.smoothing = Choice(tr("Smoothing"), titles)
        self.smoothing.choose("add-k")
        self.add_k = QDoubleSpinBox(minimum=0.0001, maximum=100, decimals=4, value=ADD_K)
        self.add_k.setAccessibleName(tr("Added count k"))
        self.add_k.setKeyboardTracking(False)
        self.add_k.setStepType(QDoubleSpinBox.StepType.AdaptiveDecimalStepType)
        self.add_k.valueChanged.connect(lambda: self.run())
        smoothing = (caption(tr("Smoothing"), self.smoothing), self.smoothing)
        self.lay_out(row(*smoothing, caption("k", self.add_k), self.add_k, STRETCH))
        self.watch(self.smoothing.currentIndexChanged)

    def request(self) -> OrdersRequest:
        return OrdersRequest(self.add_k.value(), self.studio.documents.where)

    def restore(self, request: OrdersRequest) -> None:
        with QSignalBlocker(self.add_k):
            self.add_k.setValue(request.add_k)

    def result(self) -> AnyResult | None:
        """With only the chosen smoothing."""
        if not (kept := super().result()):
            return None
        chosen = self.smoothing.key
        own = [each for each in kept.findings if each.smoothing == chosen]
        return replace(kept, findings=own, revision=f"{kept.revision} {chosen}")

    def refresh(self) -> None:
        super().refresh()
        self.add_k.setEnabled(self.smoothing.key == "add-k")
        if not self.result():
            self.run()
