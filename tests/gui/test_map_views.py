"""The map's bar says what is shown, and saved layouts come back."""

import numpy as np
import pytest
from helpers import slow, train

from wvstudio.embeddings import Embeddings
from wvstudio.settings import Training
from wvstudio.training.imported import ImportedVectors


def chosen(app):
    controls = app.map.controls
    in_menu = [
        key for key in ("neighbours", "pca") if controls.commands[f"method:{key}"].isChecked()
    ]
    assert in_menu == [key for key, each in controls.methods.buttons.items() if each.isChecked()]
    return in_menu


@slow
def test_the_bar_selects_the_projection_that_is_shown(app, lesson, world):
    app.show(lesson, train(lesson, model="cbow", epochs=2))
    assert chosen(app) == ["pca"] and not app.map.controls.methods.buttons["neighbours"].isEnabled()

    app.show(world)
    app.queue.train(Training(model="cbow", epochs=20_000))
    app.until(lambda: len(app.canvas.points))
    assert chosen(app) == ["pca"]
    app.queue.stop()
    app.settle()
    assert chosen(app) == ["neighbours"]


@pytest.fixture
def imported(app, lesson):
    words = ["the", "of", *(f"word{number}" for number in range(700))]
    vectors = np.random.default_rng(0).normal(size=(len(words), 5)).astype(np.float32)
    app.show(lesson)
    return ImportedVectors("file", "", "", None, Embeddings(words, vectors))


@slow
def test_a_layout_saved_without_its_words_is_of_the_commonest(app, imported):
    points = np.random.default_rng(1).normal(size=(500, 2)).round(4)
    app.studio.document.view.layouts[imported.revision] = points.ravel().tolist()
    app.studio.runs.add_imported(imported)
    app.settle()
    assert list(app.canvas.words[:500]) == imported.embeddings.words[:500]
    np.testing.assert_allclose(app.canvas.points[:500], points, atol=1e-4)

    app.map.controls.commands["again"].trigger()
    app.settle()
    assert "the" not in app.canvas.words[:500]
    app.type(app.map.controls.search, "the", enter=True)
    assert "the" in [app.canvas.words[index] for index, _ in app.canvas.picture().labels]


@slow
def test_a_damaged_layout_is_made_again(app, imported):
    view = app.studio.document.view
    view.layouts[imported.revision] = [1.0, 2.0] * 60
    view.layout_words[imported.revision] = [f"gone{number}" for number in range(60)]
    view.landmarks = {"the": [1.0], "word1": [float("nan"), 1e300], "word2": [0.0, 1.0]}
    app.studio.runs.add_imported(imported)
    app.settle()
    assert app.map.shown.core == 500 and np.isfinite(app.canvas.points).all()


def test_word_lists_open_beside_the_map(app, world, world_run):
    app.show(world, world_run)
    panel = app.map.lists
    assert not panel.isVisible()
    app.click(app.map.controls.lists)
    app.type(panel.name, "royal")
    app.type(panel.words, "King, queen", enter=True)
    assert app.canvas.isVisible() and panel.table.rows == [("royal", "king, queen")]
    assert [app.canvas.words[index] for index in app.canvas.overlay.listed] == ["king", "queen"]

    app.type(panel.words, "", enter=True)
    assert "royal" in app.studio.words.lists and "at least one word" in panel.message.text()
    app.click(panel.delete)
    assert not app.studio.words.lists and not app.canvas.overlay.listed
    app.click(app.map.controls.lists)
    assert not panel.isVisible()
