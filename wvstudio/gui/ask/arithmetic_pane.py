"""Word arithmetic, and a grid of similarities."""

from PySide6.QtGui import QHideEvent

from wvstudio.analysis.vectors.space import Arithmetic
from wvstudio.common import Array
from wvstudio.gui.pane import Pane
from wvstudio.gui.state.studio import Studio
from wvstudio.gui.state.tasks import LatestTask, Task
from wvstudio.gui.state.words import Marks
from wvstudio.gui.widgets.colour_grid import ColourGrid
from wvstudio.gui.widgets.controls import STRETCH, Label, column, line_edit
from wvstudio.gui.widgets.table import Table
from wvstudio.gui.widgets.theme import MARGIN
from wvstudio.i18n import join_list, tr

_MOST_IN_GRID = 30


class ArithmeticPane(Pane):
    def __init__(self, studio: Studio) -> None:
        super().__init__(studio)
        self._comparing = LatestTask(studio.tasks)
        self.sum = line_edit(tr("Words to add and take away"), "king - man + woman")
        self.results = Table(studio, tr("Nearest words"), shows_all=True)
        self.inputs = Label(muted=True)
        self.words = line_edit(tr("Words to compare with each other"), "king queen man woman")
        self.grid = ColourGrid(studio, tr("Similarities"))
        self.grid_message = Label()
        self.setLayout(column(
            self.sum, self.message, self.results, self.inputs,
            Label(tr("Similarities"), bold=True), self.words, self.grid_message, self.grid, STRETCH, margin=MARGIN,
        ))  # fmt: skip
        self.results.chosen.connect(lambda word: studio.words.pick(word, reveal=False))
        self.keep_in_view(self.sum, "arithmetic")
        self.keep_in_view(self.words, "compared_words")
        self.watch(
            self.sum.textChanged,
            self.words.textChanged,
            studio.runs.current_changed,
            studio.runs.weights_changed,
        )

    def hideEvent(self, event: QHideEvent) -> None:
        self.studio.words.mark("arithmetic", Marks())
        self._stale = True

    def clear(self) -> None:
        self.results.empty()
        self.results.hide()
        self.inputs.set_text("")
        self.studio.words.mark("arithmetic", Marks())

    def refresh(self) -> None:
        space = self.studio.runs.space
        typed = self.sum.text()
        listed = self.words.text()
        self._comparing.cancel()
        if not space:
            self.show_placeholder(tr("Train a model that has vectors, or open a vector file."))
            self._show_grid(([], None))
            return
        if typed.strip():
            self.work(lambda _: space.calculate(typed), self._show)
        else:
            self.show_placeholder(tr("Type words with + and -, such as “king - man + woman”."))

        def compare(_: Task) -> tuple[list[str], Array | None]:
            words = space.words(listed)[:_MOST_IN_GRID]
            return words, space.similarities(words) if words else None

        def failed(error: object) -> None:
            self._show_grid(([], None))
            self.grid_message.warn(error)

        self._comparing.run(compare, self._show_grid, failed)

    def _show(self, found: Arithmetic) -> None:
        self.message.set_text("")
        self.results.fill([tr("Word"), tr("Cosine")], found.best)
        self.results.show()
        ranks = join_list(f"{word} #{rank:,} ({cosine:.2f})" for word, cosine, rank in found.inputs)
        self.inputs.set_text(
            tr("Your own words are left out. They would rank: {ranks}", ranks=ranks)
        )
        self.studio.words.mark("arithmetic", Marks(arrows=found.arrows, alone=bool(found.arrows)))

    def _show_grid(self, result: tuple[list[str], Array | None]) -> None:
        words, values = result
        self.grid_message.set_text("")
        self.grid.setVisible(values is not None)
        if values is not None:
            self.grid.show_values(words, values, square=True)
