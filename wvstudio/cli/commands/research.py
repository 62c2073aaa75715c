"""The commands that check runs and vectors, and what all analyses with `--keep` share."""

import contextlib
from argparse import Namespace
from collections.abc import Callable

from wvstudio.actions import comparing, research, signal_handling
from wvstudio.actions.given_settings import sweep_settings
from wvstudio.actions.results import cautions, keep, value_of
from wvstudio.actions.saving import Checkpointer
from wvstudio.actions.sweeping import Sweep
from wvstudio.analysis.change.ranking import ChangeRequest
from wvstudio.analysis.research.choosing_n import OrdersRequest
from wvstudio.analysis.research.evaluation import EvaluationRequest
from wvstudio.analysis.research.kinds import GapsRequest
from wvstudio.analysis.research.stability import Probe, StabilityRequest
from wvstudio.analysis.research.sweep import SweepRequest, parse_values
from wvstudio.charts import ResultTable
from wvstudio.cli.commands.opening import open_source
from wvstudio.cli.console import Output, progress_bar, records, table, warn
from wvstudio.cli.options import executor_of, given_values
from wvstudio.common import Progress
from wvstudio.errors import StudioError
from wvstudio.settings import Training
from wvstudio.storage.project.file import open_project
from wvstudio.storage.reports.commands import result_command
from wvstudio.storage.reports.tables import outdated_notes, tables_of
from wvstudio.training.contents import ProjectContents
from wvstudio.training.project import ProjectData
from wvstudio.training.results import AnyResult


def _table_text(shown: ResultTable, top: int) -> str:
    if not shown.rows:
        return shown.about
    lines = [shown.about or shown.title, table([shown.columns, *shown.rows[: top or None]])]
    if 0 < top < len(shown.rows):
        lines.append(f"The first {top} of {len(shown.rows):,}; --top 0 shows all.")
    return "\n".join(lines)


def result_output(contents: ProjectContents, result: AnyResult, top: int = 0) -> Output:
    value = value_of(contents, result, top)
    if result.kind == "evaluation":
        text = f"{result.findings.summary}\n{records(value['sections']).text}"
        return Output(value, text.strip())
    if result.kind in ("gaps", "trend", "change", "bias", "lines"):
        texts = [_table_text(each, top) for each in tables_of(contents, result)]
        return Output(value[:top] if top else value, "\n\n".join(filter(None, texts)))
    if result.kind == "sweep":
        shown = [{key: row[key] for key in row if key != "settings"} for row in value]
        return Output(value, records(shown).text)
    if 0 < top < len(value):
        more = f"The first {top} of {len(value):,} words; --top 0 shows all."
        return Output(value[:top], f"{records(value[:top]).text}\n{more}")
    return records(value)


def analyse(
    contents: ProjectContents,
    arguments: Namespace,
    title: str,
    work: Callable[[Progress], AnyResult],
) -> AnyResult:
    """Does the work, and keeps its result if that was asked for."""

    def find() -> AnyResult:
        with progress_bar(title) as bar:
            result = work(bar)
        if arguments.json:
            warn(*cautions(result))
        return result

    if arguments.keep is None:
        return find()
    if not isinstance(contents, ProjectData) or contents.path is None:
        raise StudioError(
            "--keep needs a project to keep the result in. Add the vectors to one with “wvstudio import”."
        )
    contents.check_result_name(arguments.keep, replacing=arguments.force)
    with contextlib.closing(Checkpointer(contents, contents.path)) as checkpointer:
        result = find()
        with signal_handling.deferring(signal_handling.ending_signals()):
            keep(contents, result, arguments.keep, force=arguments.force)
            checkpointer.save()
    return result


def gaps(arguments: Namespace) -> Output:
    project = open_project(arguments.project)
    request = GapsRequest(arguments.other_text or None, arguments.encoding)

    def work(bar: Progress) -> AnyResult:
        result, notes = research.score_gaps(project, request, bar)
        warn(*notes)
        return result

    return result_output(project, analyse(project, arguments, "scoring", work))


def evaluate(arguments: Namespace) -> Output:
    contents = open_source(arguments, limits_itself=True)
    request = EvaluationRequest(arguments.test, arguments.run, arguments.vectors, arguments.limit)
    result = analyse(
        contents, arguments, "scoring", lambda bar: research.evaluate(contents, request, bar)
    )
    return result_output(contents, result)


def stability(arguments: Namespace) -> Output:
    project = open_project(arguments.project)
    probe = Probe(arguments.word, arguments.against)
    request = StabilityRequest((probe,), arguments.run, arguments.repeats, arguments.resample)

    def work(bar: Progress) -> AnyResult:
        return research.check_stability(project, request, executor_of(arguments), bar)

    return result_output(project, analyse(project, arguments, "repeating", work))


def compare(arguments: Namespace) -> Output:
    project = open_project(arguments.project)

    names = (arguments.first, arguments.second)
    request = ChangeRequest(
        names, arguments.by, arguments.width, arguments.run, arguments.svd, arguments.seed
    )

    def work(bar: Progress) -> AnyResult:
        where = executor_of(arguments)
        to_keep = arguments.keep is not None
        return comparing.compare(
            project, request, where, bar, lambda notes: warn(*notes), to_keep=to_keep
        )

    return result_output(project, analyse(project, arguments, "comparing", work), arguments.top)


def orders(arguments: Namespace) -> Output:
    project = open_project(arguments.project)
    result = analyse(
        project,
        arguments,
        "counting",
        lambda bar: research.compare_orders(project, OrdersRequest(arguments.add_k), bar),
    )
    return result_output(project, result)


def sweep(arguments: Namespace) -> Output:
    project = open_project(arguments.project)
    varied = {}
    for text in arguments.vary:
        name, _, typed = text.partition("=")
        name = name.strip().replace("-", "_")
        varied[name] = parse_values(name, typed)
    if arguments.keep is not None:
        project.check_result_name(arguments.keep, replacing=arguments.force)
    given = given_values(arguments, Training)
    given = sweep_settings(project.corpus, given, varied)
    job = Sweep(project, SweepRequest(varied, given, arguments.test, tuple(arguments.group or ())))
    checkpointer = Checkpointer(project, arguments.project, seconds=arguments.checkpoint_every)
    with (
        contextlib.closing(checkpointer),
        signal_handling.deferring(signal_handling.ending_signals()) as interrupted,
    ):
        try:
            _watch(project, job, checkpointer, arguments, interrupted)
        finally:  # whatever ended the sweep, the finished runs are kept
            warn(*job.problems)
            if job.finished:
                job.add_to(project, arguments.keep, force=arguments.force)
                checkpointer.save()
    if not len(project.corpus.heldout):
        warn(
            "No text is held out, so there is no held-out loss. Make the project with --heldout 0.05."
        )
    return result_output(project, job.result(project))


def _watch(
    project: ProjectData,
    job: Sweep,
    checkpointer: Checkpointer,
    arguments: Namespace,
    interrupted: Callable[[], bool],
) -> None:
    checkpointed = 0
    with progress_bar("training") as bar:

        def progress(share: float) -> None:
            nonlocal checkpointed
            bar(share)
            if interrupted():
                raise KeyboardInterrupt
            if job.finished > checkpointed and checkpointer.is_due:
                so_far = project.copy()
                checkpointed = job.finished
                job.add_to(so_far, arguments.keep)
                warn(checkpointer.checkpoint(so_far))

        job.run(executor_of(arguments), progress)


def results(arguments: Namespace) -> Output:
    project = open_project(arguments.project)
    if arguments.result:
        result = project.result(arguments.result)
        warn(*outdated_notes(project, result))
        return result_output(project, result)
    values = [
        {"name": each.name, "kind": each.kind, "command": result_command(project, each)}
        for each in project.results
    ]
    if not values:
        return Output([], "No result is kept yet. Add --keep NAME to an analysis.")
    rows = [(each["name"], each["kind"], each["command"].replace("\n", "; ")) for each in values]
    return Output(values, table([("name", "kind", "command"), *rows]))
