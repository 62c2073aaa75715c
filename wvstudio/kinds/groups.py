"""What the kinds that compare groups of documents share."""

import contextlib
from collections.abc import Sequence
from dataclasses import asdict, replace
from typing import TypeVar

import numpy as np

from wvstudio.actions import record, run_selection
from wvstudio.analysis.asking import hits
from wvstudio.analysis.asking.concepts import parse_concept
from wvstudio.analysis.change import shared_vectors, units, uses
from wvstudio.analysis.change.bias import BiasRequest
from wvstudio.analysis.change.permutation import MOST_UNITS
from wvstudio.analysis.change.ranking import ChangeRequest
from wvstudio.analysis.change.sources import FEWEST_IN_A_GROUP, typical
from wvstudio.analysis.change.trend import TrendRequest
from wvstudio.analysis.vectors.space import VectorSpace
from wvstudio.analysis.vectors.word_weights import SMOOTHING
from wvstudio.charts import ResultTable
from wvstudio.common import Array
from wvstudio.errors import StudioError
from wvstudio.i18n import join_list, join_sentences, tr, tr_noop
from wvstudio.kinds.job import Job
from wvstudio.storage.file_names import with_short_names
from wvstudio.text.corpus import Corpus
from wvstudio.text.documents import grouping
from wvstudio.text.documents.columns import grouping_column, known_values
from wvstudio.text.documents.grouping import Grouping
from wvstudio.text.documents.periods import PERIODS
from wvstudio.text.documents.selection import Selection, covers, describe_selection, quoted
from wvstudio.training.contents import ProjectContents
from wvstudio.training.results import AnyResult, RunRef
from wvstudio.training.run import RunRecord
from wvstudio.training.vector_source import VectorSource

GROUP_PREFIX = "group:"
_MOST_SIZES = 30  # of groups, that a methods paragraph lists

_UNITS = {
    units.DOCUMENT: tr_noop("The unit of the test is the document ({count:,} in all)."),
    units.COLUMN: tr_noop(
        "The unit of the test is the documents with one value of “{column}” ({count:,} units)."
    ),
    units.STRETCH: tr_noop(
        "The unit of the test is a stretch of neighbouring documents, since those are alike ({count:,} units)."
    ),
    units.BLOCK: tr_noop(
        "The documents are few, so blocks of text are the unit of the test ({count:,} in all). It then speaks of these documents only."
    ),
}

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
                    names=join_list(spelt),
                )
            )
    raise StudioError(
        tr(
            "No column of the documents has {names}. They have: {known}.",
            names=join_list(f"“{name}”" for name in names),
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
    selection = replace(selection.without_unit, by=column)
    return Grouping(selection, plain, np.select([first, second], [0, 1], -1))


def are_ordered(contents: ProjectContents, result: AnyResult) -> bool:
    """Whether its groups follow one another, as periods do."""
    with contextlib.suppress(StudioError):  # a stored result may name a column that is gone
        return grouping_column(contents.require_corpus(), result.request.by).is_ordered
    return False


def named_source(contents: ProjectContents, run: str | None, svd: bool) -> VectorSource | None:
    if svd and run is not None:
        raise StudioError(
            tr("--svd counts fresh vectors, and uses no run. Leave out one of the two.")
        )
    return None if run is None else contents.named(run)


def shared_space(job: Job, request: OfVectors) -> tuple[VectorSpace, OfVectors, tuple[RunRef, ...]]:
    """Vectors that were trained on all groups, the request naming them, and their source."""
    project = job.project
    source = named_source(project, request.run, request.svd)
    if not source and not request.svd:
        source = run_selection.latest_whole_run(project, borrowed=request.borrowed)
    if not source or not covers(project.corpus, source.subset, request.where):
        vectors = shared_vectors.counted_vectors(project.corpus, job.progress)
        borrowed = is_borrowing(job, [], request.borrowed)
        request = replace(request, run=None, svd=True, borrowed=borrowed)
        return VectorSpace("SVD", vectors, project.corpus), request, ()
    source = run_selection.for_finding(source, request.borrowed)
    space = run_selection.space_of(project, source, progress=job.progress)
    borrowed = is_borrowing(job, [source], request.borrowed)
    return space, replace(request, run=source.name, borrowed=borrowed), (RunRef.of(source),)


def is_borrowing(job: Job, sources: Sequence[VectorSource], is_asked: bool) -> bool:
    """What a result records, which is what was used. It warns if that is not what was asked."""
    borrows = any(source.borrows_vectors for source in sources)
    if is_asked and not borrows:
        job.warn([tr("These vectors are joined with no pretrained model's, so none is used.")])
    return borrows


def phrase_hits(contents: ProjectContents, typed: Sequence[str]) -> dict[str, hits.Hits]:
    """Of those that are more than one of the text's words, which are all tested anyway."""
    corpus = contents.require_corpus()
    return {
        each: hits.required_hits(corpus, parse_concept(corpus, contents.word_lists, each))
        for each in typed
        if each.strip() and corpus.spelling(each) not in corpus.vocabulary.ids
    }


def block_cautions(result: AnyResult) -> list[str]:
    told = tr(
        "The documents are few, so blocks of text stand in for them. The test then speaks of these documents only."
    )
    return [told] * result.findings.are_blocks


def unit_notes(result: AnyResult) -> list[str]:
    """Says what the test shuffled. The findings have `units`, which older results lack."""
    summary = result.findings.units
    if not summary:
        return block_cautions(result) if hasattr(result.findings, "are_blocks") else []
    counts = [each.units for each in summary.groups]
    values = {"column": summary.column, "count": sum(counts)}
    notes = [tr(_UNITS[summary.kind], **values)]
    if summary.shared:
        notes.append(
            tr(
                "Sources in several groups ({count:,}) have a unit in each, which the test takes as a pair.",
                count=summary.shared,
            )
        )
    if summary.copies:
        notes.append(
            tr(
                "Copies and near copies count once, which leaves {count:,} of the documents out of the test.",
                count=summary.copies,
            )
        )
    if summary.ungrouped and not getattr(result.request, "groups", ()):  # two leave out the rest
        columns = filter(None, [result.request.by, getattr(result.request, "split", None)])
        notes.append(
            tr(
                "Documents without a usable value in {columns} are left out: {count:,}.",
                columns=quoted(list(columns)),
                count=summary.ungrouped,
            )
        )
    if summary.kind in (units.COLUMN, units.STRETCH) and typical(counts) < FEWEST_IN_A_GROUP:
        notes.append(
            tr(
                "So few units can show little. With the document as the unit, the test would speak of these sources only."
            )
        )
    return notes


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


def borrowing_notes(contents: ProjectContents, result: AnyResult) -> list[str]:
    """So that what a pretrained model knows is not taken for a finding about the text."""
    kind = getattr(result.request, "vectors", "input")
    kind = kind if getattr(result.request, "borrowed", False) else "text"
    runs = [run for run in map(contents.find, result.sources) if isinstance(run, RunRecord)]
    notes = [note for run in runs for note in record.borrowing_notes(run, kind)]
    doubt = tr("So this may reflect the text that the model read, and not only this one.")
    return [*notes, doubt] if notes else []


def _counting_notes(contents: ProjectContents, result: AnyResult) -> list[str]:
    """So that counted vectors are not taken for those of a run that they stood in for."""
    has_partial_run = any(run.has_vectors and run.subset for run in contents.runs)
    if not (has_partial_run and getattr(result.request, "svd", False)):
        return []
    return [
        tr(
            "The vectors are an SVD of the whole text. A run is used only if it was trained on all the selected documents."
        )
    ]


def source_notes(contents: ProjectContents, result: AnyResult) -> list[str]:
    """On vectors that are not the text's alone, or not a run's."""
    notes = (import_notes, borrowing_notes, _counting_notes)
    return [note for each in notes for note in each(contents, result)]


def all_notes(contents: ProjectContents, result: AnyResult) -> list[str]:
    return selection_notes(contents, result) + unit_notes(result) + source_notes(contents, result)


def with_notes(contents: ProjectContents, result: AnyResult, table: ResultTable) -> ResultTable:
    return replace(table, about=join_sentences(table.about, *all_notes(contents, result)))


# Sentences for a methods paragraph.


def describe_corpus(corpus: Corpus) -> str:
    return tr(
        "The corpus was {title}, with {words:,} words in {documents:,} documents.",
        title=with_short_names(corpus).origin.title,
        words=corpus.word_count,
        documents=len(corpus.document_names),
    )


def describe_vectors(contents: ProjectContents, result: AnyResult) -> str:
    if imported := import_notes(contents, result):
        matching = tr("They were matched to the text's words by spelling.")
        return join_sentences(
            *imported, matching if result.request.by or result.request.where else ""
        )
    run = contents.find(result.sources[0]) if result.sources else None
    if not isinstance(run, RunRecord):
        settings = shared_vectors.SETTINGS
        return tr(
            "The vectors were an SVD of the whole text's PPMI, with a window of {window} and {dim} dimensions.",
            window=settings.window,
            dim=settings.dim,
        )
    borrowing = describe_borrowing(contents, result)
    if not run.has_own_vectors or getattr(result.request, "vectors", "") == "model":
        return join_sentences(*borrowing, *contents.outdated_notes(result))
    models = ", ".join(map(record.model_summary, run.vector_makers))
    told = tr(
        "The vectors were those of “{run}”, trained on {text}: {models}.",
        run=run.name,
        text=str(run.subset) or tr("the whole corpus"),
        models=tr("a blend of {models}", models=models) if run.blends_vectors else models,
    )
    started = [record.start_summary(contents.require_corpus(), run.start)] if run.start else []
    return join_sentences(told, *started, *borrowing, *contents.outdated_notes(result))


def describe_borrowing(contents: ProjectContents, result: AnyResult) -> list[str]:
    """What was borrowed, and what was left out."""
    runs = [run for run in map(contents.find, result.sources) if run and run.borrows_vectors]
    left_out = [
        tr(
            "Only this text's own vectors of “{run}” were used, and no pretrained model's.",
            run=name,
        )
        for name in (run.name for run in runs if not getattr(result.request, "borrowed", False))
    ]
    return left_out + borrowing_notes(contents, result)


def describe_groups(contents: ProjectContents, result: AnyResult) -> str:
    """The corpus, the selection, the groups with their sizes, and the unit."""
    sentences = [describe_corpus(contents.require_corpus()), *selection_notes(contents, result)]
    sentences.append(describe_grouping(result.request))
    if split := getattr(result.request, "split", None):
        sentences.append(tr("They were also divided by {column}, into series.", column=split))
    if summary := result.findings.units:
        sentences += [_describe_sizes(summary.groups), *unit_notes(result)]
    return join_sentences(*sentences)


def _describe_sizes(sizes: Sequence[units.GroupSize]) -> str:
    if len(sizes) > _MOST_SIZES:
        return tr(
            "The {count:,} groups had from {fewest:,} to {most:,} words each.",
            count=len(sizes),
            fewest=min(each.words for each in sizes),
            most=max(each.words for each in sizes),
        )
    each_size = tr_noop("{name} ({documents:,} documents, {words:,} words, {units:,} units)")
    listed = ", ".join(tr(each_size, **asdict(each)) for each in sizes)
    return tr("The groups were {groups}.", groups=listed)


def describe_grouping(request: Selection) -> str:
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
            breaks=join_list(request.breaks),
        )
    if request.width:
        return tr(
            "Documents were grouped by {column}, in periods of {width:g}.",
            column=request.by,
            width=request.width,
        )
    return tr("Documents were grouped by {column}.", column=request.by)


def describe_units(result: AnyResult) -> str:
    if result.findings.units:
        return tr("units")
    return tr("blocks of text") if result.findings.are_blocks else tr("documents")


def describe_test(result: AnyResult) -> str:
    if result.findings.units:
        return tr(
            "Each occurrence of a word was given the mean of the centred, partly whitened vectors of the {window} words on each side, "
            "weighted by {a} / ({a} + their share of the text) and by 1 / √distance, and scaled to length 1. These were averaged within "
            "units. Distances were measured on those means. Joined with those of the two adjacent words' vectors, their studentised squared distance was tested by shuffling the units "
            "(at most {most} a side) between the groups (after Rodriguez, Spirling and Stewart 2023; seed {seed}).",
            window=uses.WINDOW,
            a=SMOOTHING,
            most=MOST_UNITS,
            seed=result.request.seed,
        )
    return tr(
        "Each occurrence of a word was given the mean vectors of the four words on its left and on its right, "
        "and these were averaged within {units}. The studentised squared distance between two groups' means "
        "was tested by shuffling those among the groups (after Rodriguez, Spirling and Stewart 2023; seed {seed}).",
        units=describe_units(result),
        seed=result.request.seed,
    )
