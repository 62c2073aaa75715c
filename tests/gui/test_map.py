"""The map, the panes linked to it, and the research tools."""

import itertools
import re
from pathlib import Path

import numpy as np
import pypdf
import pytest
from helpers import read, slow, small_world, train
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication

from wvstudio.analysis.vectors import projection
from wvstudio.embeddings import Embeddings
from wvstudio.settings import Training
from wvstudio.storage.vectors.writers import export_vectors
from wvstudio.text.reading.samples import made_up_world
from wvstudio.training.imported import ImportedVectors

LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def app(app, world, world_run):
    app.show(world, world_run)
    return app


def names(app, rows):
    return [app.canvas.words[row] for row in rows]


def position_of(canvas, index):
    return canvas.box.sceneBoundingRect().topLeft() + canvas.picture().at(index)


def test_clicking_and_hovering_pick_a_word_everywhere(app, world_run):
    scene = app.canvas.picture()
    row, box = next(  # a dot right under the mouse would win over the label
        (row, box)
        for row, box in scene.labels[5:]
        if np.hypot(scene.xs - box.center().x(), scene.ys - box.center().y()).min() > 3
    )
    word, place = (
        app.canvas.words[row],
        (app.canvas.box.sceneBoundingRect().topLeft() + box.center()).toPoint(),
    )
    app.qtbot.mouseMove(app.canvas.viewport(), place)
    assert app.canvas.row_at(QPointF(place)) == row
    app.qtbot.mouseClick(app.canvas.viewport(), LEFT, pos=place)
    app.settle()
    true = [near for near, _ in world_run.embeddings.neighbours(word)]
    assert app.studio.words.picked == word and app.window.word.isVisible()
    assert (
        names(app, app.canvas.overlay.neighbours)
        == true
        == [cells[0] for cells in app.window.word.neighbours.rows[:10]]
    )
    assert {line.match for line in app.window.word.lines.lines} == {word}


def test_search_zooms_and_explains_a_miss(app):
    whole = app.canvas.box.viewRect().width()
    app.type(app.map.controls.search, "Tea", enter=True)
    assert app.studio.words.picked == "tea" and app.canvas.box.viewRect().width() < whole / 2
    assert "tea" in names(app, dict(app.canvas.picture().labels))
    app.type(app.map.controls.search, "kingg", enter=True)
    assert "never seen" in app.map.problem.text() and "king" in app.map.problem.text()


def test_lasso_copy_list_isolate_and_reproject(app, world_run):
    centre, viewport = (
        position_of(app.canvas, world_run.embeddings.index("king")),
        app.canvas.viewport(),
    )
    corners = [
        (centre + QPointF(x, y)).toPoint() for x, y in ((-60, -60), (60, -60), (60, 60), (-60, 60))
    ]
    places = {
        word: position_of(app.canvas, row) - centre for row, word in enumerate(app.canvas.words)
    }
    app.map.controls.commands["lasso"].trigger()
    app.qtbot.mousePress(viewport, LEFT, pos=corners[0])
    for corner in corners[1:]:
        app.qtbot.mouseMove(viewport, corner)
    app.qtbot.mouseRelease(viewport, LEFT, pos=corners[-1])
    app.settle()
    app.click(app.map.selection.buttons["copy"])
    chosen = QApplication.clipboard().text().split()

    def within(reach):
        return {word for word, at in places.items() if max(abs(at.x()), abs(at.y())) < reach}

    assert within(58) <= set(chosen) <= within(62) and 2 < len(chosen) < 150

    app.click(app.map.selection.buttons["isolate"])
    isolated = app.canvas.points
    assert list(app.canvas.words) == chosen
    app.click(app.map.selection.buttons["refit"])
    assert list(app.canvas.words) == chosen and not np.allclose(app.canvas.points, isolated)
    app.studio.words.pick("king")
    app.settle()
    assert app.window.word.neighbours.rows[0][0] == world_run.embeddings.neighbours("king")[0][0]
    app.text = "mine"
    app.click(app.map.selection.buttons["list"])
    assert app.studio.words.lists == {"mine": chosen}
    app.bench.show_pane("map")
    app.click(app.map.selection.buttons["all"])
    assert len(app.canvas.words) == len(world_run.embeddings)


@slow
def test_labels_never_overlap_and_rarer_ones_come_with_zoom(app):
    vectors = np.random.default_rng(0).normal(size=(30_000, 5)).astype(np.float32)
    many = Embeddings([f"w{n}" for n in range(len(vectors))], vectors)
    app.studio.runs.add_imported(ImportedVectors("many", "", "", None, many))
    app.settle()
    app.click(app.map.controls.all_words)
    ranks = []
    for _ in range(2):
        app.canvas.viewport().repaint()
        assert len(app.canvas.picture().labels) > 40
        assert not any(
            a.intersects(b)
            for (_, a), (_, b) in itertools.combinations(app.canvas.picture().labels, 2)
        )
        ranks.append(np.median([row for row, _ in app.canvas.picture().labels]))
        for _ in range(10):
            app.qtbot.keyClick(app.canvas, Qt.Key.Key_Plus)
    assert ranks[1] > 5 * ranks[0]


@slow
def test_own_axes_and_tsne(app, world_run):
    index, vectors = world_run.embeddings.index, world_run.embeddings.unit_vectors
    app.map.controls.choose_method("pca")
    app.settle()
    by_pca = projection.neighbour_recall(vectors, app.canvas.points)
    assert f"{by_pca:.0%}" in app.map.about.text()
    app.map.controls.choose_method("axes")
    app.type(app.map.controls.across, "woman, girl - man, boy")
    app.type(app.map.controls.up, "calf - cow", enter=True)
    points = app.canvas.points
    assert (
        points[index("queen"), 0] > 0 > points[index("king"), 0]
        and points[index("puppy"), 1] > points[index("dog"), 1]
    )

    app.map.controls.choose_method("tsne")
    app.until(lambda: app.window.status.cancel.isVisible())
    app.click(app.window.status.cancel)
    assert "PCA" in app.map.about.text()
    app.map.controls.choose_method("tsne")
    app.settle()
    assert (
        "t-SNE" in app.map.about.text()
        and projection.neighbour_recall(vectors, app.canvas.points) > by_pca + 0.1
    )


def test_questions_and_arithmetic_light_up_the_map(app):
    app.type(app.inspector.question, "we drink ___ from")
    overlay = app.canvas.overlay
    assert names(app, overlay.read) == ["we", "drink", "from"] and names(
        app, dict(overlay.sized)
    ) == list(app.bars())
    app.window.questions.setCurrentIndex(3)
    pane = app.window.arithmetic
    app.type(pane.sum, "king-man + woman")
    assert pane.results.rows[0][0] == "queen" and "king #" in pane.inputs.text()
    assert [names(app, pair) for pair in app.canvas.overlay.arrows] == [
        ["man", "king"],
        ["woman", "queen"],
    ]
    first, second = (
        app.canvas.points[head] - app.canvas.points[tail]
        for tail, head in app.canvas.overlay.arrows
    )
    vectors = app.studio.runs.space.embeddings
    true_step = (
        vectors.unit_vectors[vectors.index("king")] - vectors.unit_vectors[vectors.index("man")]
    )
    assert first == pytest.approx([np.linalg.norm(true_step), 0], abs=1e-4) and second[0] > abs(
        second[1]
    )
    app.type(pane.words, "tea, milk king")
    assert pane.grid.values[0, 1] > 0.8 > pane.grid.values[0, 2]


def test_the_time_slider_replays_with_trails(app):
    app.show(small_world(1000))
    app.queue.train(Training(epochs=10))
    app.settle()
    final = app.canvas.points
    app.studio.question.ask("")  # the words that a question reads have trails too
    app.studio.words.pick("king")
    app.map.controls.commands["replay"].trigger()
    app.settle()
    app.map.replay.slider.setValue(4)
    app.settle()
    assert not np.allclose(app.canvas.points, final) and [
        len(trail) for trail in app.canvas.overlay.trails
    ] == [5]
    app.map.replay.slider.setValue(app.map.replay.slider.maximum())
    np.testing.assert_array_equal(app.canvas.points, final)


def test_imported_vectors_get_the_word_tools_but_no_probabilities(app, world_run):
    export_vectors(world_run.embeddings, "v.bin", "word2vec-binary")
    app.studio.open(None)
    app.menu("open", "v.bin")
    app.type(app.map.controls.search, "king", enter=True)
    assert (
        len(app.window.word.neighbours.rows) == 20
        and "no probabilities" in app.inspector.message.text()
    )
    Path("t.txt").write_text("man king woman queen\n")
    app.file, pane = "t.txt", app.bench.show_pane("compare")
    app.click(pane.add_test)
    assert pane.table.rows[0][1] == "100.0% (1/1)"


def test_plots_and_tables_can_be_taken_away(app):
    app.window.restyle("dark")
    app.studio.words.pick("king")
    app.settle()
    for plot, text in ((app.canvas, "king"), (app.bench.loss.plot, "ignoring the context")):
        for suffix in ("png", "svg", "pdf"):
            app.file = f"p.{suffix}"
            plot.save_action.trigger()
            app.settle()
        assert not re.search("<polyline[^>]*non-scaling", Path("p.svg").read_text("utf-8"))
        picture = QImage("p.png")
        assert (
            abs(picture.width() - 16 / 2.54 * 300) < 3
            and picture.pixelColor(2, 2).name() == "#ffffff"
        )
        assert f">{text}<" in Path("p.svg").read_text("utf-8") and text in pypdf.PdfReader(
            "p.pdf"
        ).pages[0].extract_text().replace("\t", " ")
    app.studio.words.pick("tea")
    app.settle()
    table, app.file = app.window.word.neighbours, "t"
    table.copy()
    table.save()
    app.settle()
    assert (
        Path("t.csv").read_text("utf-8-sig").replace(",", "\t").split()
        == QApplication.clipboard().text().split()
    )


@slow
def test_stability_comparison_and_sweep_reach_the_report(app):
    lines = made_up_world(5000).split("\n")
    for group, text in (
        ("old", "\n".join(lines[::2])),
        (
            "new",
            "\n".join(lines[1::2]).replace("king", "#").replace("tea", "king").replace("#", "tea"),
        ),
    ):
        Path("texts", group).mkdir(parents=True)
        Path("texts", group, "a.txt").write_text(text)
    corpus = read("texts", heldout=None)
    app.show(corpus, train(corpus, model="cbow", epochs=20))
    app.map.controls.choose_colour("group")
    app.settle()
    assert app.canvas.dots.legend == ["new", "old"]

    pane = app.bench.show_pane("words").stability
    pane.repeats.setValue(3)
    app.click(pane.start)
    app.studio.words.pick("red")
    app.settle()
    assert pane.view.tables[0].rows[0][1] == 100
    app.menu("panel:ask")
    assert len(app.window.word.neighbours.rows[0]) == 6

    app.click(pane.keep)
    pane = app.bench.show_pane("groups")
    app.click(pane.start)
    assert {cells[0] for cells in pane.view.tables[0].rows[:2]} == {"king", "tea"} and all(
        view.lines for view in pane.quotations
    )

    pane = app.bench.show_pane("compare")
    app.click(pane.vary)
    app.type(pane.sweep.values[0], "1, 16")
    app.click(pane.sweep.start)
    assert len(app.studio.runs.all) == 3
    app.go_to("orders")
    assert len(app.bench.pane("orders").view.plots[0].series) == 2

    app.menu("report", "r.html")
    page = Path("r.html").read_text("utf-8")
    assert all(title in page for title in ("Stability of red", "new / old", "Sweep", "Choosing n"))
