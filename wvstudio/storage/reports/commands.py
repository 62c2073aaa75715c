"""The commands that repeat a run or a result, one on each line."""

from collections.abc import Sequence
from typing import Any

from wvstudio.analysis.research.comparison import ComparedSide
from wvstudio.analysis.research.kinds import SweepResult
from wvstudio.analysis.research.stability import Probe
from wvstudio.common import first_free, shell_word
from wvstudio.models.start import Start
from wvstudio.settings import flag
from wvstudio.storage.project.paths import is_unknown
from wvstudio.storage.reports.file_names import CommandPaths
from wvstudio.storage.reports.record import used_settings
from wvstudio.storage.reports.tables import name_now, probes_of
from wvstudio.text.corpus import Corpus
from wvstudio.text.sources.files import file_name
from wvstudio.training.project import ProjectData
from wvstudio.training.results import AnyResult
from wvstudio.training.run import RunRecord

_REPEAT = "repeat.wvs"


def _flags(values: dict[str, Any]) -> list[str]:
    flags: list[str] = []
    for name, value in values.items():
        if isinstance(value, tuple):
            flags += [f"{flag(name)}-entry={word}" for word in value]
        elif value is True:
            flags.append(flag(name))
        elif str(value).startswith("-"):  # apart, it would be taken for a flag itself
            flags.append(f"{flag(name)}={value}")
        elif value is not False and value is not None:
            flags += [flag(name), str(value)]
    return flags


def _group_flags(groups: Sequence[str]) -> list[str]:
    return [f"--group={group}" for group in groups]


def _command(name: str, arguments: Sequence[str], flags: Sequence[str]) -> str:
    looks_like_a_flag = any(each.startswith("-") for each in arguments)
    words = [*flags, "--", *arguments] if looks_like_a_flag else [*arguments, *flags]
    return " ".join(["wvstudio", name, *map(shell_word, words)])


def _reading_gives_same_words(corpus: Corpus) -> bool:
    """Projects of formats 1 and 2 applied the minimum count to the training part alone."""
    vocabulary = corpus.vocabulary
    unknown = slice(vocabulary.size, None)
    is_met = vocabulary.training_counts[unknown] > 0
    return not (is_met & (vocabulary.text_counts[unknown] >= corpus.min_count)).any()


def _starts_from_files(project: ProjectData, paths: CommandPaths) -> bool:
    corpus = project.corpus
    if not corpus.origin.paths or not _reading_gives_same_words(corpus):
        return False
    heldout = [corpus.settings.heldout] if isinstance(corpus.settings.heldout, str) else []
    texts = [*corpus.origin.paths, *heldout]
    return all(not is_unknown(each) and paths.find(corpus.origin.locate(each)) for each in texts)


class _Script:
    """Trains from the original files where that repeats the run, and otherwise in the project."""

    def __init__(self, project: ProjectData, paths: CommandPaths) -> None:
        self._corpus = project.corpus
        self._runs = project.runs
        self._paths = paths
        self._must_read = _starts_from_files(project, paths)
        self._is_in_project = not self._must_read
        repeat = "repeat-2.wvs" if file_name(paths.project) == _REPEAT else _REPEAT
        self._target = paths.project if self._is_in_project else repeat
        self._taken = set(project.names) if self._is_in_project else set()
        self.lines: list[str] = []

    def add(self, run: RunRecord) -> str:
        """Returns the name that the repeated run gets."""
        parts = [] if run.own_parts else [self.add(part) for part in run.parts]
        name = first_free(run.name, self._taken)
        self._taken.add(name)
        if parts:
            flags = _flags({"weight": float(run.weights["weight"][0]), "name": name})
            self.lines.append(_command("mix", [self._target, *parts], flags))
        else:
            self._train(run, name)
        return name

    def _train(self, run: RunRecord, name: str) -> None:
        # More epochs stretch the fall of the learning rate, so each stage is repeated as it was.
        settings: dict[str, Any] = used_settings(run) | {"name": name}
        if run.learns:
            settings["epochs"] -= run.added_epochs
        if run.start:
            settings["start_from"] = self._start_of(run.start)
        flags = _flags(settings)
        flags += _group_flags(run.groups)
        texts = [self._target]
        if self._must_read:
            texts = [self._text_path(path) for path in self._corpus.origin.paths]
            flags = ["-o", self._target, *_flags(self._reading()), *flags]
            self._must_read = False
        self.lines.append(_command("train", texts, flags))
        for extension in run.extensions or ():
            flags = _flags({"run": name, "more_epochs": extension.epochs})
            self.lines.append(_command("train", [self._target], flags))

    def _start_of(self, start: Start) -> str:
        """A new project lacks the run that was started from, so that is repeated first."""
        if start.checksum:
            return self._paths.spell(start.source)
        earlier = next((run for run in self._runs if run.revision == start.revision), None)
        if earlier is None:
            self.lines.append(
                "# The run that this one started from has since been changed or deleted."
            )
            return "VECTORS"
        return earlier.name if self._is_in_project else self.add(earlier)

    def _reading(self) -> dict[str, Any]:
        corpus = self._corpus
        values = corpus.settings.changed() | {"min_count": corpus.min_count}
        if isinstance(corpus.settings.heldout, str):
            values["heldout"] = self._text_path(corpus.settings.heldout)
        return values

    def _text_path(self, given: str) -> str:
        return self._paths.spell(self._corpus.origin.locate(given))


def training_command(
    project: ProjectData, run: RunRecord, paths: CommandPaths | None = None
) -> str:
    script = _Script(project, paths or CommandPaths(project))
    script.add(run)
    return "\n".join(script.lines)


def _sweep_settings(result: SweepResult) -> dict[str, Any]:
    """Those that were given, and those whose defaults differ between versions."""
    request = result.request
    used = {
        name: row.settings[name]
        for row in result.findings
        for name in ("model", "add_k")
        if name in row.settings and name not in request.vary
    }
    return used | request.settings


def result_command(
    project: ProjectData, result: AnyResult, paths: CommandPaths | None = None
) -> str:
    """It uses the runs' present names."""
    paths = paths or CommandPaths(project)
    path = paths.project
    request = result.request
    renamed = {source.name: name_now(project, source) for source in result.sources}

    def stability(probe: Probe) -> str:
        flags = {
            "run": renamed.get(request.run),
            "repeats": request.repeats,
            "resample": request.resample,
            "against": probe.against or None,
        }
        return _command("stability", [path, probe.word], _flags(flags))

    def side_name(side: ComparedSide) -> str:
        if not side.is_group:
            return renamed.get(side.name, side.name)
        return f"group:{side.name}" if side.name in project.names else side.name

    def by_groups(**more: Any) -> list[str]:
        width = request.width and f"{request.width:.12g}"
        return _flags({"by": request.by, "width": width, **more})

    def of_vectors() -> list[str]:
        return by_groups(run=renamed.get(request.run), svd=request.svd, seed=request.seed)

    match result.kind:
        case "trend":
            return _command(
                "trend",
                [path, request.word],
                [*of_vectors(), *_flags({"against": ",".join(request.against) or None})],
            )
        case "change":
            return _command(
                "compare" if request.groups else "trend", [path, *request.groups], of_vectors()
            )
        case "bias":
            lists = {name: ",".join(getattr(request, name)) for name in "xyab"}
            vectors = None if request.vectors == "input" else request.vectors
            more = {
                "run": renamed.get(request.run),
                "vectors": vectors,
                "repeats": request.repeats or None,
            }
            return _command("bias", [path], by_groups(**lists, **more, seed=request.seed))
        case "lines":
            sort = None if request.sort == "text" else request.sort
            return _command(
                "lines", [path, request.phrase], by_groups(sort=sort) + _group_flags(request.groups)
            )
        case "evaluation":
            vectors = None if request.vectors == "input" else request.vectors
            flags = {"run": renamed.get(request.run), "vectors": vectors, "limit": request.limit}
            return _command("evaluate", [path, paths.spell(request.test)], _flags(flags))
        case "stability":
            return "\n".join(map(stability, probes_of(result)))
        case "comparison":
            sides = [side_name(side) for side in result.findings.sides]
            flags = {"run": renamed.get(request.run), "seed": request.seed}
            return _command("compare", [path, *sides], _flags(flags))
        case "orders":
            return _command("orders", [path], _flags({"add_k": request.add_k}))
        case "gaps":
            return _command(
                "gaps",
                [path, *map(paths.spell, filter(None, [request.text]))],
                _flags({"encoding": request.encoding}),
            )
        case "sweep":
            varied = [
                f"--vary={name}={','.join(map(str, values))}"
                for name, values in request.vary.items()
            ]
            test = request.test and paths.spell(request.test)
            given = _flags(_sweep_settings(result) | {"test": test})
            return _command("sweep", [path], [*varied, *given, *_group_flags(request.groups)])
    return _command(result.kind, [path], [])
