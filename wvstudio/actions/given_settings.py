"""Settings as a command's flags or Python's keywords give them. Each one works or is refused."""

import os
from collections.abc import Collection, Iterable, Mapping
from typing import Any

from wvstudio.analysis.research.sweep import plan_sweep
from wvstudio.errors import StudioError
from wvstudio.i18n import join_list, tr
from wvstudio.models.catalogue import applicable, family_of, resolve, setting_names, trainable
from wvstudio.models.pretrained.reference import MODEL_SETTINGS
from wvstudio.settings import Reading, Training, flag
from wvstudio.text.corpus import Corpus
from wvstudio.text.reading.word_lists import read_word_list

DEFAULT_MODEL = "recommended"
_SWEPT_MODEL = "cbow"  # Recommended has few settings, and would add five runs for each value
# A model that only counts repeats itself, in NumPy, on one thread: it meets any of these.
_ALWAYS_MET = {"model", "seed", "threads", "engine"}


def reading_settings(given: Mapping[str, Any]) -> Reading:
    """A list of words may be given as a file, and more words as NAME_entry."""
    values = dict(given)
    for name in ("text_column", "group_column"):  # a name, or a number
        if type(values.get(name)) is int:
            values[name] = str(values[name])
    for name, spec in Reading.specs().items():
        if spec.kind is not tuple:
            continue
        words = values.pop(name, None) or ()
        if name == "same":
            words = _variant_rules(words)
        elif isinstance(words, str | os.PathLike):
            words = read_word_list(words, phrases=spec.has_phrases)
        more = values.pop(f"{name}_entry", None) or ()
        if isinstance(more, str):
            more = [more]
        are_lists = isinstance(words, Iterable) and isinstance(more, Iterable)
        values[name] = (*words, *more) if are_lists else None  # which the check refuses
    return Reading.of(values)


def _variant_rules(given: Any) -> Any:
    """One rule such as "colour=color", or a file of them, or a list of both."""
    if not isinstance(given, str | os.PathLike | list | tuple):
        return None
    rules: list[Any] = []
    for each in given if isinstance(given, list | tuple) else [given]:
        is_file = isinstance(each, os.PathLike) or (isinstance(each, str) and os.path.isfile(each))
        rules += read_word_list(each, phrases=True) if is_file else [each]
    return rules


def training_settings(given: Mapping[str, Any], varied: Collection[str] = ()) -> Training:
    """A setting brings along what it needs, as --add-k does add-k smoothing."""
    values = {name: value for name, value in given.items() if value is not None}
    for name in MODEL_SETTINGS:
        if isinstance(values.get(name), os.PathLike):  # a folder, and never a name to look up
            values[name] = os.path.abspath(values[name])
    settings = Training.of({"model": DEFAULT_MODEL} | values)
    for name, spec in Training.specs().items():
        if not spec.needs or (name not in values and name not in varied):
            continue
        other, needed = spec.needs
        if other not in [*values, *varied] and name in setting_names(settings.model):
            settings = settings.but(**{other: needed})
    return settings


def sweep_settings(
    corpus: Corpus, given: Mapping[str, Any], varied: dict[str, list[Any]]
) -> dict[str, Any]:
    """Those that all of a sweep's runs share."""
    if both := [name for name in varied if given.get(name) is not None]:
        raise StudioError(tr("{flag} is both given and varied. Leave it out.", flag=flag(both[0])))
    settings = training_settings({**given, "model": given.get("model") or _SWEPT_MODEL}, varied)
    refuse_unused(corpus, settings, plan_sweep(corpus, settings, varied))
    return settings.changed()


def refuse_unused(corpus: Corpus, given: Training, planned: Iterable[Training] = ()) -> None:
    """`planned` are a sweep's runs, of which one that uses a setting is enough."""
    size = (corpus.training.words, corpus.vocabulary.size)
    used = {name for each in planned or [resolve(given, *size)] for name in applicable(each)}
    unused = [name for name in given.changed() if name not in used | _ALWAYS_MET]
    if not unused:
        return
    name = unused[0]
    if name in setting_names(given.model):
        raise StudioError(
            tr("{flag} has no effect beside the other settings. Leave it out.", flag=flag(name))
        )
    raise StudioError(
        tr(
            "The model {model} does not take {flag}. Leave it out, or choose a model that does "
            "with --model: {models}.",
            model=tr(family_of(given.model).title),
            flag=flag(name),
            models=join_list(model for model in trainable() if name in setting_names(model)),
        )
    )
