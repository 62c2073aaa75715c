"""Imports the tabs out of sight while the user reads the first page, so that no click waits."""

import importlib
from collections.abc import Callable

from PySide6 import QtCore, QtGui, QtWidgets

from wvstudio.gui.shell.workspaces import TABS
from wvstudio.gui.state.tasks import Task, Tasks


def preload(tasks: Tasks, then: Callable[[], object]) -> None:
    """PySide makes a class when it is first named, which two threads must not do at once.

    pyqtgraph names them all. So the window's thread makes them first, one for each turn of its loop.
    """
    classes = [(module, name) for module in (QtCore, QtGui, QtWidgets) for name in dir(module)]

    def make_next() -> None:
        if classes:
            getattr(*classes.pop())
            QtCore.QTimer.singleShot(0, make_next)
        else:
            tasks.start("", _import_tabs, lambda _: then())

    make_next()


def _import_tabs(task: Task) -> None:
    for tab in TABS.values():
        task.check()
        tab.load()
    for name in ("scipy.sparse", "scipy.cluster.hierarchy"):  # for the first run, and its map
        task.check()
        importlib.import_module(name)
