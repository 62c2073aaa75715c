"""The window shows a word three ways, and borrows for a finding only if it is asked to."""

from pathlib import Path

import pytest
from helpers import result, small_world, train

from wvstudio.actions.pretrained import with_models
from wvstudio.settings import Training
from wvstudio.training.recipe import new_trainer


@pytest.fixture(scope="module")
def trained(tiny_model):
    corpus = small_world(1200, heldout=0)

    def borrowing(name, **settings):
        settings = with_models(Training(pretrained=tiny_model, **settings), corpus)
        return new_trainer(corpus, settings, name).run_to_end()

    joined = borrowing("joined", model="recommended", epochs=1, threads=1)
    cbow = train(corpus, model="cbow", epochs=2)
    return corpus, cbow, borrowing("alone", model="pretrained"), joined


def offered(app):
    actions = app.window.menus.actions.items()
    return [key[8:] for key, each in actions if key.startswith("vectors:") and each.isVisible()]


def test_the_word_the_map_and_exports_follow_one_switch(app, trained):
    app.show(*trained)
    joined = app.studio.runs.named("joined")
    app.studio.runs.choose("joined")
    app.studio.words.pick("king")
    app.settle()
    pane = app.window.word
    assert pane.whose.key == "both" and offered(app) == ["text", "model", "both"]
    for kind in ("model", "both", "text"):
        app.click(pane.whose.buttons[kind])
        near = [word for word, _ in joined.vectors(kind).neighbours("king", 5)]
        assert [row[0] for row in pane.neighbours.rows[:5]] == near
        assert app.map.shown.space.embeddings is joined.vectors(kind)
        assert ("tiny-bert" in app.map.about.text()) == (kind != "text")
    app.menu("export:word2vec", "v.txt")
    assert [row["word"] for row in result("neighbours", "v.txt", "king", "--top", 5)] == near
    assert not Path("v.txt.about.txt").exists()

    app.studio.runs.choose("cbow")
    app.settle()
    assert not pane.whose.isVisible() and offered(app) == ["input", "output", "sum"]


def test_bias_borrows_only_if_the_box_is_ticked(app, trained):
    app.show(*trained)
    app.studio.runs.choose("cbow")
    pane = app.go_to("bias")
    assert not pane.borrowed.isVisible()
    for field, words in zip(
        pane.lists.values(), ("king boy", "queen girl", "he", "she"), strict=True
    ):
        field.setText(words)

    def measured(run, *, ticked):
        app.studio.runs.choose(run)
        assert pane.borrowed.isVisible()
        pane.borrowed.setChecked(ticked)
        app.click(pane.start)
        asked = pane.result().request
        return asked.run, asked.borrowed

    assert measured("joined", ticked=False) == ("joined", False)
    assert measured("joined", ticked=True) == ("joined", True)
    assert measured("alone", ticked=False) == ("joined", False)
    assert measured("alone", ticked=True) == ("alone", True)
