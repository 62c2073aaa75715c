"""Grows a word list from seeds: the user ticks suggested words beside their quotations."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QGridLayout, QWidget

from wvstudio.actions import concepts
from wvstudio.analysis.asking.concepts import literal, split_members, typed_form
from wvstudio.analysis.vectors.growing import Suggestion
from wvstudio.errors import StudioError
from wvstudio.gui.pane import Pane
from wvstudio.gui.state.studio import Studio
from wvstudio.gui.widgets.controls import (
    STRETCH,
    Label,
    boxed,
    button,
    column,
    heading,
    line_edit,
    row,
    tool_button,
)
from wvstudio.gui.widgets.lines_view import linked_line, open_quotation
from wvstudio.gui.widgets.theme import MARGIN, theme
from wvstudio.i18n import join_sentences, tr
from wvstudio.training.contents import check_new_name


class GrowingSection(Pane):
    saved = Signal(str)  # the list's name

    def __init__(self, studio: Studio) -> None:
        super().__init__(studio, tr("Finding words for the list"))
        self._suggested: list[Suggestion] = []
        self._seen: set[str] = set()  # are not suggested twice
        self._editing = ""  # the saved list that may be replaced
        self.ticks: dict[str, QCheckBox] = {}
        self.members = line_edit(tr("The list's words and phrases, with commas between"))
        self.members.setMaxLength(10_000_000)
        self.more = button(tr("Suggest more"), self._suggest)
        self.name = line_edit(tr("The list's name"))
        self.save = button(tr("Save the list"), self._save)
        close = tool_button(tr("Close"), self.hide, role="link")
        self._rows = QWidget()
        controls = row(self.members, self.more, self.name, self.save, stretch=[4, 0, 1])
        top = row(heading(tr("Grow a list")), STRETCH, close)
        self._page = column(top, controls, self.message, self._rows, margin=MARGIN)
        self.setLayout(self._page)
        self.members.returnPressed.connect(self._suggest)
        self.members.textEdited.connect(self._follow_members)
        self.name.returnPressed.connect(self._save)
        studio.document.opened.connect(lambda: self.hide())
        theme.changed.connect(self._draw)

    def begin(self, seeds: str) -> None:
        self._seen = set()
        self.show()
        try:
            concept = concepts.concept_of(self.studio.document.contents, seeds)
        except StudioError as error:
            self.clear()
            self.message.warn(error)
            return
        self._editing = concept.name if concept.is_list else ""
        self.name.setText(self._editing)
        self.members.setText(", ".join(map(self._literal, concept.members)))
        self._suggest()

    def clear(self) -> None:
        self._suggested = []
        self._draw()

    def _literal(self, word: str) -> str:
        return literal(word, self.studio.words.lists)

    def _suggest(self) -> None:
        contents = self.studio.document.contents.copy()
        seeds, run, seen = self.members.text(), self.studio.runs.source_name, set(self._seen)
        self.work(
            lambda task: concepts.grow(contents, seeds, run, refused=seen, progress=task.progress),
            lambda found: self._show(*found),
        )

    def _show(self, suggested: list[Suggestion], notes: list[str]) -> None:
        self._suggested = suggested
        self._seen |= {each.word for each in suggested}
        hint = tr("Tick the words that belong. The next suggestions come from all of the list.")
        self.message.set_text(join_sentences(hint, *notes))
        self._draw()

    def _draw(self) -> None:
        grid = QGridLayout()
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setColumnStretch(2, 1)
        self.ticks = {}
        for index, each in enumerate(self._suggested):
            tick = self.ticks[each.word] = QCheckBox(each.word.replace("&", "&&"))
            tick.clicked.connect(partial(self._tick, each.word))
            count = Label(f"{each.count:,}×", muted=True)
            count.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
            quotation = Label(linked_line(each.line), rich=True)
            quotation.setTextInteractionFlags(Qt.TextInteractionFlag.LinksAccessibleByMouse)
            quotation.linkActivated.connect(
                lambda _, line=each.line: open_quotation(self.studio, line.id, line.position)
            )
            for place, cell in enumerate((tick, count, quotation)):
                grid.addWidget(cell, index, place)
        self._rows.hide()
        self._rows.deleteLater()
        self._rows = boxed(grid)
        self._page.addWidget(self._rows)
        self._follow_members()

    def _follow_members(self) -> None:
        members = split_members(self.members.text())
        for word, tick in self.ticks.items():
            tick.setChecked(self._literal(word) in members)

    def _tick(self, word: str, *_: object) -> None:
        typed = self._literal(word)
        others = [each for each in split_members(self.members.text()) if each != typed]
        self.members.setText(", ".join(others + [typed] * self.ticks[word].isChecked()))

    def _save(self) -> None:
        contents = self.studio.document.contents
        name = self.name.text().strip()
        try:
            if not name:
                raise StudioError(tr("Give the list a name and at least one word."))
            check_new_name(name, set(contents.word_lists) - {self._editing})
            members = concepts.spelt_members(contents, self.members.text())
        except StudioError as error:
            self.message.warn(error)
            return
        self._editing = name
        self.studio.words.set_list(name, members)
        told = tr("Saved “{name}”: {words}.", name=name, words=typed_form(members))
        self.message.set_text(told)
        self.saved.emit(name)
