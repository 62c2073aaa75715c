"""The base of the panes that score two sentences with each ticked left-to-right run."""

import random

from wvstudio.analysis.asking import language
from wvstudio.analysis.asking.language import Scored
from wvstudio.gui.pane import Pane
from wvstudio.gui.state.studio import Studio
from wvstudio.gui.widgets.controls import line_edit, tool_button
from wvstudio.gui.widgets.theme import theme
from wvstudio.i18n import tr
from wvstudio.training.run import RunRecord

Scores = dict[str, list[Scored | None]]  # by run, for each field; None for an empty one


class SentencePairPane(Pane):
    def __init__(self, studio: Studio) -> None:
        super().__init__(studio)
        self._draw = random.Random(0)
        self.cut = ""  # says so if there are too many runs to show
        self.fields = [line_edit(tr("A sentence")), line_edit(tr("Another sentence"))]
        self.shuffle = tool_button(
            tr("Shuffle"), self._shuffle, tr("Put the first sentence's words in another order")
        )
        self.watch(*(field.textChanged for field in self.fields))
        self.watch(studio.runs.changed, studio.runs.weights_changed, theme.changed)

    def show_scores(self, scores: Scores) -> None:
        raise NotImplementedError

    def scoring_runs(self) -> list[RunRecord]:
        return [run for run in self.studio.runs.ticked if run.reads_left]

    def _shuffle(self) -> None:
        if corpus := self.studio.document.corpus:
            self.fields[1].setText(language.shuffled(corpus, self.fields[0].text(), self._draw))

    def clear(self) -> None:
        self.show_scores({})

    def refresh(self) -> None:
        corpus = self.studio.document.corpus
        runs, self.cut = self.studio.runs.readable(self.scoring_runs())
        typed = [field.text().strip() for field in self.fields]
        if not corpus or not runs:
            self.show_placeholder(
                tr(
                    "Only models that read from left to right give a sentence a probability. Train and tick a unigram, n-gram, NPLM or transformer run."
                )
            )
            return
        if not any(typed):
            self.show_placeholder(tr("Type a sentence to score."))
            return

        def score(run: RunRecord) -> list[Scored | None]:
            return [language.score_sentence(corpus, run, text) if text else None for text in typed]

        self.work(lambda _: {run.name: score(run) for run in runs}, self.show_scores)
