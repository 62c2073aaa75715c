"""The Network tab before a class: the clicker's keys, the loss curve and the formulas."""

import pytest
from helpers import label, slow, train
from PySide6.QtCore import Qt

from wvstudio.gui.widgets.formula import typeset
from wvstudio.models.catalogue import resolve
from wvstudio.settings import Training


@pytest.fixture
def pane(app, lesson):
    app.show(lesson)
    app.studio.learning.open(Training(model="cbow"))
    return app.go_to("network")


def test_page_keys_change_no_choice_in_present(app, pane):
    app.window.present(True)
    app.settle()
    bar = pane.bar

    def choices():
        return bar.source.key, bar.speed.key, bar.learning_rate.value(), pane.examples.currentRow()

    before = choices()
    for widget in (bar.source, bar.speed, bar.learning_rate, pane.examples):
        widget.setFocus()
        for key in (Qt.Key.Key_PageDown, Qt.Key.Key_PageUp):
            app.qtbot.keyClick(widget, key)
            assert choices() == before
    app.window.present(False)


def written(pane):
    return " ".join(piece for piece, _ in pane.formula.pieces())


def test_the_loss_curve_has_the_steps_and_epochs_until_a_restart(app, pane):
    app.click(pane.bar.step)
    app.click(pane.bar.epoch)
    assert [(each.steps, each.is_epoch) for each in pane.loss.losses] == [(1, False), (49, True)]
    assert pane.loss.isVisible() and not pane.loss.grab().isNull()
    app.click(pane.bar.restart)
    assert not pane.loss.losses and pane.loss.caption == "Loss"
    assert pane.bar.learning_rate.value() == pytest.approx(0.3)


def test_the_formula_follows_the_output_layer_and_the_phase(app, pane):
    for layer, wanted in (
        ("hierarchical", "path"),
        ("negative", r"\sigma"),
        ("softmax", "softmax"),
    ):
        pane.output_layer.choose(layer)
        pane.output_layer.activated.emit(0)
        app.settle()
        app.click(pane.bar.step)
        app.click(pane.phase.buttons["forward"])
        assert wanted in written(pane) and ("softmax" in written(pane)) == (layer == "softmax")
        assert r"\nabla" not in written(pane) and not pane.grab().isNull()
        app.click(pane.phase.buttons["backward"])
        assert {r"\nabla\!W'", r"\nabla\!h", "e"} <= {*written(pane).split()} & pane.formula.terms


@pytest.mark.parametrize(
    ("settings", "wanted"),
    [
        ({"model": "cbow", "output_layer": "negative"}, r"\sigma(-v_j"),
        ({"model": "skipgram", "output_layer": "hierarchical"}, r"\sigma(\pm"),
        ({"model": "ordered", "subsample": 0.01}, "keep"),
        ({"model": "nplm", "direct": True}, "W x"),
        ({"model": "ngram", "smoothing": "add-k"}, "k |V|"),
    ],
    ids=lambda each: label(each) if isinstance(each, dict) else "",
)
@slow
def test_the_panel_and_why_show_the_formula_that_the_run_uses(app, lesson, settings, wanted):
    run = train(lesson, "mine", epochs=1, **settings)
    lines = run.family.notation(run.settings).lines
    usual = run.family.notation(resolve(Training(model=settings["model"]), 48, 10)).lines
    assert wanted in " ".join(lines) and wanted not in " ".join(usual)
    app.show(lesson, run)
    app.window.model_panel.set_settings(Training(**settings))
    app.studio.question.why_wanted.emit("mine", "love")
    app.settle()
    for view in (app.window.model_panel, app.bench.pane("why")):
        assert view.formula.lines == typeset(lines) and view.legend.text()
