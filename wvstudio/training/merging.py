"""Merges two programs' work on one project, so that neither loses any.

It is a three-way merge. The baseline is what both started from, so whatever differs from it on
one side is that side's change, and is kept. "Ours" is in memory, and "theirs" is in the file.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from wvstudio.common import first_free
from wvstudio.training.contents import ProjectContents
from wvstudio.training.imported import ImportedVectors
from wvstudio.training.results import AnyResult
from wvstudio.training.run import RunRecord

AnyItem = RunRecord | ImportedVectors | AnyResult
Item = TypeVar("Item", RunRecord, ImportedVectors, AnyResult)


@dataclass(frozen=True)
class Stamp:
    name: str
    revision: str


@dataclass(frozen=True)
class Baseline:
    stamps: dict[str, Stamp] = field(default_factory=dict)  # by identity
    word_lists: dict[str, list[str]] = field(default_factory=dict)
    view: dict[str, Any] = field(default_factory=dict)

    @classmethod
    def of(cls, contents: ProjectContents) -> "Baseline":
        stamps = {each.identity: Stamp(each.name, each.revision) for each in contents.items}
        return cls(stamps, dict(contents.word_lists), dict(contents.view))

    @property
    def keys(self) -> set[str]:
        """A key for each item and word list, by which a file records deletions."""
        return {*self.stamps, *map(_list_key, self.word_lists)}


def _list_key(name: str) -> str:
    return f"list:{name}"


def _edit_count(contents: ProjectContents) -> int:
    """Of two tables of documents that can be merged, the later has had more."""
    return len(contents.corpus.table_history) if contents.corpus else 0


def has_all_work(theirs: ProjectContents, ours: ProjectContents) -> bool:
    """It has if they have only added work, or trained a run further."""
    revisions = {each.revision for each in theirs.items}
    return (
        _edit_count(theirs) >= _edit_count(ours)
        and all(each.revision in revisions for each in ours.items if each not in ours.runs)
        and all(any(each.continues(run) for each in theirs.runs) for run in ours.runs)
        and all(theirs.word_lists.get(name) == words for name, words in ours.word_lists.items())
    )


def merge(
    base: Baseline, ours: ProjectContents, theirs: ProjectContents, deleted: Collection[str]
) -> None:
    """Brings their changes into `ours`.

    `deleted` has the keys of what they deleted. That an item is missing is not enough, since the
    file may have been replaced by an older copy.
    """
    if _edit_count(theirs) > _edit_count(ours):
        ours.take_documents(theirs.require_corpus())
    elif _edit_count(theirs) < _edit_count(ours):
        theirs = theirs.copy()
        theirs.take_documents(ours.require_corpus())
    new_results = [each for each in ours.results + theirs.results if not _is_unchanged(base, each)]
    needed = {source.identity for result in new_results for source in result.sources}
    ours.runs = _merge_items(base, ours.runs, theirs.runs, deleted, needed)
    ours.imported = _merge_items(base, ours.imported, theirs.imported, deleted, needed)
    ours.results = _merge_items(base, ours.results, theirs.results, deleted, ())
    ours.drop_orphans()

    names = iter(_distinct_names(ours.sources, theirs.sources))
    ours.runs = [each.renamed(next(names)) for each in ours.runs]
    ours.imported = [each.renamed(next(names)) for each in ours.imported]
    names = iter(_distinct_names(ours.results, theirs.results))
    ours.results = [each.renamed(next(names)) for each in ours.results]

    ours.word_lists = _merge_word_lists(base, ours.word_lists, theirs.word_lists, deleted)
    ours.passage_vectors.join(theirs.passage_vectors)
    if ours.view == base.view:
        ours.view = theirs.view


def _is_unchanged(base: Baseline, item: AnyItem) -> bool:
    """A new name does not count as a change."""
    stamp = base.stamps.get(item.identity)
    return stamp is not None and stamp.revision == item.revision


def _merge_items(
    base: Baseline,
    ours: list[Item],
    theirs: list[Item],
    deleted: Collection[str],
    needed: Collection[str],
) -> list[Item]:
    """A deletion holds unless the other side changed the item, or made a new result from it."""
    merged: list[Item] = []
    unmatched = {each.identity: each for each in theirs}
    for own in ours:
        if other := unmatched.pop(own.identity, None):
            merged += _merge_pair(base, own, other)
        elif own.identity not in deleted or own.identity in needed or not _is_unchanged(base, own):
            merged.append(own)
    merged += [
        each
        for each in unmatched.values()
        if each.identity in needed or not _is_unchanged(base, each)
    ]
    return merged


def _merge_pair(base: Baseline, own: Item, other: Item) -> list[Item]:
    """Merges the two sides' versions of one item."""
    stamp = base.stamps.get(own.identity)
    we_renamed = stamp is None or stamp.name != own.name
    name = own.name if we_renamed else other.name
    # Ours may be unchanged and still the later, since the file may be an older copy.
    if _is_unchanged(base, other) or _continues(own, other):
        return [own.renamed(name)]
    if _is_unchanged(base, own) or _continues(other, own):
        return [other.renamed(name)]
    # Each side changed it in its own way, so ours gets an identity of its own.
    return [other, replace(own, identity=own.revision)]


def _continues(later: Item, earlier: Item) -> bool:
    if isinstance(later, RunRecord) and isinstance(earlier, RunRecord):
        return later.continues(earlier)
    return later.revision == earlier.revision


def _distinct_names(merged: Sequence[AnyItem], theirs: Sequence[AnyItem]) -> list[str]:
    """Others already know the file's names, so in a clash our item is renamed."""
    in_file = {(each.identity, each.name) for each in theirs}
    settled = {each.name for each in merged if (each.identity, each.name) in in_file}
    wanted = {each.name for each in merged}
    names = []
    for each in merged:
        name = each.name
        if name in settled and (each.identity, name) not in in_file:
            name = first_free(name, settled | wanted)
        settled.add(name)
        names.append(name)
    return names


def _merge_word_lists(
    base: Baseline,
    ours: dict[str, list[str]],
    theirs: dict[str, list[str]],
    deleted: Collection[str],
) -> dict[str, list[str]]:
    merged = {}
    for name in ours | theirs:
        before = base.word_lists.get(name)
        if name not in ours:
            if theirs[name] != before:
                merged[name] = theirs[name]
        elif name not in theirs:
            if ours[name] != before or _list_key(name) not in deleted:
                merged[name] = ours[name]
        elif ours[name] == before:
            merged[name] = theirs[name]
        else:
            # Each side's added words stay, and each side's removed words go.
            removed = set(before or ()) - (set(ours[name]) & set(theirs[name]))
            words = dict.fromkeys(ours[name] + theirs[name])
            merged[name] = [word for word in words if word not in removed]
    return merged
