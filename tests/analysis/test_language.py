"""Generating sentences, and choosing n."""

import math
import random

import pytest
from helpers import small_world, train

from wvstudio.analysis.asking import language
from wvstudio.analysis.research.choosing_n import compare_orders


@pytest.fixture(scope="module")
def corpus():
    return small_world()


def test_generation_follows_the_model_and_the_seed(lesson):
    run = train(lesson, model="ngram", order=4, smoothing="none")
    drawn = language.generate(lesson, run, count=500, seed=3)
    assert set(drawn) == {"i love you", "i like you", "you like school", "i go to school"}
    assert drawn.count("i love you") == pytest.approx(200, abs=35)
    assert drawn[:9] == language.generate(lesson, run, count=9, seed=3)
    assert language.generate(lesson, run, "you", count=1, temperature=0) == ["you like school"]
    assert language.shuffled(lesson, "i love you", random.Random(0)) != "i love you"


def test_choosing_n_shows_the_trade(corpus):
    results = compare_orders(corpus, lambda share: None)
    plain = [each for each in results if each.smoothing == "none"]
    assert [each.order for each in plain] == [1, 2, 3, 4, 5, 6] and len(results) == 18
    assert plain[0].training > plain[1].training > plain[5].training
    assert plain[1].unseen < plain[3].unseen and plain[5].heldout == math.inf
    assert all(math.isfinite(each.heldout) for each in results if each.smoothing == "kneser-ney")
