"""The queue of runs to train. One trains at a time, and `poll` shows its progress in the window."""

import time
from collections import deque
from functools import partial

from psygnal import Signal

from wvstudio.actions import training
from wvstudio.gui.state.messages import Buttons, Messages
from wvstudio.gui.state.navigation import Navigation
from wvstudio.gui.state.open_project import OpenProject
from wvstudio.gui.state.pretrained import PretrainedModels
from wvstudio.gui.state.runs import Runs
from wvstudio.gui.state.tasks import Task, Tasks
from wvstudio.gui.state.training_job import TrainingJob
from wvstudio.i18n import join_sentences, tr
from wvstudio.settings import Training
from wvstudio.text.subset import WHOLE_TEXT, Subset
from wvstudio.training.run import RunRecord

_REDRAW_SECONDS = 0.4  # the map and the chart take from training when cores are few


class TrainingQueue:
    changed = Signal()  # began, paused, resumed or ended
    pretrained_wanted = Signal()  # the user takes the advice to add a pretrained model

    def __init__(
        self,
        document: OpenProject,
        runs: Runs,
        tasks: Tasks,
        messages: Messages,
        navigation: Navigation,
        models: PretrainedModels,
    ) -> None:
        self._document = document
        self._runs = runs
        self._tasks = tasks
        self._messages = messages
        self._navigation = navigation
        self._models = models
        self.job: TrainingJob | None = None
        self._task: Task | None = None
        self._advised = ""  # the identity of the last text that was said to be small
        self._waiting: deque[TrainingJob] = deque()
        self._forget_shown()

    def _forget_shown(self) -> None:
        self._shown_snapshot: RunRecord | None = None
        self._shown_points = 0
        self._snapshot_due = self._curve_due = 0.0

    @property
    def _jobs(self) -> list[TrainingJob]:
        return [self.job, *self._waiting] if self.job else []

    @property
    def names(self) -> list[str]:
        """Of the runs in training or in the queue, which must not be renamed or deleted."""
        parts = [run.name for run in self._runs.all if self._runs.is_live(run)]
        return list(dict.fromkeys([*(job.name for job in self._jobs), *parts]))

    def train(
        self,
        settings: Training,
        name: str | None = None,
        subset: Subset = WHOLE_TEXT,
        *,
        start_from: str | None = None,
    ) -> None:
        """It never downloads. If a pretrained model is missing, it offers to get it."""
        if not self._document.project:
            return
        project = self._document.project.copy()
        name = project.free_name(name or settings.model, self.names)
        request = training.TrainRequest(settings, name, subset, start_from=start_from)
        job = TrainingJob(name, partial(training.begin, project, request))
        again = partial(self.train, name=name, subset=subset, start_from=start_from)
        job.get_models = partial(self._models.get_for, settings, again)
        self._enqueue(job)

    def train_further(self, run: RunRecord, more_epochs: int) -> None:
        if not self._document.project or run.name in self.names:
            return
        project = self._document.project.copy()
        self._enqueue(
            TrainingJob(
                run.name, lambda _: training.begin_further(project, run.name, more_epochs), run
            )
        )

    def pause(self, paused: bool) -> None:
        if self.job:
            self.job.paused = paused
            self.changed.emit()

    def stop(self) -> None:
        """Keeps what the run has learned, and drops the runs that wait."""
        self._waiting.clear()
        if self.job:
            self.job.stopping = True

    def abandon(self) -> None:
        self._waiting.clear()
        if self._task:
            self._task.cancel()
        self._next()

    def settle_names(self) -> dict[str, str]:
        """After other programs' runs have come into the project. Returns the jobs' new names."""
        contents = self._document.contents
        new_names = {}
        for job in self._jobs:
            if job is self.job and self._runs.live:
                new_names[job.name] = self._runs.live_name
            elif job.continues:
                new_names[job.name] = contents.name_of(job.continues)
            elif job.name in contents.names:
                new_names[job.name] = contents.free_name(job.name, self.names)
            job.name = new_names.get(job.name, job.name)
        if self.job and self._runs.live:
            self._runs.live = self._runs.live.renamed(self.job.name)
        return new_names

    def _enqueue(self, job: TrainingJob) -> None:
        self._waiting.append(job)
        if not self.job:
            self._next()
        self.changed.emit()

    def _next(self) -> None:
        self.job = job = self._waiting.popleft() if self._waiting else None
        self._forget_shown()
        if self._runs.live:
            self._runs.show_live(None)
        if job:
            self._task = self._tasks.start(
                "",
                job.work,
                lambda run: self._keep(job, run),
                failed=lambda error: self._models.offer(error, job.get_models),
                after=lambda: self._next() if self.job is job else None,
            )
        self.changed.emit()

    def _keep(self, job: TrainingJob, run: RunRecord | None) -> None:
        if run:
            self._document.view.current = job.name
            self._runs.add(run.renamed(job.name), job.histories)
        if job.problem:
            self._messages.complain(job.problem)
        elif run and run.notes:
            self._messages.remarked.emit(f"{job.name}: {join_sentences(*run.notes)}")
        if run and not job.problem and not job.continues:
            self._advise(run)

    def _advise(self, run: RunRecord) -> None:
        corpus = self._document.corpus
        if not corpus:
            return
        buttons: Buttons = {tr("Add a pretrained model"): self.pretrained_wanted.emit}
        if run.start:
            buttons = {
                tr("Words that moved"): partial(self._navigation.pane_wanted.emit, "compare")
            }
        for advice in training.advice(corpus, run):
            if run.start or self._advised != corpus.identity:
                self._advised = corpus.identity
                self._messages.tell(advice, buttons)

    def poll(self) -> None:
        job = self.job
        if not job:
            return
        runs = self._runs
        # Each is read once, since the training thread may set it again at any moment.
        snapshot = job.snapshot
        points = len(job.curve)
        is_due = job.paused or time.monotonic() > self._snapshot_due
        if is_due and snapshot and snapshot is not self._shown_snapshot:
            self._shown_snapshot = snapshot
            self._snapshot_due = time.monotonic() + _REDRAW_SECONDS
            runs.live_curve = job.curve
            runs.live_histories = job.histories
            runs.show_live(snapshot.renamed(job.name))
        redraws = self._shown_points < 2 or time.monotonic() > self._curve_due
        if redraws and points != self._shown_points:
            self._shown_points = points
            self._curve_due = time.monotonic() + _REDRAW_SECONDS
            runs.live_curve = job.curve
            runs.curve_changed.emit()
