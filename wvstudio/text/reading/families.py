"""An original with its copies is a family, which the held-out split must not part."""

from dataclasses import dataclass, replace

import numpy as np

from wvstudio.common import Array
from wvstudio.text.documents.copies import SHINGLE_WORDS
from wvstudio.text.documents.shingles import CHUNK_WORDS, MULTIPLIER, HashFilter, shingles_within
from wvstudio.text.passages import Passages

_SHORT_DOCUMENT = 500  # words
_SHARE_IN_COMMON = 0.4  # of a piece's shingles, for it to be an edited copy of held-out text


@dataclass(frozen=True)
class Copies:
    """The documents, and which of them are copies."""

    documents: Passages
    originals: Array  # as from `copy_of`


class Families:
    """For each piece of the text, what is known of its document."""

    def __init__(self, pieces: Passages, copies: Copies | None) -> None:
        self._pieces = pieces
        if copies is None:
            copies = Copies(
                replace(pieces, begins=pieces.begins[:1], ends=pieces.ends[-1:]), np.array([-1])
            )
        documents, originals = copies.documents, copies.originals
        heads = np.where(originals < 0, np.arange(len(originals)), originals)
        document = np.searchsorted(documents.ends, pieces.begins, side="right")
        self.original = heads[document]
        self.is_copy = self.original != document
        self.size = np.bincount(heads)[self.original]
        # Such an original is held out whole or not at all.
        self.is_short = (self.size > 1) & (documents.lengths[self.original] <= _SHORT_DOCUMENT)

    def sharing_short(self, marked: Array) -> Array:
        """The pieces of the short families in which any piece is marked."""
        return np.isin(self.original, self.original[marked & self.is_short])

    def copies_of(self, held: Array, scale: int) -> Array:
        """The pieces of copies that answer to the held pieces, though some words may differ."""
        found = self.sharing_short(held)
        in_long = held & (self.size > 1) & ~self.is_short
        suspects = self.is_copy & np.isin(self.original, self.original[in_long])
        if suspects.any():
            known = HashFilter(self._shingles(np.flatnonzero(in_long), scale)[0])
            count = 1 + self._pieces.words // CHUNK_WORDS
            for batch in np.array_split(np.flatnonzero(suspects), count):
                hashes, owners = self._shingles(batch, scale)
                shared = np.bincount(owners[known.may_have(hashes)], minlength=len(batch))
                found[batch] = shared > _SHARE_IN_COMMON * np.bincount(owners, minlength=len(batch))
        return found

    def _shingles(self, pieces: Array, scale: int) -> tuple[Array, Array]:
        """Hashes that are equal only within a family, and the index in `pieces` of each."""
        hashes, counts = shingles_within(self._pieces.select(pieces), SHINGLE_WORDS * scale)
        owners = np.repeat(np.arange(len(pieces)), counts)
        return (hashes + self.original[pieces][owners].astype(np.uint64)) * MULTIPLIER, owners
