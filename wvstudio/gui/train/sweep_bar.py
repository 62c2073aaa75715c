"""Trains copies of the chosen run that differ from it in one or two settings."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from wvstudio.actions.record import used_settings
from wvstudio.analysis.research.sweep import SweepRequest, parse_values
from wvstudio.analysis.run_table import SPEED_SETTINGS
from wvstudio.errors import StudioError
from wvstudio.gui.state.studio import Studio
from wvstudio.gui.state.tasks import LatestTask
from wvstudio.gui.widgets.controls import Choice, Label, button, column, line_edit, row
from wvstudio.i18n import join_sentences, tr
from wvstudio.kinds.sweep import Sweep
from wvstudio.models.pretrained.reference import MODEL_SETTINGS
from wvstudio.settings import Training
from wvstudio.training.run import RunRecord


class SweepBar(QWidget):
    def __init__(self, studio: Studio) -> None:
        super().__init__()
        self._studio = studio
        self._sweeping = LatestTask(studio.tasks, tr("Sweeping"))
        self._sweep: Sweep | None = None  # the one under way
        self._collected: set[str] = set()  # its runs that have joined the project, by identity
        self._base: RunRecord | None = None
        self.message = Label(muted=True)
        self.settings = [Choice(tr("The setting to vary")), Choice(tr("A second setting"))]
        self.values = [line_edit(tr("The values to try"), "") for _ in self.settings]
        self.start = button(tr("Train them"), self._start)
        fields = row(self.settings[0], self.values[0], self.settings[1], self.values[1], self.start)
        self.setLayout(column(self.message, fields))
        self._timer = QTimer(self, interval=200)
        self._timer.timeout.connect(self._collect)
        for setting, typed in zip(self.settings, self.values, strict=True):
            setting.currentIndexChanged.connect(self._describe)
            typed.returnPressed.connect(self._start)
        self.start.setEnabled(False)
        studio.document.opened.connect(self._abandon)

    def offer(self, base: RunRecord | None) -> None:
        if base is self._base:
            return
        self._base = base
        used = used_settings(base) if base else {}
        names = [name for name in used if name not in ("model", *MODEL_SETTINGS, *SPEED_SETTINGS)]
        options = {name: tr(Training.specs()[name].label) for name in names}
        self.settings[0].offer(options)
        self.settings[1].offer({"": tr("none")} | options)
        self.start.setEnabled(bool(options))
        self._describe()

    def _describe(self) -> None:
        """An empty box names the setting's choices, or else the chosen run's value."""
        base = self._base
        for setting, typed in zip(self.settings, self.values, strict=True):
            typed.setEnabled(bool(setting.key))
            typed.setPlaceholderText(_hint(setting.key, base) if base and setting.key else "")
        told = (
            tr("Each new run is like {run}, but for these values.", run=base.name) if base else ""
        )
        if base and base.start:
            told = join_sentences(told, tr("A sweep's runs do not start from other vectors."))
        self.message.set_text(told)

    def _abandon(self) -> None:
        self._sweeping.cancel()
        self._sweep = None

    def _start(self) -> None:
        project = self._studio.document.project
        if not (project and self._base):
            return
        self._describe()  # in place of an earlier complaint
        try:
            if self.settings[0].key == self.settings[1].key:
                raise StudioError(tr("Choose two different settings, or none for the second."))
            varied = {
                setting.key: parse_values(setting.key, typed.text())
                for setting, typed in zip(self.settings, self.values, strict=True)
                if setting.key
            }
            # A sweep gives each run one core.
            left_out = {*varied, "threads"}
            kept = {
                name: value
                for name, value in used_settings(self._base).items()
                if name not in left_out and value is not None
            }
            subset = self._base.subset
            sweep = Sweep(project, SweepRequest(varied, kept, None, subset.groups, subset.where))
        except StudioError as error:
            self.message.warn(error)
            return
        self._collect()
        self._sweep = sweep
        self._collected = set()
        executor = self._studio.choices.executor
        self._sweeping.run(
            lambda task: sweep.run(executor, task.progress),
            lambda _: self._collect(),
            self.message.warn,
        )
        self._timer.start()

    def _collect(self) -> None:
        """Finished runs join the project at once, so that they outlast a cancelled sweep."""
        studio = self._studio
        if not self._sweeping.task:
            self._timer.stop()
        if not (sweep := self._sweep):
            return
        while sweep.problems:
            studio.messages.complain(sweep.problems.pop())
        arrived = [run for run in sweep.runs() if run.identity not in self._collected]
        for run in arrived:
            self._collected.add(run.identity)
            studio.runs.add(run, taken=studio.queue.names)
        if arrived:
            studio.results.add(sweep.result(studio.document.contents))


def _hint(name: str, base: RunRecord) -> str:
    spec = Training.specs()[name]
    choices = ("yes", "no") if spec.kind is bool else spec.choices
    value = getattr(base.settings, name)
    current = tr("The values to try") if value is None else tr("now {value}", value=value)
    return ", ".join(choices) or current
