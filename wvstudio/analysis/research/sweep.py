"""Trains a run for every combination of one or two varied settings."""

import itertools
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from threadpoolctl import threadpool_limits

from wvstudio.analysis.figures import heldout_figure
from wvstudio.analysis.research.executors import Where, run_jobs
from wvstudio.analysis.vectors.space import split_words
from wvstudio.common import Progress
from wvstudio.errors import StudioError
from wvstudio.i18n import tr
from wvstudio.models.catalogue import applicable, resolve
from wvstudio.settings import Training, parse_value
from wvstudio.text.corpus import Corpus
from wvstudio.training.loop import DivergedError, Trainer
from wvstudio.training.run import Run

MOST_RUNS = 400


def parse_values(name: str, typed: str) -> list[Any]:
    """A setting's values from “25, 50”, each checked."""
    Training.of({name: Training().values().get(name)})  # refuses an unknown name
    spec = Training.specs()[name]
    parts = split_words(typed)
    values = [getattr(Training.of({name: parse_value(spec, part)}), name) for part in parts]
    if not values:
        raise StudioError(tr("Give the values to try, such as dim=25,50."))
    return list(dict.fromkeys(values))


def plan_sweep(corpus: Corpus, base: Training, varied: dict[str, list[Any]]) -> list[Training]:
    """Each run has one thread unless told otherwise, so it is the same wherever it is trained."""
    plan = [
        resolve(
            base.but(**{"threads": base.threads or 1} | dict(zip(varied, values, strict=True))),
            corpus.training.words,
            corpus.vocabulary.size,
        )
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
                names=", ".join(sorted(usable)),
            )
        )
    return plan


def train_job(corpus: Corpus, settings: Training) -> Run | DivergedError:
    try:
        run = Trainer(corpus, settings, "").run_to_end()
    except DivergedError as error:  # one bad setting should not end the sweep
        return error
    with threadpool_limits(settings.threads or 1, "blas"):
        heldout_figure(corpus, run)
    return replace(run, vocabulary=None)  # type: ignore[arg-type]  # the caller has it


def run_sweep(
    corpus: Corpus, plan: list[Training], varied: list[str], where: Where, progress: Progress
) -> Iterator[tuple[int, Run | DivergedError]]:
    """Each run with its place in the plan, as it finishes."""
    for number, run in run_jobs(corpus, train_job, plan, where, progress):
        if isinstance(run, Run):
            values = [f"{name}={getattr(run.settings, name)}" for name in varied if name != "model"]
            run = replace(
                run, name="-".join([run.settings.model, *values]), vocabulary=corpus.vocabulary
            )
        yield number, run
