"""Builds conditions on the documents, one clause at a time."""

from PySide6.QtCore import QSignalBlocker, QStringListModel, Qt, Signal
from PySide6.QtWidgets import QCompleter, QWidget

from wvstudio.gui.widgets.chips import Chips
from wvstudio.gui.widgets.controls import Choice, caption, line_edit, row, tool_button
from wvstudio.i18n import tr
from wvstudio.text.corpus import Corpus
from wvstudio.text.documents.columns import TYPES, typed_columns
from wvstudio.text.documents.conditions import OPERATORS, condition_columns, copy_column_name

_MOST_SUGGESTED = 2000
_SIGNS = {"!=": "≠", "<=": "≤", ">=": "≥"}


class DocumentFilter(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._corpus: Corpus | None = None
        self._kept: list[str] = []
        self._values = QStringListModel(self)
        self.kept = Chips()
        self.column = Choice(tr("The column to filter by"), narrow=True)
        self.column.setMinimumContentsLength(12)
        self.relation = Choice(
            tr("How it compares"), {each: _SIGNS.get(each, each) for each in OPERATORS}
        )
        self.relation.setMinimumContentsLength(1)
        self.value = line_edit(tr("A value, or several with commas. * stands for any letters"))
        completer = QCompleter(self._values, self)
        completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        completer.setFilterMode(Qt.MatchFlag.MatchContains)
        self.value.setCompleter(completer)
        self.add = tool_button(tr("and…"), self._keep, tr("Keep this condition, and add another"))
        parts = (self.kept, self.column, self.relation, self.value, self.add)
        self.setLayout(row(caption(tr("Filter"), self.column), *parts, grow=self.value))
        self.column.on_change(self._suggest)
        self.relation.on_change(self.changed.emit)
        self.value.textChanged.connect(self._follow_typing)
        self.value.returnPressed.connect(self._keep)
        self.kept.removed.connect(
            lambda gone: self._set([each for each in self._kept if each != gone])
        )

    @property
    def clauses(self) -> list[str]:
        """With the one that is being typed."""
        value = self.value.text().strip()
        return self._kept + [f"{self.column.key}{self.relation.key}{value}"] * bool(value)

    def begin(self, corpus: Corpus) -> None:
        self._corpus = corpus
        self.column.offer({name: name for name in condition_columns(corpus)})
        with QSignalBlocker(self):
            self.empty()

    def show_types(self, corpus: Corpus) -> None:
        """Apart from `begin`, since the types are slow to tell the first time."""
        for name, column in typed_columns(corpus).items():
            self.column.setItemText(
                self.column.findData(name), f"{name} ({tr(TYPES[column.type])})"
            )

    def empty(self) -> None:
        self._kept = []
        self.kept.show_texts([])
        self._suggest()
        self.changed.emit()

    def _follow_typing(self) -> None:
        self.add.setEnabled(bool(self.value.text().strip()))
        self.changed.emit()

    def _keep(self) -> None:
        clauses = self.clauses
        self.value.clear()
        self._set(clauses)

    def _set(self, clauses: list[str]) -> None:
        self._kept = clauses
        self.kept.show_texts(clauses)
        self.changed.emit()

    def _suggest(self) -> None:
        corpus = self._corpus
        column = typed_columns(corpus).get(self.column.key) if corpus else None
        values = column.values[:_MOST_SUGGESTED] if column else []
        if corpus and self.column.key == copy_column_name(corpus):
            values = ["yes", "no"]
        self._values.setStringList(sorted(values))
        self.value.clear()
        self.add.setEnabled(False)
        self.value.setPlaceholderText(", ".join(values[:3]) + "…" * (len(values) > 3))
