"""Chooses the held-out part of a text."""

from dataclasses import replace

import numpy as np

from wvstudio.text.passages import Passages

DEFAULT_SHARE = 0.05
DEFAULT_MOST_WORDS = 100_000
SMALLEST_TEXT = 5_000  # below this, every word is needed for training
_LONG_SENTENCE = 1000
_SEED = 0


def hold_out(sentences: Passages, share: float | None) -> tuple[Passages, Passages]:
    """The training and held-out parts. Blocks are whole sentences unless those are very long."""
    total = sentences.words
    if share is None:
        wanted = min(DEFAULT_SHARE * total, DEFAULT_MOST_WORDS) if total >= SMALLEST_TEXT else 0
    else:
        wanted = share * total
    if not wanted:
        return sentences, sentences.select(slice(0))
    parts, origin = sentences.cut(int(np.clip(wanted / 2, 50, _LONG_SENTENCE)))
    block_words = int(np.clip(wanted / 20, 1, 500))
    _, block = np.unique((np.cumsum(parts.lengths) - 1) // block_words, return_inverse=True)
    sizes = np.bincount(block, parts.lengths)
    order = np.random.default_rng(_SEED).permutation(len(sizes))
    count = max(1, int(np.searchsorted(np.cumsum(sizes[order]), wanted, side="right")))
    held = np.isin(block, order[: min(count, len(sizes) - 1)])
    # Neighbouring parts of one sentence on the same side become one passage again.
    firsts = np.flatnonzero(np.r_[True, (np.diff(origin) != 0) | (held[1:] != held[:-1])])
    lasts = np.r_[firsts[1:], len(parts)] - 1
    passages = replace(parts, begins=parts.begins[firsts], ends=parts.ends[lasts])
    return passages.select(~held[firsts]), passages.select(held[firsts])
