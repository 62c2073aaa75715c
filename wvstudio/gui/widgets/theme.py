"""Light and dark colours, and the size of all text. Series use Okabe and Ito's colour-blind-safe set."""

import contextlib
from collections.abc import Iterator
from dataclasses import dataclass

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QApplication


@dataclass(frozen=True)
class Colours:
    window: str
    base: str
    text: str
    muted: str
    faint: str
    accent: str
    warm: str
    series: tuple[str, ...]


LIGHT = Colours(
    "#f3f4f6", "#ffffff", "#1b1f24", "#5b636e", "#d9dde3", "#0072b2", "#c25400",
    ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#6b6b6b", "#8c7a00"),
)  # fmt: skip
DARK = Colours(
    "#26292e", "#1a1c20", "#e8eaed", "#a3abb6", "#3c4149", "#56b4e9", "#f0a030",
    ("#56b4e9", "#e69f00", "#2fc79b", "#cc79a7", "#f0e442", "#3d8fd1", "#b0b0b0", "#e5703a"),
)  # fmt: skip
SMALLEST_SCALE, LARGEST_SCALE = 0.8, 2.0


def blend(first: str, second: str, share: float) -> QColor:
    """`share` of the way from the first colour to the second."""
    a = QColor(first)
    b = QColor(second)
    parts = ((a.red(), b.red()), (a.green(), b.green()), (a.blue(), b.blue()))
    return QColor(*(round(x + (y - x) * min(max(share, 0), 1)) for x, y in parts))


class Theme(QObject):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.colours = LIGHT
        self.name = "system"
        self.scale = 1.0
        self._normal_points = 0.0

    def series(self, number: int) -> str:
        return self.colours.series[number % len(self.colours.series)]

    def apply(self, name: str, scale: float) -> None:
        self.name = name
        self.scale = min(max(scale, SMALLEST_SCALE), LARGEST_SCALE)
        system_dark = QApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
        self.colours = DARK if name == "dark" or (name == "system" and system_dark) else LIGHT
        QApplication.setPalette(self._palette())
        font = QApplication.font()
        self._normal_points = self._normal_points or max(font.pointSizeF(), 9)
        font.setPointSizeF(self._normal_points * self.scale)
        QApplication.setFont(font)
        self.changed.emit()

    @contextlib.contextmanager
    def on_paper(self) -> Iterator[None]:
        before = self.colours
        self.colours = LIGHT
        try:
            yield
        finally:
            self.colours = before

    def _palette(self) -> QPalette:
        colours = self.colours
        role = QPalette.ColorRole
        palette = QPalette(QColor(colours.window), QColor(colours.window))
        for colour, roles in (
            (colours.base, (role.Base, role.ToolTipBase, role.HighlightedText)),
            (colours.text, (role.Text, role.WindowText, role.ButtonText, role.ToolTipText)),
            (colours.accent, (role.Highlight, role.Link, role.Accent)),
            (colours.warm, (role.BrightText,)),
            (colours.muted, (role.PlaceholderText,)),
            (colours.window, (role.AlternateBase,)),
        ):
            for each in roles:
                palette.setColor(each, QColor(colour))
        for each in (role.Text, role.WindowText, role.ButtonText):
            palette.setColor(
                QPalette.ColorGroup.Disabled, each, blend(colours.muted, colours.window, 0.4)
            )
        return palette


theme = Theme()


def highlighted(text: str, colour: str, strength: float = 0.3) -> str:
    """HTML on a tinted background."""
    return f'<span style="background:{blend(theme.colours.window, colour, strength).name()}">{text}</span>'
