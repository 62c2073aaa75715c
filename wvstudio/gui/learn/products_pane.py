"""Two sentences' probabilities, each as the product of its factors."""

from html import escape

from wvstudio.analysis.asking.language import Scored
from wvstudio.gui.sentence_pair import Scores, SentencePairPane
from wvstudio.gui.state.studio import Studio
from wvstudio.gui.state.tasks import LatestTask
from wvstudio.gui.widgets.controls import (
    STRETCH,
    Label,
    Scrolling,
    boxed,
    column,
    row,
)
from wvstudio.gui.widgets.formula import Formula, typeset
from wvstudio.gui.widgets.theme import MARGIN, theme
from wvstudio.models.diagram import number
from wvstudio.training.run import RunRecord

_MOST_FACTORS = 30
_FORMULAS = (  # for models that look back no word, one word, and more
    r"P(w^{(1)}, \ldots, w^{(n)}) = \prod_i P(w^{(i)})",
    r"P(w^{(1)}, \ldots, w^{(n)}) = \prod_i P(w^{(i)} \mid w^{(i-1)})",
    r"P(w^{(1)}, \ldots, w^{(n)}) = \prod_i P(w^{(i)} \mid w^{(i-1)}, w^{(i-2)}, \ldots)",
)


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


class ProductsPane(SentencePairPane):
    def __init__(self, studio: Studio) -> None:
        super().__init__(studio)
        self.products = [Label(rich=True), Label(rich=True)]
        for label in self.products:
            label.setWordWrap(False)
            label.setMinimumWidth(0)
        first, second = (Scrolling(boxed(column(label, STRETCH))) for label in self.products)
        parts = (self.fields[0], first, row(self.fields[1], self.shuffle), second)
        self.formula = Formula()
        self._typesetting = LatestTask(studio.tasks)
        self.setLayout(column(self.formula, self.message, *parts, margin=MARGIN))

    def scoring_runs(self) -> list[RunRecord]:
        return sorted(super().scoring_runs(), key=lambda run: run.left_predictor().reach)

    def show_scores(self, scores: Scores) -> None:
        self.message.set_text(self.cut)
        reach = max((run.left_predictor().reach for run in self.scoring_runs()), default=0)
        lines = (_FORMULAS[min(reach, 2)],)
        self._typesetting.run(lambda _: typeset(lines), self.formula.show_lines)
        for index, label in enumerate(self.products):
            rows = "".join(_rows(name, s) for name, pair in scores.items() if (s := pair[index]))
            label.set_text(rows and f'<table cellpadding="3">{rows}</table>')
