"""Which of a run's findings survive retraining."""

import contextlib
from dataclasses import asdict, dataclass, replace
from typing import Any

from wvstudio.actions import run_selection
from wvstudio.analysis.research import stability
from wvstudio.analysis.research.repeats import MOST_REPEATS
from wvstudio.analysis.research.stability import (
    REPEATS,
    RESAMPLING,
    Finding,
    Probe,
    Stability,
    StabilityRequest,
    is_one_word,
    read_probe,
    written_probe,
)
from wvstudio.analysis.vectors.space import VectorSpace
from wvstudio.charts import Chart, ResultTable, Series
from wvstudio.embeddings import attested
from wvstudio.errors import StudioError
from wvstudio.i18n import join_sentences, tr, tr_noop
from wvstudio.kinds import groups
from wvstudio.kinds.command import Argument, Command, repeat_line
from wvstudio.kinds.job import Job
from wvstudio.kinds.kind import Kind, run_names
from wvstudio.text.documents.selection import narrowed
from wvstudio.text.subset import WHOLE_TEXT
from wvstudio.training.contents import ProjectContents
from wvstudio.training.results import ResultRecord, RunRef
from wvstudio.training.retraining_spec import retrainable

StabilityResult = ResultRecord[StabilityRequest, Stability]


def find(job: Job, request: StabilityRequest) -> StabilityResult:
    # A pretrained model is the same in every repeat, which would make any word look stable.
    run = retrainable(run_selection.learned_source(job.project, request.run)).without_pretrained
    space = run_selection.space_of(job.project, run)
    corpus = job.project.corpus
    subset = narrowed(corpus, run.subset, request.where)
    counts = corpus.training_in(subset).counts
    request = replace(request, probes=tuple(written_probe(space, each) for each in request.probes))
    for probe in request.probes:  # a misspelt word fails now, and not after the retraining
        axis, against = read_probe(replace(space, subset=subset), probe)
        for word in [*axis[0], *axis[1], *against] if request.where else []:
            if word in space.embeddings and not counts[corpus.vocabulary.encode([word])[0]]:
                raise StudioError(
                    tr(
                        "The selected documents do not use “{word}”. Loosen the selection.",
                        word=word,
                    )
                )
    found = stability.check_stability(
        corpus, run, request.repeats, request.resample, job.executor, job.progress, subset
    )
    request = replace(request, run=run.name)
    return ResultRecord("stability", "stability", request, found, (RunRef.of(run),))


def probes_of(result: StabilityResult) -> tuple[Probe, ...]:
    """A check that was made without a word shows the commonest."""
    return result.request.probes or (Probe(attested(result.findings.run).words[0]),)


def _looks(contents: ProjectContents, result: StabilityResult) -> dict[Probe, list[Finding]]:
    corpus, run = contents.require_corpus(), contents.find(result.sources[0])
    subset = run.subset if run else WHOLE_TEXT
    with contextlib.suppress(StudioError):  # a stored result may name a column that is gone
        subset = narrowed(corpus, subset, result.request.where)
    return {probe: result.findings.look(corpus, probe, subset) for probe in probes_of(result)}


def _title(contents: ProjectContents, result: StabilityResult, probe: Probe) -> str:
    return tr("Stability of {words} in {run}", words=probe.word, run=run_names(contents, result))


def table(
    contents: ProjectContents, result: StabilityResult, probe: Probe, findings: list[Finding]
) -> ResultTable:
    run = contents.present_name(result.sources[0])
    axis, _ = read_probe(VectorSpace(run, result.findings.run, contents.corpus), probe)
    if is_one_word(axis):
        about = tr("“Held in” is the share of repeats with the word among the ten nearest.")
    else:
        about = tr("“Held in” is the share of repeats with the word on the same side of the axis.")
    interval = (
        tr("Low and High hold 90% of them.")
        if result.findings.has_quantiles
        else tr("A fresh repeat falls between Low and High nine times in ten.")
    )
    count = tr("Repeats: {count}.", count=result.request.repeats)
    notes = groups.selection_notes(contents, result) + groups.describe_borrowing(contents, result)
    about = join_sentences(count, about, interval, *notes)
    columns = [tr("Word"), tr("Held in, %"), tr("Cosine"), tr("Low"), tr("High")]
    rows = [
        [f.word, round(100 * f.share), round(f.cosine, 3), round(f.low, 3), round(f.high, 3)]
        for f in findings
    ]
    return ResultTable(_title(contents, result, probe), about, columns, rows, of_words=True)


def chart(title: str, result: StabilityResult, findings: list[Finding]) -> Chart:
    series = []
    for name, is_held, colour in (
        (tr("held in half or more"), True, 0),
        (tr("in fewer"), False, 1),
    ):
        own = {-row: each for row, each in enumerate(findings) if (each.share >= 0.5) == is_held}
        cosines = [each.cosine for each in own.values()]
        intervals = [(each.low, each.high) for each in own.values()]
        series.append(
            Series(name, cosines, list(own), colour, dots=True, joined=False, intervals=intervals)
        )
    about = tr("The dot is the run itself, and the line is the 90% interval for a fresh repeat.")
    if result.findings.has_quantiles:
        about = tr("The dot is the run itself, and the line holds 90% of the repeats.")
    elif result.request.where:
        about = tr(
            "The dot is from all the selected documents, and the line is the 90% interval for a fresh repeat."
        )
    rows = [each.word for each in findings]
    return Chart(title, series, tr("Cosine"), about=about, rows=rows)


def _tables(contents: ProjectContents, result: StabilityResult) -> list[ResultTable]:
    return [table(contents, result, *look) for look in _looks(contents, result).items()]


def _charts(contents: ProjectContents, result: StabilityResult) -> list[Chart]:
    looks = _looks(contents, result).items()
    return [chart(_title(contents, result, probe), result, findings) for probe, findings in looks]


def _value(contents: ProjectContents, result: StabilityResult) -> list[dict[str, Any]]:
    return [asdict(each) for findings in _looks(contents, result).values() for each in findings]


def _subject(contents: ProjectContents, result: StabilityResult) -> str:
    return f"{run_names(contents, result)}: {', '.join(probe.word for probe in probes_of(result))}"


def _methods(contents: ProjectContents, result: StabilityResult) -> list[str]:
    is_resampled = result.request.resample == "documents"
    sentence = tr(
        "The model was retrained {count} times, each with a new seed, on {text}.",
        count=result.request.repeats,
        text=tr("a bootstrap sample of the documents") if is_resampled else tr("the same text"),
    )
    interval = (
        tr("The intervals are the 5% and 95% quantiles of the repeats.")
        if result.findings.has_quantiles
        else tr("The intervals are 90% prediction intervals for a fresh repeat, from Student's t.")
    )
    sentences = [
        groups.describe_corpus(contents.require_corpus()),
        groups.describe_vectors(contents, result),
        *groups.selection_notes(contents, result),
    ]
    if result.request.where:
        sentences.append(tr("All figures are from retraining on those documents alone."))
    return [*sentences, sentence, interval]


@dataclass(frozen=True)
class _OneProbe:
    """The command looks at one word, where a result may have several."""

    word: str
    run: str | None = None
    repeats: int = REPEATS
    resample: str = "documents"
    against: str = ""
    where: tuple[str, ...] = ()


def _find_one(job: Job, given: _OneProbe) -> StabilityResult:
    probe = Probe(given.word, given.against)
    request = StabilityRequest((probe,), given.run, given.repeats, given.resample, given.where)
    return find(job, request)


def _repeat(_: ProjectContents, result: StabilityResult, project: str) -> str:
    shared = (result.request.run, result.request.repeats, result.request.resample)
    where = result.request.where
    requests = [_OneProbe(each.word, *shared, each.against, where) for each in probes_of(result)]
    return "\n".join(repeat_line(_COMMAND, project, each) for each in requests)


_COMMAND = Command(
    "stability",
    "Which of a word's neighbours survive retraining.",
    _OneProbe,
    _find_one,
    positional=["word"],
    described={
        "repeats": Argument("How often to retrain.", bounds=(2, MOST_REPEATS), is_pinned=True),
        "resample": Argument("What changes between repeats.", choices=RESAMPLING, is_pinned=True),
        "against": Argument("Look at these words, wildcards, phrases or lists.", "WORDS"),
    },
    retrains=True,
)
KIND = Kind(
    key="stability",
    title=tr_noop("Stability"),
    tab="words",
    request=StabilityRequest,
    findings=Stability,
    is_sound=lambda _, result: result.findings.repeats and len(result.sources) == 1,
    command=_COMMAND,
    tables=_tables,
    charts=_charts,
    subject=_subject,
    methods=_methods,
    value=_value,
    repeat=_repeat,
)
