"""Counts n-grams into a trie of sorted integer arrays.

An n-gram's node is its place in the sorted keys of its order, and its key is
(the node of its first n − 1 words) × |V| + its last word. So no key overflows, whatever n is.
A word's node at order 1 is its id.
"""

from collections.abc import Iterator

import numpy as np

from wvstudio.common import Array
from wvstudio.models.weights import Weights, all_within
from wvstudio.text.passages import Passages
from wvstudio.text.vocabulary import END_ID, START_ID

_SLICE = 400_000  # occurrences sorted at once, which bounds memory and the wait for Stop


def count_ngrams(
    text: Passages, order: int, tables: Weights, *, continuations: bool
) -> Iterator[float]:
    """Fills `tables` with keys2.. and counts1.., yielding the share done.

    With `continuations`, the lower orders count distinct words before, as Kneser-Ney does.
    """
    stream = text.framed()
    nodes = stream.copy()  # of the n-gram that starts at each place; -1 where none can go on
    counts = tables["counts1"] = np.bincount(stream, minlength=text.size).astype(np.int32)
    for n in range(2, order + 1):
        shorter = nodes
        nodes = np.full(len(stream), -1, np.int32)
        ended = stream[n - 2 :] == END_ID
        prefixes = np.where(ended, -1, shorter[: len(ended)])
        preceded = np.zeros(len(counts), np.int32)
        keys = []
        tallies = []
        done = 0
        bounds = _even_slices(counts)
        for part, (low, high) in enumerate(zip(bounds, bounds[1:], strict=False)):
            places = np.flatnonzero((prefixes >= low) & (prefixes < high))
            distinct, inverse, tally = np.unique(
                prefixes[places].astype(np.int64) * text.size + stream[places + n - 1],
                return_inverse=True,
                return_counts=True,
            )
            nodes[places] = inverse + done
            done += len(distinct)
            keys.append(distinct)
            tallies.append(tally.astype(np.int32))
            if continuations:
                suffixes = np.empty(len(distinct), np.int32)
                suffixes[inverse] = shorter[places + 1]
                np.add.at(preceded, suffixes, np.int32(1))
            yield (n - 2 + (part + 1) / len(bounds)) / (order - 1)
        if continuations:  # nothing precedes an n-gram that begins with <s>: it keeps its count
            np.copyto(counts, preceded, where=preceded > 0)
        tables[f"keys{n}"] = np.concatenate(keys)
        counts = tables[f"counts{n}"] = np.concatenate(tallies)
    tables["counts1"][START_ID] = 0


def _even_slices(counts: Array) -> list[int]:
    totals = np.cumsum(counts, dtype=np.int64)
    marks = np.searchsorted(totals, np.arange(_SLICE, counts.sum(), _SLICE))
    return sorted({0, *marks.tolist(), len(counts)}) if len(counts) else [0, 0]


def sorted_search(keys: Array, wanted: Array) -> Array:
    """np.searchsorted, which is several times faster on sorted questions."""
    order = np.argsort(wanted)
    places = np.empty(len(wanted), np.int64)
    places[order] = np.searchsorted(keys, wanted[order])
    return places


def find(keys: Array, prefixes: Array, words: Array, size: int) -> Array:
    """The node of each prefix followed by its word; -1 if the text never has it."""
    if not len(keys):
        return np.full(len(words), -1)
    wanted = prefixes.astype(np.int64) * size + words
    places = np.minimum(sorted_search(keys, wanted), len(keys) - 1)
    return np.where((prefixes >= 0) & (keys[places] == wanted), places, -1)


def is_trie(tables: Weights, order: int, size: int) -> bool:
    """Whether tables from a file are such as `count_ngrams` makes."""
    counts = [tables[f"counts{n + 1}"] for n in range(order)]
    if counts[0].shape != (size,):
        return False
    for each in counts:
        if each.dtype != np.int32 or each.ndim != 1 or not all_within(each, 0, 2**31):
            return False
    for n in range(2, order + 1):
        keys = tables[f"keys{n}"]
        if keys.dtype != np.int64 or keys.shape != counts[n - 1].shape:
            return False
        if not all_within(keys, 0, len(counts[n - 2]) * size - 1) or np.any(keys[1:] <= keys[:-1]):
            return False
    return True
