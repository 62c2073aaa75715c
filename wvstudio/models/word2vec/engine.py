"""Lays out memory for the kernels of CBOW and its kin, and runs them on several threads."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np

from wvstudio.common import Array, usable_threads
from wvstudio.models.word2vec.examples import BLOCK, SPACING, Sampler
from wvstudio.models.word2vec.output_layers import Hierarchical, NegativeSampling, OutputLayer
from wvstudio.models.word2vec.simd_kernels import BYTES, ROWS, WIDTH
from wvstudio.models.word2vec.step_kernels import Scratch, Shared, ThreadCopy
from wvstudio.models.word2vec.subwords import SubwordTable
from wvstudio.models.word2vec.window_kernels import PositionWeights, Subwords, train
from wvstudio.settings import Training

_LINE_FLOATS = 16  # a cache line
# Each thread has its own copy of the top of the Huffman tree, whose rows come last. Copies of the
# commonest words' rows too would be about a tenth faster, but cost 0.007 of word similarity.
_HOT_ROWS = 64
_WORDS_PER_TASK = 1000  # what a thread takes at once


def _round_up(number: int, unit: int) -> int:
    return -(-number // unit) * unit


def aligned(rows: int, width: int) -> Array:
    """Zeros, with every row starting a cache line. In 16 bits, training is 10 to 30% slower."""
    width = _round_up(width, _LINE_FLOATS)
    memory = np.zeros(rows * width + _LINE_FLOATS, np.float32)
    skip = -memory.ctypes.data // 4 % _LINE_FLOATS
    return memory[skip : skip + rows * width].reshape(rows, width)


def _read_only(array: Array) -> Array:
    """Numba compiles once for writable arrays and once for the rest, so always give it one kind."""
    view = np.ascontiguousarray(array).view()
    view.flags.writeable = False
    return view


class Engine:
    def __init__(
        self, settings: Training, sampler: Sampler, layer: OutputLayer, rows: int, averages: bool
    ) -> None:
        """`rows` is the number of input vectors."""
        self.threads = usable_threads(settings.threads)
        dim = settings.dim
        words = len(layer.counts)
        inputs = aligned(rows, dim)
        outputs = aligned(words, dim)
        self.inputs = inputs[:, :dim]
        self.outputs = outputs[:, :dim]
        starts = np.zeros(1, np.int64)
        steps = np.zeros(1, np.int32)
        longest = sampler.negatives + 1
        hot = 0
        if isinstance(layer, Hierarchical):
            hot = _HOT_ROWS if self.threads > 1 and words > 16 * _HOT_ROWS else 0
            nodes, signs = layer.paths
            starts = np.r_[0, np.cumsum(np.count_nonzero(signs, axis=1))]
            steps = (2 * nodes + (signs > 0))[signs != 0].astype(np.int32)
            longest = nodes.shape[1]
        self._shared = Shared(
            inputs=inputs.ctypes.data,
            outputs=outputs.ctypes.data,
            stride=inputs.strides[0],
            size=_round_up(4 * dim, BYTES),
            averages=averages,
            window=sampler.window,
            negatives=sampler.negatives,
            noise_sharing=sampler.noise_sharing,
            spacing_bits=sampler.spacing.bit_length() - 1,
            thresholds=sampler.thresholds,
            noise_table=sampler.noise_table,
            path_starts=starts,
            path_steps=steps,
            first_hot=words - hot,
        )
        self._memory: list[Array] = []  # keeps alive what the kernel knows only by address
        self._scratch = [
            self._new_scratch(dim, _round_up(longest, ROWS), hot_rows)
            for hot_rows in self._thread_copies(outputs[words - hot :], 1 / self.threads)
        ]
        self._position_weights: list[PositionWeights | None] = [None] * self.threads
        self._subwords: Subwords | None = None
        self._pool = ThreadPoolExecutor(max(1, self.threads - 1), "wvstudio-kernel")

    def use_position_weights(self, rate_scale: float) -> Array:
        """Turns to ordered CBOW's step, and returns the vectors d that it trains."""
        dim = self.inputs.shape[1]
        d = aligned(2 * self._shared.window, dim)
        copies = self._thread_copies(d, 1.0)
        self._position_weights = [PositionWeights(rows, rate_scale) for rows in copies]
        return d[:, :dim]

    def use_subwords(self, table: SubwordTable) -> None:
        """Turns to the step in which a word's vector is the mean of several input rows."""
        addresses = self._shared.inputs + table.rows * self._shared.stride
        self._subwords = Subwords(table.starts, addresses)

    def _allocate(self, rows: int, width: int) -> int:
        self._memory.append(aligned(rows, width))
        return int(self._memory[-1].ctypes.data)

    def _thread_copies(self, rows: Array, weight: float) -> list[ThreadCopy]:
        shared = rows.ctypes.data
        if self.threads == 1:
            return [ThreadCopy(shared, shared, shared, 0, weight)]
        allocate = partial(self._allocate, *rows.shape)
        return [
            ThreadCopy(shared, allocate(), allocate(), rows.nbytes, weight)
            for _ in range(self.threads)
        ]

    def _new_scratch(self, dim: int, outputs: int, hot: ThreadCopy) -> Scratch:
        context = 2 * self._shared.window + 1
        kept = BLOCK + 2 * context + 4  # with room to look ahead
        slots = kept * outputs + WIDTH
        margins = context * outputs + WIDTH
        return Scratch(
            indices=np.zeros(kept, np.int64),
            words=np.zeros(kept, np.int64),
            widths=np.zeros(kept, np.int64),
            firsts=np.zeros(kept, np.int64),
            rows=np.zeros(slots, np.int64),
            signs=np.zeros(slots, np.float32),
            context=np.zeros(context + _LINE_FLOATS, np.int64),
            noise=np.zeros(slots, np.int64),
            noise_starts=np.zeros(kept, np.int64),
            latest=np.zeros((SPACING + _LINE_FLOATS, 2), np.int64),
            hot=hot,
            errors=self._allocate(1, margins),
            error_signs=self._allocate(1, margins),
            copies=self._allocate(context, dim),  # one row spare: skip-gram reads past the last
            mean=self._allocate(1, dim),
            change=self._allocate(1, dim),
            padding=self._allocate(1, dim),
        )

    def run(
        self,
        tokens: Array,
        blocks: Array,
        span: tuple[int, int],
        key: int,
        schedule: tuple[float, float, float],
    ) -> tuple[float, int]:
        """The summed loss and its number of terms. A learning rate of 0 only measures."""
        counter = np.zeros(1, np.int64)
        words = span[1] - span[0]
        share = max(1, len(blocks) * _WORDS_PER_TASK // max(words, _WORDS_PER_TASK))
        job = (_read_only(tokens), blocks, counter.ctypes.data, share, span, key, schedule)

        def work(thread: int) -> tuple[float, int]:
            d = self._position_weights[thread]
            return train(self._shared, self._scratch[thread], d, self._subwords, *job)

        threads = min(self.threads, 1 + words // _WORDS_PER_TASK)
        futures = [self._pool.submit(work, thread) for thread in range(1, threads)]
        try:
            results = [work(0)]
        finally:  # `counter` must outlive every thread
            other_results = [future.result() for future in futures]
        losses, terms = zip(*results, *other_results, strict=True)
        return sum(losses), sum(terms)

    def warm_up(self) -> None:
        """Runs the kernel on no text at all."""
        self.run(np.zeros(1, np.int32), np.zeros((0, 5), np.int64), (0, 0), 0, (0.0, 0.0, 0.0))

    def close(self) -> None:
        self._pool.shutdown()


def warm_up(*, subwords: bool) -> None:
    """Compiles the kernels, or loads them from the cache. They serve every setting."""
    counts = np.ones(1)
    given = (Training(dim=1, threads=1), Sampler(counts, 1, 0, 1), NegativeSampling(counts))
    engines = [Engine(*given, rows=1, averages=True) for _ in range(3 if subwords else 2)]
    engines[1].use_position_weights(0.0)
    if subwords:
        engines[2].use_subwords(SubwordTable(["a"]))
    for engine in engines:
        engine.warm_up()
        engine.close()
