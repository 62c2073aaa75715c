"""How a typed question is read."""

import pytest
from helpers import corpus_of, small_world, train

from wvstudio.analysis.asking import questions
from wvstudio.errors import StudioError


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("I ___ you", "<s> i ___ you </s>"),
        ("i love", "<s> i love ___ </s>"),
        ("...love __ ...", "love ___"),
        ("Mr. Holmes ___", "<s> mr holmes ___ </s>"),
        ("It rained. We ___ home. Then it", "<s> we ___ home </s>"),
        ("i _ you", "<s> i ___ you </s>"),
    ],
)
def test_questions_are_read_like_the_text(text, words):
    assert " ".join(questions.parse_question(corpus_of("i love you"), text).words) == words


@pytest.mark.parametrize(("text", "reason"), [(" ", "Type a sentence"), ("___ a ___", "2 blanks")])
def test_a_bad_question_is_explained(lesson, text, reason):
    with pytest.raises(StudioError, match=reason):
        questions.parse_question(lesson, text)


def test_missing_words_get_their_reason():
    corpus = corpus_of("holmes holmes watson", min_count=2)
    assert "too rare" in questions.why_missing(corpus, "watson")
    assert "never seen" in (reason := questions.why_missing(corpus, "holms")) and "holmes" in reason


@pytest.mark.parametrize(
    ("text", "is_open"),
    [
        ("i love", True),
        ("i love ___", True),
        ("i love ___,", True),
        ("i love ___.", False),
        ("i love ___? You", False),
        ("i love ___。", False),
        ("i ___ you", False),
        ("i love ___ ...", False),
    ],
)
def test_a_question_that_ends_at_its_blank_is_open(lesson, text, is_open):
    assert questions.parse_question(lesson, text).cloze.open_end == is_open


@pytest.mark.parametrize(
    ("text", "reading"),
    [
        *((f"i {mark} you", "i ___ you") for mark in ("——", "＿", "[MASK]", "?", "*")),
        *((f"我{mark}你", "我 ___ 你") for mark in ("——", "＿", "[MASK]", "?", "*")),
        ("[MASK] love you", "___ love you"),
        ("i ? you?", "i ___ you"),
        ("i love ?", "i love ___"),
        ("我？你", "我 ___ 你"),
        ("i love you *", "i love you ___"),
        ("You? I love", "i love ___"),
        ("i *love* you", "i love you ___"),
        ("* i love", "i love ___"),
        ("i * love ___ you", "i love ___ you"),
    ],
)
def test_other_marks_for_a_blank(text, reading):
    assert questions.parse_question(corpus_of("i love you\n我爱你"), text).reading == reading


@pytest.mark.parametrize("mark", ["?", "*", "——", "[MASK]"])
def test_a_mark_that_is_a_word_stays_one(mark):
    corpus = corpus_of(f"a {mark} b", tokenizer="whitespace", sentences="lines")
    assert questions.parse_question(corpus, f"a {mark} b").reading == f"a {mark.lower()} b ___"
    assert questions.fill_blank(f"a {mark} b", "c", corpus) == f"a {mark} b c ___"


@pytest.mark.parametrize(
    ("text", "asked", "amid", "last"),
    [
        ("P(love | I, you)", "love", "i ___ you", "i you ___"),
        ("p(To|i go school) = ?", "to", "i go ___ school", "i go school ___"),
        ("P（love｜i，you）", "love", "i ___ you", "i you ___"),
        ("P(love | I, you)?", "love", "i ___ you", "i you ___"),
        ("Pr(love | I, you) = 0.5", "love", "i ___ you", "i you ___"),
        ("P(love | I", "love", "i ___", "i ___"),
        ("P(? | ... i, you)", "", "... i ___ you", "... i you ___"),
        ("P(go | i ___ to school)", "go", "i ___ to school", "i ___ to school"),
        ("P(love)", "love", "... ___", "... ___"),
    ],
)
def test_the_notation_of_probability(lesson, text, asked, amid, last):
    question = questions.parse_question(lesson, text)
    run = train(lesson, model="ngram")
    for both_sides, reading in ((True, amid), (False, last)):
        answer = questions.ask(run, question, both_sides=both_sides)
        assert (answer.question.asked, answer.question.reading) == (asked, reading)
        assert reading in answer.remarks[0]
        plain = questions.ask(run, questions.parse_question(lesson, reading), both_sides=both_sides)
        assert answer.best(0) == plain.best(0)


@pytest.mark.parametrize("text", ["i ___ you", "i ? you", "i [MASK] you", "P(like | i, you)"])
def test_filling_moves_the_blank_on(lesson, text):
    assert questions.fill_blank(text, "love") == "i love ___ you"
    assert questions.fill_blank(text, "love", lesson) == "i love ___ you"


def test_an_answer_says_which_sides_it_used(lesson):
    question = questions.parse_question(lesson, "i ___ you")
    ngram = train(lesson, model="ngram", order=2, smoothing="none")
    left, both = (questions.ask(ngram, question, both_sides=each) for each in (False, True))
    assert (left.sides, left.context, left.look_up("love")) == ("left side only", ["i"], (0.5, 1))
    assert (both.sides, both.context, both.look_up("love")) == (
        "both sides",
        ["i", "you"],
        (0.8, 1),
    )
    assert questions.ask(train(lesson, model="unigram"), question, both_sides=True).sides == ""


def test_lift_puts_telling_words_first_but_not_unlikely_ones():
    corpus = corpus_of("x the\n" * 120 + "x door\n" * 30 + "x rare\n" + "y the\n" * 900)
    question = questions.parse_question(corpus, "x ___")
    answer = questions.ask(train(corpus, model="ngram", order=2, smoothing="none"), question)
    assert [word for word, _ in answer.best(3)] == ["the", "door", "rare"]
    assert [word for word, _ in answer.best(3, "lift")] == ["door", "the", "rare"]
    assert sorted(answer.best(0, "lift")) == sorted(answer.best(0))
    with pytest.raises(StudioError, match="probability or lift"):
        answer.best(3, "height")


@pytest.mark.parametrize("model", ["unigram", "senna"])
def test_lift_changes_nothing_where_it_has_no_meaning(model):
    corpus = small_world()
    question = questions.parse_question(corpus, "the ___ loves")
    answer = questions.ask(train(corpus, model=model, epochs=1), question)
    ordinary = [each for each in answer.best(9) if not each[0].startswith("<")]
    assert answer.best(5, "lift") == ordinary[:5]
