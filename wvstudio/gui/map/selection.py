"""The bar for the words that a lasso or a region holds."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QApplication, QWidget

from wvstudio.analysis.vectors.regions import typical_words
from wvstudio.gui.state.studio import Studio
from wvstudio.gui.widgets import dialogs
from wvstudio.gui.widgets.controls import STRETCH, Label, column, row, tool_button
from wvstudio.gui.widgets.theme import GAP
from wvstudio.i18n import join_list, tr

_QUERY_WORDS = 12  # the most typical ones stand for more


class SelectionBar(QWidget):
    changed = Signal()

    def __init__(self, studio: Studio) -> None:
        super().__init__()
        self._studio = studio
        self.words: list[str] = []
        self.isolated: list[str] = []  # the only words to show, if any
        self.is_refitted = False  # whether those get a map of their own
        self._label = Label()
        self._label.setWordWrap(False)
        self.buttons = {
            "passages": tool_button(
                tr("Passages"),
                self._find_passages,
                tr("Find the passages that are about these words"),
            ),
            "copy": tool_button(
                tr("Copy"), lambda: QApplication.clipboard().setText("\n".join(self.words))
            ),
            "list": tool_button(tr("Keep as list…"), self._keep_as_list),
            "isolate": tool_button(
                tr("Isolate"), lambda: self._isolate(refit=False), tr("Show only these words")
            ),
            "refit": tool_button(
                tr("Re-project"),
                lambda: self._isolate(refit=True),
                tr("Make a new map of only these words"),
            ),
            "all": tool_button(tr("Clear"), self.reset, tr("Select nothing, and show all words")),
        }
        self.setLayout(column(self._label, row(*self.buttons.values(), STRETCH), margin=GAP))
        self.hide()

    def select(self, words: list[str]) -> None:
        self.words = words
        self.setVisible(bool(words or self.isolated))
        self.buttons["passages"].setVisible(bool(words and self._studio.document.corpus))
        self._label.set_text(
            tr("Selected ({count:,}): {words}", count=len(words), words=join_list(words[:30]))
        )
        self.changed.emit()

    def reset(self) -> None:
        self.words = []
        self._isolate(refit=False)

    def _isolate(self, *, refit: bool) -> None:
        self.isolated = list(self.words)
        self.is_refitted = refit
        self.select(self.words)

    def _find_passages(self) -> None:
        words, space = self.words, self._studio.runs.space
        if space and len(words) > _QUERY_WORDS:
            words = typical_words(words, space.embeddings, _QUERY_WORDS)
        self._studio.navigation.meaning_wanted.emit(", ".join(words))

    def _keep_as_list(self) -> None:
        question = tr("A name for this list of words:")
        if self.words and (name := dialogs.ask_text(self, question, self.words[0])):
            earlier = self._studio.words.lists.get(name, [])
            self._studio.words.set_list(name, list(dict.fromkeys([*earlier, *self.words])))
