"""All that a widget needs from its owner in order to save or copy a table or a picture."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, Protocol


class Writer(Protocol):
    def write(self, path: Path, work: Callable[[Any], object]) -> None:
        """Checks the path, calls `work` off the main thread, and tells the user how it went."""

    def compute(
        self, title: str, work: Callable[[Any], object], done: Callable[[Any], object]
    ) -> None:
        """Calls `work` with its task off the main thread, and `done` with what that gives."""
