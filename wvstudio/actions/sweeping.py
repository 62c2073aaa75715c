"""A sweep: a run for each value of one or two settings, and a result that sets them side by side."""

import contextlib
import os
from dataclasses import replace

from wvstudio.actions import results
from wvstudio.analysis.metrics import heldout_metric
from wvstudio.analysis.research.evaluation import evaluate
from wvstudio.analysis.research.executors import ExecutorConfig
from wvstudio.analysis.research.kinds import SweepResult
from wvstudio.analysis.research.sweep import SweepRequest, SweepRow, plan_sweep, run_sweep
from wvstudio.common import Progress, no_progress
from wvstudio.errors import StudioError
from wvstudio.i18n import tr
from wvstudio.settings import Training
from wvstudio.storage.reports.record import used_settings
from wvstudio.storage.vectors.evaluation_files import read_evaluation_set
from wvstudio.training.contents import ProjectContents
from wvstudio.training.project import ProjectData
from wvstudio.training.results import ResultRecord, RunRef
from wvstudio.training.run import RunRecord


class Sweep:
    """What has finished can be added to the project at any time, however the sweep ends."""

    def __init__(self, project: ProjectData, request: SweepRequest) -> None:
        self._corpus = project.corpus
        self._plan = plan_sweep(
            project.corpus, Training.of(request.settings), request.vary, request.groups
        )
        self._test = read_evaluation_set(request.test) if request.test else None
        self._finished: dict[int, tuple[RunRecord, SweepRow]] = {}  # by place in the plan
        self._is_complete = False
        self.problems: list[str] = []  # of the runs that diverged
        settled = replace(request, test=request.test and os.path.abspath(request.test))
        self._result: SweepResult = ResultRecord("sweep", "sweep", settled, [], (), False)

    @property
    def finished(self) -> int:
        return len(self._finished)

    def run(self, executor: ExecutorConfig, progress: Progress = no_progress) -> None:
        request = self._result.request
        outcomes = run_sweep(
            self._corpus, self._plan, list(request.vary), executor, progress, request.groups
        )
        with contextlib.closing(outcomes):  # which ends the workers
            for place, run in outcomes:
                if isinstance(run, RunRecord):
                    self._finished[place] = (run, self._row(run))
                else:
                    self.problems.append(str(run))
        self._is_complete = True
        if not self._finished:
            raise StudioError(tr("Every run of the sweep diverged. Choose smaller learning rates."))

    def _row(self, run: RunRecord) -> SweepRow:
        metric = heldout_metric(self._corpus, run)
        row = SweepRow(used_settings(run), metric.loss if metric else None)
        if not self._test:
            return row
        try:
            return replace(row, score=evaluate(run.embeddings, self._test).value)
        except StudioError as error:  # the run is still worth keeping
            self.problems.append(str(error))
            return row

    def runs(self) -> list[RunRecord]:
        """Those that have finished, in the plan's order."""
        return [run for _, (run, _) in sorted(self._finished.copy().items())]

    def result(self, contents: ProjectContents) -> SweepResult:
        """It speaks of the runs that have been added to `contents`."""
        sources = []
        rows = []
        for _, (run, row) in sorted(self._finished.copy().items()):
            if added := contents.find(RunRef.of(run)):
                sources.append(replace(RunRef.of(run), name=added.name))
                rows.append(row)
        return self._result.revised(sources=tuple(sources), findings=rows)

    def add_to(
        self, contents: ProjectContents, keep: str | None = None, *, force: bool = False
    ) -> None:
        """Adds the finished runs, and their result if it is to be kept.

        Even with `force`, a sweep that was cut short never takes the place of another result.
        """
        for run in self.runs():
            contents.add(run)
        if keep is None or not self._finished:
            return
        if self._is_complete:
            results.keep(contents, self.result(contents), keep, force=force)
        else:
            contents.add_result(self.result(contents).renamed(keep))


def rescore(
    contents: ProjectContents, result: SweepResult, test: str, progress: Progress = no_progress
) -> SweepResult:
    """A new result: the sweep, with its runs scored on a test file."""
    items = read_evaluation_set(test)
    rows = []
    for source, row in zip(result.sources, result.findings, strict=True):
        run = contents.find(source)
        score = None
        if isinstance(run, RunRecord) and run.revision == source.revision:
            score = evaluate(run.embeddings, items, progress=progress).value
        rows.append(replace(row, score=score))
    request = replace(result.request, test=os.path.abspath(test))
    return ResultRecord("sweep", "sweep", request, rows, result.sources, needs_every_source=False)
