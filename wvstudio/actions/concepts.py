"""Saves and grows word lists, and scores the documents on a concept."""

from collections.abc import Collection, Iterable, Sequence
from typing import Any

from wvstudio.actions import run_selection
from wvstudio.analysis.asking import hits
from wvstudio.analysis.asking.concepts import Concept, is_pattern, parse_concept
from wvstudio.analysis.change.shared_vectors import counted_vectors
from wvstudio.analysis.vectors.document_scores import Scores, score_documents
from wvstudio.analysis.vectors.growing import Suggestion, suggestions
from wvstudio.analysis.vectors.space import VectorSpace
from wvstudio.common import Progress, no_progress
from wvstudio.errors import StudioError
from wvstudio.i18n import join_sentences, tr
from wvstudio.text.corpus import Corpus
from wvstudio.training.contents import ProjectContents, check_new_name, not_in_project

Typed = str | Iterable[str]  # as it is typed, or else its members
SUGGESTIONS = 15


def concept_of(contents: ProjectContents, typed: Typed) -> Concept:
    corpus = contents.require_corpus()
    if isinstance(typed, str):
        return parse_concept(corpus, contents.word_lists, typed)
    members = tuple(dict.fromkeys(filter(None, (str(each).strip() for each in typed))))
    return Concept(", ".join(members), members) if members else concept_of(contents, "")


def _space(
    contents: ProjectContents, run: str | None, progress: Progress, *, is_finding: bool
) -> VectorSpace:
    """By default those of the latest run on the whole text, or else counted ones."""
    corpus = contents.require_corpus()
    source = contents.named(run) if run is not None else run_selection.latest_whole_run(contents)
    if source:
        source = run_selection.for_finding(source) if is_finding else source
        return run_selection.space_of(contents, source, progress=progress)
    return VectorSpace("SVD", counted_vectors(corpus, progress), corpus)


def score_if_asked(
    contents: ProjectContents,
    corpus: Corpus,
    typed: Typed | None,
    run: str | None,
    progress: Progress = no_progress,
) -> Scores | None:
    """`corpus` is the project's, perhaps with its documents newly divided."""
    if typed is None:
        if run is not None:
            raise StudioError(tr("A run is used only for a score. Give one, or leave the run out."))
        return None
    space = _space(contents, run, progress, is_finding=True)
    return score_documents(corpus, space, concept_of(contents, typed))


def describe_scores(scores: Scores) -> str:
    told = tr(
        "hits counts “{concept}”. score is the weighted mean cosine of a document's words with it, in {vectors}.",
        concept=scores.tally.name if scores.tally else "",
        vectors=scores.source,
    )
    return join_sentences(told, *hits.describe_tally(scores.tally))


def grow(
    contents: ProjectContents,
    seeds: Typed,
    run: str | None,
    most: int = SUGGESTIONS,
    refused: Collection[str] = (),
    progress: Progress = no_progress,
) -> tuple[list[Suggestion], list[str]]:
    """The suggestions, and a note on the seeds that never occur."""
    corpus = contents.require_corpus()
    concept = concept_of(contents, seeds)
    # The user judges each suggestion by its quotation, so a pretrained model may help to find them.
    space = _space(contents, run, progress, is_finding=False)
    found = suggestions(corpus, space, concept, most, refused)
    return found, hits.describe_missing(hits.concept_hits(corpus, concept).tally)


def suggestion_value(each: Suggestion) -> dict[str, Any]:
    lines = [each.line.as_value()]
    return {"word": each.word, "cosine": each.cosine, "count": each.count, "lines": lines}


def spelt_members(contents: ProjectContents, typed: Typed) -> list[str]:
    """With each single word as the text spells it, so that the map finds it."""
    corpus = contents.require_corpus()
    members = concept_of(contents, typed).members
    return list(dict.fromkeys(m if is_pattern(m) else corpus.spelling(m) or m for m in members))


def edit_list(
    contents: ProjectContents,
    name: str | None,
    words: Typed | None = None,
    add: Typed | None = None,
    *,
    delete: bool = False,
    force: bool = False,
) -> bool:
    """Returns whether any change was asked for."""
    lists = contents.word_lists
    changes = (words is not None) + (add is not None) + delete
    if changes > 1 or (changes and name is None):
        raise StudioError(tr("Give a list's name and one change: its words, more, or deletion."))
    if name is None:
        return False
    if words is not None:
        check_new_name(name, () if force else lists, flag="--force")
        lists[name] = spelt_members(contents, words)
    elif name not in lists:
        raise not_in_project(tr("word list"), name, lists)
    elif add is not None:
        lists[name] = list(dict.fromkeys([*lists[name], *spelt_members(contents, add)]))
    elif delete:
        del lists[name]
    return bool(changes)


def list_values(contents: ProjectContents, name: str | None) -> list[dict[str, Any]]:
    """Of the named list if there is one, and else of all."""
    corpus = contents.require_corpus()

    def value(name: str, words: Sequence[str]) -> dict[str, Any]:
        found = hits.concept_hits(corpus, Concept(name, tuple(words)))
        missing = found.tally.missing if found.tally else []
        return {"name": name, "words": list(words), "hits": len(found.places), "missing": missing}

    lists = contents.word_lists
    return [value(each, lists[each]) for each in lists if name == each or name not in lists]
