"""Chooses a model and its settings, and starts, pauses and stops its training."""

from functools import partial

from PySide6.QtWidgets import QSizePolicy, QWidget

from wvstudio.errors import StudioError
from wvstudio.gui.state.earlier_settings import Series
from wvstudio.gui.state.studio import Studio
from wvstudio.gui.state.tasks import LatestTask
from wvstudio.gui.train.pretrained_choice import PretrainedChoice
from wvstudio.gui.train.start_choice import StartChoice
from wvstudio.gui.widgets import dialogs
from wvstudio.gui.widgets.controls import (
    STRETCH,
    Choice,
    Label,
    Scrolling,
    boxed,
    button,
    column,
    row,
    tool_button,
    with_role,
)
from wvstudio.gui.widgets.formula import Formula, typeset
from wvstudio.gui.widgets.icons import give_icon
from wvstudio.gui.widgets.settings_form import SettingsForm
from wvstudio.i18n import tr
from wvstudio.models.catalogue import (
    FAMILIES,
    applicable,
    check_settings,
    family_of,
    resolve,
    setting_names,
    takes_start,
    trainable,
)
from wvstudio.models.pretrained.reference import AUTO, MODEL_SETTINGS, ModelReference
from wvstudio.settings import Training
from wvstudio.text.subset import Subset
from wvstudio.training.checks import slow_run_warning

_A_NOVEL = (100_000, 3000)  # words and vocabulary, for the defaults shown while no text is open


class ModelPanel(QWidget):
    def __init__(self, studio: Studio) -> None:
        super().__init__()
        self._studio = studio
        self._queue = studio.queue
        self._typed: dict[str, dict[str, object]] = {}  # each model keeps its own settings
        self._valid = True
        self.model = Choice(
            tr("Model"), {name: tr(each.title) for name, each in trainable().items()}
        )
        self.model.choose(studio.choices.settings.model)
        self.pretrained = PretrainedChoice()
        self.start = StartChoice(studio)
        self.formula = Formula()
        self.legend = Label(muted=True, role="small")
        self._typesetting = LatestTask(studio.tasks)
        self.about = Label(muted=True, role="small")
        self.staying = Label(
            tr("The other settings stay as in the last run. Reset chooses them from the text."),
            muted=True,
            role="small",
        )
        self.problem = Label()
        fields = [name for name in Training.specs() if name not in ("model", "pretrained")]
        self.form = SettingsForm(Training, fields)
        self.more = tool_button(tr("More settings"), self._toggle_more, role="flat", icon="folded")
        self._shows_more = False
        self.reset = tool_button(
            tr("Reset"),
            self._reset,
            tr("Choose every setting from the text again"),
            role="link",
        )
        self.train_button = button(tr("Train"), self.train, tr("Train this model on the open text"))
        give_icon(with_role(self.train_button, "primary"), "train")
        self.pause_button = tool_button("", self.toggle_pause, tr("Pause"), icon="pause")
        self.stop_button = tool_button(
            "", studio.queue.stop, tr("Stop, and keep what has been learned"), icon="stop"
        )
        self.step_button = tool_button(
            "",
            studio.learning.step_wanted.emit,
            tr("Step: train on one example, and show what it changed"),
            icon="step",
        )
        self.all_button = tool_button(
            tr("Train all models"),
            self.train_all,
            tr("Train every model with its defaults, to compare them"),
            role="link",
        )
        self.which_n = tool_button(
            tr("Which n is best?"),
            partial(studio.navigation.pane_wanted.emit, "orders"),
            tr("Bias and variance on this text"),
            role="link",
        )
        more = row(self.more, STRETCH, self.reset)
        settings = (self.form, self.staying, self.which_n, self.start, more)
        details = Scrolling(
            boxed(column(self.about, self.formula, *settings, self.legend, STRETCH))
        )
        steering = (self.pause_button, self.stop_button, self.step_button)
        for each in steering:
            each.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Preferred)
        buttons = row(self.train_button, *steering, grow=self.train_button)
        parts = (self.model, self.pretrained, details, self.problem, buttons, self.all_button)
        self.setLayout(column(*parts, grow=details))
        self.model.on_change(lambda: self.form.set_values(self._typed.get(self.model.key, {})))
        self.form.changed.connect(self._update)
        self.start.picked.connect(self._update)
        self.pretrained.picked.connect(self._update)
        studio.document.opened.connect(self._follow_project)
        studio.documents.selection_changed.connect(self._follow_selection)
        studio.documents.table_changed.connect(self._follow_selection)
        studio.queue.changed.connect(self._update_buttons)
        studio.runs.changed.connect(self._update_settings)
        studio.results.changed.connect(self._update_settings)
        typed = studio.choices.typed
        start_from = studio.choices.start_from
        self._follow_selection()
        self._type_in(typed, start_from)

    def set_settings(
        self, settings: Training, subset: Subset | None = None, start_from: str | None = None
    ) -> None:
        """They take the place of the last run's, and so stay when one of them is changed."""
        if subset is not None:
            self._studio.documents.select_like(subset)
        self._type_in(settings, start_from)
        self._keep(settings)

    def _type_in(self, settings: Training, start_from: str | None) -> None:
        self.pretrained.set_settings(settings)
        apart = ("model", *MODEL_SETTINGS)
        values = {name: value for name, value in settings.changed().items() if name not in apart}
        self._typed[settings.model] = values
        self.model.choose(settings.model)
        self.form.set_values(values)
        self.start.set_source(start_from)

    def _follow_project(self) -> None:
        """The switch stays as in the project's last Recommended run, as the other settings do."""
        runs = self._studio.document.contents.runs
        last = next((run.settings for run in reversed(runs) if run.family.recipe), None)
        typed = self._studio.choices.typed
        if last:
            self.pretrained.set_settings(last)
        elif typed.pretrained and ModelReference.parse(typed.pretrained).revision:
            self.pretrained.set_settings(Training())  # it came from another project's run
        self._follow_selection()

    def _follow_selection(self) -> None:
        corpus = self._studio.document.corpus
        self._subset = self._studio.documents.subset
        self._words = max(1, corpus.training_in(self._subset).words) if corpus else 0
        self._update()

    @property
    def _start_from(self) -> str | None:
        return self.start.source if takes_start(self.model.key) else None

    @property
    def _series(self) -> Series:
        return Series(self.model.key, self._subset, bool(self._start_from))

    def _in_force(self, given: Training) -> Training:
        effective = resolve(given, *self._size()).but(pretrained_vectors=None)
        if not self._start_from:
            return effective
        # With a start, the epochs depend on how many words it turns out to have.
        return effective.but(dim=self.start.dim, epochs=given.epochs)

    def _keep(self, given: Training) -> None:
        self._studio.earlier_settings.keep(self._series, self._in_force(given), self.form.values())
        self._update_settings()

    def _reset(self) -> None:
        self._studio.earlier_settings.forget(self._series)
        self.form.set_values({})

    def _size(self) -> tuple[int, int]:
        corpus = self._studio.document.corpus
        if not corpus:
            return _A_NOVEL
        return self._words, corpus.vocabulary.size

    def _toggle_more(self) -> None:
        self._shows_more = not self._shows_more
        self._update()

    def _update(self) -> None:
        self.about.set_text(tr(family_of(self.model.key).about))
        give_icon(self.more, "unfolded" if self._shows_more else "folded")
        self._update_settings()

    def _update_settings(self) -> None:
        family = family_of(self.model.key)
        values = self.form.values()
        self._typed[family.name] = values
        try:
            typed = Training.of({"model": family.name, **values})
            self._valid = True
        except StudioError as error:
            typed = Training(model=family.name)
            self._valid = False
            self.problem.warn(error)
        size = self._size()
        self.start.setVisible(takes_start(family.name))
        self.pretrained.show_for(family.name)
        for_vectors = values.get("pretrained_vectors")
        typed = self.pretrained.applied_to(typed, for_vectors)
        given = self._studio.earlier_settings.fill_in(self._series, typed, *size)
        given = self.pretrained.applied_to(given, for_vectors)  # what is shown, and nothing older
        self.staying.setVisible(given != typed)
        self.reset.setVisible(bool(values) or given != typed)
        effective = resolve(given, *size)
        formula, legend = family.notation(effective)
        self.legend.set_text(legend)
        # Without a text the panel is hidden, and start-up need not wait.
        if self._studio.document.corpus:
            self._typesetting.run(lambda _: typeset(formula), self.formula.show_lines)
        try:
            check_settings(effective)
        except StudioError as error:
            self._valid = False
            self.problem.warn(error)
        specs = Training.specs()
        names = [
            name for name in applicable(effective) if given.pretrained or name not in MODEL_SETTINGS
        ]
        self.which_n.setVisible("order" in names)
        self.more.setVisible(any(specs[name].advanced for name in names))
        visible = [
            name for name in names if self._shows_more or not specs[name].advanced or name in values
        ]
        self.form.show_effect(
            self._in_force(given), visible if self._valid else [*visible, *values]
        )
        if self._valid:
            self.problem.warn(slow_run_warning(effective, *size) or "")
        self._update_buttons()
        choices = self._studio.choices
        choices.settings = given
        choices.typed = typed
        choices.start_from = self._start_from

    def _update_buttons(self) -> None:
        job = self._queue.job
        ready = self._valid and self._studio.document.corpus is not None
        self.train_button.setEnabled(ready)
        self.all_button.setEnabled(self._studio.document.corpus is not None and not job)
        self.pause_button.setEnabled(bool(job))
        is_paused = bool(job and job.paused)
        give_icon(self.pause_button, "train" if is_paused else "pause")
        self.pause_button.setAccessibleName(tr("Resume") if is_paused else tr("Pause"))
        self.pause_button.setToolTip(self.pause_button.accessibleName())
        self.stop_button.setEnabled(bool(job))
        self.step_button.setEnabled(ready)
        self.step_button.setVisible(family_of(self.model.key).learns)

    def train(self) -> None:
        job = self._queue.job
        settings = self._studio.choices.settings
        if job and job.paused:
            self._queue.pause(False)
        elif self.train_button.isEnabled():
            slow = slow_run_warning(resolve(settings, *self._size()), *self._size())
            if not slow or dialogs.decide(self, slow, {"yes": tr("Train anyway")}):
                self._keep(settings)
                self._begin(settings)

    def _begin(self, settings: Training) -> None:
        train = partial(self._queue.train, subset=self._subset, start_from=self._start_from)
        # A name that came with a project is not even looked up until the user says so.
        if settings.pretrained == AUTO or (settings.pretrained and self.pretrained.is_users_own):
            self._studio.models.get_for(settings, train)
        else:
            train(settings)

    def train_with_pretrained(self) -> None:
        self.model.choose("recommended")
        self.pretrained.turn_on()
        self.train()

    def train_all(self) -> None:
        for name in FAMILIES:
            if "pretrained" not in setting_names(name):  # which may need a download
                self._queue.train(Training(model=name), subset=self._subset)

    def toggle_pause(self) -> None:
        self._queue.pause(not (self._queue.job and self._queue.job.paused))
