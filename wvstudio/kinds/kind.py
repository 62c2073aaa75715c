"""All that the studio knows about one kind of result."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from wvstudio.charts import Chart, ResultTable
from wvstudio.kinds.command import Command
from wvstudio.storage.project.stored_kinds import StoredKind
from wvstudio.training.contents import ProjectContents
from wvstudio.training.results import AnyResult


def run_names(contents: ProjectContents, result: AnyResult) -> str:
    return ", ".join(found.name for each in result.sources if (found := contents.find(each)))


def _findings_as_dicts(_: ProjectContents, result: AnyResult) -> Any:
    found = result.findings
    return [asdict(each) for each in found] if isinstance(found, list) else asdict(found)


@dataclass(frozen=True, kw_only=True)
class Kind(StoredKind):
    """Most of its functions take the project's contents and a result."""

    title: str
    tab: str = ""  # the key of the window's tab that is its home; by default Results shows it
    command: Command | None = None  # with the action that finds it

    tables: Callable[[ProjectContents, AnyResult], Sequence[ResultTable]]
    charts: Callable[[ProjectContents, AnyResult], Sequence[Chart]] = lambda *_: []
    subject: Callable[[ProjectContents, AnyResult], str] = run_names  # in a few words
    methods: Callable[[ProjectContents, AnyResult], Sequence[str]] = lambda *_: []  # sentences

    # What `--json` prints and Python returns. Its keys are a promise to scripts.
    value: Callable[[ProjectContents, AnyResult], Any] = _findings_as_dicts
    top: int = 0  # how many of its rows a command gives by default; 0 for all
    cautions: Callable[[AnyResult], Sequence[str]] = lambda _: []  # that the value has no key for

    # For a kind whose request is not its command's: the lines that repeat a result, from a path.
    repeat: Callable[[ProjectContents, AnyResult, str], str] | None = None
    # Leaves out what a report, which is passed on, must not show.
    redacted: Callable[[ProjectContents, AnyResult], AnyResult] = lambda _, result: result
