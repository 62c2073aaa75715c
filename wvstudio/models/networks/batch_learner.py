"""What all neural networks share: an epoch as batches, which threads take in turn."""

from abc import abstractmethod
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from typing import Any

import numpy as np

from wvstudio.common import Array
from wvstudio.models.model import Learner

# With smaller batches Python's lock is the limit, and more threads gain nothing.
THREADED_BATCH = 128


def dropout_factors(generator: np.random.Generator, share: float, rows: int, width: int) -> Array:
    """For each unit: 0 if it is dropped, and otherwise 1 / the share kept."""
    dropped = round(256 * share)  # a random byte below this drops a unit
    size = rows * width
    random_bytes = generator.bit_generator.random_raw(size // 8 + 1).view(np.uint8)[:size]
    factors = (random_bytes >= dropped).astype(np.float32).reshape(rows, width)
    factors *= 256 / (256 - dropped)
    return factors


class BatchLearner(Learner):
    @abstractmethod
    def epoch_order(self, epoch: int) -> Any:
        """The epoch's shuffle, for `train_batch`."""

    @abstractmethod
    def train_batch(self, epoch: int, first: int, stop: int, order: Any) -> tuple[float, int]:
        """One step, from position `first`. Returns the summed loss and the number of its terms."""

    def take_batches_in_parallel(self, threads: int) -> None:
        """A batch for each thread beats sharing out each matrix product."""
        self.parallel_batches = threads
        self.blas_threads = 1

    def load_kernels(self) -> None:
        if self.is_compiled(self.settings):
            from wvstudio.models.networks import optimizer_kernels

            optimizer_kernels.warm_up()

    @cached_property
    def _pool(self) -> ThreadPoolExecutor:
        return ThreadPoolExecutor(max(1, self.parallel_batches - 1), "wvstudio-network")

    def learn(self, epoch: int, start: int, stop: int) -> tuple[float, int]:
        """Threads take the batches in turn, and update the weights without locks."""
        batches = range(start, stop, self.batch)
        order = self.epoch_order(epoch)
        firsts = iter(batches)  # one iterator for all threads; taking from it is atomic

        def work() -> list[tuple[float, int]]:
            with np.errstate(all="ignore"):
                return [self.train_batch(epoch, first, stop, order) for first in firsts]

        helpers = min(self.parallel_batches, len(batches)) - 1
        futures = [self._pool.submit(work) for _ in range(helpers)]
        steps = work() + [step for future in futures for step in future.result()]
        return sum(loss for loss, _ in steps), sum(terms for _, terms in steps)

    def close(self) -> None:
        self._pool.shutdown()
