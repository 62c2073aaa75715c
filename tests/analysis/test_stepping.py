"""Training one example at a time."""

import numpy as np
import pytest
from helpers import assert_same_weights

from wvstudio.analysis.learning.stepping import stepping_trainer, take_step
from wvstudio.settings import Training


@pytest.mark.parametrize("model", ["nplm", "cbow", "skipgram", "senna"])
def test_single_steps_raise_the_true_word_and_add_up_to_the_run(lesson, model):
    settings = Training(model=model, epochs=2)
    trainer = stepping_trainer(lesson, settings, "")
    steps = list(iter(lambda: take_step(trainer), None))
    assert len(steps) == 2 * (63 if model == "nplm" else 48)
    for step in steps:
        assert all(target == step.sentence[step.target] for _, target, _, _ in step.pairs)
        assert step.target not in step.read
    if model != "senna":  # its step raises a margin, not one score
        assert np.mean([new > old for step in steps for *_, old, new in step.pairs]) > 0.85
    if model == "cbow":
        assert all(
            set(step.moved) == {step.sentence[place] for place in step.read} for step in steps[20:]
        )
    assert_same_weights(trainer.snapshot(), stepping_trainer(lesson, settings, "").run_to_end())
