"""Where the user is: the tab, and how the map lay."""

from psygnal import Signal

from wvstudio.analysis.vectors.maps import WordMap


class Navigation:
    pane_wanted = Signal(str)
    trend_wanted = Signal(str)  # of this word

    def __init__(self) -> None:
        self.tab = "map"
        self.last_tabs: dict[str, str] = {}  # by workspace
        self.question_tab = 0
        self.reset()

    def reset(self) -> None:
        self.last_map: WordMap | None = None  # the next one is turned to lie the same way
        self.last_settled: WordMap | None = None  # the next one settles from there
