"""A word's vector in one group of documents, from the words around it there."""

from dataclasses import dataclass

import numpy as np

from wvstudio.analysis.change.units import Units
from wvstudio.analysis.vectors.from_contexts import ContextReader
from wvstudio.common import Array, distinct
from wvstudio.embeddings import unit
from wvstudio.text.corpus import Corpus

RESAMPLES = 500
_MOST_OCCURRENCES = 5000  # in a group; evenly spaced ones stand for more


@dataclass(frozen=True)
class InGroup:
    reader: ContextReader
    positions: Array
    lengths: Array  # in words
    unit_indices: Array  # the unit of each occurrence
    contexts: Array  # a row for each occurrence

    @classmethod
    def of(
        cls,
        corpus: Corpus,
        reader: ContextReader,
        units: Units,
        positions: Array,
        lengths: Array | int = 1,
    ) -> "InGroup":
        """`positions` are those of the group alone."""
        kept = np.argsort(units.at(positions), kind="stable")
        kept = kept[units.counts_at(positions[kept])]
        kept = kept[:: 1 + len(kept) // _MOST_OCCURRENCES]
        positions, lengths = positions[kept], np.broadcast_to(lengths, positions.shape)[kept]
        contexts = reader.contexts(corpus, positions, lengths)
        return cls(reader, positions, lengths, units.at(positions), contexts)

    @property
    def vector(self) -> Array:
        return unit(self.reader.vectors(self.contexts.sum(axis=0)))

    @property
    def unit_count(self) -> int:
        return len(distinct(self.unit_indices))

    def resampled(self, bootstrap: "PoissonBootstrap") -> Array:
        """A vector for each resample. It is NaN where that has none of the word's documents."""
        firsts = np.flatnonzero(np.diff(self.unit_indices, prepend=-1))
        weights = bootstrap.weights(self.unit_indices[firsts])
        vectors = unit(self.reader.vectors(weights @ np.add.reduceat(self.contexts, firsts)))
        return np.where(weights.any(axis=1, keepdims=True), vectors, np.nan)


class PoissonBootstrap:
    """How many times each resample has each unit, the same for every word."""

    def __init__(self, seed: int) -> None:
        self._generator = np.random.default_rng(seed)
        self._drawn: dict[int, Array] = {}

    def weights(self, units: Array) -> Array:
        """(resamples, units)"""
        new = [each for each in units.tolist() if each not in self._drawn]
        self._drawn |= zip(
            new, self._generator.poisson(1, (len(new), RESAMPLES)).astype(np.int8), strict=True
        )
        return np.column_stack([self._drawn[each] for each in units.tolist()]).astype(np.float32)


def interval(values: Array) -> tuple[float, float]:
    """Of 95%, from resamples."""
    low, high = np.nanquantile(values, [0.025, 0.975])
    return float(low), float(high)
