"""Trains a run for every combination of one or two varied settings."""

import itertools
from collections.abc import Generator, Iterable
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from threadpoolctl import threadpool_limits

from wvstudio.analysis.metrics import heldout_metric
from wvstudio.analysis.research.executors import ExecutorConfig, run_jobs
from wvstudio.analysis.vectors.space import split_words
from wvstudio.common import Progress, usable_threads
from wvstudio.errors import StudioError
from wvstudio.i18n import join_list, tr
from wvstudio.models.catalogue import (
    applicable,
    check_settings,
    check_trainable,
    resolve,
    varied_from,
)
from wvstudio.models.pretrained.reference import MODEL_SETTINGS, models_of
from wvstudio.settings import Training, parse_value
from wvstudio.text.corpus import Corpus
from wvstudio.text.subset import WHOLE_TEXT, Subset
from wvstudio.training.loop import DivergedError
from wvstudio.training.recipe import new_trainer
from wvstudio.training.run import RunRecord

MOST_RUNS = 400


@dataclass(frozen=True)
class SweepRequest:
    vary: dict[str, list[Any]]  # one or two settings, each with the values to try
    settings: dict[str, Any] = field(default_factory=dict)  # the others that were given
    test: str | None = None  # a similarity or analogy file to score each run on
    groups: tuple[str, ...] = ()  # train only on these groups of documents
    where: tuple[str, ...] = ()  # and only on those that meet these conditions


@dataclass(frozen=True)
class SweepRow:
    """One run of a sweep. The rows are in the order of the result's sources."""

    settings: dict[str, Any]
    heldout_loss: float | None
    score: float | None = None  # on the test file


def checked_values(name: str, values: Iterable[Any]) -> list[Any]:
    """A setting's values to try, each checked, and each once."""
    if isinstance(values, str) or not isinstance(values, Iterable):
        values = [values]
    return list(dict.fromkeys(getattr(Training.of({name: value}), name) for value in values))


def parse_values(name: str, typed: str) -> list[Any]:
    """The same from “25, 50”."""
    Training.of({name: Training().values().get(name)})  # refuses an unknown name
    spec = Training.specs()[name]
    return checked_values(name, [parse_value(spec, part) for part in split_words(typed)])


def _settings_with(base: Training, changes: dict[str, Any], words: int, size: int) -> Training:
    """The others are as the same model would have them without the changes."""
    given = base.but(**changes)
    unchanged = resolve(base.but(model=given.model), words, size)
    return resolve(varied_from(unchanged, given, words, size), words, size)


def plan_sweep(
    corpus: Corpus, base: Training, varied: dict[str, list[Any]], subset: Subset = WHOLE_TEXT
) -> list[Training]:
    """Each run has one thread unless told otherwise, so it is the same wherever it is trained."""
    if not all(varied.values()):
        raise StudioError(tr("Give the values to try, with commas between them."))
    base = base.but(threads=base.threads or 1)
    size = (corpus.training_in(subset).words, corpus.vocabulary.size)
    plan = [
        _settings_with(base, dict(zip(varied, values, strict=True)), *size)
        for values in itertools.islice(itertools.product(*varied.values()), MOST_RUNS + 1)
    ]
    if not 1 <= len(varied) <= 2 or len(plan) > MOST_RUNS:
        raise StudioError(
            tr("Vary one or two settings, for at most {limit} runs.", limit=MOST_RUNS)
        )
    usable = {"model", *(name for settings in plan for name in applicable(settings))}
    for name in varied.keys() - usable:
        raise StudioError(
            tr(
                "“{name}” has no effect on this model. Vary one of: {names}.",
                name=name,
                names=join_list(sorted(usable - set(MODEL_SETTINGS))),
            )
        )
    for settings in plan:
        check_trainable(settings.model)
        check_settings(settings)
        if models_of(settings):  # each worker, perhaps on another computer, would need it
            raise StudioError(
                tr(
                    "A sweep cannot use a pretrained model. Sweep without one, and then add it "
                    "to a run with the best settings."
                )
            )
    return plan


def train_job(corpus: Corpus, settings: Training, subset: Subset) -> RunRecord | DivergedError:
    try:
        run = new_trainer(corpus, settings, "", subset).run_to_end()
    except DivergedError as error:  # one bad setting should not end the sweep
        return error
    with threadpool_limits(usable_threads(settings.threads), "blas"):
        heldout_metric(corpus, run)
    return run.with_vocabulary(None)  # type: ignore[arg-type]  # the caller has it


def run_sweep(
    corpus: Corpus,
    plan: list[Training],
    varied: list[str],
    executor: ExecutorConfig,
    progress: Progress,
    subset: Subset = WHOLE_TEXT,
) -> Generator[tuple[int, RunRecord | DivergedError], None, None]:
    """Each run with its index in the plan, as it finishes."""
    job = partial(train_job, subset=subset)
    threads = max(settings.threads or 1 for settings in plan)
    for number, run in run_jobs(corpus, job, plan, executor, progress, threads):
        if isinstance(run, RunRecord):
            values = [f"{name}={getattr(run.settings, name)}" for name in varied if name != "model"]
            run = run.with_vocabulary(corpus.vocabulary).renamed(
                "-".join([run.settings.model, *values])
            )
        yield number, run
