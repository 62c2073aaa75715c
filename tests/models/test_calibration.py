"""Tempered answers, against direct arithmetic and against the unigram on real text."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from helpers import answers, result, slow, small_world, train

from wvstudio.analysis.asking.questions import parse_question
from wvstudio.models.calibration import TAUS, Calibration, loss_by_tau
from wvstudio.settings import Training
from wvstudio.storage.project.file import open_project, save_project
from wvstudio.training.loop import Trainer
from wvstudio.training.project import ProjectData

QUESTION = "the old king ___ his golden crown"


def test_the_binned_losses_are_those_of_the_formula():
    draw = np.random.default_rng(0)
    prior = draw.dirichlet(np.ones(500))
    scores = np.log(prior) + draw.normal(0, 4, (40, 500))
    true = draw.integers(500, size=40)
    exact = []
    for tau in TAUS:
        products = prior * (np.exp(scores) / prior) ** tau
        exact.append(-np.log(products[np.arange(40), true] / products.sum(axis=1)).mean())
    assert loss_by_tau(scores, np.log(prior), true) / 40 == pytest.approx(exact, abs=0.01)


@pytest.mark.parametrize("model", ["cbow", "skipgram"])
def test_a_tempered_answer_follows_from_the_textbooks_answer_to_the_narrower_window(model):
    corpus = small_world()
    run = replace(train(corpus, model=model, window=3, epochs=3), calibration=Calibration(1, 0.5))
    plain = answers(corpus, replace(run, calibration=None), "king ___ his")
    counts = dict(zip(corpus.vocabulary.ordinary_words, run.weights["counts"], strict=True))
    products = {word: (counts[word] * plain[word]) ** 0.5 for word in plain}
    expected = {word: each / sum(products.values()) for word, each in products.items()}
    assert answers(corpus, run, QUESTION) == pytest.approx(expected, rel=1e-3)

    cloze = parse_question(corpus, QUESTION).cloze
    last = run.predictor.explain(cloze, corpus.vocabulary.ids["loves"]).stages[-1]
    shown = dict(zip(last.columns, last.values[0], strict=True))
    assert (shown["τ"], shown["P"]) == pytest.approx((0.5, expected["loves"]), rel=1e-3)


def test_calibrating_leaves_the_vectors_alone_and_is_saved():
    corpus = small_world()
    given = Training(model="skipgram", epochs=5, threads=1)
    run = Trainer(corpus, given, "run").run_to_end()
    repeat = Trainer(corpus, given, "", text=corpus.training).run_to_end()
    assert run.calibration and not repeat.calibration
    np.testing.assert_array_equal(run.embeddings.vectors, repeat.embeddings.vectors)
    save_project(ProjectData(corpus, [run]), "p.wvs")
    assert open_project("p.wvs").runs[0].calibration == run.calibration


def test_a_run_that_is_stopped_halfway_is_calibrated():
    trainer = Trainer(small_world(), Training(model="skipgram", epochs=10), "")
    next(tick for tick in trainer.ticks() if tick.share > 0.5)
    assert trainer.snapshot().calibration


def test_without_held_out_text_the_answer_is_the_textbooks(lesson):
    assert train(lesson, model="skipgram", epochs=5).calibration is None


@slow
def test_default_runs_beat_the_unigram_on_unseen_sherlock_holmes(data):
    text = (data / "texts/en-sherlock.txt").read_text("utf-8")
    cut = len(text) * 9 // 10
    Path("seen.txt").write_text(text[:cut], "utf-8")
    Path("unseen.txt").write_text(text[cut : cut + 10_000], "utf-8")
    result("train", "seen.txt", "-o", "p.wvs", "--model", "unigram")
    for model in ("cbow", "skipgram"):
        result("train", "p.wvs", "--model", model)
    unigram, cbow, skipgram = (each["loss"] for each in result("gaps", "p.wvs", "unseen.txt"))
    assert max(cbow, skipgram) < unigram - 0.3
