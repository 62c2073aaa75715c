"""Where repeats and sweeps run: local processes, or a Dask cluster.

Both are a `concurrent.futures` executor whose functions get the corpus as their first argument.
The corpus travels to each worker once.
"""

import logging
import pickle
import queue
import warnings
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Executor, Future, ThreadPoolExecutor, wait
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from wvstudio.common import Progress, core_count
from wvstudio.errors import StudioError
from wvstudio.i18n import tr
from wvstudio.text.corpus import Corpus
from wvstudio.workers import Worker, WorkerLostError

_TRIES = 3  # for a job whose worker process dies
_CONNECT_SECONDS = 10
_POLL_SECONDS = 0.05  # between reports of progress, at which the user can cancel
_corpus: Corpus | None = None  # in a local worker


@dataclass(frozen=True)
class ExecutorConfig:
    jobs: int | None = None  # the most local processes; None for as many as the cores allow
    scheduler: str | None = None  # a Dask scheduler's address, to use a cluster instead


def _keep_corpus(corpus: Corpus) -> None:
    global _corpus
    _corpus = corpus


def _with_corpus(function: Callable[..., Any], *arguments: Any) -> Any:
    return function(_corpus, *arguments)


class _CancelledError(Exception):
    pass


class LocalExecutor(Executor):
    """Runs `slots` jobs at a time. Each has a thread here, which waits for a worker process.

    Unlike in a process pool, a worker that dies costs only the job that it had.
    """

    def __init__(self, corpus: Corpus, slots: int) -> None:
        self._corpus = corpus
        self._closing = False
        self._threads = ThreadPoolExecutor(slots, "wvstudio-job")
        self._idle: queue.SimpleQueue[Worker] = queue.SimpleQueue()

    def submit(self, function: Callable[..., Any], /, *arguments: Any) -> Future[Any]:  # type: ignore[override]
        return self._threads.submit(self._run, function, arguments, _TRIES)

    def _stop_if_closing(self) -> None:
        if self._closing:
            raise _CancelledError

    def _run(self, function: Callable[..., Any], arguments: tuple[Any, ...], tries: int) -> Any:
        try:
            worker = self._idle.get_nowait()
            fresh = False
        except queue.Empty:
            worker = Worker()
            fresh = True
        try:
            if fresh:
                worker.call(_keep_corpus, self._corpus, check=self._stop_if_closing)
            result = worker.call(_with_corpus, function, *arguments, check=self._stop_if_closing)
        except BaseException as error:
            worker.close()
            if isinstance(error, WorkerLostError) and tries > 1:
                return self._run(function, arguments, tries - 1)
            raise
        self._idle.put(worker)
        return result

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        self._closing = cancel_futures
        self._threads.shutdown(cancel_futures=cancel_futures)
        while not self._idle.empty():
            self._idle.get().close()


class DaskExecutor(Executor):
    """Dask itself gives a lost worker's job to another."""

    def __init__(self, corpus: Corpus, address: str) -> None:
        try:
            import distributed
        except ImportError:
            raise StudioError(
                tr(
                    "A cluster needs Dask. Install wvstudio with its “cluster” extra, or leave the address out."
                )
            ) from None
        logging.getLogger("distributed").setLevel(logging.ERROR)
        self._client: Any = None
        try:
            self._client = distributed.Client(
                address, timeout=_CONNECT_SECONDS, set_as_default=False
            )
            self._client.wait_for_workers(1, timeout=3 * _CONNECT_SECONDS)
            # As a task, which the scheduler can run again. Scattered data would go with its worker.
            with warnings.catch_warnings(action="ignore"):  # Dask finds so large a task unusual
                self._corpus = self._client.submit(pickle.loads, pickle.dumps(corpus), pure=False)
        except (OSError, ValueError, TimeoutError):
            if self._client:
                self._client.close()
            raise StudioError(
                tr(
                    "No Dask scheduler with a worker answers at {address}. "
                    "Start “dask scheduler” and “dask worker”, and check the address.",
                    address=address,
                )
            ) from None
        self._executor = self._client.get_executor(pure=False)

    def submit(self, function: Callable[..., Any], /, *arguments: Any) -> Future[Any]:  # type: ignore[override]
        future: Future[Any] = self._executor.submit(function, self._corpus, *arguments)
        return future

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        self._executor.shutdown(wait=False)
        self._client.close()


def run_jobs(
    corpus: Corpus,
    function: Callable[[Corpus, Any], Any],
    jobs: Sequence[Any],
    config: ExecutorConfig,
    progress: Progress,
    threads: int = 1,
) -> Iterator[tuple[int, Any]]:
    """Each job's number and result, as it finishes. A job uses up to `threads` cores."""
    # Jobs need only the word ids, so the original text is not sent to the workers.
    without_text = replace(corpus, text=np.empty(0, np.uint8))
    executor: DaskExecutor | LocalExecutor
    if config.scheduler:
        executor = DaskExecutor(without_text, config.scheduler)
    else:
        room = max(1, core_count() // threads)
        executor = LocalExecutor(without_text, min(config.jobs or room, room))
    try:
        pending = {executor.submit(function, job): number for number, job in enumerate(jobs)}
        while pending:
            progress(1 - len(pending) / len(jobs))
            for future in wait(pending, _POLL_SECONDS, FIRST_COMPLETED).done:
                yield pending.pop(future), _result(future, config)
    finally:
        executor.shutdown(cancel_futures=True)


def _result(future: Future[Any], config: ExecutorConfig) -> Any:
    try:
        return future.result()
    except Exception as error:
        if isinstance(error, StudioError) or not config.scheduler:
            raise
        raise StudioError(
            tr(
                "The cluster could not finish a run ({cause}). Check that its workers are up, "
                "with this version of wvstudio installed.",
                cause=repr(error),
            )
        ) from error
