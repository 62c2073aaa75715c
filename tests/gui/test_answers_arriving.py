"""Each run's answer appears when it is ready. One run is held up, so nothing here is timed."""

import threading

import pytest
from helpers import train

from wvstudio.analysis.asking import questions

NAMES = ["a", "b", "c", "d"]


class Gate:
    """Notes who is asked what, and holds up some runs until it is opened."""

    def __init__(self, ask):
        self._ask, self.opened = ask, threading.Event()
        self.held, self.asked = set(), []

    def __call__(self, run, question, **options):
        self.asked.append((run.name, question.reading))
        assert run.name not in self.held or self.opened.wait(60)
        return self._ask(run, question, **options)


@pytest.fixture
def gate(app, lesson, monkeypatch):
    bigram = {"model": "ngram", "order": 2}
    app.show(lesson, *(train(lesson, **bigram).renamed(name) for name in NAMES))
    app.type(app.inspector.question, "i ___")
    gate = Gate(questions.ask)
    monkeypatch.setattr(questions, "ask", gate)
    yield gate
    gate.opened.set()


def outdated(app):
    return [card.name for card in app.inspector.cards if card.is_outdated]


def tops(app):
    return [card.y() for card in app.inspector.cards]


def test_the_others_answer_while_one_is_held_up_and_that_one_fades(app, gate):
    gate.held = {"a"}
    before = tops(app)
    app.inspector.question.setText("go ___")
    assert outdated(app) == NAMES
    assert not any(card.faint.isEnabled() for card in app.inspector.cards)
    app.until(lambda: outdated(app) == ["a"] and app.inspector.cards[0].faint.isEnabled())
    assert [next(iter(app.bars(n))) for n in range(4)] == ["love", "to", "to", "to"]
    assert tops(app) == before
    gate.opened.set()
    app.settle()
    assert app.bars(0) == app.bars(1) and not outdated(app)
    assert not any(card.faint.isEnabled() for card in app.inspector.cards)


def test_the_chosen_run_is_first_and_a_newer_question_cancels_the_rest(app, gate):
    gate.held = set(NAMES)
    app.studio.runs.choose("c")
    app.inspector.question.setText("go ___")
    app.until(lambda: len(gate.asked) == 2)
    assert sorted(gate.asked) == [("a", "go ___"), ("c", "go ___")]
    shown = set()
    app.inspector._replies.arrived.connect(lambda reply: shown.add(reply.query.text))
    app.inspector.question.setText("you ___")
    gate.opened.set()
    app.settle()
    assert shown == {"you ___"}
    assert sorted(gate.asked[2:]) == [(name, "you ___") for name in NAMES]


def test_room_is_kept_for_a_first_answer_that_is_late(app, gate):
    app.inspector.question.clear()
    app.settle()
    gate.held = {"a"}
    app.inspector.question.setText("go ___")
    app.until(lambda: outdated(app) == ["a"])
    app.rest(10)
    before = tops(app)
    gate.opened.set()
    app.settle()
    assert tops(app) == pytest.approx(before, abs=app.inspector.fontMetrics().height())


def test_choosing_or_renaming_a_run_asks_no_other_again(app, gate):
    app.studio.runs.choose("b")
    app.studio.runs.rename("b", "e")
    app.settle()
    assert gate.asked == [("e", "i ___")]
    assert [card.name for card in app.inspector.cards] == ["a", "e", "c", "d"]
