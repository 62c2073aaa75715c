"""The map that a user first sees: true, named, explained, and steady."""

import numpy as np
import pytest
from helpers import slow, train
from PySide6.QtCore import Qt
from scipy.spatial import KDTree

from wvstudio.embeddings import unit
from wvstudio.settings import Training


def kept_neighbours(shown):
    core = slice(shown.core)
    true, seen = (
        KDTree(each).query(each, 11)[1][:, 1:]
        for each in (unit(shown.vectors[core]), shown.points[core])
    )
    return np.mean(
        [len(set(ours) & set(theirs)) / 10 for ours, theirs in zip(true, seen, strict=True)]
    )


def agreement(first, second):
    """The lower of the two axes' correlations. A mirror image or a quarter turn has none."""
    return min(np.corrcoef(first[:, axis], second[:, axis])[0, 1] for axis in (0, 1))


def labelled(app):
    return {app.canvas.words[place] for place, _ in app.canvas.picture().labels}


@slow
def test_a_novels_first_map_keeps_neighbours_and_favours_telling_words(app, data):
    app.menu("open", data / "texts/en-sherlock.txt")
    app.click(app.window.model_panel.train_button)
    shown = app.map.shown
    assert 300 <= len(app.canvas.picture().visible) <= 1000 and kept_neighbours(shown) >= 0.4
    first = [app.canvas.words[place] for place, _ in app.canvas.picture().labels][:40]
    assert len(first) == 40 and not {"the", "of", "and", "to", "a"} & set(first)
    assert len(app.canvas.picture().region_labels) == len(shown.regions) >= 8

    rare = shown.words[2500]
    assert 2500 not in app.canvas.picture().visible
    app.type(app.map.controls.search, rare, enter=True)
    assert (
        rare in labelled(app) and np.count_nonzero(app.canvas.picture().visible >= shown.core) > 20
    )
    app.qtbot.keyClick(app.canvas, Qt.Key.Key_Home)
    app.click(app.map.controls.all_words)
    assert len(app.canvas.picture().visible) == len(shown.words)


def test_regions_are_named_by_their_own_words(app, world, world_run):
    app.show(world, world_run)
    shown = app.map.shown
    for region in shown.regions:
        assert set(region.name.split(" · ")) <= {shown.words[place] for place in region.members}
    drinks = set(shown.indices(["tea", "milk", "juice", "coffee"]))
    assert any(drinks <= set(region.members) for region in shown.regions)


@slow
def test_my_words_are_always_labelled_and_the_key_explains_each_mark(app, world, world_run):
    app.show(world, world_run)
    crowded = [word for word, _ in world_run.embeddings.neighbours("tea")][:6]
    app.studio.words.set_list("mine", crowded)
    app.studio.words.pick("tea")
    app.type(app.inspector.question, "we drink ___")
    assert {"tea", *crowded} <= labelled(app)
    assert [entry.text for entry in app.canvas.key()] == [
        "a cluster, named by its typical words",
        "likely in “we drink ___”",
        "in the question",
        "picked",
        "its nearest words",
        "in my lists",
    ]


@slow
def test_the_map_stays_as_it_lay_for_another_run_and_after_reopening(app, world, world_run):
    app.show(world, world_run)
    first = app.canvas.points
    app.studio.runs.add(train(world, "again", model="cbow", seed=5, threads=1))
    app.studio.runs.choose("again")
    app.settle()
    second = app.canvas.points
    assert app.map.shown.space.name == "again" and agreement(first, second) > 0.8
    app.menu("save", "p.wvs")
    app.menu("sample:lesson")
    app.menu("open_project", "p.wvs")
    np.testing.assert_allclose(app.canvas.points, second, atol=1e-3)


@slow
def test_the_live_map_does_not_mirror_between_updates(app, world):
    app.show(world)
    frames = []
    app.map.projector.changed.connect(lambda: app.map.shown and frames.append(app.map.shown.points))
    app.queue.train(Training(model="cbow", epochs=20_000))
    app.until(lambda: len(frames) >= 6)
    app.queue.stop()
    app.settle()
    assert all(agreement(old, new) > 0 for old, new in zip(frames[2:], frames[3:], strict=False))


@slow
def test_own_axes_have_zero_lines(app, world, world_run):
    app.show(world, world_run)
    app.map.controls.choose_method("axes")
    app.type(app.map.controls.across, "woman - man")
    app.type(app.map.controls.up, "calf - cow", enter=True)
    picture = app.canvas.viewport().grab().toImage()
    area = app.canvas.box.sceneBoundingRect().toRect()
    zero = round(app.canvas.box.mapViewToScene(area.center() * 0).x())

    def inked(x):
        rows = range(area.top(), area.bottom())
        return np.mean([picture.pixelColor(x, y).lightness() < 235 for y in rows])

    assert max(inked(zero + shift) for shift in (-1, 0, 1)) == pytest.approx(1, abs=0.2)
    assert inked(zero + 9) < 0.7


@slow
def test_pca_reopens_as_it_lay(app, world, world_run):
    app.show(world, world_run)
    app.map.controls.choose_method("pca")
    app.settle()
    points = app.canvas.points
    app.menu("save", "p.wvs")
    app.menu("sample:lesson")
    app.menu("open_project", "p.wvs")
    np.testing.assert_allclose(app.canvas.points, points, atol=1e-3)
