"""The documents that are selected, for training and for every analysis."""

from collections.abc import Sequence

from psygnal import Signal

from wvstudio.gui.state.open_project import OpenProject
from wvstudio.text.documents.columns import GROUP
from wvstudio.text.documents.conditions import clause
from wvstudio.text.documents.selection import subset_of
from wvstudio.text.subset import WHOLE_TEXT, Subset


class Documents:
    selection_changed = Signal()
    table_changed = Signal()  # its columns, or the division into documents
    reading_wanted = Signal(int, int)  # a document, and a token position in it or -1

    def __init__(self, document: OpenProject) -> None:
        self._document = document

    @property
    def where(self) -> tuple[str, ...]:
        return tuple(self._document.view.where)

    @property
    def subset(self) -> Subset:
        """What a new run trains on. It raises if the conditions no longer make sense."""
        corpus = self._document.corpus
        return subset_of(corpus, (), self.where) if corpus else WHOLE_TEXT

    def select_like(self, subset: Subset) -> None:
        """Selects the documents that a run was trained on."""
        self.select([*[clause(GROUP, "=", subset.groups)] * bool(subset.groups), *subset.where])

    def select(self, where: Sequence[str]) -> None:
        if tuple(where) != self.where:
            self._document.view.where = list(dict.fromkeys(where))
            self.selection_changed.emit()

    def read(self, document: int, position: int = -1) -> None:
        """Opens it in the reader."""
        self.reading_wanted.emit(document, position)
