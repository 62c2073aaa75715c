"""What is shuffled between groups: whole documents, or blocks of text where documents are few."""

from dataclasses import dataclass

import numpy as np

from wvstudio.common import Array
from wvstudio.text.corpus import Corpus
from wvstudio.text.passages import Passages

_FEWEST_IN_ALL, _FEWEST_IN_A_GROUP = 20, 8  # documents; fewer have too few shuffles for a small p
_BLOCKS_A_GROUP = 100
_SHORTEST_BLOCK, _LONGEST_BLOCK = 20, 2000  # words


@dataclass(frozen=True)
class Units:
    starts: Array  # in the corpus, with the end of the last
    groups: Array  # each one's number, or -1
    are_blocks: bool

    @property
    def lengths(self) -> Array:
        return np.diff(self.starts)

    def at(self, positions: Array) -> Array:
        return np.searchsorted(self.starts, positions, side="right") - 1


def units_of(corpus: Corpus, groups: Array) -> Units:
    """`groups` has each document's number, or -1. Among many groups, the typical one decides."""
    starts = corpus.sentence_starts[corpus.document_starts]
    is_in = groups >= 0
    documents = np.bincount(groups[is_in])
    words = np.bincount(groups[is_in], np.diff(starts)[is_in])
    typical = (len(documents) - 1) // 2  # of two groups, the smaller
    if documents.sum() >= _FEWEST_IN_ALL and np.sort(documents)[typical] >= _FEWEST_IN_A_GROUP:
        return Units(starts, groups, are_blocks=False)
    length = int(
        np.clip(np.sort(words)[typical] / _BLOCKS_A_GROUP, _SHORTEST_BLOCK, _LONGEST_BLOCK)
    )
    blocks, origins = Passages(corpus.tokens, starts[:-1], starts[1:], 0).cut(length)
    return Units(np.r_[blocks.begins, starts[-1]], groups[origins], are_blocks=True)
