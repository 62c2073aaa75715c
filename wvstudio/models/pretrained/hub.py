"""Finds a pretrained model on this computer. Only `fetch` uses the network."""

import functools
import os
from pathlib import Path

from wvstudio.errors import MissingModelError
from wvstudio.i18n import tr
from wvstudio.models.pretrained.encoder import Encoder
from wvstudio.models.pretrained.reference import ModelReference

_FILES = ("config.json", "tokenizer.json", "model.safetensors")


def fetch(model: ModelReference) -> ModelReference:
    """Downloads it if need be, and pins it."""
    from huggingface_hub import hf_hub_download

    if os.path.isdir(model.name):
        return ModelReference(os.path.abspath(model.name))
    paths = [hf_hub_download(model.name, name, revision=model.revision or None) for name in _FILES]
    return ModelReference(model.name, Path(paths[0]).parent.name)


def folder_of(model: ModelReference) -> Path | None:
    from huggingface_hub import try_to_load_from_cache

    if model.is_folder:
        return Path(model.name) if os.path.isdir(model.name) else None
    paths = [try_to_load_from_cache(model.name, name, revision=model.revision) for name in _FILES]
    return Path(str(paths[0])).parent if all(isinstance(path, str) for path in paths) else None


def is_here(model: ModelReference) -> bool:
    return folder_of(model) is not None


@functools.lru_cache(2)
def load(model: ModelReference) -> Encoder:
    """From this computer alone."""
    folder = folder_of(model)
    if folder is None:
        raise MissingModelError(
            tr(
                "This needs the pretrained model {name}, which is not on this computer.",
                name=model.title,
            )
        )
    return Encoder(folder)
