"""What the kernels of CBOW and its kin share: the draws, and the steps of the output layer.

Negative sampling and the hierarchical softmax are both logistic regressions on a few output rows,
which are taken six at a time (a group). Rows are byte addresses. Threads update the shared
matrices without locks. Throughout, `s` is what all threads share, and `t` is one thread's own.
"""

import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numba import njit

from wvstudio.common import Array
from wvstudio.models.word2vec.examples import BEGIN, DRAWS, END, HIGH, LOW, SPACING
from wvstudio.models.word2vec.simd_kernels import (
    BYTES,
    ROWS,
    add_rows,
    add_rows_to_both,
    add_to_both,
    add_to_tile,
    larger,
    load,
    load_tile,
    prefetch,
    prefetch_to_read,
    row_sums,
    six_addresses,
    smaller,
    spread,
    store,
    zero_tile,
    zeros,
)
from wvstudio.text.vocabulary import FIRST_WORD

inline = njit(forceinline=True, error_model="numpy", _nrt=False)
_u64 = np.uint64
LINE = 64
GROUP_BYTES = 4 * ROWS  # of one vector's margins or errors on a group


def kernel(function: Callable[..., Any]) -> Any:
    """Compiles a function, and keeps the result in Numba's cache.

    That cache notices a change only in the function's own file, and not in what it inlines.
    It goes by the function's name, so those other files' checksum is put there.
    """
    inlined = ("examples.py", "simd_kernels.py", "step_kernels.py")
    source = b"".join(Path(__file__).with_name(name).read_bytes() for name in inlined)
    function.__qualname__ += f"_{hashlib.sha256(source).hexdigest()[:8]}"
    return njit(cache=True, nogil=True, error_model="numpy", _nrt=False)(function)


class ThreadCopy(NamedTuple):
    """A thread's copy of rows that every step writes, and that threads would keep waiting for."""

    shared: int
    own: int
    before: int  # `own` as it was after the last `synchronise`
    size: int  # 0 if there is nothing to synchronise
    weight: float  # of this thread's changes


class Shared(NamedTuple):
    """What all threads read."""

    inputs: int
    outputs: int
    stride: int  # bytes from one row to the next
    size: int  # bytes of a row that are in use
    averages: bool
    window: int
    negatives: int  # 0 for the hierarchical softmax
    noise_sharing: int
    spacing_bits: int  # log₂ of the distance between tokens that share noise words
    thresholds: Array
    noise_table: Array
    path_starts: Array
    path_steps: Array  # 2 × output row + (1 for a positive turn)
    first_hot: int  # each thread has its own copy of the output rows from here on


class Scratch(NamedTuple):
    """One thread's working memory."""

    indices: Array  # of a block's kept words, in `tokens`
    words: Array  # their input rows
    widths: Array
    firsts: Array  # where each word's output rows start in `rows`
    rows: Array
    signs: Array  # +1 for a true word or turn, −1 for a false one, 0 for padding
    context: Array
    noise: Array  # the rows drawn for a block
    noise_starts: Array  # where each word's are
    latest: Array  # by token index modulo the spacing: the latest noise set, and its start
    hot: ThreadCopy  # of the top of the Huffman tree
    errors: int  # a step's margins, side by side, which then become its errors
    error_signs: int
    copies: int  # the context's vectors as they were before the step
    mean: int
    change: int
    padding: int  # a row of zeros that fills up the last group, and skip-gram's last pair


@inline
def random_bits(key: Any, index: int, draw: int) -> Any:
    z = (_u64(index) * _u64(DRAWS) + _u64(draw)) * _u64(0x9E3779B97F4A7C15) + _u64(key)
    z = (z ^ (z >> _u64(30))) * _u64(0xBF58476D1CE4E5B9)
    z = (z ^ (z >> _u64(27))) * _u64(0x94D049BB133111EB)
    return z ^ (z >> _u64(31))


@inline
def _below(bits: Any, limit: int) -> Any:
    return (bits >> _u64(32)) * _u64(limit) >> _u64(32)


@inline
def _logistic(margins: Any) -> tuple[Any, Any]:
    """σ(−m) and −log σ(m), by series: six at once is faster than six look-ups in a table."""
    x = larger(-16, smaller(16, margins)) * (1 / 32)
    exp = 1 + x * (1 + x * (1 / 2 + x * (1 / 6 + x * (1 / 24))))
    for _ in range(5):
        exp *= exp
    error = 1 / (1 + exp)
    lesser = smaller(error, 1 - error)
    t = lesser / (2 - lesser)  # −log(1 − lesser) = 2 atanh(t)
    square = t * t
    return error, larger(0, 0 - margins) + t * (
        2 + square * (2 / 3 + square * (2 / 5 + square * (2 / 7)))
    )


@inline
def subsample_block(
    s: Shared, t: Scratch, tokens: Array, block: Array, key: int
) -> tuple[int, int, int]:
    """Subsamples a block. Returns where its own words begin and end among those kept, and all."""
    rare = len(s.thresholds) - 1
    index = block[BEGIN]
    margin = 0
    while index > block[LOW] and margin < s.window:
        index -= 1
        margin += (
            random_bits(key, index, 0) & _u64(0x7FFFFFFF) < s.thresholds[min(tokens[index], rare)]
        )
    count = stop = 0
    while index < block[HIGH] and (index < block[END] or count < stop + s.window):
        word = min(tokens[_u64(index)], rare)
        bits = random_bits(key, index, 0)
        slot = _u64(count)
        t.indices[slot] = index
        t.words[slot] = word - FIRST_WORD
        t.widths[slot] = _below(bits, s.window) + _u64(1)
        count += bits & _u64(0x7FFFFFFF) < s.thresholds[_u64(word)]  # no branch to mispredict
        index += 1
        if index <= block[END]:
            stop = count
    return margin, stop, count


@inline
def _draw_noise(s: Shared, t: Scratch, begin: int, end: int, key: int) -> None:
    """Draws each set of noise rows that these kept words use, once.

    In two passes, so that the table's entries are on their way before they are needed.
    """
    table_at = np.int64(s.noise_table.ctypes.data)
    for each in range(SPACING):
        t.latest[each, 0] = -1
    count = _u64(0)
    for centre in range(begin, end):
        index = _u64(t.indices[_u64(centre)])
        lane = index & _u64((1 << s.spacing_bits) - 1)
        stretch = index >> _u64(s.spacing_bits + s.noise_sharing)
        number = np.int64(stretch << _u64(s.spacing_bits) | lane)
        if t.latest[lane, 0] != number:
            t.latest[lane, 0] = number
            t.latest[lane, 1] = count
            for draw in range(s.negatives):
                bits = random_bits(key, number, draw + 1)
                prefetch_to_read(table_at + 8 * np.int64(_below(bits, len(s.noise_table))))
                t.noise[count] = bits
                count += _u64(1)
        t.noise_starts[_u64(centre)] = t.latest[lane, 1]
    for slot in range(count):
        bits = _u64(t.noise[slot])
        bucket = _below(bits, len(s.noise_table))
        own = bits & _u64(0xFFFFFFFF) < s.noise_table[bucket, 0]
        alias = _u64(s.noise_table[bucket, 1])
        t.noise[slot] = s.outputs + np.int64(alias + (bucket - alias) * _u64(own)) * s.stride


@inline
def synchronise(rows: ThreadCopy, push: bool) -> None:
    """Takes the other threads' changes, after adding this thread's to them if `push`."""
    for at in range(0, rows.size, BYTES):
        merged = load(rows.shared + at)
        if push:
            merged += (load(rows.own + at) - load(rows.before + at)) * rows.weight
            store(rows.shared + at, merged)
        store(rows.own + at, merged)
        store(rows.before + at, merged)


@inline
def choose_outputs(s: Shared, t: Scratch, begin: int, end: int, key: int) -> None:
    """Lists every word's output rows beforehand, so that they can be fetched ahead of their use."""
    slot = _u64(0)
    one = _u64(1)
    hot_matrix = t.hot.own - s.first_hot * s.stride
    if s.negatives:
        _draw_noise(s, t, begin, end, key)
    for centre in range(begin, end):
        t.firsts[centre] = slot
        word = t.words[centre]
        if s.negatives:
            t.rows[slot] = s.outputs + word * s.stride
            t.signs[slot] = 1
            drawn = t.noise_starts[centre]
            for draw in range(s.negatives):
                slot += one
                t.rows[slot] = t.noise[_u64(drawn + draw)]
                t.signs[slot] = -1
            slot += one
        else:
            for step in range(s.path_starts[word], s.path_starts[word + 1]):
                turn = s.path_steps[_u64(step)]
                matrix = s.outputs if turn >> 1 < s.first_hot else hot_matrix
                t.rows[slot] = matrix + (turn >> 1) * s.stride
                t.signs[slot] = 2 * (turn & 1) - 1
                slot += one
        while slot % _u64(ROWS):
            t.rows[slot] = t.padding
            t.signs[slot] = 0
            slot += one
    t.firsts[end] = slot


@inline
def output_group(t: Scratch, slot: int) -> Any:
    """The addresses of the six output rows from this slot on."""
    return six_addresses(np.int64(t.rows.ctypes.data) + 8 * slot)


@inline
def group_signs(t: Scratch, slot: int) -> Any:
    return load(np.int64(t.signs.ctypes.data) + 4 * slot)


@inline
def store_margins(t: Scratch, offset: int, products: Any, signs: Any) -> None:
    """Writes a vector's margins on a group, and their signs.

    The lanes after the six are written too, so the offsets must rise from call to call.
    """
    store(t.errors + offset, signs * row_sums(products))
    store(t.error_signs + offset, signs)


@inline
def to_errors(t: Scratch, size: int, rate: float) -> Any:
    """Turns the margins into errors × learning rate, with every lane at work. Returns the losses."""
    store(t.error_signs + size, zeros())
    losses = zeros()
    for at in range(0, size, BYTES):
        signs = load(t.error_signs + at)
        error, loss = _logistic(load(t.errors + at))
        losses += signs * signs * loss
        store(t.errors + at, signs * rate * error)
    return losses


@inline
def prefetch_rows(rows: Any, at: int) -> None:
    """A little at a time, so that a later step's rows arrive while this one works."""
    if at % LINE == 0:
        for row in rows:
            prefetch(row + at)


@inline
def step_for_mean(s: Shared, t: Scratch, target: int, rate: float, next_input: int) -> Any:
    """One step for the vector `t.mean`, against a kept word's output rows. Returns the losses.

    The vector's change is added to `t.change`. Meanwhile it fetches the next step's output rows,
    and the input row `next_input`: about half in each loop, as a core can await only so many lines.
    """
    first, last = t.firsts[target], t.firsts[target + 1]
    size = 0
    for group in range(first, last, ROWS):
        rows = output_group(t, group)
        ahead = output_group(t, group + last - first)
        products = zero_tile()
        for at in range(0, s.size, BYTES):
            prefetch_rows(ahead[:3], at)
            products += load_tile(rows, at) * load(t.mean + at)
        store_margins(t, size, products, group_signs(t, group))
        size += GROUP_BYTES
    losses = to_errors(t, size, rate)
    errors = t.errors
    for group in range(first, last if rate else first, ROWS):
        rows = output_group(t, group)
        ahead = output_group(t, group + last - first)
        error = spread(errors)
        for at in range(0, s.size, BYTES):
            prefetch_rows((*ahead[3:], next_input), at)
            store(t.change + at, add_rows(load(t.change + at), error * load_tile(rows, at)))
            add_to_tile(rows, at, error * load(t.mean + at))
        errors += GROUP_BYTES
    return losses


@inline
def _score(s: Shared, t: Scratch, count: int, slot: int, offset: int) -> None:
    """Writes the inputs' margins on one group, and keeps the inputs in `t.copies`."""
    rows = output_group(t, slot)
    signs = group_signs(t, slot)
    for index in range(0, count, 2):
        one = t.context[index]
        other = t.context[index + 1]
        copy = t.copies + index * s.stride
        products = (zero_tile(), zero_tile())
        for at in range(0, s.size, BYTES):
            vectors = (load(one + at), load(other + at))
            store(copy + at, vectors[0])
            store(copy + s.stride + at, vectors[1])
            products = add_to_both(products, load_tile(rows, at), vectors)
        is_word = index + 1 < count  # signs of 0 keep the padding out of losses and changes
        store_margins(t, offset + index * GROUP_BYTES, products[0], signs)
        store_margins(t, offset + (index + 1) * GROUP_BYTES, products[1], signs * is_word)


@inline
def _update_inputs(s: Shared, t: Scratch, count: int, rows: Any, errors: int) -> None:
    """Adds the six output `rows` to each input, weighted by the errors at that address."""
    for index in range(0, count, 2):
        one = t.context[index]
        other = t.context[index + 1]
        own = errors + index * GROUP_BYTES
        weights = (spread(own), spread(own + GROUP_BYTES))
        for at in range(0, s.size, BYTES):
            sums = add_rows_to_both((load(one + at), zeros()), load_tile(rows, at), weights)
            store(one + at, sums[0])
            store(other + at, load(other + at) + sums[1])  # read only now: it may be the same word


@inline
def _update_outputs(
    s: Shared, t: Scratch, count: int, rows: Any, errors: int, ahead: Any, next_input: int
) -> None:
    """Adds the inputs, as they were, to each of the six output `rows`, with the same weights."""
    for left in range(0, s.size, 2 * BYTES):
        right = left + BYTES  # past the row's end, if it has an odd number of registers
        changes = (zero_tile(), zero_tile())
        for index in range(count):
            copy = t.copies + index * s.stride
            error = spread(errors + index * GROUP_BYTES)
            changes = add_to_both(changes, error, (load(copy + left), load(copy + right)))
        prefetch_rows((*ahead, next_input), left)
        add_to_tile(rows, left, changes[0])
        if right < s.size:
            prefetch_rows((*ahead, next_input), right)
            add_to_tile(rows, right, changes[1])


@inline
def step_for_context(
    s: Shared, t: Scratch, count: int, target: int, rate: float, next_input: int
) -> Any:
    """Skip-gram's step for the `count` input rows in `t.context`, against a kept word's output rows.

    Meanwhile it fetches a later step's output rows, and the input row `next_input`. Returns the losses.
    It is three small matrix products: the scores, the inputs' changes and the outputs' changes.
    Each takes two inputs at a time, or two registers of a row, so that a tile is loaded only once.
    """
    first, last = t.firsts[target], t.firsts[target + 1]
    t.context[count] = t.padding  # the partner of an odd one out
    group_stride = (count + count % 2) * GROUP_BYTES
    size = 0
    for group in range(first, last, ROWS):
        _score(s, t, count, group, size)
        size += group_stride
    losses = to_errors(t, size, rate)
    errors = t.errors
    for group in range(first, last if rate else first, ROWS):
        rows = output_group(t, group)
        ahead = output_group(t, group + last - first + ROWS)
        _update_inputs(s, t, count, rows, errors)  # first, as it needs the outputs unchanged
        _update_outputs(s, t, count, rows, errors, ahead, next_input)
        errors += group_stride
    return losses
