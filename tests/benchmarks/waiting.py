"""What people wait for, as ratios to the checkout that WVSTUDIO_BASELINE names."""

import os
import sys
import time

from files import TIMED_READ
from harness import ratios, run, show, studio

_FIRST_PAINT = """
import os, sys, time

def paint(application):
    window = next(each for each in application.topLevelWidgets() if each.isVisible())
    while not window.windowHandle().isExposed():
        application.processEvents()
    window.repaint()
    print(time.time(), flush=True)
    os._exit(0)

class Hook:  # so that Qt is imported just when a real start imports it
    def find_spec(name, *_):
        if name == "wvstudio.gui.shell.application":
            from PySide6.QtWidgets import QApplication
            QApplication.exec = paint

sys.meta_path.insert(0, Hook)
from wvstudio.__main__ import main
main()
"""


def _versions(bench):
    """The environments of the baseline and of this checkout."""
    if not os.environ.get("WVSTUDIO_BASELINE"):
        return None
    # An installed copy has its bytecode, so each is allowed to write that in a first, untimed run.
    ours = {"PYTHONDONTWRITEBYTECODE": "", "WVSTUDIO_HOME": str(bench.folder / "home")}
    baseline = os.path.abspath(os.environ["WVSTUDIO_BASELINE"])
    return ours | {"PYTHONPATH": baseline, "PYTHONSAFEPATH": "1"}, ours


def _in_turn(bench, versions, measure, targets):
    """`measure` takes an environment, and gives a figure for each of the targets' rows."""
    found = [[measure(env) for env in versions] for _ in range(bench.repeats)]
    for row, (name, target) in enumerate(targets.items()):
        before, now = ([pair[side][row] for pair in found] for side in (0, 1))
        show(f"{name}, baseline", before)
        show(name, now)
        show("  of the baseline's", ratios(now, before), target)


def waits(bench):
    if not (versions := _versions(bench)):
        print("Set WVSTUDIO_BASELINE to another checkout.", file=sys.stderr)
        return
    novel = bench.data / "texts/en-sherlock.txt"
    project = bench.folder / "novel.wvs"
    # The older one trains, so that both can open the project.
    studio("train", novel, "-o", project, "--model", "cbow", "--epochs", 1, env=versions[0])

    def window(env):
        started = time.time()
        return [run("-c", _FIRST_PAINT, env=env).value - started]

    def neighbours(env):
        return [studio("neighbours", project, "holmes", env=env).seconds]

    def prose(env):
        return [run("-c", TIMED_READ, bench.unpacked("wiki-prose.txt"), env=env).value]

    for measure, name in (
        (window, "start to a painted window, s"),
        (neighbours, "neighbours, s"),
        (prose, "reading 10 MB of prose, s"),
    ):
        for env in versions:
            measure(env)
        _in_turn(bench, versions, measure, {name: "at most 0.67"})
