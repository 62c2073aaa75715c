"""The user's own lists of words, which can colour the map."""

from wvstudio.analysis.vectors.space import split_words
from wvstudio.gui.pane import Pane
from wvstudio.gui.state.studio import Studio
from wvstudio.gui.widgets.controls import column, line_edit, row, tool_button
from wvstudio.gui.widgets.table import Table
from wvstudio.gui.widgets.theme import MARGIN
from wvstudio.i18n import tr


class ListsPane(Pane):
    def __init__(self, studio: Studio) -> None:
        super().__init__(studio)
        self.table = Table(studio, tr("Word lists"))
        self.name = line_edit(tr("The list's name"))
        self.words = line_edit(tr("Its words, with spaces between"))
        self.words.setMaxLength(10_000_000)
        self.keep = tool_button(tr("Keep"), self._keep)
        remove = tool_button(
            tr("Delete"), lambda: studio.words.set_list(self.name.text().strip(), [])
        )
        editor = row(self.name, self.words, self.keep, remove, grow=self.words)
        self.setLayout(column(self.message, self.table, editor, grow=self.table, margin=MARGIN))
        self.words.returnPressed.connect(self._keep)
        self.table.chosen.connect(self._edit)
        studio.document.opened.connect(self.name.clear, check_nargs=False)
        studio.document.opened.connect(self.words.clear, check_nargs=False)
        self.watch(studio.words.lists_changed)

    def refresh(self) -> None:
        rows = [(name, " ".join(words)) for name, words in self.studio.words.lists.items()]
        self.table.fill([tr("Name"), tr("Words")], rows, stretch=1)
        self.message.set_text(
            tr("The words of your lists are always marked and labelled on the map.")
        )

    def _edit(self, name: str) -> None:
        self.name.setText(name)
        self.words.setText(" ".join(self.studio.words.lists[name]))

    def _keep(self) -> None:
        corpus = self.studio.document.corpus
        words = split_words(self.words.text())
        if name := self.name.text().strip():
            self.studio.words.set_list(
                name, [corpus.spelling(word) for word in words] if corpus else words
            )
