"""Lays out memory for the kernels of CBOW and its kin, and runs them on several threads."""

from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np

from wvstudio.common import Array, usable_threads
from wvstudio.models.word2vec import ordered_kernels, subword_kernels
from wvstudio.models.word2vec.examples import BLOCK, SPACING, Sampler
from wvstudio.models.word2vec.output_layers import Hierarchical, NegativeSampling, OutputLayer
from wvstudio.models.word2vec.simd_kernels import BYTES, ROWS, WIDTH
from wvstudio.models.word2vec.step_kernels import Scratch, Shared
from wvstudio.models.word2vec.subwords import PartTable
from wvstudio.models.word2vec.window_kernels import train
from wvstudio.settings import Training
from wvstudio.text.vocabulary import FIRST_WORD

_LINE_FLOATS = 16  # a cache line
_HOT_ROWS = 64  # the top of the Huffman tree, whose rows come last
_WORDS_A_TURN = 1000  # what a thread takes at once


def _round_up(number: int, unit: int) -> int:
    return -(-number // unit) * unit


def aligned(rows: int, width: int) -> Array:
    """Zeros, with every row starting a cache line."""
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
    extra_inputs = 0  # input rows besides the ordinary words'
    places: Array  # the vectors d, for a model that has them

    def __init__(
        self, settings: Training, sampler: Sampler, layer: OutputLayer, *, averages: bool
    ) -> None:
        self.threads = usable_threads(settings.threads)
        dim = settings.dim
        words = len(layer.counts)
        inputs = aligned(self.extra_inputs + words, dim)
        outputs = aligned(words, dim)
        self.inputs = inputs[:, :dim]
        self.outputs = outputs[:, :dim]
        starts = np.zeros(1, np.int64)
        steps = np.zeros(1, np.int32)
        longest = sampler.negatives + 1
        hot = 0
        if isinstance(layer, Hierarchical):
            hot = _HOT_ROWS if self.threads > 1 and words > 16 * _HOT_ROWS else 0
            rows, signs = layer.paths
            starts = np.r_[0, np.cumsum(np.count_nonzero(signs, axis=1))]
            steps = (2 * rows + (signs > 0))[signs != 0].astype(np.int32)
            longest = rows.shape[1]
        self._shared = Shared(
            inputs=inputs.ctypes.data,
            outputs=outputs.ctypes.data,
            stride=inputs.strides[0],
            size=_round_up(4 * dim, BYTES),
            averages=averages,
            window=sampler.window,
            negatives=sampler.negatives,
            sharing=sampler.sharing,
            thresholds=sampler.thresholds,
            noise_table=sampler.noise_table,
            path_starts=starts,
            path_steps=steps,
            first_hot=words - hot,
            hot_bytes=hot * inputs.strides[0],
            hot_weight=1 / self.threads,
        )
        self._memory: list[Array] = []  # keeps alive what the kernel knows only by address
        self._scratch = [
            self._new_scratch(dim, _round_up(longest, ROWS)) for _ in range(self.threads)
        ]
        self._pool = ThreadPoolExecutor(max(1, self.threads - 1), "wvstudio-kernel")

    def _new_scratch(self, dim: int, outputs: int) -> Scratch:
        def address(rows: int, width: int) -> int:
            self._memory.append(aligned(rows, width))
            return int(self._memory[-1].ctypes.data)

        context = 2 * self._shared.window + 1
        kept = BLOCK + 2 * context + 4  # with room to look ahead
        slots = kept * outputs + WIDTH
        margins = context * outputs + WIDTH
        return Scratch(
            places=np.zeros(kept, np.int64),
            words=np.zeros(kept, np.int64),
            widths=np.zeros(kept, np.int64),
            firsts=np.zeros(kept, np.int64),
            rows=np.zeros(slots, np.int64),
            signs=np.zeros(slots, np.float32),
            context=np.zeros(context + _LINE_FLOATS, np.int64),
            noise=np.zeros(slots, np.int64),
            noise_starts=np.zeros(kept, np.int64),
            latest=np.zeros((SPACING + _LINE_FLOATS, 2), np.int64),
            hot=address(2 * _HOT_ROWS, dim),
            errors=address(1, margins),
            error_signs=address(1, margins),
            copies=address(context, dim),  # one row spare: skip-gram reads past the last
            mean=address(1, dim),
            change=address(1, dim),
            padding=address(1, dim),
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
        share = max(1, len(blocks) * _WORDS_A_TURN // max(words, _WORDS_A_TURN))
        job = (_read_only(tokens), blocks, counter.ctypes.data, share, span, key, schedule)
        threads = min(self.threads, 1 + words // _WORDS_A_TURN)
        helpers = [self._pool.submit(self._train, thread, *job) for thread in range(1, threads)]
        try:
            results = [self._train(0, *job)]
        finally:  # `counter` must outlive every thread
            results_of_helpers = [helper.result() for helper in helpers]
        losses, terms = zip(*results, *results_of_helpers, strict=True)
        return sum(losses), sum(terms)

    def _train(self, thread: int, *job: Any) -> tuple[float, int]:
        return train(self._shared, self._scratch[thread], *job)

    def warm_up(self) -> None:
        """Runs the kernel on no text at all."""
        self.run(np.zeros(1, np.int32), np.zeros((0, 5), np.int64), (0, 0), 0, (0.0, 0.0, 0.0))

    def close(self) -> None:
        self._pool.shutdown()


class OrderedEngine(Engine):
    extra_inputs = FIRST_WORD

    def __init__(
        self, settings: Training, sampler: Sampler, layer: OutputLayer, place_pace: float
    ) -> None:
        super().__init__(settings, sampler, layer, averages=True)
        shape = (2 * sampler.window, settings.dim)
        shared = aligned(*shape)
        self.places = shared[:, : settings.dim]
        self._place_vectors = []
        for _ in range(self.threads):
            own = aligned(*shape) if self.threads > 1 else shared
            taken = aligned(*shape)
            self._memory += [own, taken]
            addresses = (shared.ctypes.data, own.ctypes.data, taken.ctypes.data)
            self._place_vectors.append(ordered_kernels.PlaceVectors(*addresses, place_pace))

    def _train(self, thread: int, *job: Any) -> tuple[float, int]:
        d = self._place_vectors[thread]
        return ordered_kernels.train(self._shared, self._scratch[thread], d, *job)


class SubwordEngine(Engine):
    def __init__(
        self,
        settings: Training,
        sampler: Sampler,
        layer: OutputLayer,
        table: PartTable,
        *,
        averages: bool,
    ) -> None:
        self.extra_inputs = table.count - len(layer.counts)
        super().__init__(settings, sampler, layer, averages=averages)
        addresses = self._shared.inputs + table.rows * self._shared.stride
        self._parts = subword_kernels.Parts(table.starts, addresses)

    def _train(self, thread: int, *job: Any) -> tuple[float, int]:
        return subword_kernels.train(self._shared, self._scratch[thread], self._parts, *job)


def warm_up(*, subwords: bool) -> None:
    """Compiles the kernels, or loads them from the cache. One version of each serves every setting."""
    counts = np.ones(1)
    settings = Training(dim=1, threads=1)
    given = (settings, Sampler(counts, 1, 0, 1), NegativeSampling(counts))
    engines = [OrderedEngine(*given, place_pace=0.0), Engine(*given, averages=True)]
    if subwords:
        engines.append(SubwordEngine(*given, PartTable(["a"]), averages=True))
    for engine in engines:
        engine.warm_up()
        engine.close()
