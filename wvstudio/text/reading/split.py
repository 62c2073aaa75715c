"""Chooses the held-out part of a text, so that none of it has a copy in the training part."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from wvstudio.common import Array
from wvstudio.text.passages import Passages
from wvstudio.text.reading.families import Copies, Families
from wvstudio.text.reading.repeats import Probes

DEFAULT_SHARE = 0.05
DEFAULT_MOST_WORDS = 100_000
SMALLEST_TEXT = 5_000  # below this, every word is needed for training
_LONG_SENTENCE = 1000  # words; a longer one is always cut into parts
_SHORT_SENTENCE = 50  # a shorter one never is
_FEWEST_BLOCKS = 20  # so that the held-out words come from all over the text
_LONGEST_BLOCK = 500  # words
_FEWEST_KEPT = 0.85  # of the chosen words; if repeats take more, blocks are chosen among the rest
_MOST_TIMES_USUAL = 4
_SEED = 0


class Split(NamedTuple):
    training: Passages
    heldout: Passages
    times: int = 1  # that nearly all of the text occurs: 2 if it was pasted twice


def hold_out(
    sentences: Passages, share: float | None, scale: int = 1, copies: Copies | None = None
) -> Split:
    """The training and held-out parts. `scale` is the number of tokens that make a word.

    The text is divided into blocks, and random blocks are held out. A block is made of whole
    sentences, unless those are very long. Repeated text stays in training, while there is enough
    other text. Failing that, a held-out passage counts once, and its copies are in neither part.
    """
    wanted = _wanted_words(sentences.words, share)
    if not wanted:
        return Split(sentences, sentences.select(slice(0)))
    longest_part = int(np.clip(wanted / 2, _SHORT_SENTENCE, _LONG_SENTENCE))
    parts, sentence_of_part = sentences.cut(longest_part)
    # A repeat takes only a piece out of a long part.
    pieces, part_of_piece = parts.cut(_SHORT_SENTENCE * scale)
    families = Families(pieces, copies)

    chosen = _choose_held(parts.lengths, wanted)[part_of_piece]
    held = _without_repeats(pieces, chosen, 1, families, scale)
    most_occurrences = times = 1
    if pieces.lengths[held].sum() < _FEWEST_KEPT * pieces.lengths[chosen].sum():
        chosen, most_occurrences, times = _choose_distinct(
            pieces, part_of_piece, share, families, scale
        )
        held = _without_repeats(pieces, chosen, most_occurrences, families, scale)
    training = ~held
    if most_occurrences > 1:
        training &= ~Probes(pieces.select(held), scale).found_in(pieces)
        training &= ~families.copies_of(held, scale)
    if not training.any():
        return Split(sentences, sentences.select(slice(0)))
    sentence_of_piece = sentence_of_part[part_of_piece]
    sides = [_joined(pieces, sentence_of_piece, side) for side in (training, held)]
    return Split(sides[0], sides[1], times)


def _joined(pieces: Passages, sentence_of_piece: Array, chosen: Array) -> Passages:
    """Neighbouring pieces of one sentence become one passage again."""
    goes_on = chosen[:-1] & chosen[1:] & (np.diff(sentence_of_piece) == 0)
    firsts, lasts = chosen & ~np.r_[False, goes_on], chosen & ~np.r_[goes_on, False]
    return replace(pieces, begins=pieces.begins[firsts], ends=pieces.ends[lasts])


def _without_repeats(
    pieces: Passages, chosen: Array, most_occurrences: int, families: Families, scale: int
) -> Array:
    """The chosen pieces that are first occurrences, and do not occur too often."""
    counts, firsts = Probes(pieces.select(chosen), scale).occurrences()
    unfit = families.is_copy | (families.size > most_occurrences)
    unfit[chosen] |= (counts > most_occurrences) | (firsts < len(pieces.tokens))
    return chosen & ~unfit & ~families.sharing_short(chosen & unfit)


def _choose_distinct(
    pieces: Passages, part_of_piece: Array, share: float | None, families: Families, scale: int
) -> tuple[Array, int, int]:
    """Chooses as if the text had each passage once.

    It also returns how often a held-out passage may occur, and `Split.times`.
    """
    counts, firsts = Probes(pieces, scale, openings_only=True).occurrences()
    counts = np.maximum(counts, families.size)
    is_first = (firsts == len(pieces.tokens)) & ~families.is_copy
    words_by_count = np.cumsum(np.bincount(counts, weights=pieces.lengths * is_first))
    distinct_words = words_by_count[-1]
    times, usual = np.searchsorted(
        words_by_count, [distinct_words / 10, distinct_words / 2]
    ).tolist()
    # Holding out one much-copied passage would take all its copies from training.
    most_occurrences = 1 if usual <= 1 else _MOST_TIMES_USUAL * usual
    is_fit = is_first & (counts <= most_occurrences)
    is_fit &= ~families.sharing_short(~is_fit & ~families.is_copy)
    chosen = np.zeros(len(pieces), bool)
    if is_fit.any():
        goes_on = families.is_short[1:] & (np.diff(families.original) == 0)
        groups = np.cumsum(np.r_[False, (np.diff(part_of_piece) > 0) & ~goes_on])
        _, group_of_fit = np.unique(groups[is_fit], return_inverse=True)
        lengths = np.bincount(group_of_fit, weights=pieces.lengths[is_fit]).astype(np.int64)
        wanted = _wanted_words(max(distinct_words, SMALLEST_TEXT * (share is None)), share)
        chosen[is_fit] = _choose_held(lengths, min(wanted, lengths.sum() / 2))[group_of_fit]
    return chosen, most_occurrences, max(times, 1)


def _wanted_words(total: float, share: float | None) -> float:
    if share is not None:
        return share * total
    if total < SMALLEST_TEXT:
        return 0
    return min(DEFAULT_SHARE * total, DEFAULT_MOST_WORDS)


def _choose_held(lengths: Array, wanted: float) -> Array:
    """Whether each part is held out, so that about `wanted` words are."""
    block_words = int(np.clip(wanted / _FEWEST_BLOCKS, 1, _LONGEST_BLOCK))
    # A part belongs to the block in which its last word falls. Blocks are numbered without gaps.
    last_words = np.cumsum(lengths) - 1
    _, block_of_part = np.unique(last_words // block_words, return_inverse=True)
    block_sizes = np.bincount(block_of_part, weights=lengths)

    order = np.random.default_rng(_SEED).permutation(len(block_sizes))
    count = int(np.searchsorted(np.cumsum(block_sizes[order]), wanted, side="right"))
    count = max(count, 1)
    count = min(count, len(block_sizes) - 1)  # one block must be left for training
    return np.isin(block_of_part, order[:count])
