"""The combination: its formula, its fitted weights, and parts that fail it."""

from itertools import combinations

import numpy as np
import pytest
from helpers import answers, corpus_of, slow, small_world, train

from wvstudio.analysis.asking.gaps import scoreboard
from wvstudio.analysis.asking.questions import ask, parse_question
from wvstudio.analysis.metrics import heldout_metric
from wvstudio.models import exponents, recommended
from wvstudio.models.blanks import halves
from wvstudio.models.catalogue import resolve, setting_names
from wvstudio.models.counting import both_sides, ngram_index
from wvstudio.models.weights import softmax
from wvstudio.settings import Training
from wvstudio.text.passages import Passages, ranges
from wvstudio.text.vocabulary import FIRST_WORD
from wvstudio.training.loop import Trainer
from wvstudio.training.run import RunRecord


def fitted(parts, training, heldout):
    fitting = recommended.fit([part.predictor for part in parts], training, heldout)
    shares = []
    while True:
        try:
            shares.append(next(fitting))
        except StopIteration as end:
            assert shares == sorted(shares) and all(0 <= share <= 1 for share in shares)
            return end.value


def combined(corpus, parts, weights=None):
    weights = weights or fitted(parts, corpus.training, corpus.heldout)
    settings = Training(model="recommended")
    return RunRecord("recommended", settings, corpus.vocabulary, weights, parts=tuple(parts))


def planned(corpus):
    plan = recommended.plan(Training(threads=1), corpus.training.words, corpus.vocabulary.size)
    return [Trainer(corpus, each, each.model).run_to_end() for each in plan]


@pytest.fixture(scope="module")
def corpus():
    return small_world(600)


@pytest.fixture(scope="module")
def parts(corpus):
    learners = [train(corpus, model=model, epochs=5) for model in ("ordered", "cbow")]
    return [train(corpus, model="ngram"), *learners]


@pytest.mark.parametrize(("text", "row"), [("the ___ loves his crown", 0), ("the king", 1)])
def test_the_answer_is_the_product_and_why_recombines(corpus, parts, text, row):
    run = combined(corpus, parts)
    question = parse_question(corpus, text)
    counts = corpus.training.counts[FIRST_WORD:]
    own = [counts, *(ask(part, question, both_sides=True).values for part in parts)]
    floored = np.maximum(own, 1e-9 * counts / counts.sum())  # no part may rule a word out
    product = np.prod(floored ** run.weights["exponents"][row, :, None], axis=0)
    answer = ask(run, question)
    np.testing.assert_allclose(answer.values, product / product.sum(), rtol=1e-4, atol=1e-7)

    ((word, value),) = answer.best(1)
    why = run.predictor.explain(question.cloze, corpus.vocabulary.ids[word])
    table, total = (stage.values for stage in why.stages)
    assert np.prod(table[:, 1] ** table[:, 0]) / np.exp(total[0, 1]) == pytest.approx(value, 1e-4)
    assert why.factor_evidence and why.evidence


@pytest.mark.parametrize("size", [50, 3000])  # every word is a candidate; a sample is
def test_fitting_finds_the_exponents_that_made_the_words(size):
    draw = np.random.default_rng(0)
    wanted = np.array([-0.4, 0.9, 0.5])
    guess = np.array([0, 0.5, 0.5])
    found = []
    for _ in range(15):
        logs = draw.normal(0, 2, (100, 3, size))
        true = np.array([draw.choice(size, p=shares) for shares in softmax(wanted @ logs)])
        found.append(exponents.candidates(logs, true, guess))
    assert list(exponents.search(found, guess))[-1] == pytest.approx(wanted, abs=0.05)


def test_fitting_repeats_and_never_reads_the_scored_half(corpus, parts):
    heldout = corpus.heldout
    expected = fitted(parts, corpus.training, heldout)["exponents"]
    for half, changes in zip(halves(heldout), (True, False), strict=True):
        tokens = heldout.tokens.copy()
        tokens[ranges(half.begins, half.ends)] = FIRST_WORD
        spoiled = Passages(tokens, heldout.begins, heldout.ends, heldout.size)
        found = fitted(parts, corpus.training, spoiled)["exponents"]
        assert np.array_equal(found, expected) != changes


def test_fitting_prepares_its_parts_piece_by_piece(corpus, monkeypatch):
    monkeypatch.setattr(ngram_index, "_BLOCK", 50)
    monkeypatch.setattr(both_sides, "_QUICK_BIGRAMS", 0)
    part = train(corpus, model="ngram").predictor
    fitting = recommended.fit([part], corpus.training, corpus.heldout)
    next(fitting)
    assert not part.both_sides().is_ready
    assert list(fitting)[-1] == 1 and part.both_sides().is_ready


def test_any_of_the_parts_will_do(corpus, parts):
    for some in (*combinations(parts, 1), *combinations(parts, 2)):
        weights = recommended.fixed_weights([part.predictor for part in some], corpus.training)
        run = combined(corpus, some, weights)
        assert run.predictor.is_sound()
        assert run.has_vectors == any(part.has_vectors for part in some)
        question = parse_question(corpus, "the ___ loves his crown")
        values = ask(run, question).values
        assert values.sum() == pytest.approx(1)
        if len(some) == 1:
            alone = ask(some[0], question, both_sides=True).values
            np.testing.assert_allclose(values, alone, atol=1e-6)


@pytest.mark.parametrize("text", ["crown the ___ the the", "zzz ___", "... ___ ...", "the ___"])
def test_zeros_and_missing_answers_do_no_harm(corpus, parts, text):
    run = combined(corpus, [train(corpus, model="ngram", smoothing="none"), *parts[1:]])
    cloze = parse_question(corpus, text).cloze
    values = run.predictor.answer(cloze)
    assert values.min() > 0 and values.sum() == pytest.approx(1)
    assert np.isfinite(run.predictor.explain(cloze, FIRST_WORD).stages[0].values).all()


def test_its_figure_is_the_scoreboards_loss(corpus, parts):
    runs = [combined(corpus, parts), *parts[1:]]
    scores = scoreboard(corpus, runs).scores
    for run, score in zip(runs, scores, strict=True):
        figure = heldout_metric(corpus, run)
        assert (figure.kind, figure.loss) == ("gap", pytest.approx(score.loss, rel=1e-5))


def test_unsound_weights_are_refused(corpus, parts):
    weights = recommended.fixed_weights([part.predictor for part in parts], corpus.training)
    senna = train(corpus, model="senna", epochs=1)
    for bad_parts, bad_weights in [
        (parts[:2], weights),
        ([*parts[:2], senna], weights),
        (parts, weights | {"exponents": weights["exponents"] * np.nan}),
        (parts, weights | {"counts": weights["counts"][1:]}),
        (parts, {"counts": weights["counts"]}),
    ]:
        assert not combined(corpus, bad_parts, bad_weights).predictor.is_sound()


def test_the_lesson_corpus_needs_no_held_out_text(lesson):
    found = answers(lesson, combined(lesson, planned(lesson)), "i ___ you")
    assert [found["love"], found["like"], found["school"]] == pytest.approx(
        [2 / 3, 1 / 3, 0], abs=0.05
    )


@pytest.mark.parametrize(("words", "size"), [(48, 10), (100_000, 3000), (17_000_000, 68_000)])
def test_the_plan_counts_first_and_passes_settings_on(words, size):
    given = Training(model="recommended", dim=7, epochs=2, seed=5, threads=3)
    passed_on = ["dim", "epochs", "seed", "threads", "engine"]
    assert setting_names("recommended") == ["pretrained", "pretrained_vectors", *passed_on]
    first, *others = recommended.plan(given, words, size)
    assert first.model == "ngram" and others
    assert {(each.dim, each.epochs, each.seed, each.threads) for each in others} == {(7, 2, 5, 3)}
    plain = Training(model="recommended")
    assert recommended.plan(resolve(plain, words, size), words, size) == recommended.plan(
        plain, words, size
    )


@slow
def test_it_beats_each_of_its_parts_on_a_novel(data):
    text = (data / "texts/en-sherlock.txt").read_text("utf-8")
    corpus = corpus_of(text, min_count=None, heldout=None)
    parts = planned(corpus)
    run = combined(corpus, parts)
    own, *others = scoreboard(corpus, [run, *parts]).scores
    assert own.loss < min(each.loss for each in others) - 0.1
