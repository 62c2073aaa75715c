"""Builds conditions on the documents, one clause at a time."""

from PySide6.QtCore import QSignalBlocker, QStringListModel, Qt, Signal
from PySide6.QtWidgets import QWidget

from wvstudio.gui.widgets.chips import Chips
from wvstudio.gui.widgets.completer import Completer
from wvstudio.gui.widgets.controls import Choice, caption, line_edit, row, tool_button
from wvstudio.i18n import tr, tr_noop
from wvstudio.text.corpus import Corpus
from wvstudio.text.documents.column import TYPES, Column
from wvstudio.text.documents.columns import typed_columns
from wvstudio.text.documents.conditions import (
    OPERATORS,
    condition_columns,
    copy_column_name,
    members,
)

_MOST_SUGGESTED = 2000
_MOST_SEARCHED = 20_000  # values, among which one that is half typed is looked for
_SIGNS = {"!=": "≠", "<=": "≤", ">=": "≥"}
_WITHOUT_VALUE = {"empty": ("=", tr_noop("is empty")), "filled": ("!=", tr_noop("is filled"))}


class DocumentFilter(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._corpus: Corpus | None = None
        self._kept: list[str] = []
        self._values = QStringListModel(self)
        self._searched: dict[str, Column] = {}
        self.kept = Chips()  # its owner gives it a row of its own
        self.column = Choice(tr("The column to filter by"), narrow=True)
        self.column.setMinimumContentsLength(12)
        relations = {each: _SIGNS.get(each, each) for each in OPERATORS}
        relations |= {key: tr(title) for key, (_, title) in _WITHOUT_VALUE.items()}
        self.relation = Choice(tr("How it compares"), relations)
        self.relation.setMinimumContentsLength(1)
        self.value = line_edit(tr("A value, or several with commas. * stands for any letters"))
        completer = Completer(self._values, self)
        completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        completer.setFilterMode(Qt.MatchFlag.MatchContains)
        self.value.setCompleter(completer)
        self.add = tool_button(tr("and…"), self._keep, tr("Keep this condition, and add another"))
        parts = (self.column, self.relation, self.value, self.add)
        self.setLayout(row(caption(tr("Filter"), self.column), *parts, grow=self.value))
        self.column.on_change(self._suggest)
        self.relation.on_change(self._follow_typing)
        self.value.textChanged.connect(self._follow_typing)
        self.value.returnPressed.connect(self._keep)
        self.kept.removed.connect(
            lambda gone: self._set([each for each in self._kept if each != gone])
        )

    @property
    def clauses(self) -> list[str]:
        """With the one that is being typed."""
        name, relation, typed = self.column.key, self.relation.key, self.value.text().strip()
        if relation in _WITHOUT_VALUE:
            return [*self._kept, name + _WITHOUT_VALUE[relation][0]]
        if typed and relation in ("=", "!=") and name in self._searched:
            typed = _with_wildcards(self._searched[name], typed)
        return self._kept + [f"{name}{relation}{typed}"] * bool(typed)

    def begin(self, corpus: Corpus) -> None:
        self._corpus = corpus
        self._searched = {}
        titles = {name: name for name in condition_columns(corpus)}
        for name, column in typed_columns(corpus).items():
            titles[name] = f"{name} ({tr(TYPES[column.type])})"
            if column.type == "text" and len(column.values) <= _MOST_SEARCHED:
                self._searched[name] = column
        self.column.offer(titles)
        with QSignalBlocker(self):
            self.empty()

    def empty(self) -> None:
        self._kept = []
        self.kept.show_texts([])
        self._begin_clause()
        self._suggest()

    def _begin_clause(self) -> None:
        self.value.clear()
        if self.relation.key in _WITHOUT_VALUE:
            self.relation.choose("=")

    def _follow_typing(self) -> None:
        self.value.setEnabled(self.relation.key not in _WITHOUT_VALUE)
        self.add.setEnabled(self.clauses != self._kept)
        self.changed.emit()

    def _keep(self) -> None:
        clauses = self.clauses
        self._begin_clause()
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
        self.value.setPlaceholderText(", ".join(values[:3]) + "…" * (len(values) > 3))
        self._follow_typing()


def _with_wildcards(column: Column, typed: str) -> str:
    """A value that is only half typed stands for all those that have it."""
    earlier, comma, last = typed.rpartition(",")
    # The commas may be part of one value, or lie between several.
    for before, part in (("", typed), (earlier + comma, last.strip())):
        if not part or members(column, part).any():
            break
        if "*" not in part and members(column, f"*{part}*").any():
            return f"{before}*{part}*"
    return typed
