"""The Lessons tab: the list of lessons, or the one under way."""

from collections.abc import Mapping
from pathlib import Path

from PySide6.QtWidgets import QStackedWidget

from wvstudio.gui.files.opening import Opener
from wvstudio.gui.learn import lesson_files
from wvstudio.gui.learn.lesson_list import LessonList, course, homework_folder, remember
from wvstudio.gui.learn.lesson_view import LessonPane, LessonView
from wvstudio.gui.state.lesson import OpenLesson
from wvstudio.gui.state.studio import Studio
from wvstudio.gui.widgets import dialogs
from wvstudio.gui.widgets.controls import Scrolling
from wvstudio.gui.widgets.theme import theme
from wvstudio.i18n import tr
from wvstudio.storage.lessons.reading import is_built_in


class Classroom(QStackedWidget):
    def __init__(self, studio: Studio, opener: Opener, panes: Mapping[str, LessonPane]) -> None:
        super().__init__()
        self._studio = studio
        self._opener = opener
        self.state = state = OpenLesson(studio, homework_folder())
        commands = {
            tr("Open a lesson…"): self.choose_file,
            tr("Save as a lesson…"): self.save_as_lesson,
            tr("Answer sheet…"): self.export_sheet,
        }
        self.list = LessonList(studio, self.open, commands)
        self.view = LessonView(state, panes, self.go_on)
        self.view.menu.addAction(tr("Answer sheet…"), self.export_sheet)
        self.view.menu.addAction(tr("Start this lesson again"), self._start_again)
        self.view.menu.addAction(tr("Read the file again"), self.read_again)
        self.view.menu.addAction(tr("Save as a lesson…"), self.save_as_lesson)
        self.view.menu.addAction(tr("Open its text and runs in Explore"), self.explore)
        self.addWidget(Scrolling(self.list))
        self.addWidget(self.view)
        state.staged.connect(self._follow)
        theme.changed.connect(self._follow_theme)
        self._follow_theme()
        if path := studio.navigation.lesson:  # under way in a window of another language
            studio.navigation.lesson = None  # until it has been read again
            twin = course()[0].with_name(path.name)
            state.open(twin if is_built_in(path) else path, studio.navigation.lesson_page)

    def _follow_theme(self) -> None:
        self.state.set_presenting(theme.is_presenting)

    @property
    def _number(self) -> int | None:
        """In the course, from 0."""
        lesson = self.state.lesson
        return course().index(lesson.path) if lesson and lesson.path in course() else None

    def _follow(self) -> None:
        lesson, number = self.state.lesson, self._number
        self.setCurrentIndex(int(lesson is not None))
        self.list.invalidate()
        if not lesson:
            return
        remember(lesson.path)
        place = "" if number is None else f"{number + 1} / {len(course())}  ·  "
        self.view.title.set_text(place + lesson.title)
        for button, last in ((self.view.back, 0), (self.view.next, len(course()) - 1)):
            button.setVisible(number is not None)
            button.setEnabled(number != last)

    def open(self, path: Path) -> None:
        self._studio.navigation.pane_wanted.emit("lessons")
        self.state.open(path)

    def choose_file(self) -> None:
        for path in dialogs.ask_open(self, tr("Lessons"), "*.md *.txt")[:1]:
            self.open(Path(path))

    def read_again(self) -> None:
        if lesson := self.state.lesson:
            self.state.open(lesson.path, self.state.page)

    def go_on(self, step: int, page: int = 0) -> None:
        """To another lesson of the course. Past either end, the page stays."""
        if (number := self._number) is not None and 0 <= number + step < len(course()):
            self.state.open(course()[number + step], page)

    def turn(self, step: int) -> None:
        """A page on or back. In Present, a question's answer comes before the next page."""
        state, view = self.state, self.view
        question = state.question
        if state.is_opening:
            return
        if not state.lesson:
            if step > 0:
                state.open(course()[0])
        elif not state.page and view.prose.scroll_page(step):
            pass
        elif (
            step > 0
            and theme.is_presenting
            and question
            and not (question.goal or state.answer or state.problem)
        ):
            view.give(None)
        elif 0 <= state.page + step <= len(state.lesson.questions):
            state.go_to(state.page + step)
        else:
            self.go_on(step, 0 if step > 0 else -1)

    def step(self) -> None:
        """For the Step key."""
        if self.view.front == "network":
            self.view.pane("network").step(of_chosen_run=False)

    def _start_again(self) -> None:
        question = tr("Your answers in this lesson will be cleared.")
        is_begun = self.state.homework and any(self.state.homework.answers)  # Present hides them
        if not is_begun or dialogs.decide(self, question, {"yes": tr("Start again")}):
            self.state.start_again()

    def export_sheet(self) -> None:
        self.view.take_picture()
        lesson_files.export_sheet(self, self._studio, self.state.homework)

    def save_as_lesson(self) -> None:
        lesson = self.state.lesson if self.isVisible() else None
        lesson_files.save_as_lesson(self, self._studio, lesson, self.open)

    def explore(self) -> None:
        own = self.state.studio
        if project := own.document.project:
            self._opener.open_copy(own.so_far(project))
