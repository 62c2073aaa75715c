"""One run in training, in a thread of its own."""

import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from wvstudio.actions import training
from wvstudio.analysis.learning.stepping import Step, take_step
from wvstudio.gui.state import warmup
from wvstudio.gui.state.tasks import CancelledError, Task
from wvstudio.training.history import History
from wvstudio.training.loop import DivergedError, Tick, Trainer
from wvstudio.training.run import Point, Run

_SNAPSHOT_SECONDS = 0.5
_SNAPSHOT_COST = 60  # large weights are copied so seldom that it takes one part in this many


@dataclass(eq=False)
class TrainingJob:
    name: str
    begin: Callable[[], Trainer]
    compiled: bool  # whether it must wait for the kernels
    continues: Run | None = None  # the project's run that it trains further
    stepping: bool = False
    # The main thread sets these.
    paused: bool = False
    stopping: bool = False
    steps_wanted: int = 0
    wake: threading.Event = field(default_factory=threading.Event)
    # The training thread sets these, and the main thread polls them.
    history: History = field(default_factory=History)
    tick: Tick | None = None
    curve: Sequence[Point] = ()
    snapshot: Run | None = None
    step: Step | None = None
    problem: str = ""

    def work(self, task: Task) -> Run | None:
        if self.compiled:
            warmup.warm_up(task)
        trainer = self.begin()
        try:
            run = self._train(trainer, task)
        except DivergedError as error:
            self.problem = str(error)
            return self.snapshot and replace(self.snapshot, status="diverged", notes=(str(error),))
        if run is None:
            raise CancelledError
        if run.learns:
            self.history.add(trainer.epochs_done, run)
        return run

    def _train(self, trainer: Trainer, task: Task) -> Run | None:
        if trainer.learns:
            self._take_snapshot(trainer)
        steps = 0
        while not (trainer.finished or self.stopping):
            task.check()
            if not self._is_stepping():
                run = self._train_freely(trainer, task)
                if trainer.finished or self.stopping:
                    return run
            elif steps < self.steps_wanted:
                steps += 1
                self._take_step(trainer)
            else:
                self._wait()
        return trainer.snapshot() if trainer.has_result else None

    def _is_stepping(self) -> bool:
        return self.stepping and self.paused

    def _wait(self) -> None:
        self.wake.wait(0.05)
        self.wake.clear()

    def _take_step(self, trainer: Trainer) -> None:
        if step := take_step(trainer):
            self.snapshot = step.run
            self.curve = trainer.curve
            self.step = step

    def _take_snapshot(self, trainer: Trainer) -> None:
        if trainer.is_finite():
            run = trainer.snapshot(live=True)
            if self.history.wants(trainer.epochs_done, trainer.settings.epochs):
                self.history.add(trainer.epochs_done, run)
            self.snapshot = run

    def _train_freely(self, trainer: Trainer, task: Task) -> Run | None:
        """Until it ends, is stopped, or goes back to single steps."""
        due = time.monotonic() + _SNAPSHOT_SECONDS / 2

        def should_stop() -> bool:
            return self.stopping or self._is_stepping()

        def on_tick(tick: Tick) -> None:
            nonlocal due
            self.tick = tick
            self.curve = trainer.curve
            task.check()
            if trainer.learns and not should_stop():
                now = time.monotonic()
                if now > due or self.paused or self.history.wants(trainer.epochs_done, tick.epochs):
                    self._take_snapshot(trainer)
                    due = now + max(_SNAPSHOT_SECONDS, _SNAPSHOT_COST * (time.monotonic() - now))
            while self.paused and not (should_stop() or task.cancelled):
                self._wait()

        return training.train(trainer, on_tick, should_stop)
