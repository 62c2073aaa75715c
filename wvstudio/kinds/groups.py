"""What the kinds that compare groups of documents share."""

import contextlib
from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar

import numpy as np

from wvstudio.actions import run_selection
from wvstudio.analysis.change import shared_vectors
from wvstudio.analysis.change.bias import BiasRequest
from wvstudio.analysis.change.ranking import ChangeRequest
from wvstudio.analysis.change.trend import TrendRequest
from wvstudio.analysis.vectors.space import VectorSpace
from wvstudio.common import Array
from wvstudio.errors import StudioError
from wvstudio.i18n import tr
from wvstudio.kinds.job import Job
from wvstudio.text.corpus import Corpus
from wvstudio.text.documents import grouping
from wvstudio.text.documents.grouping import Grouping
from wvstudio.training.contents import ProjectContents, not_in_project
from wvstudio.training.results import AnyResult, RunRef
from wvstudio.training.vector_source import VectorSource

GROUP_PREFIX, LIST_PREFIX = "group:", "list:"

OfVectors = TypeVar("OfVectors", TrendRequest, ChangeRequest, BiasRequest)


def members(
    corpus: Corpus, names: Sequence[str], by: str | None, width: float | None
) -> tuple[str, list[Array]]:
    """The column that has these groups, and each one's documents."""
    for spelt in (list(names), [name.removeprefix(GROUP_PREFIX) for name in names]):
        if found := grouping.find_groups(corpus, spelt, by, width):
            if width is not None:
                grouping.group_by(corpus, found[0], width)  # refuses a column without numbers
            return found
    raise StudioError(
        tr(
            "No column of the documents has {names}. They have: {known}.",
            names=", ".join(f"“{name}”" for name in names),
            known=grouping.known_groups(corpus, by),
        )
    )


def grouping_of(
    corpus: Corpus, names: Sequence[str], by: str | None, width: float | None
) -> Grouping:
    """Of just these two groups, or without names, of all that the column has."""
    if not names:
        return grouping.group_by(corpus, by, width)
    column, (first, second) = members(corpus, names, by, width)
    if (first & second).any():
        raise StudioError(tr("The two groups share documents. Choose two that do not."))
    plain = [name.removeprefix(GROUP_PREFIX) for name in names]
    return Grouping(column, plain, np.select([first, second], [0, 1], -1), width)


def are_ordered(contents: ProjectContents, result: AnyResult) -> bool:
    """Whether its groups follow one another, as periods do."""
    request = result.request
    with contextlib.suppress(StudioError):  # a stored result may name a column that is gone
        return grouping.group_by(contents.require_corpus(), request.by, request.width).is_ordered
    return False


def shared_space(job: Job, request: OfVectors) -> tuple[VectorSpace, OfVectors, tuple[RunRef, ...]]:
    """Vectors that were trained on all groups, the request naming them, and their source."""
    project = job.project
    if request.svd and request.run is not None:
        raise StudioError(
            tr("--svd counts fresh vectors, and uses no run. Leave out one of the two.")
        )
    source: VectorSource | None = None
    if request.run is not None:
        source = project.named(request.run)
    elif not request.svd:
        source = latest_whole_run(project)
    if not source or source.groups:
        vectors = shared_vectors.counted_vectors(project.corpus, job.progress)
        return VectorSpace("SVD", vectors, project.corpus), replace(request, run=None, svd=True), ()
    space = run_selection.space_of(project, source, progress=job.progress)
    return space, replace(request, run=source.name), (RunRef.of(source),)


def latest_whole_run(contents: ProjectContents) -> VectorSource | None:
    """Of those with vectors. A run on one group would favour that group."""
    return next((run for run in contents.runs[::-1] if run.has_vectors and not run.groups), None)


def expand_lists(contents: ProjectContents, given: Sequence[str]) -> list[str]:
    """A saved list goes by its name if that stands alone, and as list:NAME among other words."""
    saved = contents.word_lists
    if (whole := " ".join(given)) in saved:
        return list(saved[whole])
    words = []
    for each in given:
        name = each.removeprefix(LIST_PREFIX)
        if name != each and name not in saved:
            raise not_in_project(tr("word list"), name, saved)
        words += saved[name] if name != each else [each]
    return words


def block_cautions(result: AnyResult) -> list[str]:
    told = tr(
        "The documents are few, so blocks of text stand in for them. The test then speaks of these documents only."
    )
    return [told] * result.findings.are_blocks


def import_notes(contents: ProjectContents, result: AnyResult) -> list[str]:
    """So that a finding of imported vectors is not taken for one of the text alone."""
    return [
        tr("The vectors are “{name}”, which were imported, and not trained here.", name=source.name)
        for source in map(contents.find, result.sources)
        if source and source.is_imported
    ]


# Sentences for a methods paragraph.


def describe_vectors(contents: ProjectContents, result: AnyResult) -> str:
    if imported := import_notes(contents, result):
        matching = tr("They were matched to the text's words by spelling.")
        return " ".join(imported + [matching] * bool(result.request.by))
    if result.sources:
        return tr(
            "The vectors were those of “{run}”, which the report describes.",
            run=contents.present_name(result.sources[0]),
        )
    settings = shared_vectors.SETTINGS
    return tr(
        "The vectors were an SVD of the whole text's PPMI, with a window of {window} and {dim} dimensions.",
        window=settings.window,
        dim=settings.dim,
    )


def describe_groups(result: AnyResult) -> str:
    request = result.request
    if request.width:
        return tr(
            "Documents were grouped by {column}, in periods of {width:g}.",
            column=request.by,
            width=request.width,
        )
    return tr("Documents were grouped by {column}.", column=request.by)


def describe_units(result: AnyResult) -> str:
    return tr("blocks of text") if result.findings.are_blocks else tr("documents")


def describe_test(result: AnyResult) -> str:
    return tr(
        "Each occurrence of a word was given the mean vectors of the four words on its left and on its right, "
        "and these were averaged within {units}. The studentised squared distance between two groups' means "
        "was tested by shuffling those among the groups (after Rodriguez, Spirling and Stewart 2023; seed {seed}).",
        units=describe_units(result),
        seed=result.request.seed,
    )
