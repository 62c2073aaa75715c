"""Unsaved work outlasts every end of the window, and only its owner can read it."""

import logging
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import result, slow_cases, train

from wvstudio.gui.shell import application
from wvstudio.gui.shell.window import Window
from wvstudio.storage.project.file import open_project, save_project
from wvstudio.training.project import ProjectData

FOLDER = Path(".home/recovery")
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals or modes")

TRAINING_IN_THE_WINDOW = """
import signal
from wvstudio.gui.shell import application, window
from wvstudio.settings import Training
from wvstudio.text.reading.samples import read_sample
from wvstudio.training.project import ProjectData

def begin(self, paths):
    self.studio.open(ProjectData(read_sample("lesson")))
    self.studio.runs.weights_changed.connect(lambda: print("training", flush=True))
    self.studio.queue.train(Training(model="cbow", epochs=100_000, engine="numpy"))

window.Window.begin = begin
signal.signal(signal.SIGHUP, signal.SIG_DFL)  # the tests may be under nohup
raise SystemExit(application.run([]))
"""


def copies():
    return sorted(FOLDER.glob("*.wvs"))


def press(app, title):
    app.click(next(each for each in app.window.banner.buttons if each.text() == title))


def work_on(app, corpus, name):
    app.show(corpus)
    app.studio.runs.add(train(corpus, name, model="unigram"))


def crash_with(app, corpus, name):
    work_on(app, corpus, name)
    app.window.shut_down(keep_recovery=True)
    app.use(Window())


@posix_only
@pytest.mark.parametrize("name", ["SIGTERM", *slow_cases("SIGHUP", "SIGINT")])
def test_a_signal_leaves_a_copy_with_the_run_in_training(name):
    command = [sys.executable, "-c", TRAINING_IN_THE_WINDOW]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout.readline() == "training\n"
        process.send_signal(getattr(signal, name))
        process.communicate()
    (copy,) = copies()
    (run,) = open_project(copy).runs
    assert process.returncode == 0 and run.status == "stopped" and run.curve


def test_logging_out_leaves_a_copy(app, qapp, lesson):
    host = application.Host()
    app.use(host.window)
    work_on(app, lesson, "mine")
    assert qapp.receivers("2commitDataRequest(QSessionManager&)")
    host.keep_work()  # only a desktop's session can send that signal
    assert open_project(copies()[0]).names == ["mine"]


def test_every_copy_is_offered_and_none_is_deleted_unasked(app, lesson, world):
    for corpus, name in ((lesson, "a"), (world, "b"), (lesson, "c")):
        crash_with(app, corpus, name)
    app.window.recovery.offer()
    assert "1 / 3" in app.notice and lesson.origin.title in app.notice
    press(app, "Next copy")
    assert "2 / 3" in app.notice and world.origin.title in app.notice
    press(app, "Recover and resume")
    assert app.studio.runs.names == ["b"] and "1 / 2" in app.notice and len(copies()) == 3
    press(app, "Discard")
    assert "unsaved work" in app.notice
    assert sorted(open_project(each).names for each in copies()) == [["a"], ["b"]]
    app.window.close()
    assert [open_project(each).names for each in copies()] == [["a"]]


def test_the_offer_outlasts_other_notices_and_can_be_asked_for(app, lesson):
    app.menu("recover")
    assert "no unsaved work" in app.notice
    crash_with(app, lesson, "a")
    app.window.recovery.offer()
    app.show(lesson)
    app.studio.messages.complain("Something else.")
    app.window.banner.dismiss()
    assert "There is unsaved work" in app.notice
    app.window.banner.dismiss()
    assert not app.notice
    app.menu("recover")
    assert "There is unsaved work" in app.notice


def test_a_damaged_copy_does_not_hide_the_others(app, lesson):
    crash_with(app, lesson, "a")
    (FOLDER / "cut.wvs").write_bytes(b"PK")
    app.window.recovery.offer()
    press(app, "Recover and resume")
    assert "not a whole" in app.notice
    app.window.banner.dismiss()
    press(app, "Next copy")
    press(app, "Recover and resume")
    assert app.studio.runs.names == ["a"] and (FOLDER / "cut.wvs").exists()


@pytest.fixture
def saved(app, lesson, world):
    save_project(ProjectData(world), "other text.wvs")
    save_project(ProjectData(lesson), "same text.wvs")
    Path("no project.wvs").write_text("hello")
    work_on(app, lesson, "mine")
    app.menu("save", "p.wvs")
    return app


@pytest.mark.parametrize(
    "other", [None, "same text.wvs", *slow_cases("other text.wvs", "no project.wvs")]
)
def test_closing_asks_if_the_file_was_deleted_or_replaced(saved, other):
    shutil.move(other, "p.wvs") if other else os.remove("p.wvs")
    saved.decision = None
    assert not saved.window.close() and "not saved" in saved.asked[-1]
    saved.menu("save_as", "safe.wvs")
    assert saved.window.close() and open_project("safe.wvs").names == ["mine"]


def test_a_signal_leaves_a_copy_if_the_file_was_deleted(saved):
    os.remove("p.wvs")
    saved.window.shut_down(keep_recovery=True)
    assert open_project(copies()[0]).names == ["mine"]


def test_closing_does_not_ask_if_another_program_only_added_work(saved):
    result("train", "p.wvs", "--model", "ngram")
    assert saved.window.close() and not saved.asked


def test_a_project_made_from_a_recovery_copy_names_no_path(saved, tmp_path):
    saved.studio.words.set_list("kept", ["i"])
    saved.window.shut_down(keep_recovery=True)
    saved.use(Window())
    saved.menu("open_project", copies()[0])
    saved.menu("save_as", "shared.wvs")
    assert tmp_path.name not in str(open_project("shared.wvs").view)


@posix_only
def test_other_users_cannot_read_the_copies_or_the_log(app, lesson, monkeypatch):
    log = logging.getLogger("wvstudio")
    monkeypatch.setattr(log, "handlers", [])
    FOLDER.mkdir()
    FOLDER.chmod(0o755)
    Path(".home/errors.log.1").touch(0o644)
    application._keep_log()
    log.error("a line of the user's text")
    log.handlers[0].close()
    crash_with(app, lesson, "a")
    for path in (FOLDER, Path(".home/errors.log"), Path(".home/errors.log.1")):
        assert not path.stat().st_mode & 0o077
