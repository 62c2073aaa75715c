"""The training of CBOW and skip-gram.

Skip-gram runs every context vector against the output rows. CBOW runs just one, the mean.
"""

from typing import Any

import numpy as np

from wvstudio.common import Array
from wvstudio.models.word2vec.examples import BEGIN, POSITION
from wvstudio.models.word2vec.simd_kernels import (
    BYTES,
    STRETCH,
    add_to_tile,
    address_at,
    load,
    load_tile,
    store,
    store_tile,
    stretch,
    sum_of,
    take_next,
    zero_tile,
    zeros,
)  # fmt: skip
from wvstudio.models.word2vec.skipgram_kernels import step_for_context
from wvstudio.models.word2vec.step_kernels import (
    Scratch,
    Shared,
    choose_outputs,
    inline,
    keep_words,
    kernel,
    step_for_mean,
    swap_hot_rows,
)

_u64 = np.uint64


@inline
def _input_row(s: Shared, t: Scratch, kept: int) -> Any:
    return s.inputs + t.words[_u64(kept)] * s.stride


@inline
def _list_context(s: Shared, t: Scratch, centre: int, kept: int) -> int:
    """Lists a window's input rows in `t.context`. Returns how many there are."""
    width = t.widths[_u64(centre)]
    low = max(0, centre - width)
    count = min(kept - 1, centre + width) - low
    for index in range(count):
        t.context[_u64(index)] = _input_row(s, t, low + index + (low + index >= centre))
    return count


@inline
def _average(s: Shared, t: Scratch, rows_at: int, count: int) -> None:
    """Writes the mean of the rows listed at `rows_at` to `t.mean`.

    Starting a loop over so few rows costs more than their sums, so each takes six registers a row.
    """
    share = np.float32(1) / np.float32(count)
    whole = s.size - s.size % STRETCH
    for at in range(0, whole, STRETCH):
        totals = zero_tile()
        for index in range(count):
            totals += load_tile(stretch(address_at(rows_at + 8 * index)), at)
        store_tile(stretch(t.mean), at, totals * share)
    for at in range(whole, s.size, BYTES):
        total = zeros()
        for index in range(count):
            total += load(address_at(rows_at + 8 * index) + at)
        store(t.mean + at, total * share)


@inline
def _hand_out(s: Shared, t: Scratch, rows_at: int, count: int) -> None:
    """Adds `t.change` to each of those rows, in the same way."""
    whole = s.size - s.size % STRETCH
    for at in range(0, whole, STRETCH):
        changes = load_tile(stretch(t.change), at)
        for index in range(count):
            add_to_tile(stretch(address_at(rows_at + 8 * index)), at, changes)
    for at in range(whole, s.size, BYTES):
        change = load(t.change + at)
        for index in range(count):
            place = address_at(rows_at + 8 * index) + at
            store(place, load(place) + change)


@inline
def _cbow(s: Shared, t: Scratch, centre: int, kept: int, rate: float) -> Any:
    count = _list_context(s, t, centre, kept)
    context_at = np.int64(t.context.ctypes.data)
    _average(s, t, context_at, count)
    for at in range(0, s.size, BYTES):
        store(t.change + at, zeros())
    coming = _input_row(s, t, centre + s.window + 2)
    losses = step_for_mean(s, t, t.firsts[centre], t.firsts[centre + 1], rate, coming)
    if rate:
        _hand_out(s, t, context_at, count)
    return losses


@inline
def _skipgram(s: Shared, t: Scratch, centre: int, kept: int, rate: float) -> tuple[Any, int]:
    count = _list_context(s, t, centre, kept)
    coming = _input_row(s, t, centre + s.window + 2)
    losses = step_for_context(s, t, count, t.firsts[centre], t.firsts[centre + 1], rate, coming)
    return losses, count


@kernel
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
                rate = np.float32(first_rate * max(1 - done - pace * position, 1e-4))
                if s.averages:
                    losses += _cbow(s, t, centre, kept, rate)
                    terms += 1
                else:
                    loss, count = _skipgram(s, t, centre, kept, rate)
                    losses += loss
                    terms += count
            total += sum_of(losses)
        swap_hot_rows(s, t, s.hot_weight)
