"""Finds pairs of words that mostly occur together, and joins them: new_york."""

from collections.abc import Collection

import numpy as np

from wvstudio.common import Array
from wvstudio.text.vocabulary import FIRST_WORD
from wvstudio.text.words.tokenizer import phrase_name

MIN_COUNT = 5
MIN_NPMI = 0.5  # normalised pointwise mutual information: 0 by chance, 1 if never apart
MAX_SHARE = 0.005  # of the text; a commoner word, such as "of" or "the", needs the stricter score
_STRICT_NPMI = 0.8

# A pair of word ids is packed into one 64-bit key, so that NumPy can sort and count pairs.
_ID_BITS = 32
_ID_MASK = (1 << _ID_BITS) - 1


def _pair_keys(tokens: Array, starts: Array) -> Array:
    """A key for each token with the next one; -1 at a sentence's end."""
    keys = np.append((tokens[:-1].astype(np.int64) << _ID_BITS) | tokens[1:], -1)
    keys[starts[1:] - 1] = -1
    return keys


def _frequent_pairs(tokens: Array, starts: Array, fewest: float) -> tuple[Array, Array, Array]:
    """The first id, the second id and the count of each."""
    keys, together = np.unique(_pair_keys(tokens, starts), return_counts=True)
    usable = (keys >= 0) & (together >= fewest)
    return keys[usable] >> _ID_BITS, keys[usable] & _ID_MASK, together[usable]


def pair_counts(
    tokens: Array, starts: Array, words: list[str], fewest: float
) -> dict[tuple[str, str], int]:
    """Of the words that stand side by side at least `fewest` times."""
    columns = (each.tolist() for each in _frequent_pairs(tokens, starts, fewest))
    return {(words[a], words[b]): count for a, b, count in zip(*columns, strict=True)}


def find_phrases(tokens: Array, starts: Array, words: list[str]) -> list[tuple[str, str]]:
    first, second, together = _frequent_pairs(tokens, starts, MIN_COUNT)
    share = np.bincount(tokens) / len(tokens)
    joint = together / len(tokens)
    npmi = np.log(joint / (share[first] * share[second])) / -np.log(joint)
    has_common_word = np.maximum(share[first], share[second]) > MAX_SHARE
    needed = np.where(has_common_word, _STRICT_NPMI, MIN_NPMI)
    real_words = np.minimum(first, second) >= FIRST_WORD  # not <s>, </s> or <unk>
    chosen = (npmi >= needed) & real_words & (first != second)
    pairs = [(words[a], words[b]) for a, b in zip(first[chosen], second[chosen], strict=True)]
    return [(a, b) for a, b in pairs if a[0].isalnum() and b[0].isalnum()]  # no punctuation


def join_phrases(
    tokens: Array, starts: Array, phrases: Collection[tuple[str, str]], word_ids: dict[str, int]
) -> tuple[Array, Array]:
    """New tokens and sentence starts. Of two overlapping phrases the left one wins.

    `word_ids` is a `numbering`, which the joined words are added to.
    """
    if not phrases:
        return tokens, starts
    id_of_key = {}
    for first, second in phrases:
        key = (word_ids[first] << _ID_BITS) | word_ids[second]
        id_of_key[key] = word_ids[phrase_name(first, second)]
    phrase_keys, phrase_ids = np.array(sorted(id_of_key.items())).T

    # The hits are the indices at which a phrase begins.
    keys = _pair_keys(tokens, starts)
    match = np.minimum(np.searchsorted(phrase_keys, keys), len(phrase_keys) - 1)
    hits = np.flatnonzero(phrase_keys[match] == keys)

    # Hits at neighbouring indices share a word, so of each such chain keep every other one.
    begins_chain = np.diff(hits, prepend=-2) > 1
    chain_start = np.maximum.accumulate(np.where(begins_chain, hits, 0))
    hits = hits[(hits - chain_start) % 2 == 0]

    tokens = tokens.copy()
    tokens[hits] = phrase_ids[match[hits]]
    removed_before = np.searchsorted(hits, starts)
    return np.delete(tokens, hits + 1), starts - removed_before


def join_in_sentence(words: list[str], phrases: frozenset[tuple[str, str]]) -> list[str]:
    joined = []
    index = 0
    while index < len(words):
        pair = tuple(words[index : index + 2])
        if pair in phrases:
            joined.append(phrase_name(*pair))
            index += 2
        else:
            joined.append(words[index])
            index += 1
    return joined
