"""Drives the real window for a benchmark, in a process of its own."""

import contextlib
import gc
import io
import json
import sys
import time

import numpy as np
from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtWidgets import QApplication

from wvstudio.settings import Reading

WIKI8 = Reading(tokenizer="whitespace", sentences="lines", min_count=5)
_TICK = 0.005


def until(condition):
    """Runs the event loop until the condition holds, and returns how long that took."""
    started, loop, timer = time.perf_counter(), QEventLoop(), QTimer(interval=2)
    timer.timeout.connect(lambda: condition() and loop.quit())
    timer.start()
    loop.exec()
    timer.stop()
    return time.perf_counter() - started


def rest(seconds):
    end = time.perf_counter() + seconds
    until(lambda: time.perf_counter() > end)


@contextlib.contextmanager
def delays(found, name):
    """Notes how late a 5 ms timer is: the 99th percentile, and the worst."""
    times, timer = (
        [time.perf_counter()],
        QTimer(interval=int(1000 * _TICK), timerType=Qt.TimerType.PreciseTimer),
    )
    timer.timeout.connect(lambda: times.append(time.perf_counter()))
    timer.start()
    yield
    timer.stop()
    late = 1000 * (np.diff([*times, time.perf_counter()]) - _TICK)
    found[name].append((np.percentile(late, 99), late.max()))


def new_window():
    from wvstudio.gui.shell import application
    from wvstudio.gui.shell.window import Window

    application.prepare(QApplication.instance() or QApplication([]))
    window = Window()
    window.studio.messages.crashed.connect(sys.exit)
    window.saver.confirm_leaving = window.saver.confirm_closing = lambda then: then()
    window.show()
    gc.freeze()  # as the real start does
    return window


def serve(functions):
    """Calls the function that the command line names. The lines that it prints become JSON."""
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        functions[sys.argv[1]](*sys.argv[2:])
    from wvstudio.gui.shell.application import destroy_windows

    destroy_windows()
    print(json.dumps(printed.getvalue().splitlines()))
