"""Words with vectors. Trained and imported vectors are the same type."""

import difflib
from collections.abc import Callable, Sequence
from functools import cached_property

import numpy as np

from wvstudio.arguments import type_checked, whole_number
from wvstudio.common import Array
from wvstudio.errors import StudioError
from wvstudio.i18n import join_list, join_sentences, tr

Builder = Callable[[str], Array | None]


def unit(vectors: Array) -> Array:
    """Vectors of length 1. A zero vector stays zero, so its cosines are 0."""
    lengths = np.sqrt(np.einsum("...i,...i", vectors, vectors, dtype=np.float64))
    return vectors * (1 / np.where(lengths > 1e-30, lengths, np.inf)).astype(np.float32)[..., None]


def centred(vectors: Array) -> Array:
    """Unit vectors, without the direction that they all share."""
    directions = unit(vectors)
    return unit(directions - directions.mean(axis=0))


def top(values: Array, count: int) -> Array:
    """The indices of the largest values, largest first; ties go to the lower index."""
    indices = np.arange(len(values))
    if 0 < count < len(values):
        indices = np.flatnonzero(values >= np.partition(values, -count)[-count])
    return indices[np.argsort(-values[indices], kind="stable")][: count or None]


def near_spellings(word: str, words: Sequence[str]) -> list[str]:
    folded = word.lower()
    ends = {folded[:1], folded[-1:]}
    alike = {
        other.lower(): other
        for other in reversed(words[:100_000])
        if abs(len(other) - len(word)) <= 2 and (other[:1].lower() in ends or other[-1:] in ends)
    }
    return [alike[near] for near in difflib.get_close_matches(folded, alike, 5, 0.6)]


def suggestion(word: str, words: Sequence[str]) -> str:
    near = near_spellings(word, words)
    return tr("Did you mean: {words}?", words=join_list(near)) if near else tr("Try another word.")


class Embeddings:
    """`words`, commonest first, `vectors` of shape (words, dimensions), and `counts` or None.

    From a run with subwords, a word that is not among them has a vector too, built from its parts.
    `builder` makes it, and gives None if no part of the word is known.

    >>> toy = Embeddings(["cat", "dog", "car"], np.array([[1.0, 0], [1, 0], [0, 1]]))
    >>> toy["car"].tolist(), toy.similarity("cat", "car"), toy.neighbours("cat", top=1)
    ([0.0, 1.0], 0.0, [('dog', 1.0)])
    """

    def __init__(
        self,
        words: Sequence[str],
        vectors: Array,
        counts: Array | None = None,
        *,
        builder: Builder | None = None,
    ) -> None:
        self.words = words
        self.vectors = vectors
        self.counts = counts
        self.builder = builder

    def __len__(self) -> int:
        return len(self.words)

    def __contains__(self, word: str) -> bool:
        return word in self._rows

    def __getitem__(self, word: str) -> Array:
        built = self.builder(word) if self.builder and word not in self else None
        return self.vectors[self.index(word)] if built is None else built

    @cached_property
    def _rows(self) -> dict[str, int]:
        return {word: row for row, word in enumerate(self.words)}

    @cached_property
    def unit_vectors(self) -> Array:
        """The vectors scaled to length 1."""
        return unit(self.vectors)

    def index(self, word: str) -> int:
        """The word's row."""
        if word not in self._rows:
            missing = tr("“{word}” is not in the vocabulary.", word=word)
            raise StudioError(join_sentences(missing, suggestion(str(word), self.words)))
        return self._rows[word]

    def spelling(self, typed: str) -> str:
        """The word as typed, or in lower case if only that is known."""
        word = typed.strip(" \t")
        return word.lower() if word not in self and word.lower() in self else word

    @type_checked
    def similarity(self, first: str, second: str) -> float:
        """The cosine of two words."""
        return float(unit(self[self.spelling(first)]) @ unit(self[self.spelling(second)]))

    def cosines(self, plus: Sequence[str], minus: Sequence[str] = ()) -> Array:
        """Every word's cosine with the sum of the unit vectors of `plus`, less those of `minus`."""
        direction = np.zeros(self.vectors.shape[1], np.float32)
        direction += sum(unit(self[word]) for word in plus)
        direction -= sum(unit(self[word]) for word in minus)
        return np.clip(self.unit_vectors @ unit(direction), -1, 1)

    @type_checked
    def neighbours(
        self, word: str, top: int = 10, *, min_count: int = 0
    ) -> list[tuple[str, float]]:
        """The `top` nearest words by cosine, or all for 0, without those rarer than `min_count`."""
        return self.nearest([word], [], top, min_count=min_count)

    @type_checked
    def analogy(self, a: str, b: str, c: str, top: int = 10) -> list[tuple[str, float]]:
        """`a` is to `b` as `c` is to what? The `top` answers, without these three words."""
        return self.nearest([b, c], [a], top)

    def nearest(
        self, plus: Sequence[str], minus: Sequence[str] = (), count: int = 10, *, min_count: int = 0
    ) -> list[tuple[str, float]]:
        """The words with the highest `cosines`, without the given ones."""
        count = whole_number("top", count, 0)
        min_count = whole_number("min_count", min_count, 0)
        plus = [self.spelling(word) for word in plus]
        minus = [self.spelling(word) for word in minus]
        return ranked(self, self.cosines(plus, minus), [*plus, *minus], count, min_count)


def ranked(
    embeddings: Embeddings, cosines: Array, left_out: Sequence[str], count: int, min_count: int
) -> list[tuple[str, float]]:
    """The words with the highest of these cosines, which it changes."""
    cosines[[embeddings.index(word) for word in left_out if word in embeddings]] = -np.inf
    if embeddings.counts is not None:
        cosines[embeddings.counts < min_count] = -np.inf
    elif min_count > 1:
        raise StudioError(tr("These vectors came without counts. Leave out the minimum count."))
    best = [row for row in top(cosines, count) if cosines[row] > -2]
    return [(embeddings.words[row], float(cosines[row])) for row in best]


def attested(embeddings: Embeddings) -> Embeddings:
    """Without the words that training never met, whose vectors are only their random start."""
    if embeddings.counts is None or embeddings.counts.all():
        return embeddings
    rows = np.flatnonzero(embeddings.counts)
    words = [embeddings.words[row] for row in rows.tolist()]
    return Embeddings(words, embeddings.vectors[rows], embeddings.counts[rows])
