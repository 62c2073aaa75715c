"""The transformer in the window."""

import numpy as np
import pytest
from driver import words_on
from helpers import slow, train
from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter

from wvstudio.analysis.learning.practice import Practice
from wvstudio.gui.learn import phases
from wvstudio.gui.widgets.colour_grid import ColourGrid
from wvstudio.settings import Training


def test_why_draws_the_attention_and_opens_one_weight(app, lesson):
    run = train(lesson, model="transformer", layers=2, heads=2, epochs=3)
    app.show(lesson, run, train(lesson, model="unigram"))
    app.type(app.inspector.question, "i love ___")
    app.studio.question.why_wanted.emit("transformer", "you")
    app.settle()
    why = app.bench.pane("why")
    section, view = why.attention, why.attention.view
    assert view.attention.words == ["<s>", "i", "love"] and "not the whole cause" in words_on(why)

    assert "“love”" in section.without.text()

    box = dict(view.boxes(view.width()))[1, 0, 2]
    assert view.rect().contains(box.toRect())
    app.qtbot.mouseClick(view, Qt.MouseButton.LeftButton, pos=box.center().toPoint())
    assert section.heading.text().startswith("Layer 2, head 1 gives “love”")
    app.qtbot.keyClick(view, Qt.Key.Key_Left)
    app.qtbot.keyClick(view, Qt.Key.Key_Down)
    assert section.heading.text().startswith("Layer 2, head 2 gives “i”")
    assert section.stages[-1].values[0, -1] == pytest.approx(view.attention.weights[1, 1, 1])

    app.studio.question.why_wanted.emit("unigram", "you")
    app.settle()
    assert not section.isVisible()


def test_the_panel_refuses_heads_that_do_not_divide_the_dimensions(app, lesson):
    app.show(lesson)
    panel = app.window.model_panel
    panel.set_settings(Training(model="transformer", dim=10, heads=4))
    assert "such as 12" in panel.problem.text() and not panel.train_button.isEnabled()
    app.type(panel.form.fields["dim"], "12")
    assert not panel.problem.text() and panel.train_button.isEnabled()


def test_the_network_tab_steps_it_forwards_and_back(app, lesson):
    app.show(lesson)
    app.window.model_panel.model.choose("transformer")
    for _ in range(2):
        app.studio.learning.step_wanted.emit()
        app.settle()
    pane = app.bench.pane("network")
    for phase in ("forward", "backward", "update"):
        app.click(pane.phase.buttons[phase])
        queries = next(layer for layer in pane.diagram.layers if layer.symbol.endswith("Wq"))
        assert queries.values.any() and not pane.grab().isNull()
    assert pane.told.text().startswith("P(") and "C " in pane.told.text()
    app.click(pane.bar.back)
    assert app.studio.learning.frame.cursor.steps == 1


@slow
def test_a_click_brings_the_arithmetic_into_sight_with_its_word(app, lesson):
    app.show(lesson, train(lesson, model="transformer", layers=2, heads=4, epochs=1))
    app.window.resize(1280, 720)
    app.inspector.question.setText("i like to go to school " * 3 + "___")
    app.studio.question.why_wanted.emit("transformer", "you")
    app.settle()
    section = app.bench.pane("why").attention
    view = section.view
    assert section.heading.visibleRegion().isEmpty()

    box = dict(view.boxes(view.width()))[0, 2, 1].toRect()
    app.qtbot.mouseClick(view, Qt.MouseButton.LeftButton, pos=box.center())
    assert not section.heading.visibleRegion().isEmpty()
    assert view.visibleRegion().boundingRect().contains(box)


def stepped(lesson, **settings):
    practice = Practice.untrained(lesson, Training(model="transformer", **settings))
    return list(practice.sentence_steps())[1]


def test_a_cell_of_b_is_numbered_by_how_far_back_its_word_stands(lesson):
    b = next(layer for layer in stepped(lesson).diagram.layers if layer.symbol == "B")
    names = [phases.about_cell(b, row, 0, "forward").split(",")[0] for row in range(3)]
    assert names == ["B[3]", "B[2]", "B[1]"]


def test_the_update_counts_the_weights_of_layers_that_are_not_drawn(lesson):
    frame = stepped(lesson, layers=3)
    told = phases.summary(frame.diagram, frame.step, "update")
    assert "layer1" not in told and told.endswith("and 15 arrays that are not drawn")


@slow
def test_each_matrix_says_whether_it_shows_weights_or_their_gradient(app, lesson, monkeypatch):
    app.show(lesson)
    app.window.resize(1280, 720)
    app.window.model_panel.model.choose("transformer")
    app.studio.learning.step_wanted.emit()
    app.settle()
    pane = app.bench.pane("network")
    app.click(pane.phase.buttons["backward"])
    written = []
    monkeypatch.setattr(QPainter, "drawText", lambda *given: written.append(given[-1]))
    pane.diagram.grab()
    gradients = [layer for layer in pane.diagram.layers if layer.is_gradient]
    assert sum("gradient" in text for text in written) == len(gradients)
    assert sum(bool(layer.weights) for layer in gradients) == 9


def test_a_number_that_rounds_to_zero_has_no_sign(app, monkeypatch):
    grid = ColourGrid(app.studio, "")
    app.qtbot.addWidget(grid)
    grid.show_values(["k"], np.array([[-0.001, 0.5]]))
    grid.resize(400, 40)
    written = []
    monkeypatch.setattr(QPainter, "drawText", lambda *given: written.append(given[-1]))
    grid.grab()
    assert written == ["0", "0.50", "k"]
