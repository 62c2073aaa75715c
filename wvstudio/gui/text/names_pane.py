"""The names found in a Chinese text, to be reviewed, and further words to keep whole."""

from collections.abc import Iterator, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QTreeWidget, QTreeWidgetItem

from wvstudio.analysis.vectors.space import split_words
from wvstudio.gui.files.opening import Opener
from wvstudio.gui.pane import Pane
from wvstudio.gui.state.studio import Studio
from wvstudio.gui.widgets.controls import Label, button, column, line_edit, row
from wvstudio.gui.widgets.theme import MARGIN
from wvstudio.i18n import tr
from wvstudio.settings import Reading
from wvstudio.text.reading.review import FoundName, Suggestion, found_names, suggested_words

_TICKED = Qt.CheckState.Checked


def _tree(name: str, columns: list[str]) -> QTreeWidget:
    tree = QTreeWidget()
    tree.setAccessibleName(name)
    tree.setHeaderLabels(columns)
    return tree


def _add_row(
    parent: QTreeWidget | QTreeWidgetItem, cells: Sequence[object], *, ticked: bool
) -> QTreeWidgetItem:
    item = QTreeWidgetItem(parent, [str(cell) for cell in cells])
    item.setCheckState(0, _TICKED if ticked else Qt.CheckState.Unchecked)
    return item


def _rows(parent: QTreeWidgetItem) -> Iterator[QTreeWidgetItem]:
    return filter(None, map(parent.child, range(parent.childCount())))


class NamesPane(Pane):
    """Every tick means the same: read this as one word."""

    def __init__(self, studio: Studio, opener: Opener) -> None:
        super().__init__(studio)
        self._opener = opener
        self.names = _tree(
            tr("Names found"), [tr("Name"), tr("Count"), tr("Before"), tr("Taken out of")]
        )
        self.words = _tree(tr("Words to add"), [tr("Word"), tr("Count"), tr("Now read as")])
        self.words.setRootIsDecorated(False)
        self.own = line_edit(tr("More words to keep whole, with spaces between"))
        self.apply = button(tr("Read the text again"), self._apply)
        lists = row(
            column(Label(tr("Names found"), bold=True), self.names),
            column(Label(tr("Words to add"), bold=True), self.words),
        )
        lists.setStretch(0, 3)
        lists.setStretch(1, 2)
        adding = row(self.own, self.apply, grow=self.own)
        self.setLayout(column(self.message, lists, adding, grow=lists, margin=MARGIN))
        for tree in (self.names, self.words):
            tree.itemChanged.connect(self._enable)
            tree.itemClicked.connect(lambda item: studio.words.pick(item.text(0)))
        self.own.textChanged.connect(self._enable)
        self.own.returnPressed.connect(self.apply.click)

    def clear(self) -> None:
        self.names.clear()
        self.words.clear()
        self.own.clear()
        self.apply.setEnabled(False)

    def refresh(self) -> None:
        corpus = self.studio.document.corpus
        if not corpus or corpus.mode != "chinese":
            self.show_placeholder(
                tr("This is for Chinese text that has no spaces between its words.")
            )
            return
        self.work(
            lambda _: (found_names(corpus), suggested_words(corpus)),
            lambda found: self._show(corpus.settings, *found),
        )

    def _show(
        self, settings: Reading, names: list[FoundName], suggestions: list[Suggestion]
    ) -> None:
        self.clear()
        for tree in (self.names, self.words):
            tree.blockSignals(True)  # or each new row would count as an edit
        for word in settings.not_names:
            _add_row(self.names, [word], ticked=False)
        for name in names:
            cells = [name.word, name.count, name.before, " ".join(list(name.taken_from)[:4])]
            item = _add_row(self.names, cells, ticked=True)
            for longer, count in name.taken_from.items():
                _add_row(item, [longer, "", count], ticked=False)
        for word in settings.dictionary:
            _add_row(self.words, [word], ticked=True)
        for each in suggestions:
            _add_row(self.words, [each.word, each.count, " · ".join(each.parts)], ticked=False)
        for tree in (self.names, self.words):
            tree.blockSignals(False)
            for place in range(tree.columnCount() - 1):
                tree.resizeColumnToContents(place)
        self.message.set_text(
            tr(
                "A tick keeps a word whole. Untick what is no name, or unfold a name and tick a "
                "longer word that should not have been split."
            )
            if settings.names == "find"
            else tr("Names are not looked for in this text. Reading it again here will find them.")
        )
        self._enable()

    def _settings(self, before: Reading) -> Reading:
        names = list(_rows(self.names.invisibleRootItem()))
        offered = [*_rows(self.words.invisibleRootItem()), *(r for n in names for r in _rows(n))]
        whole = [item.text(0) for item in offered if item.checkState(0) == _TICKED]
        return before.but(
            names="find",
            not_names=[item.text(0) for item in names if item.checkState(0) != _TICKED],
            dictionary=list(dict.fromkeys([*whole, *split_words(self.own.text())])),
        )

    def _enable(self) -> None:
        corpus = self.studio.document.corpus
        self.apply.setEnabled(bool(corpus and self._settings(corpus.settings) != corpus.settings))

    def _apply(self) -> None:
        if corpus := self.studio.document.corpus:
            self._opener.read_again(self._settings(corpus.settings))
