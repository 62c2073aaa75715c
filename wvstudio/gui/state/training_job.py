"""One run in training, in a thread of its own."""

import contextlib
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from wvstudio.actions import training
from wvstudio.common import Progress
from wvstudio.gui.state import warmup
from wvstudio.gui.state.tasks import CancelledError, Task
from wvstudio.training.history import History
from wvstudio.training.loop import DivergedError, Trainer, TrainingProgress
from wvstudio.training.recipe import AnyTrainer
from wvstudio.training.run import LossPoint, RunRecord

_SNAPSHOT_SECONDS = 0.5
_SNAPSHOT_COST = 60  # large weights are copied less often, to take at most 1/60 of the time
_PAUSE_POLL_SECONDS = 0.03


def _learner_of(trainer: AnyTrainer) -> Trainer | None:
    """The trainer that is taking gradient steps, if one is."""
    active = trainer.active
    return active if active and active.learns else None


class _UntilStopped(Task):
    """A step of a job's task, which Stop ends without cancelling the job itself."""

    def __init__(self, job: "TrainingJob", task: Task) -> None:
        super().__init__("", True)
        self._job = job
        self._task = task

    def check(self) -> None:
        if self._job.stopping or self._task.cancelled:
            raise CancelledError

    def progress(self, share: float) -> None:
        self._job.reading = share
        self.check()


@dataclass(eq=False)
class TrainingJob:
    name: str
    begin: Callable[[Progress], AnyTrainer]
    continues: RunRecord | None = None  # the project's run that it trains further
    get_models: Callable[[], object] | None = None  # and then train it, if it turns out to lack one
    # The main thread sets these.
    paused: bool = False
    stopping: bool = False
    # The training thread sets these, and the main thread polls them.
    histories: dict[str, History] = field(default_factory=dict)  # by the run's or part's identity
    reading: float | None = None  # the share read of the vectors to start from
    tick: TrainingProgress | None = None
    curve: Sequence[LossPoint] = ()
    snapshot: RunRecord | None = None
    problem: str = ""

    def work(self, task: Task) -> RunRecord | None:
        stoppable = _UntilStopped(self, task)
        trainer = self.begin(stoppable.progress)
        self.reading = None
        warmup.warm_up_for(stoppable, trainer.settings)
        try:
            run = self._train(trainer, task)
        except DivergedError as error:
            self.problem = str(error)
            return self.snapshot and replace(self.snapshot, status="diverged", notes=(str(error),))
        if run is None:
            raise CancelledError
        for each in (run, *run.own_parts):
            if each.identity in self.histories and each.curve:
                self.histories[each.identity].add(each.curve[-1].epoch, each)
        return run

    def _take_snapshot(self, trainer: AnyTrainer) -> None:
        learner = _learner_of(trainer)
        if learner and not learner.is_finite():
            return
        if not learner and not (trainer.has_result and trainer.active is None):
            return  # a count model is shown only once it is done
        run = trainer.snapshot(live=True)
        if learner and self._history_wants(learner):
            learning = next((part for part in run.parts if part.status == "training"), run)
            history = self.histories.setdefault(learning.identity, History())
            history.add(learner.epochs_done, learning)
        self.snapshot = run

    def _history_wants(self, learner: Trainer) -> bool:
        history = self.histories.get(learner.identity)
        return not history or history.wants(learner.epochs_done, learner.settings.epochs)

    def _train(self, trainer: AnyTrainer, task: Task) -> RunRecord | None:
        """Until it ends, or is stopped."""
        self._take_snapshot(trainer)
        if trainer.finished or self.stopping:
            return trainer.snapshot() if trainer.has_result else None
        task.check()
        due = time.monotonic() + _SNAPSHOT_SECONDS / 2

        def on_tick(tick: TrainingProgress) -> None:
            nonlocal due
            is_new_stage = self.tick is not None and tick.stage != self.tick.stage
            learner = _learner_of(trainer)
            self.tick = tick
            self.curve = learner.curve if learner else ()
            task.check()
            now = time.monotonic()
            is_due = learner and (now > due or self.paused or self._history_wants(learner))
            if (is_new_stage or is_due) and not self.stopping:
                self._take_snapshot(trainer)
                due = now + max(_SNAPSHOT_SECONDS, _SNAPSHOT_COST * (time.monotonic() - now))
            if trainer.upcoming:
                with contextlib.suppress(CancelledError):  # the parts so far are kept
                    warmup.warm_up_for(_UntilStopped(self, task), trainer.upcoming)
            while self.paused and not (self.stopping or task.cancelled):
                time.sleep(_PAUSE_POLL_SECONDS)

        return training.train(trainer, on_tick, lambda: self.stopping)
