"""Lessons in the window: homework, a teacher's own file, and a talk given with a clicker."""

import base64
import re
from pathlib import Path

import pytest
from driver import words_on
from helpers import corpus_of, slow, train
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication

import wvstudio
from wvstudio.gui import translation
from wvstudio.gui.learn.lesson_list import course
from wvstudio.gui.shell.window import Window
from wvstudio.models.pretrained.defaults import BY_LANGUAGE
from wvstudio.models.pretrained.reference import ModelReference
from wvstudio.storage.lessons.reading import read_lesson

Key = Qt.Key
LESSON = """# Tea <b>and</b> coffee

run bigram: model=ngram, order=2, smoothing=none
untrained: model=cbow, window=1, dim=4
pane: products
show: bigram
sentence: we drink tea
text:
```
we drink tea
we drink tea
we drink coffee
```

A bigram gives $P(w \\mid v)$. <img src="secret.png">

## What is $P$(tea | drink)?
answer: P(tea | drink)

It is {count(drink tea)} of {count(drink)}.

## Which is rarer?
- <i>tea</i>
  if: count(tea) < count(coffee)
- coffee
  if: count(tea) > count(coffee)

Coffee comes {count(coffee)} time.

## Train it.
goal: P(drink | we ___ tea) > 0.8
press: Epoch
"""


@pytest.fixture
def own(tmp_path):
    (tmp_path / "tea.md").write_text(LESSON, "utf-8")
    return tmp_path / "tea.md"


def begin(app, number):
    app.bench.lessons.open(course()[number - 1])
    app.settle()
    return app.bench.lessons.view, app.bench.lessons.state


def press(app, key):
    app.qtbot.keyClick(QApplication.focusWidget() or app.window, key)
    app.settle()


def told(view):
    return view.question.result.toPlainText()


def test_a_new_lesson_is_opened_answered_and_exported(app, own, tmp_path):
    app.menu("open_lesson", own)
    view = app.bench.lessons.view
    assert view.title.text() == "Tea <b>and</b> coffee"
    assert '<img src="secret.png">' in view.prose.toPlainText()
    app.click(view.to_questions)
    app.type(view.question.number, "two thirds", enter=True)
    assert "Type a number" in told(view) and view.front == "text"
    app.type(view.question.number, "2/3", enter=True)
    assert told(view) == "✓ Right. It is 2 of 3." and view.front == "products"
    app.click(view.question.next)
    app.click(view.question.options[0])
    assert told(view) == "✗ Not so. Coffee comes 1 time."
    app.click(view.question.options[1])  # too late
    assert [each.text() for each in view.question.options[:2]] == ["✗ <i>tea</i>", "✓ coffee"]
    press(app, Key.Key_PageDown)
    bar = view.pane("network").bar
    for _ in range(15):
        if not told(view).startswith("✓ Done."):
            app.click(bar.epoch)
    assert told(view).startswith("✓ Done.")

    app.text = "<script>Ann"
    app.menu("sheet", tmp_path / "sheet.html")
    sheet = (tmp_path / "sheet.html").read_text("utf-8")
    for shown in ("&lt;script&gt;Ann", "3 of 3 answered, 2 right", "<td>2/3", "<td>0.667", "&lt;i"):
        assert shown in sheet
    assert not re.search("<script|<i>|<b>and", sheet)
    pictures = re.findall('png;base64,([^"]+)', sheet)
    assert [QImage.fromData(base64.b64decode(each)).width() > 600 for each in pictures] == [
        True
    ] * 3

    app.click(bar.restart)
    assert told(view).startswith("P(drink | we ___ tea) = ")
    app.use(Window())  # as at the next start
    app.menu("lessons")
    card = app.bench.lessons.list.cards[0]
    assert card.accessibleDescription() == "✓ Done: 2 of 3 right" and app.asked == []
    app.click(card)
    app.click(app.bench.lessons.view.to_questions)
    assert app.bench.lessons.view.question.number.text() == "2/3"


def test_a_mistake_is_told_and_the_mended_file_opens(app, own):
    own.write_text(LESSON.replace("P(tea | drink)\n", "Q(tea)\n"), "utf-8")
    app.window.opener.open([str(own)])
    app.settle()
    assert f"{own}, line 18: There is no measure" in app.notice
    own.write_text(LESSON, "utf-8")
    app.click(app.window.banner.buttons[0])
    assert app.bench.in_lesson and not app.studio.document.project


def test_the_users_project_stays_open_behind_a_lesson(app):
    corpus = corpus_of("the king rules\nthe queen rules\nthe king eats")
    app.show(corpus, train(corpus, model="ngram"))
    app.studio.words.set_list("royal", ["king"])
    app.type(app.inspector.question, "the ___ rules")
    project, bars = app.studio.document.project, app.bars()
    view, _ = begin(app, 2)
    assert "i love you" in words_on(view) and not app.window.menus.actions["train"].isEnabled()
    app.menu("workspace:explore")
    assert app.studio.document.project is project and app.studio.has_unsaved_work
    assert app.bars() == bars and app.studio.runs.names == ["ngram"] and app.asked == []
    app.menu("workspace:learn")
    app.bench.lessons.explore()
    assert len(app.asked) == 1 and app.studio.runs.names == ["bigram"]


@pytest.mark.parametrize("sentences", [3, 400])
def test_what_is_on_screen_becomes_a_lesson(app, tmp_path, sentences):
    corpus = corpus_of("".join(f"Day {n}: we drink tea.\n" for n in range(sentences)), min_count=1)
    app.show(corpus, train(corpus, model="ngram", order=2))
    app.type(app.inspector.question, "we ___")
    app.go_to("why")
    (tmp_path / "mine-text.txt").write_text("not the studio's")
    app.menu("save_lesson", tmp_path / "mine.md")
    lesson = read_lesson(tmp_path / "mine.md")
    assert (lesson.scene.pane, lesson.scene.blank) == ("why", "we ___")
    assert [run.settings.order for run in lesson.runs.values()] == [2]
    assert wvstudio.check_lesson(lesson.path)[0]["answer"] == pytest.approx(sentences, rel=0.1)
    assert (tmp_path / "mine-text.txt").read_text() == "not the studio's"
    app.click(app.window.banner.buttons[0])
    (tmp_path / "other").mkdir()
    app.menu("save_lesson", tmp_path / "other/copy.md")
    assert read_lesson(tmp_path / "other/copy.md").text.content == lesson.text.content


def test_a_clicker_turns_the_page_wherever_the_focus_is(app):
    app.window.activateWindow()
    app.window.present(True)
    view, state = begin(app, 7)
    state.go_to(1)
    app.settle()
    pane, learning = view.pane("network"), state.studio.learning
    app.click(pane.bar.epoch)
    practice, rate = learning.practice, learning.practice.learning_rate
    keys = [(Key.Key_PageUp, 0), (Key.Key_Right, 2), (Key.Key_Up, 0), (Key.Key_Space, 2)]
    controls = (pane.bar.source, pane.bar.learning_rate, pane.examples, pane.bar.step, pane.typed)
    for control in controls:
        for key, page in keys:
            state.go_to(1)
            control.setFocus()
            assert control.hasFocus()
            press(app, key)
            assert state.page == page
    state.go_to(1)
    pane.bar.source.setFocus()
    press(app, Key.Key_B)
    assert app.window.clicker.blackout.isVisible()
    press(app, Key.Key_PageDown)
    assert state.page == 1 and not app.window.clicker.blackout.isVisible()
    assert learning.practice is practice and practice.frame.cursor.epoch == 1
    assert practice.learning_rate == rate
    app.window.present(False)


@slow
def test_present_hides_earlier_answers_and_a_reveal_is_no_homework(app):
    view, state = begin(app, 1)
    state.go_to(1)
    app.type(view.question.number, "12/48", enter=True)
    assert "The answer is 0.19" in told(view) and "not by 48" in told(view)
    app.window.present(True)
    assert not state.answer and view.front == "text"
    for _ in range(3):
        press(app, Key.Key_PageDown)
    assert view.question.options[2].isChecked() and state.homework.answers[1] is None
    app.window.present(False)
    assert state.answers[1].given == "12/48"


@slow
def test_cbow_opens_on_a_word_with_both_neighbours(app):
    view, state = begin(app, 10)
    state.go_to(2)
    app.settle()
    cursor = state.studio.learning.frame.cursor
    assert cursor.sentence.example(cursor.position) == ("i, you", "love") and not cursor.is_typed
    app.menu("step")
    assert state.studio.learning.frame.cursor.steps == 1 and app.bench.in_lesson


@slow
def test_the_pretrained_model_comes_only_when_the_student_agrees(app, mock_hub, tiny_model):
    for model in map(ModelReference.parse, BY_LANGUAGE["en"]):
        mock_hub.add(model.name, Path(tiny_model), model.revision)
    view, state = begin(app, 21)
    state.go_to(1)
    app.type(view.question.number, "10", enter=True)
    assert state.answer.is_right and mock_hub.requests == []
    app.decision = None
    app.click(view.offer)
    assert "distilbert" in app.asked[0] and "model.safetensors" not in mock_hub.fetched
    app.decision = "download"
    app.click(view.offer)
    assert view.front == "why" and "##" in " ".join(view.pane("why").attention.view.attention.words)
    assert not app.studio.runs.names


@slow
@pytest.mark.parametrize("language", ["en", "zh_CN"])
def test_the_whole_course_is_given_with_page_down(app, language):
    translation.install(language)
    app.use(Window())
    app.window.present(True)
    app.menu("lessons")
    view, state = app.bench.lessons.view, app.bench.lessons.state
    seen = set()
    while not (state.lesson and state.lesson.path == course()[-1] and state.answers.get(2)):
        press(app, Key.Key_PageDown)
        while state.question and state.question.goal and not state.answer:
            app.click(view.pane("network").bar.epoch)
        assert not app.notice and "…" not in told(view)
        if state.answer:
            seen.add((state.lesson.path, state.page))
    assert len(seen) == sum(len(read_lesson(path).questions) for path in course())
    app.window.present(False)


@slow
def test_a_zero_from_an_unknown_word_is_not_blamed_on_order(app):
    view, _ = begin(app, 1)
    pane = view.show_pane("products")
    app.type(pane.fields[0], "i love zebras")
    assert "“zebras” is not in the vocabulary" in pane.products[0].text()


@slow
def test_the_n_field_leads_to_the_curve(app, lesson):
    app.show(lesson)
    app.window.model_panel.model.choose("ngram")
    app.click(app.window.model_panel.which_n)
    assert "bias" in words_on(app.bench.pane("orders")) and app.bench.front == "orders"
    assert app.studio.document.corpus is lesson
    app.click(app.bench.back)
    assert app.window.model_panel.isVisible()
    app.menu("workspace:learn")
    assert app.bench.front == "lessons"


@slow
def test_answers_that_present_hides_are_not_cleared_without_asking(app):
    view, state = begin(app, 1)
    state.go_to(1)
    app.type(view.question.number, "12/63", enter=True)
    app.window.present(True)
    app.decision = None
    next(each for each in view.menu.actions() if "Start" in each.text()).trigger()
    app.settle()
    app.window.present(False)
    assert len(app.asked) == 1 and state.answers[1].given == "12/63"


@slow
def test_the_goal_is_followed_again_with_the_lessons_own_output_layer(app):
    view, state = begin(app, 10)
    state.go_to(2)
    app.settle()
    choice = view.pane("network").output_layer
    for layer, start in (("negative", "This is not"), ("softmax", "P(love")):
        choice.choose(layer)
        choice.activated.emit(choice.currentIndex())
        app.settle()
        assert told(view).startswith(start)
