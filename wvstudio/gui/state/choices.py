"""What the next run will be: its settings, its start, and where repeats of it are trained."""

from wvstudio.analysis.research.executors import ExecutorConfig
from wvstudio.models.catalogue import trainable
from wvstudio.settings import Training


class Choices:
    def __init__(self) -> None:
        self.settings = Training(model=next(iter(trainable())))
        self.typed = self.settings  # without what stays from the last run
        self.start_from: str | None = None  # a run's name, or a file
        self.executor = ExecutorConfig()
