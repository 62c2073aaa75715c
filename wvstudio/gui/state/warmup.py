"""Compiles the kernels in another process, where it cannot stall the window, and then loads them."""

import contextlib
import threading

import numpy as np

from wvstudio.common import has_numba
from wvstudio.errors import StudioError
from wvstudio.gui.state.tasks import Task
from wvstudio.models import catalogue

ready = threading.Event()
_compiling = threading.Lock()


def _load_kernels() -> None:
    catalogue.warm_up()
    if has_numba():
        from wvstudio.storage.vectors.digit_kernels import format_rows

        format_rows(np.zeros((1, 1), np.float32), 32)


def warm_up(task: Task) -> None:
    """Returns once the kernels are ready, whoever compiled them."""
    while not _compiling.acquire(timeout=0.03):
        task.check()
    try:
        if not ready.is_set():
            with contextlib.suppress(
                StudioError
            ):  # without a worker they compile here, more slowly
                task.in_process(_load_kernels)
            _load_kernels()
            ready.set()
    finally:
        _compiling.release()
