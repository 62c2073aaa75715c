"""A pretrained model's folder in a run's settings, as a project stores it.

It is stored as other paths are, but a relative one always begins with a dot, which tells it from
a name on Hugging Face. A project may not say where the folder is, so this computer keeps a note.
"""

import contextlib
import hashlib
import os
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from wvstudio.models.pretrained.reference import MODEL_SETTINGS, ModelReference
from wvstudio.storage.project import paths

_PATH_STARTS = (".", "..", paths.HOME, paths.UNKNOWN)

Convert = Callable[[ModelReference], ModelReference]


def _models_in(settings: dict[str, Any]) -> dict[str, ModelReference]:
    written = {name: settings.get(name) for name in MODEL_SETTINGS}
    return {n: ModelReference.parse(w) for n, w in written.items() if w and isinstance(w, str)}


def with_models(settings: dict[str, Any], convert: Convert) -> dict[str, Any]:
    """With each model that they name converted."""
    return settings | {name: str(convert(model)) for name, model in _models_in(settings).items()}


def folders_in(settings: dict[str, Any]) -> list[ModelReference]:
    return [model for model in _models_in(settings).values() if model.is_folder]


def stored(model: ModelReference, folder: Path) -> ModelReference:
    """`folder` is the project's, without links."""
    if not model.is_folder:
        return model
    _remember(model)
    path = paths.stored(model.name, folder)
    return replace(model, name=path if _is_path(path) else f"./{path}")


def resolved(model: ModelReference, folder: Path) -> ModelReference:
    """With an absolute folder: the first that is there, or else where it is expected."""
    if not _is_path(model.name):
        return model
    beside = str(folder / paths.pure(model.name).name)
    expected = beside if paths.is_unknown(model.name) else paths.resolved(model.name, folder)

    def candidates() -> Iterator[str]:
        yield from (expected, beside)
        with contextlib.suppress(OSError, ValueError):
            yield os.fsdecode(_note_of(replace(model, name=expected)).read_bytes())

    return replace(model, name=next(filter(os.path.isdir, candidates()), expected))


def _is_path(name: str) -> bool:
    return name.partition("/")[0] in _PATH_STARTS


def _note_of(model: ModelReference) -> Path:
    from huggingface_hub import constants

    key = hashlib.sha256(os.fsencode(f"{model.title}@{model.revision}")).hexdigest()
    return Path(constants.HF_HOME, "assets", "wvstudio", "folders", key)


def _remember(model: ModelReference) -> None:
    if os.path.isdir(model.name):
        with contextlib.suppress(OSError):  # saving the project matters more
            note = _note_of(model)
            note.parent.mkdir(parents=True, exist_ok=True)
            note.write_bytes(os.fsencode(model.name))
