"""Word vectors by counting, after Levy, Goldberg and Dagan 2015, "Improving distributional
similarity with lessons learned from word embeddings".

    PPMI ≈ U Σ Vᵀ, and the vectors are the rows of U √Σ

    input        (|V|, dimensions)
    contexts     (|V|, 20)    the rows of each word's strongest contexts; -1 where it has fewer
    strengths    (|V|, 20)    their PPMI
    counts       (|V|,)       0 for a word that has no context at all

The SVD is the randomised one of Halko, Martinsson and Tropp 2011, which only multiplies by the
sparse matrix, and can stop between any two of its bands.
"""

from collections.abc import Generator, Iterator
from typing import Any

import numpy as np

from wvstudio.common import Array, scaled
from wvstudio.errors import StudioError
from wvstudio.i18n import tr, tr_noop
from wvstudio.models.cooccurrences import MOST_CELLS, Band, Sparse, ppmi_bands
from wvstudio.models.family import Family, Notation
from wvstudio.models.model import CountModel
from wvstudio.models.predictor import VectorsOnly
from wvstudio.models.weights import Shapes, all_within
from wvstudio.settings import Training
from wvstudio.text.vocabulary import FIRST_WORD

_CONTEXTS = 20
_POWER_ITERATIONS = 5  # of multiplying by the matrix and its transpose; more gave no better vectors
_OVERSAMPLING = 20  # extra dimensions, which make the wanted ones converge sooner
_COUNTING_SHARE = 0.35  # of the time

Bands = list[tuple[slice, Sparse]]


def shapes(settings: Training, size: int) -> Shapes:
    rows = size - FIRST_WORD
    return {
        "input": (rows, settings.dim),
        "contexts": (rows, _CONTEXTS),
        "strengths": (rows, _CONTEXTS),
        "counts": (rows,),
    }


def _orthonormal(columns: Array) -> Array:
    """Columns at right angles and of length 1, in the same span. Those left over are zero."""
    exact = columns.astype(np.float64)
    squares, rotation = np.linalg.eigh(exact.T @ exact)
    lengths = np.sqrt(np.where(squares > 1e-12 * squares.max(), squares, np.inf))
    return (exact @ (rotation / lengths)).astype(np.float32)


def truncated_svd(
    bands: Bands, dim: int, generator: np.random.Generator
) -> Generator[float, None, tuple[Array, Array]]:
    """Of a square matrix A. Yields the share done, and returns U and the diagonal of Σ."""
    size = bands[-1][0].stop
    right = generator.standard_normal((size, min(size, dim + _OVERSAMPLING)), np.float32)
    steps = iter(np.linspace(0, 1, 2 * _POWER_ITERATIONS * len(bands)).tolist())
    for _ in range(_POWER_ITERATIONS):
        left = np.empty_like(right)
        for rows, band in bands:
            left[rows] = band @ right
            yield next(steps)
        left = _orthonormal(left)  # its columns converge on the first ones of U
        right = np.zeros_like(right)
        for rows, band in bands:
            right += band.T @ left[rows]
            yield next(steps)
    # A ≈ left × rightᵀ, and the rest is a small dense problem.
    squares, rotation = np.linalg.eigh((right.T @ right).astype(np.float64))
    largest = np.argsort(-squares)[:dim]
    return left @ rotation[:, largest].astype(np.float32), np.sqrt(squares[largest].clip(0))


class Svd(CountModel):
    def count(self) -> Iterator[float]:
        sizes = shapes(self.settings, self.text.size)
        self.weights = {
            "input": np.zeros(sizes["input"], np.float32),
            "contexts": np.full(sizes["contexts"], -1, np.int32),
            "strengths": np.zeros(sizes["strengths"], np.float32),
        }
        bands: Bands = []
        for each in ppmi_bands(self.text, self.settings.window):
            if isinstance(each, Band):
                self._store_contexts(each)
                bands.append((each.rows, each.ppmi))
            else:
                yield _COUNTING_SHARE * each
        has_context = self.weights["contexts"][:, 0] >= 0
        if not has_context.any():
            raise StudioError(
                tr(
                    "The model found nothing to count: no two known words go together in a "
                    "sentence. Check the sentence setting, or lower the minimum count."
                )
            )
        self.weights["counts"] = self.text.counts[FIRST_WORD:] * has_context
        work = truncated_svd(bands, self.settings.dim, np.random.default_rng(self.settings.seed))
        u, sigma = yield from scaled(work, _COUNTING_SHARE, 1)
        # A vocabulary with fewer words than dimensions leaves the last ones zero.
        self.weights["input"][:, : len(sigma)] = u * np.sqrt(sigma)

    def _store_contexts(self, band: Band) -> None:
        for row, cells in enumerate(band.strongest(_CONTEXTS), band.rows.start):
            self.weights["contexts"][row, : len(cells)] = band.ppmi.indices[cells]
            self.weights["strengths"][row, : len(cells)] = band.ppmi.data[cells]


class SvdPredictor(VectorsOnly):
    ignores_order = True
    lists_contexts = True

    def vectors(self) -> dict[str, Array]:
        return {"input": self.weights["input"]}

    def strongest_contexts(self, word: int) -> list[tuple[str, float]]:
        rows = self.weights["contexts"][word - FIRST_WORD]
        strengths = self.weights["strengths"][word - FIRST_WORD]
        names = self.names(rows[rows >= 0] + FIRST_WORD)
        return list(zip(names, strengths[rows >= 0].tolist(), strict=True))

    def is_sound(self) -> bool:
        contexts = self.weights["contexts"]
        return contexts.dtype.kind == "i" and all_within(contexts, -1, len(contexts) - 1)

    def parameter_count(self) -> int:
        return self.weights["input"].size


def _defaults(given: Training, words: int, size: int) -> dict[str, Any]:
    is_toy = size < 500
    return {
        "dim": 10 if size < 50 else 20 if is_toy else 50 if words < 500_000 else 100,
        "window": 3 if is_toy else 10,
        "seed": 1,
    }


FAMILY = Family(
    name="svd",
    title=tr_noop("SVD"),
    formula=Notation(
        (r"\text{PPMI} \approx U \Sigma V^\top, \quad u_w = U_w \sqrt{\Sigma}",),
        tr_noop(
            "Σ has the table's largest singular values, and U and V its singular vectors. u is a word's vector."
        ),
    ),
    about=tr_noop(
        "Counts which words occur near each other, and compresses that table into vectors."
    ),
    model=Svd,
    predictor=SvdPredictor,
    defaults=_defaults,
    shapes=shapes,
    counting_bytes=lambda settings, words: (
        9 * words + 8 * min(MOST_CELLS, 2 * settings.window * words)
    ),
)
