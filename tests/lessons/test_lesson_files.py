"""Lesson files as teachers write, save and mistype them, and as strangers might."""

import math
import os
import re

import pytest
from helpers import command

import wvstudio
from wvstudio.analysis.lessons.expressions import typed_number
from wvstudio.analysis.lessons.prose import to_html
from wvstudio.errors import StudioError
from wvstudio.storage.lessons.homework import Answer, Homework
from wvstudio.storage.lessons.reading import looks_like_lesson, read_lesson

LESSON = """# Tea and coffee

run bigram: model=ngram, order=2, smoothing=none
text:
```
we drink tea
we drink tea
we drink coffee
## we sell tea
```

Note: a bigram has $P(w \\mid v)$.

## What is P(tea | drink)?
answer: P(tea | drink)

It is {count(drink tea)} of {count(drink)}.

- This list is part of the explanation.

## Which follows “we”?
- drink
- sell
answer: best(we)

## Is tea commoner?
- Yes
  if: count(tea) > count(coffee)
- No
  if: count(tea) <= count(coffee)
"""
ANSWERS = [pytest.approx(2 / 3), "drink", "Yes"]
HEAD = "# T\ntext: sample:lesson\nrun b: model=ngram, order=2\n"


@pytest.fixture
def saved(tmp_path):
    def save(text, encoding="utf-8", name="lesson.md"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return tmp_path / name

    return save


def answers(path):
    return [each["answer"] for each in wvstudio.check_lesson(path)]


def refusal(path, **options):
    with pytest.raises(StudioError) as caught:
        wvstudio.check_lesson(path, **options)
    return str(caught.value)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_it_reads_as_notepad_saves_it(saved, encoding, line_end):
    path = saved(LESSON.replace("\n", line_end), encoding)
    assert answers(path) == ANSWERS and looks_like_lesson(str(path))
    assert read_lesson(path).questions[1].prompt.source == "Which follows “we”?"


@pytest.mark.parametrize("encoding", ["utf-8", "gbk"])
def test_a_chinese_keyboard_may_be_used(saved, encoding):
    lesson = (
        "＃ 二元模型的概率\nText：sample：lesson-zh\nrun 二元：model＝ngram，order＝２，smoothing＝“none”\n\n"
        "我们来数一数文本里的词，然后计算条件概率。\n\n"
        "##请计算下面的概率\n－１／２\n－１／４\nanswer：P【二元】（爱｜我）\n\n一共出现了｛count（我）｝次。\n"
    )
    path = saved(lesson, encoding)
    assert answers(path) == ["１／２"]
    assert list(read_lesson(path).questions[0].explanation.measures) == ["count（我）"]


@pytest.mark.parametrize(
    ("title", "encoding"),
    [("词袋", "gbk"), ("二元模型", "gbk"), ("Café", "cp1252"), ("It’s 2 × 3", "cp1252")],
)
def test_a_few_letters_beyond_ascii_are_enough(saved, title, encoding):
    assert read_lesson(saved(f"# {title}\ntext: sample:lesson\n", encoding)).title == title


@pytest.mark.parametrize(
    ("rest", "line", "told"),
    [
        ("pain: map", 4, "Try: pane"),
        ("pane: mop", 4, "network"),
        ("pane: map", 4, "Add one"),
        ("pane: map\n## Q\nanswer: 1", 4, "has no vectors"),
        ("run c: model=cbow, learning_rate=100000, engine=numpy", 4, "learning rate"),
        ("\n$\\def\\a{\\a\\a}\\a$", 5, "cannot be typeset"),
        ("\n$(\\rule{1em}{99999999em})$", 5, "cannot be typeset"),
        ("Some prose.", 4, "empty line"),
        ("text: sample:village", 4, "line 2"),
        ("run b: model=cbow", 4, "b"),
        ("run c: model=cbow, dimm=5", 4, "dim"),
        ("run c: model=cbow, order=3", 4, "no setting “order”"),
        ("run c: model=ngram, order=9", 4, "2 to 6"),
        ("run c: model=transformer, dim=7, heads=2", 4, "7"),
        ("\nOne line,\nand $\\frak{a$ too.", 6, "cannot be typeset"),
        ("\n$$\\sofmax(x)$$", 5, "cannot be typeset"),
        ("\nOne line,\nand {count(zebra)}.", 6, "zebra"),
        ("\n# Another title", 5, "one “# Title”"),
        ("\n```\nnever closed", 5, "closing"),
        ("## Q", 4, "needs just one"),
        ("## Q\n\nanser: 3", 6, "Try: answer"),
        ("## Q\nanswer: Prob(love | i)", 5, "no measure"),
        ("## Q\nanswer: cosine(love)", 5, "cosine(word, other)"),
        ("## Q\nanswer: P[c](love | i)", 5, "no run “c”"),
        ("## Q\nanswer: P(lvoe | i)", 5, "love"),
        ("## Q\nanswer: P(love | i", 5, "cannot be read"),
        ("## Q\nanswer: 1 / count(i school)", 5, "divides by 0"),
        ("## Q\nanswer: best(i)", 5, "no number"),
        ("## Q\n- 1\n- 2\nanswer: count(i)", 4, "but 0 are: count(i) = 12"),
        ("## Q\n- [x] a\n- [x] b", 4, "needs just one"),
        ("## Q\ngoal: P(love | i) > 0.4\npress: Epoch", 5, "untrained:"),
        ("untrained: model=cbow\n## Q\ngoal: P(go | i) > 1\npress: Step", 6, "not reached in 15"),
        ("untrained: model=cbow\n## Q\ngoal: P(go | i) > 0\npress: Step", 6, "before any"),
    ],
)
def test_a_mistake_is_named_with_its_line(saved, rest, line, told):
    path = saved(HEAD + rest + "\n")
    assert re.search(f"lesson.md, line {line}: .*{re.escape(told)}", refusal(path))


def test_a_goal_that_is_only_passed_through_is_refused(saved):
    goal = "## Q\ngoal: 0.3 < P(love | i ___ you) < 0.55\npress: Epoch"
    assert "lost again" in refusal(
        saved(HEAD + "untrained: model=cbow, learning_rate=0.1\n" + goal)
    )


def test_an_option_that_is_right_by_chance_fails_with_other_seeds(saved):
    ifs = [f"- {sign}\n  if: P[c](go | i) {sign} P[c](to | i)" for sign in "<>"]
    run = "run c: model=nplm, epochs=1, learning_rate=1e-9, engine=numpy\n"
    path = saved(HEAD + run + "## Q\n" + "\n".join(ifs).replace("P[c](to | i)", "P[c](go | you)"))
    assert len(answers(path)) == 1 and "depends on chance" in refusal(path, seeds=8)


def test_the_command_lists_all_mistakes_and_gives_the_answers(saved):
    code, _, errors = command("lesson", str(saved(HEAD + "pane: x\n## Q\nanswer: y(1)")), "--check")
    assert code == 2 and "line 4" in errors and "line 6" in errors
    assert command("lesson", str(saved(LESSON)), "--check")[0] == 0
    assert "0.667" in command("lesson", str(saved(LESSON)))[1]
    assert command("lesson", str(saved("")), "--check")[0] == 2


@pytest.mark.parametrize(
    "code",
    [
        "__import__('os').mkdir('made')",
        "(1).__class__",
        "[x for x in (1,)]",
        "'a' * 10 ** 10",
        "9 ** 9 ** 9",
        "_run()",
        "-" * 390 + "1 if 1 else 2",
    ],
)
def test_no_code_runs(saved, code):
    assert "line 5" in refusal(saved(HEAD + f"## Q\nanswer: {code}"))


@pytest.mark.parametrize(
    "run",
    [
        "model=pretrained",
        "model=recommended, pretrained=auto",
        "model=cbow, threads=200",
        "model=cbow, epochs=100000",
        "model=transformer, dim=2000, layers=24",
    ],
)
def test_it_cannot_download_or_train_without_end(saved, run):
    assert "line 4" in refusal(saved(HEAD + f"run c: {run}"))


def test_it_reads_only_a_text_beside_it(saved, tmp_path):
    (tmp_path / "class/sub").mkdir(parents=True)
    for name in (
        "secret.txt",
        "class/own.txt",
        "class/.hidden.txt",
        "class/key",
        "class/sub/a.txt",
    ):
        saved("a b a\n", name=name)
    others = ["../secret.txt", "..\\secret.txt", tmp_path / "secret.txt", ".hidden.txt", "key"]
    if os.name != "nt":
        (tmp_path / "class/link.txt").symlink_to(tmp_path / "secret.txt")
        others.append("link.txt")

    def lesson(text, reading="min_count=1"):
        return saved(
            f"# T\ntext: {text}\nreading: {reading}\n## Q\nanswer: count(a)", name="class/l.md"
        )

    assert answers(lesson("own.txt")) == [2]
    for other in [*others, "sub/a.txt"]:
        assert "line 2: Give the lesson a text" in refusal(lesson(other))
    assert "line 3" in refusal(lesson("own.txt", "heldout=../secret.txt"))


def test_tags_links_and_pictures_stay_text():
    source = (
        "<script>x</script> <img src=a.png> ![a](file:///a.png) [a](b) <b:c> a ___ b ___, {f(x)}"
    )
    html = to_html(source, {"f(x)": "<i>"}, str)
    assert html.count("<") == 2 and "a ___ b ___" in html and "&lt;i&gt;" in html


def test_the_measures_agree_with_hand_arithmetic(saved):
    q_of_i = 12**0.75 / (2 * 12**0.75 + 3 * 6**0.75 + 2 * 3**0.75)
    by_hand = {
        "tokens()": 63,
        "types()": 7,
        "count(you </s>)": 9,
        "continuations(school)": 2,
        "P[u](i)": 12 / 63,
        "sentence[b](i love you)": 0.3,
        "perplexity[b](i love you)": 0.3**-0.25,
        "tempered[b](like | i, 0.5)": 1 / 6,
        "noise(i)": q_of_i,
        "together(i, you)": 9 / 2,  # two places apart
        "ppmi(love, i)": math.log(0.5 / q_of_i),
        "ppmi(love, school)": 0,
        "merge_count(1)": 12,  # “yo” and “ou”
    }
    runs = "run u: model=unigram\nrun b: model=ngram, order=2, smoothing=none\nrun s: model=svd, window=2"
    questions = "".join(f"\n## Q\nanswer: {each}" for each in by_hand)
    found = answers(saved(f"# T\ntext: sample:lesson\n{runs}{questions}"))
    assert found == pytest.approx(list(by_hand.values()), rel=1e-5)


@pytest.mark.parametrize(
    "typed", ["0.25", ".25", "0,25", "1/4", "25%", "１／４", "1/2 × 1/2", "2^-2"]
)
def test_a_number_may_be_typed_in_many_ways(typed):
    assert typed_number(typed) == 0.25


@pytest.mark.parametrize("typed", ["", "half", "P(love | i)", "1/0", "1 < 2", "1e999"])
def test_what_is_no_number_is_refused(typed):
    with pytest.raises(StudioError, match="Type a number"):
        typed_number(typed)


def test_answers_outlive_edits_that_leave_their_question(saved, tmp_path):
    def given(text, name="lesson.md"):
        homework = Homework(tmp_path / "homework", read_lesson(saved(text, name=name)))
        return homework, [each and each.given for each in homework.answers]

    homework, _ = given(LESSON)
    for number, answer in enumerate(["2/3", "sell", "Yes"]):
        assert homework.keep(number, Answer(answer))
    assert not homework.keep(1, Answer("drink"))
    inserted = LESSON.replace("## What", "## New\nanswer: 1\n\n## What").replace("Note:", "So,")
    assert given(inserted, "moved.md")[1] == [None, "2/3", "sell", "Yes"]
    assert given(LESSON.replace("best(we)", "best(___)"))[1] == ["2/3", None, "Yes"]
    assert given(LESSON.replace("order=2", "order=3"))[1][:2] == [None, None]
    assert given(LESSON.replace("drink coffee", "drink milk"))[1] == [None] * 3
    homework.start_again()
    assert homework.keep(1, Answer("drink")) and homework.answers[1].attempt == 2
