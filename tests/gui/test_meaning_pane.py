import shutil
import threading
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from driver import words_on
from helpers import result, slow
from PySide6.QtCore import Qt
from tiny_models import write_bert

from wvstudio.analysis.vectors import passage_encoding
from wvstudio.analysis.vectors.regions import Region
from wvstudio.storage.project.file import open_project
from wvstudio.text.reading.samples import made_up_world


def by_meaning(app):
    pane = app.go_to("passages")
    app.click(pane.way.buttons["meaning"])
    return pane.meaning


def passages(pane):
    return [row[-1] for row in pane.table.rows]


@pytest.fixture
def borrowing(app):
    rows = [f"{n},{line}" for n, line in enumerate(made_up_world(120).split("\n")[:120])]
    Path("t.csv").write_text("\n".join(["n,text", *rows]))
    folder = write_bert("bert", mask_head=False)
    result("train", "t.csv", "-o", "p.wvs", "--model", "pretrained", "--pretrained", folder)
    app.studio.open(open_project("p.wvs"))
    app.settle()
    return folder


def test_a_search_is_read_followed_saved_and_kept(app, world, world_run):
    app.show(world, world_run)
    pane = by_meaning(app)
    assert pane.query.text() and len(passages(pane)) == 20  # an example, already run
    app.type(pane.query, "puppy", enter=True)
    first = passages(pane)[0]
    assert first.parts[1] == "puppy"
    middle = pane.table.visualRect(pane.table.model().index(0, 2)).center()
    for click in (app.qtbot.mouseClick, app.qtbot.mouseDClick):
        click(pane.table.viewport(), Qt.MouseButton.LeftButton, pos=middle)
    app.settle()
    page = app.bench.reader.reader.page
    assert " ".join(page.text[slice(*page.sentence)].split()) in first
    app.file = "found.csv"
    app.click(pane.save)
    assert first in Path("found.csv").read_text("utf-8-sig")
    app.click(pane.keep)

    app.click(pane.like)
    assert pane.heading.text().startswith(f"Like “{first[:20]}") and first not in passages(pane)
    app.type(pane.query, "xyzzy", enter=True)
    assert "No word of “xyzzy”" in words_on(pane) and not passages(pane)

    app.click(app.go_to("passages").way.buttons["exact"])
    app.click(app.go_to("results").open)
    assert pane.isVisible() and (pane.query.text(), passages(pane)[0]) == ("puppy", first)


@slow
def test_typed_words_and_a_chosen_hit_lead_to_meaning(app, world):
    app.show(world)
    tab = app.go_to("passages")
    app.type(tab.phrase, "puppy")
    app.click(tab.way.buttons["meaning"])
    assert tab.meaning.query.text() == "puppy" and "words alone" in words_on(tab)
    app.click(tab.way.buttons["exact"])
    app.click(tab.like)
    assert "puppy" in world.original(*tab.meaning.result.findings.liked)


@slow
def test_a_region_of_the_map_leads_to_its_passages(app, world, world_run):
    app.show(world, world_run)
    app.go_to("map")
    canvas = app.canvas
    words = ["dog", "puppy", "cat"]
    members = app.map.shown.indices(words)
    corners = [
        canvas.points[pick(canvas.points[:, axis])]
        for pick in (np.argmin, np.argmax)
        for axis in (0, 1)
    ]
    region = Region("dog · cat", np.array(members), np.array(corners), 0)
    canvas.show_dots(replace(canvas.dots, regions=[region]))
    ((_, box),) = canvas.picture().region_labels
    at = box.center() + canvas.box.sceneBoundingRect().topLeft()
    app.qtbot.mouseClick(canvas.viewport(), Qt.MouseButton.LeftButton, pos=at.toPoint())
    assert app.map.selection.words == words
    app.click(app.map.selection.buttons["passages"])
    pane = app.bench.pane("passages").meaning
    assert pane.isVisible() and pane.query.text() == "dog, puppy, cat"
    assert "puppy" in passages(pane)[0]


def test_the_text_answers_while_the_model_reads_and_a_cancel_loses_nothing(
    app, borrowing, monkeypatch
):
    monkeypatch.setattr(passage_encoding, "_BATCH_BYTES", 300)
    encode, may_go_on = passage_encoding.encode_whole, threading.Event()
    store = app.studio.document.contents.passage_vectors

    def held_up(*arguments):
        if len(store) > 20:
            may_go_on.wait(60)
        return encode(*arguments)

    monkeypatch.setattr(passage_encoding, "encode_whole", held_up)
    app.studio.navigation.meaning_wanted.emit("king")
    pane = app.bench.pane("passages").meaning
    app.until(lambda: len(store) > 20 and pane.result)
    assert "king" in passages(pane)[0] and not pane.result.findings.model
    assert "Meanwhile" in pane.status.text()
    (task,) = app.studio.tasks.shown
    task.cancel()
    may_go_on.set()
    app.settle()
    read = len(store)
    app.type(pane.query, "queen", enter=True)
    assert len(store) == read and app.studio.has_unsaved_work
    app.menu("save")
    assert len(open_project("p.wvs").passage_vectors) == read

    app.click(pane.go_on)
    assert len(store) > read and pane.result.findings.model == "bert"
    assert not pane.status.isVisible() and not pane.go_on.isVisible()


@slow
def test_without_the_model_it_says_what_is_needed(app, borrowing):
    pane = by_meaning(app)
    app.menu("save")
    shutil.rmtree(borrowing)
    app.studio.open(open_project("p.wvs"))
    app.go_to("passages")
    app.type(pane.query, "king", enter=True)
    assert "bert" in pane.status.text() and "king" in passages(pane)[0]
    app.click(pane.like)
    assert pane.result.findings.model == "bert" and not pane.status.isVisible()
