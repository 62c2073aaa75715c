"""The examples of CBOW and skip-gram, in NumPy. The kernel makes the very same draws.

Here a word's row is its id less FIRST_WORD. Every draw is a hash of the epoch's key and the
word's index in the corpus, so it depends neither on threads nor on where a chunk ends.
"""

from dataclasses import dataclass

import numpy as np

from wvstudio.common import Array
from wvstudio.models.noise import alias_table, draw_from, noise_distribution
from wvstudio.text.passages import Passages, ranges
from wvstudio.text.vocabulary import END_ID, FIRST_WORD, START_ID, UNKNOWN_ID

BLOCK = 512  # the most words in a block, the unit that is shuffled and that a thread takes
MARGIN = 16  # windows look up to MARGIN × c words past a block's ends, within the sentence
DRAWS = 128  # draws reserved for each token: one for subsampling and the width, the rest for noise
# Tokens that share noise words stand this far apart. Neighbours have nearly the same context, so
# they would all push a noise word the same way, which costs two points of analogy accuracy.
SPACING = 8
_SHARING = 3  # log₂ of the tokens that share a set of noise words
_CACHED_ROWS = 20_000  # about how many vectors fit in a processor's cache
BEGIN, END, LOW, HIGH, POSITION = range(5)  # the columns of a table of blocks


def keep_probabilities(counts: Array, threshold: float) -> Array:
    if not threshold:
        return np.ones(len(counts))
    ratio = threshold * counts.sum() / np.maximum(counts, 1)
    return np.minimum(1, np.sqrt(ratio) + ratio)


def random_bits(key: int, indices: Array, draw: int | Array = 0) -> Array:
    """SplitMix64."""
    z = (indices * DRAWS + draw).astype(np.uint64) * np.uint64(0x9E3779B97F4A7C15) + np.uint64(key)
    z = (z ^ (z >> 30)) * np.uint64(0xBF58476D1CE4E5B9)
    z = (z ^ (z >> 27)) * np.uint64(0x94D049BB133111EB)
    return z ^ (z >> 31)


def offsets(window: int) -> Array:
    """Where the 2c context words stand, from the centre."""
    return np.array([*range(-window, 0), *range(1, window + 1)], np.int64)


def block_table(text: Passages, window: int) -> Array:
    """A row for each block: its ends, how far its windows may look, and its position."""
    blocks, origin = text.cut(BLOCK)
    low = np.maximum(blocks.begins - MARGIN * window, text.begins[origin])
    high = np.minimum(blocks.ends + MARGIN * window, text.ends[origin])
    return with_positions(np.column_stack([blocks.begins, blocks.ends, low, high, low]))


def with_positions(blocks: Array) -> Array:
    lengths = blocks[:, END] - blocks[:, BEGIN]
    blocks[:, POSITION] = np.cumsum(lengths) - lengths
    return blocks


def blocks_between(blocks: Array, start: int, stop: int) -> Array:
    first, last = np.searchsorted(blocks[:, POSITION], [start, stop - 1], side="right")
    return blocks[first - 1 : last]


@dataclass(frozen=True)
class Windows:
    positions: Array  # in the epoch, whose blocks are shuffled
    centres: Array
    contexts: Array  # 2c rows for each centre; -1 where there is none
    noise: Array

    def __len__(self) -> int:
        return len(self.centres)

    def __getitem__(self, chosen: slice | Array) -> "Windows":
        return Windows(*(values[chosen] for values in vars(self).values()))


class Sampler:
    predicts_context = False  # if so, each context word has noise words of its own

    def __init__(
        self, counts: Array, window: int, subsample: float, negatives: int, *, shrink: bool = True
    ) -> None:
        self.window = window
        self.negatives = negatives
        self._shrink = shrink
        # Fetching noise rows is the main cost once they outgrow the cache, so tokens share them.
        self.noise_sharing = _SHARING if len(counts) > _CACHED_ROWS else 0
        self.spacing = SPACING  # a power of two
        keep = np.ceil(keep_probabilities(counts, subsample) * 2**31)
        # By id, with a last entry for all rare words. A word is kept if 31 random bits are below.
        self.thresholds = np.r_[np.zeros(FIRST_WORD), keep, 0].astype(np.uint32)
        self.noise_table = alias_table(noise_distribution(counts) if negatives else np.ones(1))

    def share_among_neighbours(self) -> None:
        """Then even a short sentence shares most of its noise words."""
        self.noise_sharing = _SHARING
        self.spacing = 1

    def _subsample(self, tokens: Array, begins: Array, ends: Array, key: int) -> tuple[Array, ...]:
        """For each kept word of these ranges: its index, its range, its row and its random bits."""
        indices = ranges(begins, ends)
        block = np.repeat(np.arange(len(begins)), ends - begins)
        ids = np.minimum(tokens[indices], len(self.thresholds) - 1)
        bits = random_bits(key, indices)
        kept = bits & 0x7FFFFFFF < self.thresholds[ids]
        return indices[kept], block[kept], ids[kept] - FIRST_WORD, bits[kept]

    def windows(self, tokens: Array, blocks: Array, key: int) -> Windows:
        """Every example of these blocks, in order."""
        indices, block, rows, bits = self._subsample(tokens, blocks[:, LOW], blocks[:, HIGH], key)
        centres = np.flatnonzero((indices >= blocks[block, BEGIN]) & (indices < blocks[block, END]))
        around = centres[:, None] + offsets(self.window)
        nearest = np.clip(around, 0, len(rows) - 1)
        inside = (around == nearest) & (block[nearest] == block[centres, None])
        if self._shrink:
            widths = 1 + ((bits[centres] >> 32) * np.uint64(self.window) >> 32).astype(np.int64)
            inside &= np.abs(offsets(self.window)) <= widths[:, None]
        noise = self._noise(indices[nearest if self.predicts_context else centres], key)
        indices = indices[centres]
        block = block[centres]
        return Windows(
            positions=blocks[block, POSITION] + indices - blocks[block, BEGIN],
            centres=rows[centres],
            contexts=np.where(inside, rows[nearest], -1),
            noise=noise,
        )[inside.any(axis=1)]

    def _noise(self, indices: Array, key: int) -> Array:
        spacing = self.spacing
        sets = (indices // spacing >> self.noise_sharing) * spacing + indices % spacing
        bits = random_bits(key, sets[..., None], 1 + np.arange(self.negatives))
        return draw_from(self.noise_table, bits)


class OutwardSampler(Sampler):
    predicts_context = True


class OrderedSampler(Sampler):
    """Whole windows, whose contexts are ids with the markers. Only centres are subsampled."""

    def windows(self, tokens: Array, blocks: Array, key: int) -> Windows:
        indices, block, rows, _ = self._subsample(tokens, blocks[:, BEGIN], blocks[:, END], key)
        around = indices[:, None] + offsets(self.window)
        contexts = tokens[np.clip(around, 0, len(tokens) - 1)]
        contexts[contexts >= len(self.thresholds) - 1] = UNKNOWN_ID
        contexts[around < blocks[block, LOW, None]] = START_ID
        contexts[around >= blocks[block, HIGH, None]] = END_ID
        return Windows(
            positions=blocks[block, POSITION] + indices - blocks[block, BEGIN],
            centres=rows,
            contexts=contexts,
            noise=self._noise(indices, key),
        )
