"""Chinese, accessibility, layout, and a long run of random actions."""

import importlib.util
import random
import re
import string
from pathlib import Path

import pytest
from helpers import ROOT, corpus_of, dated_world, slow, train
from PySide6.QtCore import QCoreApplication, QPoint, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QComboBox,
    QGraphicsView,
    QHeaderView,
    QLabel,
    QLineEdit,
    QPlainTextEdit,
    QSlider,
    QTextEdit,
    QWidget,
)  # fmt: skip

from wvstudio.gui import translation
from wvstudio.gui.shell import application
from wvstudio.gui.shell.lesson_panes import LESSON_PANES
from wvstudio.gui.shell.window import Window
from wvstudio.gui.shell.workspaces import TABS, WORKSPACES
from wvstudio.gui.widgets import dialogs
from wvstudio.gui.widgets.theme import theme
from wvstudio.models.catalogue import trainable
from wvstudio.settings import Training
from wvstudio.text.reading.samples import made_up_world


def every_pane(app):
    for key in TABS:
        app.bench.show_pane(key)
    for key in LESSON_PANES:
        app.bench.lessons.view.pane(key)
    for key in ("welcome", "orders"):
        app.bench.pane(key)
    app.settle()
    return app.window.findChildren(QWidget)


def test_every_message_is_translated(app):
    spec = importlib.util.spec_from_file_location(
        "translations", ROOT / "packaging/translations.py"
    )
    spec.loader.exec_module(tool := importlib.util.module_from_spec(spec))
    translation.install("zh_CN")
    known, messages = tool.translated(), tool.messages()
    fields = lambda text: {part[1:3] for part in string.Formatter().parse(text) if part[1]}  # noqa: E731
    assert len(messages) > 400 and set(known) == set(messages), "run packaging/translations.py"
    for message in messages:
        assert (
            known[message]
            and QCoreApplication.translate(translation.CONTEXT, message) == known[message]
        ), message
        assert fields(known[message]) == fields(message), message


def test_switching_to_chinese_keeps_the_work_and_leaves_no_english(app):
    lesson = corpus_of("我 爱 你")
    host = application.Host()
    app.use(host.window)
    app.show(lesson, train(lesson, model="cbow", epochs=2))
    app.window.menus.actions["language:zh_CN"].trigger()
    app.use(host.window)
    assert app.studio.runs.names == ["cbow"]
    widgets = every_pane(app)
    texts = [
        each.text()
        for each in (*widgets, *app.window.findChildren(QAction))
        if isinstance(each, QLabel | QAbstractButton | QAction)
    ]
    texts += [text for each in widgets for text in (each.toolTip(), each.accessibleName())]
    texts += [
        each.itemText(n)
        for each in widgets
        if isinstance(each, QComboBox)
        for n in range(each.count())
    ]
    english = [
        text
        for text in texts
        if re.search("[A-Za-z]{2,} [a-z]{2,}", re.sub("<.*?>", "", text))
        and not re.search("[\u4e00-\u9fff]", text)
    ]
    assert english == []
    Path("empty.txt").touch()
    app.menu("open", "empty.txt")  # this error is raised in a worker process
    assert "是空的" in app.notice


def test_controls_have_names_and_take_the_keyboard(app, lesson):
    app.show(lesson, train(lesson, model="cbow", epochs=2))
    kinds = (
        QAbstractButton,
        QLineEdit,
        QComboBox,
        QAbstractSpinBox,
        QSlider,
        QAbstractItemView,
        QTextEdit,
        QPlainTextEdit,
        QGraphicsView,
    )
    own = [
        each for each in every_pane(app)
        if isinstance(each, kinds) and not isinstance(each, QHeaderView) and not each.objectName().startswith(("qt_", "Scroll"))
        and type(each) is not QAbstractButton and each.window() is app.window
    ]  # fmt: skip
    assert len(own) > 100
    assert [
        each
        for each in own
        if not (each.accessibleName() or (isinstance(each, QAbstractButton) and each.text()))
    ] == []
    for each in own:  # Tab reaches one button of a group, and the arrow keys the others
        group = each.group() if isinstance(each, QAbstractButton) else None
        peers = group.buttons() if group else [each]
        assert any(peer.focusPolicy() & Qt.FocusPolicy.TabFocus for peer in peers), each


@slow
def test_the_layout_fits_scales_is_remembered_and_resets(app, world, world_run):
    app.show(world, world_run)
    small = app.canvas.picture().labels[0][1].height()
    for _ in range(2):
        app.menu("larger")
    every_pane(app)
    app.bench.show_pane("map")
    app.menu("larger")
    assert app.canvas.picture().labels[0][1].height() > small and theme.scale > 1.25
    assert (
        app.window.minimumSizeHint().width() <= 1366
        and app.window.minimumSizeHint().height() <= 700
    )
    app.menu("panel:ask")
    app.window.close()
    app.use(Window())
    app.show(world, world_run)
    assert not app.inspector.isVisible()
    app.menu("reset")
    assert app.inspector.isVisible()


@slow
def test_random_actions_never_crash(app, lesson, world, world_run):
    draw, window = random.Random(0), app.window
    Path("t.txt").write_text(made_up_world(300))
    dated_world("t.csv")
    Path("bad.txt").write_bytes(bytes(99))
    words = [
        "i",
        "love",
        "you",
        "king",
        "the",
        "___",
        "___",
        "...",
        "zzz",
        "-",
        "+",
        "<b>",
        "我",
        "",
    ]
    fields = [app.inspector.question, app.inspector.pins, app.map.controls.search, app.map.controls.across, window.word.word, window.word.other,
              window.sentences.fields[0], window.arithmetic.sum, window.arithmetic.words]  # fmt: skip

    def type_something():
        field = draw.choice(fields)
        field.setText(" ".join(draw.choices(words, k=draw.randint(0, 4))))
        field.returnPressed.emit()

    def train_something():
        rate = draw.choice([None] * 9 + [1000])
        window.model_panel.set_settings(
            Training(
                model=draw.choice([name for name in trainable() if name != "pretrained"]),
                epochs=draw.choice([1, 3, 40]),
                dim=draw.choice([1, 2, 8]),
                learning_rate=rate,
            )
        )
        window.model_panel.train_button.click()

    def trigger(*keys, file="out.txt"):
        app.file = file
        window.menus.actions[draw.choice(keys)].trigger()

    def open_something():
        if draw.random() < 0.5:
            app.show(*draw.choice([(lesson,), (world, world_run)]))
        else:
            trigger(
                "open",
                file=draw.choice(
                    ["t.txt", "t.csv", "t.csv", "bad.txt", "p.wvs", "p.wvs", "out.txt"]
                ),
            )

    def manage_runs():
        app.text = draw.choice(["a", "b", "cbow", ""])
        draw.choice([*window.runs.commands.values(), window.runs.commands["delete"]]).trigger()

    def tick():
        if rows := list(window.runs.rows.values()):
            draw.choice(rows).setCheckState(0, draw.choice(list(Qt.CheckState)[::2]))

    def choose_or_fold():
        if rows := list(window.runs.rows.values()):
            window.runs.setCurrentItem(draw.choice(rows))
        # The rows are made anew if a run has ended meanwhile.
        if rows := list(window.runs.rows.values()):
            draw.choice(rows).setExpanded(draw.random() < 0.5)

    def practise():
        pane = app.bench.show_pane("network")
        bar = pane.bar
        if draw.random() < 0.15:
            bar.source.setCurrentIndex(draw.randrange(bar.source.count()))
            bar.restart.click()
        pane.typed.setText(" ".join(draw.choices(words, k=draw.randint(0, 4))))
        buttons = [
            bar.step,
            bar.step,
            bar.back,
            bar.sentence,
            bar.epoch,
            bar.play,
            pane.direct,
            pane.corrections,
        ]
        usable = [
            each.click for each in (*buttons, *pane.phase.buttons.values()) if each.isVisible()
        ]
        draw.choice([*usable, pane.typed.returnPressed.emit])()
        app.qtbot.mouseMove(pane.diagram, QPoint(draw.randrange(700), draw.randrange(300)))

    def research():
        pane = app.bench.show_pane(draw.choice(["words", "groups", "bias", "passages"]))
        for field in pane.findChildren(QLineEdit):
            if not isinstance(field.parent(), QAbstractSpinBox):
                field.setText(draw.choice([*words, "k*"]))
        pane = getattr(pane, "trend", pane)
        pane.grouping.periods.setValue(draw.choice([0, 1, 30]))
        (pane.keep if hasattr(pane, "keep") else pane.start).click()

    actions = {
        open_something: 2, train_something: 8, type_something: 20, manage_runs: 10, tick: 3,
        lambda: trigger("stop", "stop", "pause", "step", "undo", "cancel"): 12,
        lambda: trigger("save", "save_as", file="p.wvs"): 3,
        lambda: trigger("export:word2vec", "export:csv", "arpa", "report"): 2,
        lambda: app.bench.show_pane(draw.choice([*TABS, "orders"])): 6,
        lambda: trigger("next_tab", "find", "find"): 2,
        choose_or_fold: 8,
        practise: 12,
        research: 5,
        lambda: draw.choice([app.inspector.another, app.inspector.both_sides]).click(): 3,
        lambda: app.inspector.rank.setCurrentIndex(draw.randrange(2)): 1,
        lambda: window.questions.setCurrentIndex(draw.randrange(4)): 5,
        lambda: draw.choice([action for key, action in app.map.controls.commands.items() if "tsne" not in key]).trigger(): 5,
        lambda: trigger(*(f"workspace:{name}" for name in WORKSPACES), "workspace:explore", "panel:ask"): 4,
        lambda: trigger("present"): 0.4,
        lambda: app.map.replay.slider.setValue(draw.randrange(30)): 2,
        lambda: app.qtbot.mouseClick(app.canvas.viewport(), Qt.MouseButton.LeftButton, pos=QPoint(draw.randrange(600), draw.randrange(400))): 5,
        lambda: app.qtbot.keyClick(app.canvas, draw.choice([Qt.Key.Key_Plus, Qt.Key.Key_Return, Qt.Key.Key_Home])): 2,
        lambda: draw.choice(list(app.map.selection.buttons.values())).click(): 2,
    }  # fmt: skip
    app.show(lesson)
    for action in draw.choices(list(actions), list(actions.values()), k=2000):
        if action is open_something:
            app.queue.stop()
        app.decision = draw.choice(["discard", "discard", None])
        action()
        app.rest(draw.choice([0, 1, 5, 20]))
        assert not app.crashes, app.crashes[0]
    app.queue.stop()
    app.bench.show_pane("map")  # which ends any playing
    app.window.status.cancel_latest()
    app.settle()
    assert Path("p.wvs").exists()


@pytest.mark.parametrize(
    ("typed", "kinds", "saved"),
    [
        ("figure 1.2", [".png", ".svg"], "figure 1.2.png"),
        ("figure.SVG", [".png", ".svg"], "figure.SVG"),
        ("rate=0.025", [".txt"], "rate=0.025.txt"),
        ("words.vec", [".txt"], "words.vec"),
    ],
)
def test_a_name_with_a_dot_is_kept_whole_and_replaces_nothing_unasked(app, typed, kinds, saved):
    app.file = typed
    Path(saved).touch()
    assert dialogs.ask_save(app.window, "", "", dict.fromkeys(kinds, "")).name == saved
    assert bool(app.asked) == (saved != typed)
