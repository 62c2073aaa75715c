"""Results as people read them. The window, the command line and the report show the same tables."""

import math
from dataclasses import replace

from wvstudio.analysis.asking.gaps import Score
from wvstudio.analysis.metrics import heldout_metric
from wvstudio.analysis.research.kinds import (
    ComparisonResult,
    EvaluationResult,
    GapsResult,
    OrdersResult,
    StabilityResult,
    SweepResult,
)
from wvstudio.analysis.research.stability import Finding, Probe, is_one_word, read_probe
from wvstudio.analysis.research.sweep import SweepRow
from wvstudio.analysis.vectors.space import VectorSpace
from wvstudio.charts import ResultTable
from wvstudio.common import Check
from wvstudio.i18n import tr
from wvstudio.settings import Training
from wvstudio.storage.reports import group_tables
from wvstudio.text.sources.files import file_name
from wvstudio.training.contents import ProjectContents
from wvstudio.training.results import AnyResult, RunRef
from wvstudio.training.run import RunRecord


def name_now(contents: ProjectContents, source: RunRef) -> str:
    found = contents.find(source)
    return found.name if found else source.name


def side_names(contents: ProjectContents, result: ComparisonResult) -> list[str]:
    renamed = {source.name: name_now(contents, source) for source in result.sources}
    return [
        side.name if side.is_group else renamed.get(side.name, side.name)
        for side in result.findings.sides
    ]


def outdated_notes(contents: ProjectContents, result: AnyResult) -> list[str]:
    """Says so where a run is no longer as the result found it."""
    return [
        tr("{run} has changed since this was found.", run=found.name)
        for source in result.sources
        if (found := contents.find(source)) and found.revision != source.revision
    ]


def probes_of(result: StabilityResult) -> tuple[Probe, ...]:
    """A check that was made without a word shows the commonest."""
    return result.request.probes or (Probe(result.findings.run.words[0]),)


def sweep_rows(
    contents: ProjectContents, result: SweepResult, check: Check = lambda: None
) -> list[tuple[RunRecord, SweepRow]]:
    """The runs that are still there. A sweep from format 1 did not keep its losses."""
    rows = []
    for source, row in zip(result.sources, result.findings, strict=True):
        run = contents.find(source)
        if not isinstance(run, RunRecord):
            continue
        if row.heldout_loss is None and contents.corpus and run.revision == source.revision:
            metric = heldout_metric(contents.corpus, run, check)
            row = replace(row, heldout_loss=metric.loss if metric else None)
        rows.append((run, row))
    return rows


def gap_scores(contents: ProjectContents, result: GapsResult) -> dict[int, Score]:
    """The rows whose runs are still there, under their present names, by place in the findings."""
    names = {each.name: found.name for each in result.sources if (found := contents.find(each))}
    return {
        place: replace(score, run=names[score.run])
        for place, score in enumerate(result.findings.scores)
        if score.run in names
    }


def gaps_table(contents: ProjectContents, result: GapsResult) -> ResultTable:
    scores = sorted(gap_scores(contents, result).values(), key=lambda each: -each.first)
    text = result.request.text
    about = tr(
        "All runs fill the same {places:,} blanks of {text}. The loss is the mean −log P of the true word, and lower is better.",
        places=scores[0].tokens if scores else 0,
        text=file_name(text) if text else tr("the held-out text"),
    )
    if any(each.loss == math.inf for each in scores):
        about += " " + tr("It is infinite for a run that gave some true word probability 0.")
    columns = [tr("Run"), tr("Loss"), tr("First guess, %"), tr("In the top five, %")]
    rows = [
        [
            each.label,
            "" if each.loss is None else round(each.loss, 3),
            round(100 * each.first, 1),
            round(100 * each.top5, 1),
        ]
        for each in scores
    ]
    return ResultTable(tr("Scoreboard"), about, columns, rows)


def disagreement_table(
    contents: ProjectContents, result: GapsResult, first: int, second: int
) -> ResultTable:
    """Gaps at which just one of two rows guesses right."""
    scores = gap_scores(contents, result)
    columns = [tr("Blank"), tr("True word"), scores[first].label, scores[second].label]
    rows = [
        [each.question, each.word, each.guesses[first], each.guesses[second]]
        for each in result.findings.between(first, second)
    ]
    return ResultTable(tr("Where two runs disagree"), "", columns, rows)


def best_two(contents: ProjectContents, result: GapsResult) -> list[int]:
    """The places of the rows that guess right most often. There may be only one."""
    scores = gap_scores(contents, result)
    return sorted(scores, key=lambda place: -scores[place].first)[:2]


def evaluation_table(contents: ProjectContents, result: EvaluationResult) -> ResultTable:
    found = result.findings
    title = f"{name_now(contents, result.sources[0])}: {file_name(result.request.test)}"
    columns = [tr("Section"), tr("Score"), tr("Covered"), tr("Total")]
    rows = [
        [name, "" if value is None else value, covered, total]
        for name, value, covered, total in found.sections
    ]
    return ResultTable(title, found.summary, columns, rows)


def stability_table(
    contents: ProjectContents, result: StabilityResult, probe: Probe, findings: list[Finding]
) -> ResultTable:
    run = name_now(contents, result.sources[0])
    axis, _ = read_probe(VectorSpace(run, result.findings.run, contents.corpus), probe)
    if is_one_word(axis):
        about = tr("“Held in” is the share of repeats with the word among the ten nearest.")
    else:
        about = tr("“Held in” is the share of repeats with the word on the same side of the axis.")
    about = (
        tr("Repeats: {count}.", count=result.request.repeats)
        + f" {about} "
        + tr("Low and High hold 90% of them.")
    )
    title = tr("Stability of {words} in {run}", words=probe.word, run=run)
    columns = [tr("Word"), tr("Held in, %"), tr("Cosine"), tr("Low"), tr("High")]
    rows = [
        [f.word, round(100 * f.share), round(f.cosine, 3), round(f.low, 3), round(f.high, 3)]
        for f in findings
    ]
    return ResultTable(title, about, columns, rows)


def comparison_table(contents: ProjectContents, result: ComparisonResult) -> ResultTable:
    differences = result.findings.differences
    about = tr(
        "{flagged:,} of {shared:,} shared words differ by clearly more than their noise.",
        flagged=sum(each.flagged for each in differences),
        shared=len(differences),
    )
    about += " " + tr(
        "This is a rule of thumb with no p, and it cannot tell the models' part from the texts'. Groups of documents get a proper test."
    )
    answers = {True: tr("yes"), False: tr("no")}
    columns = [tr("Word"), tr("Difference"), tr("Noise"), tr("Beyond the noise")]
    rows = [
        [each.word, round(each.distance, 3), round(each.noise, 3), answers[each.flagged]]
        for each in differences
    ]
    return ResultTable(" / ".join(side_names(contents, result)), about, columns, rows)


def sweep_table(contents: ProjectContents, result: SweepResult) -> ResultTable:
    varied = list(result.request.vary)
    test = result.request.test
    columns = [tr("Run"), *(tr(Training.specs()[name].label) for name in varied)]
    columns.append(tr("Held-out loss"))
    if test:
        columns.append(file_name(test))
    rows = []
    for run, row in sweep_rows(contents, result):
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
    return ResultTable(tr("Sweep"), " ".join(notes), columns, rows)


def orders_table(contents: ProjectContents, result: OrdersResult) -> ResultTable:
    titles = Training.specs()["smoothing"].choices
    has_heldout = contents.corpus and len(contents.corpus.heldout)
    about = tr("Add k has k = {k:g}.", k=result.request.add_k)
    if not has_heldout:
        about += " " + tr("A fifth of the text was held out for this.")
    columns = [tr("Smoothing"), "n", tr("Training"), tr("Held-out"), tr("Unseen, %")]
    rows = [
        [
            tr(titles[each.smoothing]),
            each.order,
            each.training,
            each.heldout,
            round(100 * each.unseen, 1),
        ]
        for each in result.findings
    ]
    return ResultTable(tr("Choosing n"), about, columns, rows)


def subject_of(contents: ProjectContents, result: AnyResult) -> str:
    """What it is about, in a few words."""
    if result.kind == "comparison":
        return " / ".join(side_names(contents, result))
    if result.kind in ("trend", "change", "lines"):
        return tables_of(contents, result)[0].title
    names = ", ".join(found.name for each in result.sources if (found := contents.find(each)))
    if result.kind == "evaluation":
        return f"{names}: {file_name(result.request.test)}"
    if result.kind == "stability":
        return f"{names}: {', '.join(probe.word for probe in probes_of(result))}"
    return names


def tables_of(contents: ProjectContents, result: AnyResult) -> list[ResultTable]:
    match result.kind:
        case "evaluation":
            return [evaluation_table(contents, result)]
        case "gaps":
            tables = [gaps_table(contents, result)]
            if len(pair := best_two(contents, result)) == 2:
                tables.append(disagreement_table(contents, result, *pair))
            return tables
        case "stability":
            return [
                stability_table(
                    contents, result, probe, result.findings.look(contents.corpus, probe)
                )
                for probe in probes_of(result)
            ]
        case "comparison":
            return [comparison_table(contents, result)]
        case "trend":
            assert contents.corpus
            return [
                group_tables.trend_table(result),
                group_tables.intervals_table(result),
                group_tables.quotations_table(contents.corpus, result),
            ]
        case "change":
            return [group_tables.change_table(result)]
        case "bias":
            by_group = [group_tables.bias_by_group_table(result)] if result.findings.groups else []
            return [group_tables.bias_table(result), *by_group]
        case "lines":
            assert contents.corpus
            return [group_tables.lines_table(contents.corpus, result)]
        case "sweep":
            return [sweep_table(contents, result)]
    return [orders_table(contents, result)]
