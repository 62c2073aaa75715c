"""The training loop of CBOW and its kin, and the input side of each one's step.

CBOW runs one vector, the context's mean, against the output rows. Skip-gram runs every context
vector against them. `step_kernels` has the output side, and says what `s` and `t` are.
"""

from typing import Any, NamedTuple

import numpy as np

from wvstudio.common import Array
from wvstudio.models.word2vec.examples import BEGIN, HIGH, LOW, POSITION
from wvstudio.models.word2vec.simd_kernels import (
    BYTES,
    STRETCH,
    add_to_tile,
    address_at,
    load,
    load_tile,
    prefetch,
    store,
    stretch,
    sum_of,
    take_next,
    zero_tile,
    zeros,
)
from wvstudio.models.word2vec.step_kernels import (
    LINE,
    Scratch,
    Shared,
    ThreadCopy,
    choose_outputs,
    inline,
    kernel,
    step_for_context,
    step_for_mean,
    subsample_block,
    synchronise,
)
from wvstudio.text.vocabulary import END_ID, START_ID, UNKNOWN_ID

_u64 = np.uint64
_SYNC_STEPS = 64  # so few that the threads' changes to d can be added up without overshooting


class PositionWeights(NamedTuple):
    """Ordered CBOW's vectors d."""

    rows: ThreadCopy
    rate_scale: float  # their learning rate, as a share of the words'


class Subwords(NamedTuple):
    starts: Array  # word w has the input rows at addresses[starts[w] : starts[w + 1]]
    addresses: Array


@inline
def _clear(s: Shared, t: Scratch) -> None:
    for at in range(0, s.size, BYTES):
        store(t.mean + at, zeros())
        store(t.change + at, zeros())


@inline
def _add_to_mean(s: Shared, t: Scratch, rows_at: int, count: int, weight: float) -> None:
    """Adds `weight` times the mean of the rows listed at `rows_at` to `t.mean`.

    Starting a loop over so few rows costs more than their sums, so each takes six registers a row.
    """
    share = np.float32(weight / count)
    whole = s.size - s.size % STRETCH
    for at in range(0, whole, STRETCH):
        totals = zero_tile()
        for index in range(count):
            totals += load_tile(stretch(address_at(rows_at + 8 * index)), at)
        add_to_tile(stretch(t.mean), at, totals * share)
    for at in range(whole, s.size, BYTES):
        total = zeros()
        for index in range(count):
            total += load(address_at(rows_at + 8 * index) + at)
        store(t.mean + at, load(t.mean + at) + total * share)


@inline
def _update_rows(s: Shared, t: Scratch, rows_at: int, count: int) -> None:
    """Adds `t.change` to each of those rows, in the same way."""
    whole = s.size - s.size % STRETCH
    for at in range(0, whole, STRETCH):
        changes = load_tile(stretch(t.change), at)
        for index in range(count):
            add_to_tile(stretch(address_at(rows_at + 8 * index)), at, changes)
    for at in range(whole, s.size, BYTES):
        change = load(t.change + at)
        for index in range(count):
            address = address_at(rows_at + 8 * index) + at
            store(address, load(address) + change)


@inline
def _input_row(s: Shared, t: Scratch, kept: int) -> Any:
    return s.inputs + t.words[_u64(kept)] * s.stride


@inline
def _plain_step(s: Shared, t: Scratch, centre: int, low: int, high: int, rate: float) -> Any:
    """For the window of kept words low..high."""
    count = high - low - 1
    for index in range(count):
        t.context[_u64(index)] = _input_row(s, t, low + index + (low + index >= centre))
    next_input = _input_row(s, t, centre + s.window + 2)
    if not s.averages:
        return step_for_context(s, t, count, centre, rate, next_input)
    context_at = np.int64(t.context.ctypes.data)
    _clear(s, t)
    _add_to_mean(s, t, context_at, count, np.float32(1))
    losses = step_for_mean(s, t, centre, rate, next_input)
    if rate:
        _update_rows(s, t, context_at, count)
    return losses


@inline
def _subword_rows(t: Scratch, subwords: Subwords, kept: int) -> tuple[Any, Any]:
    """Where a kept word's input rows are listed, and how many they are."""
    word = _u64(t.words[kept])
    first = subwords.starts[word]
    listed_at = np.int64(subwords.addresses.ctypes.data) + 8 * first
    return listed_at, subwords.starts[word + _u64(1)] - first


@inline
def _prefetch_subwords(s: Shared, t: Scratch, subwords: Subwords, kept: int) -> None:
    rows_at, count = _subword_rows(t, subwords, kept)
    for index in range(count):
        for at in range(0, s.size, LINE):
            prefetch(address_at(rows_at + 8 * index) + at)


@inline
def _subword_step(
    s: Shared, t: Scratch, subwords: Subwords, centre: int, low: int, high: int, rate: float
) -> Any:
    """CBOW reads the context and predicts the centre. Skip-gram does the reverse."""
    _clear(s, t)
    weight = 1 / (high - low - 1) if s.averages else 1.0
    for near in range(low, high):
        if (near != centre) == s.averages:
            rows_at, count = _subword_rows(t, subwords, near)
            _add_to_mean(s, t, rows_at, count, weight)
    losses = zeros()
    for near in range(low, high):
        if (near == centre) == s.averages:
            losses += step_for_mean(s, t, near, rate, t.padding)
    for near in range(low, high if rate else low):
        if (near != centre) == s.averages:
            rows_at, count = _subword_rows(t, subwords, near)
            _update_rows(s, t, rows_at, count)
    return losses


@inline
def _token_row(s: Shared, tokens: Array, block: Array, index: int) -> Any:
    """Ordered CBOW's input row for a token, which is a marker's outside the sentence."""
    word = START_ID
    if index >= block[HIGH]:
        word = END_ID
    elif index >= block[LOW]:
        word = tokens[index] if tokens[index] < len(s.thresholds) - 1 else UNKNOWN_ID
    return s.inputs + word * s.stride


@inline
def _ordered_step(
    s: Shared, t: Scratch, d: PositionWeights, tokens: Array, block: Array, centre: int, rate: float
) -> Any:
    """Its context is the tokens around the centre, whether or not subsampling kept them."""
    count = 2 * s.window
    first = t.indices[centre] - s.window
    next_input = _token_row(s, tokens, block, first + count + 2)
    for p in range(count):
        t.context[p] = _token_row(s, tokens, block, first + p + (p >= s.window))
    share = np.float32(1) / np.float32(count)
    context_at = np.int64(t.context.ctypes.data)
    for at in range(0, s.size, BYTES):
        total = zeros()
        for p in range(count):
            u = load(address_at(context_at + 8 * p) + at)
            store(t.copies + p * s.stride + at, u)
            total += load(d.rows.own + p * s.stride + at) * u
        store(t.mean + at, total * share)
        store(t.change + at, zeros())
    losses = step_for_mean(s, t, centre, rate, next_input)
    rate_scale = np.float32(d.rate_scale)
    for p in range(count if rate else 0):
        row = address_at(context_at + 8 * p)
        own = d.rows.own + p * s.stride
        copy = t.copies + p * s.stride  # a word may stand twice, and so have moved already
        for at in range(0, s.size, BYTES):
            change = load(t.change + at)
            store(row + at, load(row + at) + change * load(own + at))
            store(own + at, load(own + at) + change * rate_scale * load(copy + at))
    return losses


@kernel
def train(
    s: Shared,
    t: Scratch,
    d: PositionWeights | None,
    subwords: Subwords | None,
    tokens: Array,
    blocks: Array,
    counter: int,
    share: int,
    span: tuple[int, int],
    key: int,
    schedule: tuple[float, float, float],
) -> tuple[float, int]:
    """Takes `share` blocks at a time from `counter`, and trains on the positions within `span`.

    Numba compiles it apart for each of `d` and `subwords` being None, so those tests cost nothing.
    """
    first_rate, done, decay = schedule
    total = 0.0
    terms = 0
    push = False
    while True:
        synchronise(t.hot, push)
        if d is not None:
            synchronise(d.rows, push)
        push = True
        taken = take_next(counter, share)
        if taken >= len(blocks):
            return total, terms
        for number in range(taken, min(taken + share, len(blocks))):
            block = blocks[number]
            begin, end, kept = subsample_block(s, t, tokens, block, key)
            # With subwords, skip-gram predicts the words in the block's margins too.
            first, last = (begin, end) if subwords is None else (0, kept)
            choose_outputs(s, t, first, last, key)
            has_context = kept > 1 or d is not None
            losses = zeros()
            for centre in range(begin, end if has_context else begin):
                position = block[POSITION] + t.indices[centre] - block[BEGIN]
                if not span[0] <= position < span[1]:
                    continue
                rate = np.float32(first_rate * max(1 - done - decay * position, 1e-4))
                if d is not None:
                    losses += _ordered_step(s, t, d, tokens, block, centre, rate)
                    terms += 1
                    if terms % _SYNC_STEPS == 0:
                        synchronise(d.rows, True)
                    continue
                low = max(0, centre - t.widths[_u64(centre)])
                high = min(kept, centre + t.widths[_u64(centre)] + 1)
                terms += 1 if s.averages else high - low - 1
                if subwords is not None:
                    next_input = min(centre + 1 + s.window * s.averages, kept - 1)
                    _prefetch_subwords(s, t, subwords, next_input)
                    losses += _subword_step(s, t, subwords, centre, low, high, rate)
                else:
                    losses += _plain_step(s, t, centre, low, high, rate)
            total += sum_of(losses)
