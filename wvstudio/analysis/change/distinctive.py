"""What sets a word's use in one group apart: its neighbours there, and its quotations."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

import numpy as np

from wvstudio.analysis.asking.concordance import Line, line_at, tokens_near
from wvstudio.analysis.change.in_groups import InGroup
from wvstudio.analysis.change.units import Units
from wvstudio.common import Array, distinct
from wvstudio.embeddings import Embeddings, top, unit
from wvstudio.text.corpus import Corpus
from wvstudio.text.passages import Passages
from wvstudio.text.vocabulary import FIRST_WORD, UNKNOWN_ID

# Occurrences in the group: for any neighbours, and for ones that are more than a hint.
FEWEST_FOR_NEIGHBOURS, FEWEST_FOR_SOUND = 10, 20
NEARER_P = 0.05  # for all of a group's candidates together
COLLOCATE_WINDOW, COLLOCATE_P = 8, 0.001  # words on each side; p is for each word
_COLLOCATES, _COLLOCATE_UNITS = 3, 4
_COMMON_SHARE = 0.003  # of the text; a commoner word is taken for a function word
_NEIGHBOURS, _DISTINCTIVE, CANDIDATES = 10, 6, 150
_NEIGHBOUR_OCCURRENCES = 3  # in the group
_QUOTES, _QUOTE_CHARACTERS = 3, 400  # on each side of the word
_QUOTE_WORDS = (7, 50)
# What a sentence loses of its score, which is a sum of cosines.
_FOR_ITS_LENGTH, _FOR_THE_SAME_UNIT, _FOR_THE_SAME_WORDING = 1.0, 0.7, 0.4
_LIKENESS_WEIGHT = 0.5  # of its cosine with each that is already quoted


@dataclass(frozen=True)
class Direction:
    """A unit vector, and the same in each resample of the units."""

    vector: Array
    resampled: Array
    units: int  # that have the word


@dataclass(frozen=True)
class Neighbours:
    words: list[str]  # the distinctive ones, and then the nearest
    distinctive: list[str]

    def after(self, collocates: list[str]) -> "Neighbours":
        distinctive = list(dict.fromkeys(collocates + self.distinctive))[:_DISTINCTIVE]
        return Neighbours(list(dict.fromkeys(distinctive + self.words))[:_NEIGHBOURS], distinctive)


def collocates(
    corpus: Corpus, found: Mapping[int, InGroup], left_out: Collection[str]
) -> dict[int, list[str]]:
    """For each group, the words that stand near the word in more of its units than its share gives."""
    from scipy.special import bdtrc

    words = corpus.vocabulary.words
    steps = np.arange(1, COLLOCATE_WINDOW + 1)
    counts = {}
    for group, own in found.items():
        sides = ((own.positions, -steps), (own.positions + own.lengths - 1, steps))
        near = np.hstack([tokens_near(corpus, at, offsets, UNKNOWN_ID) for at, offsets in sides])
        once_a_unit = distinct(own.unit_indices[:, None] * len(words) + near) % len(words)
        counts[group] = np.unique(once_a_unit[once_a_unit >= FIRST_WORD], return_counts=True)
    totals = np.zeros(len(words), np.int64)
    for ids, units in counts.values():
        totals[ids] += units
    is_common = corpus.vocabulary.text_counts > _COMMON_SHARE * corpus.word_count
    best = {}
    for group, (ids, units) in counts.items():
        p = bdtrc(units - 1, totals[ids], units.sum() / max(totals.sum(), 1))
        is_sure = (p < COLLOCATE_P) & (units >= _COLLOCATE_UNITS) & ~is_common[ids]
        ranked = (words[each] for each in ids[is_sure][np.argsort(p[is_sure], kind="stable")])
        best[group] = [word for word in ranked if word not in left_out][:_COLLOCATES]
    return best


def neighbours_in(
    corpus: Corpus,
    embeddings: Embeddings,
    units: Units,
    group: int,
    own: Direction,
    others: Direction | None,
    left_out: Collection[str],
) -> Neighbours:
    """Among the words that the group really uses.

    One is distinctive if it is nearer to the word there than elsewhere, beyond what resampling gives.
    """
    from scipy.special import stdtrit

    chosen = (units.piece_groups == group) & units.is_counted
    begins, ends = units.piece_starts[:-1][chosen], units.piece_starts[1:][chosen]
    counts = Passages(corpus.tokens, begins, ends, 0).count(len(corpus.vocabulary.words))
    cosines = embeddings.unit_vectors @ own.vector
    is_usable = counts[corpus.vocabulary.encode(list(embeddings.words))] >= _NEIGHBOUR_OCCURRENCES
    is_usable[[embeddings.index(word) for word in left_out if word in embeddings]] = False
    rows = np.flatnonzero(is_usable)
    rows = rows[top(cosines[rows], CANDIDATES)]
    nearest = [embeddings.words[row] for row in rows.tolist()]
    distinctive = []
    if others:
        vectors = embeddings.unit_vectors[rows]
        gains = vectors @ (own.vector - others.vector)
        errors = np.nanstd((own.resampled - others.resampled) @ vectors.T, axis=0)
        order = top(gains + cosines[rows] / 2, 0)
        # An error from few units is itself unsure, so the bar is Student's t.
        freedom = min(own.units, others.units) - 1
        is_sure = gains > -stdtrit(freedom, NEARER_P / CANDIDATES) * errors
        distinctive = [nearest[index] for index in order[is_sure[order]][:_DISTINCTIVE]]
    return Neighbours(list(dict.fromkeys(distinctive + nearest))[:_NEIGHBOURS], distinctive)


class Quoter:
    """Chooses whole sentences. It remembers their wording, so that a formula is quoted once."""

    def __init__(self, corpus: Corpus, binned_by: str | None = None) -> None:
        self._corpus = corpus
        self._binned_by = binned_by
        self._wordings: list[int] = []

    def typical_of(self, own: InGroup, others: Array | None) -> list[Line]:
        """The occurrences most like this group's use, and least like the `others` vector."""
        vectors = unit(own.reader.vectors(own.contexts))
        direction = own.vector if others is None else 2 * own.vector - others
        scores = vectors @ direction
        words = np.diff(self._corpus.sentence_starts)[self._corpus.sentence_at(own.positions)]
        scores -= _FOR_ITS_LENGTH * ((words < _QUOTE_WORDS[0]) | (words > _QUOTE_WORDS[1]))
        wordings = self._wordings_of(own)
        quotes: dict[str, Line] = {}
        for _ in range(min(len(scores), 5 * _QUOTES)):
            repeats = (np.isin(wordings, self._wordings) & (wordings >= 0)).sum(axis=1)
            best = int(np.argmax(scores - _FOR_THE_SAME_WORDING * repeats))
            start, length = int(own.positions[best]), int(own.lengths[best])
            line = line_at(self._corpus, start, length, _QUOTE_CHARACTERS, self._binned_by)
            quotes.setdefault(line.left + line.match + line.right, line)
            self._wordings += wordings[best].tolist()
            if len(quotes) == _QUOTES:
                break
            scores -= _LIKENESS_WEIGHT / _QUOTES * (vectors @ vectors[best])
            scores -= _FOR_THE_SAME_UNIT * (own.unit_indices == own.unit_indices[best])
            scores[best] = -np.inf
        return sorted(quotes.values(), key=lambda line: line.position or 0)

    def _wordings_of(self, own: InGroup) -> Array:
        """(occurrences, 2): a key for the two words before each, and after; negative for none."""
        lasts = own.positions + own.lengths - 1
        sides = [
            tokens_near(self._corpus, at, np.array(offsets), -1).astype(np.int64)
            for at, offsets in ((own.positions, [-1, -2]), (lasts, [1, 2]))
        ]
        return np.column_stack([(near[:, 0] << 32) + near[:, 1] for near in sides])
