"""Chooses the held-out part of a text."""

from dataclasses import replace

import numpy as np

from wvstudio.common import Array
from wvstudio.text.passages import Passages

DEFAULT_SHARE = 0.05
DEFAULT_MOST_WORDS = 100_000
SMALLEST_TEXT = 5_000  # below this, every word is needed for training
_LONG_SENTENCE = 1000  # words; a longer one is always cut into parts
_SHORT_SENTENCE = 50  # a shorter one never is
_FEWEST_BLOCKS = 20  # so that the held-out words come from all over the text
_LONGEST_BLOCK = 500  # words
_SEED = 0


def hold_out(sentences: Passages, share: float | None) -> tuple[Passages, Passages]:
    """The training and held-out parts.

    The text is divided into blocks, and random blocks are held out. A block is made of whole
    sentences, unless those are very long.
    """
    wanted = _wanted_words(sentences.words, share)
    if not wanted:
        return sentences, sentences.select(slice(0))
    longest_part = int(np.clip(wanted / 2, _SHORT_SENTENCE, _LONG_SENTENCE))
    parts, sentence_of_part = sentences.cut(longest_part)
    held = _choose_held(parts, wanted)

    # Neighbouring parts of one sentence on the same side become one passage again.
    new_sentence = np.diff(sentence_of_part) != 0
    new_side = held[1:] != held[:-1]
    firsts = np.flatnonzero(np.r_[True, new_sentence | new_side])
    lasts = np.r_[firsts[1:], len(parts)] - 1
    passages = replace(parts, begins=parts.begins[firsts], ends=parts.ends[lasts])
    return passages.select(~held[firsts]), passages.select(held[firsts])


def _wanted_words(total: int, share: float | None) -> float:
    if share is not None:
        return share * total
    if total < SMALLEST_TEXT:
        return 0
    return min(DEFAULT_SHARE * total, DEFAULT_MOST_WORDS)


def _choose_held(parts: Passages, wanted: float) -> Array:
    """Whether each part is held out, so that about `wanted` words are."""
    block_words = int(np.clip(wanted / _FEWEST_BLOCKS, 1, _LONGEST_BLOCK))
    # A part belongs to the block in which its last word falls. Blocks are numbered without gaps.
    last_words = np.cumsum(parts.lengths) - 1
    _, block_of_part = np.unique(last_words // block_words, return_inverse=True)
    block_sizes = np.bincount(block_of_part, weights=parts.lengths)

    order = np.random.default_rng(_SEED).permutation(len(block_sizes))
    count = int(np.searchsorted(np.cumsum(block_sizes[order]), wanted, side="right"))
    count = max(count, 1)
    count = min(count, len(block_sizes) - 1)  # one block must be left for training
    return np.isin(block_of_part, order[:count])
