"""Runs the training loop in a thread, one queued run after another, and polls it for the window."""

import contextlib
import threading
import time
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from PySide6.QtCore import QObject, QTimer, Signal

from wvstudio.analysis.learning.stepping import Step, stepping_trainer, take_step
from wvstudio.gui.state import warmup
from wvstudio.gui.state.studio import Studio
from wvstudio.gui.state.tasks import CancelledError, Task
from wvstudio.models.catalogue import needs_kernels, resolve
from wvstudio.settings import Training
from wvstudio.training.history import History
from wvstudio.training.loop import DivergedError, Tick, Trainer
from wvstudio.training.run import Point, Run

_POLL_MILLISECONDS = 100
_CURVE_SECONDS = 0.4  # redrawing the chart takes from training when cores are few
_SNAPSHOT_SECONDS = 0.5
_SNAPSHOT_COST = 60  # large weights are copied so seldom that it takes one part in this many


@dataclass(eq=False)
class TrainingJob:
    """One queued run. The thread writes the latest of everything here, and the GUI reads it."""

    name: str
    begin: Callable[[], Trainer]
    compiled: bool
    stepping: bool = False
    paused: bool = False
    stopping: bool = False
    steps_wanted: int = 0
    wake: threading.Event = field(default_factory=threading.Event)
    history: History = field(default_factory=History)
    tick: Tick | None = None
    curve: Sequence[Point] = ()
    snapshot: Run | None = None
    step: Step | None = None
    problem: str = ""


def _snapshot(job: TrainingJob, trainer: Trainer) -> None:
    if trainer.is_finite():
        run = trainer.snapshot(live=True)
        if job.history.wants(trainer.epochs_done, trainer.settings.epochs):
            job.history.add(trainer.epochs_done, run)
        job.snapshot = run


def _train_until_paused(job: TrainingJob, trainer: Trainer, task: Task) -> None:
    due = time.monotonic() + _SNAPSHOT_SECONDS / 2
    with contextlib.closing(trainer.ticks()) as ticks:
        for tick in ticks:
            job.tick = tick
            job.curve = trainer.curve
            task.check()
            if job.stopping or (job.paused and job.stepping):
                return
            if trainer.settings.epochs:
                now = time.monotonic()
                if now > due or job.paused or job.history.wants(trainer.epochs_done, tick.epochs):
                    _snapshot(job, trainer)
                    due = now + max(_SNAPSHOT_SECONDS, _SNAPSHOT_COST * (time.monotonic() - now))
            while job.paused and not (job.stopping or task.cancelled):
                job.wake.wait(0.05)
                job.wake.clear()


def _train(job: TrainingJob, task: Task) -> Run | None:
    if job.compiled:
        warmup.warm_up(task)
    trainer = job.begin()
    steps = 0
    if trainer.settings.epochs:
        _snapshot(job, trainer)
    try:
        while not (trainer.finished or job.stopping):
            task.check()
            if not (job.stepping and job.paused):
                _train_until_paused(job, trainer, task)
            elif steps < job.steps_wanted:
                steps += 1
                if step := take_step(trainer):
                    job.snapshot = step.run
                    job.curve = trainer.curve
                    job.step = step
            else:
                job.wake.wait(0.05)
                job.wake.clear()
    except DivergedError as error:
        job.problem = str(error)
        return job.snapshot and replace(job.snapshot, status="diverged", notes=(str(error),))
    if not trainer.has_result:
        raise CancelledError
    run = trainer.snapshot()
    if run.learns:
        job.history.add(trainer.epochs_done, run)
    return run


class TrainingQueue(QObject):
    changed = Signal()  # began, paused, resumed or ended
    ticked = Signal()
    stepped = Signal(object)

    def __init__(self, studio: Studio) -> None:
        super().__init__()
        self._studio = studio
        self.job: TrainingJob | None = None
        self._task: Task | None = None
        self._waiting: deque[TrainingJob] = deque()
        self._shown: tuple[Run | None, int, Step | None] = (None, 0, None)
        self._curve_due = 0.0
        self._timer = QTimer(self, interval=_POLL_MILLISECONDS)
        self._timer.timeout.connect(self._poll)
        studio.project_changed.connect(self.abandon)

    @property
    def waiting(self) -> list[str]:
        return [job.name for job in self._waiting]

    @property
    def names(self) -> list[str]:
        """Of the runs in training or in the queue, which must not be renamed or deleted."""
        return [self.job.name, *self.waiting] if self.job else []

    def train(
        self,
        settings: Training,
        name: str | None = None,
        groups: tuple[str, ...] = (),
        *,
        stepping: bool = False,
    ) -> None:
        if corpus := self._studio.corpus:
            unique = self._studio.free_name(name or settings.model, self.names)
            resolved = resolve(settings, corpus.training.words, corpus.vocabulary.size)
            if stepping:
                job = TrainingJob(
                    unique,
                    lambda: stepping_trainer(corpus, settings, unique),
                    False,
                    True,
                    True,
                    steps_wanted=1,
                )
            else:
                job = TrainingJob(
                    unique,
                    lambda: Trainer(corpus, settings, unique, groups=groups),
                    needs_kernels(resolved),
                )
            self._enqueue(job)

    def train_further(self, run: Run, more_epochs: int) -> None:
        if (corpus := self._studio.corpus) and run.name not in self.names:
            self._enqueue(
                TrainingJob(
                    run.name,
                    lambda: Trainer.resuming(corpus, run, more_epochs),
                    needs_kernels(run.settings),
                )
            )

    def step(self) -> None:
        if not self.job:
            self.train(self._studio.settings, stepping=True)
        elif self.job.stepping:
            self.job.steps_wanted += 1
            self.pause(True)

    def pause(self, paused: bool) -> None:
        if self.job:
            self.job.paused = paused
            self.job.wake.set()
            self.changed.emit()

    def stop(self) -> None:
        """Keeps what the run has learned, and drops the runs that wait."""
        self._waiting.clear()
        if self.job and self._task:
            self.job.stopping = True
            self.job.wake.set()
            if self.job.compiled and not warmup.ready.is_set():
                self._task.cancel()

    def abandon(self) -> None:
        self._waiting.clear()
        if self._task:
            self._task.cancel()
        self._next()

    def _enqueue(self, job: TrainingJob) -> None:
        self._waiting.append(job)
        if not self.job:
            self._next()
        self.changed.emit()

    def _next(self) -> None:
        self.job = job = self._waiting.popleft() if self._waiting else None
        self._shown = (None, 0, None)
        if self._studio.live:
            self._studio.show_live(None)
        if job:
            self._task = self._studio.tasks.start(
                "",
                lambda task: _train(job, task),
                lambda run: self._keep(job, run),
                after=lambda: self._next() if self.job is job else None,
            )
            self._timer.start()
        else:
            self._timer.stop()
        self.changed.emit()

    def _keep(self, job: TrainingJob, run: Run | None) -> None:
        studio = self._studio
        if run:
            studio.view["current"] = run.name
            studio.add_run(run, job.history if run.learns else None)
        if job.problem:
            studio.complain(job.problem)
        elif run and run.notes:
            studio.remarked.emit(f"{run.name}: {' '.join(run.notes)}")

    def _poll(self) -> None:
        if job := self.job:
            snapshot, points, step = self._shown
            redraws = points < 2 or time.monotonic() > self._curve_due
            self._shown = job.snapshot, len(job.curve) if redraws else points, job.step
            if self._shown[0] is not snapshot:
                self._studio.live_curve = job.curve
                self._studio.live_history = job.history
                self._studio.show_live(self._shown[0])
            if self._shown[1] != points:
                self._studio.live_curve = job.curve
                self._curve_due = time.monotonic() + _CURVE_SECONDS
                self._studio.curve_changed.emit()
            if self._shown[2] is not step:
                self.stepped.emit(self._shown[2])
            self.ticked.emit()
