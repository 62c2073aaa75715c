"""A text as the transformer takes it: sentences of like length side by side, long ones in pieces.

A target is a word or a `</s>`. They are numbered from 0 through the text.
"""

from dataclasses import dataclass, replace

import numpy as np

from wvstudio.common import Array
from wvstudio.text.passages import Passages

_SHORTEST_CUT = 64


def longest_piece(context: int) -> int:
    """Attention costs the square of this, and a piece's first words have lost their context."""
    return max(_SHORTEST_CUT, 2 * context)


@dataclass(frozen=True, eq=False)
class Pieces:
    text: Passages
    firsts: Array  # the number of each piece's first target
    counts: Array  # of its targets
    lead_ins: Array  # how many targets before those are read too, and not predicted

    @classmethod
    def of(cls, text: Passages, longest: int, lead_in: int = 0) -> "Pieces":
        """Every target is in one piece. They come shortest first."""
        ends = np.cumsum(text.lengths + 1)
        sentences = replace(text, begins=ends - text.lengths - 1, ends=ends)
        parts, sentence = sentences.cut(longest)
        lead_ins = np.minimum(parts.begins - sentences.begins[sentence], lead_in)
        pieces = cls(text, parts.begins, parts.lengths, lead_ins)
        return pieces.select(np.argsort(pieces.lengths, kind="stable"))

    @property
    def lengths(self) -> Array:
        return self.lead_ins + self.counts

    def select(self, chosen: Array | slice) -> "Pieces":
        return Pieces(self.text, self.firsts[chosen], self.counts[chosen], self.lead_ins[chosen])

    def shuffled(self, generator: np.random.Generator) -> "Pieces":
        """Still shortest first."""
        return self.select(np.argsort(self.lengths + generator.random(len(self.firsts))))

    def bounds(self, places: int) -> Array:
        """Where batches of about so many places begin, and the last one ends. Some may be empty."""
        ends = np.cumsum(self.lengths)
        return np.searchsorted(ends - self.lengths, np.arange(0, ends[-1] + places, places))

    def padded(self) -> tuple[Array, Array, Array]:
        """The ids to read (pieces, T); which of those places predict a target; and the targets.

        The padding comes after a piece's end, where none of its places can read it.
        """
        length = int(self.lengths.max())
        ids = self.text.windows(self.firsts - self.lead_ins, 1, length - 1, with_ends=True)
        places = np.arange(length)
        predicts = (places >= self.lead_ins[:, None]) & (places < self.lengths[:, None])
        return ids[:, :-1], np.flatnonzero(predicts), ids[:, 1:][predicts]
