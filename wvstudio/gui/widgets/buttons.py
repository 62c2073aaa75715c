"""Buttons that Qt lacks: a row of which one is chosen, and a card with a title and a line under it."""

from collections.abc import Callable

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QButtonGroup, QFrame, QPushButton, QSizePolicy, QToolButton

from wvstudio.gui.widgets.controls import STRETCH, Label, column, row, tool_button, with_role
from wvstudio.gui.widgets.theme import MARGIN, TIGHT


class Segments(QFrame):
    """A choice with all its options in sight. Its owner hears of a click, and then calls `choose`."""

    def __init__(self, name: str, on_click: Callable[[str], object]) -> None:
        super().__init__()
        self._on_click = on_click
        with_role(self, "segments")
        self.setAccessibleName(name)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.key = ""
        self.buttons: dict[str, QToolButton] = {}
        self._group = QButtonGroup(self)
        self._row = row(margin=2, spacing=0)
        self.setLayout(self._row)

    def add(self, key: str, title: str, tip: str = "", icon: str = "") -> None:
        button = tool_button(title, lambda: self._on_click(key), tip, icon=icon)
        button.setAccessibleName(title)
        button.setCheckable(True)
        self.buttons[key] = button
        self._group.addButton(button)
        self._row.addWidget(button)

    def choose(self, key: str) -> None:
        """A key that is not among them leaves none chosen."""
        self._group.setExclusive(False)
        for each, button in self.buttons.items():
            button.setChecked(each == key)
        self._group.setExclusive(True)
        self.key = key


class CardButton(QPushButton):
    def __init__(self, title: str, about: str, action: Callable[[], object]) -> None:
        super().__init__()
        with_role(self, "card")
        self.setAccessibleName(title)
        self.setAccessibleDescription(about)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.clicked.connect(lambda: action())
        labels = (Label(title, bold=True), Label(about, muted=True))
        for label in labels:
            label.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._column = column(*labels, STRETCH, margin=MARGIN, spacing=TIGHT)
        self.setLayout(self._column)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Minimum)

    def sizeHint(self) -> QSize:
        return self._column.minimumSize()

    def minimumSizeHint(self) -> QSize:
        return self._column.minimumSize()
