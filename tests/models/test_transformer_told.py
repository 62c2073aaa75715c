"""What a student is told of the transformer names each thing beyond doubt."""

import pytest
from helpers import train

from wvstudio.analysis.asking.questions import parse_question
from wvstudio.analysis.learning.practice import Practice
from wvstudio.errors import StudioError
from wvstudio.models.catalogue import resolve
from wvstudio.settings import Training
from wvstudio.training.checks import slow_run_warning


def test_why_tells_a_repeated_word_apart(lesson):
    predictor = train(lesson, model="transformer", epochs=1).predictor
    cloze = parse_question(lesson, "you love i love you ___").cloze
    why = predictor.explain(cloze, lesson.vocabulary.ids["love"])
    names = ["you₁", "love₁", "i", "love₂", "you₂"]
    assert why.attention.words == ["<s>", *names]
    assert sorted(word for word, _ in why.without) == sorted(names)


def test_one_dimension_is_refused_since_the_norm_makes_it_zero(lesson):
    with pytest.raises(StudioError, match="more dimensions"):
        train(lesson, model="transformer", dim=1, epochs=1)


@pytest.mark.parametrize("model", ["nplm", "transformer"])
@pytest.mark.parametrize("samples", [0, 3])
def test_the_error_speaks_of_a_sample_only_where_there_is_one(lesson, model, samples):
    practice = Practice.untrained(lesson, Training(model=model, samples=samples))
    frame = next(iter(practice.sentence_steps()))
    assert ("sample" in frame.step.backward.legend) == bool(samples)


def test_a_slow_run_is_sent_to_the_sampled_softmax_only_if_that_helps():
    def warning(size, **settings):
        given = Training(model="transformer", samples=0, **settings)
        return slow_run_warning(resolve(given, 10**7, size), 10**7, size)

    assert "sampled softmax" in warning(100_000)
    assert "Fewer epochs or dimensions" in warning(3_000, dim=1000, layers=12)
