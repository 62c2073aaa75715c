"""A project: one corpus, and the runs trained on it."""

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from wvstudio.errors import StudioError
from wvstudio.i18n import tr
from wvstudio.text.corpus import Corpus
from wvstudio.training.run import Run

_LONGEST_NAME = 200


@dataclass(eq=False)
class Project:
    corpus: Corpus
    runs: list[Run] = field(default_factory=list)
    word_lists: dict[str, list[str]] = field(default_factory=dict)
    view: dict[str, Any] = field(default_factory=dict)  # the window's own state
    path: Path | None = None
    seen: set[str] = field(default_factory=set)
    """Every run that this copy has had, so that saving can tell a deleted run from a new one."""

    def copy(self) -> "Project":
        return replace(
            self,
            runs=list(self.runs),
            word_lists=dict(self.word_lists),
            view=dict(self.view),
            seen=set(self.seen),
        )

    @property
    def names(self) -> list[str]:
        return [run.name for run in self.runs]

    def free_name(self, stem: str, also_taken: tuple[str, ...] = ()) -> str:
        taken = {*self.names, *also_taken}
        candidates = [stem, *(f"{stem}-{number}" for number in range(2, len(taken) + 3))]
        return next(name for name in candidates if name not in taken)

    def check_name(self, name: str, *, replacing: bool = False) -> None:
        if not name.strip() or not name.isprintable() or len(name) > _LONGEST_NAME:
            raise StudioError(tr("A run's name must be one short line of text."))
        if name in self.names and not replacing:
            raise StudioError(
                tr(
                    "There is already a run named “{name}”. Choose another name, or replace it (--force).",
                    name=name,
                )
            )

    def add(self, run: Run) -> None:
        """Adds a run, in the place of any with its name."""
        self.seen.add(run.identity)
        if run.name in self.names:
            self.runs[self.names.index(run.name)] = run
        else:
            self.runs.append(run)

    def run(self, name: str) -> Run:
        if name not in self.names:
            raise StudioError(
                tr(
                    "There is no run “{name}”. This project has: {runs}.",
                    name=name,
                    runs=", ".join(self.names) or tr("none"),
                )
            )
        return self.runs[self.names.index(name)]
