"""A run for each value of one or two settings, and a result that sets them side by side.

It adds runs, so the front ends drive a `Sweep` as they do training, and it has no `Command`.
"""

import contextlib
import math
import os
from dataclasses import replace
from typing import Any

from wvstudio.actions import record
from wvstudio.analysis.metrics import heldout_metric
from wvstudio.analysis.research.evaluation import evaluate
from wvstudio.analysis.research.executors import ExecutorConfig
from wvstudio.analysis.research.sweep import SweepRequest, SweepRow, plan_sweep, run_sweep
from wvstudio.charts import Chart, ResultTable, Series
from wvstudio.common import Progress, no_progress
from wvstudio.errors import StudioError
from wvstudio.i18n import join_sentences, tr, tr_noop
from wvstudio.kinds.command import command_line, flags_for
from wvstudio.kinds.kind import Kind
from wvstudio.settings import Training
from wvstudio.storage.vectors.evaluation_files import read_evaluation_set
from wvstudio.text.corpus import Corpus
from wvstudio.text.documents.selection import subset_of
from wvstudio.text.sources.files import file_name
from wvstudio.training.contents import ProjectContents
from wvstudio.training.project import ProjectData
from wvstudio.training.results import ResultRecord, RunRef
from wvstudio.training.run import RunRecord

SweepResult = ResultRecord[SweepRequest, list[SweepRow]]


class Sweep:
    """What has finished can be added to the project at any time, however the sweep ends."""

    def __init__(self, project: ProjectData, request: SweepRequest) -> None:
        self._corpus = project.corpus
        self._subset = subset_of(project.corpus, request.groups, request.where)
        self._plan = plan_sweep(
            project.corpus, Training.of(request.settings), request.vary, self._subset
        )
        self._test = read_evaluation_set(request.test) if request.test else None
        self._finished: dict[int, tuple[RunRecord, SweepRow]] = {}  # by index in the plan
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
            self._corpus, self._plan, list(request.vary), executor, progress, self._subset
        )
        with contextlib.closing(outcomes):  # which ends the workers
            for index, run in outcomes:
                if isinstance(run, RunRecord):
                    self._finished[index] = (run, self._row(run))
                else:
                    self.problems.append(str(run))
        self._is_complete = True
        if not self._finished:
            raise StudioError(tr("Every run of the sweep diverged. Choose smaller learning rates."))

    def _row(self, run: RunRecord) -> SweepRow:
        metric = heldout_metric(self._corpus, run)
        row = SweepRow(record.used_settings(run), metric.loss if metric else None)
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

        Even with `force`, a sweep that was cut short never replaces another result.
        """
        for run in self.runs():
            contents.add(run)
        if keep is None or not self._finished:
            return
        if self._is_complete:
            contents.keep_result(self.result(contents), keep, force=force)
        else:
            contents.add_result(self.result(contents).renamed(keep))


def _is_sound(_: Corpus, result: SweepResult) -> bool:
    varied = result.request.vary.keys()
    are_settings = bool(varied) and varied <= Training.specs().keys()
    return are_settings and len(result.findings) == len(result.sources)


def rows_of(contents: ProjectContents, result: SweepResult) -> list[tuple[RunRecord, SweepRow]]:
    """The runs that are still there. A sweep from format 1 did not keep its losses."""
    rows = []
    for source, row in zip(result.sources, result.findings, strict=True):
        run = contents.find(source)
        if not isinstance(run, RunRecord):
            continue
        if row.heldout_loss is None and contents.corpus and run.revision == source.revision:
            metric = heldout_metric(contents.corpus, run)
            row = replace(row, heldout_loss=metric.loss if metric else None)
        rows.append((run, row))
    return rows


def _label(setting: str) -> str:
    return tr(Training.specs()[setting].label)


def table(contents: ProjectContents, result: SweepResult) -> ResultTable:
    varied = list(result.request.vary)
    test = result.request.test
    columns = [tr("Run"), *map(_label, varied), tr("Held-out loss")]
    if test:
        columns.append(file_name(test))
    rows = []
    for run, row in rows_of(contents, result):
        cells = [run.name, *(row.settings.get(name) for name in varied), row.heldout_loss]
        if test:
            cells.append(row.score)
        rows.append(["" if cell is None else cell for cell in cells])
    notes = [] if contents.corpus and len(contents.corpus.heldout) else [tr("Nothing is held out.")]
    planned = math.prod(map(len, result.request.vary.values()))
    if len(rows) < planned:
        notes.append(
            tr("These are {count} of the {planned} runs planned.", count=len(rows), planned=planned)
        )
    return ResultTable(tr("Sweep"), join_sentences(*notes), columns, rows)


def chart(contents: ProjectContents, result: SweepResult, test: str | None = None) -> Chart:
    """The first setting goes across, and the second has a series for each of its values.

    It shows the score on the `test` file, or without one the held-out loss.
    """
    across, *others = result.request.vary
    rows = [row for _, row in rows_of(contents, result) if across in row.settings]
    ticks = sorted({row.settings[across] for row in rows})
    values: dict[str, list[float]] = {}  # by series, for each tick
    for row in rows:
        name = " ".join(f"{_label(other)} {row.settings.get(other)}" for other in others)
        value = row.score if test else row.heldout_loss
        if value is not None:
            line = values.setdefault(name, [math.nan] * len(ticks))
            line[ticks.index(row.settings[across])] = value
    series = [
        Series(name, range(len(ticks)), line, colour, dots=True)
        for colour, (name, line) in enumerate(values.items())
    ]
    title = file_name(test) if test else tr("Held-out loss")
    return Chart(
        title,
        series,
        _label(across),
        title,
        categories=list(map(str, ticks)),
        is_ordered=Training.specs()[across].kind in (int, float),
    )


def _charts(contents: ProjectContents, result: SweepResult) -> list[Chart]:
    return [chart(contents, result, test) for test in dict.fromkeys([None, result.request.test])]


def _value(contents: ProjectContents, result: SweepResult) -> list[dict[str, Any]]:
    return [
        {"run": run.name, "settings": dict(row.settings), "heldout_loss": row.heldout_loss}
        | ({"score": row.score} if result.request.test else {})
        for run, row in rows_of(contents, result)
    ]


def _repeat(_: ProjectContents, result: SweepResult, project: str) -> str:
    request = result.request
    varied = [f"{name}={','.join(map(str, values))}" for name, values in request.vary.items()]
    pinned = {  # their defaults differ between versions
        name: row.settings[name]
        for row in result.findings
        for name in ("model", "add_k")
        if name in row.settings and name not in request.vary
    }
    rest = {"test": request.test, "group": list(request.groups), "where": list(request.where)}
    flags = flags_for({"vary": varied} | pinned | request.settings | rest)
    return command_line("sweep", [project], flags)


KIND = Kind(
    key="sweep",
    title=tr_noop("Sweep"),
    request=SweepRequest,
    findings=list[SweepRow],
    files=("test",),
    is_sound=_is_sound,
    tables=lambda contents, result: [table(contents, result)],
    charts=_charts,
    value=_value,
    repeat=_repeat,
)
