"""The least time in which this machine could do the kernel's work, and our share of that speed.

The kernel's arithmetic and its stores each take a least time at the processor's peak rates. They can
overlap, so the bound is the longer of the two. The rows that a core's own cache cannot be holding
must also be fetched. That has no such peak, so the best of several bare loops stands in for one.
"""

import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
from harness import show
from numba import njit

from wvstudio.models.word2vec import simd_kernels as simd
from wvstudio.models.word2vec.engine import aligned
from wvstudio.models.word2vec.examples import block_table
from wvstudio.models.word2vec.simd_kernels import BYTES, ROWS, WIDTH
from wvstudio.settings import Reading, Training
from wvstudio.text.reading.building import read_corpus
from wvstudio.training.loop import Trainer

AHEAD = (2, 6, 16, 40)  # rows
SAMPLED_BLOCKS = 4000


@njit(nogil=True)
def multiply_and_add(memory, times):
    """Twelve chains that do not wait for each other."""
    factor = simd.load(memory)
    first = simd.spread(memory)
    second = simd.spread(memory + BYTES)
    for _ in range(times // (2 * ROWS)):
        first = first * factor + factor
        second = second * factor + factor
    simd.store(memory, simd.add_rows(simd.add_rows(factor, first), second))


@njit(nogil=True)
def store_in_cache(memory, times):
    for turn in range(times // 64):
        values = simd.zeros() + turn
        for at in range(0, 64 * BYTES, BYTES):
            simd.store(memory + at, values)


@njit(nogil=True)
def update_rows(rows, size, ahead):
    for place in range(len(rows) - ahead):
        for at in range(0, size, BYTES):
            simd.prefetch(rows[place + ahead] + at)
            simd.store(rows[place] + at, simd.load(rows[place] + at) + 1e-9)


def _least_seconds(function, jobs):
    """With every thread at work, as in training."""
    times = []
    with ThreadPoolExecutor(len(jobs)) as pool:
        for _ in range(6):
            started = time.perf_counter()
            list(pool.map(lambda job: function(*job), jobs))
            times.append(time.perf_counter() - started)
    return min(times)


def _peak(function, threads, times=200_000_000):
    """Vector operations a second."""
    memory = aligned(threads, 128 * WIDTH)
    return threads * times / _least_seconds(function, [(row.ctypes.data, times) for row in memory])


def _own_cache_bytes():
    size = Path("/sys/devices/system/cpu/cpu0/cache/index2/size")
    return 1024 * int(size.read_text().strip("K\n")) if size.exists() else 2 << 20


def _cold_rows(model, blocks):
    """The addresses of each block's distinct rows, less the commonest, which a cache could keep."""
    inputs, outputs = model.weights["input"], model.weights["output"]
    stride = inputs.strides[0]
    by_block = []
    for block in blocks:
        windows = model.sampler.windows(model.text.tokens, block[None], key=1)
        read = inputs.ctypes.data + stride * windows.centres.astype(np.int64)
        scored = np.r_[windows.centres, windows.noise.ravel()].astype(np.int64)
        by_block.append(np.unique(np.r_[read, outputs.ctypes.data + stride * scored]))
    shuffle = np.random.default_rng(0).permutation
    rows = np.concatenate([shuffle(each) for each in by_block])
    distinct, uses = np.unique(rows, return_counts=True)
    hot = distinct[np.argsort(-uses)[: _own_cache_bytes() // stride]]
    return rows[~np.isin(rows, hot)]


def _operations(model, windows):
    """Arithmetic and stores, for one register's width of the rows."""
    contexts = np.count_nonzero(windows.contexts >= 0)
    outputs = 1 + model.settings.negatives
    predictions = len(windows) if model.averages else contexts
    # Each output row is in three products: the score, the input's gradient, and its own.
    arithmetic = 3 * outputs * predictions + (2 * contexts if model.averages else 0)
    return arithmetic, outputs * len(windows) + contexts


def limit(bench):
    reading = Reading(tokenizer="whitespace", sentences="lines", min_count=5, heldout=0)
    corpus = read_corpus([bench.unpacked("wiki8.txt")], reading)
    peaks = [_peak(each, bench.threads) for each in (multiply_and_add, store_in_cache)]
    show(f"peak multiply-adds of {WIDTH} numbers, a nanosecond", peaks[0] / 1e9)
    show(f"peak stores of {WIDTH} numbers, a nanosecond", peaks[1] / 1e9)
    for name in bench.models:
        for dim in (100, 300):
            settings = Training(
                model=name, dim=dim, window=5, subsample=1e-3, epochs=1, threads=bench.threads
            )
            _share_of_bound(bench, corpus, settings, peaks)


def _share_of_bound(bench, corpus, settings, peaks):
    trainers = [Trainer(corpus, settings, "") for _ in range(bench.repeats)]
    ours = [trainer.run_to_end().seconds / corpus.training.words for trainer in trainers]
    model = trainers[-1].model
    blocks = block_table(model.text, settings.window)
    blocks = np.random.default_rng(0).permutation(blocks)[:SAMPLED_BLOCKS]
    words = np.sum(blocks[:, 1] - blocks[:, 0])
    registers = settings.dim / WIDTH  # padding is no necessary work
    arithmetic, stores = _operations(model, model.sampler.windows(model.text.tokens, blocks, 1))
    cold = np.array_split(_cold_rows(model, blocks), bench.threads)
    least = {
        "arithmetic": registers * arithmetic / peaks[0],
        "stores": registers * stores / peaks[1],
        "fetching": min(
            _least_seconds(update_rows, [(each, 4 * settings.dim, ahead) for each in cold])
            for ahead in AHEAD
        ),
    }
    label = f"{settings.model}, {settings.dim} dimensions"
    for part, seconds in least.items():
        show(f"{label}: {part} alone, ns a word", 1e9 * seconds / words)
    show(f"{label}: ours, ns a word", [1e9 * each for each in ours])
    bound = max(least["arithmetic"], least["stores"]) / words
    show(f"{label}: share of the bound", [bound / each for each in ours])
    show(f"{label}: share of bare fetching", [least["fetching"] / words / each for each in ours])
