"""Keeps anything that is written from replacing a project, or a file that a project came from."""

import contextlib
import os
from collections.abc import Iterator

from wvstudio.errors import StudioError
from wvstudio.i18n import tr
from wvstudio.storage.project.file import is_project
from wvstudio.text.sources.files import decompressed, file_source
from wvstudio.training.contents import Contents
from wvstudio.training.project import Project


def protect_projects(target: str | os.PathLike[str]) -> None:
    if os.path.exists(target) and is_project(target):
        raise StudioError(
            tr(
                "{file} is a project, which an export would destroy. Choose another name.",
                file=target,
            )
        )


def is_source(target: str | os.PathLike[str], contents: Contents) -> bool:
    """It is known by its path, or by its checksum if it has been moved since."""
    if not os.path.isfile(target):
        return False
    for path in _source_paths(contents):
        with contextlib.suppress(OSError, ValueError):  # that file is gone, or was in an archive
            if os.path.samefile(path, target):
                return True
    checksums = {each.checksum for each in contents.imported if each.checksum}
    checksums |= {run.start.checksum for run in contents.runs if run.start and run.start.checksum}
    if contents.corpus:
        checksums |= {file.checksum for file in contents.corpus.origin.files}
    try:
        return bool(checksums) and decompressed(file_source(target)).checksum() in checksums
    except StudioError:  # what cannot be read was not read
        return False


def _source_paths(contents: Contents) -> Iterator[str]:
    for vectors in contents.imported:
        yield vectors.path
    for result in contents.results:
        for field in ("test", "text"):
            if path := getattr(result.request, field, None):
                yield path
    if not contents.corpus:
        return
    origin = contents.corpus.origin
    names = [*origin.paths, *(file.name for file in origin.files)]
    names += [name for name, _ in origin.skipped]
    if isinstance(contents.corpus.settings.heldout, str):
        names.append(contents.corpus.settings.heldout)
    folders = {origin.folder}
    if isinstance(contents, Project) and contents.path:  # it may have moved with its text
        folders.add(str(contents.path.parent))
    if not origin.paths:  # pasted text and samples have names, but no files
        folders = set()
    for folder in folders:
        for name in names:
            yield os.path.join(folder, name)
