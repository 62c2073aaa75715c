"""Keeps anything that is written from replacing a project, or a file that a project came from."""

import contextlib
import os
from collections.abc import Iterator
from pathlib import Path

from wvstudio.errors import StudioError
from wvstudio.i18n import tr
from wvstudio.storage.project.file import holds_project, is_project
from wvstudio.storage.project.paths import is_in_home
from wvstudio.storage.project.portable import file_names
from wvstudio.storage.project.stored_kinds import files_of
from wvstudio.text.sources.files import decompressed, file_name, file_source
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
    """A source is known by its path, or by its checksum or its name if it has moved."""
    if not os.path.isfile(target):
        return False
    paths = [each.path for each in contents.imported]
    for result in contents.results:
        paths += files_of(result).values()
    moved = [path for path in paths if not os.path.exists(path)]  # and perhaps edited since
    checksums = {each.checksum for each in contents.imported}
    checksums |= {run.start.checksum for run in contents.runs if run.start}
    if isinstance(contents, ProjectData):
        origin = contents.corpus.origin
        paths += _text_paths(contents, os.path.basename(os.path.realpath(target)))
        if not holds_project(target):  # which is no text, and takes long to sum
            checksums |= {file.checksum for file in origin.files}
        if not all(os.path.exists(origin.locate(path)) for path in origin.paths):
            moved += [name for name, _ in origin.skipped]  # which have no checksum

    for path in paths:
        with contextlib.suppress(OSError, ValueError):  # that file is gone, or was in an archive
            if os.path.samefile(path, target):
                return True
    if os.path.basename(target) in map(file_name, moved):
        return True
    try:
        return any(checksums) and decompressed(file_source(target)).checksum() in checksums
    except StudioError:  # what cannot be read was not read
        return False


def _text_paths(project: ProjectData, wanted: str) -> Iterator[str]:
    """Where the text's inputs may be, and the files with this name inside them."""
    origin = project.corpus.origin
    if not origin.paths:
        return  # pasted text and samples have names, but no files
    inputs = list(origin.paths)
    if isinstance(project.corpus.settings.heldout, str):
        inputs.append(project.corpus.settings.heldout)
    roots = {origin.folder}
    if project.path:  # it may have moved with its text
        roots.add(str(project.path.parent))
    paths = [Path(os.path.abspath(Path(root, path))) for root in roots for path in inputs]
    yield from map(str, paths)
    # A file's recorded name is its path from some folder on the way to it.
    parents = {folder for path in paths for folder in path.parents}
    folders = {*map(Path, roots), *paths, *parents}
    for name in file_names(origin):
        if file_name(name) == wanted:
            if is_in_home(name):
                yield os.path.expanduser(name)
            yield from (os.path.join(folder, name) for folder in folders)
