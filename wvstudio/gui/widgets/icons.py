"""The icons: strokes on a grid of 24 by 24, painted in the theme's colours."""

import functools

from PySide6.QtCore import QByteArray, QRectF, QSize, Qt
from PySide6.QtGui import QIcon, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QAbstractButton, QApplication

from wvstudio.gui.widgets.theme import disabled, theme

_PATHS = {
    "open": "M3 18V6h6l2 2.5h8V11M3 18l3-7h16l-3.5 8H3z",
    "save": "M4 4h13l3 3v13H4zM8 4v5h7V4M8 20v-6h8v6",
    "export": "M12 15V4M8 8l4-4 4 4M5 13v7h14v-7",
    "explore": "M3 6l6-2 6 2 6-2v14l-6 2-6-2-6 2zM9 4v14M15 6v14",
    "learn": "M2 9l10-5 10 5-10 5zM6 11.5V17c3 2.7 9 2.7 12 0v-5.5M22 9v6",
    "research": "M9 3h6M10 3v7l-5.5 9.5a1 1 0 0 0 1 1.5h13a1 1 0 0 0 1-1.5L14 10V3M7.5 15h9",
    "present": "M3 4h18M4.5 4v11h15V4M12 15v3M8 21l4-3 4 3",
    "train": "M8 5v14l11-7z",
    "pause": "M8.5 5v14M15.5 5v14",
    "stop": "M6 6h12v12H6z",
    "step": "M6 6v12l9-6zM18.5 6v12",
    "back": "M18 6v12l-9-6zM5.5 6v12",
    "restart": "M4 5v5h5M4.6 10A8 8 0 1 1 5 15.5",
    "ask": "M4 5h16v11h-9l-4 4v-4H4z",
    "fit": "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
    "more": "M4 7h16M4 12h16M4 17h16",
    "file": "M6 3h8l5 5v13H6zM14 3v5h5M9 13h7M9 17h7",
    "close": "M6 6l12 12M18 6L6 18",
    "unfolded": "M6 9l6 6 6-6",
    "folded": "M9 6l6 6-6 6",
}
_PAINTED_SIZE = 96  # pixels: enough for large text on a fine screen
_SHOWN_SIZE = 16


@functools.cache
def _painted(name: str, colour: str, width: float) -> QPixmap:
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24"><path d="{_PATHS[name]}" '
        f'fill="none" stroke="{colour}" stroke-width="2" stroke-linecap="round" '
        'stroke-linejoin="round"/></svg>'
    )
    pixmap = QPixmap(round(_PAINTED_SIZE * width), _PAINTED_SIZE)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        QSvgRenderer(QByteArray(svg.encode())).render(
            painter, QRectF(0, 0, _PAINTED_SIZE, _PAINTED_SIZE)
        )
    return pixmap


def give_icon(button: QAbstractButton, name: str) -> None:
    """It then follows the theme."""
    colours = theme.colours
    usual = colours.on_accent if button.property("role") == "primary" else colours.text
    width = 1.2 if button.text() else 1  # Qt leaves no room between an icon and its text
    icon = QIcon(_painted(name, usual, width))
    icon.addPixmap(_painted(name, colours.accent, width), QIcon.Mode.Normal, QIcon.State.On)
    greyed = disabled(colours).name()
    icon.addPixmap(_painted(name, greyed, width), QIcon.Mode.Disabled)
    button.setProperty("icon_name", name)
    button.setIcon(icon)
    button.setIconSize(QSize(round(_SHOWN_SIZE * width), _SHOWN_SIZE) * theme.scale)


def repaint_all() -> None:
    for widget in QApplication.allWidgets():
        if isinstance(widget, QAbstractButton) and (name := widget.property("icon_name")):
            give_icon(widget, name)
