"""Tells whether a project's file still holds the work that was saved in it."""

import os

from wvstudio.errors import StudioError
from wvstudio.storage.project.file import open_on
from wvstudio.training.contents import ProjectContents
from wvstudio.training.project import ProjectData
from wvstudio.training.run import RunRecord

FileStamp = tuple[int, ...]


def stamp_of(contents: ProjectContents) -> FileStamp:
    """It changes whenever the file does, and is empty without one."""
    if not (isinstance(contents, ProjectData) and contents.path):
        return ()
    try:
        status = os.stat(contents.path)
    except OSError:
        return ()
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns


def file_holds(project: ProjectData) -> bool:
    """It does if another program has only added work, or trained a run further."""
    assert project.path
    try:
        stored = open_on(project.corpus, project.path)
    except StudioError:  # it is gone, damaged, or of another text
        return False
    revisions = {each.revision for each in stored.items}
    return (
        all(each.revision in revisions for each in project.items if not isinstance(each, RunRecord))
        and all(any(each.continues(run) for each in stored.runs) for run in project.runs)
        and all(stored.word_lists.get(name) == words for name, words in project.word_lists.items())
    )
