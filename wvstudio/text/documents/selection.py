"""Which documents an analysis or a run takes, and how they are grouped."""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from typing import Any, Self

import numpy as np

from wvstudio.common import Array
from wvstudio.errors import StudioError
from wvstudio.i18n import tr
from wvstudio.text.corpus import Corpus
from wvstudio.text.documents.conditions import meeting, word_counts
from wvstudio.text.subset import Subset


@dataclass(frozen=True, kw_only=True)
class Selection:
    """The request of every analysis that groups documents is one of these, with fields of its own."""

    where: tuple[str, ...] = ()  # conditions, all of which must hold
    by: str | None = None  # the column that groups them; by default the usual one
    # At most one of these three makes periods of that column.
    width: float | None = None
    period: str | None = None
    breaks: tuple[str, ...] = ()

    @property
    def has_periods(self) -> bool:
        return self.width is not None or self.period is not None or bool(self.breaks)

    @property
    def selection(self) -> dict[str, Any]:
        """As keywords, for another request on the same documents."""
        return {each.name: getattr(self, each.name) for each in fields(Selection)}

    def with_selection(self, other: "Selection") -> Self:
        return replace(self, **other.selection)

    @property
    def without_unit(self) -> "Selection":
        return Selection(**{each.name: getattr(self, each.name) for each in fields(Selection)})


@dataclass(frozen=True, kw_only=True)
class SelectionWithUnit(Selection):
    """The request of a test also says what is shuffled between the groups."""

    unit: str | None = None  # a column, or "document"; by default it is chosen

    @property
    def selection(self) -> dict[str, Any]:
        return super().selection | {"unit": self.unit}


def selected(corpus: Corpus, where: Sequence[str]) -> Array:
    """Whether each document is selected. At least one is."""
    chosen = meeting(corpus, where)
    if where and not word_counts(corpus)[chosen].any():
        raise StudioError(
            tr("No document meets {conditions}. Loosen the selection.", conditions=quoted(where))
        )
    return chosen


def quoted(where: Sequence[str]) -> str:
    return ", ".join(f"“{each}”" for each in where)


def subset_of(corpus: Corpus, groups: Sequence[str] = (), where: Sequence[str] = ()) -> Subset:
    """The part of the text that a run on these documents trains on."""
    if not where:
        return Subset(tuple(groups))
    return subset_with(corpus, selected(corpus, where), where, groups)


def subset_with(
    corpus: Corpus, chosen: Array, where: Sequence[str], groups: Sequence[str] = ()
) -> Subset:
    """The same, given whether each document is `chosen`."""
    sentences = np.repeat(chosen, np.diff(corpus.document_starts))
    return Subset.of_sentences(tuple(groups), tuple(where), sentences)


def covers(corpus: Corpus, subset: Subset, where: Sequence[str]) -> bool:
    """Whether a run on this subset saw all the selected documents, and so favours no group of them."""
    if not subset:
        return True
    if subset.groups or not where:
        return False
    wanted = subset_of(corpus, (), where).chosen(corpus.sentence_count)
    return bool(subset.chosen(corpus.sentence_count)[wanted].all())


def narrowed(corpus: Corpus, subset: Subset, where: Sequence[str]) -> Subset:
    """The part of a run's text that is in the selected documents."""
    if not where:
        return subset
    chosen = subset_of(corpus, (), where).chosen(corpus.sentence_count)
    if subset.where:
        chosen &= subset.chosen(corpus.sentence_count)
    both = Subset.of_sentences(subset.groups, tuple(dict.fromkeys([*subset.where, *where])), chosen)
    if not corpus.training_in(both).words:
        raise StudioError(
            tr(
                "None of the text that the run was trained on meets {conditions}. Loosen the selection.",
                conditions=quoted(where),
            )
        )
    return both


def describe_selection(corpus: Corpus, where: Sequence[str]) -> list[str]:
    """A sentence for a methods paragraph, or none if all documents are selected."""
    if not where:
        return []
    try:
        chosen = meeting(corpus, where)
    except StudioError:  # a column has gone since
        return [tr("The documents were those with {conditions}.", conditions=quoted(where))]
    return [
        tr(
            "The documents were those with {conditions}: {count:,} of {total:,}, with {words:,} words.",
            conditions=quoted(where),
            count=int(chosen.sum()),
            total=len(chosen),
            words=int(word_counts(corpus)[chosen].sum()),
        )
    ]
