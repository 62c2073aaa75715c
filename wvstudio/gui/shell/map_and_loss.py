"""The Map tab: the map, with the loss chart under it or beside it."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSplitter

from wvstudio.gui.map.map_pane import MapPane
from wvstudio.gui.state.studio import Studio
from wvstudio.gui.train.loss_pane import LossPane

_LOSS_SHARE, _MORE_IN_TRAINING = 0.4, 0.1
_TALLEST_LOSS = 18  # lines of text; on a large screen the map gets the rest


class MapAndLoss(QSplitter):
    def __init__(self, studio: Studio) -> None:
        super().__init__(Qt.Orientation.Vertical, childrenCollapsible=False, handleWidth=1)
        self._queue = studio.queue
        self._dragged_share = 0.0
        self.map = MapPane(studio)
        self.loss = LossPane(studio)
        self.addWidget(self.map)
        self.addWidget(self.loss)
        self.splitterMoved.connect(self._remember_drag)
        studio.queue.changed.connect(self._share_room)

    def lay_out(self, *, side_by_side: bool) -> None:
        orientation = Qt.Orientation.Horizontal if side_by_side else Qt.Orientation.Vertical
        if orientation != self.orientation():
            self.setOrientation(orientation)
            self.loss.set_tall(side_by_side)
            self.reset()

    def reset(self) -> None:
        self._dragged_share = 0.0
        self._share_room()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._share_room()

    def _remember_drag(self) -> None:
        self._dragged_share = self.sizes()[1] / sum(self.sizes())

    def _share_room(self) -> None:
        if self.orientation() == Qt.Orientation.Horizontal:
            whole = self.width()
            usual = _LOSS_SHARE * whole
        else:
            whole = self.height()
            usual = min(_LOSS_SHARE * whole, _TALLEST_LOSS * self.fontMetrics().height())
            usual += _MORE_IN_TRAINING * whole if self._queue.job else 0
        loss = round(self._dragged_share * whole or usual)
        self.setSizes([whole - loss, loss])
