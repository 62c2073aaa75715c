"""The diagram's pane: stepping, pointing, typing, and playing."""

import numpy as np
import pytest
from helpers import slow, train
from PySide6.QtCore import Qt

from wvstudio.gui.shell.window import Window


@pytest.fixture
def pane(app, lesson):
    app.show(lesson)
    app.window.model_panel.model.choose("cbow")
    app.click(app.window.model_panel.step_button)
    return app.bench.pane("network")


def shown(pane):
    return {layer.symbol: layer for layer in pane.diagram.layers}


def choose(app, pane, title):
    pane.bar.source.setCurrentIndex(pane.bar.source.findText(title))
    app.click(pane.bar.restart)


def test_step_shows_the_prediction_the_gradient_and_the_update(app, pane):
    assert pane.isVisible() and pane.phase.key == "update" and "W 2/7" in pane.told.text()
    change = shown(pane)["W′"].values
    app.click(pane.phase.buttons["backward"])
    np.testing.assert_allclose(
        change, -pane.bar.learning_rate.value() * shown(pane)["∇W′"].values, atol=1e-6
    )
    errors = shown(pane)["e"].values
    app.click(pane.phase.buttons["forward"])
    np.testing.assert_allclose(shown(pane)["ŷ"].values - errors, np.eye(7)[:, 2:3], atol=1e-6)
    assert [pane.examples.item(row).text() for row in range(3)] == [
        "love, you → i",
        "i, you → love",
        "i, love → you",
    ]

    app.click(pane.bar.sentence)
    assert pane.examples.currentRow() == 2 and "steps: 2" in pane.count.text()
    app.click(pane.bar.epoch)
    assert "steps: 50, epochs: 1" in pane.count.text()
    for _ in range(2):
        app.click(pane.bar.back)
    assert "steps: 1," in pane.count.text() and app.studio.runs.all == []


def test_pointing_lights_a_term_and_tells_a_cells_arithmetic(app, pane):
    app.click(pane.phase.buttons["forward"])
    at = dict(pane.formula.pieces())["W'"]
    app.qtbot.mouseMove(pane.formula, at.center().toPoint())
    assert [layer.symbol for layer in pane.diagram.lit] == ["W′"]
    boxes, scale = pane.diagram.boxes()
    (box,) = (each for each in boxes if each.layer.symbol == "h")
    app.qtbot.mouseMove(pane.diagram, (box.cell(0, 1).center() * scale).toPoint())
    first, second = shown(pane)["u"].values[:, 1]
    wanted = f"({first:.3g} + {second:.3g}) / 2 = {(first + second) / 2:.3g}".replace("-", "−")
    assert pane.told.text() == f"h[2], their mean: {wanted}"
    app.qtbot.keyClick(pane.diagram, Qt.Key.Key_Left)
    assert pane.told.text().startswith("h[1]")


def test_a_typed_example_trains_a_copy_and_playing_goes_on(app, pane, lesson):
    run = train(lesson, "mine", model="cbow")
    app.studio.runs.add(run)
    weights = run.weights["input"].copy()
    choose(app, pane, "mine")
    app.type(pane.typed, "zebra", enter=True)
    assert "too few known words" in pane.message.text()
    app.type(pane.typed, "i school you", enter=True)
    app.qtbot.mouseClick(
        pane.sentence,
        Qt.MouseButton.LeftButton,
        pos=pane.sentence.word_boxes()[0][2].center().toPoint(),
    )
    before = app.studio.learning.frame.diagram.value
    pane.bar.speed.choose("40")
    app.click(pane.bar.play, wait=False)
    app.until(lambda: app.studio.learning.frame.cursor.steps > 30)
    app.click(pane.bar.play)
    pane.examples.setCurrentRow(0)
    pane.examples.setCurrentRow(1)
    assert (
        pane.told.text().startswith("P(school | i, you)")
        and app.studio.learning.frame.diagram.value > 10 * before
    )
    np.testing.assert_array_equal(run.weights["input"], weights)


def test_the_direct_connections_switch_off_and_on(app, pane):
    choose(app, pane, "Untrained NPLM")
    hidden = shown(pane)["H"].values
    assert shown(pane)["W"].title == "off"
    app.click(pane.direct)
    assert shown(pane)["W"].values.shape == (9, 20) and np.array_equal(
        shown(pane)["H"].values, hidden
    )


def test_corrections_are_folded_until_asked_for(app, world, world_run):
    app.show(world, world_run)
    pane = app.bench.show_pane("network")
    app.settle()
    assert "" not in shown(pane) and shown(pane)["W′"].left_out == len(world_run.embeddings) - 10
    pane.corrections.click()
    assert (
        shown(pane)[""].columns == ("log q", "log keep")
        and "log keep is taken off" in pane.about_corrections.text()
    )


@pytest.mark.parametrize("busy", ["training", "opening"])
@slow
def test_a_change_of_language_does_not_jam_a_busy_copy(app, pane, busy):
    learning = app.studio.learning
    if busy == "training":
        learning.do_slowly(lambda practice, task: practice.step())
    else:
        learning.open(learning.source)
    assert learning.source and not learning.practice
    app.use(Window(app.window.hand_over()))
    app.bench.show_pane("network")
    app.until(lambda: learning.practice, seconds=20)
