"""The real window, really painted: run this on a display, or under xvfb-run."""

import contextlib
import json
import os
import time
from collections import defaultdict
from pathlib import Path

import numpy as np
from driving import WIKI8, delays, new_window, rest, serve, until
from harness import run, show
from harness import studio as command
from PySide6.QtWidgets import QApplication

from wvstudio.settings import Training


def _in_process(bench, name, *arguments, **env):
    outcome = run(
        __file__, name, *arguments, env={"WVSTUDIO_HOME": str(bench.folder / "home")} | env
    )
    print("\n".join(outcome.value), flush=True)


def stalls(bench):
    """With an empty kernel cache in each repeat, so that compiling is measured too."""
    found = defaultdict(list)
    for repeat in range(bench.repeats):
        folder = bench.folder / f"stalls-{repeat}"
        folder.mkdir()
        env = {"WVSTUDIO_HOME": str(folder / "home"), "NUMBA_CACHE_DIR": str(folder / "numba")}
        (printed,) = run(__file__, "_stalls", bench.unpacked("wiki8.txt"), folder, env=env).value
        for name, pairs in json.loads(printed).items():
            found[name] += pairs
    gone, ended = zip(*found.pop("closing"), strict=True)
    for name, pairs in found.items():
        usual, worst = zip(*pairs, strict=True)
        show(f"{name}: 99th percentile of the event loop's delay, ms", usual, "under 50")
        show(f"{name}: worst stall, ms", worst, "under 100")
    show("closing in mid-training: until the window is gone, ms", gone, "under 100")
    show("closing in mid-training: until the work has ended, ms", ended, "under 100")


def _stalls(text, folder):
    window = new_window()
    studio, queue, project = window.studio, window.studio.queue, Path(folder, "window.wvs")
    found = defaultdict(list)

    @contextlib.contextmanager
    def until_idle(name):
        with delays(found, name):
            yield
            until(lambda: studio.tasks.idle and not queue.job)
            rest(0.5)  # for the panes to show the outcome
            until(lambda: studio.tasks.idle)

    rest(0.3)
    with until_idle("compiling"):
        window.begin([])
    with until_idle("opening a text"):
        window.opener.open_texts([text], WIKI8)
    window.inspector.question.setText("the ___ of france")
    window.inspector.pins.setText("king")
    studio.words.pick("king", reveal=False)
    with until_idle("training CBOW"):
        queue.train(Training(model="cbow", epochs=2))
    with until_idle("training Recommended"):
        queue.train(Training(model="recommended", epochs=1))
    with until_idle("saving"):
        window.saver.save_to(project)
    with until_idle("projecting every word"):
        window.workbench.map.controls.all_words.click()
    with until_idle("opening a project"):
        window.opener.open([str(project)])
    queue.train(Training(model="recommended"))
    rest(8)
    gone = []
    window.windowHandle().visibleChanged.connect(lambda: gone.append(time.perf_counter()))
    started = time.perf_counter()
    window.close()
    found["closing"] = [(1000 * (gone[0] - started), 1000 * (time.perf_counter() - started))]
    print(json.dumps(found))


def responsiveness(bench):
    _in_process(bench, "_responsiveness", bench.unpacked("wiki8.txt"), bench.folder, bench.repeats)


def _responsiveness(text, folder, repeats):
    window = new_window()
    studio, queue, project = window.studio, window.studio.queue, Path(folder, "window.wvs")
    rest(0.3)
    window.begin([])
    until(lambda: studio.tasks.idle)
    window.opener.open_texts([text], WIKI8)
    rest(1)
    window.status.cancel_latest()
    show("cancelling a load, ms", 1000 * until(lambda: studio.tasks.idle), "under 200")
    window.opener.open_texts([text], WIKI8)
    until(lambda: studio.document.corpus)
    window.saver.save_to(project)
    until(lambda: studio.tasks.idle)
    window.inspector.question.setText("the ___ of france")
    window.inspector.pins.setText("king")
    studio.words.pick("king", reveal=False)
    shares = []
    for _ in range(int(repeats)):
        studio.runs.tick_only([])
        queue.train(Training(model="cbow"))
        until(lambda: queue.job.tick)
        seconds = until(lambda: not queue.job)
        until(lambda: studio.tasks.idle)
        shares.append(command("train", project, "--model", "cbow").value["seconds"] / seconds)
    show("training in the window: share of the command line's speed", shares, 0.9)
    for model in ("cbow", "nplm", "ngram"):
        queue.train(Training(model=model))
        until(lambda: queue.job.tick)
        rest(1)
        queue.pause(True)
        paused, moved, tick = time.perf_counter(), 0.0, queue.job.tick
        while time.perf_counter() < paused + 0.6:
            rest(0.002)
            if queue.job.tick is not tick:
                moved, tick = time.perf_counter() - paused, queue.job.tick
        queue.pause(False)
        rest(0.3)
        queue.stop()
        show(f"{model}: pause, ms", 1000 * moved, "under 200")
        show(f"{model}: stop, ms", 1000 * until(lambda: not queue.job), "under 200")
        until(lambda: studio.tasks.idle)
    window.shut_down()


def interaction(bench):
    _in_process(bench, "_interaction")


def _interaction():
    from files import random_embeddings

    from wvstudio.training.imported import ImportedVectors

    window = new_window()
    studio, canvas = window.studio, window.workbench.map.canvas
    embeddings = random_embeddings(100_000)
    studio.runs.add_imported(ImportedVectors("random", "", "", None, embeddings))
    window.workbench.map.controls.all_words.click()
    until(lambda: studio.tasks.idle and len(canvas.words) == 100_000 and not canvas.is_gliding)
    for name, move in (
        ("pan", lambda n: canvas.box.translateBy(x=0.004 * (-1) ** (n // 15), y=0.002)),
        ("zoom", lambda n: canvas.box.scaleBy((0.96 if n < 30 else 1 / 0.96,) * 2)),
    ):
        started = time.perf_counter()
        for frame in range(60):
            move(frame)
            canvas.viewport().repaint()
            QApplication.processEvents()
        show(f"100,000 points, {name}: frames a second", 60 / (time.perf_counter() - started), 30)
    started = time.perf_counter()
    for word in embeddings.words[:20]:
        embeddings.neighbours(word)
    show("a neighbour query, ms", 50 * (time.perf_counter() - started), "under 30")
    window.shut_down()


def startup(bench):
    for _ in range(bench.repeats):
        _in_process(
            bench, "_startup", bench.data / "texts/en-sherlock.txt", STARTED=str(time.time())
        )


def _startup(text):
    from wvstudio.gui.launch import obstacle

    assert not obstacle()
    window = new_window()
    until(lambda: window.windowHandle().isExposed())
    window.repaint()
    show("start to a usable window, s", time.time() - float(os.environ["STARTED"]), 1.5)
    window.begin([text])
    until(lambda: window.studio.document.corpus)
    rest(1)  # a quick person's time to reach the button
    loss = window.workbench.loss.plot  # its last line is the baseline
    window.model_panel.train()
    first_answer = until(lambda: any(reply.bars for reply in window.inspector.replies))
    show("Train to the first answer, s", first_answer, 3)
    show(
        "Train to the first loss point, s",
        first_answer + until(lambda: any(len(each.x) for each in loss.series[:-1])),
        1,
    )
    window.shut_down()


def first_map(bench):
    for name in ("en-sherlock.txt", "zh-hans-sanguo.txt"):
        _in_process(bench, "_first_map", bench.data / "texts" / name)


def _first_map(text):
    from scipy.spatial import KDTree

    from wvstudio.embeddings import unit

    window = new_window()
    pane = window.workbench.map
    window.begin([text])
    until(lambda: window.studio.document.corpus)
    window.model_panel.train()
    until(lambda: not window.studio.queue.job)
    seconds = until(lambda: pane.projector.is_final and not pane.canvas.is_gliding)
    vectors = unit(pane.shown.vectors[: pane.shown.core])
    points = pane.shown.points[: pane.shown.core]
    true, seen = (KDTree(each).query(each, 11)[1][:, 1:] for each in (vectors, points))
    kept = np.mean(
        [len(set(ours) & set(theirs)) / 10 for ours, theirs in zip(true, seen, strict=True)]
    )
    name = os.path.basename(text)
    show(f"{name}: true neighbours kept among {len(points)} words", kept, 0.4)
    show(f"{name}: from training's end to the settled map, s", seconds, "under 5")
    window.shut_down()


def playing(bench):
    for text in ("sample", bench.data / "texts/en-sherlock.txt"):
        _in_process(bench, "_playing", text)


def _playing(text):
    """Frames that are really painted, at the fastest speed, which asks for 40 a second."""
    window = new_window()
    window.opener.open_sample("lesson") if text == "sample" else window.opener.open([text])
    until(lambda: window.studio.document.corpus and window.studio.tasks.idle)
    pane = window.workbench.show_pane("network")
    pane.bar.speed.choose("40")
    painted = set()
    paint = pane.diagram.paintEvent
    learning = window.studio.learning
    pane.diagram.paintEvent = lambda event: (
        painted.add(learning.frame and learning.frame.cursor.steps),
        paint(event),
    )[1]
    for model in ("cbow", "skipgram", "ordered", "nplm", "senna"):
        learning.open(Training(model=model))
        until(lambda: window.studio.tasks.idle)
        painted.clear()
        pane.bar.play.click()
        rest(3)
        pane.bar.play.click()
        show(f"{os.path.basename(text)}, {model}: frames a second", len(painted) / 3, 30)
    window.shut_down()


if __name__ == "__main__":
    serve(globals())
