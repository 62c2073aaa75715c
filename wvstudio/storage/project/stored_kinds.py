"""What the project file needs to know about each kind of result.

A kind reads files and runs actions, so it is above this layer. `kinds/catalogue.py` fills the table.
"""

import importlib
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from wvstudio.text.corpus import Corpus
from wvstudio.training.results import AnyResult


@dataclass(frozen=True, kw_only=True)
class StoredKind:
    key: str  # as it is stored
    request: Any  # these two are types that msgspec can decode, with arrays and embeddings
    findings: Any
    files: tuple[str, ...] = ()  # the request's fields that hold paths
    # Whether the parts of a result that has just been read fit together.
    is_sound: Callable[[Corpus, AnyResult], object] = lambda *_: True


STORED_KINDS: dict[str, StoredKind] = {}


def stored_kind(key: str) -> StoredKind | None:
    """The kinds take long to import, so a project without results opens without them."""
    importlib.import_module("wvstudio.kinds.catalogue")
    return STORED_KINDS.get(key)


def files_of(result: AnyResult) -> dict[str, str]:
    """The paths in its request, by field."""
    kind = stored_kind(result.kind)
    assert kind is not None
    paths = {name: getattr(result.request, name) for name in kind.files}
    return {name: path for name, path in paths.items() if path}
