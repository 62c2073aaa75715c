"""Which tab the user is on."""

from pathlib import Path

from psygnal import Signal


class Navigation:
    pane_wanted = Signal(str)
    documents_wanted = Signal()
    trend_wanted = Signal(str)  # of this word
    senses_wanted = Signal()  # of the picked word
    passages_wanted = Signal(str)
    meaning_wanted = Signal(str)  # the passages that are about these words
    lesson_changed = Signal()  # or its page

    def __init__(self) -> None:
        self.tab = "map"
        self.last_tabs: dict[str, str] = {}  # by workspace
        self.question_tab = 0
        self.lesson: Path | None = None
        self.lesson_page = 0
