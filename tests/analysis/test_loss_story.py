import random

import pytest
from helpers import corpus_of, label, train

from wvstudio.analysis.learning.loss_story import tell
from wvstudio.training.run import LossPoint


def curve(training, heldout):
    return [
        LossPoint(epoch, *losses)
        for epoch, losses in enumerate(zip(training, heldout, strict=True), 1)
    ]


def test_overfitting_is_told():
    story = tell(curve([5, 4, 3, 2], [5, 4.5, 4.6, 5]), baseline=6)
    assert story.levelled_at.epoch == 2
    assert story.sentences == [
        "It beats ignoring the context: 5.00 against 6.00.",
        "Held-out loss stopped falling at epoch 2, then rose.",
        "The gap to the training loss is what it has learned by heart.",
    ]


def test_a_loss_that_still_falls_has_no_mark():
    story = tell(curve([7, 6.5], [7, 6.5]), baseline=6)
    assert story.levelled_at is None
    assert "does not beat" in story.sentences[0] and "still falling" in story.sentences[1]


@pytest.mark.parametrize(
    "settings",
    [
        {"model": "cbow", "output_layer": "softmax"},
        {"model": "cbow", "output_layer": "negative"},
        {"model": "skipgram", "output_layer": "hierarchical"},
        {"model": "ordered", "output_layer": "negative"},
        {"model": "nplm"},
    ],
    ids=label,
)
def test_the_baseline_is_what_training_reaches_where_context_says_nothing(settings):
    draw = random.Random(0)
    words = [f"w{rank}" for rank in range(30)]
    lines = [
        " ".join(draw.choices(words, [1 / (rank + 1) for rank in range(30)], k=400))
        for _ in range(100)
    ]
    corpus = corpus_of("\n".join(lines), sentences="lines", heldout=0.2)
    run = train(corpus, epochs=3, **settings)
    baseline = run.family.baseline(run.settings, corpus.training.counts)
    assert run.curve[-1].heldout == pytest.approx(baseline, rel=0.03)
