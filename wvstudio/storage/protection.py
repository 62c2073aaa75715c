"""Keeps anything that is written from replacing a project, or a file that a project came from."""

import contextlib
import os
from collections.abc import Iterator
from pathlib import Path, PureWindowsPath

from wvstudio.errors import StudioError
from wvstudio.i18n import tr
from wvstudio.storage.project.file import is_project
from wvstudio.storage.project.paths import is_in_home
from wvstudio.storage.project.portable import PATH_FIELDS
from wvstudio.text.sources.files import decompressed, file_source
from wvstudio.training.contents import ProjectContents
from wvstudio.training.project import ProjectData


def protect_projects(target: str | os.PathLike[str]) -> None:
    if os.path.exists(target) and is_project(target):
        raise StudioError(
            tr(
                "{file} is a project, which an export would destroy. Choose another name.",
                file=target,
            )
        )


def is_source(target: str | os.PathLike[str], contents: ProjectContents) -> bool:
    """It is known by its path, or by its checksum or its name if it is not where it was."""
    if not os.path.isfile(target):
        return False
    for path in _source_paths(contents, os.path.basename(os.path.realpath(target))):
        with contextlib.suppress(OSError, ValueError):  # that file is gone, or was in an archive
            if os.path.samefile(path, target):
                return True
    if os.path.basename(target) in _names_of_lost_files(contents):
        return True
    checksums = {each.checksum for each in contents.imported if each.checksum}
    checksums |= {run.start.checksum for run in contents.runs if run.start and run.start.checksum}
    if contents.corpus:
        checksums |= {file.checksum for file in contents.corpus.origin.files}
    try:
        return bool(checksums) and decompressed(file_source(target)).checksum() in checksums
    except StudioError:  # what cannot be read was not read
        return False


def _name(path: str) -> str:
    return PureWindowsPath(path).name  # this reads either kind of slash


def _files_of_results(contents: ProjectContents) -> Iterator[str]:
    for result in contents.results:
        for field in PATH_FIELDS:
            if path := getattr(result.request, field, None):
                yield path


def _names_of_lost_files(contents: ProjectContents) -> set[str]:
    """Of those that may have been edited, or have no checksum."""
    paths = [*_files_of_results(contents), *(each.path for each in contents.imported)]
    lost = [path for path in paths if not os.path.exists(path)]
    if contents.corpus:
        origin = contents.corpus.origin
        if not all(os.path.exists(origin.locate(path)) for path in origin.paths):
            lost += [name for name, _ in origin.skipped]
    return set(map(_name, lost))


def _source_paths(contents: ProjectContents, wanted: str) -> Iterator[str]:
    """Of the files inside the text's folders, only those with the wanted name."""
    for vectors in contents.imported:
        yield vectors.path
    yield from _files_of_results(contents)
    if not contents.corpus or not contents.corpus.origin.paths:
        return  # pasted text and samples have names, but no files
    origin = contents.corpus.origin
    inputs = list(origin.paths)
    if isinstance(contents.corpus.settings.heldout, str):
        inputs.append(contents.corpus.settings.heldout)
    starts = {origin.folder}
    if isinstance(contents, ProjectData) and contents.path:  # it may have moved with its text
        starts.add(str(contents.path.parent))
    places = [Path(os.path.abspath(Path(start, path))) for start in starts for path in inputs]
    yield from map(str, places)
    # A file's name is its path from some folder on the way to it.
    folders = {
        *map(Path, starts),
        *places,
        *(folder for place in places for folder in place.parents),
    }
    names = [*(file.name for file in origin.files), *(name for name, _ in origin.skipped)]
    for name in names:
        if _name(name) == wanted:
            if is_in_home(name):
                yield os.path.expanduser(name)
            yield from (os.path.join(folder, name) for folder in folders)
