"""What CBOW and skip-gram share: input and output vectors, windows, and corrected answers."""

import math
from abc import abstractmethod
from collections.abc import Generator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any, ClassVar

import numpy as np

from wvstudio.common import Array, has_numba
from wvstudio.errors import NoAnswerError
from wvstudio.i18n import tr
from wvstudio.models.blanks import Blanks
from wvstudio.models.calibration import TAUS, Calibration, loss_by_tau, tempered
from wvstudio.models.model import Example, Learner
from wvstudio.models.noise import noise_distribution
from wvstudio.models.predictor import Cloze, Predictor
from wvstudio.models.weights import ANY, Shapes, softmax
from wvstudio.models.word2vec.examples import (
    Sampler,
    Windows,
    block_table,
    blocks_between,
    keep_probabilities,
    with_positions,
)
from wvstudio.models.word2vec.output_layers import LAYERS, OutputLayer
from wvstudio.models.word2vec.subwords import SubwordTable
from wvstudio.settings import Training
from wvstudio.text.passages import Passages
from wvstudio.text.vocabulary import FIRST_WORD

_FEWEST_BLANKS = 30  # to calibrate on
_EVEN_NOISE_WORDS = 200  # about; enough to give a toy vocabulary's words their shares
_MOST_SOFTMAX_STEPS = 30_000  # by default; that many take some seconds


def shapes(settings: Training, size: int) -> Shapes:
    rows = size - FIRST_WORD
    matrix = (rows, settings.dim)
    usual: Shapes = {"input": matrix, "output": matrix, "counts": (rows,)}
    return usual | {"parts": (ANY, settings.dim)} if settings.subwords else usual


class WindowModel(Learner):
    averages: ClassVar[bool]  # whether the context predicts as one mean, or word by word
    has_kernel: ClassVar[bool] = False  # whether the compiled kernel takes this very class's step
    first_input: ClassVar[int] = FIRST_WORD  # the lowest id that has an input vector
    sampler_class: ClassVar[type[Sampler]] = Sampler
    demo_learning_rate_scale = 6.0
    start_epochs = 0.25  # the longer it trains, the more of the start is lost

    def __init_subclass__(cls) -> None:
        # Never inherited: a variant has a step of its own, which its parent's kernel would skip.
        cls.has_kernel = vars(cls).get("has_kernel", False)

    @classmethod
    def is_compiled(cls, settings: Training) -> bool:
        wanted = settings.engine == "auto" and settings.output_layer != "softmax"
        return cls.has_kernel and wanted and has_numba()

    @classmethod
    def unused_settings(cls, settings: Training) -> set[str]:
        return {"batch"} if cls.is_compiled(settings) else set()  # a kernel takes one at a time

    def __init__(self, settings: Training, text: Passages) -> None:
        super().__init__(settings, text)
        counts = text.counts[FIRST_WORD:]
        self.examples = text.words
        self.layer: OutputLayer = LAYERS[settings.output_layer](counts)
        negatives = settings.negatives if settings.output_layer == "negative" else 0
        self.sampler = self.sampler_class(counts, settings.window, settings.subsample, negatives)
        if settings.shared_noise:
            self.sampler.share_among_neighbours()
        self._blocks = block_table(text, settings.window)
        self._epoch: tuple[int, int, Array] | None = None
        shape = (self.input_rows(), settings.dim)
        self.kernel = None
        if self.is_compiled(settings):
            from wvstudio.models.word2vec.engine import Engine  # only here, since it needs Numba

            self.kernel = Engine(settings, self.sampler, self.layer, shape[0], self.averages)
            inputs = self.kernel.inputs
            outputs = self.kernel.outputs
            self.batch = 1
            self.blas_threads = 1
        else:
            inputs = np.zeros(shape, np.float32)
            outputs = np.zeros((len(counts), settings.dim), np.float32)
        inputs[:] = self.generator().random(shape, np.float32)
        inputs *= 2  # in place, since these can be the largest arrays in memory
        inputs -= 1
        inputs /= settings.dim
        self.weights = {"input": inputs, "output": outputs, "counts": counts}

    def input_rows(self) -> int:
        return self.text.size - self.first_input

    def start_from(self, rows: Array, vectors: Array) -> None:
        self.weights["input"][rows + FIRST_WORD - self.first_input] = vectors

    def load_kernels(self) -> None:
        if self.kernel:
            self.kernel.warm_up()

    def _terms(self, batch: Windows) -> int:
        return len(batch) if self.averages else int(np.count_nonzero(batch.contexts >= 0))

    def _order(self, epoch: int) -> tuple[int, Array]:
        """The epoch's key for draws, and its shuffled blocks."""
        if self._epoch is None or self._epoch[0] != epoch:
            generator = self.generator(epoch)
            key = int(generator.integers(2**63))
            blocks = self._blocks[generator.permutation(len(self._blocks))]
            self._epoch = (epoch, key, with_positions(blocks))
        return self._epoch[1:]

    def learn(self, epoch: int, start: int, stop: int) -> tuple[float, int]:
        key, blocks = self._order(epoch)
        blocks = blocks_between(blocks, start, stop)
        if self.kernel:
            done = epoch / self.settings.epochs
            decay = 1 / (self.settings.epochs * self.examples)
            schedule = (self.settings.learning_rate, done, decay)
            return self.kernel.run(self.text.tokens, blocks, (start, stop), key, schedule)
        windows = self.sampler.windows(self.text.tokens, blocks, key)
        firsts = range(start, stop, self.batch)
        bounds = np.searchsorted(windows.positions, [*firsts, stop])
        total = 0.0
        for first, begin, end in zip(firsts, bounds, bounds[1:], strict=False):
            if end > begin:
                loss, gradients = self.loss_and_gradients(windows[begin:end])
                self.descend(gradients, self.learning_rate_at(epoch, first))
                total += loss
        return total, self._terms(windows[bounds[0] : bounds[-1]])

    def measure(self, text: Passages) -> tuple[float, int]:
        blocks = block_table(text, self.settings.window)
        if self.kernel:
            return self.kernel.run(text.tokens, blocks, (0, text.words), 0, (0.0, 0.0, 0.0))
        windows = self.sampler.windows(text.tokens, blocks, 0)
        batches = (windows[start : start + 128] for start in range(0, len(windows), 128))
        return sum(self.loss_and_gradients(batch)[0] for batch in batches), self._terms(windows)

    @cached_property
    def _demo_sampler(self) -> Sampler:
        """It skips no word, and narrows no window."""
        window, negatives = self.sampler.window, self.sampler.negatives
        return self.sampler_class(self.weights["counts"], window, 0, negatives, shrink=False)

    def example(self, sentence: Passages, number: int, epoch: int, step: int) -> Example:
        blocks = block_table(sentence, self.settings.window)
        windows = self._demo_sampler.windows(sentence.tokens, blocks, self._order(epoch)[0])
        (chosen,) = np.flatnonzero(windows.positions == number)
        batch = self.batch_around(windows, int(chosen))
        noise = batch.noise[batch.contexts >= 0] if self.sampler.predicts_context else batch.noise
        return Example(batch, (noise.ravel() + FIRST_WORD).tolist())

    def batch_around(self, windows: Windows, chosen: int) -> Windows:
        """What is learned from one of a sentence's windows."""
        return windows[chosen : chosen + 1]

    def with_even_noise(self, batch: Windows, epoch: int, step: int) -> tuple[Windows, int]:
        if not (negatives := self.sampler.negatives):
            return batch, 1
        copies = math.ceil(_EVEN_NOISE_WORDS / negatives)
        count = copies * negatives
        quantiles = (np.arange(count) + self.generator(epoch, step).random()) / count
        bounds = np.cumsum(noise_distribution(self.weights["counts"]))[:-1]
        sets = np.searchsorted(bounds, quantiles).reshape(copies, negatives)
        copied = batch[np.tile(np.arange(len(batch)), copies)]
        noise = np.repeat(sets, batch.noise.size // negatives, axis=0).reshape(copied.noise.shape)
        return replace(copied, noise=noise), copies

    def randomise_weights(self) -> None:
        """Training starts W′ at zero and W near it, so its first steps move almost nothing."""
        generator = self.generator(0, 0)
        for name in ("parts" if self.settings.subwords else "input", "output"):
            weights = self.weights[name]
            weights[:] = generator.normal(0, self.settings.dim**-0.5, weights.shape)
        self.update_derived_weights()

    def heldout_slice(self) -> int:
        return 50_000 if self.kernel else 500

    def close(self) -> None:
        if self.kernel:
            self.kernel.close()


def _nearest_known(cloze: Cloze, window: int) -> list[int]:
    """The indices of so many known words on each side of the blank."""
    known = np.flatnonzero(cloze.ids >= FIRST_WORD)
    left = known[known < cloze.blank][-window:]
    right = known[known > cloze.blank][:window]
    return [*left.tolist(), *right.tolist()]


class WindowPredictor(Predictor):
    first = FIRST_WORD
    ignores_order = True

    @cached_property
    def layer(self) -> OutputLayer:
        return LAYERS[self.settings.output_layer](self.weights["counts"])

    @cached_property
    def log_keep(self) -> Array:
        keep = keep_probabilities(self.weights["counts"], self.settings.subsample)
        return np.log(keep).astype(np.float32)

    @property
    def is_corrected(self) -> bool:
        return self.settings.output_layer == "negative" or bool(self.log_keep.any())

    def after_step(self) -> Predictor:
        fresh = super().after_step()
        # These depend on the counts alone.
        vars(fresh).update(layer=self.layer, log_keep=self.log_keep)
        return fresh

    def corrected(self, h: Array, words: Array | slice = slice(None)) -> Array:
        """log of exp(score) × q(w) / keep(w), which is P(w | h) up to a factor."""
        scores = self.layer.scores(self.weights["output"], h, words)
        return scores + (self.layer.log_noise[words] - self.log_keep[words])

    @abstractmethod
    def blank_scores(self, contexts: Array) -> Array:
        """log P(w | context) up to a constant, for rows of context words padded with -1."""

    @cached_property
    def log_unigram(self) -> Array:
        seen = np.maximum(self.weights["counts"], 1)  # a run on some documents misses words
        return np.log(seen / seen.sum()).astype(np.float32)

    @property
    def window(self) -> int:
        """For answering. Training's may be wider."""
        return self.calibration.window if self.calibration else self.settings.window

    def reads(self, cloze: Cloze) -> list[int]:
        return _nearest_known(cloze, self.window)

    def context(self, cloze: Cloze) -> Array:
        if not (indices := self.reads(cloze)):
            raise NoAnswerError(
                tr(
                    "No known word stands beside the blank, so this model has no context to read. Add one."
                )
            )
        return cloze.ids[indices] - FIRST_WORD

    def contexts(self, clozes: Sequence[Cloze], window: int) -> Array:
        """A row for each blank, as `blank_scores` takes them."""
        contexts = np.full((len(clozes), 2 * window), -1)
        for row, cloze in zip(contexts, clozes, strict=True):
            indices = _nearest_known(cloze, window)
            row[: len(indices)] = cloze.ids[indices] - FIRST_WORD
        return contexts

    def _answers(self, contexts: Array) -> Array:
        scores = self.blank_scores(contexts)
        if self.calibration:
            scores = tempered(scores, self.log_unigram, self.calibration.tau)
        return softmax(scores)

    def answer(self, cloze: Cloze) -> Array:
        return self._answers(self.context(cloze)[None])[0]

    def ordinary_answers(self, clozes: Sequence[Cloze]) -> Array:
        """All in one matrix product, which is several times faster."""
        if not all(self.reads(cloze) for cloze in clozes):
            return super().ordinary_answers(clozes)
        return self._answers(self.contexts(clozes, self.window))

    def calibrate(
        self, text: Passages, blanks: int, *, keep_window: bool
    ) -> Generator[None, None, Calibration | None]:
        sample = Blanks.spread(text, blanks)
        if len(sample) < _FEWEST_BLANKS:
            return None
        yield from self.preparing()
        batches = list(sample.batches())
        widest = self.settings.window
        # Ordered CBOW has learned weights for each position, and needs them all.
        narrower = [1, 2, 3, 5, 8] if self.ignores_order and not keep_window else []
        best = None
        lowest = math.inf
        for window in [*(each for each in narrower if each < widest), widest]:
            losses = np.zeros(len(TAUS))
            for clozes, true in batches:
                scores = self.blank_scores(self.contexts(clozes, window))
                is_seen = self.weights["counts"][true] > 0  # no τ helps with the others
                losses += loss_by_tau(scores[is_seen], self.log_unigram, true[is_seen])
                yield
            if not losses.any() or not losses.min() < lowest:
                break  # still wider windows would only add noise
            lowest = losses.min()
            best = Calibration(window, float(TAUS[losses.argmin()]))
        return best

    def remarks(self, cloze: Cloze) -> list[str]:
        remarks = [tr("It ignores word order.")] if self.ignores_order else []
        if self.is_corrected:
            remarks.append(tr("An estimate, corrected for sampling."))
        return remarks

    @cached_property
    def _subword_table(self) -> tuple[SubwordTable, Array]:
        """With whether each subword was trained."""
        table = SubwordTable(self.words[FIRST_WORD:])
        return table, table.trained(self.weights["counts"])

    def vector_from_subwords(self, word: str) -> Array | None:
        table, is_trained = self._subword_table
        vectors = self.weights["parts"]
        rows = [row for row in table.rows_of_unseen(word) if row < len(vectors) and is_trained[row]]
        return vectors[rows].mean(axis=0) if rows else None

    def vectors(self) -> dict[str, Array]:
        kinds = ["input"] if self.settings.output_layer == "hierarchical" else ["input", "output"]
        return {kind: self.weights[kind] for kind in kinds}  # the tree's rows are not words'


def defaults(
    given: Training, words: int, size: int, learning_rate: float, epoch_scale: float
) -> dict[str, Any]:
    """A text of N words gets about `epoch_scale` / √N epochs."""
    small = size < 150 and words < 20_000
    batch = int(np.clip(size // 4, 8, 128))
    epochs = round(epoch_scale / math.sqrt(words))
    if small and words >= 5000:  # few words, often repeated, are soon learnt
        epochs = min(epochs, _MOST_SOFTMAX_STEPS * batch // words)
    return {
        "dim": 10 if size < 50 else 50 if size < 5000 else 100,
        "window": 2 if small else 3 if words < 1_000_000 else 5,
        "output_layer": "softmax" if small else "negative",
        "epochs": int(np.clip(epochs, 5, 1000)),
        "negatives": 5,
        "subsample": 1e-3 if size >= 1000 and words >= 20_000 else 0.0,
        "learning_rate": learning_rate,
        "batch": batch,
    }


def defaults_for_vectors(
    given: Training, words: int, size: int, usual: dict[str, Any], better: dict[str, Any]
) -> dict[str, Any]:
    """On a real text, vectors gain from skipping more common words, and from many more epochs.

    `better` has a model's own choices for that. `usual` suits a toy text, or a narrow window.
    """
    values = usual | {"subwords": False}
    if given.subwords:  # a subword's row is only a share of the word, and learns more slowly
        values["learning_rate"] *= 2
    is_toy = size < 500 or words < 5000
    if is_toy or (given.window and given.window < 4):
        return values
    return values | {"dim": 50 if words < 200_000 else 100} | better


def flops(settings: Training, size: int, *, averages: bool) -> float:
    outputs = {"softmax": size, "hierarchical": math.log2(size), "negative": settings.negatives + 1}
    predictions = 1 if averages else settings.window + 1
    return 6 * (settings.dim + 20) * outputs[settings.output_layer] * predictions
