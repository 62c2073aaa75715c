"""What is shuffled between groups. A test is valid only if its units are independent."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from wvstudio.analysis.change import sources
from wvstudio.analysis.change.sources import FEWEST_IN_A_GROUP, typical
from wvstudio.common import Array, distinct
from wvstudio.text.corpus import Corpus
from wvstudio.text.documents.column import Column
from wvstudio.text.documents.columns import find_column, no_such_column, typed_columns
from wvstudio.text.documents.copies import copy_of
from wvstudio.text.documents.grouping import Grouping
from wvstudio.text.documents.selection import selected
from wvstudio.text.passages import Passages

DOCUMENT, COLUMN, STRETCH, BLOCK = "document", "column", "stretch", "block"
_EACH_DOCUMENT = (DOCUMENT, "row")  # the second serves a table with a column named “document”
_FEWEST_IN_ALL = 20  # documents; fewer have too few shuffles for a small p
_BLOCKS_A_GROUP = 100
_SHORTEST_BLOCK, _LONGEST_BLOCK = 20, 2000  # words


@dataclass(frozen=True)
class GroupSize:
    name: str
    documents: int
    words: int
    units: int


@dataclass(frozen=True)
class UnitSummary:
    """What a result stores about its units."""

    kind: str  # DOCUMENT, COLUMN, STRETCH or BLOCK
    column: str  # that names the source
    groups: list[GroupSize]
    copies: int  # documents that were left out of the test
    shared: int  # sources that are in more than one group
    ungrouped: int = 0  # selected documents that are in no group

    @property
    def are_blocks(self) -> bool:
        return self.kind == BLOCK


@dataclass(frozen=True, eq=False)
class Units:
    """The text is cut into pieces, which are documents or blocks. A unit is a set of them.

    A source with documents in two groups has a unit in each, and the test keeps the two together.
    """

    piece_starts: Array  # in the corpus, with the end of the last
    piece_units: Array
    is_counted: Array  # for each piece: it is in a group, and is not a repeated copy
    groups: Array  # each unit's number, or -1
    sources: Array  # each unit's
    summary: UnitSummary

    @property
    def are_blocks(self) -> bool:
        return self.summary.are_blocks

    @property
    def piece_groups(self) -> Array:
        return self.groups[self.piece_units]

    @cached_property
    def lengths(self) -> Array:
        """Each unit's words, with those of its copies."""
        return np.bincount(self.piece_units, np.diff(self.piece_starts)).astype(np.int64)

    def as_pieces(self) -> "Units":
        """With each document or block as a unit of its own."""
        pieces = np.arange(len(self.piece_units))
        return replace(self, piece_units=pieces, groups=self.piece_groups, sources=pieces)

    @property
    def token_units(self) -> Array:
        return np.repeat(self.piece_units.astype(np.int32), np.diff(self.piece_starts))

    @property
    def counted_tokens(self) -> Array:
        """Whether a test counts each token of the text."""
        return np.repeat(self.is_counted, np.diff(self.piece_starts))

    def at(self, positions: Array) -> Array:
        """The unit of each token position. Units need not be in the text's order."""
        return self.piece_units[self._pieces_at(positions)]

    def counts_at(self, positions: Array) -> Array:
        """Whether a test counts each token position."""
        return self.is_counted[self._pieces_at(positions)]

    def _pieces_at(self, positions: Array) -> Array:
        return np.searchsorted(self.piece_starts, positions, side="right") - 1


def _named_column(corpus: Corpus, unit: str | None) -> Column | None:
    column = find_column(typed_columns(corpus), unit) if unit else None
    if unit and not column and unit.strip().casefold() not in _EACH_DOCUMENT:
        raise no_such_column(typed_columns(corpus), unit)
    return column


def named_sources(corpus: Corpus, unit: str | None) -> Array | None:
    """Each document's source, if the user has chosen the unit."""
    if column := _named_column(corpus, unit):
        return sources.named_by(column)
    return np.arange(len(corpus.document_names)) if unit else None


def units_of(corpus: Corpus, grouping: Grouping, unit: str | None = None) -> Units:
    """`unit` is the user's choice: the column that names each row's source, or "document"."""
    groups = grouping.numbers
    documents = np.arange(len(groups))
    column = _named_column(corpus, unit)
    if unit and not column:
        return _units(corpus, grouping, DOCUMENT, documents, groups >= 0)

    originals = np.where(copy_of(corpus) < 0, documents, copy_of(corpus))
    stand_ins = _one_of_each(np.where(groups >= 0, originals, -1))
    is_counted = (stand_ins == documents) & (groups >= 0)
    counted = np.flatnonzero(is_counted)
    sizes = np.bincount(groups[counted], minlength=len(grouping.names))
    if column:
        found = sources.Sources(sources.named_by(column)[counted], column.name)
    elif len(counted) < _FEWEST_IN_ALL or typical(sizes) < FEWEST_IN_A_GROUP:
        # Two editions of one text can be compared, so each group keeps its own copy.
        is_first = _one_of_each(originals * (len(sizes) + 1) + groups + 1) == documents
        return _units(corpus, grouping, BLOCK, documents, is_first & (groups >= 0))
    else:
        found = sources.find_sources(corpus, counted, groups[counted])
    numbers = np.zeros(len(groups), np.int64)
    numbers[counted] = found.numbers
    are_single = len(distinct(found.numbers)) == len(counted)
    kind = COLUMN if found.column else DOCUMENT if are_single else STRETCH
    return _units(corpus, grouping, kind, numbers[stand_ins], is_counted, found.column)


def _one_of_each(families: Array) -> Array:
    """For each document, the one that stands for its family.

    It is drawn at random, since the first would always be of the earliest period.
    """
    order = np.random.default_rng(0).permutation(len(families))
    _, firsts, inverse = np.unique(families[order], return_index=True, return_inverse=True)
    return np.asarray(order[firsts][inverse][np.argsort(order)])


def _units(
    corpus: Corpus,
    grouping: Grouping,
    kind: str,
    numbers: Array,
    is_counted: Array,
    column: str = "",
) -> Units:
    """From each document's source, and whether it counts."""
    groups, count = grouping.numbers, len(grouping.names)
    starts = corpus.sentence_starts[corpus.document_starts]
    documents = np.bincount(groups + 1, minlength=count + 1)[1:]
    words = np.bincount(groups + 1, np.diff(starts), count + 1)[1:]
    copies = int(documents.sum() - is_counted.sum())
    if kind == BLOCK:
        length = int(np.clip(typical(words) / _BLOCKS_A_GROUP, _SHORTEST_BLOCK, _LONGEST_BLOCK))
        blocks, origins = Passages(corpus.tokens, starts[:-1], starts[1:], 0).cut(length)
        starts, numbers = np.r_[blocks.begins, starts[-1]], np.arange(len(origins))
        groups, is_counted = groups[origins], is_counted[origins]

    keys, piece_units = np.unique(numbers * (count + 1) + groups + 1, return_inverse=True)
    unit_sources, unit_groups = keys // (count + 1), keys % (count + 1) - 1
    tested = distinct(piece_units[is_counted])
    units = np.bincount(unit_groups[tested], minlength=count)
    sizes = [
        GroupSize(name, *map(int, each))
        for name, *each in zip(grouping.names, documents, words, units, strict=True)
    ]
    shared = int(np.count_nonzero(np.bincount(unit_sources[tested]) > 1))
    ungrouped = int(selected(corpus, grouping.selection.where).sum() - documents.sum())
    summary = UnitSummary(kind, column, sizes, copies, shared, ungrouped)
    return Units(starts, piece_units, is_counted, unit_groups, unit_sources, summary)
