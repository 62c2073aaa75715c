"""A pretrained model's answers in the window."""

import threading
from pathlib import Path

import pytest
from driver import words_on
from helpers import slow, small_world, train
from PySide6.QtCore import Qt
from tiny_models import write_bert

from wvstudio.actions.pretrained import with_models
from wvstudio.models.pretrained.predictor import PretrainedPredictor
from wvstudio.settings import Training
from wvstudio.training.recipe import new_trainer


def borrowing(corpus, folder):
    settings = with_models(Training(model="pretrained", pretrained=str(folder)), corpus)
    return train(corpus, **settings.changed())


def test_why_shows_the_pieces_and_one_layer_of_many(app, lesson):
    app.show(lesson, borrowing(lesson, write_bert("m", layers=13)))
    app.type(app.inspector.question, "Yak ___ you")
    assert "<s>yak" not in app.inspector.cards[0].sentence.text()
    assert not app.inspector.message.text()
    app.click(app.inspector.cards[0].why)
    why = app.bench.pane("why")
    section, view = why.attention, why.attention.view
    assert "[CLS] · y · ##a · ##k · [MASK] · you · . · [SEP]" in words_on(why)

    section.layer.choose("12")
    assert {cell[0] for cell, _ in view.boxes(view.width())} == {12}
    assert section.heading.text().startswith("Layer 13")
    for _ in range(2):
        app.qtbot.keyClick(view, Qt.Key.Key_Up)
    assert section.layer.key == "11"
    assert section.stages[-1].values[0, -1] == pytest.approx(view.attention.weights[view.cell])


def test_the_other_runs_answer_while_it_is_still_at_work(app, lesson, tiny_model, monkeypatch):
    app.show(lesson, borrowing(lesson, tiny_model), train(lesson, model="ngram", order=2))
    app.type(app.inspector.question, "i ___")
    may_answer = threading.Event()
    answer = PretrainedPredictor.answer
    monkeypatch.setattr(
        PretrainedPredictor, "answer", lambda *a: may_answer.wait(60) and answer(*a)
    )

    app.inspector.question.setText("go ___")
    app.until(lambda: next(iter(app.bars(1))) == "to", 30)
    assert [card.is_outdated for card in app.inspector.cards] == [True, False]
    may_answer.set()
    app.settle()
    assert [card.is_outdated for card in app.inspector.cards] == [False, False]
    assert max(bar.share for reply in app.inspector.replies for bar in reply.bars) == 1


@slow
def test_compare_cautions_and_names_the_models(app, tiny_model):
    corpus = small_world()
    other = borrowing(corpus, write_bert("other-bert", seed=3)).renamed("other")
    app.show(corpus, borrowing(corpus, tiny_model), other)
    pane = app.go_to("compare")
    app.until(lambda: pane.verdict.text())
    assert "may have read this text before" in words_on(pane)
    assert "(pretrained: tiny-bert, other: other-bert)" in pane.cause.text()


@slow
def test_compare_scores_a_run_once_its_model_has_come(app):
    corpus = small_world()
    folder = write_bert("m")
    run = borrowing(corpus, folder)
    folder.rename("elsewhere")
    app.show(corpus, run)
    pane = app.go_to("compare")
    app.until(lambda: "not on this computer" in words_on(pane))

    Path("elsewhere").rename(folder)
    app.studio.models.get_missing()
    app.until(lambda: "may have read" in words_on(pane))
    assert "not on this computer" not in words_on(pane)


@slow
def test_why_has_recommendeds_own_sum_above_its_parts_attention(app, lesson, tiny_model):
    settings = with_models(Training(model="recommended", pretrained=tiny_model, epochs=1), lesson)
    app.show(lesson, new_trainer(lesson, settings, "whole").run_to_end())
    app.type(app.inspector.question, "i ___ you")
    why = app.go_to("why")
    for run, is_above in (("whole", True), ("whole-pretrained", False)):
        app.studio.question.why_wanted.emit(run, "love")
        app.settle()
        assert why.attention.isVisible() and (why._stages.y() < why.attention.y()) == is_above
