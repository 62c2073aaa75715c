"""What the next run will be: its settings, its text, and where repeats of it are trained."""

from psygnal import Signal

from wvstudio.analysis.research.executors import ExecutorConfig
from wvstudio.models.catalogue import trainable
from wvstudio.settings import Training


class Choices:
    changed = Signal()

    def __init__(self) -> None:
        self.settings = Training(model=next(iter(trainable())))
        self.typed = self.settings  # without what stays from the last run
        self.groups: tuple[str, ...] = ()  # empty for the whole text
        self.start_from: str | None = None  # a run's name, or a file
        self.executor = ExecutorConfig()

    def choose(
        self, settings: Training, typed: Training, groups: tuple[str, ...], start_from: str | None
    ) -> None:
        self.settings = settings
        self.typed = typed
        self.groups = groups
        self.start_from = start_from
        self.changed.emit()
