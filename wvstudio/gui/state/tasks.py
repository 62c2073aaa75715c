"""Work off the GUI thread. Results and errors come back to it through a queued signal."""

import contextlib
import threading
import traceback
from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QObject, Qt, Signal

from wvstudio.errors import StudioError, out_of_memory
from wvstudio.workers import Worker


class CancelledError(Exception):
    pass


class Task:
    """What a piece of work sees of its task."""

    def __init__(self, title: str, cancellable: bool) -> None:
        self.title = title
        self.cancellable = cancellable
        self.share = 0.0
        self.cancelled = False
        self.partial: Any = None  # the latest result so far, for whoever polls it

    def check(self) -> None:
        if self.cancelled:
            raise CancelledError

    def progress(self, share: float) -> None:
        self.share = share
        self.check()

    def cancel(self) -> None:
        self.cancelled = self.cancellable

    def in_process(
        self, function: Callable[..., Any], *arguments: Any, on_report: Any = None
    ) -> Any:
        """Runs a function in a process of its own, which cancelling kills."""
        with contextlib.closing(Worker()) as worker:
            return worker.call(
                function, *arguments, on_report=on_report or self.progress, check=self.check
            )


Work = Callable[[Task], Any]


class Tasks(QObject):
    changed = Signal()
    failed = Signal(str)
    crashed = Signal(str)
    _ended = Signal(object, str, object)

    def __init__(self) -> None:
        super().__init__()
        self._running: dict[Task, tuple[threading.Thread, Any, Any, Any]] = {}
        self._closed = False
        self._ended.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    @property
    def shown(self) -> list[Task]:
        """Those with a title, which the status bar shows."""
        return [task for task in self._running if task.title and not task.cancelled]

    @property
    def idle(self) -> bool:
        return not self._running

    def start(
        self,
        title: str,
        work: Work,
        done: Callable[[Any], object] = lambda _: None,
        *,
        failed: Callable[[StudioError], object] | None = None,
        after: Callable[[], object] = lambda: None,
        cancellable: bool = True,
    ) -> Task:
        """`done` or `failed` is called unless the task is cancelled, and then `after` in any case."""
        task = Task(title, cancellable)
        if not self._closed:
            thread = threading.Thread(target=self._run, args=(task, work), name="wvstudio-task")
            self._running[task] = (thread, done, failed, after)
            thread.start()
            if title:
                self.changed.emit()
        return task

    def _run(self, task: Task, work: Work) -> None:
        outcome: tuple[str, Any]
        try:
            outcome = "done", work(task)
        except CancelledError:
            outcome = "cancelled", None
        except StudioError as error:
            outcome = "failed", error
        except MemoryError:
            outcome = "failed", out_of_memory()
        except Exception:
            outcome = "crashed", traceback.format_exc()
        self._ended.emit(task, *outcome)

    def _deliver(self, task: Task, kind: str, value: Any) -> None:
        if self._closed:
            return
        thread, done, failed, after = self._running.pop(task)
        thread.join()
        try:
            if kind == "crashed":
                self.crashed.emit(value)
            elif task.cancelled:
                pass
            elif kind == "done":
                done(value)
            elif kind == "failed":
                failed(value) if failed else self.failed.emit(str(value))
        finally:
            after()
            if task.title:
                self.changed.emit()

    def close(self) -> None:
        """Cancels what can be, and waits for all: a save in progress is finished."""
        self._closed = True
        for task in self._running:
            task.cancel()
        for thread, *_ in self._running.values():
            thread.join()
        self._running.clear()


class Latest:
    """Runs one piece of work at a time, and drops answers to questions that have since changed."""

    def __init__(self, tasks: Tasks, title: str = "") -> None:
        self._tasks = tasks
        self._title = title
        self.task: Task | None = None
        self._next: tuple[Work, Any, Any] | None = None

    def run(
        self,
        work: Work,
        done: Callable[[Any], object],
        failed: Callable[[StudioError], object] | None = None,
        *,
        refresh: bool = False,
    ) -> None:
        """A `refresh` asks the same question of newer weights, so the answer under way still counts."""
        if not refresh:
            self.cancel()
        self._next = (work, done, failed)
        if self.task is None:
            self._start_next()

    def cancel(self) -> None:
        self._next = None
        if self.task:
            self.task.cancel()

    def _start_next(self) -> None:
        self.task = None
        waiting = self._next
        self._next = None
        if waiting:
            work, done, failed = waiting
            self.task = self._tasks.start(
                self._title, work, done, failed=failed, after=self._start_next
            )
