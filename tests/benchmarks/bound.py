"""The machine's limit: bare updates of random rows, and our share of that rate."""

import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from harness import show
from numba import njit

from wvstudio.models.noise import noise_distribution
from wvstudio.models.word2vec.examples import keep_probabilities
from wvstudio.models.word2vec.simd_kernels import BYTES, load, prefetch, store
from wvstudio.settings import Reading, Training
from wvstudio.text.reading.building import read_corpus
from wvstudio.training.loop import Trainer

AHEAD = 12


@njit(nogil=True)
def update(rows, size):
    for place in range(len(rows) - AHEAD):
        for at in range(0, size, 64):
            prefetch(rows[place + AHEAD] + at)
        for at in range(0, size, BYTES):
            store(rows[place] + at, load(rows[place] + at) + 1e-6)


def limit(bench):
    """The bare rows are drawn like noise words, from the very matrices that training uses."""
    reading = Reading(tokenizer="whitespace", sentences="lines", min_count=5, heldout=0)
    corpus = read_corpus([bench.unpacked("wiki8.txt")], reading)
    for model in ("cbow", "skipgram"):
        trainer = Trainer(corpus, Training(model=model, epochs=1, threads=bench.threads), "")
        seconds, weights = trainer.run_to_end().seconds, trainer.model.weights
        counts, draw = weights["counts"], np.random.default_rng(0)
        # A kept word updates 6 output rows, and on average 6 input rows in a window of 1 to 5.
        ours = 12 * float(counts @ keep_probabilities(counts, 1e-3)) / seconds
        bases, stride = (
            [weights[name].ctypes.data for name in ("input", "output")],
            weights["input"].strides[0],
        )
        rows = draw.choice(bases, 20_000_000) + stride * draw.choice(
            len(counts), 20_000_000, p=noise_distribution(counts)
        )
        update(rows[:100], 400)
        rates = []
        with ThreadPoolExecutor(bench.threads) as pool:
            for _ in range(bench.repeats):
                started = time.perf_counter()
                list(pool.map(update, np.array_split(rows, bench.threads), [400] * bench.threads))
                rates.append(len(rows) / (time.perf_counter() - started))
        show("bare row updates, millions a second", [rate / 1e6 for rate in rates])
        show(f"{model}: our share of that", [ours / rate for rate in rates])
