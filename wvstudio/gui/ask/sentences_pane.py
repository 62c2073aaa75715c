"""Scores two sentences side by side, and generates new ones."""

import random
from html import escape

from PySide6.QtWidgets import QDoubleSpinBox, QPlainTextEdit

from wvstudio.analysis.asking import language
from wvstudio.analysis.asking.language import Scored
from wvstudio.gui.pane import Pane
from wvstudio.gui.state.studio import Studio
from wvstudio.gui.state.tasks import LatestTask, Task
from wvstudio.gui.widgets.controls import (
    STRETCH,
    Choice,
    Label,
    caption,
    column,
    line_edit,
    row,
    spin_box,
    tool_button,
)
from wvstudio.gui.widgets.theme import MARGIN, highlighted, theme
from wvstudio.i18n import tr

_FULL_SURPRISE = 10  # nats, for the deepest colour


def _cell(scored: Scored) -> str:
    words = [
        highlighted(
            f"<s>{escape(word)}</s>" if word in scored.unknown else escape(word),
            theme.colours.positive,
            0.8 * min(surprise / _FULL_SURPRISE, 1),
        )
        for word, surprise in zip(scored.words, scored.surprises, strict=True)
    ]
    value = f"P = {scored.probability_text}"
    if scored.why_zero:
        value += f": {scored.why_zero}"
    return f'<td width="50%">{" ".join(words)}<br>{escape(value)}</td>'


class SentencesPane(Pane):
    def __init__(self, studio: Studio) -> None:
        super().__init__(studio)
        self.scores: dict[str, list[Scored]] = {}
        self._generating = LatestTask(studio.tasks)
        self._draw = random.Random(0)
        self.first = line_edit(tr("A sentence"))
        self.second = line_edit(tr("Another sentence"))
        self.shuffle = tool_button(
            tr("Shuffle"), self._shuffle, tr("Put the first sentence's words in another order")
        )
        self.result = Label(rich=True)
        self.writer = Choice(tr("The run that generates"), narrow=True)
        self.opening = line_edit(tr("First words, if any"))
        self.temperature = QDoubleSpinBox(minimum=0, maximum=5, singleStep=0.1, value=1, decimals=1)
        self.temperature.setAccessibleName(tr("Temperature"))
        self.seed = spin_box(tr("Seed"), 0, 9999, 1)
        self.generate = tool_button(tr("Generate"), self._generate)
        self.generated = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.generated.setAccessibleName(tr("Generated sentences"))
        dials = row(
            caption(tr("Temperature"), self.temperature),
            self.temperature,
            caption(tr("Seed"), self.seed),
            self.seed,
            STRETCH,
        )
        self.setLayout(column(
            self.first, row(self.second, self.shuffle), self.message, self.result,
            Label(tr("Generate sentences"), bold=True), row(self.writer, self.opening, self.generate), dials, self.generated,
            grow=self.generated, margin=MARGIN,
        ))  # fmt: skip
        self.opening.returnPressed.connect(self._generate)
        self.keep_in_view(self.first, "first_sentence")
        self.keep_in_view(self.second, "second_sentence")
        studio.document.opened.connect(self._forget)
        self.watch(
            self.first.textChanged,
            self.second.textChanged,
            studio.runs.changed,
            studio.runs.weights_changed,
            theme.changed,
        )

    def _forget(self) -> None:
        self._generating.cancel()
        self.generated.clear()
        self.opening.clear()

    def clear(self) -> None:
        self.scores = {}
        self.result.set_text("")

    def refresh(self) -> None:
        corpus = self.studio.document.corpus
        runs = [run for run in self.studio.runs.ticked if run.reads_left]
        self.writer.offer({run.name: run.name for run in reversed(runs)})
        self.generate.setEnabled(bool(runs))
        sentences = [field.text() for field in (self.first, self.second) if field.text().strip()]
        if not corpus or not runs:
            self.show_placeholder(
                tr(
                    "Only models that read from left to right give a sentence a probability. Train and tick a unigram, n-gram or NPLM run."
                )
            )
        elif not sentences:
            self.show_placeholder(tr("Type a sentence to score."))
        else:
            self.work(
                lambda _: {
                    run.name: [language.score_sentence(corpus, run, each) for each in sentences]
                    for run in runs
                },
                self._show,
            )

    def _show(self, scores: dict[str, list[Scored]]) -> None:
        self.scores = scores
        rows = (
            f'<tr><td colspan="2"><b>{escape(name)}</b></td></tr><tr>{"".join(map(_cell, pair))}</tr>'
            for name, pair in scores.items()
        )
        self.result.set_text(f'<table width="100%" cellpadding="2">{"".join(rows)}</table>')
        self.message.set_text(tr("The deeper a word's colour, the more it surprised the model."))

    def _shuffle(self) -> None:
        if corpus := self.studio.document.corpus:
            self.second.setText(language.shuffled(corpus, self.first.text(), self._draw))

    def _generate(self) -> None:
        corpus = self.studio.document.corpus
        run = self.studio.runs.named(self.writer.key)
        opening = self.opening.text()
        temperature = self.temperature.value()
        seed = self.seed.value()
        if corpus and run:

            def work(_: Task) -> str:
                return "\n".join(
                    language.generate(corpus, run, opening, temperature=temperature, seed=seed)
                )

            self._generating.run(
                work,
                self.generated.setPlainText,
                lambda error: self.generated.setPlainText(str(error)),
            )
