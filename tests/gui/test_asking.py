"""Recommended, both sides, real sentences, lift and the scoreboard, in the window."""

import pytest
from helpers import slow, small_world, train

from wvstudio.gui.widgets.table import Table
from wvstudio.settings import Training
from wvstudio.storage.project.file import open_project

PARTS = ["recommended-ngram", "recommended-ordered", "recommended-svd"]


def answering(app):
    return [reply.answer.run.name for reply in app.inspector.replies]


def test_one_click_trains_recommended_and_asks_a_real_sentence(app):
    app.show(small_world(600))
    app.click(app.window.model_panel.train_button)
    whole = app.window.runs.rows["recommended"]
    assert [whole.child(n).text(0) for n in range(whole.childCount())] == PARTS
    assert answering(app) == ["recommended"] and not whole.isExpanded()
    assert app.map.shown.space.name == "recommended" and app.bench.loss.plot.series

    first = app.studio.question.sample
    assert first.heldout and app.inspector.question.text() == first.question
    assert first.word in app.inspector.truth.text() and "#" in app.bars()[first.word]
    app.click(app.inspector.another)
    assert app.inspector.question.text() != first.question
    app.type(app.inspector.question, "we drink ___")
    assert not app.inspector.truth.isVisible()

    app.click(app.inspector.cards[0].fold)
    assert answering(app) == ["recommended", *PARTS[:2]] and whole.isExpanded()
    whole.setExpanded(False)
    app.settle()
    assert answering(app) == ["recommended"]
    app.window.runs.commands["delete"].trigger()
    assert app.studio.runs.names == []
    app.menu("undo")
    assert app.studio.runs.names == [*PARTS, "recommended"]


@slow
def test_it_answers_while_training_and_can_be_saved_paused_stopped_and_resumed(app):
    app.show(small_world(600))
    app.queue.train(Training(model="recommended", epochs=3000))
    app.until(lambda: app.inspector.replies and app.bars() and len(app.canvas.points))
    app.until(lambda: app.bench.loss.plot.series and len(app.bench.loss.plot.series[0].x) > 2)
    assert "ordered" in app.window.status.activity.text()
    app.queue.pause(True)
    app.file = "p.wvs"
    app.window.saver.save()
    app.until(lambda: app.studio.document.project.path)
    assert [run.status for run in open_project("p.wvs").runs] == ["finished", "stopped", "stopped"]

    app.queue.stop()
    app.settle()
    reached = app.studio.runs.named(PARTS[1]).position
    app.number = 0
    app.window.runs.commands["further"].trigger()
    app.until(lambda: app.studio.runs.named(PARTS[1]).position > reached)
    app.queue.stop()
    app.settle()
    app.menu("save")
    assert open_project("p.wvs").names == app.studio.runs.names == [*PARTS[:2], "recommended"]


def test_the_ngram_reads_both_sides_when_words_follow(app, lesson):
    app.show(lesson, train(lesson, model="ngram", order=2, smoothing="none"))
    switch, card = app.inspector.both_sides, app.inspector.cards[0]
    app.type(app.inspector.question, "i ___")
    assert not switch.isChecked() and "left side only" in card.heading.text()
    app.type(app.inspector.question, "i ___ you")
    assert (
        switch.isChecked() and "both sides" in card.heading.text() and app.bars()["love"] == "0.8"
    )
    app.click(card.why)
    why = app.bench.pane("why")
    assert why.heading.text() == "P(love | i ___ you) = 0.8"
    tables = [each for each in why.findChildren(Table) if each.isVisible()]
    assert {each.verticalScrollBar().maximum() for each in tables} == {0}
    assert {line.match for line in why.lines.lines} == {"i love", "love you"}
    switch.click()
    app.settle()
    assert app.bars()["love"] == "0.5" and why.heading.text().endswith("= 0.5")


def test_bars_share_one_scale_and_can_be_ranked_by_lift(app, lesson):
    app.show(
        lesson,
        train(lesson, model="unigram"),
        train(lesson, model="ngram", order=2, smoothing="none"),
    )
    app.type(app.inspector.question, "P(go | I)")
    unigram, ngram = (
        {bar.word: bar.share for bar in reply.bars} for reply in app.inspector.replies
    )
    assert (ngram["love"], unigram["i"]) == pytest.approx((1, 12 / 63 / 0.5))
    assert "#" in app.bars(1)["go"] and "i ___" in app.inspector.cards[1].remarks.text()
    app.inspector.rank.choose("lift")
    app.settle()
    assert list(app.bars(1))[2] == "like" and "×" in app.bars(1)["like"]
