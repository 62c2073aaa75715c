"""The training of CBOW and skip-gram.

Skip-gram runs every context vector against the output rows. CBOW runs just one, the mean.
"""

from typing import Any

import numpy as np
from numba import njit

from wvstudio.common import Array
from wvstudio.models.word2vec.examples import BEGIN, POSITION
from wvstudio.models.word2vec.simd_kernels import (
    BYTES,
    address_at,
    load,
    prefetch,
    store,
    sum_of_six,
    take_next,
    zeros,
)  # fmt: skip
from wvstudio.models.word2vec.step_kernels import (
    LINE,
    Scratch,
    Shared,
    choose_outputs,
    inline,
    keep_words,
    step,
    swap_hot_rows,
)

_u64 = np.uint64


@inline
def _cbow(s: Shared, t: Scratch, centre: int, low: int, high: int, rate: float) -> Any:
    count = high - low - 1
    share = np.float32(1) / np.float32(high - low - 1)
    context_at = np.int64(t.context.ctypes.data) + 8
    for index in range(count):
        near = low + index + (low + index >= centre)
        t.context[_u64(index + 1)] = s.inputs + t.words[_u64(near)] * s.stride
    for at in range(0, s.size, BYTES):
        total = zeros()
        for index in range(count):
            total += load(address_at(context_at + 8 * index) + at)
        store(t.mean + at, total * share)
        store(t.change + at, zeros())
    t.context[0] = t.change
    losses = step(s, t, t.mean, 1, t.firsts[centre], t.firsts[centre + 1], rate)
    for index in range(count if rate else 0):
        row = address_at(context_at + 8 * index)
        for at in range(0, s.size, BYTES):
            store(row + at, load(row + at) + load(t.change + at))
    return losses


@inline
def _skipgram(s: Shared, t: Scratch, centre: int, low: int, high: int, rate: float) -> Any:
    count = high - low - 1
    for index in range(count):
        near = low + index + (low + index >= centre)
        row = t.context[_u64(index)] = s.inputs + t.words[_u64(near)] * s.stride
        for at in range(0, s.size, BYTES):
            store(t.copies + index * s.stride + at, load(row + at))
    return step(s, t, t.copies, count, t.firsts[centre], t.firsts[centre + 1], rate)


@njit(cache=True, nogil=True, error_model="numpy", _nrt=False)
def train(
    s: Shared,
    t: Scratch,
    tokens: Array,
    blocks: Array,
    counter: int,
    share: int,
    span: tuple[int, int],
    key: int,
    schedule: tuple[float, float, float],
) -> tuple[float, int]:
    """Takes `share` blocks at a time from `counter`, and trains on the positions within `span`."""
    first_rate, done, pace = schedule
    total = 0.0
    terms = 0
    swap_hot_rows(s, t, 0.0)
    while True:
        taken = take_next(counter, share)
        if taken >= len(blocks):
            return total, terms
        for number in range(taken, min(taken + share, len(blocks))):
            block = blocks[number]
            begin, end, kept = keep_words(s, t, tokens, block, key)
            choose_outputs(s, t, begin, end, key)
            losses = zeros()
            for centre in range(begin, end if kept > 1 else begin):
                position = block[POSITION] + t.places[centre] - block[BEGIN]
                if not span[0] <= position < span[1]:
                    continue
                coming = s.inputs + t.words[min(centre + s.window + 1, kept - 1)] * s.stride
                for at in range(0, s.size, LINE):
                    prefetch(coming + at)
                rate = np.float32(first_rate * max(1 - done - pace * position, 1e-4))
                low = max(0, centre - t.widths[centre])
                high = min(kept, centre + t.widths[centre] + 1)
                if s.averages:
                    losses += _cbow(s, t, centre, low, high, rate)
                    terms += 1
                else:
                    losses += _skipgram(s, t, centre, low, high, rate)
                    terms += high - low - 1
            total += sum_of_six(losses)
        swap_hot_rows(s, t, s.hot_weight)
