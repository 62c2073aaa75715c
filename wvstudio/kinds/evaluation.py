"""A score on a similarity or analogy file."""

import os
from dataclasses import replace
from typing import Any

from wvstudio.actions import record, run_selection
from wvstudio.analysis.research.evaluation import Evaluation, EvaluationRequest, evaluate
from wvstudio.charts import ResultTable, rounded
from wvstudio.i18n import join_sentences, tr, tr_noop
from wvstudio.kinds.command import Command
from wvstudio.kinds.job import Job
from wvstudio.kinds.kind import Kind
from wvstudio.storage.vectors.evaluation_files import read_evaluation_set
from wvstudio.text.sources.files import file_name
from wvstudio.training.contents import ProjectContents
from wvstudio.training.results import ResultRecord, RunRef

EvaluationResult = ResultRecord[EvaluationRequest, Evaluation]


def find(job: Job, request: EvaluationRequest) -> EvaluationResult:
    test = read_evaluation_set(request.test)
    source = run_selection.vector_source(job.contents, request.run)
    space = run_selection.space_of(job.contents, source, request.vectors, job.progress)
    found = evaluate(space.embeddings, test, request.limit, job.progress)
    request = replace(request, test=os.path.abspath(request.test), run=source.name)
    return ResultRecord("evaluation", "evaluation", request, found, (RunRef.of(source),))


def _subject(contents: ProjectContents, result: EvaluationResult) -> str:
    return f"{contents.present_name(result.sources[0])}: {file_name(result.request.test)}"


def _tables(contents: ProjectContents, result: EvaluationResult) -> list[ResultTable]:
    found = result.findings
    columns = [tr("Section"), tr("Score"), tr("Covered"), tr("Total")]
    rows = [[name, rounded(value), *counts] for name, value, *counts in found.sections]
    misses = tr("The worst misses")
    notes = record.borrowing_notes(contents.find(result.sources[0]), result.request.vectors)
    about = join_sentences(found.summary, *notes)
    return [
        ResultTable(_subject(contents, result), about, columns, rows),
        ResultTable(misses, "", [misses, tr("Expected"), tr("Found")], found.misses),
    ]


def _value(_: ProjectContents, result: EvaluationResult) -> dict[str, Any]:
    found = result.findings
    keys = ("kind", "value", "covered", "total", "low", "high")
    columns = ("name", "value", "covered", "total")
    sections = [dict(zip(columns, each, strict=True)) for each in found.sections]
    return {key: getattr(found, key) for key in keys} | {"sections": sections}


KIND = Kind(
    key="evaluation",
    title=tr_noop("Evaluation"),
    request=EvaluationRequest,
    findings=Evaluation,
    files=("test",),
    is_sound=lambda _, result: len(result.sources) == 1,
    command=Command(
        "evaluate",
        "Score vectors on a similarity or analogy file.",
        EvaluationRequest,
        find,
        positional=["test"],
        takes_vector_file=True,
    ),
    tables=_tables,
    subject=_subject,
    value=_value,
)
