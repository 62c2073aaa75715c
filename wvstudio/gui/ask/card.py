"""One run's answer in the inspector: what it read, its likeliest words, and its remarks."""

from collections.abc import Sequence
from functools import partial
from html import escape

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QGraphicsOpacityEffect, QWidget

from wvstudio.analysis.asking.questions import Answer
from wvstudio.gui.ask.replies import Query, Reply
from wvstudio.gui.state.studio import Studio
from wvstudio.gui.widgets.bars import Bar, Bars
from wvstudio.gui.widgets.controls import STRETCH, Label, column, row, tool_button, tooltip
from wvstudio.gui.widgets.icons import give_icon
from wvstudio.gui.widgets.theme import GAP, TIGHT, highlighted, theme
from wvstudio.i18n import join_sentences, tr
from wvstudio.training.run import RunRecord

_AROUND = 7  # words shown on each side of the blank
_FADE_MILLISECONDS = 100  # a reply that comes sooner takes the last one's place without a flicker


def _sentence(answer: Answer, colour: int) -> str:
    """The question as HTML, with the words that were read marked, and unknown ones struck out."""
    words = answer.question.words
    blank = answer.question.cloze.blank
    unknown = answer.unknown
    first = max(0, min([blank - _AROUND, *answer.read]))
    last = min(len(words) - 1, max([blank + _AROUND, *answer.read]))
    parts = []
    for position in range(first, last + 1):
        text = escape(words[position]).replace("/", "/\u2060")  # or a line may break inside </s>
        if words[position] in unknown:
            text = f"<s>{text}</s>"
        if position in answer.read:
            parts.append(highlighted(text, theme.run_colour(colour)))
        else:
            parts.append(f'<span style="color:{theme.colours.muted}">{text}</span>')
    return " ".join(parts)


class Card(QWidget):
    def __init__(self, studio: Studio) -> None:
        super().__init__()
        self._studio = studio
        self.name = ""
        self.two_sided = True
        self.is_outdated = False  # the reply to the latest query has not come yet
        self._described: object = None  # what the labels were last made from
        self.faint = QGraphicsOpacityEffect(self, opacity=0.4)
        self.faint.setEnabled(False)
        self.setGraphicsEffect(self.faint)
        self._fade = QTimer(self, singleShot=True, interval=_FADE_MILLISECONDS)
        self._fade.timeout.connect(partial(self.faint.setEnabled, True))
        self.heading = Label(rich=True)
        self.sentence = Label(rich=True)
        self.sentence.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.sentence.setToolTip(tooltip(tr("The tinted words are those that this run read.")))
        self.remarks = Label(muted=True, role="small")
        self.bars = Bars(tr("Likeliest words"))
        self.why = tool_button(
            tr("Why?"), self._ask_why, tr("Show the arithmetic behind this answer"), role="link"
        )
        self.fold = tool_button(
            "", self._toggle_fold, tr("Show or hide the answers of its parts"), role="flat"
        )
        self.fold.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        heading = row(self.heading, self.why, grow=self.heading)
        layout = column(
            heading,
            self.sentence,
            self.bars,
            self.remarks,
            row(self.fold, STRETCH),
            spacing=TIGHT,
            margin=(0, 0, 0, GAP),
        )
        self.setLayout(layout)
        self.bars.why.connect(lambda word: studio.question.why_wanted.emit(self.name, word))

    def _ask_why(self) -> None:
        bars = self.bars.bars
        self.bars.why.emit(next((bar for bar in bars if bar.pinned), bars[0]).word)

    def _toggle_fold(self) -> None:
        runs = self._studio.runs
        if run := runs.named(self.name):
            runs.unfold(run, not runs.is_unfolded(run))

    def show_reply(
        self, run: RunRecord, reply: Reply | None, query: Query, every_bar: Sequence[Bar]
    ) -> None:
        """Until a run's first reply comes, its card keeps room for it."""
        runs = self._studio.runs
        colour = runs.colour_number(run.name)
        self.name = run.name
        self._mark_outdated(not reply or reply.query != query)
        self.bars.show_bars(reply.bars if reply else [], colour, every_bar)
        self.why.setVisible(bool(self.bars.bars))
        answer = reply.answer if reply else None
        if (described := (answer, run, colour, theme.colours)) != self._described:
            self._described = described
            self._describe(answer, colour)
        lines = 0 if reply else 1 + query.count + len(query.pins)
        self.sentence.setMinimumHeight(lines * self.bars.line_height())
        parts = len(runs.parts_of(run))
        self.fold.setVisible(bool(parts))
        if parts:
            self.fold.setText(tr("Its parts ({count})", count=parts))
            give_icon(self.fold, "unfolded" if runs.is_unfolded(run) else "folded")

    def _describe(self, answer: Answer | None, colour: int) -> None:
        sides = f" <i>{escape(answer.sides)}</i>" if answer and answer.sides else ""
        swatch = f'<span style="color:{theme.run_colour(colour)}">■</span>'
        self.heading.set_text(f"{swatch} <b>{escape(self.name)}</b>{sides}")
        if not answer:
            self.sentence.set_text("…")
            self.remarks.set_text("")
            return
        self.two_sided = answer.two_sided
        self.sentence.set_text(_sentence(answer, colour))
        self.sentence.setAccessibleName(
            tr("{run} reads: {words}", run=self.name, words=" ".join(answer.context))
        )
        remarks = list(answer.remarks)
        if answer.kind == "score":
            remarks.append(tr("Scores, not probabilities."))
        self.remarks.set_text(join_sentences(*remarks), warning=not self.bars.bars)

    def _mark_outdated(self, is_outdated: bool) -> None:
        if is_outdated and not self.is_outdated:
            self._fade.start()
        elif not is_outdated:
            self._fade.stop()
            self.faint.setEnabled(False)
        self.is_outdated = is_outdated
