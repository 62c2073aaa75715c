"""The `train` command: a new project, a new run in one, or more of an unfinished run."""

import contextlib
import os
import signal
import threading
import time
from argparse import Namespace
from collections.abc import Iterator

from wvstudio.cli.console import Result, progress_bar, table, warn
from wvstudio.cli.options import given_values, training_of
from wvstudio.cli.sources import able_runs, read_texts
from wvstudio.errors import StudioError
from wvstudio.models.catalogue import applicable
from wvstudio.settings import Reading, Training, flag
from wvstudio.storage.atomic import check_writable
from wvstudio.storage.project.file import (
    checkpoint_path,
    is_project,
    open_project,
    save_project,
    write_copy,
)
from wvstudio.storage.reports import record
from wvstudio.training.checks import slow_run_warning
from wvstudio.training.loop import Trainer
from wvstudio.training.project import Project

INTERRUPTED = 130


def train(arguments: Namespace) -> Result:
    settings = training_of(arguments)
    first = arguments.texts[0]
    in_project = len(arguments.texts) == 1 and is_project(first)
    target = arguments.output or (first if in_project else None)
    if target is None:
        raise StudioError("Name the project to write, as in: wvstudio train text.txt -o text.wvs")
    is_new = not (in_project and os.path.realpath(target) == os.path.realpath(first))
    if is_new and os.path.lexists(target) and not arguments.force:
        raise StudioError(
            f"{target} already exists. Add a run to it with “wvstudio train {target}”, or replace it with --force."
        )
    if is_new and os.path.realpath(target) in map(os.path.realpath, arguments.texts):
        raise StudioError(f"{target} is the text itself. Choose another name for the project.")
    if in_project and (reading := given_values(arguments, Reading)):
        raise StudioError(
            f"{', '.join(map(flag, reading))} cannot be used with {first}, whose text is already read. "
            "Start a new project from the text."
        )
    check_writable(target)

    if arguments.resume or arguments.more_epochs:
        project, trainer = _resumed(first, arguments)
    else:
        project = open_project(first) if in_project else Project(read_texts(arguments))
        name = project.free_name(settings.model) if arguments.name is None else arguments.name
        project.check_name(name, replacing=arguments.force)
        trainer = Trainer(project.corpus, settings, name, groups=tuple(arguments.group or ()))
        unused = settings.changed().keys() - {
            "model",
            "seed",
            "threads",
            "engine",
            *applicable(trainer.settings),
        }
        warn(*(f"{flag(each)} has no effect on this model." for each in sorted(unused)))
    corpus = project.corpus
    warn(slow_run_warning(trainer.settings, corpus.training.words, corpus.vocabulary.size))

    with _catching_interrupt() as interrupted:
        checkpointed = _run(trainer, target, arguments.checkpoint_every, interrupted)
        if not trainer.has_result:
            raise KeyboardInterrupt
        run = trainer.snapshot()
        project.add(run)
        save_project(project, target, overwrite=is_new and arguments.force)
    if checkpointed or arguments.resume:
        checkpoint_path(target).unlink(missing_ok=True)
    run = next(
        each for each in project.runs if each.identity == run.identity
    )  # saving may rename it
    warn(*run.notes)
    if not trainer.finished:
        warn(f"Stopped. What was learned is saved; go on with “wvstudio train {target} --resume”.")
    value = {
        "run": run.name,
        "model": run.settings.model,
        "tokens": corpus.word_count,
        "seconds": run.seconds,
        "loss": list(run.losses),
        "training_tokens": trainer.model.text.words,
        "heldout_tokens": corpus.heldout.words,
        "settings": record.used_settings(run),
    }
    lines = [
        f"Saved the run {run.name} in {target}, after {run.seconds:.1f} s of training.",
        record.split_summary(corpus),
        table([*record.used_settings(run).items(), *[("loss", loss) for loss in run.losses[-1:]]]),
        *record.repeat_caveats(run),
    ]
    return Result(value, "\n".join(lines), 0 if trainer.finished else INTERRUPTED)


def _resumed(path: str, arguments: Namespace) -> tuple[Project, Trainer]:
    if given := [*given_values(arguments, Training), *given_values(arguments, Reading)]:
        raise StudioError(
            f"A run goes on with its own settings. Leave out {', '.join(map(flag, given))}."
        )
    checkpoint = checkpoint_path(path)
    if arguments.resume and checkpoint.exists():
        saved = open_project(checkpoint)
        project = open_project(path) if os.path.exists(path) else Project(saved.corpus)
        if project.corpus.identity != saved.corpus.identity:
            raise StudioError(
                f"{checkpoint} is of another text than {path}. Move one of them away."
            )
        run = saved.runs[0]
        if run.name in project.names and project.run(run.name).settings.but(
            epochs=1
        ) != run.settings.but(epochs=1):
            run = run.renamed(project.free_name(run.name))
    else:
        project = open_project(path)
        more = bool(arguments.more_epochs)
        run = able_runs(
            project,
            arguments.run,
            lambda r: r.learns and (more or r.status == "stopped"),
            "trained" if more else "stopped",
        )[-1]
    return project, Trainer.resuming(project.corpus, run, arguments.more_epochs or 0)


@contextlib.contextmanager
def _catching_interrupt() -> Iterator[threading.Event]:
    """Ctrl-C only raises a flag, so that it never lands in the middle of a step or of saving."""
    interrupted = threading.Event()
    if threading.current_thread() is not threading.main_thread():
        yield interrupted
        return
    before = {
        each: signal.signal(each, lambda *_: interrupted.set())
        for each in (signal.SIGINT, signal.SIGTERM)
    }
    try:
        yield interrupted
    finally:
        for each, handler in before.items():
            signal.signal(each, handler)


def _run(trainer: Trainer, target: str, every: float, interrupted: threading.Event) -> bool:
    """Returns whether it wrote a checkpoint."""
    due = time.monotonic() + every
    written = False
    with progress_bar(trainer.name) as bar, contextlib.closing(trainer.ticks()) as ticks:
        for tick in ticks:
            loss = "" if tick.loss is None else f", loss {tick.loss:.3f}"
            bar(
                tick.share,
                f"epoch {tick.epoch} of {tick.epochs}, {tick.words_a_second:,.0f} words/s{loss}",
            )
            if interrupted.is_set():
                break
            if (now := time.monotonic()) > due and trainer.has_result and not trainer.finished:
                try:
                    write_copy(
                        Project(trainer.corpus, [trainer.snapshot()]), checkpoint_path(target)
                    )
                    written = True
                except StudioError as error:
                    warn(f"No checkpoint was kept: {error}")
                due = time.monotonic() + max(every, 20 * (time.monotonic() - now))
    return written
