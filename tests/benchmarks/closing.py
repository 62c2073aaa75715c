"""Opens the real program, works, and leaves at a random moment. No exit may crash, hang or complain."""

import os
import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from harness import show

TIMES = 200


def closing(bench):
    def ends_cleanly(seed):
        env = os.environ | {"WVSTUDIO_HOME": str(bench.folder / f"home-{seed}")}
        command = [sys.executable, "-X", "faulthandler", __file__, str(seed)]
        ended = subprocess.run(command, env=env, capture_output=True, text=True, timeout=120)
        if ended.returncode or ended.stderr:
            print(f"seed {seed}: exit code {ended.returncode}\n{ended.stderr[-2000:]}", flush=True)
        return not (ended.returncode or ended.stderr)

    with ThreadPoolExecutor(bench.threads) as pool:
        show(f"clean exits of {TIMES}", sum(pool.map(ends_cleanly, range(TIMES))), TIMES)


def _work_and_leave(window, draw):
    from PySide6.QtCore import QTimer
    from PySide6.QtWidgets import QApplication

    from wvstudio.gui.shell.workspaces import TABS
    from wvstudio.models.catalogue import trainable
    from wvstudio.settings import Training

    studio = window.studio
    studio.messages.crashed.connect(lambda details: print(details, file=sys.stderr))
    window.saver.confirm_closing = lambda then: then()
    models = [name for name in trainable() if name != "pretrained"]
    deeds = [
        lambda: studio.queue.train(Training(model=draw.choice(models))),
        lambda: window.inspector.question.setText("the ___ loves her crown"),
        lambda: window.workbench.show_pane(draw.choice(list(TABS))),
        lambda: window.workbench.map.controls.choose_method("tsne"),
        lambda: studio.learning.step_wanted.emit(),
        lambda: window.saver.save_to(Path(os.environ["WVSTUDIO_HOME"], "work.wvs")),
    ]

    def work():
        deeds[0]()
        moments = sorted(draw.randrange(1500) for _ in range(6))
        for moment in moments[:-1]:
            QTimer.singleShot(moment, window, draw.choice(deeds))
        QTimer.singleShot(moments[-1], window, draw.choice([window.close, QApplication.exit]))

    window.opener.open_sample(draw.choice(["lesson", "world"]), then=work)


if __name__ == "__main__":
    from wvstudio.gui.shell import application
    from wvstudio.gui.shell.window import Window

    begin = Window.begin

    def begin_and_work(window, paths):
        begin(window, paths)
        _work_and_leave(window, random.Random(sys.argv[1]))

    Window.begin = begin_and_work
    sys.exit(application.run([]))
