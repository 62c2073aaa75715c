"""One run's answer in the inspector: what it read, its likeliest words, and its remarks."""

from collections.abc import Sequence
from html import escape

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from wvstudio.analysis.asking.questions import Answer
from wvstudio.gui.ask.replies import Reply
from wvstudio.gui.state.studio import Studio
from wvstudio.gui.widgets.bars import Bar, Bars
from wvstudio.gui.widgets.controls import STRETCH, Label, column, row, tool_button, tooltip
from wvstudio.gui.widgets.icons import give_icon
from wvstudio.gui.widgets.theme import GAP, TIGHT, highlighted, theme
from wvstudio.i18n import join_sentences, tr

_AROUND = 7  # words shown on each side of the blank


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
        self.heading = Label(rich=True)
        self.sentence = Label(rich=True)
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

    def show_reply(self, reply: Reply, every_bar: Sequence[Bar]) -> None:
        runs = self._studio.runs
        answer = reply.answer
        self.name = answer.run.name
        self.two_sided = answer.two_sided
        colour = runs.colour_number(self.name)
        sides = f" <i>{escape(answer.sides)}</i>" if answer.sides else ""
        swatch = f'<span style="color:{theme.run_colour(colour)}">■</span>'
        self.heading.set_text(f"{swatch} <b>{escape(self.name)}</b>{sides}")
        self.sentence.set_text(_sentence(answer, colour))
        self.sentence.setToolTip(tooltip(tr("The tinted words are those that this run read.")))
        self.sentence.setAccessibleName(
            tr("{run} reads: {words}", run=self.name, words=" ".join(answer.context))
        )
        self.bars.show_bars(reply.bars, colour, every_bar, is_outdated=reply.is_outdated)
        self.why.setVisible(bool(reply.bars))
        remarks = list(answer.remarks)
        if answer.kind == "score":
            remarks.append(tr("Scores, not probabilities."))
        self.remarks.set_text(join_sentences(*remarks), warning=not reply.bars)
        parts = len(runs.parts_of(answer.run))
        self.fold.setVisible(bool(parts))
        self.fold.setText(tr("Its parts ({count})", count=parts))
        unfolded = runs.is_unfolded(answer.run)
        give_icon(self.fold, "unfolded" if unfolded else "folded")
