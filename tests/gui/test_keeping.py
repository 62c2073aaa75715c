"""The window loses no work, and never shows one thing as another."""

import shutil
import threading
from pathlib import Path

import numpy as np
import pytest
from helpers import ROOT, read, result, slow, slow_cases, small_world, train
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

import wvstudio
from wvstudio.analysis.vectors import maps
from wvstudio.gui.shell import application
from wvstudio.gui.shell.window import Window
from wvstudio.settings import Training
from wvstudio.storage.lessons.reading import built_in
from wvstudio.storage.project.file import open_project
from wvstudio.storage.vectors.writers import export_vectors
from wvstudio.text.subset import Subset
from wvstudio.training import imported


@pytest.fixture
def grouped(app, example_files):
    corpus = read("texts", heldout=None)
    app.show(corpus, train(corpus, model="cbow", epochs=2, dim=6))
    return app


def report(app):
    app.menu("report", "r.html")
    return Path("r.html").read_text("utf-8")


@pytest.mark.parametrize("key", ["export:word2vec", "save_as", *slow_cases("report", "table")])
def test_nothing_is_written_over_the_source(grouped, key):
    app = grouped
    text = Path("texts/old/a.txt").read_bytes()
    app.file = "texts/old/a.txt"
    if key == "table":
        app.window.word.neighbours.save()
        app.settle()
    else:
        app.menu(key)
    assert "a.txt is" in app.notice and Path("texts/old/a.txt").read_bytes() == text


@slow
def test_training_on_one_group(grouped):
    app = grouped
    panel = app.window.model_panel
    panel.model.choose("unigram")
    app.studio.documents.select(["group=old"])
    app.click(panel.train_button)
    run = app.studio.runs.named("unigram")
    np.testing.assert_array_equal(
        run.weights["counts"], app.studio.document.corpus.training_in(Subset(("old",))).counts
    )
    assert app.window.runs.rows["unigram"].text(0) == "unigram (group=old)"


@slow
def test_results_and_imported_vectors_are_there_after_reopening(grouped):
    app = grouped
    export_vectors(app.studio.runs.space.embeddings, "theirs.bin", "word2vec-binary")
    app.file = "pairs.tsv"
    app.click(app.bench.show_pane("compare").add_test)
    words = app.bench.show_pane("words")
    words.stability.repeats.setValue(2)
    app.type(words.word, "king")
    app.click(words.stability.start)
    app.studio.runs.add(train(app.studio.document.corpus, "other", model="cbow", epochs=1))
    compare = app.bench.show_pane("compare")
    app.click(compare.words)
    app.bench.show_pane("compare")
    app.click(compare.vary)
    app.type(compare.sweep.values[0], "2, 3")
    app.click(compare.sweep.start)
    app.menu("open_vectors", "theirs.bin")

    def on_show():
        shown = {}
        for name in ("evaluation", "stability", "comparison", "sweep"):
            results = app.bench.show_pane("results")
            results.table.selectRow([cells[0] for cells in results.table.rows].index(name))
            app.settle()
            shown[name] = [list(table.rows) for table in results.view.tables]
        return shown

    before = on_show()
    assert all(before.values())
    app.menu("save", "p.wvs")
    Path("theirs.bin").unlink()
    app.menu("sample:lesson")
    assert not app.studio.runs.names
    app.menu("open_project", "p.wvs")
    assert on_show() == before and not app.window.isWindowModified()
    app.studio.runs.choose("theirs.bin")
    app.settle()
    assert app.map.shown.space.name == "theirs.bin"
    assert all(
        title in report(app) for title in ("Stability of king", "cbow / other", "theirs.bin")
    )


@slow
def test_a_deleted_runs_findings_leave_the_report_and_come_back_with_undo(grouped):
    app = grouped
    app.file = "pairs.tsv"
    app.click(app.bench.show_pane("compare").add_test)
    app.text = "mine"
    app.window.runs.commands["rename"].trigger()
    assert "mine: pairs.tsv" in report(app)
    app.window.runs.commands["delete"].trigger()
    assert "evaluation" in app.notice and "pairs.tsv" not in report(app)
    app.menu("undo")
    assert "mine: pairs.tsv" in report(app)


@pytest.mark.parametrize("in_training", [False, True])
def test_the_window_and_the_file_settle_a_shared_name_the_same_way(app, lesson, in_training):
    app.show(lesson)
    app.menu("save", "p.wvs")
    result("train", "p.wvs", "--model", "unigram", "--name", "x")
    app.queue.train(Training(epochs=100_000 if in_training else 2), "x")
    app.until(lambda: app.studio.runs.names)
    if not in_training:
        app.settle()
    app.window.saver.save()
    app.until(lambda: "x → x-2" in app.notice)
    app.queue.stop()
    app.settle()
    for _ in range(2):
        for runs in (app.studio.runs.all, open_project("p.wvs").runs):
            assert {run.name: run.settings.model for run in runs} == {"x": "unigram", "x-2": "cbow"}
        assert app.studio.runs.current == "x-2"
        app.menu("save")


def trained_further_elsewhere(epochs):
    project = wvstudio.open_project("p.wvs")
    project.train_further("cbow", epochs)
    project.save("p.wvs")


@slow
def test_a_run_that_two_programs_train_further_at_once_is_kept_twice(app, lesson):
    app.show(lesson, train(lesson, model="cbow", epochs=2))
    app.menu("save", "p.wvs")
    app.queue.train_further(app.studio.runs.all[0], 50_000)
    app.until(lambda: app.studio.runs.live and app.studio.runs.live.position.epoch > 10)
    trained_further_elsewhere(7)
    for _ in range(2):
        app.window.saver.save()
        app.until(lambda: not app.studio.tasks.shown)
        app.rest(300)
    app.queue.stop()
    app.settle()
    app.menu("save")
    for runs in (app.studio.runs.all, open_project("p.wvs").runs):
        assert {run.name: run.settings.epochs for run in runs} == {"cbow": 9, "cbow-2": 50_002}


def test_undo_does_not_discard_another_programs_training(app, lesson):
    app.show(lesson, train(lesson, model="cbow", epochs=2))
    app.queue.train_further(app.studio.runs.all[0], 1)
    app.settle()
    app.menu("save", "p.wvs")
    trained_further_elsewhere(50)
    for key in ("save", "undo", "save"):
        app.menu(key)
    assert sorted(len(run.losses) for run in open_project("p.wvs").runs) == [2, 53]


@slow
def test_the_keyboard_picks_a_result_to_delete(grouped):
    app = grouped
    app.studio.runs.add(train(app.studio.document.corpus, "other", model="cbow", epochs=1))
    app.file = "pairs.tsv"
    for name in ("cbow", "other"):
        app.studio.runs.choose(name)
        app.click(app.bench.show_pane("compare").add_test)
    pane = app.bench.show_pane("results")
    pane.table.selectRow(0)
    app.qtbot.keyClick(pane.table, Qt.Key.Key_Down)
    app.click(pane.delete)
    assert [cells[2] for cells in pane.table.rows] == ["cbow: pairs.tsv"]


def test_a_killed_commands_run_is_offered_and_resumed(app):
    shutil.copy(ROOT / "tests/kept/version-1-groups.wvs", "p.wvs")
    shutil.copy(ROOT / "tests/kept/version-1-groups.wvs.checkpoint", "p.wvs.checkpoint")
    app.menu("open_project", "p.wvs")
    assert "overnight" in app.notice and not app.studio.runs.is_ticked("unigram")
    app.click(app.window.banner.buttons[0])
    assert app.studio.runs.named("overnight").status == "finished"
    assert Path("p.wvs.checkpoint").exists()
    app.menu("save")
    assert not Path("p.wvs.checkpoint").exists()


def test_two_vector_files_of_one_name_both_stay_and_come_along_into_a_text(app):
    for folder, word in (("a", "x"), ("b", "y")):
        Path(folder).mkdir()
        Path(folder, "v.txt").write_text(f"{word} 1.0 0.0\nz 1 1\n")
        app.menu("open_vectors", f"{folder}/v.txt")
    app.studio.words.set_list("mine", ["z"])
    app.menu("sample:lesson")
    words = {name: each.embeddings.words[0] for name, each in app.studio.runs.imported.items()}
    assert words == {"v.txt": "x", "v.txt-2": "y"} and app.studio.words.lists == {"mine": ["z"]}


@slow
def test_large_imported_vectors_are_read_when_they_are_chosen(app, project, monkeypatch):
    monkeypatch.setattr(imported, "LARGEST_STORED", 8)
    Path("v.txt").write_text("x 1.0 0.0\nz 1 1\n")
    result("import", project, "v.txt")
    app.menu("open_project", project)
    assert list(app.canvas.words) == ["x", "z"]
    Path("v.txt").unlink()
    app.menu("open_project", project)
    assert "is gone or has changed" in app.notice and not len(app.canvas.words)


def test_a_slow_projection_does_not_land_after_another_run_is_chosen(app, monkeypatch):
    corpus = small_world(100)
    app.show(corpus, *(train(corpus, name, model="cbow", epochs=1) for name in ("slow", "quick")))
    may_finish = threading.Event()
    project = maps.pca_map

    def held_back(bare, *rest):
        if bare.space.name == "slow":
            may_finish.wait(30)
        return project(bare, *rest)

    monkeypatch.setattr(maps, "pca_map", held_back)
    app.studio.runs.choose("slow")
    app.studio.runs.choose("quick")
    may_finish.set()
    app.settle()
    assert app.map.shown.space.name == "quick"


@slow
def test_nothing_of_one_text_stays_when_another_opens(app, world, world_run, lesson):
    app.show(world, world_run)
    app.map.controls.choose_method("axes")
    app.type(app.map.controls.across, "woman - man")
    app.type(app.map.controls.up, "calf - cow", enter=True)
    app.type(app.window.arithmetic.sum, "king - man")
    assert app.canvas.axis_titles == ("woman - man", "calf - cow")
    app.show(lesson)
    assert app.canvas.axis_titles == ("", "") and not app.window.arithmetic.sum.text()


@slow
def test_a_picked_words_neighbours_do_not_stay_on_the_next_texts_map(app, world, world_run):
    app.show(world, world_run)
    app.studio.words.pick("king")
    app.until(lambda: app.canvas.overlay.neighbours)
    app.show(world, world_run)
    assert not app.canvas.overlay.neighbours


@slow
def test_switching_language_changes_nothing_else(app, lesson):
    host = application.Host()
    app.use(host.window)
    app.show(lesson, train(lesson, model="skipgram", window=1, dim=5, epochs=20))
    app.bench.lessons.open(built_in("en")[1])
    app.settle()
    app.window.workbench.show_pane("map")
    app.settle()
    points = app.canvas.points
    bars = app.bars(0)
    assert len(points) == 7 and not app.window.isWindowModified()

    app.window.menus.actions["language:zh_CN"].trigger()
    app.use(host.window)
    app.settle()
    np.testing.assert_allclose(app.canvas.points, points, atol=1e-4)
    app.menu("workspace:learn")
    assert app.bench.in_lesson and app.bench.lessons.view.title.text().endswith("记住前一个词")
    assert app.bars(0) == bars
    assert not app.window.isWindowModified()


@pytest.mark.parametrize("on_a_mac", [False, True])
def test_the_delete_key_works_only_in_the_run_list(app, world, world_run, on_a_mac, monkeypatch):
    monkeypatch.setattr("wvstudio.gui.train.runs_pane._MENUS_ARE_NATIVE", on_a_mac)
    app.use(Window())
    app.show(world, world_run)
    app.window.activateWindow()
    assert app.window.runs.commands["delete"].shortcut().isEmpty() == on_a_mac
    for focus, left in ((app.window.workbench.map.canvas, 1), (app.window.runs, 0)):
        focus.setFocus()
        app.until(focus.hasFocus)
        QTest.keyClick(focus, Qt.Key.Key_Delete)
        assert len(app.studio.runs.all) == left
