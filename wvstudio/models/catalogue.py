"""The table of models, and the settings that a run really uses."""

import importlib
from collections.abc import Collection, Sequence
from typing import Any

from wvstudio.common import core_count, has_numba
from wvstudio.errors import StudioError
from wvstudio.i18n import join_list, tr
from wvstudio.models import mixture, recommended
from wvstudio.models.family import Family
from wvstudio.models.model import CountModel, Learner
from wvstudio.models.start import Start
from wvstudio.settings import Training
from wvstudio.text.passages import Passages
from wvstudio.text.vocabulary import FIRST_WORD

_FILES = (  # a new model adds one line here
    "counting.unigram",
    "counting.ngram",
    "networks.nplm",
    "transformer.family",
    "word2vec.cbow",
    "word2vec.ordered",
    "word2vec.skipgram",
    "networks.senna",
    "counting.svd",
    "pretrained.family",
)
FAMILIES: dict[str, Family] = {
    family.name: family
    for family in (importlib.import_module(f"wvstudio.models.{file}").FAMILY for file in _FILES)
}
"""The models that can be trained on a text."""

COMBINATIONS = {family.name: family for family in (mixture.FAMILY, recommended.FAMILY)}
"""The models that are made from finished runs."""

_THREADS_FROM = 20_000  # words; on less text, more threads gain nothing and cost repeatability


def trainable() -> dict[str, Family]:
    """What can be asked for by name. Those that choose their own parts come first."""
    return {name: family for name, family in COMBINATIONS.items() if family.recipe} | FAMILIES


def check_trainable(name: str) -> None:
    if name not in trainable():
        raise _no_such_model(name)


def is_known(name: str) -> bool:
    return name in FAMILIES or name in COMBINATIONS


def family_of(name: str) -> Family:
    if not is_known(name):
        raise _no_such_model(name)
    return FAMILIES.get(name) or COMBINATIONS[name]


def check_settings(settings: Training) -> None:
    """Refuses resolved settings that cannot work together."""
    if model := family_of(settings.model).model:
        model.check_settings(settings)


def new_model(settings: Training, text: Passages, words: Sequence[str]) -> CountModel | Learner:
    """`settings` are resolved, and `words` go by id."""
    family = family_of(settings.model)
    check_settings(settings)
    if family.subword_model and settings.subwords is not False:
        return family.subword_model(settings, text, words)
    if family.model is None:
        raise _no_such_model(settings.model)
    return family.model(settings, text)


def _no_such_model(name: str) -> StudioError:
    return StudioError(
        tr(
            "There is no model “{name}”. Choose one of: {models}.",
            name=name,
            models=join_list(trainable()),
        )
    )


def _defaults(given: Training, words: int, size: int) -> dict[str, Any]:
    family = family_of(given.model)
    values = family.defaults(given, words, size)
    if not family.learns:
        return values
    threads = 1 if words < _THREADS_FROM else min(core_count(), 16)
    return values | {"seed": 1, "threads": threads, "engine": "auto"}


def setting_names(model: str) -> list[str]:
    """The settings that a model uses. They are the same for every text."""
    return list(_defaults(Training(model=model), words=1, size=1))


def resolve(given: Training, words: int, size: int) -> Training:
    """Fills what is left open from the text's size, and empties what the model does not use."""
    values = _defaults(given, words, size)
    chosen = {name: value for name, value in given.changed().items() if name in values}
    return Training.of({"model": given.model} | values | chosen)


def varied_from(
    earlier: Training, given: Training, words: int, size: int, *, automatic: Collection[str] = ()
) -> Training:
    """`given`, with as few more settings as make those that it leaves open stay as in `earlier`.

    Defaults depend on each other: a narrow window, for one, would also bring fewer epochs.
    """
    staying = {
        name: value
        for name in setting_names(given.model)
        if name not in automatic and getattr(given, name) is None
        if (value := getattr(earlier, name)) is not None
    }
    if resolve(given.but(**staying), words, size).optimizer != earlier.optimizer:
        staying.pop("learning_rate", None)  # with Adagrad's, plain SGD would learn nothing
    while True:  # fixing one setting can move another's default
        resolved = resolve(given, words, size)
        moved = [name for name, value in staying.items() if getattr(resolved, name) != value]
        if not moved:
            return given
        given = given.but(**{name: staying.pop(name) for name in moved})


def takes_start(model: str) -> bool:
    """Whether it can start from other vectors."""
    family = family_of(model)
    return family.learns or family.recipe is not None


def for_start(given: Training, start: Start, words: int, size: int) -> Training:
    """Fills in what follows from the vectors to start from."""
    family = family_of(given.model)
    given = given.but(dim=start.dim)
    if given.epochs or family.model is None or not issubclass(family.model, Learner):
        return given
    usual = resolve(given, words, size).epochs
    found = len(start.rows) / (size - FIRST_WORD)  # the other words need all their epochs
    share = found * family.model.start_epochs + (1 - found)
    return given.but(epochs=min(usual, max(3, round(usual * share))))


def given_settings(settings: Training, words: int, size: int) -> Training:
    """The reverse of `resolve`: only what differs from the defaults."""
    usual = resolve(Training(model=settings.model), words, size).values()
    differing = {name: value for name, value in settings.changed().items() if value != usual[name]}
    given = Training.of(differing | {"model": settings.model})
    return given if resolve(given, words, size) == settings else settings


def applicable(settings: Training) -> list[str]:
    """The settings of a resolved run that have any effect on it."""
    values = settings.values()
    family = family_of(settings.model)
    if family.recipe:  # it leaves open what its parts are to choose
        used = setting_names(settings.model)
        return [name for name in values if name in used]
    model = family.model
    unused = model.unused_settings(settings) if model else set()
    return [
        name
        for name, spec in Training.specs().items()
        if name != "model" and values[name] is not None and name not in unused
        if not spec.needs or values[spec.needs[0]] == spec.needs[1]
    ]


def loss_scale(settings: Training) -> tuple[str, ...]:
    """Equal for runs whose losses can share an axis. It is empty for −log P of the next word."""
    if not family_of(settings.model).loss:
        return ()
    noise = settings.negatives if settings.output_layer == "negative" else None
    return settings.model, str(settings.output_layer), str(noise), str(settings.subsample)


def needs_kernels(settings: Training) -> bool:
    model = family_of(settings.model).model
    return model is not None and model.is_compiled(settings)


def warm_up(subwords: bool = False) -> None:
    """Compiles the training kernels, or loads them from the cache."""
    if has_numba():
        from wvstudio.models.networks import optimizer_kernels
        from wvstudio.models.word2vec import engine

        engine.warm_up(subwords=subwords)
        optimizer_kernels.warm_up()
