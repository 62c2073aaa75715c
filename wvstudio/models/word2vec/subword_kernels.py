"""The training step of CBOW and skip-gram with subwords. It builds on `step_kernels`.

The input rows are the parts. A word's vector is put together from them for each step, and its
change is then added to each of them.
"""

from typing import Any, NamedTuple

import numpy as np

from wvstudio.common import Array
from wvstudio.models.word2vec.examples import BEGIN, POSITION
from wvstudio.models.word2vec.simd_kernels import (
    BYTES,
    load,
    prefetch,
    store,
    sum_of,
    take_next,
    zeros,
)
from wvstudio.models.word2vec.step_kernels import (
    LINE,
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


class Parts(NamedTuple):
    starts: Array  # word w has addresses[starts[w] : starts[w + 1]]
    addresses: Array


@inline
def _add_word(s: Shared, t: Scratch, p: Parts, word: int, weight: float) -> None:
    """Adds `weight` times the word's vector to the mean."""
    first = p.starts[_u64(word)]
    last = p.starts[_u64(word + 1)]
    share = np.float32(weight / (last - first))
    for at in range(0, s.size, BYTES):
        total = zeros()
        for index in range(first, last):
            total += load(p.addresses[_u64(index)] + at)
        store(t.mean + at, load(t.mean + at) + total * share)


@inline
def _change_word(s: Shared, t: Scratch, p: Parts, word: int) -> None:
    for index in range(p.starts[_u64(word)], p.starts[_u64(word + 1)]):
        row = p.addresses[_u64(index)]
        for at in range(0, s.size, BYTES):
            store(row + at, load(row + at) + load(t.change + at))


@inline
def _fetch_word(s: Shared, p: Parts, word: int) -> None:
    for index in range(p.starts[_u64(word)], p.starts[_u64(word + 1)]):
        for at in range(0, s.size, LINE):
            prefetch(p.addresses[_u64(index)] + at)


@inline
def _window(s: Shared, t: Scratch, p: Parts, centre: int, low: int, high: int, rate: float) -> Any:
    """CBOW reads the context and predicts the centre. Skip-gram does the reverse."""
    for at in range(0, s.size, BYTES):
        store(t.mean + at, zeros())
        store(t.change + at, zeros())
    weight = 1 / (high - low - 1) if s.averages else 1.0
    for near in range(low, high):
        if (near != centre) == s.averages:
            _add_word(s, t, p, t.words[near], weight)
    losses = zeros()
    for near in range(low, high):
        if (near == centre) == s.averages:
            losses += step_for_mean(s, t, t.firsts[near], t.firsts[near + 1], rate, t.padding)
    for near in range(low, high if rate else low):
        if (near != centre) == s.averages:
            _change_word(s, t, p, t.words[near])
    return losses


@kernel
def train(
    s: Shared,
    t: Scratch,
    p: Parts,
    tokens: Array,
    blocks: Array,
    counter: int,
    share: int,
    span: tuple[int, int],
    key: int,
    schedule: tuple[float, float, float],
) -> tuple[float, int]:
    """Takes blocks as `window_kernels.train` does."""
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
            choose_outputs(s, t, 0, kept, key)  # skip-gram predicts the block's margins too
            losses = zeros()
            for centre in range(begin, end if kept > 1 else begin):
                position = block[POSITION] + t.places[centre] - block[BEGIN]
                if not span[0] <= position < span[1]:
                    continue
                coming = centre + 1 + s.window * s.averages
                _fetch_word(s, p, t.words[min(coming, kept - 1)])
                rate = np.float32(first_rate * max(1 - done - pace * position, 1e-4))
                low = max(0, centre - t.widths[centre])
                high = min(kept, centre + t.widths[centre] + 1)
                losses += _window(s, t, p, centre, low, high, rate)
                terms += 1 if s.averages else high - low - 1
            total += sum_of(losses)
        swap_hot_rows(s, t, s.hot_weight)
