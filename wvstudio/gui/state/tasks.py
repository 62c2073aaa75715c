"""Work off the main thread. Results and errors come back to it through `post`."""

import contextlib
import os
import sys
import threading
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from psygnal import Signal

from wvstudio.errors import StudioError, out_of_memory
from wvstudio.gui.state.messages import Messages
from wvstudio.workers import Worker

_NICENESS = 10


class CancelledError(Exception):
    pass


class Task:
    """What a piece of work sees of its task."""

    def __init__(self, title: str, cancellable: bool) -> None:
        self.title = title
        self.cancellable = cancellable
        self.share = 0.0
        self.cancelled = False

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


Post = Callable[[Callable[[], object]], None]
"""Has the main thread call a function soon. Any thread may use it."""


@dataclass(frozen=True)
class _Running:
    thread: threading.Thread
    done: Callable[[Any], object]
    failed: Callable[[StudioError], object]
    after: Callable[[], object]

    def begin(self) -> None:
        if self.thread.ident is None:
            self.thread.start()


class Tasks:
    changed = Signal()  # a task with a title began or ended

    def __init__(self, post: Post, messages: Messages) -> None:
        self.post = post
        self._messages = messages
        self._running: dict[Task, _Running] = {}
        self._closed = False

    @property
    def shown(self) -> list[Task]:
        """Those with a title, which the status bar shows."""
        return [task for task in self._running if task.title and not task.cancelled]

    @property
    def idle(self) -> bool:
        return not self._running

    def is_running(self, task: Task | None) -> bool:
        return task in self._running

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
            self._running[task] = _Running(thread, done, failed or self._messages.complain, after)
            # Only once the main thread has done what it is doing, which would take twice as long.
            self.post(self._running[task].begin)
            if title:
                self.changed.emit()
        return task

    def _run(self, task: Task, work: Work) -> None:
        if sys.platform == "linux":  # the other systems already favour a window's thread
            with contextlib.suppress(OSError):
                os.nice(_NICENESS)  # on Linux, for this thread and those that it starts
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
        self.post(partial(self._deliver, task, *outcome))

    def _deliver(self, task: Task, kind: str, value: Any) -> None:
        running = self._running.pop(task, None)
        if running is None:  # it was dropped
            return
        running.thread.join()
        try:
            if kind == "crashed":
                self._messages.crashed.emit(value)
            elif kind == "done" and not task.cancelled:
                running.done(value)
            elif kind == "failed" and not task.cancelled:
                running.failed(value)
        finally:
            running.after()
            if task.title:
                self.changed.emit()

    def drop_all(self) -> None:
        """Cancels what can be, and waits for all: a save in progress is finished."""
        for task in self._running:
            task.cancel()
        for running in self._running.values():
            running.begin()
        for running in self._running.values():
            running.thread.join()
        self._running.clear()

    def close(self) -> None:
        self._closed = True
        self.drop_all()


class LatestTask:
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
        if not self._tasks.is_running(self.task):  # there is none, or it was dropped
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
