"""The question that all runs answer."""

from psygnal import Signal

from wvstudio.gui.state.document import Document


class Question:
    changed = Signal()
    why_wanted = Signal(str, str)  # a run's name, and the word whose value is to be explained

    def __init__(self, document: Document) -> None:
        self._document = document

    @property
    def text(self) -> str:
        return self._document.view.question

    def ask(self, text: str) -> None:
        if text != self.text:
            self._document.view.question = text
            self.changed.emit()
