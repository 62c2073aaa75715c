"""The slider that goes back through the snapshots of a run's training."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QSlider, QWidget

from wvstudio.analysis.vectors import projection
from wvstudio.analysis.vectors.maps import WordMap
from wvstudio.common import Array
from wvstudio.gui.map.projector import LIVE_WORDS
from wvstudio.gui.state.studio import Studio
from wvstudio.gui.state.tasks import LatestTask
from wvstudio.gui.widgets.controls import caption, row
from wvstudio.gui.widgets.theme import GAP
from wvstudio.i18n import tr
from wvstudio.training.history import History


class ReplayBar(QWidget):
    moved = Signal()

    def __init__(self, studio: Studio) -> None:
        super().__init__()
        self._studio = studio
        self._preparing = LatestTask(studio.tasks)
        self._frames: list[tuple[float, Array]] = []  # an epoch, and the commonest words' points
        self._of: WordMap | None = None
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setAccessibleName(tr("Replay training"))
        self._epoch = caption("", self.slider)
        self.setLayout(row(self._epoch, self.slider, grow=self.slider, margin=GAP))
        self.slider.valueChanged.connect(self._move)
        self.hide()

    @property
    def history(self) -> History | None:
        """Of the run on the map; for a blend, of the part that learned last."""
        runs = self._studio.runs
        makers = runs.vector_run.vector_makers if runs.vector_run else []
        return next(filter(None, map(runs.history_of, reversed(makers))), None)

    @property
    def so_far(self) -> list[Array]:
        """The points of each frame up to the chosen one. Empty at the end, where the map itself is."""
        if self.slider.value() == self.slider.maximum():
            return []
        return [points for _, points in self._frames[: self.slider.value() + 1]]

    def follow(self, made: WordMap | None) -> None:
        """Replays this map's run, or nothing."""
        if made is self._of:
            return
        self._of = made
        self._preparing.cancel()
        self._frames = []
        self.hide()
        if not made or not (history := self.history):
            return
        frames = history.frames
        rows = made.rows[:LIVE_WORDS]

        def done(points: list[Array]) -> None:
            self._frames = [(epoch, each) for (epoch, _), each in zip(frames, points, strict=True)]
            self.slider.setRange(0, len(frames))
            self.slider.setValue(len(frames))
            self._move()
            self.show()

        self._preparing.run(
            lambda _: projection.replay(
                [r.embeddings.vectors[rows] for _, r in frames], made.points
            ),
            done,
        )

    def _move(self) -> None:
        if self.so_far:
            epoch = self._frames[self.slider.value()][0]
            self._epoch.setText(tr("Epoch {epoch:.1f}, by PCA", epoch=epoch))
        else:
            self._epoch.setText(tr("Replay training"))
        self.moved.emit()
