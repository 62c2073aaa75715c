"""The controls of the copy: which model, and stepping forwards, back or on and on."""

from PySide6.QtCore import QSignalBlocker, Qt, QTimer
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QDoubleSpinBox, QWidget

from wvstudio.analysis.learning.practice import Practice
from wvstudio.gui.state.learning import PracticeModel
from wvstudio.gui.state.studio import Studio
from wvstudio.gui.state.tasks import Task
from wvstudio.gui.widgets.controls import STRETCH, Choice, caption, row, tool_button
from wvstudio.gui.widgets.icons import give_icon
from wvstudio.i18n import tr
from wvstudio.models.catalogue import FAMILIES
from wvstudio.settings import Training
from wvstudio.training.run import RunRecord

_SPEEDS = (1, 3, 10, 40)  # steps a second
_NEW = "new\n"  # before a model's name in the list; no run's name has a line end


def _finish_sentence(practice: Practice, task: Task) -> None:
    for _ in practice.sentence_steps():
        task.check()


class SteppingBar(QWidget):
    def __init__(self, studio: Studio) -> None:
        super().__init__()
        self._studio = studio
        self._learning = learning = studio.learning
        self.source = Choice(
            tr("The model to step through. A run is copied, and stays as it is"), narrow=True
        )
        self.source.setMinimumContentsLength(14)
        self.restart = tool_button("", self._choose, tr("Start again"), icon="restart")
        self.back = tool_button(
            "", lambda: learning.do(Practice.back), tr("Take the last step back"), icon="back"
        )
        self.step = tool_button(
            tr("Step"), lambda: learning.do(Practice.step), tr("Train on one example"), icon="step"
        )
        self.sentence = tool_button(
            tr("Sentence|as a step"),
            lambda: learning.do_slowly(_finish_sentence),
            tr("Train to the end of this sentence"),
        )
        self.epoch = tool_button(
            tr("Epoch"),
            lambda: learning.do_slowly(lambda practice, task: practice.epoch(task.progress)),
            tr("Train once through the whole text"),
        )
        self.play = tool_button(
            tr("Play"), self._toggle_playing, tr("Step on and on"), icon="train"
        )
        self.speed = Choice(
            tr("Steps a second"),
            {str(each): tr("{count} a second", count=each) for each in _SPEEDS},
        )
        self.speed.choose("3")
        self.learning_rate = QDoubleSpinBox(minimum=0.0001, maximum=10, decimals=4)
        self.learning_rate.setStepType(QDoubleSpinBox.StepType.AdaptiveDecimalStepType)
        self.learning_rate.setAccessibleName(tr("Learning rate"))
        self.learning_rate.setKeyboardTracking(False)
        self._shown_rate = 0.0
        self._rate_caption = caption(tr("Learning rate"), self.learning_rate)
        self._playing = QTimer(self, timerType=Qt.TimerType.PreciseTimer)
        steps = (self.back, self.step, self.sentence, self.epoch, self.play, self.speed)
        self.setLayout(
            row(
                self.source,
                self.restart,
                STRETCH,
                *steps,
                STRETCH,
                self._rate_caption,
                self.learning_rate,
            )
        )

        self._playing.timeout.connect(lambda: learning.do(Practice.step))
        self.speed.on_change(self._set_speed)
        self.source.activated.connect(self._choose)
        self.learning_rate.valueChanged.connect(self._set_learning_rate)
        learning.changed.connect(self._follow)
        learning.goal_reached.connect(lambda: self._set_playing(False))
        studio.runs.changed.connect(self._offer)
        self._set_speed()
        self._offer()
        self._follow()

    def _runs(self) -> list[RunRecord]:
        runs = self._studio.runs
        return [run for run in runs.listed if run.predictor.fills_blanks and not runs.is_live(run)]

    def _offer(self) -> None:
        options = {run.name: run.name for run in self._runs()}
        for name, family in FAMILIES.items():
            if family.learns:
                options[_NEW + name] = tr("Untrained {model}", model=tr(family.title))
        source = self._learning.source
        self._offered = source
        if isinstance(source, RunRecord):
            # The copy outlives its run.
            self.source.offer(options | {source.name: source.name}, source.name)
        else:
            self.source.offer(options, _NEW + (source.model if source else "cbow"))

    def usual_source(self) -> PracticeModel:
        """The chosen run, or its first part that learns; without one, the model in the panel."""
        runs = self._studio.runs
        chosen = runs.named(runs.current)
        family = [*runs.parts_of(chosen), chosen] if chosen else []
        ready = sorted(
            (run for run in family if run in self._runs()), key=lambda run: not run.learns
        )
        settings = self._studio.choices.settings
        is_steppable = settings.model in FAMILIES and FAMILIES[settings.model].learns
        return ready[0] if ready else settings if is_steppable else Training(model="cbow")

    def _choose(self) -> None:
        key = self.source.key
        present = self._learning.source
        if key.startswith(_NEW):
            model = key.removeprefix(_NEW)
            known = (present, self._studio.choices.settings, Training(model=model))
            fitting = (each for each in known if isinstance(each, Training) and each.model == model)
            self._learning.open(next(fitting))
        elif source := self._studio.runs.named(key) or present:
            self._learning.open(source)

    def _set_speed(self) -> None:
        self._playing.setInterval(1000 // int(self.speed.key))

    def _set_learning_rate(self, size: float) -> None:
        if practice := self._learning.practice:
            practice.learning_rate = size
        self._shown_rate = size

    @property
    def is_playing(self) -> bool:
        return self._playing.isActive()

    def _toggle_playing(self) -> None:
        self._set_playing(not self.is_playing)

    def _set_playing(self, playing: bool) -> None:
        if playing:
            self._playing.start()
        else:
            self._playing.stop()
        self.play.setText(tr("Pause") if playing else tr("Play"))
        give_icon(self.play, "pause" if playing else "train")

    def hideEvent(self, event: QHideEvent) -> None:
        self._set_playing(False)

    def _follow(self) -> None:
        learning = self._learning
        practice = learning.practice
        if learning.source is not self._offered:
            self._offer()
        if self.is_playing and (learning.problem or not practice):
            self._set_playing(False)
        for each in (self.step, self.sentence, self.play):
            each.setEnabled(bool(practice))
        self.back.setEnabled(bool(practice and practice.can_go_back))
        self.epoch.setEnabled(bool(practice and practice.learner))
        if practice:
            for widget in (self.learning_rate, self._rate_caption):
                widget.setVisible(bool(practice.learner))
            if practice.learner and practice.learning_rate != self._shown_rate:
                self._shown_rate = practice.learning_rate
                with QSignalBlocker(self.learning_rate):  # which would hand it back rounded
                    self.learning_rate.setValue(practice.learning_rate)
