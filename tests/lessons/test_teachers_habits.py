"""What teachers and students write by habit is read as they meant it, or is refused."""

import pytest
from helpers import corpus_of

import wvstudio
from wvstudio.analysis.asking.questions import parse_question
from wvstudio.analysis.lessons import checking
from wvstudio.analysis.lessons.experiment import prepare, read_text_of
from wvstudio.analysis.lessons.expressions import typed_number
from wvstudio.analysis.lessons.lesson import Scene
from wvstudio.analysis.lessons.prose import to_html
from wvstudio.errors import StudioError
from wvstudio.storage.lessons.reading import looks_like_lesson, read_lesson
from wvstudio.storage.lessons.writing import write_start

HEAD = "# T\ntext: sample:lesson\nrun b: model=ngram, order=3, smoothing=none\n"


@pytest.fixture
def saved(tmp_path):
    def save(text, encoding="utf-8"):
        (tmp_path / "lesson.md").write_bytes(text.encode(encoding))
        return tmp_path / "lesson.md"

    return save


def answer(path):
    return wvstudio.check_lesson(path)[0]["answer"]


@pytest.mark.parametrize(
    ("typed", "number"),
    [
        ("50 × 100,000", 5e6),
        ("1,000 / 4,000", 0.25),
        ("0,125 * 2", 0.25),
        ("e^2 / (e^2 + 2)", 0.78699),
        ("e²/(e²+2)", 0.78699),
        ("ln(0.5 / 0.25)", 0.69315),
        ("5e6", 5e6),
        ("≈ 0.25", 0.25),
        ("1 / 25%", 4),
    ],
)
def test_a_sum_is_read_as_it_is_written_on_paper(typed, number):
    assert typed_number(typed) == pytest.approx(number, rel=1e-4)


@pytest.mark.parametrize(
    ("question", "right"),
    [
        ("- love\n- like\nanswer: like", "like"),
        ("- They are equal\n- No\nanswer: they are equal", "They are equal"),
        ("answer: 25%", 0.25),
        ("answer: 100,000 * 50", 5e6),
        ("answer: P(school | you, like)", 1),
        ("- a\n  if: count(i) ≠ 12\n- b\n  if: count(i) > 1 AND count(go) > 1", "b"),
        ("answer: P(love | i)\nwithin: ± 0.01", 0.5),
    ],
)
def test_an_answer_is_read_as_it_was_meant(saved, question, right):
    assert answer(saved(f"{HEAD}## Q\n{question}\n")) == right


def test_a_context_with_commas_stands_on_both_sides_for_cbow(saved):
    run = "run c: model=cbow, window=1, epochs=3, engine=numpy\n"
    assert answer(saved(f"{HEAD}{run}## Q\nanswer: P(love | i, you) - P(love | i ___ you)")) == 0


def test_a_sum_of_words_may_have_a_word_processors_dash(saved):
    same = "nearest(love – go + like) = nearest(love - go + like)"
    assert answer(saved(f"{HEAD}run s: model=svd\n## Q\n- a\n- b\n  if: {same}")) == "b"


@pytest.mark.parametrize("measure", ["count(.)", "continuations(!)", "P(i, love)"])
def test_a_measure_that_would_be_misread_is_refused(saved, measure):
    with pytest.raises(StudioError, match="line 5"):
        answer(saved(f"{HEAD}## Q\nanswer: {measure}"))


@pytest.mark.parametrize(
    "prose",
    ["Word: a unit of text.", "Intro.\n\nSentence: a row of words", "Run it and look: it is fun!"],
)
def test_a_paragraph_that_begins_like_a_field_is_kept(saved, prose):
    lesson = read_lesson(saved(f"{HEAD}\n{prose}\n\n## Q\nanswer: 1\n\nAnswer: it is one."))
    assert lesson.prose.source == prose
    assert lesson.questions[0].explanation.source == "Answer: it is one."


def test_fields_may_have_a_word_processors_capitals(saved):
    assert answer(saved("# T\n\nText: sample:lesson\n\n## Q\n\nAnswer: count(i)\n")) == 12


@pytest.mark.parametrize(
    "prose",
    ["{count(i) times", "{tokens} tokens", "$$a + b", "$P(w \\mid v) is", "$P = {count(i)}$"],
)
def test_an_unfinished_measure_or_formula_is_named(saved, prose):
    with pytest.raises(StudioError, match="line 6"):
        read_lesson(saved(f"{HEAD}\nOne line,\nand {prose}."))


def test_other_braces_and_dollars_are_only_text(saved):
    prose = "{a, b} and {cats} cost $5 or $6, as in `{count(i)` and $\\text{count(w)}$."
    assert read_lesson(saved(f"{HEAD}\n{prose}")).prose.source == prose


@pytest.mark.parametrize("source", ["**词袋：**只数次数", "这是**“词袋”**模型"])
def test_bold_may_end_in_chinese_punctuation(source):
    html = to_html(source, {}, str)
    assert "<strong>" in html and not set("*\u2060") & set(html)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "gbk", "utf-16"])
def test_a_lesson_from_a_chinese_keyboard_is_not_taken_for_a_text(saved, encoding):
    lesson = "＃ 词袋\r\nText：sample：lesson-zh\r\n＃＃ 有几个？\r\nAnswer：count（我）\r\n"
    assert looks_like_lesson(str(saved(lesson, encoding)))
    assert not looks_like_lesson(str(saved("# 词袋\n## 一\n正文：很长", encoding)))


@pytest.mark.parametrize(
    ("text", "blank"),
    [("Well, we drink tea.", "Well, we ___ tea."), ("小猫喜欢吃鱼。", "小猫喜欢___鱼。")],
)
def test_a_saved_blank_is_read_as_it_was_on_the_screen(tmp_path, text, blank):
    corpus = corpus_of(text, min_count=1)
    write_start(tmp_path / "mine.md", corpus, {}, Scene(blank=blank))
    lesson = read_lesson(tmp_path / "mine.md")
    again = parse_question(read_text_of(lesson), lesson.scene.blank)
    assert again.words == parse_question(corpus, blank).words and not again.unknown


def test_a_lesson_without_chance_is_not_tried_again_for_each_seed(saved, monkeypatch):
    made = []
    monkeypatch.setattr(checking, "prepare", lambda *a, **k: made.append(k) or prepare(*a, **k))
    wvstudio.check_lesson(saved(f"{HEAD}## Q\nanswer: P(love | i)"), seeds=5)
    assert len(made) == 1
    wvstudio.check_lesson(saved(f"{HEAD}run s: model=svd\n## Q\nanswer: 1"), seeds=3)
    assert len(made) == 4
