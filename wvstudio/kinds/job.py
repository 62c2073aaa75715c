"""What an analysis is run with, apart from its request."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from wvstudio.analysis.research.executors import ExecutorConfig
from wvstudio.common import Progress, no_progress
from wvstudio.errors import StudioError
from wvstudio.i18n import tr
from wvstudio.training.contents import ProjectContents
from wvstudio.training.project import ProjectData


@dataclass(frozen=True)
class Job:
    contents: ProjectContents  # a project, or vectors without a text
    progress: Progress = no_progress
    executor: ExecutorConfig = field(default_factory=ExecutorConfig)
    warn: Callable[[Iterable[str]], object] = lambda notes: None
    top: int | None = None  # how many rows were asked for
    will_keep: bool = False  # the result is going to be stored in `contents`

    @property
    def project(self) -> ProjectData:
        if not isinstance(self.contents, ProjectData):
            raise StudioError(tr("No text is open yet."))
        return self.contents

    def refuse_cluster(self) -> None:
        """For a command that turns out to train nothing."""
        if self.executor.scheduler:
            raise StudioError(
                tr("Nothing is retrained here, so --scheduler has no effect. Leave it out.")
            )
