"""The selection, above every tab."""

from PySide6.QtWidgets import QFrame

from wvstudio.gui.state.studio import Studio
from wvstudio.gui.widgets.chips import Chips
from wvstudio.gui.widgets.controls import STRETCH, Label, row, tool_button, with_role
from wvstudio.gui.widgets.theme import MARGIN, TIGHT
from wvstudio.i18n import tr


class SelectionBar(QFrame):
    """Without a selection it shows only where it `is_offered`."""

    def __init__(self, studio: Studio) -> None:
        super().__init__()
        self._studio = studio
        self._is_offered = False
        self.count = Label()
        self.count.setWordWrap(False)
        self.conditions = Chips()
        self.change = tool_button(
            tr("Select documents…"), studio.navigation.documents_wanted.emit, role="link"
        )
        parts = (self.count, self.conditions, STRETCH, self.change)
        self.setLayout(row(*parts, margin=(MARGIN, TIGHT, MARGIN, TIGHT)))
        self.conditions.removed.connect(self._remove)
        documents = studio.documents
        for signal in (
            studio.document.opened,
            documents.selection_changed,
            documents.table_changed,
        ):
            signal.connect(self._show)
        self._show()

    def offer(self, is_offered: bool) -> None:
        self._is_offered = is_offered
        self._show_or_hide()

    def _remove(self, condition: str) -> None:
        documents = self._studio.documents
        documents.select([each for each in documents.where if each != condition])

    def _show(self) -> None:
        corpus = self._studio.document.corpus
        where = self._studio.documents.where
        total = len(corpus.document_names) if corpus else 0
        if where:
            count = self._studio.documents.selected_count
            self.count.set_text(
                tr("Selected: {count:,} of {total:,} documents", count=count, total=total)
            )
        else:
            self.count.set_text(tr("All {count:,} documents", count=total))
        self.conditions.show_texts(where)
        self._show_or_hide()

    def _show_or_hide(self) -> None:
        corpus = self._studio.document.corpus
        has_choice = bool(corpus and len(corpus.document_names) > 1)
        self.setVisible(bool(self._studio.documents.where) or (self._is_offered and has_choice))
        with_role(self, "notice" if self._studio.documents.where else "")
