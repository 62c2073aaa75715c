"""The status bar: how training is going, and any other job with its progress and Cancel."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QLabel, QProgressBar, QStatusBar

from wvstudio.gui.state import warmup
from wvstudio.gui.state.studio import Studio
from wvstudio.gui.state.training_job import TrainingJob
from wvstudio.gui.widgets.controls import tool_button
from wvstudio.i18n import tr


def _time_left(seconds: float) -> str:
    if seconds < 100:
        return tr("{seconds:.0f} s left", seconds=seconds)
    return tr("{minutes:.0f} min left", minutes=seconds / 60)


def describe(job: TrainingJob) -> str:
    tick = job.tick
    if (share := job.reading) is not None:
        return tr(
            "{run}: reading the vectors to start from ({share:.0%})…", run=job.name, share=share
        )
    if not tick or (
        tick.stage and not tick.epochs and not warmup.ready.is_set() and not job.paused
    ):
        return tr(
            "{run}: getting ready (the first start compiles for a few seconds)…", run=job.name
        )
    parts = [job.name, tick.stage]
    if tick.epochs:
        parts.append(tr("epoch {epoch} of {epochs}", epoch=tick.epoch, epochs=tick.epochs))
    if job.paused:
        parts.append(tr("paused"))
    elif tick.epochs and not tick.is_early:
        speed = float(f"{tick.words_a_second:.2g}")  # more digits would only flicker
        parts += [tr("{count:,.0f} words/s", count=speed), _time_left(tick.seconds_left)]
    return " · ".join(filter(None, parts))


class StatusBar(QStatusBar):
    def __init__(self, studio: Studio) -> None:
        super().__init__()
        self._studio = studio
        self._queue = studio.queue
        self.activity = QLabel()
        self.bar = QProgressBar(maximum=1000, textVisible=False)
        self.activity.setTextFormat(Qt.TextFormat.PlainText)
        self.bar.setAccessibleName(tr("Progress"))
        self.bar.setFixedSize(160, 6)
        self.cancel = tool_button(tr("Cancel"), self.cancel_latest, role="link")
        self.setSizeGripEnabled(False)
        self.setMinimumHeight(self.cancel.sizeHint().height() + 4)
        for each in (self.activity, self.bar, self.cancel):
            self.addPermanentWidget(each)
        self._timer = QTimer(self, interval=100)
        self._timer.timeout.connect(self._update)
        studio.tasks.changed.connect(self._update)
        for signal in (studio.document.opened, studio.navigation.lesson_changed):
            signal.connect(self.clearMessage, check_nargs=False)
        studio.queue.changed.connect(self._update)
        studio.messages.remarked.connect(lambda text: self.showMessage(text, 20_000))
        self._update()

    def cancel_latest(self) -> None:
        for task in self._studio.tasks.shown[-1:]:
            task.cancel()
        self._update()

    def _update(self) -> None:
        tasks = self._studio.tasks.shown
        job = self._queue.job
        parts = [describe(job)] if job else []
        self.activity.setText("   |   ".join(parts + [f"{task.title}…" for task in tasks[-1:]]))
        share = tasks[-1].share if tasks else job.tick.share if job and job.tick else 0
        self.bar.setValue(int(1000 * share))
        self.bar.setVisible(bool(tasks or job))
        self.cancel.setVisible(bool(tasks) and tasks[-1].cancellable)
        if not (tasks or job):
            self._timer.stop()
        elif not self._timer.isActive():
            self._timer.start()
