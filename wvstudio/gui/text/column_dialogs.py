"""Asks how to make columns of the file names or of a table, and shows what that would give."""

from collections.abc import Callable
from typing import Any

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QGridLayout, QWidget

from wvstudio.charts import LazyRows
from wvstudio.gui.state.studio import Studio
from wvstudio.gui.state.tasks import LatestTask
from wvstudio.gui.widgets.controls import Choice, Item, Label, caption, column, line_edit
from wvstudio.gui.widgets.table import Table
from wvstudio.gui.widgets.theme import MARGIN
from wvstudio.i18n import tr
from wvstudio.text.corpus import Corpus
from wvstudio.text.document_edit import DocumentEdit
from wvstudio.text.documents.column import FILE
from wvstudio.text.documents.columns import columns_of
from wvstudio.text.documents.labels import row_label
from wvstudio.text.documents.name_columns import columns_from_names
from wvstudio.text.documents.side_table import Columns, columns_from_table

_PAIRS = 3  # of columns to match


class _ColumnsDialog(QDialog):
    def __init__(
        self, parent: QWidget, studio: Studio, title: str, about: str, controls: Item
    ) -> None:
        super().__init__(parent)
        self.corpus = studio.document.contents.require_corpus()
        self._previewing = LatestTask(studio.tasks)
        self.setWindowTitle(title)
        self.preview = Table(studio, tr("Preview"))
        self.notes = Label()
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self.apply = buttons.addButton(
            tr("Add the columns"), QDialogButtonBox.ButtonRole.AcceptRole
        )
        parts = (Label(about), controls, self.preview, self.notes, buttons)
        self.setLayout(column(*parts, grow=self.preview, margin=MARGIN))
        line = self.fontMetrics().height()
        self.resize(42 * line, 28 * line)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self.accepted.connect(lambda: studio.documents.edit(self.edit()))
        self.finished.connect(self._close)

    def edit(self) -> DocumentEdit:
        raise NotImplementedError

    def _close(self) -> None:
        self._previewing.cancel()
        self.deleteLater()

    def try_out(self, work: Callable[[Corpus], Any]) -> None:
        """`work` gives the new columns and its notes."""
        self.apply.setEnabled(False)
        corpus = self.corpus
        self._previewing.run(lambda _: work(corpus), self._show, self._fail)

    def _show(self, found: tuple[Columns, list[str]]) -> None:
        columns, notes = found
        corpus = self.corpus
        rows = LazyRows(
            len(corpus.document_names),
            lambda n: [row_label(corpus, n), *(cells[n] for cells in columns.values())],
        )
        self.preview.fill([tr("Document"), *columns], rows)
        self.notes.set_text("\n".join(notes))
        self.apply.setEnabled(bool(columns))

    def _fail(self, error: object) -> None:
        self.preview.empty()
        self.notes.warn(error)


class NameColumnsDialog(_ColumnsDialog):
    def __init__(self, parent: QWidget, studio: Studio, suggested: str) -> None:
        pattern = line_edit(tr("The pattern of the file names"), "{country}_{year}")
        about = tr(
            "Write the file names' shape, with a column's name in braces for each part. * skips a part."
        )
        super().__init__(parent, studio, tr("Columns from the file names"), about, pattern)
        self.pattern = pattern
        pattern.textChanged.connect(
            lambda typed: self.try_out(lambda c: columns_from_names(c, typed))
        )
        pattern.setText(suggested or "{name}")

    def edit(self) -> DocumentEdit:
        return DocumentEdit(name_columns=self.pattern.text())


class TableColumnsDialog(_ColumnsDialog):
    def __init__(
        self, parent: QWidget, studio: Studio, path: str, table: Columns, suggested: list[str]
    ) -> None:
        grid = QGridLayout()
        about = tr("A document gets the row in which these columns match.")
        super().__init__(parent, studio, tr("Columns from a table"), about, grid)
        self._path = path
        self._table = table
        ours = list(dict.fromkeys([*columns_of(self.corpus), FILE]))
        self.pairs = []
        for index, entry in enumerate([*suggested, *[""] * _PAIRS][:_PAIRS]):
            left, _, right = entry.partition("=")
            pair = (Choice(tr("The documents' column")), Choice(tr("The table's column")))
            for choice, names, chosen in zip(
                pair, (ours, table), (left, right or left), strict=True
            ):
                alike = next((name for name in names if name.casefold() == chosen.casefold()), "")
                choice.offer({"": "–"} | {name: name for name in names}, alike)
                choice.on_change(self._try)
            for place, widget in enumerate((pair[0], caption("=", pair[1]), pair[1])):
                grid.addWidget(widget, index + 1, place)
            self.pairs.append(pair)
        for side, choice in enumerate(self.pairs[0]):
            grid.addWidget(Label(choice.accessibleName(), muted=True), 0, 2 * side)
            grid.setColumnStretch(2 * side, 1)
        self._try()

    def edit(self) -> DocumentEdit:
        join = tuple(
            f"{ours.key}={theirs.key}" for ours, theirs in self.pairs if ours.key and theirs.key
        )
        return DocumentEdit(columns_from=self._path, join=join)

    def _try(self) -> None:
        path, join = self._path, self.edit().join
        self.try_out(lambda corpus: columns_from_table(corpus, path, join, self._table))
