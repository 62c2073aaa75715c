"""Joins two programs' work on one project, so that neither loses any.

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
        """A key for each thing in it, by which a file records deletions."""
        return {*self.stamps, *map(_list_key, self.word_lists)}


def _list_key(name: str) -> str:
    return f"list:{name}"


def set_apart(item: Item) -> Item:
    """With an identity of its own, for what was changed in two ways that are both to be kept."""
    return replace(item, identity=item.revision)


def merge(
    base: Baseline, ours: ProjectContents, theirs: ProjectContents, deleted: Collection[str]
) -> None:
    """Brings their changes into `ours`.

    `deleted` has the keys of what they deleted. That a thing is missing is not enough, since the
    file may have been replaced by an older copy.
    """
    new_results = [each for each in ours.results + theirs.results if not _is_in(base, each)]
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
    if ours.view == base.view:
        ours.view = theirs.view


def _is_in(base: Baseline, item: RunRecord | ImportedVectors | AnyResult) -> bool:
    """Whether it is there unchanged, but for its name."""
    stamp = base.stamps.get(item.identity)
    return stamp is not None and stamp.revision == item.revision


def _merge_items(
    base: Baseline,
    ours: list[Item],
    theirs: list[Item],
    deleted: Collection[str],
    needed: Collection[str],
) -> list[Item]:
    """A deletion holds unless the other side changed the thing, or made a new result from it."""
    merged: list[Item] = []
    unmatched = {each.identity: each for each in theirs}
    for own in ours:
        if other := unmatched.pop(own.identity, None):
            merged += _merge_pair(base, own, other)
        elif own.identity not in deleted or own.identity in needed or not _is_in(base, own):
            merged.append(own)
    merged += [
        each for each in unmatched.values() if each.identity in needed or not _is_in(base, each)
    ]
    return merged


def _merge_pair(base: Baseline, own: Item, other: Item) -> list[Item]:
    """One thing, as each side has it."""
    stamp = base.stamps.get(own.identity)
    we_renamed = stamp is None or stamp.name != own.name
    name = own.name if we_renamed else other.name
    if own.revision == other.revision or _is_in(base, other):
        return [own.renamed(name)]
    went_on = isinstance(own, RunRecord) and isinstance(other, RunRecord) and own.continues(other)
    if _is_in(base, own) and not went_on:  # the file may be an older copy
        return [other.renamed(name)]
    # Both sides changed it.
    if isinstance(own, RunRecord) and isinstance(other, RunRecord):
        if own.continues(other):
            return [own.renamed(name)]
        if other.continues(own):
            return [other.renamed(name)]
    return [other, set_apart(own)]


def _distinct_names(
    merged: Sequence[RunRecord | ImportedVectors | AnyResult],
    theirs: Sequence[RunRecord | ImportedVectors | AnyResult],
) -> list[str]:
    """Others already know the file's names, so in a clash it is ours that gives way."""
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
