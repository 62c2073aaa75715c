"""The scoreboard: all runs fill the same blanks."""

import math
import os
from dataclasses import asdict, dataclass, replace

from wvstudio.analysis.asking import gaps
from wvstudio.analysis.asking.gaps import Score, Scoreboard
from wvstudio.charts import ResultTable, rounded
from wvstudio.errors import MissingModelError, StudioError
from wvstudio.i18n import join_sentences, tr, tr_noop
from wvstudio.kinds.command import Argument, Command
from wvstudio.kinds.job import Job
from wvstudio.kinds.kind import Kind
from wvstudio.text.corpus import Corpus
from wvstudio.text.documents.selection import describe_selection, subset_of
from wvstudio.text.reading.building import read_like
from wvstudio.text.sources.files import file_name
from wvstudio.training.contents import ProjectContents
from wvstudio.training.results import ResultRecord, RunRef
from wvstudio.training.run import RunRecord


@dataclass(frozen=True)
class GapsRequest:
    text: str | None = None  # a file to score on; by default the held-out text
    encoding: str | None = None  # of that file; by default it is detected
    where: tuple[str, ...] = ()  # only the held-out text of these documents


GapsResult = ResultRecord[GapsRequest, Scoreboard]


def _able_to_answer(job: Job) -> list[RunRecord]:
    """A run that lacks its pretrained model is left out, with a note."""
    able = []
    for run in job.project.listed():
        try:
            if run.predictor.asks_pretrained:
                run.predictor.prepare(lambda: job.progress(0.0))
            able.append(run)
        except MissingModelError as error:
            job.warn([tr("{run} is left out. {reason}", run=run.name, reason=error)])
    return [run for run in able if run.predictor.fills_blanks]


def find(job: Job, request: GapsRequest) -> GapsResult:
    project = job.project
    passages = None
    if request.where and (request.text or isinstance(project.corpus.settings.heldout, str)):
        raise StudioError(
            tr(
                "A selection is of the project's documents, and a separate text has none of them. Leave it out."
            )
        )
    subset = subset_of(project.corpus, where=request.where)
    if request.text is not None:
        is_needed = any(run.predictor.asks_pretrained for run in project.runs)
        passages, notes = read_like(
            project.corpus, [request.text], request.encoding, as_written=is_needed
        )
        job.warn(notes)
        request = replace(request, text=os.path.abspath(request.text))
    elif request.encoding is not None:
        raise StudioError(tr("An encoding needs a text to read. Give one, or leave it out."))
    runs = _able_to_answer(job)
    found = gaps.scoreboard(project.corpus, runs, passages, job.progress, subset=subset)
    sources = tuple(map(RunRef.of, runs))
    return ResultRecord("scoreboard", "gaps", request, found, sources, needs_every_source=False)


def _is_sound(_: Corpus, result: GapsResult) -> bool:
    found = result.findings
    return all(each.sides in ("", "left", "both") for each in found.scores) and all(
        len(each.guesses) == len(each.probabilities) == len(found.scores)
        for each in found.disagreements
    )


def scores_of(contents: ProjectContents, result: GapsResult) -> dict[int, Score]:
    """The rows whose runs are still there, under their present names, by index in the findings."""
    names = {each.name: found.name for each in result.sources if (found := contents.find(each))}
    return {
        index: replace(score, run=names[score.run])
        for index, score in enumerate(result.findings.scores)
        if score.run in names
    }


def _score_table(scores: list[Score], text: str | None) -> ResultTable:
    about = gaps.about_blanks(scores[0].tokens if scores else 0, file_name(text or ""))
    if any(each.loss == math.inf for each in scores):
        about = join_sentences(
            about, tr("It is infinite for a run that gave some true word probability 0.")
        )
    columns = [tr("Run"), tr("Loss on blanks"), tr("First guess, %"), tr("Top five, %")]
    rows = [
        [each.label, rounded(each.loss, 2), round(100 * each.first, 1), round(100 * each.top5, 1)]
        for each in scores
    ]
    return ResultTable(tr("Scoreboard"), about, columns, rows)


def _cautions(result: GapsResult) -> list[str]:
    return [tr(gaps.ABOUT_PRETRAINING)] if result.findings.has_pretrained else []


def _tables(contents: ProjectContents, result: GapsResult) -> list[ResultTable]:
    scores = scores_of(contents, result)
    ranked = sorted(scores, key=lambda index: -scores[index].first)
    tables = [_score_table([scores[index] for index in ranked], result.request.text)]
    notes = describe_selection(contents.require_corpus(), result.request.where)
    about = join_sentences(tables[0].about, *_cautions(result), *notes)
    tables[0] = replace(tables[0], about=about)
    if len(ranked) > 1:
        first, second = ranked[:2]
        names = [scores[first].label, scores[second].label]
        tables.append(result.findings.disagreement_table(first, second, names))
    return tables


KIND = Kind(
    key="gaps",
    title=tr_noop("Scoreboard"),
    request=GapsRequest,
    findings=Scoreboard,
    files=("text",),
    is_sound=_is_sound,
    command=Command(
        "gaps",
        "Score all runs on filling the same blanks.",
        GapsRequest,
        find,
        positional=["text"],
        described={
            "text": Argument("By default the held-out text."),
            "encoding": Argument("That text's encoding; detected by default."),
        },
    ),
    tables=_tables,
    cautions=_cautions,
    value=lambda contents, result: [asdict(each) for each in scores_of(contents, result).values()],
)
