"""The built-in lessons, in both languages."""

import json

import pytest
from helpers import IS_THOROUGH, ROOT, command, slow_cases

from wvstudio.analysis.lessons.checking import check
from wvstudio.analysis.lessons.lesson import PANES
from wvstudio.analysis.lessons.measures import MEASURES
from wvstudio.analysis.lessons.prose import to_html
from wvstudio.storage.lessons.reading import built_in, read_lesson

ENGLISH, CHINESE = built_in("en"), built_in("zh_CN")
# As a teacher would mark them: an option's place from 0, a number, or None for a state to reach.
KEY = {
    "bag-of-words": [12 / 63, 2], "bigram": [2, 0.8], "products": [0.3, 0], "smoothing": [1, 3],
    "perplexity": [0.3**-0.25, 1], "bias-and-variance": [1, 0.505], "neural-network": [None, 0.787],
    "direct-connections": [1, 3000], "overfitting": [1, 0], "cbow": [2 / 3, None],
    "skip-gram": [0.5, 2], "softmax-cost": [5e6, 1], "negative-sampling": [4**0.75, None],
    "senna": [0.4, 1], "word-order": [1, 1], "cosine": [56 / 65, 0.96], "ppmi-and-svd": [6, 0.809, 0],
    "analogies": [1, 1], "temperature": [2 / 3, 1], "attention": [0.6, 1],
    "word-pieces": [..., 1], "two-contexts": [1, 1],
}  # fmt: skip
LONG_TO_TRAIN = ("neural-network", "overfitting", "negative-sampling", "word-order", "cosine", "analogies")  # fmt: skip
QUICK = [path for path in ENGLISH if path.stem[3:] not in LONG_TO_TRAIN]
OTHERS = [path for path in [*ENGLISH, *CHINESE] if path not in QUICK]


def name_of(path):
    return f"{path.parent.name}-{path.stem}"


@pytest.mark.parametrize("path", [*QUICK, *slow_cases(*OTHERS)], ids=name_of)
def test_it_is_sound_and_gives_the_teachers_answers(path):
    seeds = "5" if IS_THOROUGH else "1"
    code, output, errors = command("lesson", str(path), "--check", "--seeds", seeds, "--json")
    assert code == 0, errors
    for question, found, right in zip(
        read_lesson(path).questions, json.loads(output), KEY[path.stem[3:]], strict=True
    ):
        if question.goal:
            assert 1 <= found["presses"] <= 15
        elif question.options:
            assert found["answer"] == question.options[right].text
        else:  # the first pair of letters, or of characters
            right = {"en": 10, "zh": 8}[path.parent.name] if right is ... else right
            assert found["answer"] == pytest.approx(right, rel=0.04)


def test_the_two_languages_teach_the_same():
    def outline(path):
        lesson = read_lesson(path)
        runs = {name: run.settings for name, run in lesson.runs.items()}
        asked = [(len(q.options), q.press, q.scene.pane) for q in lesson.questions]
        return path.name, runs, set(lesson.prose.formulas), asked

    assert list(map(outline, ENGLISH)) == list(map(outline, CHINESE))


@pytest.mark.parametrize("page", ["writing-lessons.md", "zh/writing-lessons.md"])
def test_the_manuals_example_is_sound_and_its_tables_are_whole(page, tmp_path):
    manual = (ROOT / "resources/docs" / page).read_text("utf-8")
    (tmp_path / "tea.md").write_text(manual.split("````")[1].removeprefix("markdown"), "utf-8")
    assert check(read_lesson(tmp_path / "tea.md"))[0]["answer"] == pytest.approx(2 / 3)
    names = [*(f"`{name}(" for name in MEASURES), *(f"`{name}`" for name in PANES)]
    assert [name for name in names if name not in manual] == []


def test_no_mark_of_markdown_is_left_in_the_prose():
    for path in [*ENGLISH, *CHINESE]:
        for prose in read_lesson(path).all_prose:
            assert not set("*$`{") & set(to_html(prose.source, {}, lambda _: "")), path
