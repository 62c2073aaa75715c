"""All that a widget needs from its owner in order to save a table or a picture."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, Protocol


class Writer(Protocol):
    def write(self, path: Path, work: Callable[[Any], object]) -> None:
        """Checks the path, calls `work` off the main thread, and tells the user how it went."""
