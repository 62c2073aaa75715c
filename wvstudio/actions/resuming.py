"""Takes back into a project what a killed or failed command left in a checkpoint."""

import contextlib
import os
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from wvstudio.common import shell_word
from wvstudio.errors import StudioError
from wvstudio.i18n import tr
from wvstudio.storage.project.checkpoints import abandoned_checkpoints
from wvstudio.storage.project.file import OtherTextError, open_on, open_project
from wvstudio.training.project import ProjectData
from wvstudio.training.run import RunRecord


@dataclass(frozen=True)
class UnsavedWork:
    waiting: list[ProjectData] = field(
        default_factory=list
    )  # one for each checkpoint, latest first
    problems: list[str] = field(default_factory=list)  # with checkpoints that cannot be used

    @property
    def names(self) -> list[str]:
        return list(dict.fromkeys(each.name for left in self.waiting for each in left.items))


@dataclass(frozen=True)
class Restored:
    run: RunRecord | None  # the one to go on with, as the project now has it
    is_complete: bool  # there is nothing left to train
    notes: list[str]


def open_to_resume(path: str | os.PathLike[str]) -> ProjectData:
    """If the very first run was killed, there is no project yet, and its checkpoint has the text."""
    if not os.path.exists(path):
        for checkpoint in abandoned_checkpoints(path):
            project = ProjectData(open_project(checkpoint.path).corpus)
            project.mark_saved(path)
            return project
    return open_project(path)


def find_unsaved_work(project: ProjectData) -> UnsavedWork:
    """The work in the project's checkpoints that it does not have yet."""
    unsaved_work = UnsavedWork()
    for checkpoint in abandoned_checkpoints(project.path) if project.path else ():
        try:
            left = _lacking(project, open_on(project.corpus, checkpoint.path))
        except OtherTextError:
            unsaved_work.problems.append(
                tr(
                    "{copy} is of another text. To go on with it: wvstudio train {copy} --resume -o other.wvs",
                    copy=shell_word(checkpoint.path),
                )
            )
        except StudioError as error:
            unsaved_work.problems.append(str(error))
        else:
            if left.items:
                unsaved_work.waiting.append(left)
    return unsaved_work


def restore(project: ProjectData, name: str | None = None) -> Restored:
    """Takes in the latest checkpoint, or the latest that has the named run."""
    unsaved_work = find_unsaved_work(project)
    identity = project.named(name).identity if name and name in project.names else None

    def is_wanted(run: RunRecord) -> bool:
        """By its name in the checkpoint, or by its present one."""
        return name is None or run.name == name or run.identity == identity

    fitting = [
        left for left in unsaved_work.waiting if name is None or any(map(is_wanted, left.runs))
    ]
    notes = list(unsaved_work.problems)
    if not fitting:
        if name and name in project.names and project.run(name).status == "finished":
            notes.append(tr("{run} has finished already.", run=name))
            return Restored(project.run(name), True, notes)
        return Restored(None, False, notes)
    left = fitting[0]
    added = _take_in(project, left)
    wanted = [now for then, now in zip(left.runs, added, strict=True) if is_wanted(then)]
    wanted.sort(key=lambda run: run.status != "finished")
    taken = {run.identity for run in left.runs}
    others = [
        run for each in unsaved_work.waiting for run in each.runs if run.identity not in taken
    ]
    if others:
        names = ", ".join(dict.fromkeys(run.name for run in others))
        notes.append(tr("Other runs also wait to be resumed: {names}.", names=names))
    run = wanted[-1] if wanted else None
    return Restored(run, run is None or run.status == "finished", notes)


def take_in_all(project: ProjectData, unsaved_work: UnsavedWork) -> list[RunRecord]:
    """The latest checkpoint goes first, so that an earlier one of the same run adds nothing."""
    return [
        run for left in unsaved_work.waiting for run in _take_in(project, _lacking(project, left))
    ]


def _take_in(project: ProjectData, left: ProjectData) -> list[RunRecord]:
    """Adds a checkpoint's work, and returns its runs. It replaces only their own earlier states."""
    runs = []
    for run in left.runs:
        earlier = next((each for each in _states_of(project, run) if run.continues(each)), None)
        if earlier:
            run = replace(run, identity=earlier.identity)
        runs.append(project.add(run))
    for vectors in left.imported:
        project.add_imported(vectors)
    for result in left.results:
        if not project.is_orphan(result):
            project.add_result(result)
    return runs


def remove_old_checkpoints(project: ProjectData, path: str | os.PathLike[str]) -> None:
    """Those that hold nothing that the project lacks. It must be safely on disk itself."""
    with contextlib.suppress(StudioError):
        for checkpoint in abandoned_checkpoints(path):
            with contextlib.suppress(StudioError):  # one that cannot be read is left alone
                if not _lacking(project, open_on(project.corpus, checkpoint.path)).items:
                    checkpoint.remove()


def discard_checkpoints(project: ProjectData) -> None:
    """Those of this project's text, whatever they hold."""
    for checkpoint in abandoned_checkpoints(project.path) if project.path else ():
        with contextlib.suppress(StudioError):
            open_on(project.corpus, checkpoint.path)
            checkpoint.remove()


def _states_of(project: ProjectData, run: RunRecord) -> Iterator[RunRecord]:
    """The project's runs that may be other states of a checkpoint's run."""
    for each in project.runs:
        from_format_1 = run.extensions is None  # where only the name ties the two together
        if each.identity in (run.identity, run.revision) or (
            from_format_1 and each.name == run.name
        ):
            yield each


def _lacking(project: ProjectData, left: ProjectData) -> ProjectData:
    present = {each.identity for each in project.items}
    return ProjectData(
        project.corpus,
        runs=[
            run
            for run in left.runs
            if not any(each.continues(run) for each in _states_of(project, run))
        ],
        imported=[each for each in left.imported if each.identity not in present],
        results=[each for each in left.results if each.identity not in present],
    )
