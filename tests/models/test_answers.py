"""Distributions sum to 1, reach the known answers, and can be rebuilt from what Why? shows."""

import math
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
from helpers import (
    COUNTERS,
    LAYERS,
    LEARNERS,
    answers,
    corpus_of,
    label,
    read,
    slow,
    slow_cases,
    small_world,
    train,
)
from hypothesis import given
from hypothesis import strategies as st

from wvstudio.analysis.asking import language, questions
from wvstudio.analysis.asking.gaps import scoreboard
from wvstudio.models.mixture import fit_weight
from wvstudio.models.predictor import Cloze
from wvstudio.models.word2vec import skipgram
from wvstudio.text.reading.building import read_like


@pytest.fixture(scope="module")
def corpus():
    return small_world()


def recombine(run, stages):
    """The answer, from nothing but the numbers shown and the model's matrices."""
    s, w, model = {stage.key: stage.values for stage in stages}, run.weights, run.settings.model
    close = lambda a, b: np.testing.assert_allclose(a, b, rtol=1e-4, atol=1e-5)  # noqa: E731
    if model == "unigram":
        return s["counts"][0, 0] / s["counts"][0, 1]
    if run.settings.smoothing == "none":
        return s["counts"][0, 0] / s["counts"][0, 1]
    if "counts" in s:
        count, history, k, size, _ = s["counts"][0]
        return (count + k) / (history + k * size)
    if "orders" in s:
        estimate = s["orders"][0, 4]
        for count, discount, total, weight, *_ in s["orders"]:
            estimate = (count - discount) / max(total, 1) + weight * estimate
        return estimate
    if model == "mixture":
        return s["parts"][:, 0] @ s["parts"][:, 1]
    if model == "senna":
        close(np.clip(w["d"] + w["H"] @ s["vectors"].ravel(), -1, 1), s["hidden"][0])
        return s["a"][0] @ s["hidden"][0]
    if model == "nplm":
        close((s["codes"] @ w["C"]).ravel(), s["x"][0])
        close(np.tanh(w["d"] + w["H"] @ s["x"][0]), s["hidden"][0])
        return math.exp(s["terms"][0, :-1].sum()) / np.exp(s["scores"]).sum()
    if model == "transformer":
        close(w["C"][1:] @ s["hidden"][0] + w["b"], s["scores"][0])
        return math.exp(s["terms"][0, :2].sum()) / np.exp(s["scores"]).sum()
    if model in ("cbow", "ordered"):
        if model == "cbow":
            close(s["codes"] @ w["input"], s["vectors"])
        h = (s["vectors"] * s.get("places", 1)).mean(axis=0)
        close(h, s["mean"][0])
        score = (
            -np.log1p(np.exp(-s["path"][:, 0] * s["path"][:, 1])).sum()
            if "path" in s
            else s["output"][0] @ h
        )
        return math.exp(score + s["correction"][0, 1] - s["correction"][0, 2] - s["softmax"][0, 1])
    return s["factors"][:, 0].prod() / math.exp(s["softmax"][0, 1])


def check_why(corpus, run, text="the king loves ___ crown"):
    question = questions.parse_question(corpus, text)
    answer = questions.ask(run, question)
    for word, value in answer.best(3):
        stages = run.predictor.explain(question.cloze, corpus.vocabulary.ids[word]).stages
        if stages[-1].key == "tempering":  # the other stages end in the model's own P
            _, own, _, tempered = stages[-1].values[0]
            assert tempered == pytest.approx(value, rel=1e-3)
            value = own
        assert recombine(run, stages) == pytest.approx(value, rel=1e-3, abs=1e-9)
    return answer


@pytest.mark.parametrize("settings", COUNTERS + LEARNERS, ids=label)
def test_distribution_sums_to_one_and_why_recombines(corpus, settings):
    run = train(corpus, epochs=3, subsample=0.01, **settings)
    assert len(
        check_why(corpus, run, "the ___ loves his crown").best(0)
    ) == corpus.vocabulary.size - (1 if run.reads_left else 3)
    for text in (
        "___",
        "the ___",
        "... king ___ his",
        "zzz qqq ___ the",
        "we eat soup for lunch ___ ...",
    ):
        answer = questions.ask(run, questions.parse_question(corpus, text))
        if not len(answer.values):
            assert answer.remarks
        elif answer.kind == "probability":
            assert answer.values.min() >= 0 and answer.values.sum() == pytest.approx(1, abs=1e-9)
        assert np.isfinite(answer.values).all()


def test_why_for_the_mixture(corpus):
    mixture = language.mix(
        corpus, train(corpus, model="nplm", epochs=2), train(corpus, model="ngram"), "m"
    )
    assert check_why(corpus, mixture).values.sum() == pytest.approx(1)


@pytest.mark.parametrize(("status", "method"), [("finished", "Bayes"), ("training", "symmetry")])
def test_skipgram_answers_the_same_before_and_after_preparing(status, method):
    words = np.random.default_rng(0).integers(1200, size=(3000, 4))
    corpus = corpus_of("\n".join(" ".join(f"w{word}" for word in line) for line in words))
    assert corpus.vocabulary.size > skipgram.BAYES_IN_TRAINING
    run = replace(train(corpus, model="skipgram", epochs=2), status=status)
    before = check_why(corpus, run, "w1 ___ w2")
    run.predictor.prepare(lambda: None)
    np.testing.assert_array_equal(check_why(corpus, run, "w1 ___ w2").values, before.values)
    assert method in run.predictor.explain(before.question.cloze, 3).stages[1].title


@pytest.mark.parametrize("settings", [*COUNTERS, {"model": "nplm", "epochs": 1}], ids=label)
def test_scoring_a_text_agrees_with_single_questions(corpus, settings):
    run, text = train(corpus, **settings), corpus.training.select(slice(5))
    stream, one_by_one = text.framed(), []
    for sentence in np.split(stream, np.flatnonzero(stream == 0)[1:]):
        one_by_one += [
            run.predictor.answer(Cloze(sentence, p))[sentence[p] - 1]
            for p in range(1, len(sentence))
        ]
    np.testing.assert_allclose(run.predictor.probabilities(text), one_by_one, rtol=1e-4)


def test_lesson_corpus_by_hand(lesson):
    unigram = train(lesson, model="unigram")
    bigram, trigram = (train(lesson, model="ngram", order=n, smoothing="none") for n in (2, 3))
    assert {w: p for w, p in answers(lesson, bigram, "i ___").items() if p} == {
        "love": 0.5,
        "like": 0.25,
        "go": 0.25,
    }
    for run, expected in ((unigram, 12 * 6 * 12 * 15 / 63**4), (bigram, 0.3), (trigram, 0.4)):
        assert math.exp(
            language.score_sentence(lesson, run, "I love you").log_probability
        ) == pytest.approx(expected)
    add_one = train(lesson, model="ngram", order=2, smoothing="add-k")
    assert answers(lesson, add_one, "i ___")["love"] == pytest.approx((6 + 1) / (12 + 9))
    assert "0.5, 1 and 1.5" in train(lesson, model="ngram").notes[0]


@pytest.mark.parametrize("layer", LAYERS)
@pytest.mark.parametrize("seed", [1, *slow_cases(2, 3)])
def test_cbow_on_the_lesson_corpus(lesson, layer, seed):
    found = answers(lesson, train(lesson, model="cbow", output_layer=layer, seed=seed), "i ___ you")
    assert [found["love"], found["like"], found["school"]] == pytest.approx(
        [2 / 3, 1 / 3, 0], abs=0.05
    )


@pytest.mark.parametrize("seed", [1, *slow_cases(2, 3, 4)])
def test_negative_sampling_is_corrected_on_the_noise_corpus(seed):
    corpus = corpus_of("x a\n" * 70 + "x b\n" * 30 + "y a\n" * 900, min_count=None, heldout=None)
    found = answers(
        corpus, train(corpus, model="cbow", output_layer="negative", seed=seed), "x ___"
    )
    assert [found["a"], found["b"]] == pytest.approx([0.7, 0.3], abs=0.05)


def kneser_ney_by_the_book(lines, order, discounts, words):
    padded = [["<s>", *line, "</s>"] for line in lines]
    raw = Counter(
        tuple(s[i : i + n])
        for s in padded
        for n in range(1, order + 1)
        for i in range(len(s) - n + 1)
    )

    def a(gram):
        return (
            raw[gram]
            if len(gram) == order or gram[0] == "<s>"
            else sum(other[1:] == gram for other in raw)
        )

    def p(history, word):
        lower = p(history[1:], word) if history else 1 / len(words)
        counts = [a((*history, each)) for each in words]
        discount = lambda count: discounts[len(history)][min(count, 3)]  # noqa: E731
        own = a((*history, word))
        return (
            (own - discount(own) + sum(map(discount, counts)) * lower) / sum(counts)
            if sum(counts)
            else lower
        )

    return p


@given(
    st.lists(st.lists(st.sampled_from("abcd"), min_size=1, max_size=7), min_size=1, max_size=8),
    st.integers(2, 6),
)
def test_kneser_ney_matches_a_dictionary_implementation(lines, order):
    corpus = corpus_of("\n".join(map(" ".join, lines)))
    run, history = train(corpus, model="ngram", order=order), ["<s>", *lines[0][::-1]]
    p = kneser_ney_by_the_book(lines, order, run.weights["discounts"], corpus.vocabulary.words[1:])
    for word, value in answers(corpus, run, " ".join(history[1:])).items():
        assert value == pytest.approx(p(tuple(history[1 - order :]), word))


@slow
def test_penn_treebank_reaches_the_published_figures(data):
    settings = {"tokenizer": "whitespace", "sentences": "lines", "keep_case": True}
    corpus = read(data / "ptb/train.txt", heldout=data / "ptb/valid.txt", **settings)
    test = read_like(corpus, [data / "ptb/test.txt"])[0]
    for order, published in ((3, 148.3), (5, 141.2)):
        found = language.perplexity(train(corpus, model="ngram", order=order), test)
        assert (found.tokens, found.value) == (82_430, pytest.approx(published, abs=0.1))
    for model, share in (("cbow", 0.26), ("skipgram", 0.29)):
        run = train(corpus, model=model, window=2, dim=100, epochs=10, threads=1)
        assert math.exp(scoreboard(corpus, [run], test).scores[0].loss) <= share * 822
    assert train(corpus, model="senna").predictor.measure(test, lambda: None).value >= 0.955


def test_em_finds_the_best_weight():
    first, second = np.random.default_rng(0).uniform(0, [[1], [0.9]], (2, 5000))
    grid = np.linspace(0.001, 0.999, 999)
    best = grid[np.log(grid[:, None] * first + (1 - grid[:, None]) * second).sum(axis=1).argmax()]
    assert fit_weight(first, second) == pytest.approx(best, abs=0.002)
