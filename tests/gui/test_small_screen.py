"""The window on a projector of 1280 by 720."""

import pytest
from helpers import train


@pytest.fixture
def window(app, lesson):
    app.show(lesson, train(lesson, model="svd", dim=2))
    app.window.resize(1264, 672)
    app.window.reset_layout()
    app.settle()
    return app.window


def test_the_panels_get_their_widths_back_after_presenting(app, window):
    panel = window.panels["ask"]
    width = panel.width()
    app.studio.words.pick("love")
    app.settle()
    window.word.all_lines.show()  # as for a common word
    window.present(True)
    window.show_panel("ask", True)
    app.settle()
    window.focus_question()
    window.present(False)
    app.settle()
    assert panel.width() == width


def test_asking_while_presenting_leaves_the_map_its_height(app, window):
    window.present(True)
    window.focus_question()
    app.settle()
    assert app.map.height() == app.bench.map_and_loss.height() and app.bench.loss.isVisible()


def test_the_map_and_its_menu_stay_in_sight_with_larger_text(app, window):
    window.restyle(scale=1.5)
    app.settle()
    assert app.map.width() <= app.bench.width()
    assert app.map.controls.search.isVisible() and app.map.controls.lists.isVisible()
    window.restyle(scale=1.0)
    app.settle()
    assert app.map.controls.all_words.isVisible() and app.map.controls.methods.isVisible()


def test_going_to_the_question_does_not_pin_it_beside_the_wide_tabs(app, window):
    window.focus_question()
    app.go_to("compare")
    assert not window.panels["ask"].isVisible()


def test_a_menu_has_an_edge_in_the_dark_theme(app, window):
    window.restyle("dark")
    picture = window.vector_formats.grab().toImage()
    edge, inside = (picture.pixelColor(x, 8).lightness() for x in (0, 2))
    assert edge - inside > 40
