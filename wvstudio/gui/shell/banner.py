"""Messages at the top of the window, in place of modal boxes."""

from functools import partial

from PySide6.QtWidgets import QFrame

from wvstudio.gui.state.messages import Notice
from wvstudio.gui.widgets.controls import Label, row, show_titles, tool_button, with_role
from wvstudio.gui.widgets.theme import GAP, MARGIN
from wvstudio.i18n import tr

_MOST_ACTIONS = 3
_LONGEST = 700


class Banner(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.notice = Notice("")
        self._lasting: Notice | None = None
        self.text = Label()
        self.buttons = [
            tool_button(tr("Close"), partial(self._act, index)) for index in range(_MOST_ACTIONS)
        ]
        layout = row(
            self.text,
            *self.buttons,
            tool_button("", self.dismiss, tr("Close"), role="flat", icon="close"),
            grow=self.text,
            margin=(MARGIN, GAP, GAP, GAP),
        )
        self.setLayout(layout)
        self.hide()

    def show_notice(self, notice: Notice) -> None:
        self.notice = notice
        if notice.lasting:
            self._lasting = notice
        self.text.set_text(
            notice.text if len(notice.text) < _LONGEST else notice.text[:_LONGEST] + "…"
        )
        show_titles(self.buttons, list(notice.actions))
        self.show()
        with_role(self, "error" if notice.is_error else "notice")

    def clear(self) -> None:
        """Only a lasting notice stays."""
        if self._lasting:
            self.show_notice(self._lasting)
        else:
            self.hide()

    def dismiss(self) -> None:
        if self.notice is self._lasting:
            self._lasting = None
        self.clear()

    def _act(self, index: int) -> None:
        action = list(self.notice.actions.values())[index]
        self.dismiss()
        action()
