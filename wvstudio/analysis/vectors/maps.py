"""Makes a whole map from a space: which words, where, and in which colours."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from wvstudio.analysis.vectors import neighbour_layout, projection, regions
from wvstudio.analysis.vectors.regions import Region
from wvstudio.analysis.vectors.space import VectorSpace
from wvstudio.common import Array, Check
from wvstudio.embeddings import unit
from wvstudio.errors import StudioError
from wvstudio.i18n import tr, tr_noop
from wvstudio.text.vocabulary import FIRST_WORD

COLOURS = 8  # a word in no group has this number
METHODS = {
    "neighbours": tr_noop("Neighbours"),
    "pca": tr_noop("PCA"),
    "tsne": tr_noop("t-SNE of all words"),
    "axes": tr_noop("My axes"),
}
CORE_WORDS = 500  # shown before any zooming
_FEWEST_OCCURRENCES = 5  # of a core word, unless that leaves too few
FEWEST_TO_SETTLE = 50  # words; fewer are clear enough in PCA
_LANDMARKS = 20
COLOURINGS = {
    "cluster": tr_noop("Colour: cluster"),
    "frequency": tr_noop("Colour: frequency"),
    "group": tr_noop("Colour: group"),
    "lists": tr_noop("Colour: my lists"),
}


@dataclass(frozen=True, eq=False)
class WordMap:
    space: VectorSpace
    rows: Array  # of the space's words
    points: Array
    about: str
    core: int  # so many of the first are always shown, and the rest on zooming
    label_order: Array | None = None  # of the core; by default the commonest first
    regions: Sequence[Region] = ()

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

    def neighbour_recall(self, check: Check, *, of_all: bool) -> float:
        """Among the words that are shown."""
        shown = slice(None if of_all else self.core)
        return projection.neighbour_recall(unit(self.vectors[shown]), self.points[shown], check)

    def only(self, places: Array) -> "WordMap":
        rows = self.rows[places]
        return WordMap(self.space, rows, self.points[places], self.about, len(rows))


def shown_rows(space: VectorSpace, most: int, only: Sequence[str] = ()) -> Array:
    known = space.embeddings
    chosen = sorted(known.index(word) for word in only if word in known)
    return np.array(chosen) if chosen else np.arange(min(len(known), most, projection.MOST_POINTS))


def bare_map(space: VectorSpace, rows: Array) -> WordMap:
    """The words, with no places yet."""
    counts = space.embeddings.counts
    core = min(len(rows), CORE_WORDS)
    if counts is not None and len(rows) > CORE_WORDS:
        attested = np.count_nonzero(counts[rows[:core]] >= _FEWEST_OCCURRENCES)
        core = max(int(attested), CORE_WORDS // 2)
    return WordMap(space, rows, np.empty((0, 2), np.float32), "", core)


def _shared_places(made: WordMap, previous: WordMap) -> tuple[list[int], list[int]]:
    """On each map, the places of the core words that both have."""
    theirs = {word: place for place, word in enumerate(previous.words[: previous.core])}
    ours = [place for place, word in enumerate(made.words[: made.core]) if word in theirs]
    return ours, [theirs[made.words[place]] for place in ours]


def _turned(made: WordMap, source: Array, target: Array) -> WordMap:
    """Turned or mirrored, so that its points `source` are as near as can be to `target`."""
    if len(source) < 2:
        return made
    turn = projection.rotation(source - source.mean(axis=0), target - target.mean(axis=0))
    return replace(made, points=made.points @ turn)


def _lying_like(made: WordMap, previous: WordMap | None) -> WordMap:
    if not previous:
        return made
    ours, theirs = _shared_places(made, previous)
    return _turned(made, made.points[ours], previous.points[theirs])


def pca_map(bare: WordMap, previous: WordMap | None = None) -> WordMap:
    points, explained = projection.pca(bare.vectors)
    if explained is None:
        return replace(bare, points=points, about=tr("The vectors themselves."))
    about = tr("PCA explains {share:.0%} of the variance.", share=explained)
    return _lying_like(replace(bare, points=points, about=about), previous)


def can_settle(bare: WordMap) -> bool:
    return len(bare.rows) >= FEWEST_TO_SETTLE and bare.vectors.shape[1] > 2


def settled_core(start: WordMap, earlier: WordMap | None, check: Check) -> Array:
    """The core's points. They begin where an `earlier` settled map had them, or else at `start`'s."""
    vectors = unit(start.vectors[: start.core])
    points = start.points[: start.core]
    ours, theirs = _shared_places(start, earlier) if earlier else ([], [])
    from_settled = len(ours) > start.core / 2
    if earlier and from_settled:
        known = earlier.points[theirs]
        points = neighbour_layout.place_by_neighbours(vectors, vectors[ours], known, check)
        points[ours] = known
    settled = neighbour_layout.settle(vectors, points, check, from_settled=from_settled)
    agreement = np.sum(settled * (points - points.mean(axis=0)), axis=0)
    return np.where(agreement < 0, -settled, settled)  # never the mirror image of its start


def around_core(bare: WordMap, core_points: Array, check: Check) -> WordMap:
    """The other words go beside their neighbours in the core."""
    vectors = unit(bare.vectors)
    hosts = vectors[: bare.core]
    others = neighbour_layout.place_by_neighbours(vectors[bare.core :], hosts, core_points, check)
    about = tr("Near words are alike; long distances mean little.")
    return replace(bare, points=np.vstack([core_points, others]), about=about)


def described(made: WordMap, *, with_regions: bool) -> WordMap:
    """With its telling words first for labels, and perhaps its clusters."""
    core = slice(made.core)
    salience = regions.word_salience(made.space, made.rows[core])
    made = replace(made, label_order=regions.label_order(salience))
    if not with_regions:
        return made
    found = regions.find_regions(
        made.words[core], made.vectors[core], made.points[core], salience, COLOURS
    )
    return replace(made, regions=found)


def axes_map(bare: WordMap, across: str, up: str) -> WordMap:
    space = bare.space
    axes = [projection.positions_on(space.embeddings, space.axis(each)) for each in (across, up)]
    about = tr("Each word's cosine with your two directions.")
    return replace(bare, points=np.column_stack(axes)[bare.rows], about=about)


def analogy_map(made: WordMap, arrows: Sequence[tuple[str, str]]) -> WordMap:
    """In the plane through the first arrow and the second one's tail, where steps show truly.

    The other word, the answer, has no say in the plane, so the arrows need not come out alike.
    """
    (a, b), (c, d) = arrows[:2]
    tail, head, other, answer = unit(
        np.array([made.space.embeddings[word] for word in (a, b, c, d)])
    )
    across = unit(head - tail)
    up = unit(other - tail - (other - tail) @ across * across)
    about = tr(
        "The plane through {a}, {b} and {c}. The cosine of the two steps is {cosine:.2f}.",
        a=a, b=b, c=c, cosine=across @ unit(answer - other),
    )  # fmt: skip
    points = unit(made.vectors) @ np.column_stack([across, up])
    return replace(made, points=points, about=about, regions=())


def landmarks(made: WordMap) -> dict[str, list[float]]:
    """Enough of a map for `turned_to` to lay it the same way again."""
    return dict(
        zip(made.words[:_LANDMARKS], made.points[:_LANDMARKS].round(4).tolist(), strict=False)
    )


def turned_to(made: WordMap, marks: dict[str, list[float]]) -> WordMap:
    words = [word for word in made.words[:_LANDMARKS] if len(marks.get(word, ())) == 2]
    target = np.nan_to_num(np.array([marks[word] for word in words]))
    return _turned(made, made.points[made.places(words)], target)


def _region_colours(shown: WordMap) -> Array:
    """A word outside the core takes the colour of the nearest core word on the map."""
    from scipy.spatial import KDTree

    numbers = np.zeros(shown.core, int)
    for region in shown.regions:
        numbers[region.members] = region.colour
    return numbers[KDTree(shown.points[: shown.core]).query(shown.points)[1]]


def colouring(
    shown: WordMap, kind: str, word_lists: dict[str, list[str]]
) -> tuple[Array, list[str]]:
    """A colour number for each word, and the legend."""
    space = shown.space
    rows = shown.rows
    if kind == "cluster" and shown.regions:
        return _region_colours(shown), []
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
        ids = space.corpus.vocabulary.encode(space.text_spellings(shown.words))
        # A word's group is the one in which it makes up the largest share of the text.
        counts = np.array([space.corpus.in_groups([group]).counts for group in groups])
        shares = counts[:, ids] / np.maximum(counts[:, FIRST_WORD:].sum(axis=1, keepdims=True), 1)
        is_used = shares.any(axis=0) & (ids >= FIRST_WORD)
        return np.where(is_used, shares.argmax(axis=0), COLOURS), groups
    if not word_lists:
        raise StudioError(
            tr("There are no word lists yet. Lasso some words, or use the tab “Word lists”.")
        )
    numbers = np.full(len(rows), COLOURS)
    names = list(word_lists)[:COLOURS]
    for number, name in enumerate(names):
        numbers[shown.places(word_lists[name])] = number
    return numbers, names
