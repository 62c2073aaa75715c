"""Why?: the arithmetic behind one answer, stage by stage, with the model's own numbers."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QCheckBox, QWidget

from wvstudio.actions import asking
from wvstudio.analysis.asking import questions
from wvstudio.analysis.asking.concordance import Line, find_lines
from wvstudio.errors import StudioError
from wvstudio.gui.ask.attention_view import AttentionView
from wvstudio.gui.pane import Pane
from wvstudio.gui.state.studio import Studio
from wvstudio.gui.state.tasks import LatestTask, Task
from wvstudio.gui.widgets.colour_grid import ColourGrid
from wvstudio.gui.widgets.controls import (
    STRETCH,
    Choice,
    Label,
    caption,
    column,
    line_edit,
    row,
    scroll_to,
)
from wvstudio.gui.widgets.formula import Formula, typeset
from wvstudio.gui.widgets.lines_view import LinesView
from wvstudio.gui.widgets.table import Table
from wvstudio.gui.widgets.theme import MARGIN
from wvstudio.i18n import join_list, join_sentences, tr
from wvstudio.models.explanation import (
    ABOUT_ATTENTION,
    ABOUT_CORRECTIONS,
    ABOUT_MASKED_ATTENTION,
    Explanation,
    Stage,
)
from wvstudio.text.corpus import Corpus
from wvstudio.training.run import RunRecord

_LINES = 12
_LINES_A_FACTOR = 3
_WIPED_WORDS = 3


def _evidence(corpus: Corpus, run: RunRecord, explanation: Explanation) -> list[Line]:
    """Lines of the training text behind the answer, or behind each of its factors."""
    text = corpus.training_in(run.subset)
    if not explanation.factor_evidence:
        return (
            find_lines(corpus, explanation.evidence, _LINES, text) if explanation.evidence else []
        )
    return [
        replace(line, document=f"{factor.label} · {line.document}")
        for factor in explanation.factor_evidence
        if factor.ids
        for line in find_lines(corpus, factor.ids, _LINES_A_FACTOR, text)
    ]


class StageView(QWidget):
    def __init__(self, studio: Studio) -> None:
        super().__init__()
        self.title = Label()
        self.grid = ColourGrid(studio, tr("Why?"))
        self.table = Table(studio, tr("Why?"), shows_all=True)
        self.setLayout(column(self.title, self.grid, self.table, spacing=2))

    def show_stage(self, stage: Stage, first: bool) -> None:
        shape = "" if stage.columns else "  [{} × {:,}]".format(*stage.values.shape)
        self.title.set_text(("" if first else "↓  ") + stage.title + shape)
        self.grid.setVisible(not stage.columns)
        self.table.setVisible(bool(stage.columns))
        if stage.columns:
            rows = [
                [label, *values]
                for label, values in zip(stage.labels, stage.values.tolist(), strict=True)
            ]
            self.table.fill(["", *stage.columns], rows)
        else:
            self.grid.show_values(stage.labels, stage.values)


class StageList(QWidget):
    def __init__(self, studio: Studio) -> None:
        super().__init__()
        self._studio = studio
        self._views: list[StageView] = []
        self._column = column()
        self.setLayout(self._column)

    def show_stages(self, stages: Sequence[Stage]) -> None:
        while len(self._views) < len(stages):
            self._views.append(StageView(self._studio))
            self._column.addWidget(self._views[-1])
        for index, view in enumerate(self._views):
            view.setVisible(index < len(stages))
        for index, stage in enumerate(stages):
            self._views[index].show_stage(stage, not index)


class AttentionSection(QWidget):
    """The attention on the sentence, and the arithmetic of the weight that is chosen there."""

    def __init__(self, studio: Studio) -> None:
        super().__init__()
        self.view = AttentionView(studio)
        self.what_follows = Label(tr("From the words to the answer"), bold=True)
        self.pieces = Label()
        self.layer = Choice(tr("Layer"))
        self._about = Label(muted=True)
        self.without = Label()
        self.heading = Label(bold=True)
        self.stages: list[Stage] = []
        self._stages = StageList(studio)
        self.setLayout(
            column(
                self.without,
                self.pieces,
                Label(tr("How much the blank reads each word. Click a word for the arithmetic.")),
                self._about,
                row(self.layer, STRETCH),
                self.view,
                self.heading,
                self._stages,
                self.what_follows,
            )
        )
        self.layer.on_change(lambda: self.view.show_layer(int(self.layer.key)))
        self.view.chosen.connect(self._show_chosen)
        self.view.chosen.connect(self._scroll_to_chosen)
        self.hide()

    def show_attention(self, explanation: Explanation) -> None:
        self.setVisible(bool(explanation.attention))
        self.view.show_attention(explanation.attention)
        words = join_list(f"“{word}” {p:.3g}" for word, p in explanation.without[:_WIPED_WORDS])
        told = tr("With one word's vector wiped, P is lowest for: {words}", words=words)
        self.without.set_text(told if words else "")
        pieces = " · ".join(explanation.pieces)
        told = tr("The pretrained model reads these word pieces: {pieces}", pieces=pieces)
        self.pieces.set_text(told if pieces else "")
        self._about.set_text(tr(ABOUT_MASKED_ATTENTION if pieces else ABOUT_ATTENTION))
        layers = range(len(explanation.attention.weights) if explanation.attention else 0)
        self.layer.offer({str(n): tr("Layer {layer}", layer=n + 1) for n in layers})
        self.layer.setVisible(self.view.shows_one_layer)
        self._show_chosen()

    def _show_chosen(self) -> None:
        attention = self.view.attention
        self.stages = attention.behind(*self.view.cell) if attention else []
        with QSignalBlocker(self.layer):
            self.layer.choose(str(self.view.cell[0]))
        self.heading.set_text(self.view.about_chosen)
        self._stages.show_stages(self.stages)

    def _scroll_to_chosen(self) -> None:
        """The arithmetic lies under all the sentences. It comes into sight as far as the word stays."""
        scroll_to(self.heading, self.heading.rect().adjusted(0, 0, 0, 6 * self.heading.height()))
        scroll_to(self.view, self.view.chosen_box.toAlignedRect())


class WhyPane(Pane):
    def __init__(self, studio: Studio) -> None:
        super().__init__(studio)
        self.stages: list[Stage] = []
        self._wanted = studio.runs.current
        self.run = Choice(tr("Run"))
        self.word = line_edit(tr("The word to explain"))
        self.formula = Formula()
        self.legend = Label(muted=True, role="small")
        self._typesetting = LatestTask(studio.tasks)
        self.heading = Label(bold=True)
        self.lines = LinesView(studio)
        self.attention = AttentionSection(studio)
        self._stages = StageList(studio)
        self._sections = column(self.attention, self._stages)
        self.corrections = QCheckBox(tr("Show the corrections for sampling"))
        self.corrections.toggled.connect(self._show_stages)
        self._about_corrections = Label(muted=True)
        controls = row(self.run, caption(tr("Word"), self.word), self.word)
        self.setLayout(
            column(
                controls,
                self.message,
                self.formula,
                self.legend,
                self.heading,
                self._sections,
                self.corrections,
                self._about_corrections,
                self.lines,
                STRETCH,
                grow=self.lines,
                margin=MARGIN,
            )
        )
        self.run.on_change(lambda: self.explain(self.run.key, self.word.text()))
        studio.document.opened.connect(lambda: self.explain(studio.runs.current, ""))
        self.watch(
            self.word.textChanged,
            studio.runs.changed,
            studio.question.changed,
            studio.runs.weights_changed,
        )

    def explain(self, run: str, word: str) -> None:
        self._wanted = run  # it may still be in training
        self.word.setText(word)
        self.invalidate()

    def clear(self) -> None:
        self._show("", Explanation([]), [])

    def refresh(self) -> None:
        studio = self.studio
        typed = self.word.text()
        self.run.offer({each.name: each.name for each in studio.runs.listed}, self._wanted)
        corpus = studio.document.corpus
        run = studio.runs.named(self.run.key)
        text = studio.question.text
        formula, legend = run.family.notation(run.settings) if run else ((), "")
        self.formula.setVisible(bool(formula))
        self.legend.set_text(legend)
        if not corpus or not run:
            self.show_placeholder(
                tr("Train a model and ask it a question. Then click “Why?” beside its answer.")
            )
            return

        self._typesetting.run(lambda _: typeset(formula), self.formula.show_lines)
        both_sides = studio.question.both_sides_rule()

        def work(_: Task) -> tuple[str, Explanation, list[Line]]:
            (answer,) = asking.predict(corpus, [run], text, both_sides=both_sides).answers
            if not len(answer.values):
                raise StudioError(join_sentences(*answer.remarks))
            word = (
                corpus.spelling(typed)
                if typed.strip()
                else answer.question.asked or answer.best(1)[0][0]
            )
            if not (found := answer.look_up(word)):
                raise StudioError(questions.why_missing(corpus, word))
            explanation = answer.predictor.explain(
                answer.question.cloze, corpus.vocabulary.ids[word]
            )
            given = f" | {' '.join(answer.context_around_blank)}" if answer.context else ""
            symbol = "P" if answer.kind == "probability" else "f"
            heading = f"{symbol}({word}{given}) = {found[0]:.4g}"
            return heading, explanation, _evidence(corpus, run, explanation)

        self.work(work, lambda parts: self._show(*parts))

    def _show(self, heading: str, explanation: Explanation, lines: list[Line]) -> None:
        self.stages = explanation.stages
        self.message.set_text("")
        self.heading.set_text(heading)
        self.attention.show_attention(explanation)
        self._order_sections()
        self._show_stages()
        self.lines.show_lines(lines)
        self.lines.setVisible(bool(lines))
        self.lines.setMinimumHeight(170)

    def _order_sections(self) -> None:
        """A combination's own sum comes before the attention, which is only one part's."""
        is_combined = any(stage.key == "parts" for stage in self.stages)
        self.attention.what_follows.setVisible(not is_combined)
        self._sections.insertWidget(0, self._stages if is_combined else self.attention)

    def _show_stages(self) -> None:
        has_folded = any(stage.is_folded for stage in self.stages)
        is_unfolded = has_folded and self.corrections.isChecked()
        self.corrections.setVisible(has_folded)
        self._about_corrections.set_text(tr(ABOUT_CORRECTIONS) if is_unfolded else "")
        stages = [stage for stage in self.stages if is_unfolded or not stage.is_folded]
        self._stages.show_stages(stages)
