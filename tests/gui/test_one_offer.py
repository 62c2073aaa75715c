"""What windows and commands left, in this release or an earlier one, comes in one offer."""

import json
import zipfile
from pathlib import Path

import pytest
from helpers import ROOT, train
from test_recovery import FOLDER, copies, crash_with, press, work_on

from wvstudio.actions.saving import Checkpointer
from wvstudio.gui.shell.window import Window
from wvstudio.storage.project.file import open_project, save_project
from wvstudio.training.project import ProjectData


def killed_command(name):
    project = open_project("p.wvs")
    checkpointer = Checkpointer(project, "p.wvs")
    project.add(train(project.corpus, name, model="unigram"))
    checkpointer.checkpoint(project)
    checkpointer.close()


def test_commands_and_windows_work_is_offered_in_turn(app, lesson, world):
    crash_with(app, world, "in a window")
    save_project(ProjectData(lesson), "p.wvs")
    killed_command("first")
    killed_command("second")
    app.menu("open_project", "p.wvs")
    assert "second" in app.notice and "1 / 3" in app.notice
    press(app, "Discard")
    assert "first" in app.notice and not Path("p.wvs.checkpoint-2").exists()
    press(app, "Recover and resume")
    assert app.studio.runs.names == ["first"] and world.origin.title in app.notice


def test_the_menu_finds_a_command_that_was_killed_while_the_project_was_open(app, lesson):
    app.show(lesson)
    app.menu("save", "p.wvs")
    killed_command("late")
    app.menu("recover")
    assert "late" in app.notice
    app.show(lesson)
    assert not app.notice


def test_an_open_windows_copy_is_not_offered(app, lesson):
    work_on(app, lesson, "mine")
    app.window.recovery.keep_at_once()
    app.use(Window())
    assert len(copies()) == 1 and not app.window.recovery.offer()


def test_saving_while_a_copy_is_being_written_leaves_none(app, lesson):
    work_on(app, lesson, "mine")
    app.window.recovery.keep()
    app.menu("save", "p.wvs")
    assert not copies()


@pytest.mark.parametrize(
    ("kept", "details"),
    [("version-1.wvs", {"seen": []}), ("version-2.wvs", {"baseline": {"stamps": {}}})],
)
def test_an_earlier_releases_copy_is_recovered(app, kept, details):
    kept = ROOT / "tests/kept" / kept
    with zipfile.ZipFile(kept) as file:
        members = {name: file.read(name) for name in file.namelist()}
    manifest = json.loads(members["project.json"])
    manifest["view"]["recovery"] = {"path": str(Path("p.wvs").absolute()), "training": ""} | details
    FOLDER.mkdir(exist_ok=True)
    (FOLDER / "0a.lock").write_text("99999\nwvstudio\n")
    with zipfile.ZipFile(FOLDER / "0a.wvs", "w") as file:
        for name, content in (members | {"project.json": json.dumps(manifest)}).items():
            file.writestr(name, content)
    app.menu("recover")
    press(app, "Recover and resume")
    app.menu("save")
    assert open_project("p.wvs").names == open_project(kept).names and not copies()
