"""Says whose vectors Research uses, since the list of runs is not shown there."""

from PySide6.QtWidgets import QWidget

from wvstudio.gui.state.studio import Studio
from wvstudio.gui.widgets.controls import Choice, caption, row, tool_button
from wvstudio.i18n import tr
from wvstudio.models.catalogue import trainable
from wvstudio.settings import Training


class VectorsChoice(QWidget):
    def __init__(self, studio: Studio) -> None:
        super().__init__()
        self._studio = studio
        self.choice = Choice(tr("The run whose vectors are used"), narrow=True)
        self.choice.setMinimumContentsLength(16)
        self._caption = caption(tr("Vectors"), self.choice)
        recommended = Training(model=next(iter(trainable())))
        self.train = tool_button(
            tr("Train vectors"), lambda: studio.queue.train(recommended), icon="train"
        )
        self.setLayout(row(self._caption, self.choice, self.train))
        self.choice.activated.connect(lambda: studio.runs.choose(self.choice.key))
        for signal in (studio.runs.changed, studio.runs.current_changed, studio.queue.changed):
            signal.connect(self._offer)
        self._offer()

    def _offer(self) -> None:
        studio = self._studio
        names = studio.runs.vector_names
        used = studio.runs.vector_run
        self.choice.offer({n: n for n in names}, used.name if used else studio.runs.current)
        self._caption.setVisible(bool(names))
        self.choice.setVisible(bool(names))
        self.train.setVisible(not names)
        self.train.setEnabled(bool(studio.document.project) and not studio.queue.job)
