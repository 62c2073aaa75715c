"""A field's list of completions is no child of the window, and yet has its style."""

from PySide6.QtWidgets import QCompleter

from wvstudio.gui.widgets import style
from wvstudio.gui.widgets.theme import theme


def test_completions_follow_the_theme(app, lesson):
    app.show(lesson)
    app.go_to("text")
    completers = app.window.findChildren(QCompleter)
    for name in ("dark", "light"):
        app.window.restyle(name)
        for completer in completers:
            completer.popup().ensurePolished()
        marked = {each.popup().palette().highlight().color().name() for each in completers}
        assert marked == {style.shades(theme.colours)["chosen"]}
