"""`train`: a new project, a new run in one, or more of a run. And `mix`."""

import contextlib
import itertools
import os
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from pathlib import Path

from tqdm import tqdm

from wvstudio.actions import record, resuming, signal_handling, training
from wvstudio.actions.given_settings import refuse_unused, training_settings
from wvstudio.actions.saving import CHECKPOINT_SECONDS, Checkpointer
from wvstudio.cli.commands import documents
from wvstudio.cli.commands.fetching import download
from wvstudio.cli.commands.texts import add_texts, names_a_project, read_texts, refuse_reading_flags
from wvstudio.cli.console import INTERRUPTED, WITH_DETAIL, Output, progress_bar, table, warn
from wvstudio.cli.declaring import Commands
from wvstudio.cli.options import add_settings, at_least, given_values
from wvstudio.common import no_progress, number_text, shell_word
from wvstudio.errors import StudioError
from wvstudio.settings import Reading, Training, flag
from wvstudio.storage.atomic import check_writable
from wvstudio.storage.project.file import open_project
from wvstudio.text.documents.selection import subset_of
from wvstudio.training.checks import slow_run_warning
from wvstudio.training.loop import TrainingProgress
from wvstudio.training.project import ProjectData
from wvstudio.training.recipe import AnyTrainer
from wvstudio.training.run import RunRecord

_GETTING_READY = "getting ready (the first start compiles)"


def train(arguments: Namespace) -> Output:
    """Train a model on a text, or add a run to a project."""
    settings = training_settings(given_values(arguments, Training))
    target, is_new = _target(arguments)
    goes_on = arguments.resume or arguments.more_epochs
    for name in ("name", "group", "where", "start_from") if goes_on else ("run",):
        if getattr(arguments, name) is not None:
            raise StudioError(
                f"{flag(name)} has no effect {'with' if goes_on else 'without'} --resume or --more-epochs. Leave it out."
            )
    project = _project(arguments)
    checkpointer = Checkpointer(
        project, target, overwrite=is_new and arguments.force, seconds=arguments.checkpoint_every
    )
    with contextlib.closing(checkpointer):
        if goes_on:
            trainer = _resume_trainer(project, arguments)
        else:
            refuse_unused(project.corpus, settings)
            subset = subset_of(project.corpus, arguments.group or (), arguments.where or ())
            request = training.TrainRequest(
                settings, arguments.name, subset, arguments.force, start_from=arguments.start_from
            )
            no_bar = contextlib.nullcontext(no_progress)
            with progress_bar("loading") if arguments.start_from else no_bar as bar:
                trainer = training.begin(project, request, bar, download)
            warn(*project.replacing_notes(arguments.name))
        if trainer is None:
            return _save_restored(project, checkpointer, target, arguments.run)
        corpus = project.corpus
        warn(slow_run_warning(trainer.settings, corpus.training.words, corpus.vocabulary.size))
        with signal_handling.deferring(signal_handling.ending_signals()) as was_interrupted:
            run = _watch(project, trainer, checkpointer, was_interrupted)
            if run is None:
                raise KeyboardInterrupt
            training.add_run(project, run, force=arguments.force and not goes_on)
            if is_new and run.status != "finished" and os.path.lexists(target):
                target = _save_beside(project, target, checkpointer)
            else:
                checkpointer.save()
    return _describe(project, run, target)


def _save_beside(project: ProjectData, target: str, checkpointer: Checkpointer) -> str:
    """Only finished work takes the place of an existing project. Returns the file written."""
    stem, suffix = os.path.splitext(target)
    names = (f"{stem}-stopped{f'-{n}' * (n > 1)}{suffix}" for n in itertools.count(1))
    other = next(name for name in names if not os.path.lexists(name))
    project.path = project.path or Path(target)  # whose permissions the new file takes
    with contextlib.closing(Checkpointer(project, other)) as other_checkpointer:
        other_checkpointer.save()
    checkpointer.close()
    resuming.remove_old_checkpoints(project, target)
    warn(f"{target} is unchanged, since the run did not finish.")
    return other


def _target(arguments: Namespace) -> tuple[str, bool]:
    """The project to write, and whether it is a new one."""
    first = arguments.texts[0]
    in_project = names_a_project(arguments)
    target = arguments.output or (first if in_project else None)
    if target is None:
        raise StudioError("Name the project to write, as in: wvstudio train text.txt -o text.wvs")
    is_new = not (in_project and os.path.realpath(target) == os.path.realpath(first))
    if is_new and os.path.lexists(target) and not arguments.force:
        raise StudioError(
            f"{target} already exists. Add a run to it with “wvstudio train {shell_word(target)}”, or replace it with --force."
        )
    if in_project:
        refuse_reading_flags(arguments)
    check_writable(target)
    return target, is_new


def _project(arguments: Namespace) -> ProjectData:
    first = arguments.texts[0]
    if arguments.resume:
        return resuming.open_to_resume(first)
    if arguments.more_epochs or names_a_project(arguments):
        return open_project(first)
    return ProjectData(read_texts(arguments))


def _resume_trainer(project: ProjectData, arguments: Namespace) -> AnyTrainer | None:
    """None if a checkpoint held only finished work, which is now in the project."""
    if given := [*given_values(arguments, Training), *given_values(arguments, Reading)]:
        raise StudioError(
            f"A run goes on with its own settings. Leave out {', '.join(map(flag, given))}."
        )
    name = arguments.run
    if arguments.resume:
        restored = resuming.restore(project, name)
        warn(*restored.notes)
        name = restored.run.name if restored.run else name
        if restored.is_complete and not arguments.more_epochs:
            return None
    return training.begin_further(project, name, arguments.more_epochs or 0)


def _save_restored(
    project: ProjectData, checkpointer: Checkpointer, target: str, name: str | None
) -> Output:
    restored = project.unsaved_part(target)
    if not restored.items and name:  # the named run had finished already
        return _describe(project, project.run(name), target)
    checkpointer.save()
    if restored.runs:
        return _describe(project, restored.runs[-1], target)
    names = [each.name for each in restored.items]
    return Output({"restored": names}, f"Saved {', '.join(names)} in {target}.")


def _detail(name: str, tick: TrainingProgress) -> str:
    """What matters least comes last, where a narrow terminal cuts it off."""
    parts = [tick.stage or name]
    if tick.epochs:
        parts.append(f"epoch {tick.epoch}/{tick.epochs}")
    if tick.loss is not None:
        parts.append(f"loss {tick.loss:.3f}")
    if tick.seconds_left and not tick.is_early:
        parts.append(f"{tqdm.format_interval(tick.seconds_left)} left")
    if tick.epochs and not tick.is_early:
        parts.append(f"{tqdm.format_sizeof(tick.words_a_second)} words/s")
    if tick.stage and not tick.epochs and not tick.seconds_left and tick.share < 1:
        parts.append(_GETTING_READY)
    return ", ".join(parts)


def _watch(
    project: ProjectData,
    trainer: AnyTrainer,
    checkpointer: Checkpointer,
    should_stop: Callable[[], bool],
) -> RunRecord | None:
    # The trainer tells the time left, since its clock leaves compiling out.
    with progress_bar(f"{trainer.name}, {_GETTING_READY}", WITH_DETAIL) as bar:

        def on_tick(tick: TrainingProgress) -> None:
            bar(tick.share, _detail(trainer.name, tick))
            if checkpointer.is_due and trainer.has_result and not trainer.finished:
                so_far = project.copy()
                so_far.add(trainer.snapshot())
                warn(checkpointer.checkpoint(so_far))

        return training.train(trainer, on_tick, should_stop)


def _describe(project: ProjectData, run: RunRecord, target: str) -> Output:
    run = run.renamed(project.name_of(run))
    corpus = project.corpus
    warn(*run.notes, *training.advice(corpus, run))
    finished = run.status == "finished"
    if not finished:
        command = f"wvstudio train {shell_word(target)} --resume"
        warn(f"Stopped. What was learned is saved; go on with “{command}”.")
    text = corpus.training_in(run.subset)
    value = {
        "run": run.name,
        "model": run.settings.model,
        "tokens": corpus.word_count,
        "seconds": run.seconds,
        "loss": list(run.losses),
        "training_tokens": text.words,
        "heldout_tokens": corpus.heldout.words,
        "settings": record.used_settings(run),
    }
    if start := run.start:
        value["start"] = {
            "source": start.source,
            "checksum": start.checksum,
            "found": len(start.rows),
        }
    rows = [(name, given) for name, given in record.used_settings(run).items() if given is not None]
    rows += [("loss", loss) for loss in run.losses[-1:]]
    if parts := [part.name for part in project.parts_of(run)]:
        value["parts"] = parts
        rows.append(("parts", ", ".join(parts)))
    lines = [
        f"Saved the run {run.name} in {target}, after {run.seconds:.1f} s of training.",
        record.split_summary(corpus),
        table((name, number_text(given)) for name, given in rows),
        *record.repeat_caveats(run),
    ]
    return Output(value, "\n".join(lines), 0 if finished else INTERRUPTED)


def mix(arguments: Namespace) -> Output:
    """Add a mixture of two runs."""
    project = open_project(arguments.project)
    parts = (arguments.first, arguments.second)
    with contextlib.closing(Checkpointer(project, arguments.project)) as checkpointer:
        mixture = training.mix(project, *parts, arguments.weight, arguments.name, arguments.force)
        warn(*project.replacing_notes(arguments.name))
        run = training.add_run(project, mixture, force=arguments.force)
        checkpointer.save()
    name = project.name_of(run)
    weight = float(run.weights["weight"][0])
    text = f"Added {name}: {weight:.3f} × {parts[0]} + {1 - weight:.3f} × {parts[1]}"
    return Output({"run": name, "weight": weight}, text)


def add_checkpoint_flag(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--checkpoint-every",
        type=float,
        default=CHECKPOINT_SECONDS,
        metavar="SECONDS",
        help=f"How often unsaved work is copied beside the project; {CHECKPOINT_SECONDS} by default.",
    )


def add_commands(commands: Commands) -> None:
    each = commands.add(train, "--name --force --run --group --where")
    add_texts(each)
    add_checkpoint_flag(each)
    each.add_argument("-o", "--output", metavar="PROJECT", help="The project to write.")
    each.add_argument("--resume", action="store_true", help="Go on with a stopped or killed run.")
    each.add_argument("--more-epochs", type=at_least(1), metavar="N", help="Train a run further.")
    each.add_argument(
        "--start-from",
        metavar="VECTORS",
        help="Start from this vector file, project or run, and not from random vectors.",
    )

    add_settings(each, Training)
    add_settings(each, Reading)
    documents.add_column_flags(each)

    each = commands.add(mix, "project first second --name --force")
    each.add_argument(
        "--weight", type=float, help="The first run's share; fitted on held-out text by default."
    )
