"""Finds the vectors that a run is to start from: in the project, in another, or in a file."""

import os
from dataclasses import replace

from wvstudio.actions import record, run_selection
from wvstudio.actions.importing import checksum_of, find_file
from wvstudio.common import Progress, no_progress
from wvstudio.embeddings import Embeddings
from wvstudio.errors import StudioError
from wvstudio.i18n import tr
from wvstudio.models.catalogue import family_of, takes_start
from wvstudio.models.start import Start, folded, matched
from wvstudio.settings import Training
from wvstudio.storage.project.file import is_project, open_project
from wvstudio.storage.vectors.readers import read_vectors
from wvstudio.text.sources.files import printable
from wvstudio.training.project import ProjectData
from wvstudio.training.run import RunRecord


def find_start(
    project: ProjectData, source: str, settings: Training, progress: Progress = no_progress
) -> Start:
    """`source` names a run or imported vectors, or else it is a path."""
    if not takes_start(settings.model):
        raise StudioError(
            tr(
                "The {model} model only counts, so it cannot start from other vectors. "
                "Choose one that learns, such as Recommended, or start from random vectors.",
                model=tr(family_of(settings.model).title),
            ),
            flag="--start-from",
        )
    if source not in project.names and not is_project(source):  # before a long file is read
        _check_dim(source, read_vectors(source, limit=1).embeddings, settings)
    other, origin, checksum, run = _vectors(project, source, progress)
    _check_dim(source, other, settings)
    revision = "" if checksum else project.named(source).revision
    start = matched(project.corpus.vocabulary.ordinary_words, other, origin, checksum, revision)
    return replace(start, lenders=record.lenders(run)) if run else start


def _vectors(
    project: ProjectData, source: str, progress: Progress
) -> tuple[Embeddings, str, str, RunRecord | None]:
    """With where they came from, its checksum, and the run that made them if that is known."""
    wanted = {folded(word) for word in project.corpus.vocabulary.ordinary_words}

    def needed_rows(path: str, limit: int | None = None) -> Embeddings:
        return read_vectors(path, limit, progress, lambda word: folded(word) in wanted).embeddings

    if source in project.names:
        found = project.named(source)
        if isinstance(found, RunRecord):
            return found.embeddings, source, "", found
        vectors = found.embeddings or needed_rows(find_file(project, found), found.limit)
        return vectors, found.path, found.checksum, None
    run = None
    if is_project(source):
        other = open_project(source)
        latest = run_selection.vector_source(other, None)
        vectors = run_selection.space_of(other, latest).embeddings
        run = latest if isinstance(latest, RunRecord) else None
    else:
        vectors = needed_rows(source)
    return vectors, printable(os.path.abspath(source)), checksum_of(source), run


def _check_dim(source: str, other: Embeddings, settings: Training) -> None:
    dim = other.vectors.shape[1]
    if settings.dim not in (None, dim):
        raise StudioError(
            tr(
                "{file} has {dim} dimensions, and {wanted} were asked for. "
                "Leave out the dimensions: the run takes the file's.",
                file=source,
                dim=dim,
                wanted=settings.dim,
            ),
            flag="--dim",
        )
    if dim > (most := Training.specs()["dim"].high):
        raise StudioError(
            tr(
                "{file} has {dim} dimensions, and a run has at most {most}. Choose other vectors.",
                file=source,
                dim=dim,
                most=most,
            )
        )
