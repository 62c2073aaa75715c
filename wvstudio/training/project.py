"""A project: one corpus, all the work done on it, and where that is saved."""

import os
from dataclasses import dataclass, field
from pathlib import Path

from wvstudio.text.corpus import Corpus
from wvstudio.training.contents import ProjectContents
from wvstudio.training.merging import Baseline


@dataclass(eq=False)
class ProjectData(ProjectContents):
    corpus: Corpus
    path: Path | None = None
    baselines: dict[str, Baseline] = field(default_factory=dict)
    """What each file held when this project last opened or saved it, by its real path."""

    def baseline_at(self, path: str | os.PathLike[str]) -> Baseline:
        return self.baselines.get(os.path.realpath(path), Baseline())

    def mark_saved(self, path: str | os.PathLike[str], baseline: Baseline | None = None) -> None:
        self.path = Path(path).absolute()
        # A new dict, since copies of the project share the old one.
        self.baselines = self.baselines | {os.path.realpath(path): baseline or Baseline.of(self)}

    def unsaved_part(self, path: str | os.PathLike[str]) -> "ProjectData":
        """The runs, vectors and results that the file lacks."""
        saved = {stamp.revision for stamp in self.baseline_at(path).stamps.values()}
        return ProjectData(
            self.corpus,
            runs=[each for each in self.runs if each.revision not in saved],
            imported=[each for each in self.imported if each.revision not in saved],
            results=[each for each in self.results if each.revision not in saved],
        )
