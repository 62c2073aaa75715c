"""What the studio has to tell the user."""

from collections.abc import Callable
from dataclasses import dataclass, field

from psygnal import Signal

Buttons = dict[str, Callable[[], object]]  # by their titles


@dataclass(frozen=True)
class Notice:
    text: str
    is_error: bool = False
    actions: Buttons = field(default_factory=dict)
    lasting: bool = False  # it comes back after other notices, until it is answered or closed


class Messages:
    noticed = Signal(Notice)  # for the banner
    remarked = Signal(str)  # for the status bar
    crashed = Signal(str)  # the traceback of a bug

    def tell(self, text: str, actions: Buttons | None = None) -> None:
        self.noticed.emit(Notice(text, False, actions or {}))

    def complain(self, problem: object, actions: Buttons | None = None) -> None:
        self.noticed.emit(Notice(str(problem), True, actions or {}))
