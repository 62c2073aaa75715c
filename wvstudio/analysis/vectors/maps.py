"""Makes a whole map from a space: which words, where, and in which colours."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from wvstudio.analysis.vectors import neighbour_layout, projection, regions, salience
from wvstudio.analysis.vectors.regions import COLOURS, Region
from wvstudio.analysis.vectors.space import VectorSpace
from wvstudio.common import Array, Check
from wvstudio.embeddings import unit
from wvstudio.errors import StudioError
from wvstudio.i18n import tr, tr_noop
from wvstudio.text.subset import Subset
from wvstudio.text.vocabulary import FIRST_WORD

CORE_WORDS = 500  # shown before any zooming
_FEWEST_OCCURRENCES = 5  # of a core word, unless that leaves too few
_FEWEST_TO_SETTLE = 50  # words; fewer are clear enough in PCA
METHODS = {
    "neighbours": tr_noop("Neighbours"),
    "pca": tr_noop("PCA"),
    "tsne": tr_noop("t-SNE of all words"),
    "axes": tr_noop("My axes"),
}
COLOURINGS = {
    "cluster": tr_noop("Colour: cluster"),
    "frequency": tr_noop("Colour: frequency"),
    "group": tr_noop("Colour: group"),
    "lists": tr_noop("Colour: my lists"),
}

Layout = Mapping[str, Sequence[float]]  # the x and y of each of some words


@dataclass(frozen=True, eq=False)
class WordMap:
    """An index counts the words of the map, and a row those of the space."""

    space: VectorSpace
    rows: Array
    core: int  # so many of the first are always shown, and the rest on zooming
    points: Array
    salience: Array | None = None  # of the core
    label_order: Array | None = None  # of the core; by default the commonest first
    method: str = ""  # the one of `METHODS` that gave the points, if any did
    about: str = ""
    regions: Sequence[Region] = ()

    @cached_property
    def words(self) -> Sequence[str]:
        every = self.space.embeddings.words
        return [every[row] for row in self.rows.tolist()]

    @property
    def vectors(self) -> Array:
        return self.space.embeddings.vectors[self.rows]

    @property
    def core_vectors(self) -> Array:
        return unit(self.space.embeddings.vectors[self.rows[: self.core]])

    @property
    def can_settle(self) -> bool:
        """Whether it is worth a neighbour layout."""
        return len(self.rows) >= _FEWEST_TO_SETTLE and self.space.embeddings.vectors.shape[1] > 2

    @property
    def layout(self) -> dict[str, list[float]]:
        """Of the core, to be saved."""
        points = self.points[: self.core].astype(float).round(4).tolist()
        return dict(zip(self.words[: self.core], points, strict=True))

    @cached_property
    def _indices(self) -> dict[str, int]:
        return {word: index for index, word in enumerate(self.words)}

    def indices(self, words: Iterable[str]) -> list[int]:
        """Of those of the words that are on this map."""
        return [self._indices[word] for word in words if word in self._indices]

    def neighbour_recall(self, check: Check, *, of_all: bool) -> float:
        """Among the words that are shown."""
        vectors = unit(self.vectors) if of_all else self.core_vectors
        return projection.neighbour_recall(vectors, self.points[: len(vectors)], check)

    def only(self, indices: Sequence[int]) -> "WordMap":
        rows, points = self.rows[indices], self.points[indices]
        return WordMap(self.space, rows, len(rows), points, method=self.method, about=self.about)


def choose_words(
    space: VectorSpace,
    most: int,
    only: Sequence[str] = (),
    core_words: Collection[str] = (),
    *,
    is_trained: bool = True,
) -> WordMap:
    """A map without points. Its core is `core_words`, or else the common content words and names."""
    known = space.embeddings
    chosen = sorted(known.index(word) for word in only if word in known)
    rows = np.array(chosen) if chosen else np.arange(min(len(known), most))
    counts = np.full(len(rows), np.inf) if known.counts is None else known.counts[rows]
    is_attested = counts >= _FEWEST_OCCURRENCES
    candidates = rows[: np.clip(is_attested.sum(), CORE_WORDS, projection.FITTED_WORDS)]
    words = [known.words[row] for row in candidates]
    vectors = known.vectors[candidates] if is_trained else None
    scores = salience.word_salience(words, vectors, space.own_corpus)
    order = salience.by_priority(scores)
    if core_words and set(core_words) <= set(words) and len(core_words) >= _FEWEST_TO_SETTLE:
        is_core = np.array([words[index] in core_words for index in order])
    else:
        worthy = np.count_nonzero((scores > 0) & is_attested[: len(scores)])
        size = np.clip(worthy, CORE_WORDS // 2, CORE_WORDS) if len(rows) > CORE_WORDS else len(rows)
        is_core = np.arange(len(order)) < size
    core = np.sort(order[is_core])
    rows = np.r_[rows[core], rows[order[~is_core]], rows[len(order) :]]
    label_order = np.searchsorted(core, order[is_core])
    return WordMap(space, rows, len(core), np.empty((0, 2)), scores[core], label_order)


def _shared(made: WordMap, layout: Layout) -> tuple[list[int], Array]:
    """The indices of the words that the layout has too, and their points in that."""
    indices = made.indices(word for word, point in layout.items() if len(point) == 2)
    points = np.array([layout[made.words[index]] for index in indices])
    return indices, np.nan_to_num(points).clip(-1e6, 1e6)


def pca_map(bare: WordMap, previous: Layout) -> WordMap:
    """Rotated or mirrored to lie like the `previous` map."""
    points, explained = projection.pca(bare.vectors)
    if explained is None:
        return replace(bare, points=points, method="pca", about=tr("The vectors themselves."))
    indices, target = _shared(bare, previous)
    if len(indices) > 1:
        points = points @ projection.rotation(points[indices], target - target.mean(axis=0))
    about = tr("PCA explains {share:.0%} of the variance.", share=explained)
    return replace(bare, points=points, method="pca", about=about)


def settled_core(start: WordMap, earlier: Layout, check: Check) -> Array:
    """The core's points. They begin where an `earlier` layout had them, or else at `start`'s."""
    vectors = start.core_vectors
    points = start.points[: start.core]
    indices, known = _shared(start.only(range(start.core)), earlier)
    from_settled = len(indices) > start.core / 2
    if from_settled:
        points = neighbour_layout.place_by_neighbours(vectors, vectors[indices], known, check)
        points[indices] = known
    settled = neighbour_layout.settle(vectors, points, check, from_settled=from_settled)
    agreement = np.sum(settled * (points - points.mean(axis=0)), axis=0)
    return np.where(agreement < 0, -settled, settled)  # never the mirror image of its start


def neighbour_map(bare: WordMap, core_points: Array, check: Check) -> WordMap:
    """The other words go beside their neighbours in the core."""
    vectors = unit(bare.vectors)
    anchors = vectors[: bare.core]
    others = neighbour_layout.place_by_neighbours(vectors[bare.core :], anchors, core_points, check)
    about = tr("Near words are alike; long distances mean little.")
    points = np.vstack([core_points, others])
    return with_regions(replace(bare, points=points, method="neighbours", about=about))


def with_regions(made: WordMap) -> WordMap:
    assert made.salience is not None
    counts = made.space.embeddings.counts
    found = regions.find_regions(
        made.words[: made.core],
        made.core_vectors,
        made.points[: made.core],
        made.salience,
        None if counts is None else counts[made.rows[: made.core]],
    )
    return replace(made, regions=found)


def axes_map(bare: WordMap, across: str, up: str) -> WordMap:
    space = bare.space
    axes = [projection.positions_on(space.embeddings, space.axis(each)) for each in (across, up)]
    about = tr("Each word's cosine with your two directions.")
    return replace(bare, points=np.column_stack(axes)[bare.rows], method="axes", about=about)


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
    points = (made.space.embeddings.unit_vectors @ np.column_stack([across, up]))[made.rows]
    return replace(made, points=points, method="", about=about, regions=())


def _cluster_colours(shown: WordMap) -> Array:
    """With regions, a word takes the colour of the nearest core word on the map."""
    from scipy.spatial import KDTree

    if not shown.regions:
        return regions.nearest_clusters(unit(shown.vectors), shown.core)
    numbers = np.full(shown.core, COLOURS)
    for region in shown.regions:
        numbers[region.members] = region.colour
    return numbers[KDTree(shown.points[: shown.core]).query(shown.points)[1]]


def colouring(
    shown: WordMap, kind: str, word_lists: dict[str, list[str]]
) -> tuple[Array, list[str]]:
    """A colour number for each word, and the legend."""
    space = shown.space
    rows = shown.rows
    if kind == "cluster":
        return _cluster_colours(shown), []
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
        counts = np.array([space.corpus.training_in(Subset((group,))).counts for group in groups])
        shares = counts[:, ids] / np.maximum(counts[:, FIRST_WORD:].sum(axis=1, keepdims=True), 1)
        is_used = shares.any(axis=0) & (ids >= FIRST_WORD)
        return np.where(is_used, shares.argmax(axis=0), COLOURS), groups
    if not word_lists:
        raise StudioError(
            tr("There are no word lists yet. Lasso some words, or open “Word lists” above the map.")
        )
    numbers = np.full(len(rows), COLOURS)
    names = list(word_lists)[:COLOURS]
    for number, name in enumerate(names):
        numbers[shown.indices(word_lists[name])] = number
    return numbers, names
