"""The lesson under way: its page, its answers, and a studio of its own for its text and models.

The user's project is in the window's studio, which a lesson never touches.
"""

import time
from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path

from psygnal import Signal

from wvstudio.analysis.lessons.checking import check_formulas, try_out
from wvstudio.analysis.lessons.experiment import (
    Experiment,
    prepare,
    read_text_of,
    stand_on_example,
)
from wvstudio.analysis.lessons.lesson import UNTRAINED, Lesson, Prose, Question, Scene
from wvstudio.analysis.lessons.marking import Marker, figures_text, is_right, value_text
from wvstudio.errors import StudioError
from wvstudio.gui.state import warmup
from wvstudio.gui.state.studio import Studio
from wvstudio.gui.state.tasks import LatestTask, Task
from wvstudio.i18n import tr
from wvstudio.models.catalogue import resolve
from wvstudio.settings import Training
from wvstudio.storage.lessons.homework import Answer, Homework
from wvstudio.storage.lessons.reading import PRETRAINED, read_lesson
from wvstudio.text.corpus import Corpus
from wvstudio.training.project import ProjectData
from wvstudio.training.recipe import new_trainer
from wvstudio.training.run import RunRecord


class OpenLesson:
    leaving = Signal()  # the page on show is about to go
    staged = Signal()  # another page, or its models have come
    changed = Signal()  # an answer, or the way to a goal
    kept = Signal(int)  # that question's answer has gone into the homework

    def __init__(self, host: Studio, folder: Path) -> None:
        """`folder` holds the homework."""
        self.studio = Studio(host.tasks.post, host)
        self._navigation = host.navigation
        self._folder = folder
        self._reading = LatestTask(host.tasks, tr("Opening"))
        self._training = LatestTask(host.tasks, tr("Training the lesson's models"))
        self.lesson: Lesson | None = None
        self.homework: Homework | None = None
        self._marker: Marker | None = None
        self._is_presenting = False
        self.answers: dict[int, Answer] = {}  # those on show, by page
        self.standing: Answer | str = ""  # the answer while a goal holds, or else how far it is
        self.problem = ""
        self.studio.learning.changed.connect(self._follow_practice)
        self.studio.models.consent_wanted.connect(host.models.consent_wanted)

    # Opening.

    def open(self, path: Path, page: int = 0) -> None:
        """The prose comes at once, and the models when they are trained. Page −1 is the last."""

        def read(_: Task) -> tuple[Lesson, Corpus]:
            lesson = read_lesson(path)
            check_formulas(lesson)
            return lesson, read_text_of(lesson)

        def failed(error: StudioError) -> None:
            self.studio.messages.complain(error, {tr("Try again"): partial(self.open, path, page)})

        self._reading.run(read, lambda found: self._begin(found[0], found[1], page), failed)

    @property
    def is_opening(self) -> bool:
        return self._reading.task is not None

    @property
    def is_ready(self) -> bool:
        return self._marker is not None

    def _begin(self, lesson: Lesson, corpus: Corpus, page: int) -> None:
        def train(task: Task) -> Experiment:
            experiment = prepare(lesson, task.progress, None, partial(warmup.warm_up_for, task))
            try_out(lesson, experiment, goals=False)
            return experiment

        def failed(error: StudioError) -> None:
            self.problem = str(error)
            self.studio.messages.complain(error, {tr("Try again"): partial(self.open, lesson.path)})
            self.changed.emit()

        self.leaving.emit()
        self.lesson = lesson
        self.homework = Homework(self._folder, lesson)
        self._marker = None
        self.problem = ""
        self._restore_answers()
        self._navigation.lesson = lesson.path
        self._navigation.lesson_page = min(page, len(lesson.questions)) % (
            len(lesson.questions) + 1
        )
        self.studio.open(ProjectData(corpus))
        self._training.run(train, self._take, failed)
        self._stage()

    def _take(self, experiment: Experiment) -> None:
        assert self.lesson
        project = ProjectData(experiment.corpus)
        for run in experiment.runs.values():
            project.add(run)
        project.view = {"both_sides_if_words_follow": False}  # as the measures ask the n-grams
        self.studio.open(project)
        if experiment.costs:
            self.studio.learning.set_costs(experiment.costs)
        self._marker = Marker(self.lesson, experiment)
        self._stage()

    def close(self) -> None:
        self.leaving.emit()
        self._reading.cancel()
        self._training.cancel()
        self.lesson = self.homework = self._marker = self._navigation.lesson = None
        self.studio.open(None)
        self._stage()

    def try_pretrained(self) -> None:
        """Only the student's own click may call it. They are asked before any download."""
        studio = self.studio
        corpus = studio.document.corpus
        assert corpus

        def show(run: RunRecord) -> None:
            if run.name not in studio.runs.names:
                studio.runs.add(run)
                studio.runs.choose(self.scene.show)  # the lesson's panes keep their own model
            studio.question.why_wanted.emit(run.name, "")

        def train(settings: Training) -> None:
            self._training.run(
                lambda task: new_trainer(corpus, settings, PRETRAINED).run_to_end(task.progress),
                show,
            )

        if run := studio.runs.named(PRETRAINED):
            show(run)
        else:
            studio.models.get_for(Training(model=PRETRAINED), train)

    # Pages: the prose is page 0, and each question has one.

    @property
    def page(self) -> int:
        return self._navigation.lesson_page

    @property
    def question(self) -> Question | None:
        return self.lesson.questions[self.page - 1] if self.lesson and self.page else None

    @property
    def answer(self) -> Answer | None:
        return self.answers.get(self.page)

    @property
    def scene(self) -> Scene:
        return (
            self.question.scene if self.question else self.lesson.scene if self.lesson else Scene()
        )

    @property
    def pane(self) -> str:
        """A result stays out of sight until the student has answered."""
        if not (self.question and self.is_ready):
            return "text"
        return self.scene.pane if self.answer else self.scene.before

    def go_to(self, page: int) -> None:
        self.leaving.emit()
        self._navigation.lesson_page = page
        self._stage()

    def _stage(self) -> None:
        scene = self.scene
        learning = self.studio.learning
        self.standing = ""
        if self._marker:
            experiment = self._marker.experiment
            run = experiment.runs.get(scene.show)
            self.studio.question.ask(scene.blank)
            if run:
                self.studio.runs.choose(run.name)
            source = run or experiment.untrained
            # What the student has trained stays through the lesson's pages.
            is_kept = scene.show == UNTRAINED and self._is_own_model(experiment)
            if source and not is_kept and "network" in (scene.before, scene.pane):
                learning.open(source, partial(stand_on_example, scene=scene))
        self._navigation.lesson_changed.emit()
        self.staged.emit()
        self._follow_practice()

    def inserts(self, prose: Prose) -> Mapping[str, str]:
        try:
            scene = self.lesson.scene if self.lesson and prose is self.lesson.prose else self.scene
            return self._marker.inserts(prose, scene) if self._marker else {}
        except StudioError:  # the student has put another model in the untrained one's place
            return {}

    # Answers.

    def set_presenting(self, is_presenting: bool) -> None:
        if is_presenting != self._is_presenting:
            self._is_presenting = is_presenting
            self._restore_answers()
            self.changed.emit()
            self._follow_practice()

    def _restore_answers(self) -> None:
        """A class should not see the answers that were given before."""
        stored = self.homework.answers if self.homework and not self._is_presenting else []
        self.answers = {page: each for page, each in enumerate(stored, 1) if each}

    def start_again(self) -> None:
        if self.lesson and self.homework:
            try:
                self.homework.start_again()
            except StudioError as error:
                self.studio.messages.complain(error)
            self.open(self.lesson.path)

    def _marked(self, given: str | None) -> Answer:
        question = self.question
        assert self._marker and question
        solution = self._marker.solve(question)
        inserts = {**self.inserts(question.prompt), **solution.inserts}
        answer = Answer("", False, value_text(solution.value), dict(solution.figures), inserts)
        if question.goal:
            answer = replace(answer, given=question.goal.text, is_right=bool(solution.value))
        elif given is not None:
            answer = replace(
                answer, given=given.strip(), is_right=is_right(question, solution, given)
            )
        return replace(answer, time=time.strftime("%Y-%m-%d %H:%M"))

    def give(self, given: str | None) -> None:
        """None only reveals the answer. What is no number raises an error, and does not count."""
        if self.is_ready and self.question and not self.answer:
            self._keep(self._marked(given))
        self.changed.emit()

    def _keep(self, answer: Answer) -> None:
        assert self.homework
        self.answers[self.page] = answer
        try:
            if answer.given and self.homework.keep(self.page - 1, answer):
                self.kept.emit(self.page - 1)
        except StudioError as error:
            self.studio.messages.complain(error)

    # A state to reach. It is read anew after every change, so it never outlasts a reset.

    def _is_own_model(self, experiment: Experiment) -> bool:
        """A setting that the lesson leaves open may have been chosen again, with the same value."""
        source, text = self.studio.learning.source, experiment.corpus.training
        if not (experiment.untrained and isinstance(source, Training)):
            return False
        size = (text.words, text.size)
        return resolve(source, *size) == resolve(experiment.untrained, *size)

    def _follow_practice(self) -> None:
        learning = self.studio.learning
        if not self._marker:
            return
        experiment = self._marker.experiment
        is_own = self._is_own_model(experiment)
        if is_own and learning.practice:
            experiment.practice = learning.practice
        if not (self.question and self.question.goal):
            return
        if not is_own:
            self.standing = tr(
                "This is not the lesson's model. Click the question's number for it."
            )
        elif learning.practice:  # or else it is in mid-epoch
            self._judge_goal()
        self.changed.emit()

    def _judge_goal(self) -> None:
        had_held = isinstance(self.standing, Answer)
        try:
            answer = self._marked(None)
        except StudioError as error:
            self.standing = str(error)
            return
        self.standing = answer if answer.is_right else figures_text(answer.figures)
        if answer.is_right and not self.answer:
            self._keep(answer)
        if answer.is_right and not had_held:
            self.studio.learning.goal_reached.emit()
