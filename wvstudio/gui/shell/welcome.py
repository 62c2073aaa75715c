"""The first screen: drop, open or paste a text, go back to a recent one, or try a sample."""

import os
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from wvstudio.gui.files.opening import Opener, recent_files
from wvstudio.gui.widgets.buttons import CardButton
from wvstudio.gui.widgets.controls import (
    STRETCH,
    Label,
    boxed,
    button,
    column,
    heading,
    row,
    show_titles,
    tool_button,
    tooltip,
    with_role,
)
from wvstudio.gui.widgets.icons import give_icon
from wvstudio.gui.widgets.theme import MARGIN
from wvstudio.i18n import tr
from wvstudio.text.reading.samples import SAMPLES

_RECENT = 6
_LONGEST_NAME = 32
_WIDEST = 1000  # pixels


class Welcome(QWidget):
    def __init__(self, opener: Opener, show_lessons: Callable[[], object]) -> None:
        super().__init__()
        self._opener = opener
        self._recent_paths: list[str] = []
        self.open_button = with_role(button(tr("Open a text…"), opener.choose_texts), "primary")
        give_icon(self.open_button, "open")
        self.paste_button = button(tr("Paste text"), opener.paste)
        self.paste_button.setMinimumHeight(self.open_button.sizeHint().height())
        self.samples = {
            name: CardButton(tr(each.title), tr(each.about), partial(opener.open_sample, name))
            for name, each in SAMPLES.items()
            if each.is_on_welcome
        }
        self.lessons = CardButton(
            tr("Lessons"), tr("A course, from counting words to attention."), show_lessons
        )
        cards = row()
        for card in (*self.samples.values(), self.lessons):
            cards.addWidget(card, 1)
        self.recent = [
            tool_button(tr("Recent"), partial(self._open_recent, index), role="flat", icon="file")
            for index in range(_RECENT)
        ]
        self._no_recent = Label(
            tr("The texts and projects that you open will be listed here."), muted=True
        )
        self._target = self._drop_target()
        middle = row(
            self._target,
            column(heading(tr("Recent")), self._no_recent, *self.recent, STRETCH),
            spacing=2 * MARGIN,
            stretch=[5, 2],
        )
        lead = tr("Open a text, click Train, and ask the model which word comes next.")
        title = column(Label("wvstudio", role="title"), Label(lead, muted=True, role="lead"))
        layout = column(
            title,
            middle,
            column(heading(tr("Or try a sample")), cards),
            margin=2 * MARGIN,
            spacing=2 * MARGIN,
        )
        page = boxed(layout)
        page.setMaximumWidth(_WIDEST)
        self.setLayout(column(STRETCH, row(page), STRETCH, STRETCH))

    def _drop_target(self) -> QWidget:
        """The whole window takes a drop. This shows that it does."""
        labels = (
            Label(tr("Drop a file, a folder or some text here"), role="lead"),
            Label(
                tr("Plain text, Word, PDF, EPUB, web pages, tables, vectors or a project"),
                muted=True,
            ),
        )
        for label in labels:
            label.setAlignment(Qt.AlignmentFlag.AlignCenter)
        opening = row(STRETCH, self.open_button, self.paste_button, STRETCH)
        layout = column(STRETCH, *labels, opening, STRETCH, margin=5 * MARGIN, spacing=MARGIN)
        return boxed(layout, "drop")

    def show_dragging(self, is_dragging: bool) -> None:
        with_role(self._target, "dropping" if is_dragging else "drop")

    def showEvent(self, event: QShowEvent) -> None:
        self._recent_paths = recent_files()[:_RECENT]
        self._no_recent.setVisible(not self._recent_paths)
        names = map(os.path.basename, self._recent_paths)
        short = [n if len(n) <= _LONGEST_NAME else f"{n[:18]}…{n[-12:]}" for n in names]
        show_titles(self.recent, short)
        for each, path in zip(self.recent, self._recent_paths, strict=False):
            each.setToolTip(tooltip(path))

    def _open_recent(self, index: int) -> None:
        self._opener.open([self._recent_paths[index]])
