"""Where the user is: the open tabs, the map, and the lesson."""

from psygnal import Signal

from wvstudio.analysis.vectors.maps import WordMap


class Navigation:
    pane_wanted = Signal(str)

    def __init__(self) -> None:
        self.open_panes: list[str] = []
        self.front_pane = ""
        self.question_tab = 0
        self.reset()

    def reset(self) -> None:
        self.last_map: WordMap | None = None  # so that a new window's map lies the same way
        self.lesson: int | None = None
        self.lesson_runs: set[str] = set()  # not worth saving: a lesson trains them in a moment
