"""The transformer against its formula, against finite differences, and on what only it can learn."""

import math
import random
import tracemalloc
from pathlib import Path

import numpy as np
import pytest
from helpers import assert_same_weights, corpus_of, refusal, result, slow, small_world, train

from wvstudio.analysis.asking.questions import ask, parse_question
from wvstudio.analysis.learning.practice import Practice
from wvstudio.analysis.research.sweep import plan_sweep
from wvstudio.errors import StudioError
from wvstudio.models import optimizers
from wvstudio.models.catalogue import resolve
from wvstudio.models.optimizers import AdamStep, Gradient
from wvstudio.models.predictor import Cloze
from wvstudio.models.transformer import block
from wvstudio.models.transformer.language_model import forward
from wvstudio.settings import Training
from wvstudio.storage.project.file import open_project, save_project
from wvstudio.text.passages import Passages
from wvstudio.text.vocabulary import END_ID, START_ID
from wvstudio.training import checks
from wvstudio.training.loop import Trainer
from wvstudio.training.project import ProjectData

SMALL = {"model": "transformer", "dim": 6, "hidden": 5, "layers": 2, "heads": 2, "context": 3}


def scrambled(corpus, **settings):
    """A trainer whose weights are large, random and in double precision."""
    trainer = Trainer(corpus, Training(**SMALL | settings), "")
    draw = np.random.default_rng(0)
    weights = trainer.model.weights
    weights |= {name: draw.normal(0, 0.5, array.shape) for name, array in weights.items()}
    return trainer


def by_the_formula(w, settings, ids):
    """P of the next word, and the last place's attention: one place and one head at a time."""

    def norm(x):
        return (x - x.mean()) / math.sqrt(x.var() + 1e-5)

    def softmax(scores):
        return np.exp(scores) / np.exp(scores).sum()

    d = settings.dim // settings.heads
    xs = [4 * w["C"][each] for each in ids]
    attention = []
    for layer in range(1, settings.layers + 1):
        letters = ("W_Q", "W_K", "W_V", "W_O", "W_1", "W_2", "B")
        w_q, w_k, w_v, w_o, w_1, w_2, b = (w[f"layer{layer}.{each}"] for each in letters)
        after = []
        for i, x in enumerate(xs):
            read = range(max(0, i + 1 - settings.context), i + 1)
            means, heads = [], []
            for head in range(settings.heads):
                own = slice(head * d, head * d + d)
                q = (norm(x) @ w_q)[own]
                scores = [q @ (norm(xs[j]) @ w_k)[own] / d**0.5 + b[i - j, head] for j in read]
                heads.append(softmax(scores))
                means += list(heads[-1] @ [(norm(xs[j]) @ w_v)[own] for j in read])
            middle = x + means @ w_o
            after.append(middle + np.maximum(norm(middle) @ w_1, 0) @ w_2)
        xs = after
        attention.append(heads)
    return softmax(w["C"][1:] @ (w["g"] * norm(xs[-1])) + w["b"]), np.array(attention)


@pytest.mark.parametrize("length", [1, 3, 9])
def test_the_answer_and_its_attention_follow_the_formula(lesson, length):
    trainer = scrambled(lesson)
    ids = np.r_[START_ID, np.random.default_rng(1).integers(2, lesson.vocabulary.size, length)]
    wanted, attention = by_the_formula(trainer.model.weights, trainer.settings, ids[:-1])
    predictor, cloze = trainer.live_predictor(), Cloze(ids, length)
    np.testing.assert_allclose(predictor.answer(cloze), wanted, rtol=1e-9)

    shown = predictor.explain(cloze, 4).attention
    np.testing.assert_allclose(shown.weights, attention, rtol=1e-9)
    assert [word.rstrip("₁₂₃₄") for word in shown.words] == predictor.names(ids[:-1][-3:])
    query, keys, table, weight = (stage.values for stage in shown.behind(1, 0, 0))
    np.testing.assert_allclose(keys @ query[0] / 3**0.5 + table[:, 1], table[:, 2])
    np.testing.assert_allclose(np.exp(table[:, 2] - weight[0, 1]), attention[1, 0])


def test_attention_bears_scores_that_exp_cannot():
    values = np.array([[1], [3]], np.float32)
    for score in (-500, 500):
        bias = np.array([[[score, -np.inf], [score, score]]], np.float32)
        assert block.attention(0 * values, values, values, bias).out.tolist() == [[1], [2]]


@pytest.mark.parametrize("settings", [{}, {"samples": 6, "dropout": 0.3}], ids=str)
def test_gradients_match_finite_differences(settings):
    model = scrambled(corpus_of("a b c d e\nb a\nc c a b", sentences="lines"), **settings).model
    batch = model.draw(model.epoch_order(0)[0], np.random.default_rng(0))
    gradients = {each.name: each for each in model.loss_and_gradients(batch)[1]}
    assert gradients.keys() == model.weights.keys()
    for name, weights in model.weights.items():
        exact, numeric = np.zeros((2, *weights.shape))
        rows, values = gradients[name].merged()
        exact[rows] = values
        for index in np.ndindex(weights.shape):
            for sign in (1, -1):
                weights[index] += sign * 1e-6
                numeric[index] += sign * model.loss_and_gradients(batch)[0] / 2e-6
                weights[index] -= sign * 1e-6
        assert np.abs(numeric).max() > 0.01, name
        np.testing.assert_allclose(exact, numeric, atol=1e-5, rtol=1e-5)


def test_no_later_word_changes_an_earlier_prediction(lesson):
    w = scrambled(lesson, context=20).model.weights
    ids = np.random.default_rng(0).integers(0, 5, (1, 12))
    h = forward(w, 2, ids).h
    for place in range(12):
        changed = forward(w, 2, ids + (np.arange(12) >= place)).h
        np.testing.assert_array_equal(changed[:place], h[:place])
        assert not np.allclose(changed[place], h[place])


def test_a_long_sentence_is_scored_as_each_blank_is_answered(lesson):
    predictor = scrambled(lesson).live_predictor()
    draw = np.random.default_rng(0)
    sentences = [draw.integers(2, lesson.vocabulary.size, n) for n in (150, 1, 64, 63, 7)]
    framed = [np.r_[START_ID, each, END_ID] for each in sentences]
    clozes = [Cloze(ids, blank) for ids in framed for blank in range(1, len(ids))]
    answers = np.array([predictor.answer(cloze) for cloze in clozes])
    wanted = [row[each.ids[each.blank] - 1] for row, each in zip(answers, clozes, strict=True)]
    text = Passages.of(sentences, lesson.vocabulary.size)
    np.testing.assert_allclose(predictor.probabilities(text), wanted, rtol=1e-9)
    ordinary = answers[:, 2:] / answers[:, 2:].sum(axis=1, keepdims=True)
    np.testing.assert_allclose(predictor.ordinary_answers(clozes), ordinary, rtol=1e-9)


def test_a_text_without_sentence_ends_trains_whole_in_little_memory():
    words = random.Random(0).choices("abcdefgh", k=30_000)
    corpus = corpus_of(" ".join(words), sentences="lines")
    assert corpus.training.lengths.max() == 30_000
    model = Trainer(corpus, Training(**SMALL, engine="numpy"), "").model
    tracemalloc.start()
    terms = model.learn(0, 0, model.examples)[1], model.measure(corpus.training)[1]
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert terms == (30_001, 30_001) and peak < 20e6  # one whole attention would take 7 GB


@slow
def test_it_reads_a_word_ten_or_more_places_back():
    answers = {"cat": "purrs", "dog": "barks", "cow": "moos", "owl": "hoots"}
    fillers = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
    draw = random.Random(0)

    def riddle():
        animal = draw.choice(list(answers))
        before, after = (draw.choices(fillers, k=draw.randint(*n)) for n in ((0, 4), (9, 14)))
        return " ".join([*before, animal, *after, "it"]), animal

    lines = [f"{words} {answers[animal]}" for words, animal in (riddle() for _ in range(500))]
    corpus = corpus_of("\n".join(lines), sentences="lines")
    unseen = [(parse_question(corpus, w), animal) for w, animal in (riddle() for _ in range(100))]

    def share_right(run):
        return np.mean([ask(run, q).best(1)[0][0] == answers[animal] for q, animal in unseen])

    run = train(corpus, model="transformer")
    assert share_right(run) > 0.9
    assert share_right(train(corpus, model="nplm", order=6, epochs=5)) < 0.45
    assert share_right(train(corpus, model="ngram", order=5)) < 0.45

    # The blank may read the animal itself, or words that have read it. Why? finds it either way.
    for question, animal in unseen[:20]:
        why = run.predictor.explain(question.cloze, corpus.vocabulary.ids[answers[animal]])
        assert animal in [word for word, _ in why.without[:2]]  # the other is “it”


def test_a_head_reads_the_far_word_that_decides():
    draw = random.Random(0)
    lines = [
        " ".join([animal, *draw.choices("bcdefghijk", k=10), "it", sound])
        for animal, sound in [("cat", "purrs"), ("dog", "barks"), ("cow", "moos")] * 70
    ]
    corpus = corpus_of("\n".join(lines), sentences="lines")
    # With a second layer, the blank could read the animal through another word.
    predictor = train(corpus, model="transformer", layers=1).predictor

    def most_attention_to(animal):
        cloze = parse_question(corpus, f"{animal} b c d e f g h i j k it").cloze
        attention = predictor.explain(cloze, 3).attention
        return attention.weights[:, :, attention.words.index(animal)].max()

    # One animal can be known by the others' absence, so two must be read. An even share is 1/13.
    assert np.median([most_attention_to(animal) for animal in ("cat", "dog", "cow")]) > 0.2


def test_adam_by_hand():
    weights = {"a": np.array([[1.0], [1.0]])}
    state = {name: np.zeros(shape) for name, shape in optimizers.adam_shapes(weights).items()}
    optimizers.adam(
        weights, state, Gradient("a", np.array([[4.0], [-9.0]])), AdamStep(1, 0.1, 0.9, 0)
    )
    np.testing.assert_allclose(weights["a"], [[0.9], [1.1]])  # a first step is the learning rate
    twice = Gradient("a", np.array([[1.0], [1.0]]), np.array([0, 0]))
    optimizers.adam(weights, state, twice, AdamStep(2, 0.1, 0.9, 0.5))
    m, v = (0.9 * 0.4 + 0.1 * 2) / 0.19, (0.98 * 0.32 + 0.02 * 4) / (1 - 0.98**2)
    assert weights["a"][0, 0] == pytest.approx(0.95 * 0.9 - 0.1 * m / math.sqrt(v))


@pytest.mark.parametrize("samples", [0, 8])
def test_the_kernel_takes_numpys_steps(samples):
    pytest.importorskip("numba")
    corpus = small_world(30, heldout=0)
    settings = SMALL | {"samples": samples, "epochs": 1, "batch": 32, "weight_decay": 0.3}
    compiled, plain = (train(corpus, engine=each, **settings) for each in ("auto", "numpy"))
    for name, array in plain.weights.items():
        np.testing.assert_allclose(compiled.weights[name], array, atol=1e-4)


def test_it_resumes_exactly_from_a_saved_stop():
    corpus = small_world(100)
    settings = SMALL | {"samples": 8, "dropout": 0.2, "epochs": 3, "batch": 64, "threads": 1}
    trainer = Trainer(corpus, Training(**settings), "t")
    while trainer.epochs_done < 1.4:
        trainer.step()
    save_project(ProjectData(corpus, [trainer.snapshot()]), "p.wvs")
    project = open_project("p.wvs")
    resumed = Trainer.resuming(project.corpus, project.runs[0]).run_to_end()
    assert_same_weights(resumed, train(corpus, **settings))


@pytest.mark.parametrize(
    "given", [{"dim": 50}, {"dim": 7}, {"heads": 3}, {"heads": 64}, {}], ids=str
)
@pytest.mark.parametrize("size", [(50, 10), (10**5, 3000), (10**7, 70_000)], ids=str)
def test_open_dimensions_or_heads_fit_the_other(given, size):
    settings = resolve(Training(model="transformer", **given), *size)
    assert settings.dim % settings.heads == 0
    assert settings.changed().items() >= given.items()


def test_settings_that_cannot_work_are_refused_and_nothing_is_lost(lesson, monkeypatch):
    result("train", "sample:world", "-o", "p.wvs", "--model", "unigram")
    before = Path("p.wvs").read_bytes()
    monkeypatch.setattr(checks, "free_memory", lambda: 8 << 30)

    def refused(*flags):
        return refusal("train", "p.wvs", "--model", "transformer", *flags)

    assert "30 dimensions cannot be shared evenly among 4 heads" in refused(
        "--dim", 30, "--heads", 4
    )
    assert "GB of memory" in refused("--dim", 2000, "--layers", 24)
    assert "GB of memory" in refused("--context", 512, "--heads", 32, "--batch", 16_000)
    assert "diverged" in refused("--learning-rate", 5)
    assert Path("p.wvs").read_bytes() == before
    with pytest.raises(StudioError, match="such as 32"):
        plan_sweep(lesson, Training(model="transformer", heads=4), {"dim": [16, 30]})


def test_a_step_by_hand_raises_its_word_and_can_be_taken_back(lesson):
    practice = Practice.of_run(lesson, train(lesson, model="transformer", epochs=3))
    learner = practice.learner
    before = {name: a.copy() for name, a in (learner.weights | learner.optimizer_state).items()}
    frames = list(practice.sentence_steps())
    for frame in frames:
        assert frame.step.loss == pytest.approx(-math.log(frame.diagram.value), rel=1e-4)
        assert frame.step.value > frame.diagram.value
        practice.back()
    for name, array in (learner.weights | learner.optimizer_state).items():
        np.testing.assert_array_equal(array, before[name])


def test_each_layer_of_the_diagram_follows_from_those_before_it(lesson):
    practice = Practice.untrained(lesson, Training(model="transformer"))
    practice.epoch()
    practice.go_to(3)
    s = {layer.symbol: layer.values for layer in practice.frame.diagram.layers}

    def close(found, symbol):
        np.testing.assert_allclose(found.squeeze(), s[symbol].squeeze(), atol=1e-4)

    def norm(x):
        return (x - x.mean(axis=-1, keepdims=True)) / np.sqrt(x.var(axis=-1, keepdims=True) + 1e-5)

    close(norm(s["x"]) @ s["Wk"], "K")
    close(s["K"] @ s["Q"][-1] / math.sqrt(8) + s["B"][:, 0], "s")
    close(np.exp(s["s"]) / np.exp(s["s"]).sum(), "α")
    close(s["x"][-1] + s["α"].T @ s["V"] @ s["Wo"], "x′")
    close(np.maximum(norm(s["x′"].T) @ s["W₁"], 0), "relu")
    close(practice.learner.weights["g"] * norm(s["x′"].T + s["relu"].T @ s["W₂"]), "h")
    close(s["C"][1:] @ s["h"] + s["b"], "y")
