"""Vectors that a run starts from, matched to the words of its text."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from wvstudio.common import Array
from wvstudio.embeddings import Embeddings, unit
from wvstudio.errors import StudioError
from wvstudio.i18n import tr

LENGTH = 4.5  # of a vector as training gets it: shorter ones are soon lost, and longer hardly move


@dataclass(frozen=True, eq=False)
class Start:
    source: str  # a file's absolute path, or the name of one of the project's runs
    checksum: str  # SHA-256 of the file; empty for a run
    rows: Array  # the ordinary words that were found, in order
    vectors: Array  # of length 1, since each tool has a scale of its own

    @property
    def dim(self) -> int:
        return int(self.vectors.shape[1])


def folded(word: str) -> str:
    return unicodedata.normalize("NFKC", word).casefold()


def matched(words: Sequence[str], other: Embeddings, source: str, checksum: str) -> Start:
    """A word takes its own spelling's vector, or else that of the commonest in other capitals."""
    usable = np.flatnonzero(other.vectors.any(axis=1)).tolist()
    exact = {other.words[row]: row for row in usable}
    alike = {folded(other.words[row]): row for row in reversed(usable)}
    theirs = np.array([exact.get(word, alike.get(folded(word), -1)) for word in words])
    rows = np.flatnonzero(theirs >= 0)
    if not len(rows):
        raise StudioError(
            tr(
                "{file} shares no word with this text, whose words include {words}. "
                "Start from vectors of the text's own language.",
                file=source,
                words=", ".join(words[:5]),
            )
        )
    return Start(source, checksum, rows, unit(other.vectors[theirs[rows]]))
