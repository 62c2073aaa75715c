"""What the Words and Bias tabs make of typed words."""

import math
from pathlib import Path

from helpers import dated_world, read

from wvstudio.gui.research.examples import _BIAS_LISTS


def test_a_variant_picks_the_word_that_it_is_counted_as(app):
    dated_world("t.csv")
    app.show(read(Path("t.csv"), same=("tea=cha",)))
    words = app.go_to("words")
    app.type(words.word, "cha", enter=True)
    assert app.studio.words.picked == "tea"
    app.type(words.word, "milk*", enter=True)
    assert (app.studio.words.picked, words.word.text()) == ("tea", "milk*")


def test_the_examples_of_bias_are_long_enough_for_a_finding():
    for example in _BIAS_LISTS:
        x, y, a, b = (len(each.split()) for each in example)
        assert min(math.comb(x + y, x), math.comb(a + b, a)) > 20
