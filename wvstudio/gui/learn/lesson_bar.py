"""The guided lessons: each step loads a sample, trains what it needs, and asks its question."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame

from wvstudio.analysis.learning.lessons import LESSONS, Lesson
from wvstudio.gui.files.opening import Opener
from wvstudio.gui.state.studio import Studio
from wvstudio.gui.widgets.controls import Label, column, row, tool_button, with_role
from wvstudio.gui.widgets.theme import MARGIN
from wvstudio.i18n import tr


class LessonBar(QFrame):
    staged = Signal(object)  # a lesson whose text is open

    def __init__(self, studio: Studio, opener: Opener) -> None:
        super().__init__()
        with_role(self, "notice")
        self._studio = studio
        self._queue = studio.queue
        self._opener = opener
        self.title = Label(bold=True)
        self.text = Label()
        self.back = tool_button(tr("Back"), lambda: self.go_to(self.number - 1))
        self.next = tool_button(tr("Next"), lambda: self.go_to(self.number + 1))
        heading = row(
            self.title,
            self.back,
            self.next,
            tool_button("", self._end, tr("Close"), role="flat", icon="close"),
            grow=self.title,
        )
        self.setLayout(column(heading, self.text, margin=MARGIN))
        studio.document.opened.connect(self.show_lesson)
        self.hide()

    @property
    def number(self) -> int:
        return self._studio.navigation.lesson or 0

    def _end(self) -> None:
        self._studio.navigation.lesson = None
        self.show_lesson()

    def show_lesson(self) -> None:
        lesson = LESSONS[self.number]
        self.title.say(f"{self.number + 1} / {len(LESSONS)}  ·  {tr(lesson.title)}")
        self.text.say(tr(lesson.text))
        self.back.setEnabled(self.number > 0)
        self.next.setEnabled(self.number < len(LESSONS) - 1)
        navigation = self._studio.navigation
        self.setVisible(navigation.lesson is not None and navigation.workspace == "learn")

    def go_to(self, number: int) -> None:
        lesson = LESSONS[number]
        if self._studio.document.view.lesson_text == lesson.sample:
            self._stage(number, lesson)
        else:
            self._opener.open_sample(lesson.sample, lambda: self._stage(number, lesson))

    def _stage(self, number: int, lesson: Lesson) -> None:
        studio = self._studio
        studio.navigation.lesson = number
        studio.document.view.lesson_text = lesson.sample
        studio.document.view.both_sides_if_words_follow = False  # the lessons' n-grams read left
        self.show_lesson()
        studio.runs.tick_only(list(lesson.runs))
        for name, settings in lesson.runs.items():
            if name not in (*studio.runs.names, *self._queue.names):
                studio.navigation.lesson_runs.add(name)
                self._queue.train(settings, name)
        if name in studio.runs.names:
            studio.runs.choose(name)
        self.staged.emit(lesson)
