"""The Epoch button brings a toy text's answers to the shares in the text, and keeps them there."""

import math

import pytest
from helpers import LAYERS, corpus_of, label, slow, small_world

from wvstudio.analysis.asking.questions import parse_question
from wvstudio.analysis.learning.practice import Practice
from wvstudio.settings import Training

AFTER_I = {"love": 1 / 2, "like": 1 / 4, "go": 1 / 4}
CASES = [
    ({"model": "nplm"}, AFTER_I),
    ({"model": "nplm", "dim": 4, "hidden": 8, "optimizer": "sgd", "learning_rate": 0.2}, AFTER_I),
    *(({"model": "cbow", "output_layer": each}, {"love": 2 / 3, "like": 1 / 3}) for each in LAYERS),
    *(({"model": "skipgram", "output_layer": each}, {"i": 0.5, "you": 0.5}) for each in LAYERS),
]


def answers(practice, words):
    model, ids = practice.predictor, practice.corpus.vocabulary.ids
    question = "i ___" if model.settings.model == "nplm" else "i ___ you"
    if model.predicts_around:
        values = model.around(ids["love"])
    else:
        values = model.answer(parse_question(practice.corpus, question).cloze)
    return {word: values[ids[word] - model.first] for word in words}


@pytest.mark.parametrize("seed", [1, 2, 3])
@pytest.mark.parametrize(("settings", "truth"), CASES, ids=[label(each) for each, _ in CASES])
@slow
def test_fifteen_epochs_reach_the_truth_and_more_keep_it(lesson, settings, truth, seed):
    practice = Practice.untrained(lesson, Training(**settings, seed=seed))
    for epoch in range(1, 19):
        practice.epoch()
        if epoch >= 15:
            assert answers(practice, truth) == pytest.approx(truth, abs=0.05)


def test_the_learning_rate_falls_with_the_epochs_and_comes_back(lesson):
    practice = Practice.untrained(lesson, Training(model="cbow", learning_rate=0.11))
    practice.epoch()
    assert practice.learning_rate == pytest.approx(0.1)
    practice.back()
    assert practice.learning_rate == pytest.approx(0.11)
    practice.epoch()
    practice.learning_rate = 0.5
    assert practice.learning_rate == pytest.approx(0.5)


@pytest.mark.parametrize("model", ["cbow", "skipgram", "ordered", "senna"])
def test_it_opens_on_a_word_with_others_on_both_sides(model):
    corpus = corpus_of("chapter one\nalpha beta gamma delta")
    cursor = Practice.untrained(corpus, Training(model=model, window=1)).frame.cursor
    read = [cursor.sentence.words[each] for each in cursor.sentence.reads(cursor.position)]
    assert read == ["alpha", "gamma"]


@pytest.mark.parametrize("model", ["cbow", "skipgram"])
@pytest.mark.parametrize("size", ["toy", "small", "large"])
def test_the_losses_are_for_one_word_and_going_back_forgets_them(lesson, model, size):
    corpus = lesson if size == "toy" else small_world({"small": 60, "large": 1500}[size])
    settings = Training(model=model, output_layer="softmax", learning_rate=1e-6)
    practice = Practice.untrained(corpus, settings)
    practice.learner.weights["output"][:] = 0  # so every word is as likely
    practice.step()
    practice.epoch()
    guessing = pytest.approx(math.log(len(practice.learner.weights["output"])), rel=1e-2)
    assert [(each.value, each.is_epoch) for each in practice.losses] == [
        (guessing, False),
        (guessing, True),
    ]
    practice.back()
    assert [each.steps for each in practice.losses] == [1]
