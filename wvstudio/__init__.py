"""wvstudio: train word models on your own text, and ask them questions.

The names in `__all__` are the public interface. Every module is private.
"""

import importlib
from typing import TYPE_CHECKING, Any

from wvstudio.version import __version__ as __version__

if TYPE_CHECKING:
    from wvstudio.api import (
        Embeddings,
        Prediction,
        Project,
        Result,
        Run,
        StudioError,
        check_lesson,
        evaluate,
        load_vectors,
        open_project,
        read_text,
    )  # fmt: skip

__all__ = [
    "Embeddings", "Prediction", "Project", "Result", "Run", "StudioError", "check_lesson",
    "evaluate", "load_vectors", "open_project", "read_text",
]  # fmt: skip


def __getattr__(name: str) -> Any:
    # Loaded on first use, so that worker processes import only what they need.
    if name in __all__:
        return getattr(importlib.import_module("wvstudio.api"), name)
    raise AttributeError(f"module 'wvstudio' has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
