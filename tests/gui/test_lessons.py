"""Walks through every lesson, and checks the claim that each step makes."""

import math

import pytest

from wvstudio.analysis.learning.lessons import LESSONS


def test_every_lesson_shows_what_it_claims(app):
    def value(run, word):
        return next(
            reply.answer for reply in app.inspector.replies if reply.answer.run.name == run
        ).look_up(word)[0]

    def best(card, count):
        return list(app.bars(card))[:count]

    def bag_of_words():
        assert app.studio.document.corpus.sentence_count == 15
        assert value("unigram", "school") == value("unigram", "love") == 6 / 63

    def one_word():
        assert (value("bigram", "love"), value("bigram", "school")) == (0.5, 0)
        assert app.bench.pane("why").stages[0].values[0, :2].tolist() == [6, 12]

    def word_order():
        scores = {
            name: [math.exp(each.log_probability) for each in pair]
            for name, pair in app.window.sentences.scores.items()
        }
        assert scores["unigram"][0] == pytest.approx(scores["unigram"][1]) and scores[
            "bigram"
        ] == pytest.approx([0.3, 0])

    def counts_run_out():
        assert not app.bars(0) and "never has “you love”" in app.inspector.cards[0].remarks.text()
        assert best(1, 1) == ["you"]

    def network():
        losses = app.studio.runs.named("nplm").losses
        assert value("nplm", "love") == pytest.approx(0.5, abs=0.05) and losses[-1] < losses[0] / 2

    def both_ways():
        assert [value("cbow", word) for word in ("love", "like", "go")] == pytest.approx(
            [2 / 3, 1 / 3, 0], abs=0.05
        )
        assert value("bigram", "go") == 0.25

    def turned_round():
        assert app.inspector.cards[1].name == "skipgram" and best(1, 2) == ["love", "like"]

    def scores():
        assert min(value("senna", "love"), value("senna", "like")) > value("senna", "school")
        assert abs(app.inspector.replies[1].answer.values.sum() - 1) > 0.01

    def direction():
        assert (
            app.window.arithmetic.results.rows[0][0] == "queen"
            and len(app.canvas.overlay.arrows) == 2
        )

    claims = [
        bag_of_words,
        one_word,
        word_order,
        counts_run_out,
        network,
        both_ways,
        turned_round,
        scores,
        direction,
    ]
    app.window.lessons.go_to(0)
    app.settle()
    for lesson, claim in zip(LESSONS, claims, strict=True):
        assert (
            lesson.title in app.window.lessons.title.text()
            and app.inspector.question.text() == lesson.question
        )
        assert app.studio.choices.settings == list(lesson.runs.values())[-1]
        claim()
        if lesson is not LESSONS[-1]:
            app.click(app.window.lessons.next)
    assert app.asked == []
