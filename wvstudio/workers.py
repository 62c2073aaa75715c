"""A process that runs functions, for work that would hold Python's lock or must be killable."""

import contextlib
import functools
import multiprocessing
import os
import signal
import sys
import threading
import traceback
import types
from collections.abc import Callable, Iterator
from typing import Any

from wvstudio import i18n
from wvstudio.common import Check
from wvstudio.errors import StudioError, out_of_memory
from wvstudio.i18n import tr

_to_parent: Any = None


class WorkerLostError(StudioError):
    pass


def report(value: Any) -> None:
    """From inside a worker: hands a value to the caller's `on_report`."""
    _to_parent.send(("report", value))


def _leave_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(1)


@functools.cache
def _ask_translation(template: str) -> str:
    _to_parent.send(("translate", template))
    return str(_to_parent.recv())


def _serve(pipe: Any) -> None:
    global _to_parent
    _to_parent = pipe
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    threading.Thread(target=_leave_with_parent, daemon=True).start()
    i18n.translate_with(_ask_translation)
    with contextlib.suppress(EOFError, BrokenPipeError, ConnectionResetError):
        while True:
            function, arguments = pipe.recv()
            try:
                outcome = ("result", function(*arguments))
            except StudioError as error:
                outcome = ("error", error)
            except MemoryError:
                outcome = ("error", out_of_memory())
            except Exception:
                outcome = ("error", RuntimeError(traceback.format_exc()))
            pipe.send(outcome)


_starting = threading.Lock()


@contextlib.contextmanager
def _hiding_the_script() -> Iterator[None]:
    """A spawned process first runs the program's main script again, unless it cannot see it.

    Workers need nothing from that script, and a user's own would start workers without end.
    """
    with _starting:
        script = sys.modules["__main__"]
        sys.modules["__main__"] = types.ModuleType("__main__")
        try:
            yield
        finally:
            sys.modules["__main__"] = script


class Worker:
    """Spawned, as on every platform it can be. It never outlives its parent."""

    def __init__(self) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, far_end = context.Pipe()
        self._process = context.Process(target=_serve, args=(far_end,), daemon=True)
        with _hiding_the_script():
            self._process.start()
        far_end.close()

    def call(
        self,
        function: Callable[..., Any],
        *arguments: Any,
        on_report: Callable[[Any], None] = lambda _: None,
        check: Check = lambda: None,
    ) -> Any:
        """Waits for the result. `check` is called while waiting, and may raise to give up."""
        try:
            self._pipe.send((function, arguments))
            while True:
                check()
                if not self._pipe.poll(0.03):
                    continue
                kind, value = self._pipe.recv()
                if kind == "result":
                    return value
                if kind == "error":
                    raise value
                if kind == "translate":
                    self._pipe.send(tr(value))
                else:
                    on_report(value)
        except (EOFError, ConnectionError):
            raise WorkerLostError(
                tr("A worker process was ended, perhaps for lack of memory. Try again with less.")
            ) from None

    def close(self) -> None:
        self._process.kill()
        self._process.join()
        self._pipe.close()
