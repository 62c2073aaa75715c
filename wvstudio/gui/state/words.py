"""The picked word, the words marked on the map, and the user's word lists."""

from collections.abc import Sequence
from dataclasses import dataclass

from psygnal import Signal

from wvstudio.gui.state.open_project import OpenProject


@dataclass(frozen=True)
class Marks:
    """Words that another pane wants shown on the map."""

    read: Sequence[str] = ()
    sized: Sequence[tuple[str, float]] = ()  # each with a share from 0 to 1
    run_colour: int = 0  # of the run that gave the sized words
    sized_meaning: str = ""  # for the map's key
    arrows: Sequence[tuple[str, str]] = ()
    alone: bool = False  # hides the other panes' marks, which would be taken for these


class Words:
    picked_changed = Signal()
    revealed = Signal()  # the picked word's own pane should come to the front
    marks_changed = Signal()
    lists_changed = Signal()

    def __init__(self, document: OpenProject) -> None:
        self._document = document
        self.reset()

    def reset(self) -> None:
        self.marks: dict[str, Marks] = {}  # by the pane that wants them

    @property
    def picked(self) -> str:
        return self._document.view.picked

    def pick(self, word: str, *, reveal: bool = True) -> None:
        self._document.view.picked = word
        self.picked_changed.emit()
        if word and reveal:
            self.revealed.emit()

    def mark(self, pane: str, marks: Marks) -> None:
        if marks != self.marks.get(pane):
            self.marks[pane] = marks
            self.marks_changed.emit()

    @property
    def lists(self) -> dict[str, list[str]]:
        return self._document.contents.word_lists

    def set_list(self, name: str, words: list[str]) -> None:
        """An empty list removes it."""
        if words:
            self.lists[name] = words
        else:
            self.lists.pop(name, None)
        self._document.edited()
        self.lists_changed.emit()
