"""Scores two sentences side by side, and generates new ones."""

from html import escape

from PySide6.QtWidgets import QDoubleSpinBox, QPlainTextEdit

from wvstudio.analysis.asking import language
from wvstudio.analysis.asking.language import Scored
from wvstudio.gui.sentence_pair import Scores, SentencePairPane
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
from wvstudio.i18n import join_sentences, tr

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


class SentencesPane(SentencePairPane):
    def __init__(self, studio: Studio) -> None:
        super().__init__(studio)
        self._generating = LatestTask(studio.tasks)
        first, second = self.fields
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
            first, row(second, self.shuffle), self.message, self.result,
            Label(tr("Generate sentences"), bold=True), row(self.writer, self.opening, self.generate), dials, self.generated,
            grow=self.generated, margin=MARGIN,
        ))  # fmt: skip
        self.opening.returnPressed.connect(self._generate)
        self.keep_in_view(first, "first_sentence")
        self.keep_in_view(second, "second_sentence")
        studio.document.opened.connect(self._forget)

    def _forget(self) -> None:
        self._generating.cancel()
        self.generated.clear()
        self.opening.clear()

    def refresh(self) -> None:
        super().refresh()
        runs = self.scoring_runs()
        self.writer.offer({run.name: run.name for run in reversed(runs)})
        self.generate.setEnabled(bool(runs))

    def show_scores(self, scores: Scores) -> None:
        rows = "".join(
            f'<tr><td colspan="2"><b>{escape(name)}</b></td></tr><tr>{"".join(map(_cell, filter(None, pair)))}</tr>'
            for name, pair in scores.items()
        )
        self.result.set_text(rows and f'<table width="100%" cellpadding="2">{rows}</table>')
        about = tr("The deeper a word's colour, the more it surprised the model.")
        self.message.set_text(join_sentences(about, self.cut))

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
