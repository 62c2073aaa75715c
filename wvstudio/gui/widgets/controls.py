"""Small constructors that give every control plain text and an accessible name."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from html import escape
from typing import TypeVar

from PySide6.QtCore import QRect, QSignalBlocker, QSize, Qt
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import (
    QBoxLayout,
    QComboBox,
    QFrame,
    QLabel,
    QLayout,
    QLineEdit,
    QMenu,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QSpinBox,
    QToolButton,
    QWidget,
)  # fmt: skip

from wvstudio.gui.widgets.icons import give_icon
from wvstudio.gui.widgets.theme import GAP

STRETCH = None
Item = QWidget | QLayout | None
SomeWidget = TypeVar("SomeWidget", bound=QWidget)


def with_role(widget: SomeWidget, role: str) -> SomeWidget:
    """The style sheet gives each role its look."""
    if widget.property("role") != role:
        widget.setProperty("role", role)
        if widget.isVisible():  # Qt does not notice by itself
            widget.style().polish(widget)
    return widget


def tooltip(text: str) -> str:
    """Qt guesses whether a tooltip is HTML, so say that it is, and escape it."""
    return f"<qt>{escape(text)}</qt>"


class Label(QLabel):
    """Wrapped plain text, which hides while it is empty."""

    def __init__(
        self,
        text: str = "",
        *,
        muted: bool = False,
        bold: bool = False,
        rich: bool = False,
        role: str = "",
    ) -> None:
        super().__init__(text)
        self._role = QPalette.ColorRole.PlaceholderText if muted else QPalette.ColorRole.WindowText
        self.setForegroundRole(self._role)
        self.setTextFormat(Qt.TextFormat.RichText if rich else Qt.TextFormat.PlainText)
        self.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.setWordWrap(True)
        self.setMinimumWidth(40)  # a long path must not widen the pane
        if bold:
            role = "strong"
        with_role(self, role)
        if not text:
            self.hide()

    def set_text(self, text: object, *, warning: bool = False) -> None:
        self.setForegroundRole(QPalette.ColorRole.BrightText if warning else self._role)
        self.setText(str(text))
        self.setVisible(bool(str(text)))

    def warn(self, text: object) -> None:
        self.set_text(text, warning=True)


def caption(text: str, control: QWidget) -> QLabel:
    label = QLabel(text)
    label.setTextFormat(Qt.TextFormat.PlainText)
    label.setBuddy(control)
    return label


def button(text: str, action: Callable[[], object], tip: str = "") -> QPushButton:
    made = QPushButton(text)
    made.clicked.connect(lambda: action())
    made.setToolTip(tip and tooltip(tip))
    return made


def tool_button(
    text: str, action: Callable[[], object], tip: str = "", *, role: str = "", icon: str = ""
) -> QToolButton:
    """The role is "flat", "link" or "option". Without a text, it shows only its icon."""
    made = with_role(QToolButton(), role)
    made.setText(text)
    made.setAccessibleName(tip or text)
    made.setToolTip(tip and tooltip(tip))
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    made.clicked.connect(lambda: action())
    if icon:
        give_icon(made, icon)
    if icon and text:
        made.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
    return made


def show_titles(buttons: Sequence[QToolButton], titles: Sequence[str]) -> None:
    """Gives the first buttons these titles, and hides the rest."""
    for index, each in enumerate(buttons):
        each.setVisible(index < len(titles))
    for each, title in zip(buttons, titles, strict=False):
        each.setText(title.replace("&", "&&"))
        each.setAccessibleName(title)


def menu_button(
    text: str, menu: QMenu, tip: str = "", *, role: str = "", icon: str = ""
) -> QToolButton:
    made = tool_button(text, lambda: None, tip, role=role, icon=icon)
    made.setMenu(menu)
    made.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
    return made


def heading(text: str, step: int | None = None) -> QBoxLayout:
    """Over a part of a side panel. The steps are numbered in the order that they are taken."""
    title = with_role(QLabel(text.upper()), "heading")
    if step is None:
        return row(title, STRETCH)
    number = with_role(QLabel(str(step), alignment=Qt.AlignmentFlag.AlignCenter), "number")
    return row(number, title, STRETCH)


def line_edit(name: str, example: str = "") -> QLineEdit:
    made = QLineEdit()
    made.setAccessibleName(name)
    made.setPlaceholderText(example or name)
    made.setToolTip(tooltip(name))
    return made


def spin_box(name: str, low: int, high: int, value: int) -> QSpinBox:
    made = QSpinBox()
    made.setAccessibleName(name)
    made.setRange(low, high)
    made.setValue(value)
    return made


class Choice(QComboBox):
    """A combo box of keys and their titles."""

    def __init__(
        self, name: str, options: Mapping[str, str] | None = None, *, narrow: bool = False
    ) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setToolTip(tooltip(name))
        policy = QComboBox.SizeAdjustPolicy
        self.setSizeAdjustPolicy(
            policy.AdjustToMinimumContentsLengthWithIcon if narrow else policy.AdjustToContents
        )
        self.setMinimumContentsLength(6)
        self.offer(options or {})

    @property
    def key(self) -> str:
        return str(self.currentData() or "")

    @property
    def keys(self) -> list[str]:
        return [str(self.itemData(index)) for index in range(self.count())]

    def offer(self, options: Mapping[str, str], chosen: str | None = None) -> None:
        """Replaces the options without a signal, keeping the choice if it is still there."""
        chosen = self.key if chosen is None else chosen
        offered = [(self.itemData(index), self.itemText(index)) for index in range(self.count())]
        with QSignalBlocker(self):
            if offered != list(options.items()):
                self.clear()
                for key, title in options.items():
                    self.addItem(title, key)
            self.choose(chosen)

    def choose(self, key: str) -> None:
        self.setCurrentIndex(max(0, self.findData(key)))

    def on_change(self, action: Callable[[], object]) -> None:
        self.currentIndexChanged.connect(lambda _: action())


def _box_layout(
    direction: QBoxLayout.Direction,
    *items: Item,
    grow: Item = None,
    stretch: Sequence[int] = (),
    margin: int | tuple[int, int, int, int] = 0,
    spacing: int = GAP,
) -> QBoxLayout:
    """Spare room goes to the item to `grow`, or is shared by the first items' `stretch` factors.

    Four margins are the left, top, right and bottom ones.
    """
    layout = QBoxLayout(direction)
    layout.setContentsMargins(*((margin,) * 4 if isinstance(margin, int) else margin))
    layout.setSpacing(spacing)
    for item in items:
        if item is None:
            layout.addStretch(1)
        elif isinstance(item, QLayout):
            layout.addLayout(item, int(item is grow))
        else:
            layout.addWidget(item, int(item is grow))
    for index, factor in enumerate(stretch):
        layout.setStretch(index, factor)
    return layout


row = partial(_box_layout, QBoxLayout.Direction.LeftToRight)
column = partial(_box_layout, QBoxLayout.Direction.TopToBottom)
stacked = partial(column, spacing=0)


def boxed(layout: QLayout, role: str = "") -> QWidget:
    box = with_role(QFrame(), role) if role else QWidget()
    box.setLayout(layout)
    return box


class Scrolling(QScrollArea):
    """Scrolls when its content does not fit, so that no pane can force the window to grow."""

    def __init__(self, content: QWidget) -> None:
        super().__init__()
        self.setWidgetResizable(True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Expanding)
        self.setWidget(content)
        content.setAutoFillBackground(False)  # setWidget turns it on

    def minimumSizeHint(self) -> QSize:
        return QSize(80, 40)


def scroll_to(widget: QWidget, part: QRect) -> None:
    """Scrolls the pane around a widget just enough to show a part of it."""
    around = widget.parentWidget()
    while around and not isinstance(around, Scrolling):
        around = around.parentWidget()
    if isinstance(around, Scrolling) and (content := around.widget()):
        centre = widget.mapTo(content, part.center())
        around.ensureVisible(centre.x(), centre.y(), 0, part.height() // 2 + GAP)
