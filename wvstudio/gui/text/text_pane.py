"""The Text tab: its documents, and its words beside the settings that they were read with."""

from collections.abc import Callable, Sequence

from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QWidget

from wvstudio.gui.files.opening import Opener
from wvstudio.gui.state.studio import Studio
from wvstudio.gui.text.documents_pane import DocumentsPane
from wvstudio.gui.text.names_pane import NamesPane
from wvstudio.gui.text.reading_pane import ReadingPane
from wvstudio.gui.text.vocabulary_pane import VocabularyPane
from wvstudio.gui.widgets.buttons import Segments
from wvstudio.gui.widgets.controls import (
    STRETCH,
    Scrolling,
    boxed,
    button,
    column,
    heading,
    row,
    stacked,
    with_role,
)
from wvstudio.gui.widgets.theme import GAP, MARGIN
from wvstudio.i18n import tr
from wvstudio.settings import Reading
from wvstudio.text.sources.files import Input


class TextPane(QWidget):
    def __init__(self, studio: Studio, opener: Opener) -> None:
        super().__init__()
        self._studio = studio
        self._opener = opener
        self._on_cancel: Callable[[], object] = lambda: None
        self.reading = ReadingPane(studio)
        self.names = NamesPane(studio)
        self.vocabulary = VocabularyPane(studio)
        self.accept = button(tr("Read the text again"), self._accept)
        self.cancel = button(tr("Cancel"), self._cancel)
        sections = column(
            self.reading,
            self.names,
            self.vocabulary,
            grow=self.reading,
            margin=MARGIN,
            spacing=MARGIN,
        )
        settings = column(
            heading(tr("Reading settings")),
            self.reading.settings_form,
            row(self.cancel, self.accept, grow=self.accept),
            margin=MARGIN,
        )
        self.documents = DocumentsPane(studio)
        words = boxed(row(Scrolling(boxed(sections)), boxed(settings, "side"), stretch=[2, 1]))
        self._pages = {"documents": self.documents, "words": words}
        self.pages = Segments(tr("What to show"), self.turn_to)
        self.pages.add("documents", tr("Documents"))
        self.pages.add("words", tr("Words and reading"))
        self._switch = boxed(row(self.pages, STRETCH, margin=(MARGIN, GAP, MARGIN, 0)))
        self.setLayout(stacked(self._switch, self.documents, words, stretch=[0, 1, 1]))
        self.turn_to("documents")
        self.names.listed.connect(self.reading.list_word)
        self.reading.checked.connect(self._offer_reading)
        studio.document.opened.connect(self._show_open_text)
        self._show_open_text()

    def turn_to(self, page: str) -> None:
        self.pages.choose(page)
        for key, widget in sorted(self._pages.items(), key=lambda each: each[0] == page):
            widget.setVisible(key == page)

    @property
    def is_preview(self) -> bool:
        """Whether it shows a text that is not open yet."""
        return bool(self.reading.inputs)

    def preview(
        self, inputs: Sequence[Input], settings: Reading, on_cancel: Callable[[], object]
    ) -> None:
        self._on_cancel = on_cancel
        self._begin(inputs, settings)

    def _show_open_text(self) -> None:
        corpus = self._studio.document.corpus
        self._begin((), corpus.settings if corpus else Reading())

    def _begin(self, inputs: Sequence[Input], settings: Reading) -> None:
        corpus = None if inputs else self._studio.document.corpus
        self.reading.begin(inputs, settings)
        self._switch.setVisible(bool(corpus))
        if inputs:
            self.turn_to("words")
        self.vocabulary.setVisible(bool(corpus))
        self.names.setVisible(corpus is not None and corpus.mode == "chinese")
        self.names.invalidate()  # its ticks must agree with the settings
        self.cancel.setVisible(bool(inputs))
        self.accept.setText(tr("Read the text") if inputs else tr("Read the text again"))

    def _offer_reading(self, can_read: bool) -> None:
        """The button stands out while the preview shows something that is not in effect yet."""
        corpus = None if self.is_preview else self._studio.document.corpus
        is_pending = can_read and not (corpus and corpus.settings == self.reading.settings())
        self.accept.setEnabled(can_read)
        with_role(self.accept, "primary" if is_pending else "")

    def hideEvent(self, event: QHideEvent) -> None:
        if self.is_preview and not event.spontaneous():  # not when the window is minimised
            self._show_open_text()

    def _cancel(self) -> None:
        self._show_open_text()
        self._on_cancel()

    def _accept(self) -> None:
        if self.is_preview:
            self._opener.open_texts(self.reading.inputs, self.reading.settings())
        else:
            self._opener.read_again(self.reading.settings())
