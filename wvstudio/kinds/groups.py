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
from wvstudio.text.documents.columns import grouping_column, known_values
from wvstudio.text.documents.grouping import Grouping
from wvstudio.text.documents.periods import PERIODS
from wvstudio.text.documents.selection import Selection, describe_selection, quoted
from wvstudio.training.contents import ProjectContents, not_in_project
from wvstudio.training.results import AnyResult, RunRef
from wvstudio.training.vector_source import VectorSource

GROUP_PREFIX, LIST_PREFIX = "group:", "list:"

OfVectors = TypeVar("OfVectors", TrendRequest, ChangeRequest, BiasRequest)


def members(corpus: Corpus, names: Sequence[str], selection: Selection) -> tuple[str, list[Array]]:
    """The column that has these groups, and each one's documents."""
    for spelt in (list(names), [name.removeprefix(GROUP_PREFIX) for name in names]):
        if found := grouping.find_groups(corpus, spelt, selection):
            return found
        if selection.where and grouping.find_groups(corpus, spelt, replace(selection, where=())):
            raise StudioError(
                tr(
                    "The selection {conditions} leaves out all of one of these groups: {names}. Loosen it.",
                    conditions=quoted(selection.where),
                    names=", ".join(spelt),
                )
            )
    raise StudioError(
        tr(
            "No column of the documents has {names}. They have: {known}.",
            names=", ".join(f"“{name}”" for name in names),
            known=known_values(corpus, selection.by),
        )
    )


def grouping_of(corpus: Corpus, names: Sequence[str], selection: Selection) -> Grouping:
    """Of just these two groups, or without names, of all that the column has."""
    if not names:
        return grouping.group_by(corpus, selection)
    column, (first, second) = members(corpus, names, selection)
    if (first & second).any():
        raise StudioError(tr("The two groups share documents. Choose two that do not."))
    plain = [name.removeprefix(GROUP_PREFIX) for name in names]
    selection = replace(Selection(**selection.selection), by=column)
    return Grouping(selection, plain, np.select([first, second], [0, 1], -1))


def are_ordered(contents: ProjectContents, result: AnyResult) -> bool:
    """Whether its groups follow one another, as periods do."""
    with contextlib.suppress(StudioError):  # a stored result may name a column that is gone
        return grouping_column(contents.require_corpus(), result.request.by).is_ordered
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
    if not source or source.subset:
        vectors = shared_vectors.counted_vectors(project.corpus, job.progress)
        return VectorSpace("SVD", vectors, project.corpus), replace(request, run=None, svd=True), ()
    space = run_selection.space_of(project, source, progress=job.progress)
    return space, replace(request, run=source.name), (RunRef.of(source),)


def latest_whole_run(contents: ProjectContents) -> VectorSource | None:
    """Of those with vectors. A run on one group would favour that group."""
    return next((run for run in contents.runs[::-1] if run.has_vectors and not run.subset), None)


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


def selection_notes(contents: ProjectContents, result: AnyResult) -> list[str]:
    where = result.request.where
    return describe_selection(contents.require_corpus(), where) if where else []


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


def describe_groups(contents: ProjectContents, result: AnyResult) -> str:
    return " ".join([*selection_notes(contents, result), _describe_grouping(result.request)])


def _describe_grouping(request: Selection) -> str:
    if request.period:
        return tr(
            "Documents were grouped by {column}, in {periods}.",
            column=request.by,
            periods=tr(PERIODS[request.period]),
        )
    if request.breaks:
        return tr(
            "Documents were grouped by {column}, with a new period from {breaks}.",
            column=request.by,
            breaks=", ".join(request.breaks),
        )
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
