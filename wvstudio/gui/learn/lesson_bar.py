"""The lesson under way: its scene, its task, and what the live model says of the student's answer."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame

from wvstudio.analysis.learning.lesson_checks import Facts, Verdict
from wvstudio.analysis.learning.lessons import LESSONS, WORDS, Lesson
from wvstudio.analysis.learning.practice import Practice
from wvstudio.errors import StudioError
from wvstudio.gui import translation
from wvstudio.gui.files.opening import Opener
from wvstudio.gui.state.studio import Studio
from wvstudio.gui.widgets.controls import Label, column, row, show_titles, tool_button, with_role
from wvstudio.gui.widgets.theme import GAP, MARGIN, TIGHT
from wvstudio.i18n import join_sentences, tr
from wvstudio.training.run import RunRecord

_MOST_OPTIONS = 3


class LessonBar(QFrame):
    staged = Signal()  # a lesson has begun, and its text is open

    def __init__(self, studio: Studio, opener: Opener) -> None:
        super().__init__()
        with_role(self, "notice")
        self._studio = studio
        self._learning = learning = studio.learning
        self._opener = opener
        self._awaits_run = False  # for the diagram
        self.verdict: Verdict | None = None
        self.title = Label(role="lead")
        self.scene = Label()
        self.task = Label(bold=True)
        self.result = Label()
        self.options = [
            tool_button(tr("Yes"), partial(self._guess, index), role="option")
            for index in range(_MOST_OPTIONS)
        ]
        for option in self.options:
            option.setCheckable(True)
        self.back = tool_button(tr("Back"), lambda: self.go_to(self.number - 1))
        self.next = tool_button(tr("Next"), lambda: self.go_to(self.number + 1))
        self.all_lessons = tool_button(tr("All lessons"), lambda: learning.set_lesson(None))
        heading = row(self.title, self.all_lessons, self.back, self.next, grow=self.title)
        layout = column(
            heading,
            self.scene,
            row(self.task, *self.options, grow=self.task),
            self.result,
            margin=(MARGIN, TIGHT, MARGIN, GAP),
            spacing=TIGHT,
        )
        self.setLayout(layout)
        for signal in (studio.document.opened, learning.lesson_changed):
            signal.connect(self.show_lesson)
        for signal in (
            studio.runs.changed,
            studio.results.changed,
            learning.changed,
            learning.costs_changed,
        ):
            signal.connect(self._check)
        learning.lesson_wanted.connect(self.go_to)

    @property
    def number(self) -> int:
        return self._learning.lesson or 0

    @property
    def lesson(self) -> Lesson:
        return LESSONS[self.number]

    @property
    def is_revealed(self) -> bool:
        """A result stays out of sight until the student has guessed it."""
        return self._learning.guess is not None or not self.lesson.options

    @property
    def pane(self) -> str:
        """The one that the lesson shows under this bar."""
        return self.lesson.pane if self.is_revealed else "scene"

    @property
    def _words(self) -> Mapping[str, str]:
        return WORDS["-zh" if self._studio.document.view.lesson_text.endswith("-zh") else ""]

    def filled(self, template: str) -> str:
        return template.format(**self._words)

    def show_lesson(self) -> None:
        lesson = self.lesson
        self.title.set_text(f"{self.number + 1} / {len(LESSONS)}  ·  {tr(lesson.title)}")
        self.scene.set_text(self.filled(tr(lesson.scene)))
        self.task.set_text(self.filled(tr(lesson.task)))
        for index, button in enumerate(self.options):
            button.setChecked(index == self._learning.guess)
        show_titles(self.options, [self.filled(tr(option)) for option in lesson.options])
        self.back.setEnabled(self.number > 0)
        self.next.setEnabled(self.number < len(LESSONS) - 1)
        self._check()

    def go_to(self, number: int) -> None:
        sample = LESSONS[number].sample + ("-zh" if translation.current == "zh_CN" else "")
        if self._studio.document.view.lesson_text == sample:
            self._begin(number, sample)
        else:
            self._opener.open_sample(sample, lambda: self._begin(number, sample))

    def _begin(self, number: int, sample: str) -> None:
        studio = self._studio
        lesson = LESSONS[number]
        studio.document.view.lesson_text = sample
        studio.document.view.both_sides_if_words_follow = False  # the lessons' n-grams read left
        studio.runs.tick_only(list(lesson.runs))
        for name, settings in lesson.runs.items():
            if name not in (*studio.runs.names, *studio.queue.names):
                self._learning.lesson_runs.add(name)
                studio.queue.train(settings, name)
        if lesson.untrained:
            self._learning.open(lesson.untrained)
        self._awaits_run = bool(lesson.runs)
        self.verdict = None
        self._learning.set_lesson(number)
        self.staged.emit()

    def _guess(self, option: int) -> None:
        self._learning.set_lesson(self.number, option)

    def _finished_runs(self) -> dict[str, RunRecord] | None:
        found = {name: self._studio.runs.named(name) for name in self.lesson.runs}
        runs = {name: run for name, run in found.items() if run and run.status == "finished"}
        return runs if len(runs) == len(found) else None

    def _focus_on(self, run: RunRecord) -> None:
        example = self.filled(self.lesson.example)
        word = self.filled(self.lesson.word)

        def stand_on_example(practice: Practice) -> None:
            if example:
                practice.type_sentence(example)
                words = practice.frame.cursor.sentence.words
                practice.go_to(max(index for index, each in enumerate(words) if each == word))

        self._studio.runs.choose(run.name)
        self._learning.open(run, stand_on_example)

    def _check(self) -> None:
        learning = self._learning
        corpus = self._studio.document.corpus
        if learning.lesson is None or not corpus:
            return
        runs = self._finished_runs()
        if runs and self._awaits_run:
            self._awaits_run = False
            self._focus_on(list(runs.values())[-1])
        if not self.is_revealed:
            self.verdict = None
            self.result.set_text("")
            return
        orders = self._studio.results.shown("orders")
        is_own = self.lesson.untrained is not None and learning.source == self.lesson.untrained
        practice = learning.practice if is_own else None
        if self.verdict and (self.verdict.is_done or (is_own and not practice)):  # or in mid-epoch
            return
        facts = Facts(
            corpus,
            self._words,
            runs or {},
            practice,
            orders.findings if orders else (),
            learning.costs,
        )
        try:
            self.verdict = None if runs is None else self.lesson.check(facts)
        except StudioError:  # the student has put another run under one of the lesson's names
            self.verdict = None
        self.result.set_text(self._judgement())
        if self.verdict and self.verdict.is_done:
            learning.goal_reached.emit()

    def _judgement(self) -> str:
        verdict = self.verdict
        if not verdict:
            is_coming = not self._studio.tasks.idle or self.lesson.pane in ("orders", "cost")
            return (
                tr("Working it out…")
                if is_coming
                else tr("This lesson's model has been changed. Open the lesson again.")
            )
        if not self.lesson.options:
            return (
                join_sentences("✓", tr("Done."), verdict.text) if verdict.is_done else verdict.text
            )
        if verdict.right_option == self._learning.guess:
            return join_sentences("✓", tr("Right."), verdict.text)
        return join_sentences(tr("Not so."), verdict.text)
