"""The Learn workspace's first page: the lessons to choose from, and how far each is done."""

import contextlib
import os
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QGridLayout

from wvstudio.errors import StudioError
from wvstudio.gui import preferences, translation
from wvstudio.gui.pane import Pane
from wvstudio.gui.state.studio import Studio
from wvstudio.gui.widgets.buttons import CardButton
from wvstudio.gui.widgets.controls import STRETCH, Label, button, column, row
from wvstudio.gui.widgets.theme import GAP, MARGIN
from wvstudio.i18n import tr
from wvstudio.reports.answer_sheet import score_text
from wvstudio.storage.lessons.homework import Answer, Homework
from wvstudio.storage.lessons.reading import built_in, read_lesson

_COLUMNS = 4
_MOST_OWN = 24


def homework_folder() -> Path:
    return preferences.data_folder() / "homework"


def course() -> list[Path]:
    return built_in(translation.current)


def _own_lessons() -> list[str]:
    return [path for path in preferences.get("lessons", "").split("\n") if path]


def remember(path: Path) -> None:
    """A lesson that is not built in stays in the list while its file is there."""
    if path not in course():
        paths = list(dict.fromkeys([*_own_lessons(), os.path.abspath(path)]))
        preferences.put("lessons", "\n".join(paths[-_MOST_OWN:]))


def listed_paths() -> list[Path]:
    return [*map(Path, _own_lessons()), *course()]


def homeworks_of(paths: list[Path], folder: Path) -> list[Homework]:
    found = []
    for path in paths:
        with contextlib.suppress(StudioError):  # it is gone, or is being edited
            found.append(Homework(folder, read_lesson(path)))
    return found


def _progress(answers: list[Answer | None]) -> str:
    if not any(answers):
        return tr("Questions: {count}", count=len(answers))
    if not all(answers):
        return score_text(answers)
    right = sum(each.is_right for each in answers if each)
    return "✓ " + tr("Done: {right} of {count} right", right=right, count=len(answers))


class LessonList(Pane):
    def __init__(
        self,
        studio: Studio,
        begin: Callable[[Path], object],
        commands: Mapping[str, Callable[[], object]],
    ) -> None:
        super().__init__(studio)
        self._begin = begin
        self.cards: list[CardButton] = []
        self._grid = QGridLayout()
        self._grid.setSpacing(GAP)
        for each in range(_COLUMNS):
            self._grid.setColumnStretch(each, 1)
        lead = Label(tr("A course, from counting words to attention."), role="lead")
        self.buttons = [button(title, action) for title, action in commands.items()]
        top = row(lead, *self.buttons, grow=lead)
        self.setLayout(column(top, self.message, self._grid, STRETCH, margin=MARGIN))

    def refresh(self) -> None:
        paths, folder = listed_paths(), homework_folder()
        self.work(lambda _: [(h, h.answers) for h in homeworks_of(paths, folder)], self._show)

    def _show(self, found: list[tuple[Homework, list[Answer | None]]]) -> None:
        for card in self.cards:
            self._grid.removeWidget(card)
            card.hide()
            card.deleteLater()
        self.cards = []
        numbers = {path: f"{number}  " for number, path in enumerate(course(), 1)}
        for index, (homework, answers) in enumerate(found):
            lesson = homework.lesson
            title = numbers.get(lesson.path, "") + lesson.title
            about = _progress(answers)
            self.cards.append(CardButton(title, about, partial(self._begin, lesson.path)))
            self._grid.addWidget(self.cards[-1], *divmod(index, _COLUMNS))
