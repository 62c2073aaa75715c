"""The open text in a few lines, for the side panel."""

from PySide6.QtWidgets import QWidget

from wvstudio.actions import record
from wvstudio.gui.state.studio import Studio
from wvstudio.gui.text.fonts import missing_font_advice
from wvstudio.gui.widgets.controls import Label, column
from wvstudio.gui.widgets.theme import GAP, TIGHT
from wvstudio.i18n import join_sentences, tr


class TextSummary(QWidget):
    def __init__(self, studio: Studio) -> None:
        super().__init__()
        self._studio = studio
        self.title = Label(bold=True)
        self.counts = Label(muted=True, role="small")
        self.font_advice = Label()
        layout = column(
            self.title, self.counts, self.font_advice, spacing=TIGHT, margin=(0, 0, 0, GAP)
        )
        self.setLayout(layout)
        studio.document.opened.connect(self._show)
        self._show()

    def _show(self) -> None:
        corpus = self._studio.document.corpus
        self.title.set_text(corpus.origin.title if corpus else "")
        self.font_advice.warn(missing_font_advice(corpus.vocabulary.words[:100]) if corpus else "")
        if not corpus:
            self.counts.set_text(tr("No text is open yet."))
            return
        counts = tr(
            "{words:,} words, {known:,} in the vocabulary.",
            words=corpus.word_count,
            known=len(corpus.vocabulary.ordinary_words),
        )
        self.counts.set_text(join_sentences(counts, record.heldout_summary(corpus)))
