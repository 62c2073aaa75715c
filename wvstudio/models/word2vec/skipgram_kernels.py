"""Skip-gram's step: a window's input rows against its output rows.

That is three small matrix products: the scores, the inputs' changes and the outputs' changes.
Each works on twice six registers, so that whatever it loads is used at least twice.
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
)  # fmt: skip
from wvstudio.models.word2vec.step_kernels import (
    GROUP_BYTES,
    Scratch,
    Shared,
    fetch_ahead,
    group_signs,
    inline,
    note_margins,
    output_group,
    to_errors,
)


@inline
def _score(s: Shared, t: Scratch, count: int, group: int, place: int) -> None:
    """Writes the inputs' margins on a group from `place` on, and keeps the inputs in `t.copies`."""
    rows = output_group(t, group)
    signs = group_signs(t, group)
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
        is_word = index + 1 < count  # or else it is the padding
        note_margins(t, place + index * GROUP_BYTES, products[0], signs)
        note_margins(t, place + (index + 1) * GROUP_BYTES, products[1], signs * is_word)


@inline
def _change_inputs(s: Shared, t: Scratch, count: int, rows: Any, errors: int) -> None:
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
def _change_outputs(
    s: Shared, t: Scratch, count: int, rows: Any, errors: int, ahead: Any, coming: int
) -> None:
    for left in range(0, s.size, 2 * BYTES):
        right = left + BYTES
        changes = (zero_tile(), zero_tile())
        for index in range(count):
            copy = t.copies + index * s.stride
            error = spread(errors + index * GROUP_BYTES)
            changes = add_to_both(changes, error, (load(copy + left), load(copy + right)))
        fetch_ahead(ahead, coming, left)
        add_to_tile(rows, left, changes[0])
        if right < s.size:  # a row may have an odd number of registers
            fetch_ahead(ahead, coming, right)
            add_to_tile(rows, right, changes[1])


@inline
def step_for_context(
    s: Shared, t: Scratch, count: int, first: int, last: int, rate: float, coming: int
) -> Any:
    """Like `step_for_mean`, for the `count` input rows in `t.context`, which it changes itself."""
    t.context[count] = t.padding  # the partner of an odd one out
    errors_a_group = (count + count % 2) * GROUP_BYTES
    size = 0
    for group in range(first, last, ROWS):
        _score(s, t, count, group, size)
        size += errors_a_group
    losses = to_errors(t, size, rate)
    errors = t.errors
    for group in range(first, last if rate else first, ROWS):
        rows = output_group(t, group)
        ahead = output_group(t, group + last - first + ROWS)
        _change_inputs(s, t, count, rows, errors)
        _change_outputs(s, t, count, rows, errors, ahead, coming)
        errors += errors_a_group
    return losses
