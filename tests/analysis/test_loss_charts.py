import pytest
from helpers import small_world, train

from wvstudio.analysis import metrics
from wvstudio.analysis.asking.gaps import scoreboard
from wvstudio.analysis.loss_charts import blank_chart, training_chart, training_story
from wvstudio.settings import Training
from wvstudio.training.recipe import new_trainer, resume_trainer
from wvstudio.training.run import LossPoint


def curve(training, heldout):
    return [
        LossPoint(epoch, *losses)
        for epoch, losses in enumerate(zip(training, heldout, strict=True), 1)
    ]


def test_overfitting_is_told():
    sentences, levelled = training_story(curve([5, 4, 3, 2], [5, 4.5, 4.6, 5]))
    assert levelled.epoch == 2
    assert sentences == [
        "Held-out loss stopped falling at epoch 2, then rose.",
        "The gap to the training loss is what it has learned by heart.",
    ]


def test_a_loss_that_still_falls_has_no_mark():
    sentences, levelled = training_story(curve([7, 6.5], [7, 6.5]))
    assert levelled is None and "still falling" in sentences[0]


@pytest.mark.parametrize("model", ["recommended", "skipgram", "nplm"])
def test_a_curve_runs_from_start_to_end_and_ends_at_the_scoreboards_loss(model):
    corpus = small_world(800)
    run = new_trainer(corpus, Training(model=model, epochs=4, threads=1), "run").run_to_end()
    run = metrics.score(corpus, resume_trainer(corpus, run, 2).run_to_end())
    (score,) = scoreboard(corpus, [run]).scores
    own, baseline = blank_chart({run: 0}, metrics.unigram_baseline(corpus)).series
    assert list(own.x) == sorted(set(own.x)) and own.x[0] < 20 and own.x[-1] == 100
    assert own.y[-1] == pytest.approx(score.loss) and score.loss < baseline.y[0]
    assert run.blank_curve[-1][1] == pytest.approx(score.loss, abs=0.15)


def test_a_chart_names_the_runs_that_it_cannot_show():
    corpus = small_world()
    senna, cbow = (train(corpus, model=model, epochs=1) for model in ("senna", "cbow"))
    runs = {senna: 0, cbow: 1}
    assert "no probabilities: senna" in blank_chart(runs, metrics.unigram_baseline(corpus)).about
    assert "another loss: senna" in training_chart(runs, cbow).about


def test_among_several_curves_the_story_names_its_run():
    corpus = small_world()
    cbow, longer = (train(corpus, model="cbow", epochs=epochs) for epochs in (1, 2))
    assert training_chart({cbow: 0, longer: 1}, cbow).about.startswith("cbow: ")
    assert "cbow" not in training_chart({cbow: 0}, cbow).about
