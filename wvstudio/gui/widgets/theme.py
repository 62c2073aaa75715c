"""The design system: colours, type sizes and spacing. `style.py` applies them to Qt's controls.

Each colour has one meaning. Every colour of text has a contrast of 4.5 to 1 on both backgrounds.
"""

import contextlib
from collections.abc import Iterator
from contextlib import AbstractContextManager
from dataclasses import dataclass

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QColor, QFont, QFontMetrics
from PySide6.QtWidgets import QApplication

# Spacing, in pixels.
TIGHT, GAP, MARGIN = 3, 6, 10
# Type sizes, as multiples of the body's.
SMALL, LARGE, TITLE = 0.9, 1.25, 2.2
SMALLEST_SCALE, LARGEST_SCALE = 0.8, 2.0
PRESENTING_SCALE = 1.4  # on top of the user's own


@dataclass(frozen=True)
class Colours:
    window: str  # behind the side panels
    base: str  # behind the work itself
    text: str
    muted: str  # explanations
    faint: str  # borders and grids; never text
    accent: str  # what can be clicked, or has been chosen
    on_accent: str
    warning: str
    mine: str  # the user's own words: picked, looked up, selected or listed
    positive: str  # these two are for numbers in a heat map
    negative: str
    runs: tuple[str, ...]  # one for each run; the first five differ for colour-blind people too
    kinds: tuple[str, ...]  # softer ones, for clusters, groups and other lines that are no runs


LIGHT = Colours(
    window="#f3f5f8",
    base="#ffffff",
    text="#1b1f24",
    muted="#555e6a",
    faint="#d5dae1",
    accent="#2156c4",
    on_accent="#ffffff",
    warning="#b3261e",
    mine="#a01a94",
    positive="#d9a066",
    negative="#7d9cc9",
    runs=("#008a62", "#e69f00", "#56b4e9", "#4a2f7d", "#6b3d12", "#f08cb4", "#a8b820", "#00525c"),
    kinds=("#5b8ab8", "#c98f52", "#62a073", "#9480bf", "#c77f86", "#4fa3a3", "#a8a04a", "#8a8f9c"),
)
DARK = Colours(
    window="#23262c",
    base="#181a1f",
    text="#e8eaed",
    muted="#a9b1bc",
    faint="#3b414b",
    accent="#86b1ff",
    on_accent="#0f1726",
    warning="#ff9c94",
    mine="#f596ea",
    positive="#8f5f2a",
    negative="#3f5f91",
    runs=("#1fae84", "#f5b025", "#8fe0ff", "#8a68e8", "#b8622a", "#ffd6e4", "#e4f06a", "#3f8fa3"),
    kinds=("#7aa6d1", "#d9a56c", "#7dba8d", "#ab98d4", "#d8989e", "#6dbcbc", "#c0b866", "#9fa5b3"),
)


def blend(first: str, second: str, share: float) -> QColor:
    """`share` of the way from the first colour to the second."""
    a = QColor(first)
    b = QColor(second)
    parts = ((a.red(), b.red()), (a.green(), b.green()), (a.blue(), b.blue()))
    return QColor(*(round(x + (y - x) * min(max(share, 0), 1)) for x, y in parts))


def tint(colours: Colours, colour: str) -> QColor:
    """A background that hints at a colour, and that all text can be read on."""
    return blend(colours.base, colour, 0.13)


def disabled(colours: Colours) -> QColor:
    return blend(colours.muted, colours.window, 0.5)


class Theme(QObject):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.colours = LIGHT
        self.name = "system"
        self.chosen_scale = 1.0  # by the user
        self.scale = 1.0  # in force, for text and for marks
        self.is_presenting = False
        self._normal: QFont | None = None
        self._screen = (self.colours, self.scale)

    def run_colour(self, number: int) -> str:
        return self.colours.runs[number % len(self.colours.runs)]

    def kind_colour(self, number: int) -> str:
        return self.colours.kinds[number % len(self.colours.kinds)]

    @property
    def _normal_points(self) -> float:
        return max(self._normal.pointSizeF(), 9) if self._normal else 9

    def font(self, size: float = 1, *, bold: bool = False) -> QFont:
        """For painting by hand. Unlike a widget's own font, it follows `on_paper`."""
        font = QFont(self._normal or QApplication.font())
        font.setPointSizeF(self._normal_points * self.scale * size)
        font.setBold(bold)
        return font

    def metrics(self, size: float = 1, *, bold: bool = False) -> QFontMetrics:
        return QFontMetrics(self.font(size, bold=bold))

    def choose(self, name: str, scale: float, *, presenting: bool = False) -> None:
        """`style.apply` then puts it into effect."""
        self._normal = self._normal or QApplication.font()
        self.name = name
        self.chosen_scale = min(max(scale, SMALLEST_SCALE), LARGEST_SCALE)
        self.is_presenting = presenting
        self.scale = min(self.chosen_scale * (PRESENTING_SCALE if presenting else 1), LARGEST_SCALE)
        system_dark = QApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
        self.colours = DARK if name == "dark" or (name == "system" and system_dark) else LIGHT
        self._screen = (self.colours, self.scale)

    def on_paper(self, points: float) -> AbstractContextManager[None]:
        return self._for_now(LIGHT, points / self._normal_points)

    def on_screen(self) -> AbstractContextManager[None]:
        """Undoes `on_paper` for a moment."""
        return self._for_now(*self._screen)

    @contextlib.contextmanager
    def _for_now(self, colours: Colours, scale: float) -> Iterator[None]:
        before = (self.colours, self.scale)
        self.colours = colours
        self.scale = scale
        try:
            yield
        finally:
            self.colours, self.scale = before


theme = Theme()


def highlighted(text: str, colour: str, strength: float = 0.28) -> str:
    """HTML on a tinted background."""
    background = blend(theme.colours.window, colour, strength).name()
    return f'<span style="background:{background}">{text}</span>'
