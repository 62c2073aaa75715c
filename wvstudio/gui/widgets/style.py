"""Puts the theme into effect on Qt's own controls, through their palette and `style.qss`."""

from dataclasses import asdict
from string import Template

from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QApplication

from wvstudio.common import resource
from wvstudio.gui.widgets import icons
from wvstudio.gui.widgets.theme import LARGE, SMALL, TITLE, Colours, blend, disabled, theme, tint


def apply(name: str, scale: float, *, presenting: bool = False) -> None:
    theme.choose(name, scale, presenting=presenting)
    application = QApplication.instance()
    assert isinstance(application, QApplication)
    application.setPalette(_palette(theme.colours))
    application.setFont(theme.font())
    icons.repaint_all()
    theme.changed.emit()


def sheet() -> str:
    """For the window. On the application, it would restyle a widget each time that it is nested."""
    template = Template(resource("style.qss").read_text("utf-8"))
    return template.substitute(shades(theme.colours) | _sizes())


def shades(colours: Colours) -> dict[str, str]:
    """The theme's colours, with those that are mixed from them."""
    mixed = {
        "chosen": tint(colours, colours.accent),
        "alarmed": tint(colours, colours.warning),
        "hovered": blend(colours.base, colours.accent, 0.06),
        "groove": blend(colours.window, colours.faint, 0.6),
        "pressed_accent": blend(colours.accent, colours.text, 0.2),
        "disabled": disabled(colours),
    }
    plain = {name: value for name, value in asdict(colours).items() if isinstance(value, str)}
    return plain | {name: colour.name() for name, colour in mixed.items()}


def _sizes() -> dict[str, object]:
    points = theme.font().pointSizeF()
    radius = theme.metrics().height() // 2 + 1
    return {
        "small": f"{points * SMALL:.1f}",
        "large": f"{points * LARGE:.1f}",
        "title": f"{points * TITLE:.1f}",
        "badge": 2 * radius,
        "badge_radius": radius,
        "arrow": round(11 * theme.scale),
        "arrow_room": round(18 * theme.scale),
        "icons": resource("icons").as_posix(),
    }


def _palette(colours: Colours) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(QColor(colours.window), QColor(colours.window))
    for colour, roles in (
        (colours.base, (role.Base, role.ToolTipBase)),
        (colours.text, (role.Text, role.WindowText, role.ButtonText, role.ToolTipText)),
        (colours.accent, (role.Highlight, role.Link, role.Accent)),
        (colours.on_accent, (role.HighlightedText,)),
        (colours.warning, (role.BrightText,)),
        (colours.muted, (role.PlaceholderText,)),
        (colours.window, (role.AlternateBase,)),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in (role.Text, role.WindowText, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(shades(colours)["disabled"]))
    return palette
