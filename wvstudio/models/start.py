"""Vectors that a run starts from, matched to the words of its text."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from wvstudio.common import Array
from wvstudio.embeddings import Embeddings, unit
from wvstudio.errors import StudioError
from wvstudio.i18n import join_list, tr
from wvstudio.text.words.chinese import simplified
from wvstudio.text.words.tokenizer import HAN

LENGTH = 4.5  # of a vector as training gets it: shorter ones are soon lost, and longer hardly move


_TAG = re.compile(r"(?<=.)_(?:NOUN|PROPN|VERB|ADJ|ADV|NUM|INTJ|SYM|X)$")


@dataclass(frozen=True, eq=False)
class Start:
    source: str  # a file's absolute path, or the name of one of the project's runs
    checksum: str  # SHA-256 of the file; empty for a run
    revision: str  # of the run; empty for a file
    rows: Array  # the ordinary words that were found, in order
    vectors: Array  # of length 1, since each tool has a scale of its own
    lenders: tuple[str, ...] = ()  # the pretrained models that they borrow from, as NAME@REVISION

    @property
    def dim(self) -> int:
        return int(self.vectors.shape[1])


def folded(word: str) -> str:
    """Without what differs between files: capitals, traditional characters, a tag such as _NOUN."""
    word = _TAG.sub("", word)
    if not word.isascii():
        word = unicodedata.normalize("NFKC", word)
        word = simplified(word) if HAN.search(word) else word
    return word.casefold()


def matching_rows(words: Sequence[str], other: Embeddings) -> Array:
    """For each word, its own spelling's row, or else the commonest that folds alike, or else −1."""
    usable = np.flatnonzero(other.vectors.any(axis=1)).tolist()
    exact = {other.words[row]: row for row in usable}
    alike = {folded(other.words[row]): row for row in reversed(usable)}
    return np.array([exact.get(word, alike.get(folded(word), -1)) for word in words])


def matched(
    words: Sequence[str], other: Embeddings, source: str, checksum: str, revision: str
) -> Start:
    theirs = matching_rows(words, other)
    rows = np.flatnonzero(theirs >= 0)
    if not len(rows):
        raise StudioError(
            tr(
                "{file} shares no word with this text, whose words include {words}. "
                "Start from vectors of the text's own language.",
                file=source,
                words=join_list(words[:5]),
            )
        )
    return Start(source, checksum, revision, rows, unit(other.vectors[theirs[rows]]))
