"""Loads the kernels. They compile in another process, where that cannot stall the window."""

import contextlib
import threading

from wvstudio.errors import StudioError
from wvstudio.gui.state.tasks import Task
from wvstudio.models import catalogue
from wvstudio.settings import Training

ready = threading.Event()
_ready_for_subwords = threading.Event()  # few need that kernel, so it waits until it is wanted
_compiling = threading.Lock()


def warm_up_for(task: Task, settings: Training) -> None:
    if catalogue.needs_kernels(settings):
        warm_up(task, subwords=bool(settings.subwords))


def warm_up(task: Task, *, subwords: bool = False) -> None:
    """Returns once the kernels are ready, whoever compiled them."""
    wanted = _ready_for_subwords if subwords else ready
    while not _compiling.acquire(timeout=0.03):
        task.check()
    try:
        if not wanted.is_set():
            # Without a worker they compile here, more slowly.
            with contextlib.suppress(StudioError):
                task.in_process(catalogue.warm_up, subwords)
            catalogue.warm_up(subwords)
            ready.set()
            wanted.set()
    finally:
        _compiling.release()
