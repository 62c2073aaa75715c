"""A strip with a tinted background, for notices and lessons."""

from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QFrame

from wvstudio.gui.widgets.theme import blend, theme


class Tinted(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.is_error = False
        self.setAutoFillBackground(True)
        theme.changed.connect(self.tint)
        self.tint()

    def tint(self) -> None:
        palette = QPalette()
        colours = theme.colours
        palette.setColor(
            QPalette.ColorRole.Window,
            blend(colours.base, colours.warm if self.is_error else colours.accent, 0.16),
        )
        self.setPalette(palette)
