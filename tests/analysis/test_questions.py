"""How a typed question is read."""

import pytest
from helpers import corpus_of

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
