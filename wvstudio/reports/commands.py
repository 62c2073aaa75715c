"""The commands that repeat a run, one on each line."""

from typing import Any

from wvstudio.actions import record
from wvstudio.common import first_free
from wvstudio.errors import StudioError
from wvstudio.kinds.command import command_line, flags_for
from wvstudio.models.start import Start
from wvstudio.storage.file_names import CommandPaths
from wvstudio.storage.project.model_folders import with_models
from wvstudio.storage.project.paths import is_unknown
from wvstudio.text.corpus import Corpus
from wvstudio.text.documents.selection import subset_of
from wvstudio.text.sources.files import file_name
from wvstudio.training.project import ProjectData
from wvstudio.training.run import RunRecord

_REPEAT = "repeat.wvs"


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
    if corpus.edits and any(run.subset.where for run in project.runs):
        return False  # the conditions may name columns that the files do not give
    heldout = [corpus.settings.heldout] if isinstance(corpus.settings.heldout, str) else []
    texts = [*corpus.origin.paths, *heldout]
    return all(not is_unknown(each) and paths.find(corpus.origin.locate(each)) for each in texts)


def _selects_as_before(corpus: Corpus, run: RunRecord) -> bool:
    try:
        return subset_of(corpus, run.subset.groups, run.subset.where) == run.subset
    except StudioError:  # a column or a value has gone
        return False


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
            flags = flags_for({"weight": float(run.weights["weight"][0]), "name": name})
            self.lines.append(command_line("mix", [self._target, *parts], flags))
        else:
            self._train(run, name)
        return name

    def _train(self, run: RunRecord, name: str) -> None:
        # More epochs stretch the fall of the learning rate, so each stage is repeated as it was.
        settings: dict[str, Any] = record.used_settings(run) | {"name": name}
        settings = with_models(settings, self._paths.spell_model)
        if run.learns:
            settings["epochs"] -= run.added_epochs
        if run.start:
            settings["start_from"] = self._start_of(run.start)
        flags = flags_for(settings)
        flags += flags_for({"group": list(run.subset.groups), "where": list(run.subset.where)})
        if not _selects_as_before(self._corpus, run):
            self.lines.append(
                "# The columns have changed, so these conditions take other documents."
            )
        texts = [self._target]
        if self._must_read:
            texts = [self._text_path(path) for path in self._corpus.origin.paths]
            flags = ["-o", self._target, *flags_for(self._reading()), *flags]
            self._must_read = False
        self.lines.append(command_line("train", texts, flags))
        for extension in run.extensions or ():
            flags = flags_for({"run": name, "more_epochs": extension.epochs})
            self.lines.append(command_line("train", [self._target], flags))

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
        if corpus.settings.same:
            values["same"] = list(corpus.settings.same)  # its flag is repeated
        if isinstance(corpus.settings.heldout, str):
            values["heldout"] = self._text_path(corpus.settings.heldout)
        return values

    def _text_path(self, given: str) -> str:
        return self._paths.spell(self._corpus.origin.locate(given))


def document_commands(project: ProjectData, paths: CommandPaths) -> str:
    """The lines that made its table of documents from the one that it was read with."""
    lines = []
    for edit in project.corpus.edits:
        given = {name: value for name, value in vars(edit).items() if name != "added"}
        flags = {
            name: list(each) if isinstance(each, tuple) else each for name, each in given.items()
        }
        lines.append(command_line("documents", [paths.project], flags_for(flags)))
    return "\n".join(lines)


def training_command(
    project: ProjectData, run: RunRecord, paths: CommandPaths | None = None
) -> str:
    script = _Script(project, paths or CommandPaths(project))
    script.add(run)
    return "\n".join(script.lines)
