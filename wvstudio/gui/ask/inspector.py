"""One question, answered by every ticked run, as it is typed."""

import contextlib
from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, QSignalBlocker, QTimer
from PySide6.QtWidgets import QCheckBox, QWidget

from wvstudio.analysis.asking import questions
from wvstudio.analysis.asking.questions import BLANK, Answer
from wvstudio.analysis.asking.samples import Sample, sample_question
from wvstudio.analysis.vectors.space import split_words
from wvstudio.charts import Chart, Series
from wvstudio.errors import MissingModelError
from wvstudio.gui.ask.card import Card
from wvstudio.gui.ask.replies import Query, Replies, Reply, on_one_scale
from wvstudio.gui.state.studio import Studio
from wvstudio.gui.state.tasks import LatestTask, Task
from wvstudio.gui.state.words import Marks
from wvstudio.gui.widgets.controls import (
    STRETCH,
    Choice,
    Label,
    Scrolling,
    boxed,
    caption,
    column,
    line_edit,
    row,
    stacked,
    tool_button,
    tooltip,
    with_role,
)
from wvstudio.gui.widgets.theme import MARGIN, theme
from wvstudio.i18n import tr, tr_noop
from wvstudio.text.words.tokenizer import END, UNKNOWN
from wvstudio.training.run import RunRecord

if TYPE_CHECKING:
    from wvstudio.gui.widgets.plot import Plot

_NEW_CARDS_AT_ONCE = 4  # they are slow to make, so the rest come with the next replies
_FRAME_MILLISECONDS = 30  # replies within it are drawn together, which holds the rest up less
_TRUTHS = {  # by whether the sentence is held out
    True: tr_noop("The text has “{word}”. The sentence is from the held-out text."),
    False: tr_noop("The text has “{word}”. Training saw this sentence."),
}


class Inspector(QWidget):
    def __init__(self, studio: Studio) -> None:
        super().__init__()
        self._studio = studio
        self._replies = Replies(studio.tasks)
        self._runs: list[RunRecord] = []  # one for each card on show
        self._frame = QTimer(self, singleShot=True, interval=_FRAME_MILLISECONDS)
        self._unshown: Reply | None = None  # the newest, until its frame comes
        self._traced: Reply | None = None
        self._tracing = LatestTask(studio.tasks)
        self._preparing = LatestTask(studio.tasks)
        self._sampling = LatestTask(studio.tasks)
        self._words_follow = False
        self._unasked: Sample | None = None  # the first sentence, until the user clicks in it
        self.replies: Sequence[Reply] = []
        self.cards: list[Card] = []
        self.question = line_edit(tr("A sentence with a blank, written as ___"), f"i {BLANK} you")
        with_role(self.question, "lead")
        self.truth = Label(muted=True, role="small")
        self.another = tool_button(
            tr("A real sentence"),
            self._take_sample,
            tr("Ask about a sentence of the text"),
            role="link",
        )
        self.pins = line_edit(
            tr("Words to look up and compare across models"), tr("any words, such as: love school")
        )
        self.rank = Choice(tr("Lift is P(w | context) / P(w): how much the context favours a word"))
        self.rank.offer({"probability": tr("By probability"), "lift": tr("By lift")})
        self.both_sides = QCheckBox(tr("n-grams read both sides"))
        self.both_sides.setToolTip(
            tooltip(tr("By Bayes' rule, from the words after the blank too"))
        )
        self.message = Label(muted=True)
        self._cut = Label(muted=True, role="small")
        self._trace_layout = stacked()
        self._trace_box = boxed(self._trace_layout)
        self._trace_box.setFixedHeight(150)
        self._cards = column(STRETCH)
        scrolling = Scrolling(boxed(self._cards))
        sample = row(self.truth, STRETCH, self.another, stretch=[100])
        pins = row(caption(tr("Look up"), self.pins), self.pins, self.rank)
        controls = (self.question, sample, pins, self.both_sides, self.message, self._cut)
        self.setLayout(column(*controls, scrolling, self._trace_box, grow=scrolling, margin=MARGIN))
        self._connect()
        self._restore()

    def _connect(self) -> None:
        studio = self._studio
        self.question.installEventFilter(self)
        self.question.textChanged.connect(studio.question.ask)
        self.pins.textChanged.connect(self._ask)
        self.rank.on_change(self._ask)
        self.both_sides.clicked.connect(
            lambda on: studio.question.switch_both_sides(on, words_follow=self._words_follow)
        )
        studio.document.opened.connect(self._restore)
        studio.question.changed.connect(self._follow_question)
        studio.runs.changed.connect(self._ask)
        studio.runs.changed.connect(self._prepare)
        studio.runs.changed.connect(self._offer_first_sample)
        studio.runs.current_changed.connect(self._ask)
        studio.runs.current_changed.connect(self._prepare)
        studio.runs.weights_changed.connect(self._ask)
        self._replies.arrived.connect(self._take)
        self._replies.failed.connect(self._refuse)
        self._frame.timeout.connect(self._show_newest)
        theme.changed.connect(self._show)

    def _restore(self) -> None:
        view = self._studio.document.view
        self._sampling.cancel()
        self._replies.clear()
        with QSignalBlocker(self.pins), QSignalBlocker(self.rank):
            self.pins.setText(view.pins)
            self.rank.choose(view.rank)
        self._follow_question()

    def _follow_question(self) -> None:
        question = self._studio.question
        if self.question.text() != question.text:
            self.question.setText(question.text)
            self.question.setCursorPosition(0)
        sample = question.sample
        self.another.setText(tr("Another") if sample else tr("A real sentence"))
        self.truth.set_text(tr(_TRUTHS[sample.heldout], word=sample.word) if sample else "")
        self._ask()

    def _offer_first_sample(self) -> None:
        """As soon as some run can answer, there is a question for it."""
        question = self._studio.question
        if self._studio.runs.all and not (question.text or question.samples_taken):
            self._take_sample(unless_typed=True)

    def _take_sample(self, *, unless_typed: bool = False) -> None:
        corpus = self._studio.document.corpus
        question = self._studio.question
        number = question.samples_taken

        def done(sample: Sample | None) -> None:
            if sample and not (unless_typed and question.text):
                question.ask_sample(sample)
                self._unasked = sample if unless_typed else None
                if unless_typed and self.question.hasFocus():
                    self.question.selectAll()

        if corpus:
            self._sampling.run(lambda _: sample_question(corpus, number), done)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """The first click selects a sentence that came unasked, so that typing replaces it."""
        if event.type() == QEvent.Type.MouseButtonRelease and self._unasked:
            is_unchanged = self._unasked is self._studio.question.sample
            if is_unchanged and not self.question.hasSelectedText():
                self.question.selectAll()
            self._unasked = None
        return False

    def fill(self, word: str, *, two_sided: bool = True) -> None:
        if word == END:
            self.message.set_text(tr("“</s>” means that the sentence ends here."))
            return
        corpus = self._studio.document.corpus
        text = self.question.text()
        self.question.setText(questions.fill_blank(text, word, corpus, two_sided=two_sided))
        self._studio.words.pick("" if word == UNKNOWN else word, reveal=False)

    def toggle_pin(self, word: str) -> None:
        pins = split_words(self.pins.text())
        self.pins.setText(
            " ".join([each for each in pins if each != word] if word in pins else [*pins, word])
        )

    def _prepare(self) -> None:
        """Slow work, such as skip-gram's normaliser, which the other runs' answers do not wait for."""
        runs, _ = self._studio.runs.readable(self._studio.runs.answering)

        def work(task: Task) -> None:
            for run in runs:
                for both_sides in (False, True):
                    with contextlib.suppress(MissingModelError):  # its answer will say so
                        questions.answering(run, both_sides=both_sides).prepare(task.check)

        self._preparing.run(work, self._ask)

    def _ask(self, *_: object) -> None:
        studio = self._studio
        corpus = studio.document.corpus
        runs, cut = studio.runs.readable(studio.runs.answering)
        self._cut.set_text(cut)
        studio.document.view.pins = self.pins.text()
        studio.document.view.rank = self.rank.key
        self.another.setVisible(bool(corpus))
        self.both_sides.setVisible(any(run.predictor.both_sides() for run in runs))
        if studio.runs.current in studio.runs.imported and not runs:
            self._refuse(
                tr(
                    "Imported vectors come without the model that made them, so they give no probabilities. Use the map and the word tools, or train on a text."
                )
            )
        elif not corpus or not studio.runs.all:
            self._refuse(
                tr(
                    "Train a model, then type a sentence with a blank (___) to see which words it expects there."
                )
            )
        elif not runs:
            self._refuse(tr("Tick a run in the list to see its answer."))
        else:
            self._runs = runs
            chosen_first = sorted(runs, key=lambda run: run.name != studio.runs.current)
            self._replies.ask(corpus, chosen_first, self._query())
            self._show()

    def _query(self) -> Query:
        question = self._studio.question
        pins = split_words(self.pins.text())
        if question.sample:
            pins.insert(0, question.sample.word)
        cards = len(self._runs)
        return Query(
            question.text,
            tuple(pins),
            self.rank.key,
            question.both_sides_rule(),
            count=10 if cards == 1 else 5 if cards <= 3 else 3,
            reads_any_word=all(run.predictor.asks_pretrained for run in self._runs),
        )

    def _refuse(self, reason: object) -> None:
        self._replies.clear()
        self._runs = []
        self._words_follow = False
        self._show()
        self.message.set_text(reason)

    def _add_card(self) -> None:
        card = Card(self._studio)
        card.bars.chosen.connect(lambda word: self.fill(word, two_sided=card.two_sided))
        card.bars.pinned.connect(self.toggle_pin)
        self._cards.insertWidget(len(self.cards), card)
        last: QWidget = self.cards[-1].fold if self.cards else self.both_sides
        for control in (card.why, card.bars, card.fold):  # or Tab would reach them last of all
            QWidget.setTabOrder(last, control)
            last = control
        self.cards.append(card)

    def _take(self, reply: Reply) -> None:
        self._unshown = reply
        can_wait = self._replies.outstanding > 1 and len(self.cards) >= len(self._runs)
        if not (can_wait and self._frame.isActive()):
            self._show_newest()

    def _show_newest(self) -> None:
        reply, self._unshown = self._unshown, None
        if not reply or reply.query != self._replies.query:
            return
        self._frame.start()
        self._words_follow = reply.words_follow
        self.both_sides.setChecked(reply.both_sides)
        self._show()
        if reply.remarks:
            self.message.warn("\n".join(reply.remarks))
        elif any(bar.word == UNKNOWN for each in self.replies for bar in each.bars):
            self.message.set_text(tr("“<unk>” stands for all the words under the minimum count."))
        else:
            self.message.set_text("")

    def _show(self) -> None:
        """A run has its card before its reply, which then pushes no other aside."""
        found = {run: reply for run in self._runs if (reply := self._replies.of(run))}
        runs = self._runs if found else []
        for _ in range(min(len(runs) - len(self.cards), _NEW_CARDS_AT_ONCE)):
            self._add_card()
        self.replies = on_one_scale(list(found.values()))
        scaled = dict(zip(found, self.replies, strict=True))
        every_bar = [bar for reply in self.replies for bar in reply.bars]
        if query := self._replies.query:
            for card, run in zip(self.cards, runs, strict=False):
                card.show_reply(run, scaled.get(run), query, every_bar)
        for index, card in enumerate(self.cards):
            card.setVisible(index < len(runs))
        self._light(self._reply_for_the_map())

    def _reply_for_the_map(self) -> Reply | None:
        """That of the run on the map, or else that of the chosen run."""
        runs = self._studio.runs
        mapped = runs.vector_run
        run = mapped if mapped in self._runs else runs.named(runs.current)
        return self._replies.of(run) if run and run in self._runs else None

    def _light(self, reply: Reply | None) -> None:
        self._mark(reply)
        if reply is not self._traced or not reply:
            self._traced = reply
            pins = list(reply.pins) if reply and self.pins.text().strip() else []
            self._trace(reply.answer if reply else None, pins)

    def _mark(self, reply: Reply | None) -> None:
        marks = Marks()
        question = self._studio.question
        is_offered = question.sample and question.samples_taken == 1  # the first map is left clear
        if reply and not is_offered:
            longest = max((bar.share for bar in reply.bars), default=1) or 1
            sized = [(bar.word, bar.share / longest) for bar in reply.bars]
            colour = self._studio.runs.colour_number(reply.answer.run.name)
            meaning = tr("likely in “{question}”", question=reply.answer.question.near_blank)
            marks = Marks(reply.answer.context, sized, colour, meaning)
        self._studio.words.mark("question", marks)

    @cached_property
    def trace(self) -> "Plot":
        from wvstudio.gui.widgets.plot import Plot  # which imports pyqtgraph, slowly

        plot = Plot(self._studio, tr("Pinned words over the epochs"))
        self._trace_layout.addWidget(plot)
        return plot

    def _trace(self, answer: Answer | None, pins: list[str]) -> None:
        history = answer and self._studio.runs.history_of(answer.run)
        pins = pins if history and len(history.frames) > 1 else []
        self._trace_box.setVisible(bool(pins))
        if not (answer and history and pins):
            self._tracing.cancel()
            return

        def done(values: dict[str, list[tuple[float, float]]]) -> None:
            series = [
                Series(word, [x for x, _ in points], [y for _, y in points], number)
                for number, (word, points) in enumerate(values.items())
                if points
            ]
            x_title = tr("epoch of {run}", run=answer.run.name)
            y_title = "P" if answer.kind == "probability" else tr("score")
            self.trace.show_chart(Chart("", series, x_title, y_title))

        self._tracing.run(
            lambda task: questions.over_epochs(history, answer.question, pins[:8], task.check), done
        )
