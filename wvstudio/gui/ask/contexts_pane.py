"""Two blanks side by side: what each one attends to, the vector h that it gets, and its answers."""

from collections.abc import Sequence

import numpy as np

from wvstudio.analysis.asking import questions
from wvstudio.analysis.lessons.measures import explanation_of, hidden_vector
from wvstudio.embeddings import unit
from wvstudio.gui.ask.attention_view import AttentionView
from wvstudio.gui.pane import Pane
from wvstudio.gui.state.studio import Studio
from wvstudio.gui.widgets.bars import Bar, Bars
from wvstudio.gui.widgets.colour_grid import ColourGrid
from wvstudio.gui.widgets.controls import STRETCH, Label, column, line_edit, row
from wvstudio.gui.widgets.theme import MARGIN
from wvstudio.i18n import tr
from wvstudio.models.explanation import Explanation

_WORDS = 3


class ContextsPane(Pane):
    def __init__(self, studio: Studio) -> None:
        super().__init__(studio)
        self.blanks = [line_edit(tr("A sentence with a blank, written as ___")) for _ in range(2)]
        self.attention = [AttentionView(studio) for _ in self.blanks]
        self.bars = [Bars(tr("Probability")) for _ in self.blanks]
        self.cosine = Label(bold=True)
        self.vectors = ColourGrid(studio, tr("Vectors"))
        parts = zip(self.blanks, self.attention, self.bars, strict=True)
        sides = row(*(column(*each, STRETCH) for each in parts), stretch=[1, 1], spacing=3 * MARGIN)
        self.setLayout(
            column(sides, self.message, self.cosine, self.vectors, STRETCH, margin=MARGIN)
        )
        self.watch(*(each.textChanged for each in self.blanks), studio.runs.current_changed)

    def clear(self) -> None:
        self.cosine.set_text("")
        for widget in (*self.attention, *self.bars, self.vectors):
            widget.hide()

    def refresh(self) -> None:
        corpus, runs = self.studio.document.corpus, self.studio.runs
        run = runs.named(runs.current)
        typed = [each.text() for each in self.blanks]
        if not (corpus and run):
            return

        def read(text: str) -> tuple[Explanation, questions.Answer]:
            explanation = explanation_of(corpus, run.predictor, text)
            hidden_vector(explanation)  # which refuses a model without one
            return explanation, questions.ask(run, questions.parse_question(corpus, text))

        self.work(lambda _: list(map(read, typed)), self._show)

    def _show(self, found: Sequence[tuple[Explanation, questions.Answer]]) -> None:
        self.message.set_text("")
        for view, bars, (explanation, answer) in zip(self.attention, self.bars, found, strict=True):
            view.show_attention(explanation.attention)
            view.show()
            best = [Bar(word, max(p, 0), f"{p:.3f}") for word, p in answer.best(_WORDS)]
            bars.show_bars(best, self.studio.runs.colour_number(answer.run.name))
        vectors = np.array([hidden_vector(explanation) for explanation, _ in found])
        first, second = unit(vectors)
        self.cosine.set_text(
            tr("The two vectors h have a cosine of {cosine:.2f}.", cosine=float(first @ second))
        )
        self.vectors.show_values([tr("left|of two blanks"), tr("right|of two blanks")], vectors)
        self.vectors.show()
