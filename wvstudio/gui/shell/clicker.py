"""A presenter's clicker. Its keys turn a lesson's page, whichever control has the focus."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QAbstractSlider,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QLineEdit,
    QListWidget,
    QWidget,
)

from wvstudio.gui.shell.workbench import Workbench
from wvstudio.gui.widgets.theme import theme

_Key = Qt.Key
_PAGE_KEYS = {_Key.Key_PageDown: 1, _Key.Key_PageUp: -1}
# What other clickers send. Outside Present, these keep their usual meanings.
_UP_AND_DOWN = {_Key.Key_Down: 1, _Key.Key_Up: -1}
_TYPING_KEYS = {
    **dict.fromkeys((_Key.Key_Right, _Key.Key_Space, _Key.Key_Return), 1),
    _Key.Key_Left: -1,
}
_SETTINGS = (QComboBox, QAbstractSpinBox, QAbstractSlider, QListWidget)
_BLACKOUT_KEYS = (_Key.Key_B, _Key.Key_Period)


class _Blackout(QWidget):
    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self.setStyleSheet("background: black")
        self.hide()

    def mousePressEvent(self, _event: object) -> None:
        self.hide()


class Clicker(QObject):
    def __init__(
        self, window: QWidget, workbench: Workbench, present: Callable[[], object]
    ) -> None:
        super().__init__(window)
        self._window = window
        self._bench = workbench
        self._present = present
        self.blackout = _Blackout(window)
        window.installEventFilter(self)
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        # A filter on the whole application would be called for every event of every widget.
        application.focusChanged.connect(self._follow_focus)
        theme.changed.connect(self.blackout.hide)

    def _follow_focus(self, _old: QWidget | None, new: QWidget | None) -> None:
        if new and new.window() is self._window:
            new.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.KeyPress:
            return False
        assert isinstance(event, QKeyEvent)
        modifiers = event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier
        if (event.key(), modifiers) == (_Key.Key_F5, Qt.KeyboardModifier.ShiftModifier):
            self._present()
            return True
        return not modifiers and self._take(event.key(), QApplication.focusWidget() or watched)

    def _take(self, key: int, focus: QObject) -> bool:
        is_field = isinstance(focus, QLineEdit) and not focus.isReadOnly()
        steps = dict(_PAGE_KEYS)
        if theme.is_presenting:
            steps |= _UP_AND_DOWN if _is_being_typed_in(focus) else _UP_AND_DOWN | _TYPING_KEYS
            if key in _BLACKOUT_KEYS and not (is_field or isinstance(focus, QAbstractSpinBox)):
                self.blackout.setGeometry(self._window.rect())
                self.blackout.setVisible(self.blackout.isHidden())
                self.blackout.raise_()
                return True
        if key not in steps:
            return False
        if not self.blackout.isHidden():
            self.blackout.hide()
        elif self._bench.in_lesson or (theme.is_presenting and self._bench.front == "lessons"):
            self._bench.lessons.turn(steps[_Key(key)])
        else:  # there is no page to turn, and a setting must not change instead
            is_setting = isinstance(focus, _SETTINGS)
            return theme.is_presenting and is_setting and key not in _TYPING_KEYS
        return True


def _is_being_typed_in(focus: QObject) -> bool:
    """A field that merely has the focus leaves the arrows and the space to the clicker."""
    field = focus.findChild(QLineEdit) if isinstance(focus, QAbstractSpinBox) else focus
    return isinstance(field, QLineEdit) and field.isModified()
