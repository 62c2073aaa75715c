"""Loads in the background what later work needs: the kernels, and the analyses' code.

The kernels compile in another process, where that cannot stall the window.
"""

import contextlib
import importlib
import threading

from wvstudio.errors import StudioError
from wvstudio.gui.state.tasks import Task
from wvstudio.models import catalogue

ready = threading.Event()
_ready_for_subwords = threading.Event()  # few need that kernel, so it waits until it is wanted
_compiling = threading.Lock()


def import_analyses(_task: Task) -> None:
    """The bulk of what the tabs out of sight import."""
    for name in ("reports.page", "storage.lessons.reading", "gui.state.lesson"):
        importlib.import_module(f"wvstudio.{name}")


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
