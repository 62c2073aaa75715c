"""The analyses that set groups of documents side by side: trends, changes, bias and evidence."""

import numbers
from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar

import numpy as np

from wvstudio.actions import run_selection
from wvstudio.analysis.asking import hits
from wvstudio.analysis.asking.hits import SORTS, Hits, LinesRequest
from wvstudio.analysis.asking.questions import why_missing
from wvstudio.analysis.change import bias, ranking, shared_vectors, trend
from wvstudio.analysis.change.bias import LISTS, BiasRequest
from wvstudio.analysis.change.ranking import ChangeRequest
from wvstudio.analysis.change.trend import TrendRequest
from wvstudio.analysis.research.executors import ExecutorConfig
from wvstudio.analysis.research.kinds import BiasResult, ChangeResult, LinesResult, TrendResult
from wvstudio.analysis.research.repeats import MOST_REPEATS, Repeat, train_repeats
from wvstudio.analysis.vectors.space import VectorSpace
from wvstudio.arguments import whole_number, wrong_value
from wvstudio.common import Array, Progress, no_progress
from wvstudio.errors import StudioError
from wvstudio.i18n import tr
from wvstudio.text import grouping
from wvstudio.text.corpus import Corpus
from wvstudio.text.grouping import Grouping
from wvstudio.training.contents import ProjectContents
from wvstudio.training.imported import ImportedVectors
from wvstudio.training.project import ProjectData
from wvstudio.training.results import ResultRecord, RunRef
from wvstudio.training.retraining_spec import RetrainingSpec
from wvstudio.training.run import RunRecord

GROUP_PREFIX, LIST_PREFIX = "group:", "list:"

OfVectors = TypeVar("OfVectors", TrendRequest, ChangeRequest)


def _width(width: object) -> float | None:
    if width is not None and (isinstance(width, bool) or not isinstance(width, numbers.Real)):
        raise wrong_value("width", width, tr("a number"))
    return None if width is None else float(width)


def _members(
    corpus: Corpus, names: Sequence[str], by: str | None, width: float | None
) -> tuple[str, list[Array]]:
    """The column that has these groups, and each one's documents."""
    for spelt in (list(names), [name.removeprefix(GROUP_PREFIX) for name in names]):
        if found := grouping.find_groups(corpus, spelt, by, width):
            return found
    raise StudioError(
        tr(
            "No column of the documents has {names}. They have: {known}.",
            names=", ".join(f"“{name}”" for name in names),
            known=grouping.known_groups(corpus, by),
        )
    )


def are_groups(
    project: ProjectData, names: Sequence[str], by: str | None, width: float | None = None
) -> bool:
    """Whether the sides of a comparison are both groups. A run of the same name comes first."""
    if by is not None:
        return True
    plain = [name.removeprefix(GROUP_PREFIX) for name in names]
    has_run = any(name in project.names for name in names)
    return not has_run and any(
        grouping.find_groups(project.corpus, each, None, _width(width))
        for each in (list(names), plain)
    )


def grouping_of(
    corpus: Corpus, names: Sequence[str], by: str | None, width: float | None
) -> Grouping:
    """Of just these two groups, or without names, of all that the column has."""
    if not names:
        return grouping.group_by(corpus, by, _width(width))
    column, (first, second) = _members(corpus, names, by, _width(width))
    if (first & second).any():
        raise StudioError(tr("The two groups share documents. Choose two that do not."))
    plain = [name.removeprefix(GROUP_PREFIX) for name in names]
    return Grouping(column, plain, np.select([first, second], [0, 1], -1), _width(width))


def check_trend_options(word: str | None, against: Sequence[str], top: int | None) -> None:
    if word is None and against:
        raise StudioError(tr("--against needs a word to follow. Give one, or leave it out."))
    if word is not None and top is not None:
        raise StudioError(tr("--top is for ranking all words. Leave out either it or the word."))


def refuse_cluster(executor: ExecutorConfig) -> None:
    """For work that trains nothing."""
    if executor.scheduler:
        raise StudioError(
            tr("Nothing is retrained here, so --scheduler has no effect. Leave it out.")
        )


def _shared_space(
    project: ProjectData, request: OfVectors, progress: Progress
) -> tuple[VectorSpace, OfVectors, tuple[RunRef, ...]]:
    """Vectors that all groups had a part in, with the request as it has been settled."""
    request = replace(
        request, seed=whole_number("seed", request.seed, 0), width=_width(request.width)
    )
    if request.svd and request.run is not None:
        raise StudioError(
            tr("--svd counts fresh vectors, and uses no run. Leave out one of the two.")
        )
    runs = (
        [run for run in project.runs if run.has_vectors]
        if request.run is None
        else [project.run(request.run)]
    )
    covering = [run for run in runs if not run.groups and not request.svd]
    if not covering:
        space = VectorSpace(
            "SVD", shared_vectors.counted_vectors(project.corpus, progress), project.corpus
        )
        return space, replace(request, run=None, svd=True), ()
    run = covering[-1]
    return run_selection.space_of(project, run), replace(request, run=run.name), (RunRef.of(run),)


def find_trend(
    project: ProjectData,
    request: TrendRequest,
    progress: Progress = no_progress,
    between: Sequence[str] = (),
) -> TrendResult:
    """`between` names two groups, to look only at those."""
    corpus = project.corpus
    groups = grouping_of(corpus, between, request.by, request.width)
    if set(request.word) & set("*?＊？"):
        raise StudioError(tr("A trend follows one word or phrase. Leave the wildcard out."))
    found_hits = hits.find_hits(corpus, request.word)
    if not len(found_hits.places):
        raise StudioError(why_missing(corpus, corpus.spelling(request.word)))
    space, request, sources = _shared_space(project, request, progress)
    against = tuple(dict.fromkeys(map(space.word, _expanded(project, request.against))))
    request = replace(
        request, word=request.word.strip(), by=groups.column, width=groups.width, against=against
    )
    found = trend.find_trend(corpus, space.embeddings, groups, found_hits, request, progress)
    return ResultRecord(f"{request.word} ({groups.column})", "trend", request, found, sources)


def rank_changes(
    project: ProjectData, request: ChangeRequest, progress: Progress = no_progress
) -> ChangeResult:
    groups = grouping_of(project.corpus, request.groups, request.by, request.width)
    space, request, sources = _shared_space(project, request, progress)
    found = ranking.rank_changes(project.corpus, space.embeddings, groups, request.seed, progress)
    settled = replace(
        request,
        groups=tuple(groups.names) if request.groups else (),
        by=groups.column,
        width=groups.width,
    )
    return ResultRecord(
        " / ".join(settled.groups) or f"changes ({groups.column})",
        "change",
        settled,
        found,
        sources,
    )


def _expanded(contents: ProjectContents, given: Sequence[str]) -> list[str]:
    """A saved list goes by its name if that stands alone, and as list:NAME among other words."""
    saved = contents.word_lists
    if (whole := " ".join(given)) in saved:
        return list(saved[whole])
    words = []
    for each in given:
        name = each.removeprefix(LIST_PREFIX)
        if name != each and name not in saved:
            raise StudioError(
                tr(
                    "There is no word list “{name}”. This project has: {lists}.",
                    name=name,
                    lists=", ".join(saved) or tr("none"),
                )
            )
        words += saved[name] if name != each else [each]
    return words


def _known_lists(
    space: VectorSpace, request: BiasRequest
) -> tuple[dict[str, list[str]], list[str]]:
    """The lists without the words that have no vector, and those words."""
    spell = space.spelling
    spelt = {name: list(dict.fromkeys(map(spell, getattr(request, name)))) for name in LISTS}
    lists = {
        name: [word for word in words if word in space.embeddings] for name, words in spelt.items()
    }
    for name, words in lists.items():
        if not words:
            raise StudioError(
                tr(
                    "No word of the list {name} has a vector in {run}: {words}. Give words that the text uses.",
                    name=name.upper(),
                    run=space.name,
                    words=", ".join(spelt[name]) or tr("none"),
                )
            )
    for first, second in ("xy", "ab"):
        if both := [word for word in lists[first] if word in lists[second]]:
            raise StudioError(
                tr(
                    "“{word}” is in both {first} and {second}. Take it out of one.",
                    word=both[0],
                    first=first.upper(),
                    second=second.upper(),
                )
            )
    missing = [word for words in spelt.values() for word in words if word not in space.embeddings]
    return lists, list(dict.fromkeys(missing))


def _run_on_all_groups(contents: ProjectContents, name: str | None) -> RunRecord | ImportedVectors:
    """A run on one group would be a yardstick that favours that group."""
    whole = [run for run in contents.runs if run.has_vectors and not run.groups]
    source = whole[-1] if whole and name is None else run_selection.vector_source(contents, name)
    if isinstance(source, RunRecord) and source.groups:
        raise StudioError(
            tr(
                "{run} was trained only on {groups}, so it cannot measure all groups alike. "
                "Choose or train a run on the whole text.",
                run=source.name,
                groups=", ".join(source.groups),
            )
        )
    return source


def measure_bias(
    contents: ProjectContents,
    request: BiasRequest,
    executor: ExecutorConfig,
    progress: Progress = no_progress,
) -> BiasResult:
    is_by_group = request.by is not None or request.width is not None
    source = (_run_on_all_groups if is_by_group else run_selection.vector_source)(
        contents, request.run
    )
    space = run_selection.space_of(contents, source, request.vectors, progress)
    x, y, a, b = (tuple(_expanded(contents, getattr(request, name))) for name in LISTS)
    repeats = whole_number("repeats", request.repeats, 2, MOST_REPEATS) if request.repeats else 0
    if not repeats:
        refuse_cluster(executor)
    seed = whole_number("seed", request.seed, 0)
    request = replace(
        request,
        x=x,
        y=y,
        a=a,
        b=b,
        run=source.name,
        repeats=repeats,
        seed=seed,
        width=_width(request.width),
    )
    lists, missing = _known_lists(space, request)
    found = replace(bias.weat(space.embeddings, lists, seed), missing=missing)
    if is_by_group or repeats:
        corpus = space.corpus
        if not (corpus and isinstance(source, RunRecord) and request.vectors == "input"):
            raise StudioError(
                tr(
                    "Groups and intervals need the text, and so the input vectors of a run. Choose a run, or leave them out."
                )
            )
        if is_by_group:
            groups = grouping.group_by(corpus, request.by, request.width)
            request = replace(request, by=groups.column, width=groups.width)
            found = replace(
                found,
                groups=bias.in_each_group(corpus, space.embeddings, groups, lists, seed, progress),
            )
        if repeats:
            jobs = [
                Repeat(RetrainingSpec.of(source), source.groups, seed + n, "bootstrap")
                for n in range(repeats)
            ]
            low, high = bias.interval_from_repeats(
                found.effect, train_repeats(corpus, jobs, executor, progress), lists
            )
            found = replace(found, low=low, high=high)
    return ResultRecord("bias", "bias", request, found, (RunRef.of(source),))


def find_lines(project: ProjectData, request: LinesRequest) -> LinesResult:
    corpus = project.corpus
    if request.sort not in SORTS:
        raise wrong_value("sort", request.sort, tr("one of: {choices}", choices=", ".join(SORTS)))
    request = replace(request, width=_width(request.width))
    found = hits.find_hits(corpus, request.phrase)
    if request.groups:
        column, members = _members(corpus, request.groups, request.by, request.width)
        found = Hits(found.places[np.any(members, axis=0)[found.documents(corpus)]], found.length)
        request = replace(request, by=column)
    elif request.by is not None or request.width is not None:
        request = replace(request, by=grouping.group_by(corpus, request.by, request.width).column)
    name = " ".join(request.phrase.split())[:100]
    return ResultRecord(name, "lines", request, hits.sorted_hits(corpus, found, request.sort), ())
