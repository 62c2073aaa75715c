"""Results as people read them. The window, the command line and the report show the same tables."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from wvstudio.analysis.figures import heldout_figure
from wvstudio.analysis.research.kinds import (
    ComparisonResult,
    EvaluationResult,
    OrdersResult,
    StabilityResult,
    SweepResult,
)
from wvstudio.analysis.research.stability import Finding, Probe, is_one_word, read_probe
from wvstudio.analysis.research.sweep import SweepRow
from wvstudio.analysis.vectors.space import Space
from wvstudio.i18n import tr
from wvstudio.settings import Training
from wvstudio.training.contents import Contents
from wvstudio.training.results import AnyResult, Source
from wvstudio.training.run import Run


@dataclass(frozen=True)
class ResultTable:
    title: str
    about: str
    columns: Sequence[str]
    rows: Sequence[Sequence[object]]


def name_now(contents: Contents, source: Source) -> str:
    found = contents.find(source)
    return found.name if found else source.name


def side_names(contents: Contents, result: ComparisonResult) -> list[str]:
    renamed = {source.name: name_now(contents, source) for source in result.sources}
    return [
        side.name if side.is_group else renamed.get(side.name, side.name)
        for side in result.findings.sides
    ]


def outdated_notes(contents: Contents, result: AnyResult) -> list[str]:
    """Says so where a run is no longer as the result found it."""
    return [
        tr("This was found before {run} was trained further.", run=found.name)
        for source in result.sources
        if (found := contents.find(source)) and found.revision != source.revision
    ]


def probes_of(result: StabilityResult) -> tuple[Probe, ...]:
    """A check that was made without a word shows the commonest."""
    return result.request.probes or (Probe(result.findings.run.words[0]),)


def sweep_rows(
    contents: Contents, result: SweepResult, check: Callable[[], None] = lambda: None
) -> list[tuple[Run, SweepRow]]:
    """The runs that are still there. A sweep from format 1 did not keep its losses."""
    rows = []
    for source, row in zip(result.sources, result.findings, strict=True):
        run = contents.find(source)
        if not isinstance(run, Run):
            continue
        if row.heldout_loss is None and contents.corpus and run.revision == source.revision:
            figure = heldout_figure(contents.corpus, run, check)
            row = replace(row, heldout_loss=figure.loss if figure else None)
        rows.append((run, row))
    return rows


def evaluation_table(contents: Contents, result: EvaluationResult) -> ResultTable:
    found = result.findings
    title = f"{name_now(contents, result.sources[0])}: {os.path.basename(result.request.test)}"
    columns = [tr("Section"), tr("Score"), tr("Covered"), tr("Total")]
    rows = [
        [name, "" if value is None else value, covered, total]
        for name, value, covered, total in found.sections
    ]
    return ResultTable(title, found.summary, columns, rows)


def stability_table(
    contents: Contents, result: StabilityResult, probe: Probe, findings: list[Finding]
) -> ResultTable:
    run = name_now(contents, result.sources[0])
    axis, _ = read_probe(Space(run, result.findings.run, contents.corpus), probe)
    if is_one_word(axis):
        about = tr("“Held in” is the share of repeats with the word among the ten nearest.")
    else:
        about = tr("“Held in” is the share of repeats with the word on the same side of the axis.")
    title = tr("Stability of {words} in {run}", words=probe.word, run=run)
    columns = [tr("Word"), tr("Held in"), tr("Cosine"), tr("90% interval")]
    rows = [[f.word, f"{f.share:.0%}", round(f.cosine, 3), f.interval] for f in findings]
    return ResultTable(title, about, columns, rows)


def comparison_table(contents: Contents, result: ComparisonResult) -> ResultTable:
    differences = result.findings.differences
    about = tr(
        "{flagged:,} of {shared:,} shared words differ by clearly more than their noise.",
        flagged=sum(each.flagged for each in differences),
        shared=len(differences),
    )
    answers = {True: tr("yes"), False: tr("no")}
    columns = [tr("Word"), tr("Difference"), tr("Noise"), tr("Beyond the noise")]
    rows = [
        [each.word, round(each.distance, 3), round(each.noise, 3), answers[each.flagged]]
        for each in differences
    ]
    return ResultTable(" / ".join(side_names(contents, result)), about, columns, rows)


def sweep_table(contents: Contents, result: SweepResult) -> ResultTable:
    varied = list(result.request.vary)
    test = result.request.test
    columns = [tr("Run"), *(tr(Training.specs()[name].label) for name in varied)]
    columns.append(tr("Held-out loss"))
    if test:
        columns.append(os.path.basename(test))
    rows = []
    for run, row in sweep_rows(contents, result):
        cells = [run.name, *(row.settings.get(name) for name in varied), row.heldout_loss]
        if test:
            cells.append(row.score)
        rows.append(["" if cell is None else cell for cell in cells])
    has_heldout = contents.corpus and len(contents.corpus.heldout)
    return ResultTable(
        tr("Sweep"), "" if has_heldout else tr("Nothing is held out."), columns, rows
    )


def orders_table(contents: Contents, result: OrdersResult) -> ResultTable:
    titles = Training.specs()["smoothing"].choices
    has_heldout = contents.corpus and len(contents.corpus.heldout)
    about = "" if has_heldout else tr("A fifth of the text was held out for this.")
    columns = [tr("Smoothing"), "n", tr("Training"), tr("Held-out"), tr("Unseen")]
    rows = [
        [tr(titles[each.smoothing]), each.order, each.training, each.heldout, f"{each.unseen:.1%}"]
        for each in result.findings
    ]
    return ResultTable(tr("Choosing n"), about, columns, rows)


def tables_of(contents: Contents, result: AnyResult) -> list[ResultTable]:
    match result.kind:
        case "evaluation":
            return [evaluation_table(contents, result)]
        case "stability":
            return [
                stability_table(
                    contents, result, probe, result.findings.look(contents.corpus, probe)
                )
                for probe in probes_of(result)
            ]
        case "comparison":
            return [comparison_table(contents, result)]
        case "sweep":
            return [sweep_table(contents, result)]
    return [orders_table(contents, result)]
