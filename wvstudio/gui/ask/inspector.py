"""One question, answered by every ticked run, as it is typed."""

from dataclasses import dataclass
from html import escape

from PySide6.QtWidgets import QWidget

from wvstudio.actions import asking
from wvstudio.analysis.asking import questions
from wvstudio.analysis.asking.questions import BLANK, Answer
from wvstudio.analysis.vectors.space import split_words
from wvstudio.gui.state.studio import Studio
from wvstudio.gui.state.tasks import Latest, Task
from wvstudio.gui.state.words import Marks
from wvstudio.gui.widgets.bars import Bar, Bars
from wvstudio.gui.widgets.controls import (
    STRETCH,
    Label,
    Scrolling,
    boxed,
    caption,
    column,
    line_edit,
    row,
    tool_button,
)
from wvstudio.gui.widgets.plot import Plot, Series
from wvstudio.gui.widgets.theme import highlighted, theme
from wvstudio.i18n import tr
from wvstudio.text.corpus import Corpus
from wvstudio.text.words.tokenizer import END, UNKNOWN
from wvstudio.training.run import Run

_AROUND = 7  # words shown on each side of the blank


@dataclass(frozen=True)
class Reply:
    answer: Answer
    bars: list[Bar]


def _reply(answer: Answer, count: int, pins: list[str]) -> Reply:
    if not len(answer.values):
        return Reply(answer, [])
    best = [(word, value) for word, value in answer.best(count) if value or answer.kind == "score"]
    low = float(answer.values.min()) if answer.kind == "score" else 0
    high = best[0][1]
    found = {word: (value, 0) for word, value in best} | {
        word: hit for word in pins if (hit := answer.look_up(word))
    }
    bars = [
        Bar(
            word,
            (value - low) / ((high - low) or 1),
            f"{value:.3g}" + f"  #{rank:,}" * bool(rank),
            bool(rank),
        )
        for word, (value, rank) in found.items()
    ]
    return Reply(answer, bars)


class Card(QWidget):
    """One run's answer."""

    def __init__(self, inspector: "Inspector", studio: Studio) -> None:
        super().__init__()
        self.name = ""
        self.heading = Label(rich=True)
        self.remarks = Label(muted=True)
        self.bars = Bars(tr("Likeliest words"))
        self.why = tool_button(
            tr("Why?"), self._ask_why, tr("Show the arithmetic behind this answer"), flat=True
        )
        layout = column(row(self.heading, self.why, grow=self.heading), self.bars, self.remarks)
        layout.setSpacing(0)
        self.setLayout(layout)
        self.bars.chosen.connect(inspector.fill)
        self.bars.pinned.connect(inspector.toggle_pin)
        self.bars.why.connect(lambda word: studio.question.why_wanted.emit(self.name, word))

    def _ask_why(self) -> None:
        self.bars.why.emit(
            next((bar for bar in self.bars.bars if bar.pinned), self.bars.bars[0]).word
        )

    def show_reply(self, reply: Reply, colour: int) -> None:
        answer = reply.answer
        self.name = reply.answer.run.name
        words = answer.question.words
        blank = answer.question.gap.blank
        unknown = answer.question.unknown
        parts = []
        for place in range(
            max(0, min([blank - _AROUND, *answer.read])),
            min(len(words), max([blank + _AROUND, *answer.read]) + 1),
        ):
            text = (
                f"<s>{escape(words[place])}</s>"
                if words[place] in unknown
                else escape(words[place])
            )
            faded = f'<span style="color:{theme.colours.muted}">{text}</span>'
            parts.append(highlighted(text, theme.series(colour)) if place in answer.read else faded)
        self.heading.say(f"<b>{escape(self.name)}</b> &nbsp; {' '.join(parts)}")
        self.heading.setAccessibleName(
            tr("{run} reads: {words}", run=self.name, words=" ".join(answer.context))
        )
        self.bars.show_bars(reply.bars, colour)
        self.why.setVisible(bool(reply.bars))
        scores = [tr("Scores, not probabilities.")] if answer.kind == "score" else []
        self.remarks.say(" ".join([*answer.remarks, *scores]), warning=not reply.bars)


class Inspector(QWidget):
    def __init__(self, studio: Studio) -> None:
        super().__init__()
        self._studio = studio
        self._asking, self._tracing, self._preparing = (Latest(studio.tasks) for _ in range(3))
        self.replies: list[Reply] = []
        self.cards: list[Card] = []
        self.question = line_edit(tr("A sentence with a blank, written as ___"), f"i {BLANK} you")
        self.pins = line_edit(
            tr("Words to look up and compare across models"), tr("any words, such as: love school")
        )
        self.message = Label(muted=True)
        self.trace = Plot(studio, tr("Pinned words over the epochs"), tr("epoch"), "P")
        self.trace.setFixedHeight(150)
        self._cards = column(STRETCH)
        scrolling = Scrolling(boxed(self._cards))
        pins = row(caption(tr("Look up"), self.pins), self.pins)
        self.setLayout(
            column(
                self.question, pins, self.message, scrolling, self.trace, grow=scrolling, margin=6
            )
        )
        self.question.textChanged.connect(self._ask)
        self.pins.textChanged.connect(self._ask)
        studio.document.opened.connect(self._restore)
        studio.runs.changed.connect(self._ask)
        studio.runs.changed.connect(self._prepare)
        studio.runs.current_changed.connect(self._ask)
        studio.runs.weights_changed.connect(lambda: self._ask(refresh=True))
        theme.changed.connect(self._ask)
        self._restore()
        self._ask()

    def _restore(self) -> None:
        view = self._studio.document.view
        pins = view.pins  # setting the question stores whatever the other field holds
        self.question.setText(view.question)
        self.pins.setText(pins)

    def fill(self, word: str) -> None:
        if word == END:
            self.message.say(tr("“</s>” means that the sentence ends here."))
        else:
            self.question.setText(questions.fill_blank(self.question.text(), word))
            self._studio.words.pick("" if word == UNKNOWN else word, reveal=False)

    def toggle_pin(self, word: str) -> None:
        pins = split_words(self.pins.text())
        self.pins.setText(
            " ".join([each for each in pins if each != word] if word in pins else [*pins, word])
        )

    def _prepare(self) -> None:
        """Slow work, such as skip-gram's normaliser, which the other runs' answers do not wait for."""
        runs = [run for run in self._studio.runs.ticked if run is not self._studio.runs.live]

        def work(task: Task) -> None:
            for run in runs:
                run.predictor.prepare(task.check)

        self._preparing.run(work, lambda _: self._ask(refresh=True))

    def _ask(self, *_: object, refresh: bool = False) -> None:
        studio = self._studio
        text = self.question.text()
        typed = split_words(self.pins.text())
        corpus = studio.document.corpus
        runs = studio.runs.ticked
        studio.document.view.pins = self.pins.text()
        studio.question.ask(text)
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
            count = 10 if len(runs) == 1 else 5 if len(runs) <= 3 else 3
            self._asking.run(
                lambda _: _answer_all(corpus, runs, text, count, typed),
                self._show,
                self._refuse,
                refresh=refresh,
            )

    def _refuse(self, reason: object) -> None:
        if isinstance(reason, str):
            self._asking.cancel()
        self._show(([], [], []))
        self.message.say(reason)

    def _show(self, result: tuple[list[Reply], list[str], list[str]]) -> None:
        studio = self._studio
        self.replies, pins, remarks = result
        while len(self.cards) < len(self.replies):
            self.cards.append(Card(self, studio))
            self._cards.insertWidget(len(self.cards) - 1, self.cards[-1])
        for place, card in enumerate(self.cards):
            card.setVisible(place < len(self.replies))
        for card, reply in zip(self.cards, self.replies, strict=False):
            card.show_reply(reply, studio.runs.colour_number(reply.answer.run.name))
        shows_unknown = any(bar.word == UNKNOWN for reply in self.replies for bar in reply.bars)
        hint = tr("“<unk>” stands for all the words under the minimum count.") * shows_unknown
        self.message.say("\n".join(remarks) or hint, warning=bool(remarks))
        mapped = studio.runs.vector_run
        lit = next((each for each in self.replies if each.answer.run is mapped), None)
        lit = lit or next(
            (each for each in self.replies if each.answer.run.name == studio.runs.current), None
        )
        sized = [(bar.word, bar.share) for bar in lit.bars] if lit else []
        studio.words.mark("question", Marks(lit.answer.context if lit else (), sized))
        self._trace(lit.answer if lit else None, pins)

    def _trace(self, answer: Answer | None, pins: list[str]) -> None:
        history = answer and self._studio.runs.history_of(answer.run)
        pins = pins if history and len(history.frames) > 1 else []
        self.trace.setVisible(bool(pins))
        if not (answer and history and pins):
            self._tracing.cancel()
            return

        def done(values: dict[str, list[tuple[float, float]]]) -> None:
            self.trace.set_titles(
                tr("epoch of {run}", run=answer.run.name),
                "P" if answer.kind == "probability" else tr("score"),
            )
            self.trace.show_series([
                Series(word, [x for x, _ in points], [y for _, y in points], number)
                for number, (word, points) in enumerate(values.items()) if points
            ])  # fmt: skip

        self._tracing.run(
            lambda task: questions.over_epochs(history, answer.question, pins[:8], task.check), done
        )


def _answer_all(
    corpus: Corpus, runs: list[Run], text: str, count: int, typed: list[str]
) -> tuple[list[Reply], list[str], list[str]]:
    found = asking.predict(corpus, runs, text, wait=False)
    question = found.question
    pins = [corpus.spelling(word) for word in typed]
    unknown = dict.fromkeys(
        [*question.unknown, *(word for word in pins if word not in corpus.vocabulary.ids)]
    )
    remarks = [questions.why_missing(corpus, word, suggest=False) for word in list(unknown)[:3]]
    return [_reply(answer, count, pins) for answer in found.answers], pins, remarks
