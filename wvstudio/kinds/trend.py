"""Words over time, or across any groups of documents."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any

import numpy as np

from wvstudio.analysis.asking import concepts, hits
from wvstudio.analysis.asking.stored_lines import LineLocator
from wvstudio.analysis.change import distinctive, intervals, trend
from wvstudio.analysis.change.cells import Cells
from wvstudio.analysis.change.in_groups import RESAMPLES
from wvstudio.analysis.change.permutation import FEWEST_OCCURRENCES, FEWEST_UNITS
from wvstudio.analysis.change.ranking import ChangeRequest
from wvstudio.analysis.change.trend import Period, Trend, TrendRequest
from wvstudio.analysis.vectors.concept_vectors import concept_vector
from wvstudio.charts import Chart, Estimate, Quotation, ResultTable, Series, estimates, rounded
from wvstudio.errors import StudioError
from wvstudio.i18n import join_sentences, tr, tr_noop
from wvstudio.kinds import change, groups
from wvstudio.kinds.command import Argument, Command
from wvstudio.kinds.job import Job
from wvstudio.kinds.kind import Kind
from wvstudio.text.corpus import Corpus
from wvstudio.training.contents import ProjectContents
from wvstudio.training.project import ProjectData
from wvstudio.training.results import AnyResult, ResultRecord

TrendResult = ResultRecord[TrendRequest, Trend]

_MOST_SERIES = 24  # so many differ in their colour or their mark
_MOST_NAMED = 8  # periods, in a sentence


def find(job: Job, request: TrendRequest, between: Sequence[str] = ()) -> TrendResult:
    """`between` names two groups, to look only at those."""
    project = job.project
    corpus = project.corpus
    cells = Cells.of(corpus, groups.grouping_of(corpus, between, request), request.split)
    wanted = concepts.parse_concepts(corpus, project.word_lists, request.word)
    if (count := len(wanted) * len(set(cells.series))) > _MOST_SERIES:
        raise StudioError(
            tr(
                "That would be {count:,} lines, and a chart holds {most}. Select fewer documents, or pool them into groups.",
                count=count,
                most=_MOST_SERIES,
            )
        )
    baseline = _baseline(cells, request.baseline)
    found_hits = [hits.required_hits(corpus, each) for each in wanted]
    space, request, sources = groups.shared_space(job, request)
    targets = list(_targets(project, request.against))
    against = {each.name: concept_vector(corpus, space, each) for each in targets}
    request = replace(
        request.with_selection(cells.grouping.selection),
        word=request.word.strip(),
        split=cells.split,
        baseline=baseline,
    )
    found = trend.find_trend(
        corpus, space.text_embeddings, cells, found_hits, against, request, job.progress
    )
    tallies = (hits.concept_hits(corpus, each).tally for each in targets)
    found = replace(found, against=[each for each in tallies if each])
    name = " ".join(request.word.split())[:100]
    columns = ", ".join(filter(None, [request.by, request.split]))
    return ResultRecord(f"{name} ({columns})", "trend", request, found, sources)


def _baseline(cells: Cells, typed: str | None) -> str | None:
    if not typed:
        return None
    spellings = {name.replace("–", "-").casefold(): name for name in cells.order}
    name = typed if typed in cells.order else spellings.get(typed.replace("–", "-").casefold())
    if name is None:
        raise StudioError(
            tr(
                "The baseline “{name}” is none of the groups. Choose one of: {groups}.",
                name=typed,
                groups=_few(cells.order, 30),
            )
        )
    return name


def _targets(project: ProjectData, given: Sequence[str]) -> Iterator[concepts.Concept]:
    """Words that the text never has together are taken apart."""
    for typed in given:
        concept = concepts.parse_concept(project.corpus, project.word_lists, typed)
        is_phrase = concept.members == (typed,) and len(typed.split()) > 1
        if is_phrase and not len(hits.concept_hits(project.corpus, concept).places):
            yield from _targets(project, typed.split())
        else:
            yield concept


def between_sides(job: Job, compared: AnyResult, word: str) -> TrendResult:
    """The use of a word, a phrase or a list on the two sides of a comparison or of keywords.

    A side has neighbours only if they are sound.
    """
    asked = compared.request
    project = job.project
    ranked = (each for each in compared.findings.words if each.word == word)
    sides = getattr(next(ranked, None), "groups", asked.groups)
    if not sides:
        names = groups.grouping_of(project.corpus, (), asked).names
        sides = (names[0], names[-1])
    if word in project.corpus.vocabulary.ids:
        word = concepts.literal(word, project.word_lists)
    run = job.contents.present_name(compared.sources[0]) if compared.sources else None
    svd, borrowed = getattr(asked, "svd", False), getattr(asked, "borrowed", False)
    request = TrendRequest(word, (), run, svd, asked.seed, borrowed=borrowed)
    result = find(job, request.with_selection(asked), sides)
    periods = [
        each if each.count >= distinctive.FEWEST_FOR_SOUND else replace(each, neighbours=[])
        for each in result.findings.periods
    ]
    return replace(result, findings=replace(result.findings, periods=periods))


def _is_sound(corpus: Corpus, result: TrendResult) -> bool:
    found = result.findings
    positions = [line.position or 0 for each in found.periods for line in each.lines]
    return (
        bool(found.periods)
        and len(found.map_words) == len(found.map_points)
        and all(0 <= position < corpus.word_count for position in positions)
    )


def periods_of(corpus: Corpus, result: TrendResult) -> list[Period]:
    """With each quotation under the present id and label of its document."""
    locator = LineLocator(corpus, result.request.by if result.request.has_periods else None)
    periods = result.findings.periods
    return [replace(each, lines=list(map(locator.located, each.lines))) for each in periods]


def _value(contents: ProjectContents, result: TrendResult) -> list[dict[str, Any]]:
    rows = []
    for period in periods_of(contents.require_corpus(), result):
        row = asdict(period) | {"lines": [line.as_value() for line in period.lines]}
        rows.append({key: row[key] for key in row if row[key] or key not in ("series", "word")})
    return rows


def _subject(_: ProjectContents, result: TrendResult) -> str:
    request = result.request
    if request.split:
        return tr(
            "“{word}” by {column} and {split}",
            word=request.word,
            column=request.by,
            split=request.split,
        )
    return tr("“{word}” by {column}", word=request.word, column=request.by)


def _few(names: Sequence[str], most: int = _MOST_NAMED) -> str:
    return ", ".join(names[:most]) + "…" * (len(names) > most)


def _key_columns(result: TrendResult) -> list[str]:
    """Those that say which row is which."""
    words = [tr("Word")] * bool(result.findings.periods[0].word)
    return [*words, *filter(None, [result.request.split]), result.request.by or ""]


def _keys(period: Period) -> list[str]:
    return [*filter(None, [period.word, period.series]), period.group]


def _baseline_notes(result: TrendResult) -> list[str]:
    baselines = [each for each in result.findings.periods if each.is_baseline]
    if not baselines:
        return []
    names = [each.group for each in baselines]
    wanted = result.request.baseline
    usual = wanted if wanted in names else max(names, key=names.count)
    notes = [tr("Distance is from {period}, less what chance gives.", period=usual)]
    if wanted and wanted != usual:
        notes.append(tr("{period} has too little evidence to be the baseline.", period=wanted))
    notes += [
        tr("For {series} it is from {period}.", series=each.series_name, period=each.group)
        for each in baselines
        if each.group != usual
    ]
    return notes


def _test_notes(found: Trend) -> list[str]:
    if found.tests is None:
        told = tr(
            "The 95% intervals are cautious: p is the test of a change. It is not corrected for the number of periods."
        )
        return [told] * bool(found.evidenced)
    told = tr(
        "p and the intervals of distance are corrected for the number of tests ({count:,}). An interval is above 0 exactly when p < 0.05.",
        count=found.tests,
    )
    return [told] * bool(found.tests)


def _counted_notes(found: Trend) -> list[str]:
    tallies = found.tallies + found.against
    return [sentence for each in tallies for sentence in hits.describe_tally(each)]


def _neighbours_cell(period: Period) -> str:
    if period.distance is None:
        return tr("too little evidence")
    if not period.neighbours:
        return tr("too few occurrences")
    others = ", ".join(word for word in period.neighbours if word not in period.distinctive)
    is_sound = period.count >= distinctive.FEWEST_FOR_SOUND
    return others if is_sound else tr("perhaps by chance: {words}", words=others)


def period_table(contents: ProjectContents, result: TrendResult) -> ResultTable:
    found = result.findings
    sentences = _counted_notes(found) + _baseline_notes(result) + _test_notes(found)
    if thin := [" ".join(_keys(each)) for each in found.periods if each.distance is None]:
        sentences.append(
            tr(
                "Too little evidence in {periods}: it takes {count} occurrences in {units} units.",
                periods=_few(thin),
                count=FEWEST_OCCURRENCES,
                units=FEWEST_UNITS,
            )
        )
    sentences += groups.all_notes(contents, result)
    has_distinctive = any(each.distinctive for each in found.periods)
    if has_distinctive:
        sentences.append(
            tr("Distinctive neighbours are leads, not findings: chance gives some too.")
        )
    near = [tr("Distinctive neighbours"), tr("Other neighbours")]
    columns = [*_key_columns(result), tr("Count"), tr("Distance"), "p"]
    columns += near if has_distinctive else [tr("Neighbours")]
    rows = [
        [
            *_keys(each),
            each.count,
            rounded(each.distance),
            "" if each.p is None else each.p,
            *[", ".join(each.distinctive)] * has_distinctive,
            _neighbours_cell(each),
        ]
        for each in found.periods
    ]
    return ResultTable(
        _subject(contents, result), join_sentences(*sentences), columns, rows, wraps=True
    )


Measure = Callable[[Period], Estimate]
_NO_ESTIMATE = (None, None, None)


def _rate(period: Period) -> Estimate:
    return period.per_million, period.per_million_low, period.per_million_high


def _distance(period: Period) -> Estimate:
    return period.distance, period.distance_low, period.distance_high


def _distance_title(found: Trend) -> str:
    names = {each.group for each in found.periods if each.is_baseline}
    if len(names) == 1:
        return tr("Distance from {group}", group=names.pop())
    return tr("Distance from the baseline")


def _similarities(found: Trend) -> dict[str, Measure]:
    def to(word: str) -> Measure:
        return lambda period: next(
            (
                (each.cosine, each.low, each.high)
                for each in period.similarities
                if each.word == word
            ),
            _NO_ESTIMATE,
        )

    return {each.word: to(each.word) for period in found.periods for each in period.similarities}


def interval_table(result: TrendResult) -> ResultTable:
    """The numbers behind its charts."""
    found = result.findings
    measures = {tr("Per million words"): _rate, _distance_title(found): _distance} | {
        tr("Like “{word}”", word=word): measure for word, measure in _similarities(found).items()
    }
    columns = _key_columns(result)
    rows: list[list[object]] = [[*_keys(each)] for each in found.periods]
    for name, measure in measures.items():
        columns += [name, tr("{name}, low", name=name), tr("{name}, high", name=name)]
        for row, period in zip(rows, found.periods, strict=True):
            row += ["" if value is None else value for value in measure(period)]
    return ResultTable(tr("Intervals"), "", columns, rows)


def quotation_table(corpus: Corpus, result: TrendResult) -> ResultTable:
    quoted = [(period, line) for period in periods_of(corpus, result) for line in period.lines]
    rows = [
        [*_keys(period), line.document, Quotation(line.left, line.match, line.right)]
        for period, line in quoted
    ]
    about = tr("The sentences that best show its use in each period or group.")
    columns = [*_key_columns(result), tr("Document"), tr("Sentence")]
    quoted_at = [(line.id, line.position) for _, line in quoted]
    return ResultTable(tr("Quotations"), about, columns, rows, wraps=True, quoted_at=quoted_at)


def _tables(contents: ProjectContents, result: TrendResult) -> list[ResultTable]:
    quotations = quotation_table(contents.require_corpus(), result)
    return [period_table(contents, result), interval_table(result), quotations]


def measure_charts(contents: ProjectContents, result: TrendResult) -> list[Chart]:
    found = result.findings
    categories = found.groups or [each.group for each in found.periods]
    is_ordered = groups.are_ordered(contents, result)

    def chart(title: str, lines: dict[str, tuple[list[Period], Measure]], y_title: str) -> Chart:
        series = []
        for number, (name, (periods, measure)) in enumerate(lines.items()):
            values = {each.group: measure(each) for each in periods}
            in_order = [values.get(group, _NO_ESTIMATE) for group in categories]
            series.append(estimates(name, in_order, number, len(lines)))
        return Chart(
            title,
            series,
            x_title=result.request.by or "",
            y_title=y_title,
            about=tr("The bars are 95% intervals."),
            categories=categories,
            is_ordered=is_ordered,
            from_zero=True,
            is_wide=len(found.series) > 1,
        )

    def of_series(title: str, measure: Measure, y_title: str = "") -> Chart:
        lines = {name: (periods, measure) for name, periods in found.series.items()}
        return chart(title, lines, y_title or title)

    word = found.tallies[0].name if len(found.tallies) == 1 else ""
    named = tr("“{word}” per million words", word=word) if 0 < len(word) <= 20 else ""
    charts = [
        of_series(tr("Per million words"), _rate, named if result.request.split else ""),
        of_series(_distance_title(found), _distance),
    ]
    similarities = _similarities(found)
    if len(found.series) > 1:
        charts += [of_series(tr("Like “{word}”", word=w), m) for w, m in similarities.items()]
    elif similarities:
        lines = {word: (found.periods, measure) for word, measure in similarities.items()}
        charts.append(chart(tr("Similarity"), lines, tr("Similarity")))
    return charts


def path_chart(contents: ProjectContents, result: TrendResult) -> Chart:
    found = result.findings
    word = result.request.word
    x, y = np.array(found.map_points).reshape(-1, 2).T
    path, near = slice(len(found.mapped)), slice(len(found.mapped), None)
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
    found = result.findings
    sentences = [groups.describe_groups(contents, result)]
    sentences += _counted_notes(found)
    sentences += [groups.describe_vectors(contents, result), groups.describe_test(result)]
    if found.tests is None:
        older = tr(
            "Each p is from up to {shuffles:,} shuffles, and is not corrected for the number of periods. Distances are "
            "cosine distances less their mean under shuffling, with jackknife intervals. Neighbours and similarities use "
            "à la carte vectors (Khodak et al. 2018), with intervals from {resamples} resamples of the {units}.",
            shuffles=10_000,
            units=groups.describe_units(result),
            resamples=RESAMPLES,
        )
        return [*sentences, older]
    tests = tr(
        "Each p is from up to {shuffles:,} shuffles, and is multiplied by the number of tests, {count:,} (Bonferroni). "
        "The 95% intervals of the distances hold for all of them together, and are above 0 exactly when p < 0.05.",
        shuffles=intervals.most_shuffles(found.tests),
        count=found.tests,
    )
    rest = tr(
        "Frequencies count every selected document, with 95% Poisson intervals widened by the spread between units. Neighbours and "
        "similarities use à la carte vectors (Khodak et al. 2018), with intervals from {resamples} resamples of the units. "
        "Neighbours need {fewest} occurrences. From {sound}, one is distinctive if it is nearer than in the other groups (a t test on "
        "the resamples, at 5% over the {candidates} nearest words), or stands within {window} words in more units (binomial p < {p}, uncorrected).",
        window=distinctive.COLLOCATE_WINDOW,
        p=distinctive.COLLOCATE_P,
        resamples=RESAMPLES,
        fewest=distinctive.FEWEST_FOR_NEIGHBOURS,
        sound=distinctive.FEWEST_FOR_SOUND,
        candidates=distinctive.CANDIDATES,
    )
    return [*sentences, *_baseline_notes(result), *[tests] * bool(found.tests), rest]


def _cautions(result: TrendResult) -> list[str]:
    tallies = result.findings.tallies + result.findings.against
    missing = [note for each in tallies for note in hits.describe_missing(each)]
    return groups.block_cautions(result) + missing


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
    if given.split or given.baseline:
        raise StudioError(
            tr("--split and --baseline need a word to follow. Give one, or leave them out.")
        )
    if given.against:
        raise StudioError(tr("--against needs a word to follow. Give one, or leave it out."))
    request = ChangeRequest((), given.run, given.svd, given.seed, borrowed=given.borrowed)
    return change.find(job, request.with_selection(given))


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
            "word": Argument(
                "A word, a phrase, a wildcard or a list, such as “war, wars”. Semicolons part "
                "several: “war; peace”. Without it, all words are ranked."
            ),
            "against": Argument(
                "Measure its similarity to each of these; “a|b” and “list:NAME” are one each.",
                "WORDS",
                split=concepts.split_targets,
                as_item=concepts.as_target,
            ),
            "split": Argument("A series for each value of this column.", "COLUMN"),
            "baseline": Argument("Measure distances from this group, not the first.", "GROUP"),
        },
        takes_top=True,
    ),
    tables=_tables,
    charts=lambda *shown: [*measure_charts(*shown), path_chart(*shown)],
    subject=_subject,
    methods=_methods,
    value=_value,
    cautions=_cautions,
)
