"""The lesson under way: its title and pages, the question, and the pane that answers it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QBuffer, QTimer
from PySide6.QtWidgets import QMenu, QStackedWidget, QWidget

from wvstudio.analysis.lessons.lesson import Scene
from wvstudio.errors import StudioError
from wvstudio.gui.learn.prose_view import ProseView
from wvstudio.gui.learn.question_bar import QuestionBar
from wvstudio.gui.learn.scene_pane import ScenePane
from wvstudio.gui.state.lesson import OpenLesson
from wvstudio.gui.state.studio import Studio
from wvstudio.gui.widgets.buttons import Segments
from wvstudio.gui.widgets.controls import (
    Label,
    Scrolling,
    boxed,
    column,
    menu_button,
    row,
    stacked,
    tool_button,
    with_role,
)
from wvstudio.gui.widgets.theme import GAP, MARGIN, TIGHT, theme
from wvstudio.i18n import tr
from wvstudio.storage.lessons.homework import Answer

_PICTURE_MILLISECONDS, _PICTURE_TRIES = 500, 10


@dataclass(frozen=True)
class LessonPane:
    make: Callable[[Studio], QWidget]
    stage: Callable[[Any, Scene], object] = lambda pane, scene: None


class LessonView(QWidget):
    def __init__(
        self,
        state: OpenLesson,
        panes: Mapping[str, LessonPane],
        go_on: Callable[[int], object],
    ) -> None:
        """`go_on` leads so many lessons on."""
        super().__init__()
        self._state = state
        self._kinds = panes
        self._panes: dict[str, Scrolling] = {}
        self._staged: set[str] = set()  # the panes that have this page's scene
        self.front = "text"
        self.title = Label(bold=True)
        self.pages = Segments(tr("Pages"), lambda key: state.go_to(int(key)))
        self.menu = QMenu(self)
        self.more = menu_button(tr("More"), self.menu)
        self.all_lessons = tool_button(tr("All lessons"), state.close)
        self.back = tool_button(tr("Previous lesson"), lambda: go_on(-1))
        self.next = tool_button(tr("Next lesson"), lambda: go_on(1))
        self.question = QuestionBar()
        self.prose = ProseView(tr("Lesson"))
        self.to_questions = tool_button(tr("To the questions"), self._go_to_next, role="option")
        self.offer = tool_button(tr("Try a pretrained model…"), state.try_pretrained)
        beside = column(Scrolling(ScenePane(state.studio)), self.to_questions, margin=MARGIN)
        self._reading = boxed(row(self.prose, boxed(beside, "side"), stretch=[3, 1], spacing=0))
        self._stack = with_role(QStackedWidget(), "page")
        self._stack.addWidget(self._reading)
        buttons = (self.offer, self.pages, self.more, self.all_lessons, self.back, self.next)
        bar = column(
            row(self.title, *buttons, grow=self.title),
            self.question,
            margin=(MARGIN, TIGHT, MARGIN, GAP),
            spacing=TIGHT,
        )
        self.setLayout(stacked(boxed(bar, "notice"), self._stack, grow=self._stack))
        self._unpictured: int | None = None  # the question whose answer has no picture yet
        self._tries = 0
        self._picturing = QTimer(self, interval=_PICTURE_MILLISECONDS)
        self._picturing.timeout.connect(self._picture_when_drawn)
        self.question.answered.connect(self.give)
        self.question.next_wanted.connect(self._go_to_next)
        state.staged.connect(self._stage)
        state.changed.connect(self._show)
        state.kept.connect(self._await_picture)
        state.leaving.connect(self.take_picture)
        state.studio.question.why_wanted.connect(
            lambda run, word: self.show_pane("why").explain(run, word)
        )

    def pane(self, key: str) -> Any:
        """Each is built when it is first needed, on the lesson's own studio."""
        if key not in self._panes:
            self._panes[key] = Scrolling(self._kinds[key].make(self._state.studio))
            self._stack.addWidget(self._panes[key])
            self._state.studio.runs.announce()  # it has missed their coming
        return self._panes[key].widget()

    def show_pane(self, key: str) -> Any:
        self.front = key
        if key == "text":
            self._stack.setCurrentWidget(self._reading)
            return self._reading
        pane = self.pane(key)
        if key not in self._staged:
            self._staged.add(key)
            self._kinds[key].stage(pane, self._state.scene)
        self._stack.setCurrentWidget(self._panes[key])
        return pane

    def _go_to_next(self) -> None:
        self._state.go_to(self._state.page + 1)

    def give(self, given: str | None) -> None:
        try:
            self._state.give(given)
        except StudioError as error:
            self.question.tell(str(error), warning=True)

    def _stage(self) -> None:
        self._staged.clear()
        if lesson := self._state.lesson:
            self.prose.show_prose(lesson.prose.source, self._state.inserts(lesson.prose))
            self.offer.setVisible(lesson.offers_pretrained)
            self.offer.setEnabled(self._state.is_ready)
        self._show()
        if self.isVisible():  # or the focus would stay on a control of the last page
            number = self.question.number
            (number if number.isVisible() and not theme.is_presenting else self).setFocus()

    def _show(self) -> None:
        state = self._state
        self.show_pane(state.pane)
        if not state.lesson:
            return
        self._show_pages(len(state.lesson.questions))
        self.to_questions.setVisible(bool(state.lesson.questions) and not state.page)
        self.question.setVisible(bool(state.question))
        if not (question := state.question):
            return
        inserts = state.inserts(question.prompt)
        self.question.show_question(question, inserts, state.answer, ready=state.is_ready)
        has_next = state.page < len(state.lesson.questions) and not theme.is_presenting
        self.question.next.setVisible(has_next and bool(state.answer))
        told = state.standing if question.goal else state.answer
        if isinstance(told, Answer):
            self.question.explain(told)
        elif state.is_ready:
            self.question.tell(told or "")
        else:
            self.question.tell(state.problem or tr("Working it out…"), warning=bool(state.problem))

    def _show_pages(self, questions: int) -> None:
        for page in range(len(self.pages.buttons), questions + 1):
            self.pages.add(str(page), str(page))
        for page, button in enumerate(self.pages.buttons.values()):
            answer = self._state.answers.get(page)
            mark = (" ✓" if answer.is_right else " ✗") if answer and answer.given else ""
            button.setText(f"{page}{mark}" if page else tr("Read|a lesson"))
            button.setVisible(page <= questions)
        self.pages.choose(str(self._state.page))

    # The picture for the answer sheet is the pane as the student saw it.

    def _await_picture(self, number: int) -> None:
        self._unpictured = number
        self._tries = 0
        self._picturing.start()

    def _picture_when_drawn(self) -> None:
        self._tries += 1
        if self._state.studio.tasks.idle or self._tries >= _PICTURE_TRIES:
            self.take_picture()

    def take_picture(self) -> None:
        number, self._unpictured = self._unpictured, None
        self._picturing.stop()
        if number is None or self.front == "text" or not self._state.homework:
            return
        buffer = QBuffer()
        self._stack.grab().save(buffer, "PNG")
        try:
            self._state.homework.keep_picture(number, bytes(buffer.data().data()))
        except StudioError as error:
            self._state.studio.messages.complain(error)
