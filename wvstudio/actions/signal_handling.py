"""Lets Ctrl-C, or a request from the system to end, stop work at a point where nothing is lost."""

import contextlib
import signal
import threading
from collections.abc import Callable, Iterator, Sequence
from typing import Any


def ending_signals() -> list[signal.Signals]:
    """Ctrl-C, `kill` or a batch system's time limit, and a closed terminal (unless under nohup)."""
    signals = [signal.SIGINT, signal.SIGTERM]
    if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        signals.append(signal.SIGHUP)
    if hasattr(signal, "SIGBREAK"):  # Windows' Ctrl-Break
        signals.append(signal.SIGBREAK)
    return signals


@contextlib.contextmanager
def handling(signals: Sequence[signal.Signals], handler: Callable[..., Any]) -> Iterator[None]:
    if threading.current_thread() is not threading.main_thread():  # only it may have handlers
        signals = []
    before = {each: signal.signal(each, handler) for each in signals}
    try:
        yield
    finally:
        for each, earlier in before.items():
            signal.signal(each, earlier)


@contextlib.contextmanager
def deferring(signals: Sequence[signal.Signals]) -> Iterator[Callable[[], bool]]:
    """The signals are only noted, so none lands in the middle of a step or of saving.

    Yields a function that tells whether one has come.
    """
    arrived = threading.Event()
    with handling(signals, lambda *_: arrived.set()):
        yield arrived.is_set
