"""Brings another tool's vectors into a project."""

import os
from dataclasses import dataclass

from wvstudio.arguments import optional_limit
from wvstudio.common import Progress, no_progress
from wvstudio.embeddings import Embeddings
from wvstudio.errors import StudioError
from wvstudio.i18n import tr
from wvstudio.storage.vectors.readers import read_vectors
from wvstudio.text.sources.files import decompressed, file_name, file_source, printable
from wvstudio.training.contents import ProjectContents, check_new_name
from wvstudio.training.imported import ImportedVectors
from wvstudio.training.project import ProjectData


@dataclass(frozen=True)
class ImportRequest:
    path: str | os.PathLike[str]
    name: str | None = None  # by default the file's
    limit: int | None = None  # take only the file's first words
    force: bool = False  # replace imported vectors with that name
    to_keep: bool = True  # a checksum takes a pass over the whole file, which a glance can skip


def checksum_of(path: str | os.PathLike[str]) -> str:
    return decompressed(file_source(path)).checksum()


def import_vectors(
    contents: ProjectContents, request: ImportRequest, progress: Progress = no_progress
) -> tuple[ImportedVectors, list[str]]:
    """The vectors, and what reading them found."""
    if request.name is not None:
        # Vectors that can be read again never replace a trained run.
        check_new_name(request.name, [run.name for run in contents.runs])
        contents.check_name(request.name, replacing=request.force)
    limit = optional_limit(request.limit)
    read = read_vectors(request.path, limit, progress)
    vectors = ImportedVectors(
        name=request.name or printable(os.path.basename(request.path)),
        path=os.path.abspath(request.path),
        checksum=checksum_of(request.path) if request.to_keep else "",
        limit=limit,
        embeddings=read.embeddings,
    )
    return vectors, [*read.notes, *contents.replacing_notes(request.name)]


def add_imported(
    contents: ProjectContents, vectors: ImportedVectors, request: ImportRequest
) -> ImportedVectors:
    """Two files of one name both stay. Groups keep their names too, since comparisons use them."""
    if request.name is not None and request.force:
        contents.remove(request.name)
    groups = contents.corpus.groups if contents.corpus and request.name is None else ()
    return contents.add_imported(vectors, groups)


def differs_from_file(vectors: ImportedVectors, path: str) -> bool:
    return os.path.isfile(path) and checksum_of(path) != vectors.checksum


def embeddings_of(
    contents: ProjectContents, vectors: ImportedVectors, progress: Progress = no_progress
) -> Embeddings:
    """Large vectors are read from their own file, the first time that they are needed."""
    if vectors.embeddings is None:
        path = find_file(contents, vectors)
        vectors.embeddings = read_vectors(path, vectors.limit, progress).embeddings
    return vectors.embeddings


def find_file(contents: ProjectContents, vectors: ImportedVectors) -> str:
    paths = [vectors.path]
    if isinstance(contents, ProjectData) and contents.path:
        paths.append(str(contents.path.with_name(file_name(vectors.path))))
    for path in paths:
        if os.path.isfile(path) and checksum_of(path) == vectors.checksum:
            return path
    raise StudioError(
        tr(
            "The vectors {name} are too large to be kept in the project, and {file} is gone or "
            "has changed. Put the original back, or beside the project.",
            name=vectors.name,
            file=vectors.path,
        )
    )
