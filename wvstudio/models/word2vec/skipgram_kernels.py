"""Skip-gram's step: a window's input rows against its output rows.

That is three small matrix products: the scores, the inputs' changes and the outputs' changes.
Each takes two inputs at a time, or two registers of a row, so that a tile is loaded once for both.
"""

from typing import Any

from wvstudio.models.word2vec.simd_kernels import (
    BYTES,
    ROWS,
    add_rows_to_both,
    add_to_both,
    add_to_tile,
    load,
    load_tile,
    spread,
    store,
    zero_tile,
    zeros,
)
from wvstudio.models.word2vec.step_kernels import (
    GROUP_BYTES,
    Scratch,
    Shared,
    group_signs,
    inline,
    output_group,
    prefetch_rows,
    store_margins,
    to_errors,
)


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
    """One step for the `count` input rows in `t.context`, against a kept word's output rows.

    Meanwhile it fetches a later step's output rows, and the input row `next_input`. Returns the losses.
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
