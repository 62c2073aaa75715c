"""Starts the studio's worker processes as copies of one that has loaded the libraries.

That takes milliseconds, where a fresh one takes seconds. The tests that run the whole program
in a process of its own still spawn its workers, as do all tests on Windows and macOS.
"""

import multiprocessing
import os
from multiprocessing.context import ForkServerProcess
from pathlib import Path


class ForkedProcess(ForkServerProcess):
    """Like a spawned one, it gets the variables that its parent has at the time."""

    def start(self):
        self.variables = dict(os.environ)
        super().start()

    def run(self):
        os.environ.clear()
        os.environ.update(self.variables)
        super().run()


def install():
    # Python 3.11 does not pass `sys.path` on to the server.
    paths = [os.environ.get("PYTHONPATH"), str(Path(__file__).parent)]
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, paths))
    multiprocessing.set_forkserver_preload(["warm_worker"])
    multiprocessing.get_context("spawn").Process = ForkedProcess
