"""The n-gram from both sides, against brute force over whole sentences."""

import numpy as np
import pytest
from helpers import corpus_of, slow_cases, small_world, train
from hypothesis import given
from hypothesis import strategies as st

from wvstudio.analysis.asking.concordance import find_lines
from wvstudio.analysis.asking.questions import parse_question
from wvstudio.errors import NoAnswerError
from wvstudio.models.counting import ngram_index
from wvstudio.models.predictor import Cloze
from wvstudio.text.passages import Passages
from wvstudio.text.vocabulary import END_ID, FIRST_WORD, START_ID, UNKNOWN_ID

SMOOTHINGS = ("none", "add-k", "kneser-ney")


def sentence_probabilities(model, sentence, blank, *, open_end=False):
    """Of the sentence with each ordinary word in the blank."""
    size = len(model.words)
    filled = [np.r_[sentence[:blank], w, sentence[blank + 1 :]] for w in range(FIRST_WORD, size)]
    factors = model.probabilities(Passages.of(filled, size)).reshape(len(filled), -1)
    return (factors[:, :-1] if open_end else factors).prod(axis=1)


def check_every_place(model, sentence):
    ids = np.r_[START_ID, sentence, END_ID]
    for blank, open_end in [*((b, False) for b in range(len(sentence))), (len(sentence) - 1, True)]:
        brute = sentence_probabilities(model, sentence, blank, open_end=open_end)
        if brute.any():  # without smoothing, a factor far from the blank may be 0
            found = model.both_sides().answer(Cloze(ids, blank + 1, open_end))
            np.testing.assert_allclose(found, brute / brute.sum(), rtol=1e-9)


@pytest.mark.parametrize("smoothing", SMOOTHINGS)
@pytest.mark.parametrize("order", [2, 4, *slow_cases(3, 5, 6)])
def test_it_equals_brute_force_for_every_word(order, smoothing, monkeypatch):
    monkeypatch.setattr(ngram_index, "_BLOCK", 50)  # as on a large text
    monkeypatch.setattr(ngram_index, "_FEW_SEARCHES", 2)
    corpus = small_world()
    model = train(corpus, model="ngram", order=order, smoothing=smoothing, add_k=0.3).predictor
    for text in (corpus.training, corpus.heldout):
        for begin, end in zip(text.begins[:3], text.ends, strict=False):
            sentence = text.known(np.arange(begin, end))
            check_every_place(model, sentence)
    check_every_place(model, np.r_[sentence[::-1], UNKNOWN_ID, sentence])
    check_every_place(model, sentence[:1])


LINES = st.lists(st.sampled_from("abcd"), min_size=1, max_size=8)


@given(
    st.lists(LINES, min_size=1, max_size=8), LINES, st.integers(2, 6), st.sampled_from(SMOOTHINGS)
)
def test_it_equals_brute_force_on_any_text(lines, sentence, order, smoothing):
    corpus = corpus_of("\n".join(map(" ".join, lines)))
    model = train(corpus, model="ngram", order=order, smoothing=smoothing).predictor
    check_every_place(model, corpus.vocabulary.encode(sentence))


@pytest.mark.parametrize("smoothing", SMOOTHINGS)
@pytest.mark.parametrize("text", ["... ___ loves his ...", "... the ___ loves", "... ___ ..."])
def test_hidden_ends_give_no_factors(smoothing, text):
    corpus = small_world()
    model = train(corpus, model="ngram", order=4, smoothing=smoothing).predictor
    cloze = parse_question(corpus, text).cloze
    brute = np.ones(corpus.vocabulary.size - FIRST_WORD)
    for row in range(len(brute)):
        ids = cloze.ids.copy()
        ids[cloze.blank] = row + FIRST_WORD
        for place in range(cloze.blank, len(ids)):
            if brute[row]:
                brute[row] *= model.answer(Cloze(ids, place))[ids[place] - model.first]
    if brute.any():
        np.testing.assert_allclose(model.both_sides().answer(cloze), brute / brute.sum(), rtol=1e-9)


def test_the_lesson_corpus_by_hand(lesson):
    model = train(lesson, model="ngram", order=2, smoothing="none").predictor
    both = model.both_sides()
    assert both is model.both_sides() and both.both_sides() is None
    cloze = parse_question(lesson, "i ___ you").cloze
    love, like = (lesson.vocabulary.ids[word] for word in ("love", "like"))
    assert both.reads(cloze) == [1, 3]
    assert both.answer(cloze)[[love - both.first, like - both.first]] == pytest.approx([0.8, 0.2])

    why = both.explain(cloze, like)
    factors, bayes = why.stages
    assert factors.labels == ["P(like | i)", "P(you | like)"]
    assert factors.values[:, 0] == pytest.approx([1 / 4, 1 / 2])
    assert bayes.values[0] == pytest.approx([1 / 8, 5 / 8, 0.2])
    lines = [find_lines(lesson, each.ids, 20, lesson.training) for each in why.factor_evidence]
    assert [[line.match for line in each] for each in lines] == [["i like"] * 3, ["like you"] * 3]
    with pytest.raises(NoAnswerError, match="no word between"):
        both.answer(parse_question(lesson, "school ___ i").cloze)


def test_a_cancelled_preparation_goes_on(monkeypatch):
    corpus = small_world()
    cloze = parse_question(corpus, "the ___ loves his crown").cloze
    expected = train(corpus, model="ngram").predictor.both_sides().answer(cloze)
    monkeypatch.setattr(ngram_index, "_BLOCK", 50)
    both = train(corpus, model="ngram").predictor.both_sides()
    allowed = iter(range(3))
    with pytest.raises(StopIteration):
        both.prepare(lambda: next(allowed))
    np.testing.assert_array_equal(both.answer(cloze), expected)
