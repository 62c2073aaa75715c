"""Finds the run or the vectors that a request names, or the ones that it leaves to be chosen."""

from collections.abc import Callable

from wvstudio.actions.importing import embeddings_of
from wvstudio.analysis.vectors.space import VectorSpace
from wvstudio.common import Progress, no_progress
from wvstudio.errors import StudioError
from wvstudio.i18n import tr, tr_noop
from wvstudio.storage.arpa import has_arpa_form
from wvstudio.training.contents import ProjectContents
from wvstudio.training.imported import ImportedVectors
from wvstudio.training.project import ProjectData
from wvstudio.training.run import RunRecord
from wvstudio.training.vector_source import VectorSource


def capable_runs(
    contents: ProjectContents,
    name: str | None,
    is_capable: Callable[[RunRecord], bool],
    wanted: str,
) -> list[RunRecord]:
    """The named run, whether it can or not, so that it says why; or else all that can."""
    if name is not None:
        return [contents.run(name)]
    if runs := [run for run in contents.runs if is_capable(run)]:
        return runs
    path = contents.path if isinstance(contents, ProjectData) else None
    raise StudioError(
        tr(
            "{project} has no {kind} run. Train one first.",
            project=path or tr("This project"),
            kind=tr(wanted),
        )
    )


def answering_runs(
    contents: ProjectContents, name: str | None, *, parts: bool = False
) -> list[RunRecord]:
    """Recommended's parts are left out, unless they are asked for or one of them is named."""
    runs = capable_runs(contents, name, lambda run: run.predictor.fills_blanks, tr_noop("trained"))
    nested = [
        part for run in runs for part in contents.parts_of(run) if part.predictor.fills_blanks
    ]
    wanted = [*runs, *nested] if parts else [run for run in runs if run not in nested]
    return [run for run in contents.listed() if run in wanted]


def left_runs(contents: ProjectContents, name: str | None) -> list[RunRecord]:
    wanted = tr_noop("unigram, n-gram, NPLM or mixture")
    return capable_runs(contents, name, lambda run: run.reads_left, wanted)


def around_run(contents: ProjectContents, name: str | None) -> RunRecord:
    return capable_runs(contents, name, lambda run: run.predictor.predicts_around, "skip-gram")[-1]


def contexts_run(contents: ProjectContents, name: str | None) -> RunRecord:
    return capable_runs(contents, name, lambda run: run.predictor.lists_contexts, "SVD")[-1]


def learning_run(contents: ProjectContents, name: str | None) -> RunRecord:
    return capable_runs(
        contents, name, lambda run: run.learns, tr_noop("CBOW, skip-gram, NPLM or SENNA")
    )[-1]


def started_run(contents: ProjectContents, name: str | None) -> RunRecord:
    return capable_runs(contents, name, lambda run: run.start is not None, "--start-from")[-1]


def arpa_run(contents: ProjectContents, name: str | None) -> RunRecord:
    return capable_runs(contents, name, has_arpa_form, tr_noop("n-gram"))[-1]


def vector_run(contents: ProjectContents, name: str | None) -> RunRecord:
    wanted = tr_noop("Recommended, CBOW, skip-gram, SVD, NPLM or SENNA")
    return capable_runs(contents, name, lambda run: run.has_vectors, wanted)[-1]


def vector_source(contents: ProjectContents, name: str | None) -> VectorSource:
    """By default the latest run with vectors, or else the latest imported ones."""
    if name is not None:
        return contents.named(name)
    if contents.imported and not any(run.has_vectors for run in contents.runs):
        return contents.imported[-1]
    return vector_run(contents, None)


def space_of(
    contents: ProjectContents,
    source: VectorSource,
    kind: str = "input",
    progress: Progress = no_progress,
) -> VectorSpace:
    if isinstance(source, ImportedVectors):
        embeddings_of(contents, source, progress)
    return VectorSpace.of(source, contents.corpus, kind)
