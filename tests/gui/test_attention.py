"""The transformer in the window."""

import pytest
from driver import words_on
from helpers import train
from PySide6.QtCore import Qt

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
        queries = next(layer for layer in pane.diagram.layers if layer.symbol == "Wq")
        assert queries.values.any() and not pane.grab().isNull()
    assert pane.told.text().startswith("P(") and "C " in pane.told.text()
    app.click(pane.bar.back)
    assert app.studio.learning.frame.cursor.steps == 1
