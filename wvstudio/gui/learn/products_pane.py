"""Two sentences' probabilities, each as the product of its factors."""

import random
from html import escape

from wvstudio.analysis.asking import language
from wvstudio.analysis.asking.language import Scored
from wvstudio.gui.pane import Pane
from wvstudio.gui.state.studio import Studio
from wvstudio.gui.state.tasks import LatestTask
from wvstudio.gui.widgets.controls import (
    STRETCH,
    Label,
    Scrolling,
    boxed,
    column,
    line_edit,
    row,
    tool_button,
)
from wvstudio.gui.widgets.formula import Formula, typeset
from wvstudio.gui.widgets.theme import MARGIN, theme
from wvstudio.i18n import tr
from wvstudio.models.diagram import number

_MOST_FACTORS = 30
_FORMULA = (r"P(w^{(1)}, \ldots, w^{(n)}) = \prod_i P(w^{(i)} \mid w^{(i-1)}, w^{(i-2)}, \ldots)",)


def _rows(name: str, scored: Scored) -> str:
    """One of names, and one of numbers under them."""
    muted = f'align="center" style="color:{theme.colours.muted}"'
    factors = scored.factors[:_MOST_FACTORS]
    more = ["…"] * (len(scored.factors) > _MOST_FACTORS)
    names = "<td></td>".join(
        f"<td {muted}><nobr>{escape(each)}</nobr></td>" for each in factors + more
    )
    values = [number(each) for each in scored.probabilities[:_MOST_FACTORS]] + more
    product = "<td>×</td>".join(f'<td align="center">{each}</td>' for each in values)
    total = f"<td><b>{scored.probability_text}</b> =</td>"
    return (
        f"<tr><td></td><td></td>{names}<td {muted}>{escape(scored.why_zero)}</td></tr>"
        f"<tr><td><b>{escape(name)}</b></td>{total}{product}</tr>"
    )


class ProductsPane(Pane):
    def __init__(self, studio: Studio) -> None:
        super().__init__(studio)
        self._draw = random.Random(0)
        self.scores: list[dict[str, Scored]] = []  # for each sentence, by run
        self.fields = [line_edit(tr("A sentence")), line_edit(tr("Another sentence"))]
        self.shuffle = tool_button(
            tr("Shuffle"), self._shuffle, tr("Put the first sentence's words in another order")
        )
        self.products = [Label(rich=True), Label(rich=True)]
        for label in self.products:
            label.setWordWrap(False)
            label.setMinimumWidth(0)
        first, second = (Scrolling(boxed(column(label, STRETCH))) for label in self.products)
        parts = (self.fields[0], first, row(self.fields[1], self.shuffle), second)
        formula = Formula()
        LatestTask(studio.tasks).run(lambda _: typeset(_FORMULA), formula.show_lines)
        self.setLayout(column(formula, self.message, *parts, margin=MARGIN))
        self.watch(
            *(field.textChanged for field in self.fields), studio.runs.changed, theme.changed
        )

    def _shuffle(self) -> None:
        if corpus := self.studio.document.corpus:
            self.fields[1].setText(language.shuffled(corpus, self.fields[0].text(), self._draw))

    def clear(self) -> None:
        self._show([{}, {}])

    def refresh(self) -> None:
        corpus = self.studio.document.corpus
        runs = [run for run in self.studio.runs.ticked if run.reads_left]
        runs.sort(key=lambda run: run.left_predictor().reach)
        typed = [field.text().strip() for field in self.fields]
        if not corpus or not runs:
            self.show_placeholder(
                tr(
                    "Only models that read from left to right give a sentence a probability. Train and tick a unigram, n-gram or NPLM run."
                )
            )
        elif not any(typed):
            self.show_placeholder(tr("Type a sentence to score."))
        else:
            self.work(
                lambda _: [
                    {run.name: language.score_sentence(corpus, run, text) for run in runs if text}
                    for text in typed
                ],
                self._show,
            )

    def _show(self, scores: list[dict[str, Scored]]) -> None:
        self.scores = scores
        self.message.set_text("")
        for label, by_run in zip(self.products, scores, strict=True):
            rows = "".join(_rows(name, scored) for name, scored in by_run.items())
            label.set_text(rows and f'<table cellpadding="3">{rows}</table>')
