"""Tables of the numbers behind a measure, for words that the student can change."""

from wvstudio.analysis.lessons.lesson import Scene
from wvstudio.analysis.lessons.worksheets import WORKSHEETS, typed_for
from wvstudio.charts import ResultTable
from wvstudio.gui.pane import Pane
from wvstudio.gui.state.studio import Studio
from wvstudio.gui.widgets.controls import Label, caption, column, line_edit, row
from wvstudio.gui.widgets.table import Table
from wvstudio.gui.widgets.theme import MARGIN
from wvstudio.i18n import tr


class WorksheetPane(Pane):
    def __init__(self, studio: Studio, kind: str) -> None:
        super().__init__(studio)
        self._kind = kind
        name = tr("A sentence") if kind == "perplexity" else tr("Words")
        self.typed = line_edit(name)
        self.titles = [Label(bold=True), Label(bold=True)]
        self.tables = [Table(studio, tr("Worksheet")) for _ in self.titles]
        sides = [column(*each, grow=each[1]) for each in zip(self.titles, self.tables, strict=True)]
        both = row(*sides, stretch=[1, 1], spacing=MARGIN)
        top = row(caption(name, self.typed), self.typed)
        self.setLayout(column(top, self.message, both, grow=both, margin=MARGIN))
        self.watch(self.typed.textChanged, studio.runs.current_changed)

    def stage(self, scene: Scene) -> None:
        self.typed.setText(typed_for(self._kind, scene))

    def clear(self) -> None:
        for title, table in zip(self.titles, self.tables, strict=True):
            title.set_text("")
            table.empty()

    def refresh(self) -> None:
        runs, typed = self.studio.runs, self.typed.text()
        run = runs.named(runs.current)
        if corpus := self.studio.document.corpus:
            self.work(lambda _: WORKSHEETS[self._kind](corpus, run, typed), self._show)

    def _show(self, found: list[ResultTable]) -> None:
        self.message.set_text("")
        for title, table, each in zip(self.titles, self.tables, found, strict=True):
            title.set_text(f"{each.title}  ·  {each.about}" if each.about else each.title)
            table.fill(each.columns, each.rows)
