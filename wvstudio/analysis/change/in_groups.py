"""A word's vector in one group of documents, from the words around it there."""

from dataclasses import dataclass

import numpy as np

from wvstudio.analysis.change.units import Units
from wvstudio.analysis.vectors.from_contexts import ContextReader
from wvstudio.common import Array
from wvstudio.embeddings import unit
from wvstudio.text.corpus import Corpus

RESAMPLES = 500
_MOST_OCCURRENCES = 5000  # in a group; evenly spaced ones stand for more


@dataclass(frozen=True)
class InGroup:
    reader: ContextReader
    places: Array
    owners: Array  # the unit of each place
    contexts: Array  # a row for each place

    @classmethod
    def of(
        cls, corpus: Corpus, reader: ContextReader, units: Units, places: Array, length: int = 1
    ) -> "InGroup":
        """`places` are those of the group alone."""
        places = places[:: 1 + len(places) // _MOST_OCCURRENCES]
        return cls(reader, places, units.at(places), reader.contexts(corpus, places, length))

    @property
    def vector(self) -> Array:
        return unit(self.reader.vectors(self.contexts.sum(axis=0)))

    def resampled(self, weights: "Resampling") -> Array:
        """A vector for each resample. It is NaN where that has none of the word's documents."""
        firsts = np.flatnonzero(np.diff(self.owners, prepend=-1))
        times = weights.times(self.owners[firsts])
        vectors = unit(self.reader.vectors(times @ np.add.reduceat(self.contexts, firsts)))
        return np.where(times.any(axis=1, keepdims=True), vectors, np.nan)


class Resampling:
    """The Poisson bootstrap: how many times each resample has each unit, the same for every word."""

    def __init__(self, seed: int) -> None:
        self._generator = np.random.default_rng(seed)
        self._drawn: dict[int, Array] = {}

    def times(self, units: Array) -> Array:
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
