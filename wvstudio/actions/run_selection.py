"""Finds the run or the vectors that a request names, or the ones that it leaves to be chosen."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from wvstudio.actions.importing import embeddings_of
from wvstudio.analysis.vectors.space import VectorSpace
from wvstudio.common import Progress, no_progress
from wvstudio.errors import StudioError
from wvstudio.i18n import join_sentences, tr, tr_noop
from wvstudio.storage.arpa import has_arpa_form
from wvstudio.training.contents import ProjectContents
from wvstudio.training.imported import ImportedVectors
from wvstudio.training.project import ProjectData
from wvstudio.training.run import RunRecord
from wvstudio.training.vector_source import VectorSource

_WITH_VECTORS = tr_noop("Recommended, CBOW, skip-gram, SVD, NPLM, transformer or SENNA")
# For each thing that may be asked of a run: whether a run can, and what to call those that can.
_ABILITIES: dict[str, tuple[Callable[[RunRecord], object], str]] = {
    "blanks": (lambda run: run.predictor.fills_blanks, tr_noop("trained")),
    "sentences": (
        lambda run: run.reads_left,
        tr_noop("unigram, n-gram, NPLM, transformer or mixture"),
    ),
    "around": (lambda run: run.predictor.predicts_around, "skip-gram"),
    "contexts": (lambda run: run.predictor.lists_contexts, "SVD"),
    "vectors": (lambda run: run.has_vectors, _WITH_VECTORS),
    "moved": (lambda run: run.start, "--start-from"),
    "arpa": (has_arpa_form, tr_noop("n-gram")),
    "step": (lambda run: run.learns, tr_noop("CBOW, skip-gram, NPLM, transformer or SENNA")),
    "more_epochs": (lambda run: run.is_resumable, tr_noop("trained")),
    "resume": (lambda run: run.status == "stopped", tr_noop("stopped")),
}


def runs_for(ability: str, contents: ProjectContents, name: str | None) -> list[RunRecord]:
    """The named run, whether it can or not, so that it says why; or else all that can."""
    if name is not None:
        return [contents.run(name)]
    is_capable, wanted = _ABILITIES[ability]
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


def run_for(ability: str, contents: ProjectContents, name: str | None) -> RunRecord:
    """By default the latest that can."""
    return runs_for(ability, contents, name)[-1]


def answering_runs(
    contents: ProjectContents, name: str | None, *, parts: bool = False
) -> list[RunRecord]:
    """Recommended's parts are left out, unless they are asked for or one of them is named."""
    runs = runs_for("blanks", contents, name)
    nested = [
        part for run in runs for part in contents.parts_of(run) if part.predictor.fills_blanks
    ]
    wanted = [*runs, *nested] if parts else [run for run in runs if run not in nested]
    return [run for run in contents.listed() if run in wanted]


def vector_source(contents: ProjectContents, name: str | None) -> VectorSource:
    """By default the latest run with vectors, or else the latest imported ones."""
    if name is not None:
        return contents.named(name)
    if contents.imported and not any(run.has_vectors for run in contents.runs):
        return contents.imported[-1]
    return run_for("vectors", contents, None)


def space_of(
    contents: ProjectContents,
    source: VectorSource,
    kind: str = "input",
    progress: Progress = no_progress,
) -> VectorSpace:
    if isinstance(source, ImportedVectors):
        embeddings_of(contents, source, progress)
    return replace(VectorSpace.of(source, contents.corpus, kind), word_lists=contents.word_lists)


def latest_whole_run(contents: ProjectContents, *, borrowed: bool = False) -> VectorSource | None:
    """Of those that learned vectors from the text. A run on one group would favour that group.

    If `borrowed` knowledge is asked for, the runs that have some come first.
    """
    wholes = [run for run in contents.runs[::-1] if run.has_vectors and not run.subset]
    own = _own_first(wholes)
    borrowing = [run for run in (*own, *wholes) if borrowed and run.borrows_vectors]
    return next(iter(borrowing + own), None)


def learned_source(contents: ProjectContents, name: str | None) -> VectorSource:
    """As `vector_source`, but a pretrained model alone comes last, after all that can be retrained."""
    learned = _own_first(contents.runs[::-1])
    return learned[0] if learned and name is None else vector_source(contents, name)


def _own_first(runs: Sequence[RunRecord]) -> list[RunRecord]:
    """Those that learned vectors. What a start has borrowed cannot be left out, so such runs come last."""
    learned = [run for run in runs if run.has_own_vectors]
    return sorted(learned, key=lambda run: bool(run.start and run.start.lenders))


def for_finding(source: VectorSource, borrowed: bool | None = None) -> VectorSource:
    """A finding speaks of the text, so what a run has `borrowed` is left out unless it is asked for.

    None is for an analysis that cannot ask.
    """
    if borrowed or not isinstance(source, RunRecord):
        return source
    if source.predictor.is_pretrained:
        message = tr(
            "{run} is a pretrained model, which learned nothing from this text, so a finding would "
            "be about the model. Choose a run such as Recommended.",
            run=source.name,
        )
        if borrowed is None:
            raise StudioError(message)
        way_out = tr("Or ask for borrowed knowledge.")
        raise StudioError(join_sentences(message, way_out), flag="--borrowed")
    return source.without_pretrained
