"""The map's side panel for the user's own lists of words."""

from PySide6.QtWidgets import QWidget

from wvstudio.analysis.asking.concepts import is_pattern, split_members, typed_form, unquoted
from wvstudio.gui.state.studio import Studio
from wvstudio.gui.widgets.controls import STRETCH, Label, column, line_edit, row, tool_button
from wvstudio.gui.widgets.table import Table
from wvstudio.gui.widgets.theme import GAP
from wvstudio.i18n import tr


class ListsPane(QWidget):
    def __init__(self, studio: Studio) -> None:
        super().__init__()
        self._studio = studio
        self.table = Table(studio, tr("Word lists"))
        self.name = line_edit(tr("The list's name"))
        self.words = line_edit(tr("Its words; with commas between, also phrases"))
        self.words.setMaxLength(10_000_000)
        self.keep = tool_button(tr("Keep|a list"), self._keep)
        self.delete = tool_button(tr("Delete"), self._delete)
        self.message = Label(muted=True, role="small")
        parts = (self.name, self.words, row(self.keep, self.delete, STRETCH), self.message)
        self.setLayout(column(*parts, self.table, grow=self.table, margin=GAP))
        self.words.returnPressed.connect(self._keep)
        self.table.chosen.connect(self._edit)
        studio.document.opened.connect(self._reset)
        studio.words.lists_changed.connect(self._show_lists)
        self._reset()

    def _reset(self) -> None:
        self.name.clear()
        self.words.clear()
        self._show_lists()

    def _show_lists(self) -> None:
        rows = [(name, typed_form(words)) for name, words in self._studio.words.lists.items()]
        self.table.fill([tr("Name"), tr("Words")], rows, stretch=1)
        self.message.set_text(
            tr("The words of your lists are always marked and labelled on the map.")
        )

    def _edit(self, name: str) -> None:
        self.name.setText(name)
        words = self._studio.words.lists[name]
        is_one_phrase = len(words) == 1 and " " in words[0]
        self.words.setText(typed_form(words) + "," * is_one_phrase)

    def _keep(self) -> None:
        typed = self.words.text().strip()
        members = split_members(typed)
        if members == [typed] and unquoted(typed) == typed:  # no commas, so spaces part them
            members = typed.split()
        words = [
            member if is_pattern(member) else self._studio.runs.spelling(member)
            for member in map(unquoted, members)
        ]
        if words and (name := self.name.text().strip()):
            self._studio.words.set_list(name, words)
        else:
            self.message.warn(tr("Give the list a name and at least one word."))

    def _delete(self) -> None:
        """The fields stay as they are, so Keep brings the list back."""
        self._studio.words.set_list(self.name.text().strip(), [])
