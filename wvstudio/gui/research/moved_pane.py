"""The words that this text moved furthest from the vectors that a run started from."""

from wvstudio.actions.asking import moved_table
from wvstudio.analysis.vectors.word_drift import Move, moved_words
from wvstudio.gui.pane import Pane
from wvstudio.gui.state.studio import Studio
from wvstudio.gui.widgets.controls import column
from wvstudio.gui.widgets.table import Table
from wvstudio.gui.widgets.theme import MARGIN
from wvstudio.i18n import tr

_SHOWN = 100


class MovedPane(Pane):
    def __init__(self, studio: Studio) -> None:
        super().__init__(studio)
        self.table = Table(studio, tr("Words that moved"))
        self.setLayout(column(self.message, self.table, grow=self.table, margin=MARGIN))
        self.table.chosen.connect(studio.words.pick)
        self.watch(studio.runs.current_changed)

    def clear(self) -> None:
        self.table.empty()

    def refresh(self) -> None:
        run = self.studio.runs.vector_run
        if not run or not run.start:
            self.show_placeholder(
                tr(
                    "Choose a run that started from other vectors, or train one: the choice is under the model's name."
                )
            )
            return
        self.work(lambda _: moved_words(run, _SHOWN), lambda moves: self._show(run.name, moves))

    def _show(self, name: str, moves: list[Move]) -> None:
        table = moved_table(name, moves)
        self.message.set_text(table.about)
        self.table.fill(table.columns, table.rows, stretch=5)
