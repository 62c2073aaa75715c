"""The table of models, and the settings that a run really uses."""

import importlib
from typing import Any

from wvstudio.common import core_count, has_numba
from wvstudio.errors import StudioError
from wvstudio.i18n import tr
from wvstudio.models.family import Family
from wvstudio.models.learning import Learner
from wvstudio.settings import Training

FAMILIES: dict[str, Family] = {
    name.partition(".")[2]: importlib.import_module(f"wvstudio.models.{name}").FAMILY
    for name in (
        "counting.unigram",
        "counting.ngram",
        "networks.nplm",
        "word2vec.cbow",
        "word2vec.skipgram",
        "networks.senna",
    )
}


def family_of(name: str) -> Family:
    if name not in FAMILIES:
        raise StudioError(
            tr(
                "There is no model “{name}”. Choose one of: {models}.",
                name=name,
                models=", ".join(FAMILIES),
            )
        )
    return FAMILIES[name]


def resolve(given: Training, words: int, size: int) -> Training:
    """Fills what is left open from the text's size, and empties what the model does not use."""
    family = family_of(given.model)
    values: dict[str, Any] = family.defaults(given, words, size)
    if issubclass(family.model, Learner):
        threads = 1 if words < 20_000 else min(core_count(), 16)
        values |= {"seed": 1, "threads": threads, "engine": "auto"}
    chosen = {name: value for name, value in given.changed().items() if name in values}
    return Training.of({"model": given.model} | values | chosen)


def given_settings(settings: Training, words: int, size: int) -> Training:
    """The reverse of `resolve`: only what differs from the defaults."""
    usual = resolve(Training(model=settings.model), words, size).values()
    differing = {name: value for name, value in settings.changed().items() if value != usual[name]}
    given = Training.of(differing | {"model": settings.model})
    return given if resolve(given, words, size) == settings else settings


def needs_kernels(settings: Training) -> bool:
    compiled = settings.optimizer == "adagrad" or settings.output_layer in (
        "negative",
        "hierarchical",
    )
    return compiled and settings.engine == "auto" and has_numba()


def applicable(settings: Training) -> list[str]:
    """The settings of a resolved run that have any effect on it."""
    values = settings.values()
    names = [
        name
        for name, spec in Training.specs().items()
        if name != "model" and values[name] is not None
        if not spec.needs or values[spec.needs[0]] == spec.needs[1]
    ]
    # The kernel of CBOW and skip-gram takes one example at a time.
    one_by_one = settings.output_layer and needs_kernels(settings)
    return [name for name in names if not (name == "batch" and one_by_one)]


def warm_up() -> None:
    """Compiles the training kernels, or loads them from the cache."""
    if has_numba():
        from wvstudio.models.networks import adagrad_kernels
        from wvstudio.models.word2vec import engine

        engine.warm_up()
        adagrad_kernels.warm_up()
