"""The training step of ordered CBOW. Its output layer is the one in `step_kernels`."""

from typing import Any, NamedTuple

import numpy as np

from wvstudio.common import Array
from wvstudio.models.word2vec.examples import BEGIN, END, HIGH, LOW, POSITION
from wvstudio.models.word2vec.simd_kernels import (
    BYTES,
    address_at,
    load,
    store,
    sum_of,
    take_next,
    zeros,
)
from wvstudio.models.word2vec.step_kernels import (
    Scratch,
    Shared,
    choose_outputs,
    inline,
    kernel,
    random_bits,
    step_for_mean,
    swap_hot_rows,
)
from wvstudio.text.vocabulary import END_ID, FIRST_WORD, START_ID, UNKNOWN_ID

_STEPS_A_SWAP = 64  # so few that the threads' changes to d can be added up without overshooting


class PlaceVectors(NamedTuple):
    """Where the vectors d are. Every step writes them all, so each thread works on a copy."""

    shared: int
    own: int  # the same address, if there is only one thread
    taken: int  # the copy as it was when taken
    pace: float  # their learning rate, as a share of the words'


@inline
def _swap_places(s: Shared, d: PlaceVectors, hand_in: bool) -> None:
    """Hands in this thread's changes to d, and takes the other threads'."""
    if d.own == d.shared:
        return
    for at in range(0, 2 * s.window * s.stride, BYTES):
        merged = load(d.shared + at)
        if hand_in:
            merged += load(d.own + at) - load(d.taken + at)
            store(d.shared + at, merged)
        store(d.own + at, merged)
        store(d.taken + at, merged)


@inline
def _keep_centres(s: Shared, t: Scratch, tokens: Array, block: Array, key: int) -> int:
    """Lists the block's words that are to be predicted, and returns how many there are."""
    rare = len(s.thresholds) - 1
    count = 0
    for place in range(block[BEGIN], block[END]):
        word = min(tokens[place], rare)
        t.places[count] = place
        t.words[count] = word - FIRST_WORD
        count += random_bits(key, place, 0) & np.uint64(0x7FFFFFFF) < s.thresholds[word]
    return count


@inline
def _input_row(s: Shared, tokens: Array, block: Array, place: int) -> Any:
    word = START_ID
    if place >= block[HIGH]:
        word = END_ID
    elif place >= block[LOW]:
        word = tokens[place] if tokens[place] < len(s.thresholds) - 1 else UNKNOWN_ID
    return s.inputs + word * s.stride


@inline
def _ordered(s: Shared, t: Scratch, d: PlaceVectors, centre: int, rate: float, coming: int) -> Any:
    """One step, for the input rows that are listed in `t.context`."""
    count = 2 * s.window
    share = np.float32(1) / np.float32(count)
    context_at = np.int64(t.context.ctypes.data)
    for at in range(0, s.size, BYTES):
        total = zeros()
        for p in range(count):
            u = load(address_at(context_at + 8 * p) + at)
            store(t.copies + p * s.stride + at, u)
            total += load(d.own + p * s.stride + at) * u
        store(t.mean + at, total * share)
        store(t.change + at, zeros())
    losses = step_for_mean(s, t, t.firsts[centre], t.firsts[centre + 1], rate, coming)
    pace = np.float32(d.pace)
    for p in range(count if rate else 0):
        row = address_at(context_at + 8 * p)
        own = d.own + p * s.stride
        copy = t.copies + p * s.stride  # a word may stand twice, and so have moved already
        for at in range(0, s.size, BYTES):
            change = load(t.change + at)
            store(row + at, load(row + at) + change * load(own + at))
            store(own + at, load(own + at) + change * pace * load(copy + at))
    return losses


@kernel
def train(
    s: Shared,
    t: Scratch,
    d: PlaceVectors,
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
    _swap_places(s, d, False)
    while True:
        taken = take_next(counter, share)
        if taken >= len(blocks):
            return total, terms
        for number in range(taken, min(taken + share, len(blocks))):
            block = blocks[number]
            kept = _keep_centres(s, t, tokens, block, key)
            choose_outputs(s, t, 0, kept, key)
            losses = zeros()
            for centre in range(kept):
                place = t.places[centre]
                position = block[POSITION] + place - block[BEGIN]
                if not span[0] <= position < span[1]:
                    continue
                coming = _input_row(s, tokens, block, place + s.window + 2)
                for p in range(2 * s.window):
                    near = place - s.window + p + (p >= s.window)
                    t.context[p] = _input_row(s, tokens, block, near)
                rate = np.float32(first_rate * max(1 - done - pace * position, 1e-4))
                losses += _ordered(s, t, d, centre, rate, coming)
                terms += 1
                if terms % _STEPS_A_SWAP == 0:
                    _swap_places(s, d, True)
            total += sum_of(losses)
        swap_hot_rows(s, t, s.hot_weight)
        _swap_places(s, d, True)
