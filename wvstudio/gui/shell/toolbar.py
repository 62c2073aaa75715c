"""The toolbar: the commonest commands, and the switch between workspaces."""

from collections.abc import Mapping

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QSizePolicy, QToolBar, QToolButton

from wvstudio.gui.shell.vectors_choice import VectorsChoice
from wvstudio.gui.shell.workspaces import WORKSPACES
from wvstudio.gui.state.studio import Studio
from wvstudio.gui.widgets.buttons import Segments
from wvstudio.gui.widgets.controls import STRETCH, boxed, menu_button, row, tool_button
from wvstudio.gui.widgets.theme import theme
from wvstudio.i18n import tr


class ToolBar(QToolBar):
    def __init__(self, studio: Studio, commands: Mapping[str, QAction], exports: QMenu) -> None:
        """Each button stands for one of the menus' commands."""
        super().__init__(tr("Toolbar"), movable=False)
        self.toggleViewAction().setVisible(False)
        self._commands = commands
        self.buttons: dict[str, QToolButton] = {}
        self.workspaces = Segments(
            tr("Workspace"), lambda key: commands[f"workspace:{key}"].trigger()
        )
        for key, (title, about) in WORKSPACES.items():
            self.workspaces.add(key, tr(title), tr(about), icon=key)
        self.buttons["export"] = menu_button(tr("Export"), exports, icon="export")
        self.vectors = VectorsChoice(studio)
        left = row(
            self._button("open", tr("Open"), "open"),
            self._button("save", tr("Save"), "save"),
            self.buttons["export"],
            self._button("train", tr("Train"), "train"),
            self._button("pause", "", "pause"),
            self._button("stop", "", "stop"),
            STRETCH,
        )
        right = row(
            STRETCH,
            self.vectors,
            self._button("panel:ask", tr("Ask"), "ask"),
            self._button("present", tr("Present"), "present"),
        )
        layout = row(left, self.workspaces, right, stretch=[1, 0, 1])
        box = boxed(layout)
        # Or the first window would be as wide as all the buttons, hidden ones too.
        box.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.addWidget(box)

    def _button(self, key: str, text: str, icon: str) -> QToolButton:
        command = self._commands[key]
        keys = command.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
        tip = f"{command.text()} ({keys})" if keys else command.text()
        self.buttons[key] = button = tool_button(text, command.trigger, tip, icon=icon)
        button.setCheckable(command.isCheckable())

        def follow() -> None:
            button.setEnabled(command.isEnabled())
            button.setChecked(command.isChecked())

        command.changed.connect(follow)
        follow()
        return button

    def show_workspace(self, workspace: str) -> None:
        """Where the panels are hidden, their main commands come here."""
        shown = {"panel:ask"} if theme.is_presenting else {"open", "save", "export"}
        if theme.is_presenting and workspace == "explore":
            shown |= {"train", "pause", "stop"}
        for key, button in self.buttons.items():
            button.setVisible(key in shown or key == "present")
        self.vectors.setVisible(workspace == "research")
        self.workspaces.choose(workspace)
