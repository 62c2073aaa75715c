"""Checks of runs and vectors: gaps, evaluation, stability, comparison and choosing n."""

import os
from dataclasses import replace

from wvstudio.actions import run_selection
from wvstudio.actions.groups import GROUP_PREFIX
from wvstudio.analysis.asking import gaps
from wvstudio.analysis.research import choosing_n, comparison, evaluation, stability
from wvstudio.analysis.research.choosing_n import OrdersRequest
from wvstudio.analysis.research.comparison import ComparisonRequest, Side
from wvstudio.analysis.research.evaluation import EvaluationRequest
from wvstudio.analysis.research.executors import ExecutorConfig
from wvstudio.analysis.research.kinds import (
    ComparisonResult,
    EvaluationResult,
    GapsRequest,
    GapsResult,
    OrdersResult,
    StabilityResult,
)
from wvstudio.analysis.research.repeats import MOST_REPEATS
from wvstudio.analysis.research.stability import RESAMPLING, StabilityRequest
from wvstudio.arguments import optional_limit, whole_number, wrong_value
from wvstudio.common import Progress, no_progress
from wvstudio.errors import StudioError
from wvstudio.i18n import tr
from wvstudio.settings import Training
from wvstudio.storage.vectors.evaluation_files import read_evaluation_set
from wvstudio.text.grouping import known_groups
from wvstudio.text.reading.building import read_like
from wvstudio.training.contents import ProjectContents
from wvstudio.training.imported import ImportedVectors
from wvstudio.training.project import ProjectData
from wvstudio.training.results import ResultRecord, RunRef
from wvstudio.training.retraining_spec import RetrainingSpec
from wvstudio.training.run import RunRecord


def score_gaps(
    project: ProjectData,
    request: GapsRequest,
    progress: Progress = no_progress,
) -> tuple[GapsResult, list[str]]:
    """The scoreboard of all runs that fill a blank, and what reading another text found."""
    passages = None
    notes: list[str] = []
    if request.text is not None:
        passages, notes = read_like(project.corpus, [request.text], request.encoding)
        request = replace(request, text=os.path.abspath(request.text))
    elif request.encoding is not None:
        raise StudioError(tr("An encoding needs a text to read. Give one, or leave it out."))
    runs = [run for run in project.listed() if run.predictor.fills_blanks]
    found = gaps.scoreboard(project.corpus, runs, passages, progress)
    sources = tuple(map(RunRef.of, runs))
    return ResultRecord(
        "scoreboard", "gaps", request, found, sources, needs_every_source=False
    ), notes


def evaluate(
    contents: ProjectContents, request: EvaluationRequest, progress: Progress = no_progress
) -> EvaluationResult:
    test = read_evaluation_set(request.test)
    source = run_selection.vector_source(contents, request.run)
    space = run_selection.space_of(contents, source, request.vectors, progress)
    limit = optional_limit(request.limit)
    found = evaluation.evaluate(space.embeddings, test, limit, progress)
    settled = replace(request, test=os.path.abspath(request.test), run=source.name, limit=limit)
    return ResultRecord("evaluation", "evaluation", settled, found, (RunRef.of(source),))


def check_stability(
    project: ProjectData,
    request: StabilityRequest,
    executor: ExecutorConfig,
    progress: Progress = no_progress,
) -> StabilityResult:
    request = replace(request, repeats=whole_number("repeats", request.repeats, 2, MOST_REPEATS))
    if request.resample not in RESAMPLING:
        allowed = tr("one of: {choices}", choices=", ".join(RESAMPLING))
        raise wrong_value("resample", request.resample, allowed)
    run = run_selection.vector_run(project, request.run)
    space = run_selection.space_of(project, run)
    for probe in request.probes:  # a misspelt word fails now, and not after the retraining
        stability.read_probe(space, probe)
    found = stability.check_stability(
        project.corpus, run, request.repeats, request.resample, executor, progress
    )
    return ResultRecord(
        "stability", "stability", replace(request, run=run.name), found, (RunRef.of(run),)
    )


def group_named(project: ProjectData, name: str) -> str | None:
    """The group that a side of a comparison means. A run of the same name comes first."""
    if name in project.names:
        return None
    spellings = (name, name.removeprefix(GROUP_PREFIX))
    return next((each for each in spellings if each in project.corpus.groups), None)


def no_such_side(project: ProjectData, name: str) -> str:
    known = "; ".join(filter(None, [", ".join(project.names), known_groups(project.corpus)]))
    return tr("“{name}” is no run or group ({known}).", name=name, known=known)


def compare(
    project: ProjectData,
    request: ComparisonRequest,
    executor: ExecutorConfig,
    progress: Progress = no_progress,
) -> ComparisonResult:
    request = replace(request, seed=whole_number("seed", request.seed, 0))
    sides = []
    sources: list[RunRecord | ImportedVectors] = []
    template = None  # the run whose settings the groups are trained with
    for name in (request.first, request.second):
        if (group := group_named(project, name)) is not None:
            template = run_selection.vector_run(project, request.run)
            sources.append(template)
            sides.append(Side(group, None, RetrainingSpec.of(template), (group,)))
        elif name not in project.names:
            raise StudioError(no_such_side(project, name))
        elif isinstance(source := project.named(name), RunRecord):
            sources.append(source)
            sides.append(Side.of_run(source))
        else:
            sources.append(source)
            sides.append(Side(name, run_selection.space_of(project, source).embeddings))
    found = comparison.compare(project.corpus, sides[0], sides[1], executor, progress, request.seed)
    settled = replace(request, run=template.name if template else None)
    distinct = tuple(dict.fromkeys(map(RunRef.of, sources)))
    return ResultRecord("comparison", "comparison", settled, found, distinct)


def compare_orders(
    project: ProjectData, request: OrdersRequest, progress: Progress = no_progress
) -> OrdersResult:
    add_k = float(Training.of({"add_k": request.add_k}).add_k)
    found = choosing_n.compare_orders(project.corpus, progress, add_k)
    return ResultRecord("orders", "orders", OrdersRequest(add_k), found, ())
