"""The scoreboard, against single questions, and real sentences as questions."""

import json
import math
from dataclasses import asdict

import numpy as np
import pytest
from helpers import corpus_of, read, sentences_of, small_world, train

from wvstudio.analysis.asking.gaps import scoreboard
from wvstudio.analysis.asking.questions import ask, parse_question
from wvstudio.analysis.asking.samples import sample_question
from wvstudio.errors import StudioError
from wvstudio.models.blanks import halves
from wvstudio.text.passages import Passages
from wvstudio.text.reading.building import read_like
from wvstudio.text.vocabulary import FIRST_WORD


@pytest.fixture(scope="module")
def corpus():
    return small_world()


def text_of(corpus, *sentences):
    ids = [corpus.vocabulary.encode(sentence.split()) for sentence in sentences]
    return Passages.of(ids, corpus.vocabulary.size)


@pytest.mark.parametrize("model", ["unigram", "ngram", "nplm", "cbow", "ordered", "skipgram"])
def test_scores_agree_with_single_questions(corpus, model):
    run = train(corpus, model=model, epochs=2)
    sentences = ["the king loves zzz crown", "we eat soup for lunch"]
    board = scoreboard(corpus, [run], text_of(corpus, "king zzz", *sentences))
    assert [score.sides for score in board.scores] == (
        ["left", "both"] if model == "ngram" else [""]
    )
    for score in board.scores:
        losses = []
        ranks = []
        for words in map(str.split, sentences):
            for place, word in enumerate(words):
                if word in corpus.vocabulary.ids:
                    typed = " ".join([*words[:place], "___", *words[place + 1 :]]) + "."
                    answer = ask(
                        run, parse_question(corpus, typed), both_sides=score.sides == "both"
                    )
                    found = {w: p for w, p in answer.best(0) if w not in ("</s>", "<unk>")}
                    losses.append(-math.log(found[word] / sum(found.values())))
                    ranks.append(list(found).index(word))
        assert score.tokens == len(losses) > 6
        assert score.loss == pytest.approx(np.mean(losses), rel=1e-5)
        assert (score.first, score.top5) == (np.mean(np.less(ranks, 1)), np.mean(np.less(ranks, 5)))


def test_zeros_are_counted_and_ties_are_not_wins(lesson):
    runs = [train(lesson, model="ngram", smoothing=each) for each in ("none", "add-k")]
    scores = scoreboard(lesson, runs, text_of(lesson, "school go to")).scores
    assert (scores[0].loss, scores[0].zeros, scores[0].first) == (math.inf, 3, 0)
    assert (scores[2].zeros, scores[2].first) == (0, 0)


def test_disagreements_are_real(corpus):
    runs = [train(corpus, model="ngram"), train(corpus, model="senna", epochs=1)]
    board = scoreboard(corpus, runs)
    assert [score.label for score in board.scores] == [
        "ngram (left side only)",
        "ngram (both sides)",
        "senna",
    ]
    assert board.scores[2].loss is None and 0 < board.scores[2].first < board.scores[2].top5
    assert board.scores[0].tokens <= halves(corpus.heldout)[1].words
    assert json.loads(json.dumps(asdict(board))) == asdict(board)
    assert board.between(0, 1)
    for example in board.between(0, 1):
        assert example.guesses[:2].count(example.word) == 1
        question = parse_question(corpus, example.question)
        assert ask(runs[0], question, both_sides=True).best(1)[0][0] == example.guesses[1]
        assert ask(runs[1], question).best(1)[0][0] == example.guesses[2]


def test_it_can_be_cancelled(corpus):
    def cancel(share):
        if share > 0.3:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        scoreboard(corpus, [train(corpus, model="ngram")], progress=cancel)


def test_nothing_to_score_is_explained(lesson):
    runs = [train(lesson, model="unigram")]
    with pytest.raises(StudioError, match="No text is held out"):
        scoreboard(lesson, runs)
    with pytest.raises(StudioError, match="two known words"):
        scoreboard(lesson, runs, text_of(lesson, "love zzz"))
    with pytest.raises(StudioError, match="No run fills"):
        scoreboard(lesson, [], lesson.training)


def test_the_penn_treebank_has_the_known_places(data):
    settings = {"tokenizer": "whitespace", "sentences": "lines", "keep_case": True}
    corpus = read(data / "ptb/train.txt", heldout=data / "ptb/valid.txt", **settings)
    test = read_like(corpus, [data / "ptb/test.txt"])[0]
    (score,) = scoreboard(corpus, [train(corpus, model="unigram")], test).scores
    assert (score.tokens, round(math.exp(score.loss))) == (15_000, 822)


def test_samples_are_real_sentences(corpus, lesson):
    for each, heldout in ((corpus, True), (lesson, False)):
        samples = [sample_question(each, number) for number in range(4)]
        assert len({sample.question.replace("___", sample.word) for sample in samples}) == 4
        for sample in samples:
            assert sample.heldout == heldout
            assert sample.question.replace("___", sample.word) in sentences_of(each)
            assert each.vocabulary.ids[sample.word] >= FIRST_WORD
    assert sample_question(lesson, 4) == sample_question(lesson, 0)
    assert sample_question(corpus_of("one\ntwo")) is None


@pytest.mark.parametrize("text", ["我爱你。你喜欢学校。", " ".join(f"w{n}" for n in range(40))])
def test_a_sample_is_read_back_as_it_stood(text):
    corpus = corpus_of(text)
    sample = sample_question(corpus)
    words = parse_question(corpus, sample.question).reading.replace("___", sample.word)
    assert any(words.strip(". ") in sentence for sentence in sentences_of(corpus))


def test_a_sample_does_not_blank_a_number():
    assert sample_question(corpus_of("see 3 and 3 and so 14 on")).word.isalpha()
    assert sample_question(corpus_of("version 3 4 out")).word.isalpha()
