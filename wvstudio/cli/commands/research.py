"""The commands that find, keep and show results."""

import contextlib
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from functools import partial
from typing import Any

from wvstudio.actions import signal_handling
from wvstudio.actions.given_settings import sweep_settings
from wvstudio.actions.saving import Checkpointer, saving_model_work
from wvstudio.analysis.research.executors import ExecutorConfig
from wvstudio.analysis.research.sweep import SweepRequest, parse_values
from wvstudio.cli.commands.opening import open_source
from wvstudio.cli.commands.training import add_checkpoint_flag
from wvstudio.cli.console import Output, progress_bar, table, table_text, warn
from wvstudio.cli.declaring import Commands, add_common, add_optional
from wvstudio.cli.options import (
    add_executor_flags,
    add_settings,
    at_least,
    details_of,
    executor_of,
    given_values,
)
from wvstudio.errors import StudioError
from wvstudio.kinds import catalogue
from wvstudio.kinds.catalogue import command_of, kind_of, value_of
from wvstudio.kinds.command import Command
from wvstudio.kinds.job import Job
from wvstudio.kinds.sweep import Sweep
from wvstudio.settings import Training, flag
from wvstudio.storage.project.file import open_project
from wvstudio.training.contents import ProjectContents
from wvstudio.training.project import ProjectData
from wvstudio.training.results import AnyResult


def _output(contents: ProjectContents, result: AnyResult, top: int = 0) -> Output:
    texts = [table_text(each, top) for each in kind_of(result).tables(contents, result)]
    return Output(value_of(contents, result, top), "\n\n".join(filter(None, texts)))


def analyse(command: Command, arguments: Namespace) -> Output:
    """Runs any kind's command, and keeps its result if that was asked for."""
    given = {each.keyword: getattr(arguments, each.keyword) for each in command.arguments}
    if command.takes_vector_file:
        contents = open_source(arguments, limits_itself="limit" in given)
    else:
        contents = open_project(arguments.project)
    top = arguments.top if command.takes_top else None

    def find() -> AnyResult:
        with (
            progress_bar(command.name) as bar,
            saving_model_work(contents, bar, warn) as progress,
        ):
            job = Job(
                contents,
                progress,
                executor_of(arguments) if command.retrains else ExecutorConfig(),
                lambda notes: warn(*notes),
                top,
                will_keep=arguments.keep is not None,
            )
            return command.run(job, given)

    if arguments.keep is None:
        result = find()
    elif isinstance(contents, ProjectData) and contents.path:
        contents.check_result_name(arguments.keep, replacing=arguments.force)
        with contextlib.closing(Checkpointer(contents, contents.path)) as checkpointer:
            result = find()
            with signal_handling.deferring(signal_handling.ending_signals()):
                contents.keep_result(result, arguments.keep, force=arguments.force)
                checkpointer.save()
    else:
        raise StudioError(
            "--keep needs a project to keep the result in. Add the vectors to one with “wvstudio import”."
        )
    kind = kind_of(result)
    if arguments.json:  # otherwise the tables say them
        warn(*kind.cautions(result))
    return _output(contents, result, kind.top if top is None else top)


def sweep(arguments: Namespace) -> Output:
    """Train a run for each value of one or two settings."""
    project = open_project(arguments.project)
    varied: dict[str, list[Any]] = {}
    for text in arguments.vary:
        name, _, typed = text.partition("=")
        name = name.strip().replace("-", "_")
        varied[name] = list(dict.fromkeys([*varied.get(name, ()), *parse_values(name, typed)]))
    if arguments.keep is not None:
        project.check_result_name(arguments.keep, replacing=arguments.force)
    given = given_values(arguments, Training)
    given = sweep_settings(project.corpus, given, varied)
    groups, where = tuple(arguments.group or ()), tuple(arguments.where or ())
    job = Sweep(project, SweepRequest(varied, given, arguments.test, groups, where))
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
    return _output(project, job.result(project))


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
    """List a project's kept results, or show one."""
    project = open_project(arguments.project)
    if arguments.result:
        result = project.result(arguments.result)
        warn(*project.outdated_notes(result))
        return _output(project, result)
    values = [
        {"name": each.name, "kind": each.kind, "command": command_of(project, each)}
        for each in project.results
    ]
    if not values:
        return Output([], "No result is kept yet. Add --keep NAME to an analysis.")
    rows = [(each["name"], each["kind"], each["command"].replace("\n", "; ")) for each in values]
    return Output(values, table([("name", "kind", "command"), *rows]))


def _add_arguments_of(command: Command, parser: ArgumentParser) -> None:
    for argument in command.arguments:
        details = details_of(argument)
        if argument.name not in command.positional:
            parser.add_argument(flag(argument.keyword), required=argument.is_required, **details)
            continue
        details["metavar"] = argument.metavar or argument.keyword.upper()
        if argument.is_required:
            parser.add_argument(argument.keyword, **details)
        else:
            add_optional(parser, argument.keyword, **details)
    if command.takes_top:
        parser.add_argument(
            "--top", type=at_least(0), metavar="K", help="How many rows; 0 for all."
        )
    if command.retrains:
        add_executor_flags(parser)
    if command.takes_vector_file and all(each.name != "limit" for each in command.arguments):
        add_common(parser, "--limit")


def add_commands(commands: Commands) -> None:
    for analysis in catalogue.commands().values():
        handler = partial(analyse, analysis)
        source = "source" if analysis.takes_vector_file else "project"
        each = commands.add(handler, f"{source} --keep --force", analysis.name, analysis.help)
        _add_arguments_of(analysis, each)
    each = commands.add(sweep, "project --keep --force --group --where")
    add_checkpoint_flag(each)
    each.add_argument("--vary", action="extend", nargs="+", required=True, metavar="SETTING=A,B")
    each.add_argument(
        "--test", metavar="FILE", help="Score each run on this similarity or analogy file."
    )
    add_executor_flags(each)
    add_settings(each, Training)
    each = commands.add(results, "project")
    add_optional(each, "result", metavar="NAME", help="The result to show.")
