"""The runs of a sweep differ only in what is varied."""

from types import SimpleNamespace

import pytest

from wvstudio.analysis.research.sweep import plan_sweep
from wvstudio.models.catalogue import resolve
from wvstudio.settings import Training

WORDS, SIZE = 100_000, 3000
NOVEL = SimpleNamespace(
    training_in=lambda _: SimpleNamespace(words=WORDS), vocabulary=SimpleNamespace(size=SIZE)
)


def differing(plan):
    return {name for name in Training.specs() if len({getattr(each, name) for each in plan}) > 1}


@pytest.mark.parametrize(
    ("model", "varied"),
    [
        ("skipgram", {"window": [2, 6]}),
        ("cbow", {"window": [2, 6], "subwords": [False, True]}),
        ("cbow", {"output_layer": ["negative", "hierarchical"]}),
        ("nplm", {"tied": [False, True]}),
        ("ngram", {"smoothing": ["add-k", "kneser-ney"]}),
    ],
)
def test_only_the_varied_settings_differ(model, varied):
    assert differing(plan_sweep(NOVEL, Training(model=model), varied)) == set(varied)


def test_the_step_follows_the_optimiser_unless_it_is_given():
    varied = {"optimizer": ["sgd", "adagrad"]}
    plan = plan_sweep(NOVEL, Training(model="nplm"), varied)
    assert differing(plan) == {"optimizer", "learning_rate"}
    plan = plan_sweep(NOVEL, Training(model="nplm", learning_rate=0.02), varied)
    assert differing(plan) == {"optimizer"}


def test_each_model_has_its_own_defaults():
    varied = {"model": ["cbow", "skipgram"], "window": [2]}
    for settings in plan_sweep(NOVEL, Training(model="cbow"), varied):
        usual = resolve(Training(model=settings.model, threads=1), WORDS, SIZE)
        assert settings == usual.but(window=2)
