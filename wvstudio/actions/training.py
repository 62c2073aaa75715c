"""Trains a new run, trains one further, and mixes two."""

import contextlib
from collections.abc import Callable
from dataclasses import dataclass

from wvstudio.actions import pretrained, record
from wvstudio.actions.initial_vectors import find_start
from wvstudio.actions.run_selection import run_for
from wvstudio.analysis.asking import language
from wvstudio.arguments import whole_number
from wvstudio.common import Progress, no_progress
from wvstudio.i18n import join_sentences, tr
from wvstudio.settings import Training
from wvstudio.text.corpus import Corpus
from wvstudio.text.reading.samples import is_sample
from wvstudio.text.spool import return_free_memory
from wvstudio.text.subset import WHOLE_TEXT, Subset
from wvstudio.training.loop import TrainingProgress
from wvstudio.training.project import ProjectData
from wvstudio.training.recipe import AnyTrainer, new_trainer, resume_trainer
from wvstudio.training.run import RunRecord

_LITTLE_TEXT = 150_000  # words
_TOY_VOCABULARY = 50


@dataclass(frozen=True)
class TrainRequest:
    settings: Training
    name: str | None = None  # by default the model's
    subset: Subset = WHOLE_TEXT
    force: bool = False  # take the place of a run with that name
    start_from: str | None = None  # a run, imported vectors or a file, whose vectors it starts from


def _new_name(project: ProjectData, name: str | None, stem: str, force: bool) -> str:
    name = project.free_name(stem) if name is None else name
    project.check_name(name, replacing=force)
    return name


def begin(
    project: ProjectData,
    request: TrainRequest,
    progress: Progress = no_progress,
    downloader: pretrained.Downloader | None = None,
) -> AnyTrainer:
    """`progress` hears of reading the vectors to start from. Only a `downloader` uses the network."""
    name = _new_name(project, request.name, request.settings.model, request.force)
    start = None
    if request.start_from is not None:
        start = find_start(project, request.start_from, request.settings, progress)
    settings = request.settings
    if downloader:
        wanted = pretrained.wanted_by(settings, project.corpus)
        settings = pretrained.get(wanted, downloader).applied_to(settings)
    else:
        settings = pretrained.with_models(settings, project.corpus)
    return new_trainer(project.corpus, settings, name, request.subset, start)


def begin_further(project: ProjectData, name: str | None, more_epochs: int = 0) -> AnyTrainer:
    """Of the named run, or the latest that can go on, to `more_epochs` beyond its own end."""
    more = whole_number("more_epochs", more_epochs, 0, 100_000)
    run = run_for("more_epochs" if more else "resume", project, name)
    pretrained.check_usable(run.pretrained_models)  # or it would fail with all the work done
    return resume_trainer(project.corpus, run, more)


def train(
    trainer: AnyTrainer,
    on_tick: Callable[[TrainingProgress], None] = lambda _: None,
    should_stop: Callable[[], bool] = lambda: False,
) -> RunRecord | None:
    """To the end, or until `should_stop`. None if it stopped with nothing worth keeping."""
    return_free_memory()  # of setting the model up, before the text's ids come in
    with contextlib.closing(trainer.ticks()) as ticks:
        for tick in ticks:
            on_tick(tick)
            if should_stop():
                break
    return trainer.snapshot() if trainer.has_result else None


def advice(corpus: Corpus, run: RunRecord) -> list[str]:
    """What to tell whoever has just trained it, besides its own notes."""
    if run.start:
        told = record.start_summary(corpus, run.start)
        if len(run.start.rows) < len(corpus.vocabulary.ordinary_words) / 2:
            told = join_sentences(
                told,
                tr(
                    "That is too few to help much, and the run is held to the start's dimensions. "
                    "Try larger vectors of this language, or none."
                ),
            )
        return [told]
    words = corpus.training_in(run.subset).words
    is_toy = corpus.vocabulary.size < _TOY_VOCABULARY or is_sample(corpus)
    if not run.has_vectors or words >= _LITTLE_TEXT or is_toy or run.pretrained_models:
        return []
    return [
        tr(
            "{words:,} training words are few for word vectors: only the commonest words' neighbours will "
            "mean much. Add a pretrained model to Recommended, or give more text of the same kind.",
            words=words,
        )
    ]


def mix(
    project: ProjectData,
    first: str,
    second: str,
    weight: float | None,
    name: str | None = None,
    force: bool = False,
) -> RunRecord:
    name = _new_name(project, name, "mixture", force)
    return language.mix(project.corpus, project.run(first), project.run(second), name, weight)


def add_run(project: ProjectData, run: RunRecord, *, force: bool = False) -> RunRecord:
    """Even with `force`, a run that was stopped never takes the place of another."""
    if force and run.status == "finished":
        return project.add_in_place_of_namesake(run)
    return project.add(run)
