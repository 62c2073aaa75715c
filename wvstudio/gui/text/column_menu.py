"""The commands that give the documents columns, or divide them."""

from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from wvstudio.actions.documents import MOST_SLICES
from wvstudio.gui.state.studio import Studio
from wvstudio.gui.text.column_dialogs import NameColumnsDialog, TableColumnsDialog
from wvstudio.gui.widgets import dialogs
from wvstudio.i18n import tr
from wvstudio.text.corpus import Corpus
from wvstudio.text.document_edit import DocumentEdit
from wvstudio.text.documents.dates import DATE_ORDERS
from wvstudio.text.documents.name_columns import suggest_pattern
from wvstudio.text.documents.side_table import read_table, suggest_join


class ColumnMenu(QMenu):
    def __init__(self, owner: QWidget, studio: Studio) -> None:
        super().__init__(owner)
        self._owner = owner
        self._studio = studio
        self.aboutToShow.connect(self._fill)

    @property
    def _corpus(self) -> Corpus:
        return self._studio.document.contents.require_corpus()

    def _fill(self) -> None:
        corpus = self._corpus
        self.clear()
        self.addAction(tr("From the file names…"), self.from_names)
        self.addAction(tr("From a table…"), self.from_table)
        self.addSeparator()
        self._add(self, tr("Divide into chapters"), DocumentEdit(chapters=True))
        self.addAction(tr("Divide into equal slices…"), self.slice)
        if corpus.division:
            self._add(self, tr("Join them again"), DocumentEdit(whole_books=True))
        self.addSeparator()
        if corpus.date_order:
            orders = self.addMenu(tr("Doubtful dates"))
            for order, title in DATE_ORDERS.items():
                self._add(orders, tr(title), DocumentEdit(date_order=order))
        if added := corpus.added_columns:
            removing = self.addMenu(tr("Remove a column"))
            for name in added:
                self._add(removing, name.replace("&", "&&"), DocumentEdit(drop_column=(name,)))

    def _add(self, menu: QMenu, title: str, edit: DocumentEdit) -> None:
        menu.addAction(title, partial(self._studio.documents.edit, edit))

    def from_names(self) -> None:
        corpus = self._corpus
        earlier = [edit.name_columns for edit in corpus.edits if edit.name_columns]
        self._studio.tasks.start(
            "",
            lambda _: earlier[-1] if earlier else suggest_pattern(corpus),
            lambda pattern: NameColumnsDialog(self._owner, self._studio, pattern).open(),
        )

    def from_table(self) -> None:
        corpus = self._corpus
        pattern = "*.csv *.tsv *.xlsx *.xls *.ods"
        if paths := dialogs.ask_open(
            self._owner, tr("A table that describes the documents"), pattern
        ):
            self._studio.tasks.start(
                tr("Reading the table"),
                lambda _: (table := read_table(paths[0]), suggest_join(corpus, table)),
                lambda found: TableColumnsDialog(
                    self._owner, self._studio, paths[0], *found
                ).open(),
            )

    def slice(self) -> None:
        question = tr("Into how many slices should each document be divided?")
        if count := dialogs.ask_number(self._owner, question, 20, 2, MOST_SLICES):
            self._studio.documents.edit(DocumentEdit(slices=count))

    def label(self, where: tuple[str, ...]) -> None:
        """Pools the documents that meet these conditions into a named group."""
        earlier = [edit.added[-1] for edit in self._corpus.edits if edit.label]
        value = dialogs.ask_text(self._owner, tr("The name of this group of documents"))
        question = tr("The column that “{name}” goes in", name=value)
        name = value and dialogs.ask_text(self._owner, question, (earlier or [tr("label")])[-1])
        if name:
            self._studio.documents.edit(DocumentEdit(label=f"{name}={value}", where=where))
