"""Restores into a project what a killed or failed command left in a checkpoint."""

import contextlib
import os
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from wvstudio.common import shell_word
from wvstudio.errors import StudioError
from wvstudio.i18n import tr
from wvstudio.storage.project.checkpoints import Checkpoint, abandoned_beside
from wvstudio.storage.project.file import OtherTextError, open_on, open_project
from wvstudio.training.project import ProjectData
from wvstudio.training.run import RunRecord


@dataclass(frozen=True)
class UnsavedWork:
    waiting: dict[Checkpoint, ProjectData] = field(default_factory=dict)  # the latest first
    problems: list[str] = field(default_factory=list)  # with checkpoints that cannot be used

    @property
    def names(self) -> list[str]:
        items = [each for work in self.waiting.values() for each in work.items]
        return list(dict.fromkeys(each.name for each in items))


@dataclass(frozen=True)
class Restored:
    run: RunRecord | None  # the one to resume, as the project now has it
    is_complete: bool  # there is nothing left to train
    notes: list[str]


def open_to_resume(path: str | os.PathLike[str]) -> ProjectData:
    """If the very first run was killed, there is no project yet, and its checkpoint has the text."""
    if not os.path.exists(path):
        for checkpoint in abandoned_beside(path):
            project = ProjectData(open_project(checkpoint.path).corpus)
            project.mark_saved(path)
            return project
    return open_project(path)


def find_unsaved_work(project: ProjectData | None) -> UnsavedWork:
    """The work in the project's checkpoints that it does not have yet."""
    found = UnsavedWork()
    if not (project and project.path):
        return found
    for checkpoint in abandoned_beside(project.path):
        try:
            work = _missing_from(project, open_on(project.corpus, checkpoint.path))
            if work.items:
                found.waiting[checkpoint] = work
        except OtherTextError:
            found.problems.append(
                tr(
                    "{copy} is of another text. To go on with it: wvstudio train {copy} --resume -o other.wvs",
                    copy=shell_word(checkpoint.path),
                )
            )
        except StudioError as error:
            found.problems.append(str(error))
    return found


def restore(project: ProjectData, name: str | None = None) -> Restored:
    """Adds the work of the latest checkpoint, or of the latest that has the named run."""
    found = find_unsaved_work(project)
    waiting = found.waiting.values()
    notes = found.problems
    named = project.named(name) if name and name in project.names else None

    def is_wanted(run: RunRecord) -> bool:
        """By its name in the checkpoint, or by its present one."""
        return name in (None, run.name) or bool(named and run.identity == named.identity)

    work = next((each for each in waiting if name is None or any(map(is_wanted, each.runs))), None)
    if not work:
        if named and project.run(named.name).status == "finished":
            notes.append(tr("{run} has finished already.", run=name))
            return Restored(project.run(named.name), True, notes)
        return Restored(None, False, notes)
    added = add_work(project, work)
    wanted = [now for then, now in zip(work.runs, added, strict=True) if is_wanted(then)]
    wanted.sort(key=lambda run: run.status != "finished")
    restored = {run.identity for run in work.runs}
    others = [run.name for each in waiting for run in each.runs if run.identity not in restored]
    if others:
        names = ", ".join(dict.fromkeys(others))
        notes.append(tr("Other runs also wait to be resumed: {names}.", names=names))
    run = wanted[-1] if wanted else None
    return Restored(run, run is None or run.status == "finished", notes)


def add_work(project: ProjectData, work: ProjectData) -> list[RunRecord]:
    """Adds a checkpoint's work, and returns its runs. It replaces only their own earlier states."""
    work = _missing_from(project, work)  # another checkpoint may have brought some of it
    runs = []
    for run in work.runs:
        earlier = next((each for each in _states_of(project, run) if run.continues(each)), None)
        if earlier:
            run = replace(run, identity=earlier.identity)
        runs.append(project.add(run))
    for vectors in work.imported:
        project.add_imported(vectors)
    for result in work.results:
        if not project.is_orphan(result):
            project.add_result(result)
    return runs


def remove_old_checkpoints(project: ProjectData, path: str | os.PathLike[str]) -> None:
    """Those that hold nothing that the project lacks. It must be safely on disk itself."""
    for checkpoint in abandoned_beside(path):
        with contextlib.suppress(StudioError):  # one that cannot be read is left alone
            if not _missing_from(project, open_on(project.corpus, checkpoint.path)).items:
                checkpoint.delete()


def _states_of(project: ProjectData, run: RunRecord) -> Iterator[RunRecord]:
    """The project's runs that may be other states of a checkpoint's run."""
    for each in project.runs:
        from_format_1 = run.extensions is None  # where only the name ties the two together
        if each.identity in (run.identity, run.revision) or (
            from_format_1 and each.name == run.name
        ):
            yield each


def _missing_from(project: ProjectData, work: ProjectData) -> ProjectData:
    present = {each.identity for each in project.items}
    return ProjectData(
        project.corpus,
        runs=[
            run
            for run in work.runs
            if not any(each.continues(run) for each in _states_of(project, run))
        ],
        imported=[each for each in work.imported if each.identity not in present],
        results=[each for each in work.results if each.identity not in present],
    )
