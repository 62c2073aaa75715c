"""Makes a whole map from a space: which words, where, and in which colours."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from wvstudio.analysis.vectors import projection
from wvstudio.analysis.vectors.space import Space, commonest_group
from wvstudio.common import Array
from wvstudio.embeddings import unit
from wvstudio.errors import StudioError
from wvstudio.i18n import later, tr
from wvstudio.text.vocabulary import FIRST_WORD

COLOURS = 8  # a word in no group has this number
METHODS = {"pca": later("PCA"), "tsne": later("t-SNE"), "axes": later("My axes")}
COLOURINGS = {
    "cluster": later("Colour: cluster"),
    "frequency": later("Colour: frequency"),
    "group": later("Colour: group"),
    "lists": later("Colour: my lists"),
}


@dataclass(frozen=True, eq=False)
class WordMap:
    space: Space
    rows: Array  # of the space's words
    points: Array
    about: str

    @cached_property
    def words(self) -> Sequence[str]:
        every = self.space.embeddings.words
        return (
            every[: len(self.rows)]
            if self.rows[-1] == len(self.rows) - 1
            else [every[row] for row in self.rows]
        )

    @property
    def vectors(self) -> Array:
        every = self.space.embeddings.vectors
        return every[: len(self.rows)] if self.rows[-1] == len(self.rows) - 1 else every[self.rows]

    def places(self, words: Sequence[str]) -> list[int]:
        """Where on this map those of the words are that it shows."""
        known = self.space.embeddings
        rows = [known.index(word) for word in words if word in known]
        places = np.minimum(np.searchsorted(self.rows, rows), len(self.rows) - 1)
        return [
            int(place) for place, row in zip(places, rows, strict=True) if self.rows[place] == row
        ]

    def faithfulness(self, check: Callable[[], None]) -> float:
        return projection.faithfulness(unit(self.vectors), self.points, check)


def shown_rows(space: Space, most: int, only: Sequence[str] = ()) -> Array:
    known = space.embeddings
    chosen = sorted(known.index(word) for word in only if word in known)
    return np.array(chosen) if chosen else np.arange(min(len(known), most, projection.MOST_POINTS))


def pca_map(space: Space, rows: Array, previous: WordMap | None = None) -> WordMap:
    vectors = WordMap(space, rows, np.empty(0), "").vectors
    alike = previous and np.array_equal(
        previous.rows[: projection.FITTED_WORDS], rows[: projection.FITTED_WORDS]
    )
    points, explained = projection.pca(vectors, previous.points if previous and alike else None)
    about = (
        tr("The vectors themselves.")
        if explained is None
        else tr("PCA explains {share:.0%} of the variance.", share=explained)
    )
    return WordMap(space, rows, points, about)


def axes_map(space: Space, rows: Array, across: str, up: str) -> WordMap:
    points = np.column_stack(
        [
            projection.positions_on(space.embeddings, space.axis(typed))[rows]
            for typed in (across, up)
        ]
    )
    return WordMap(space, rows, points, tr("Each word's cosine with your two directions."))


def colouring(
    shown: WordMap, kind: str, word_lists: dict[str, list[str]]
) -> tuple[Array, list[str]]:
    """A colour number for each word, and the legend."""
    space = shown.space
    rows = shown.rows
    if kind == "cluster":
        return projection.clusters(unit(shown.vectors), COLOURS), []
    if kind == "frequency":
        steps = np.log10(rows + 1 - 0.5).clip(0).astype(int)
        return steps, [
            tr("top {count:,}", count=10 ** (step + 1)) for step in range(steps.max() + 1)
        ]
    if kind == "group":
        if not space.corpus or len(space.corpus.groups) < 2:
            raise StudioError(
                tr(
                    "This text has no groups. They come from subfolders, or from a table's group column."
                )
            )
        groups = space.corpus.groups[:COLOURS]
        ids = space.corpus.vocabulary.ids
        ordinary = [ids[word] - FIRST_WORD for word in shown.words]
        return commonest_group(space.corpus, groups)[ordinary], groups
    if not word_lists:
        raise StudioError(
            tr("There are no word lists yet. Lasso some words, or use Tools → Word lists.")
        )
    numbers = np.full(len(rows), COLOURS)
    names = list(word_lists)[:COLOURS]
    for number, name in enumerate(names):
        numbers[shown.places(word_lists[name])] = number
    return numbers, names
