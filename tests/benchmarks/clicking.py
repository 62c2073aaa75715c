"""The default click in the real window, beside the checkout that WVSTUDIO_BASELINE names."""

import csv
import gzip
import sys
from collections import defaultdict

from harness import ratios, run, show, studio
from waiting import _versions

TEXTS = ("en-sherlock.txt", "sotu.csv.gz")
TESTS = {"MTurk-771": "mturk771.tsv", "WordSim-353": "wordsim353.tsv"}

# It uses only what the window of commit 1bfc291 has too.
_CLICK = """
import gc, json, os, sys, time
from pathlib import Path
import wvstudio.gui.state.studio  # before Qt, as in a real start
from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtWidgets import QApplication
from wvstudio.gui.shell import application
from wvstudio.gui.shell.window import Window

def until(condition):
    loop, timer = QEventLoop(), QTimer(interval=10)
    timer.timeout.connect(lambda: condition() and loop.quit())
    timer.start()
    loop.exec()
    timer.stop()
    return time.perf_counter()

def give_up(details):
    print(details, file=sys.stderr, flush=True)
    os._exit(1)

text, project = sys.argv[1:]
application.prepare(QApplication([]))
window = Window()
studio = window.studio
studio.messages.crashed.connect(give_up)
window.show()
window.resize(1366, 740)
gc.freeze()
window.begin([])
rested = time.perf_counter() + 0.5
started = until(lambda: time.perf_counter() > rested and studio.tasks.idle)
window.opener.open([text])
read = until(lambda: studio.document.corpus)
window.model_panel.train()
trained = until(lambda: not studio.queue.job)
pane = window.workbench.map
settled = until(lambda: pane.projector.is_final and not pane.canvas.is_gliding)
window.saver.save_to(Path(project))
until(lambda: studio.tasks.idle)
window.shut_down()
print(json.dumps([settled - started, read - started, trained - read, settled - trained]), flush=True)
os._exit(0)
"""
_TIMES = {
    "from the file to the settled map, s": "at most 0.5",
    "reading, s": "",
    "training, s": "",
    "settling, s": "",
}


def _split(bench, name):
    """The text without a fortieth, and that part. Each version's own held-out text is another."""
    whole, text, test = bench.data / "texts" / name, bench.folder / name, bench.folder / "test.txt"
    if name.endswith(".csv.gz"):
        csv.field_size_limit(1 << 30)
        with gzip.open(whole, "rt", encoding="utf-8", newline="") as file:
            header, *rows = csv.reader(file)
        unseen = [row[header.index("text")] for row in rows[20::40]]
        del rows[20::40]
        with gzip.open(text, "wt", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([header, *rows])
    else:
        paragraphs = whole.read_text(encoding="utf-8").split("\n\n")
        unseen = paragraphs[20::40]
        del paragraphs[20::40]
        text.write_text("\n\n".join(paragraphs), encoding="utf-8")
    test.write_text("\n\n".join(unseen), encoding="utf-8")
    return text, test


def _click(bench, text, test, env):
    """The times, and then the quality of what the window saved."""
    project = bench.folder / "clicked.wvs"
    times = run("-c", _CLICK, text, project, env=env | {"QT_QPA_PLATFORM": "offscreen"}).value
    found = dict(zip(_TIMES, times, strict=True))
    found["loss on blanks"] = studio("gaps", project, test, env=env).value[0]["loss"]
    for name, file in TESTS.items():
        scored = studio("evaluate", project, bench.data / "eval" / file, env=env).value
        found[name] = scored["value"]
    project.unlink()
    return found


def first_click(bench):
    if not (versions := _versions(bench)):
        print("Set WVSTUDIO_BASELINE to another checkout.", file=sys.stderr)
        return
    for env in versions:  # which compiles its kernels and its bytecode
        _click(bench, *_split(bench, TEXTS[0]), env)
    for name in TEXTS:
        text, test = _split(bench, name)
        before, now = sides = defaultdict(list), defaultdict(list)
        for _ in range(bench.repeats):
            for side, env in zip(sides, versions, strict=True):
                for row, figure in _click(bench, text, test, env).items():
                    side[row].append(figure)
        for row in now:
            show(f"{name}: {row}, baseline", before[row])
            show(f"{name}: {row}", now[row])
            if row in _TIMES:
                show("  of the baseline's", ratios(now[row], before[row]), _TIMES[row])
            else:
                gains = [ours - theirs for ours, theirs in zip(now[row], before[row], strict=True)]
                target = "at least -0.01" if row in TESTS else "at most 0.03"
                show("  less the baseline's", gains, target)
