"""Skip-gram's step: a window's input rows against its output rows."""

from typing import Any

import numpy as np

from wvstudio.models.word2vec.simd_kernels import (
    BYTES,
    ROWS,
    add_rows,
    add_to_tile,
    address_at,
    load,
    load_tile,
    six_addresses,
    spread,
    store,
    zero_tile,
)  # fmt: skip
from wvstudio.models.word2vec.step_kernels import (
    GROUP_BYTES,
    Scratch,
    Shared,
    errors_of,
    fetch_ahead,
    inline,
)


@inline
def step_for_context(
    s: Shared, t: Scratch, count: int, first: int, last: int, rate: float, coming: int
) -> Any:
    """One step for the `count` rows in `t.context`, against output rows first..last.

    Meanwhile it fetches the next step's output rows, and the input row `coming`. Returns the losses.
    """
    context_at = np.int64(t.context.ctypes.data)
    for index in range(count):
        row = address_at(context_at + 8 * index)
        for at in range(0, s.size, BYTES):
            store(t.copies + index * s.stride + at, load(row + at))
    losses = errors_of(s, t, t.copies, count, first, last, rate)
    errors = t.errors
    rows_at = np.int64(t.rows.ctypes.data)
    for group in range(first, last if rate else first, ROWS):
        rows = six_addresses(rows_at + 8 * group)
        ahead = six_addresses(rows_at + 8 * (group + last - first + ROWS))
        for at in range(0, s.size, BYTES):
            fetch_ahead(ahead, coming, at)
            outputs = load_tile(rows, at)
            changes = zero_tile()
            for index in range(count):
                error = spread(errors + index * GROUP_BYTES)
                target = address_at(context_at + 8 * index) + at
                changes += error * load(t.copies + index * s.stride + at)
                store(target, add_rows(load(target), error * outputs))
            add_to_tile(rows, at, changes)
        errors += count * GROUP_BYTES
    return losses
