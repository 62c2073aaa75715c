"""One word over time, or across any groups of documents."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace

import numpy as np

from wvstudio.analysis.asking import hits
from wvstudio.analysis.asking.questions import why_missing
from wvstudio.analysis.asking.stored_lines import LineLocator
from wvstudio.analysis.change import trend
from wvstudio.analysis.change.in_groups import RESAMPLES
from wvstudio.analysis.change.permutation import FEWEST_OCCURRENCES, FEWEST_UNITS
from wvstudio.analysis.change.ranking import ChangeRequest
from wvstudio.analysis.change.trend import Period, Trend, TrendRequest
from wvstudio.charts import Chart, Estimate, Quotation, ResultTable, Series, estimates, rounded
from wvstudio.errors import StudioError
from wvstudio.i18n import tr, tr_noop
from wvstudio.kinds import change, groups
from wvstudio.kinds.command import Argument, Command
from wvstudio.kinds.job import Job
from wvstudio.kinds.kind import Kind
from wvstudio.text.corpus import Corpus
from wvstudio.training.contents import ProjectContents
from wvstudio.training.results import AnyResult, ResultRecord

TrendResult = ResultRecord[TrendRequest, Trend]


def find(job: Job, request: TrendRequest, between: Sequence[str] = ()) -> TrendResult:
    """`between` names two groups, to look only at those."""
    corpus = job.project.corpus
    grouped = groups.grouping_of(corpus, between, request)
    if set(request.word) & set("*?＊？"):
        raise StudioError(tr("A trend follows one word or phrase. Leave the wildcard out."))
    found_hits = hits.find_hits(corpus, request.word)
    if not len(found_hits.places):
        raise StudioError(why_missing(corpus, corpus.spelling(request.word)))
    space, request, sources = groups.shared_space(job, request)
    against = map(space.word, groups.expand_lists(job.project, request.against))
    request = replace(
        request.with_selection(grouped.selection),
        word=request.word.strip(),
        against=tuple(dict.fromkeys(against)),
    )
    found = trend.find_trend(
        corpus, space.text_embeddings, grouped, found_hits, request, job.progress
    )
    return ResultRecord(f"{request.word} ({grouped.column})", "trend", request, found, sources)


def between_sides(job: Job, changes: change.ChangeResult, word: str) -> TrendResult:
    """A ranked word's use in the two groups between which it was tested."""
    asked = changes.request
    run = job.contents.present_name(changes.sources[0]) if changes.sources else None
    sides = next(each.groups for each in changes.findings.words if each.word == word)
    return find(job, TrendRequest(word, (), run, asked.svd, asked.seed, **asked.selection), sides)


def _is_sound(_: Corpus, result: TrendResult) -> bool:
    found = result.findings
    return bool(found.periods) and len(found.map_words) == len(found.map_points)


def periods_of(corpus: Corpus, result: TrendResult) -> list[Period]:
    """With each quotation under the present id and label of its document."""
    locator = LineLocator(corpus, result.request.by if result.request.has_periods else None)
    periods = result.findings.periods
    return [replace(each, lines=list(map(locator.located, each.lines))) for each in periods]


def _subject(_: ProjectContents, result: TrendResult) -> str:
    return tr("“{word}” by {column}", word=result.request.word, column=result.request.by)


def period_table(contents: ProjectContents, result: TrendResult) -> ResultTable:
    found = result.findings
    sentences = []
    if found.evidenced:
        sentences.append(
            tr(
                "Distance is from {period}, less what chance gives. The 95% intervals are cautious: p is the test of a change.",
                period=found.evidenced[0].group,
            )
        )
    if thin := [each.group for each in found.periods if each.distance is None]:
        sentences.append(
            tr(
                "Too little evidence in {periods}: it takes {count} occurrences in {units} documents or blocks.",
                periods=", ".join(thin[:8]) + "…" * (len(thin) > 8),
                count=FEWEST_OCCURRENCES,
                units=FEWEST_UNITS,
            )
        )
    columns = [result.request.by or "", tr("Count"), tr("Distance"), "p", tr("Neighbours")]
    rows = [
        [
            each.group,
            each.count,
            rounded(each.distance),
            "" if each.p is None else each.p,
            tr("too little evidence") if each.distance is None else ", ".join(each.neighbours),
        ]
        for each in found.periods
    ]
    sentences += groups.selection_notes(contents, result)
    sentences += groups.unit_notes(result) + groups.import_notes(contents, result)
    return ResultTable(_subject(contents, result), " ".join(sentences), columns, rows, wraps=True)


def _measures(result: TrendResult) -> dict[str, dict[str, list[Estimate]]]:
    """An estimate for each period, by the title of its chart and the name of its series."""
    periods = result.findings.periods
    first = (result.findings.evidenced or periods)[0]
    rates = [(each.per_million, each.per_million_low, each.per_million_high) for each in periods]
    distances = [(each.distance, each.distance_low, each.distance_high) for each in periods]
    similar: dict[str, list[Estimate]] = {word: [] for word in result.request.against}
    for period in periods:
        found = {each.word: (each.cosine, each.low, each.high) for each in period.similarities}
        for word, values in similar.items():
            values.append(found.get(word, (None, None, None)))
    return {
        tr("Per million words"): {"": list(rates)},
        tr("Distance from {group}", group=first.group): {"": distances},
        tr("Similarity"): similar,
    }


def interval_table(result: TrendResult) -> ResultTable:
    """The numbers behind its charts."""
    columns = [result.request.by or ""]
    rows: list[list[object]] = [[each.group] for each in result.findings.periods]
    for title, series in _measures(result).items():
        for word, values in series.items():
            name = tr("Like “{word}”", word=word) if word else title
            columns += [name, tr("{name}, low", name=name), tr("{name}, high", name=name)]
            for row, estimate in zip(rows, values, strict=True):
                row += map(rounded, estimate)
    return ResultTable(tr("Intervals"), "", columns, rows)


def quotation_table(corpus: Corpus, result: TrendResult) -> ResultTable:
    quoted = [(period, line) for period in periods_of(corpus, result) for line in period.lines]
    rows = [
        [period.group, line.document, Quotation(line.left, line.match, line.right)]
        for period, line in quoted
    ]
    about = tr("The sentences that best show its use in each period or group.")
    columns = [result.request.by or "", tr("Document"), tr("Sentence")]
    quoted_at = [(line.id, line.position) for _, line in quoted]
    return ResultTable(tr("Quotations"), about, columns, rows, wraps=True, quoted_at=quoted_at)


def _tables(contents: ProjectContents, result: TrendResult) -> list[ResultTable]:
    quotations = quotation_table(contents.require_corpus(), result)
    return [period_table(contents, result), interval_table(result), quotations]


def measure_charts(contents: ProjectContents, result: TrendResult) -> list[Chart]:
    is_ordered = groups.are_ordered(contents, result)
    return [
        Chart(
            title,
            [estimates(name, series[name], number) for number, name in enumerate(series)],
            y_title=title,
            about=tr("The bars are 95% intervals."),
            categories=[each.group for each in result.findings.periods],
            is_ordered=is_ordered,
            from_zero=True,
        )
        for title, series in _measures(result).items()
        if series
    ]


def path_chart(contents: ProjectContents, result: TrendResult) -> Chart:
    found = result.findings
    word = result.request.word
    x, y = np.array(found.map_points).reshape(-1, 2).T
    path, near = slice(len(found.evidenced)), slice(len(found.evidenced), None)
    series = [
        Series(
            _subject(contents, result),
            x[path],
            y[path],
            1,
            dots=True,
            joined=groups.are_ordered(contents, result),
            labels=found.map_words[path],
        ),
        Series("", x[near], y[near], 0, dots=True, joined=False, labels=found.map_words[near]),
    ]
    about = tr("“{word}” among its neighbours, by PCA.", word=word)
    return Chart(tr("Among its neighbours"), series, about=about, has_axes=False)


def _methods(contents: ProjectContents, result: TrendResult) -> list[str]:
    rest = tr(
        "Each p is from up to {shuffles:,} shuffles, and is not corrected for the number of periods. Distances are "
        "cosine distances less their mean under shuffling, with jackknife intervals. Neighbours and similarities use "
        "à la carte vectors (Khodak et al. 2018), with intervals from {resamples} resamples of the {units}.",
        shuffles=trend.SHUFFLES,
        units=groups.describe_units(result),
        resamples=RESAMPLES,
    )
    return [
        groups.describe_groups(contents, result),
        groups.describe_vectors(contents, result),
        groups.describe_test(result),
        rest,
    ]


@dataclass(frozen=True)
class _AnyWord(TrendRequest):
    """Of the command, which without a word gives a result of the kind `change`."""

    word: str | None = None  # type: ignore[assignment]


def _trend(job: Job, given: _AnyWord) -> AnyResult:
    if given.word is not None:
        if job.top is not None:
            raise StudioError(
                tr("--top is for ranking all words. Leave out either it or the word.")
            )
        return find(job, TrendRequest(**asdict(given)))
    if given.against:
        raise StudioError(tr("--against needs a word to follow. Give one, or leave it out."))
    return change.find(job, ChangeRequest((), given.run, given.svd, given.seed, **given.selection))


KIND = Kind(
    key="trend",
    title=tr_noop("By period or group"),
    tab="words",
    request=TrendRequest,
    findings=Trend,
    is_sound=_is_sound,
    command=Command(
        "trend",
        "A word's use over time, or the words that changed most.",
        _AnyWord,
        _trend,
        positional=["word"],
        described={
            "word": Argument("Without it, all words are ranked."),
            "against": Argument("Measure its similarity to these.", "WORDS"),
        },
        takes_top=True,
    ),
    tables=_tables,
    charts=lambda *shown: [*measure_charts(*shown), path_chart(*shown)],
    subject=_subject,
    methods=_methods,
    value=lambda contents, result: [
        asdict(each) | {"lines": [line.as_value() for line in each.lines]}
        for each in periods_of(contents.require_corpus(), result)
    ],
    cautions=groups.block_cautions,
)
