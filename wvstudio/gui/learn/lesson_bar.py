"""The guided lessons: each step loads a sample, trains what it needs, and asks its question."""

from PySide6.QtCore import Signal

from wvstudio.analysis.learning.lessons import LESSONS, Lesson
from wvstudio.gui.files.opening import Opener
from wvstudio.gui.shell.banner import Tinted
from wvstudio.gui.state.studio import Studio
from wvstudio.gui.state.training import TrainingQueue
from wvstudio.gui.widgets.controls import Label, column, row, tool_button
from wvstudio.i18n import tr


class LessonBar(Tinted):
    staged = Signal(object)  # a lesson whose text is open

    def __init__(self, studio: Studio, queue: TrainingQueue, opener: Opener) -> None:
        super().__init__()
        self._studio = studio
        self._queue = queue
        self._opener = opener
        self.number = 0
        self.title = Label(bold=True)
        self.text = Label()
        self.back = tool_button(tr("Back"), lambda: self.go_to(self.number - 1))
        self.next = tool_button(tr("Next"), lambda: self.go_to(self.number + 1))
        heading = row(
            self.title,
            self.back,
            self.next,
            tool_button("×", self.hide, tr("Close"), flat=True),
            grow=self.title,
        )
        self.setLayout(column(heading, self.text, margin=8))
        studio.project_changed.connect(self.hide)
        self.hide()

    def go_to(self, number: int) -> None:
        lesson = LESSONS[number]
        if self._studio.remembered("lesson_text", "") == lesson.sample:
            self._stage(number, lesson)
        else:
            self._opener.open_sample(lesson.sample, lambda: self._stage(number, lesson))

    def _stage(self, number: int, lesson: Lesson) -> None:
        studio = self._studio
        self.number = number
        studio.view["lesson_text"] = lesson.sample
        self.title.say(f"{number + 1} / {len(LESSONS)}  ·  {tr(lesson.title)}")
        self.text.say(tr(lesson.text))
        self.back.setEnabled(number > 0)
        self.next.setEnabled(number < len(LESSONS) - 1)
        self.show()
        studio.tick_only(list(lesson.runs))
        for name, settings in lesson.runs.items():
            if name not in (*studio.names, *self._queue.names):
                studio.lesson_runs.add(name)
                self._queue.train(settings, name)
        if name in studio.names:
            studio.choose(name)
        self.staged.emit(lesson)
