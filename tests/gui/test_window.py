"""The main job, through the real window."""

import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from helpers import slow, small_world, train
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent, QInputMethodEvent
from PySide6.QtWidgets import QApplication

from wvstudio.gui.shell.window import Window
from wvstudio.gui.text import fonts
from wvstudio.settings import Training
from wvstudio.storage.project.file import open_project
from wvstudio.text.reading.samples import made_up_world


def test_open_train_watch_ask_export(app):
    Path("world.txt").write_text(made_up_world(10_000))
    app.menu("open", "world.txt")
    panel = app.window.model_panel
    assert app.window.summary.title.text() == "world.txt"
    panel.model.choose("cbow")
    app.type(panel.form.fields["epochs"], "20000")
    app.bench.loss.kind.choose("training")
    app.click(panel.train_button, wait=False)

    app.until(
        lambda: (
            len(app.canvas.points)
            and len(app.bench.loss.plot.series) >= 2  # with the held-out loss
            and len(app.bench.loss.plot.series[0].x) > 20
        )
    )
    first_frame = app.canvas.points
    app.inspector.question.clear()
    app.qtbot.keyClicks(app.inspector.question, "we drink ___ from cups")
    app.until(lambda: app.inspector.replies and app.canvas.points is not first_frame)
    assert app.studio.runs.live and "words/s" in app.window.status.activity.text()

    app.click(panel.pause_button, wait=False)
    app.rest(400)
    paused_at = app.queue.job.tick
    app.rest(200)
    assert app.queue.job.tick is paused_at and panel.pause_button.accessibleName() == "Resume"
    app.click(panel.pause_button, wait=False)
    app.until(lambda: app.queue.job.tick is not paused_at)
    app.click(panel.stop_button)

    (run,) = app.studio.runs.all
    assert run.status == "stopped" and run.losses[-1] < run.losses[0]
    assert next(iter(app.bars())) in ("tea", "milk", "water", "juice", "coffee")
    app.menu("export:word2vec", "vectors")
    keyed = pytest.importorskip("gensim.models").KeyedVectors.load_word2vec_format("vectors.txt")
    app.studio.words.pick("king")
    app.settle()
    assert [cells[0] for cells in app.window.word.neighbours.rows[:10]] == [
        word for word, _ in keyed.most_similar("king")
    ]


@slow
def test_all_models_answer_side_by_side(app):
    app.click(app.bench.pane("welcome").samples["lesson"])
    app.click(app.window.model_panel.all_button)
    contexts = {
        reply.answer.run.name: " ".join(reply.answer.context) for reply in app.inspector.replies
    }
    assert contexts == {
        "unigram": "",
        "ngram": "<s> i you </s>",
        "nplm": "<s> i",
        "transformer": "<s> i",
        "cbow": "i you",
        "ordered": "<s> i you </s>",
        "skipgram": "i you",
        "senna": "<s> i you </s>",
    }
    app.studio.runs.choose("nplm")
    app.type(app.inspector.pins, "love school")
    assert all("#" in app.bars(card)["school"] for card in range(8))
    love, school = app.inspector.trace.series
    assert love.y[-1] > 0.4 > love.y[0] and school.y[-1] < school.y[0]
    levels = [
        series for series in app.bench.loss.plot.series if series.name in ("unigram", "ngram")
    ]
    assert len(levels) == 2 and all(series.y[0] == series.y[1] for series in levels)

    for card in app.inspector.cards:
        app.click(card.why)
        why = app.bench.pane("why")
        shown = next(bar for bar in card.bars.bars if bar.pinned)
        assert why.stages and why.run.key == card.name and why.word.text() == shown.word
        explained = float(why.heading.text().rpartition(" = ")[2])
        assert float(shown.text.split()[0]) == pytest.approx(explained, rel=0.01)
    app.number = 40
    app.window.runs.commands["mix"].trigger()
    app.settle()
    app.go_to("compare")
    assert [cells[0] for cells in app.bench.pane("compare").table.rows][-1] == "mixture"

    app.qtbot.mouseClick(app.inspector.cards[1].bars, Qt.MouseButton.LeftButton, pos=QPoint(30, 5))
    assert app.inspector.question.text() == "i love ___ you"
    app.window.runs.rows["unigram"].setCheckState(0, Qt.CheckState.Unchecked)
    app.settle()
    assert len(app.inspector.replies) == 8, app.inspector.message.text()


def test_two_runs_are_mixed(app, lesson):
    app.show(lesson, train(lesson, model="nplm", epochs=1), train(lesson, model="ngram"))
    app.number = 40
    app.window.runs.commands["mix"].trigger()
    app.settle()
    assert app.studio.runs.names == ["nplm", "ngram", "mixture"]


@pytest.mark.parametrize(
    ("question", "reason"),
    [("", "Type a sentence"), ("___ a ___", "2 blanks"), ("zebra ___", "never seen")],
)
def test_a_bad_question_is_explained_in_place(app, lesson, question, reason):
    app.show(lesson, train(lesson, model="ngram", smoothing="none"))
    app.type(app.inspector.question, "i ___")
    assert app.bars()["love"] == "0.5"
    app.type(app.inspector.question, question)
    assert reason in app.inspector.message.text()
    assert not any(card.bars.isVisible() for card in app.inspector.cards)


def test_a_question_can_come_through_an_input_method(app):
    app.menu("sample:lesson-zh")
    app.queue.train(Training(model="ngram"))
    app.inspector.question.clear()
    event = QInputMethodEvent()
    event.setCommitString("你喜欢——")
    QApplication.sendEvent(app.inspector.question, event)
    app.settle()
    assert next(iter(app.bars())) == "学校"


def test_settings_are_checked_and_only_those_that_apply_show(app, lesson):
    app.show(lesson)
    panel, fields = app.window.model_panel, app.window.model_panel.form.fields
    panel.model.choose("cbow")
    assert (
        fields["dim"].isVisible()
        and not fields["order"].isVisible()
        and fields["dim"].placeholderText() == "10"
    )
    app.type(fields["dim"], "0")
    assert "1 to 2000" in panel.problem.text() and not panel.train_button.isEnabled()
    app.type(fields["dim"], "2")
    app.type(fields["epochs"], "5")
    app.click(panel.train_button)
    np.testing.assert_array_equal(app.canvas.points, app.studio.runs.all[0].embeddings.vectors)
    panel.model.choose("ngram")
    assert (
        fields["order"].isVisible()
        and not fields["dim"].isVisible()
        and not fields["add_k"].isVisible()
    )


def test_a_diverged_run_keeps_its_last_finite_state(app, lesson):
    app.show(lesson)
    app.queue.train(Training(learning_rate=500))
    app.settle()
    (run,) = app.studio.runs.all
    assert (
        run.status == "diverged"
        and np.isfinite(run.weights["input"]).all()
        and "learning rate" in app.notice
    )


def test_bad_files_and_targets_leave_the_work_open(app, lesson):
    app.show(lesson, train(lesson, model="cbow", epochs=2))
    Path("empty.txt").touch()
    Path("cut.wvs").write_bytes(b"PK\x03\x04")
    for key, name, reason in (
        ("open", "empty.txt", "empty"),
        ("open", "cut.wvs", "cut"),
        ("export:csv", "no/v.csv", "folder"),
        ("save", "no/p.wvs", "folder"),
    ):
        app.menu(key, name)
        assert reason in app.notice and app.studio.document.corpus is lesson and app.studio.runs.all


def test_a_load_can_be_cancelled(app):
    Path("t.txt").write_text(made_up_world(1000))
    app.window.opener.open(["t.txt"])
    app.rest(1)
    app.click(app.window.status.cancel)
    assert app.studio.document.corpus is None and not app.notice


def test_a_dropped_table_asks_for_its_column_and_can_be_read_again(app):
    Path("t.csv").write_text(
        "q,a\nhow are You today,I am very well\nwhat is that thing,it is a Cat\n"
    )
    mime = QMimeData()
    mime.setUrls([QUrl.fromLocalFile(os.path.abspath("t.csv"))])
    app.window.dropEvent(
        QDropEvent(
            QPointF(),
            Qt.DropAction.CopyAction,
            mime,
            Qt.MouseButton.LeftButton,
            Qt.KeyboardModifier.NoModifier,
        )
    )
    app.settle()
    tab = app.bench.pane("text")
    view = tab.reading
    assert view.isVisible() and "q, a" in view.message.text()
    app.type(view.form.fields["text_column"], "a")
    assert "it · is · a · cat" in view.read.toPlainText() and "a Cat" in view.original.toPlainText()
    app.click(tab.accept)
    app.queue.train(Training(model="unigram"), "mine")
    app.settle()

    app.go_to("text")
    view.form.fields["keep_case"].click()
    app.settle()
    assert "Cat" in view.read.toPlainText()
    app.click(tab.accept)
    app.click(app.window.banner.buttons[0])
    assert "Cat" in app.studio.document.corpus.vocabulary.ids and app.studio.runs.names == ["mine"]
    app.type(tab.vocabulary.search, "er")
    assert [cells[0] for cells in tab.vocabulary.words.rows] == ["very"]


def test_a_missing_font_is_named(app, monkeypatch):
    assert fonts.missing_font_advice(["plain"]) == ""
    monkeypatch.setattr(fonts.QFontMetrics, "inFontUcs4", lambda *_: False)
    assert "Noto Sans CJK" in fonts.missing_font_advice(["曹操"])


@slow
def test_a_project_reopens_with_its_view(app, world, world_run):
    app.show(world, world_run, train(world, model="ngram"))
    app.type(app.inspector.question, "we eat ___")
    app.studio.words.set_list("royal", ["king", "queen"])
    app.map.controls.choose_colour("lists")
    app.studio.runs.tick_only(["ngram"])
    app.type(app.map.controls.search, "king", enter=True)
    zoom = app.canvas.box.viewRect().center()
    app.menu("save", "p")
    assert not app.window.isWindowModified()
    app.menu("sample:lesson")
    app.menu("open_project", "p.wvs")
    assert (
        app.asked == []
        and app.inspector.question.text() == "we eat ___"
        and len(app.inspector.replies) == 1
    )
    assert app.canvas.dots.legend == ["royal"] and app.studio.words.picked == "king"
    assert (app.canvas.box.viewRect().center() - zoom).manhattanLength() < 1e-3


def test_runs_are_renamed_trained_further_and_deleted_with_undo(app, lesson):
    app.show(lesson, train(lesson, model="cbow", epochs=3, dim=5))
    commands, app.text, app.number = app.window.runs.commands, "<b>mine", 2
    for key in ("rename", "duplicate", "further"):
        commands[key].trigger()
        app.settle()
    assert (
        app.studio.choices.settings == Training(dim=5, epochs=3)
        and len(app.studio.runs.named("<b>mine").losses) == 5
    )
    commands["delete"].trigger()
    states = [app.studio.runs.names]
    for _ in range(3):
        app.menu("undo")
        states.append([(run.name, len(run.losses)) for run in app.studio.runs.all])
    assert states == [[], [("<b>mine", 5)], [("<b>mine", 3)], [("cbow", 3)]]


def test_closing_asks_first_and_can_save_a_run_in_training(app, world):
    app.show(world)
    app.queue.train(Training(epochs=50_000))
    app.until(lambda: app.studio.runs.live)
    app.decision = None
    assert not app.window.close() and app.window.isVisible()
    app.decision, app.file = "save", "p.wvs"
    app.window.close()
    app.until(lambda: not app.window.isVisible())
    assert open_project("p.wvs").runs[0].status == "stopped"


CLOSING_IN_TRAINING = """
from PySide6.QtCore import QTimer
from wvstudio.gui.shell import application
from wvstudio.gui.widgets import dialogs
from wvstudio.gui.shell import window
from wvstudio.settings import Training

def begin(self, paths):
    self.studio.runs.weights_changed.connect(lambda: self.close())
    self.opener.open_sample("world", lambda: self.studio.queue.train(Training(epochs=50_000)))

dialogs.decide, window.Window.begin = lambda *_: "discard", begin
raise SystemExit(application.run([]))
"""


@slow
def test_closing_in_mid_training_exits_cleanly():
    ended = subprocess.run(
        [sys.executable, "-c", CLOSING_IN_TRAINING], capture_output=True, timeout=120, check=False
    )
    assert ended.returncode == 0 and b"Traceback" not in ended.stderr


def test_saving_leaves_no_recovery_copy_behind(app, lesson):
    folder = Path(".home/recovery")
    app.show(lesson)
    app.queue.train(Training(model="unigram"))
    app.settle()
    app.window.recovery.keep()
    app.settle()
    assert len(list(folder.glob("*.wvs"))) == 1
    app.menu("save", "p.wvs")
    assert not list(folder.iterdir())


@slow
def test_after_a_crash_the_run_is_offered_and_ends_as_if_left_alone(app):
    corpus, settings = small_world(3000), Training(epochs=600, threads=1)
    app.show(corpus)
    app.queue.train(settings)
    app.until(lambda: app.studio.runs.live and app.studio.runs.live.position.epoch)
    app.queue.pause(True)
    app.window.recovery.keep()
    app.until(lambda: list(Path(".home/recovery").glob("*.wvs")))
    app.window.shut_down(keep_recovery=True)
    app.use(Window())
    app.window.begin([])
    assert "unsaved work" in app.notice
    app.click(app.window.banner.buttons[0])
    np.testing.assert_array_equal(
        app.studio.runs.all[0].weights["input"],
        train(corpus, **settings.changed(), model="cbow").weights["input"],
    )


def test_an_unexpected_error_is_logged_and_the_work_stays(app, lesson, caplog):
    app.show(lesson)
    app.studio.tasks.start("", lambda _: 1 / 0)
    app.rest(300)
    assert "ZeroDivisionError" in app.crashes.pop() and "ZeroDivisionError" in caplog.text
    app.click(app.window.banner.buttons[0])
    assert (
        "ZeroDivisionError" in QApplication.clipboard().text()
        and app.studio.document.corpus is lesson
    )


def test_a_row_outlives_its_own_tick_even_if_the_list_has_changed(app, lesson):
    """Qt goes on using the row after the signal, and crashes if it is gone."""
    app.show(lesson, train(lesson, model="unigram"))
    row = app.window.runs.rows["unigram"]
    app.studio.document.project.add(train(lesson, model="ngram"))  # the list has not heard yet
    row.setCheckState(0, Qt.CheckState.Unchecked)
    assert list(app.window.runs.rows) == ["unigram", "ngram"]
    assert row.text(0) == "unigram"
