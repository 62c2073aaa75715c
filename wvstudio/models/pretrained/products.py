"""The steps that take nearly all of an encoder's time, and the threads that share them."""

import contextlib
import functools
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from threadpoolctl import ThreadpoolController

from wvstudio.common import Array, core_count
from wvstudio.models.weights import Weights

# p(x²), highest power first, in gelu(x) = x Φ(x) ≈ x (1 + tanh(x p(x²))) / 2. The error is below
# 4e-6. The usual two terms err by 5e-4, which grows through the layers.
_GELU_TERMS = (1.1191597e-06, -3.0582302e-05, -0.00012485537, 0.0364687819, 0.797828138)
_CACHED_NUMBERS = 1 << 16  # few enough to stay in the processor's cache between passes
_THREAD_WORK = 1 << 22  # multiplications, below which waking a thread costs more than it saves


def gelu(x: Array) -> None:
    """In place, on a contiguous array."""
    numbers = x.reshape(-1)
    for start in range(0, len(numbers), _CACHED_NUMBERS):
        some = numbers[start : start + _CACHED_NUMBERS]
        with np.errstate(over="ignore"):  # tanh(∞) is 1, as it should be
            squares = some * some
            gate = squares * _GELU_TERMS[0]
            for term in _GELU_TERMS[1:-1]:
                gate += term
                gate *= squares
            gate += _GELU_TERMS[-1]
            gate *= some
        np.tanh(gate, out=gate)
        gate += 1
        some *= gate
        some *= 0.5


def linear(
    w: Weights,
    name: str,
    x: Array,
    pool: ThreadPoolExecutor | None = None,
    activation: Callable[[Array], None] | None = None,
) -> Array:
    """x Wᵀ + b. With a `pool`, each core takes some of the output units."""
    weights, biases = w[f"W_{name}"], w[f"b_{name}"]
    out = np.empty((len(weights), len(x)), np.float32)  # BLAS is a fifth quicker this way round

    def fill(units: slice) -> None:
        np.matmul(weights[units], x.T, out=out[units])
        out[units] += biases[units, None]
        if activation:
            activation(out[units])

    threads = min(cores(), 1 + weights.size * len(x) // _THREAD_WORK) if pool else 1
    step = -(-len(weights) // threads)
    own, *others = (slice(start, start + step) for start in range(0, len(weights), step))
    shared = [pool.submit(fill, units) for units in others] if pool else []
    fill(own)
    for each in shared:
        each.result()
    return out.T


cores = functools.cache(core_count)


@functools.cache
def _blas() -> ThreadpoolController:
    return ThreadpoolController().select(user_api="blas")


@contextlib.contextmanager
def thread_pool() -> Iterator[ThreadPoolExecutor]:
    """A thread for each core, with BLAS on one thread in each. Its own would spin while they wait."""
    with contextlib.ExitStack() as stack:
        # The limit is the whole process's. Of two encodings at once, only the first sets it back.
        if any(library["num_threads"] > 1 for library in _blas().info()):
            stack.enter_context(_blas().limit(limits=1))
        pool = ThreadPoolExecutor(cores(), "wvstudio-encoder")
        stack.callback(pool.shutdown, cancel_futures=True)
        yield pool
