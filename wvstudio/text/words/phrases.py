"""Finds pairs of words that mostly occur together, and joins them: new_york."""

import numpy as np

from wvstudio.common import Array
from wvstudio.text.vocabulary import FIRST_WORD
from wvstudio.text.words.encoder import Numbering
from wvstudio.text.words.tokenizer import UNSPACED

MIN_COUNT = 5
MIN_NPMI = 0.5  # normalised pointwise mutual information: 0 by chance, 1 if never apart
MAX_SHARE = 0.005  # commoner words, such as "of the", join only if nearly never apart


def phrase_name(first: str, second: str) -> str:
    return (
        first + second
        if UNSPACED.match(second) and UNSPACED.match(first[-1])
        else f"{first}_{second}"
    )


def _pair_keys(tokens: Array, starts: Array) -> Array:
    """A key for each token with the next one; -1 at a sentence's end."""
    keys = np.append(tokens[:-1].astype(np.int64) << 32 | tokens[1:], -1)
    keys[starts[1:] - 1] = -1
    return keys


def find_phrases(tokens: Array, starts: Array, words: list[str]) -> list[tuple[str, str]]:
    keys, together = np.unique(_pair_keys(tokens, starts), return_counts=True)
    usable = (keys >= 0) & (together >= MIN_COUNT)
    first = keys[usable] >> 32
    second = keys[usable] & 0xFFFFFFFF
    together = together[usable]
    share = np.bincount(tokens) / len(tokens)
    joint = together / len(tokens)
    npmi = np.log(joint / (share[first] * share[second])) / -np.log(joint)
    bar = np.where(np.maximum(share[first], share[second]) > MAX_SHARE, 0.8, MIN_NPMI)
    chosen = (npmi >= bar) & (np.minimum(first, second) >= FIRST_WORD) & (first != second)
    pairs = [(words[a], words[b]) for a, b in zip(first[chosen], second[chosen], strict=True)]
    return [(a, b) for a, b in pairs if a[0].isalnum() and b[0].isalnum()]


def join_phrases(
    tokens: Array, starts: Array, phrases: list[tuple[str, str]], word_ids: Numbering
) -> tuple[Array, Array]:
    """New tokens and sentence starts. Of two overlapping phrases the left one wins."""
    if not phrases:
        return tokens, starts
    joined = {word_ids[a] << 32 | word_ids[b]: word_ids[phrase_name(a, b)] for a, b in phrases}
    wanted, ids = np.array(sorted(joined.items())).T
    keys = _pair_keys(tokens, starts)
    match = np.minimum(np.searchsorted(wanted, keys), len(wanted) - 1)
    hits = np.flatnonzero(wanted[match] == keys)
    chain_start = np.maximum.accumulate(np.where(np.diff(hits, prepend=-2) > 1, hits, 0))
    hits = hits[(hits - chain_start) % 2 == 0]
    tokens = tokens.copy()
    tokens[hits] = ids[match[hits]]
    return np.delete(tokens, hits + 1), starts - np.searchsorted(hits, starts)


def join_in_sentence(words: list[str], phrases: frozenset[tuple[str, str]]) -> list[str]:
    joined = []
    place = 0
    while place < len(words):
        pair = tuple(words[place : place + 2])
        joined.append(phrase_name(*pair) if pair in phrases else pair[0])
        place += 2 if pair in phrases else 1
    return joined
