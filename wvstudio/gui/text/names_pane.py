"""The names found in a Chinese text, to be reviewed, and further words to keep whole."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QTreeWidget, QTreeWidgetItem

from wvstudio.gui.pane import Pane
from wvstudio.gui.state.studio import Studio
from wvstudio.gui.widgets.controls import column, heading, row
from wvstudio.i18n import tr
from wvstudio.settings import Reading
from wvstudio.text.reading.review import FoundName, Suggestion, found_names, suggested_words

_TICKED = Qt.CheckState.Checked


def _tree(name: str, columns: list[str]) -> QTreeWidget:
    tree = QTreeWidget()
    tree.setAccessibleName(name)
    tree.setFixedHeight(150)
    tree.setHeaderLabels(columns)
    return tree


def _add_row(
    parent: QTreeWidget | QTreeWidgetItem, cells: Sequence[object], *, ticked: bool
) -> QTreeWidgetItem:
    item = QTreeWidgetItem(parent, [str(cell) for cell in cells])
    item.setCheckState(0, _TICKED if ticked else Qt.CheckState.Unchecked)
    return item


class NamesPane(Pane):
    """Every tick means the same: read this as one word."""

    listed = Signal(str, str, bool)  # a reading setting, a word, and whether it belongs there

    def __init__(self, studio: Studio) -> None:
        super().__init__(studio)
        self.names = _tree(
            tr("Names found"),
            [
                tr("Name|of a person"),
                tr("Count"),
                tr("Before|names were found"),
                tr("Taken out of"),
            ],
        )
        self.words = _tree(tr("Words to add"), [tr("Word"), tr("Count"), tr("Now read as")])
        self.words.setRootIsDecorated(False)
        lists = row(
            column(heading(tr("Names found")), self.names),
            column(heading(tr("Words to add")), self.words),
            stretch=[3, 2],
        )
        self.setLayout(column(lists, self.message, grow=lists))
        for tree in (self.names, self.words):
            tree.itemChanged.connect(self._tick)
            tree.itemClicked.connect(lambda item: studio.words.pick(item.text(0)))

    def clear(self) -> None:
        self.names.clear()
        self.words.clear()

    def refresh(self) -> None:
        corpus = self.studio.document.corpus
        if corpus:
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
            # Qt's own estimate leaves no room for the styled tick.
            tree.setColumnWidth(0, 8 * self.fontMetrics().height())
            for index in range(1, tree.columnCount() - 1):
                tree.resizeColumnToContents(index)
        self.message.set_text(
            tr(
                "A tick keeps a word whole. Untick what is no name, or unfold a name and tick a "
                "longer word that should not have been split."
            )
            if settings.names == "find"
            else tr("Names are not looked for in this text. A reading setting turns that on.")
        )

    def _tick(self, item: QTreeWidgetItem) -> None:
        is_ticked = item.checkState(0) == _TICKED
        if self.names.indexOfTopLevelItem(item) >= 0:
            self.listed.emit("not_names", item.text(0), not is_ticked)
        else:
            self.listed.emit("dictionary", item.text(0), is_ticked)
