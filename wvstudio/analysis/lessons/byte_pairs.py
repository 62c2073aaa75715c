"""Word pieces by byte-pair encoding (Sennrich, Haddow and Birch 2016), on a text's vocabulary."""

import functools
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

from wvstudio.text.corpus import Corpus
from wvstudio.text.vocabulary import FIRST_WORD

MOST_MERGES = 50
_MOST_WORDS = 2000  # the commonest; each merge goes through all of them


@dataclass(frozen=True)
class Merge:
    left: str
    right: str
    count: int


def _merged(pieces: list[str], merge: Merge) -> list[str]:
    joined: list[str] = []
    for piece in pieces:
        if joined and (joined[-1], piece) == (merge.left, merge.right):
            joined[-1] += piece
        else:
            joined.append(piece)
    return joined


@functools.lru_cache(1)
def learn_merges(corpus: Corpus) -> list[Merge]:
    """Joins the commonest pair of neighbouring pieces, again and again, while one occurs twice."""
    counts = corpus.training.counts[FIRST_WORD:].tolist()
    words = [list(word) for word in corpus.vocabulary.ordinary_words[:_MOST_WORDS]]
    merges: list[Merge] = []
    while len(merges) < MOST_MERGES:
        pairs: Counter[tuple[str, str]] = Counter()
        for pieces, count in zip(words, counts, strict=False):
            for pair in pairwise(pieces):
                pairs[pair] += count
        if max(pairs.values(), default=0) < 2:
            break
        ((pair, count),) = pairs.most_common(1)
        merges.append(Merge(*pair, count))
        words = [_merged(pieces, merges[-1]) for pieces in words]
    return merges


def pieces_of(word: str, merges: list[Merge]) -> list[str]:
    """Any word has pieces, whether the text has it or not."""
    return functools.reduce(_merged, merges, list(word))
