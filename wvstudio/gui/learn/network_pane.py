"""One model at work on one example: the sentence, the formula, the diagram, and what a step does."""

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QCheckBox, QListWidget, QSizePolicy

from wvstudio.analysis.learning.practice import Cursor, Frame, Practice
from wvstudio.analysis.learning.sentences import Sentence
from wvstudio.gui.learn import phases
from wvstudio.gui.learn.diagram_view import DiagramView, term_of
from wvstudio.gui.learn.loss_view import LossView
from wvstudio.gui.learn.movement_view import MovementView
from wvstudio.gui.learn.sentence_view import SentenceView
from wvstudio.gui.learn.stepping_bar import SteppingBar
from wvstudio.gui.learn.term_formula import TermFormula
from wvstudio.gui.pane import Pane
from wvstudio.gui.state.studio import Studio
from wvstudio.gui.state.tasks import LatestTask, Task
from wvstudio.gui.widgets.buttons import Segments
from wvstudio.gui.widgets.controls import (
    STRETCH,
    Choice,
    Label,
    caption,
    column,
    line_edit,
    row,
    tooltip,
)
from wvstudio.gui.widgets.formula import typeset
from wvstudio.gui.widgets.theme import GAP, SMALL, TIGHT, theme
from wvstudio.i18n import tr
from wvstudio.models.catalogue import family_of
from wvstudio.models.explanation import ABOUT_CORRECTIONS
from wvstudio.settings import Training

_MOST_EXAMPLES = 60  # listed at once


class NetworkPane(Pane):
    def __init__(self, studio: Studio) -> None:
        super().__init__(studio)
        self._learning = studio.learning
        self._typesetting = LatestTask(studio.tasks)
        self._formula: object = None
        self._listed: tuple[Sentence | None, list[int]] = (None, [])  # with its examples' positions
        self._wanted_phase = "update"
        self.bar = SteppingBar(studio)
        self.sentence = SentenceView()
        self.formula = TermFormula()
        self.diagram = DiagramView(studio)
        self.movement = MovementView()
        self.loss = LossView()
        layers = Training.specs()["output_layer"]
        self.output_layer = Choice(
            tr(layers.label), {key: tr(title) for key, title in layers.choices.items()}
        )
        self.examples = QListWidget()
        self.examples.setUniformItemSizes(True)
        self.examples.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.examples.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.examples.setAccessibleName(tr("The examples that this sentence makes"))
        self.typed = line_edit(
            tr("Type a sentence to train on, and press Enter"), tr("your own sentence")
        )
        self.phase = Segments(tr("Which part of the step to show"), self._choose_phase)
        for key, title in phases.PHASES.items():
            self.phase.add(key, tr(title))
        self.corrections = QCheckBox(tr("Corrections for sampling"))
        self.direct = QCheckBox(tr("Direct connections"))
        self.count = caption("", self.diagram)
        self._key = Label(rich=True, muted=True, role="small")
        self._key.setWordWrap(False)
        self.about_corrections = Label(muted=True, role="small")
        self.told = Label(role="small")
        self.told.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._arrange()
        self._connect()

    def _arrange(self) -> None:
        switches = row(self.phase, self.corrections, self.direct, STRETCH, self._key, self.count)
        drawing = column(
            row(self.output_layer, self.sentence, grow=self.sentence),
            self.formula,
            self.diagram,
            switches,
            self.told,
            self.about_corrections,
            grow=self.diagram,
            spacing=TIGHT,
        )
        side = column(self.movement, self.loss, self.examples, self.typed, stretch=[4, 3, 3])
        for widget in (self.examples, self.typed):
            widget.setSizePolicy(QSizePolicy.Policy.Ignored, widget.sizePolicy().verticalPolicy())
        self.examples.setMinimumHeight(50)
        both = row(drawing, side, stretch=[4, 1])
        self.setLayout(column(self.bar, self.message, both, grow=both, margin=GAP))
        self._follow_theme()

    def _follow_theme(self) -> None:
        self.told.setFixedHeight(
            2 * theme.metrics(SMALL).lineSpacing() + 2
        )  # so the diagram stands still
        swatch = '<span style="color:{}">■</span>'
        self._key.set_text(
            f"{swatch.format(theme.colours.negative)} &lt; 0 &lt; {swatch.format(theme.colours.positive)} &nbsp;"
        )
        self._key.setMinimumWidth(0)

    def _connect(self) -> None:
        learning = self._learning
        learning.changed.connect(self._show)
        theme.changed.connect(self._follow_theme)
        self.corrections.toggled.connect(self._show)
        self.direct.clicked.connect(lambda on: learning.change_settings(direct=on))
        self.output_layer.activated.connect(self._choose_output_layer)
        self.sentence.chosen.connect(self._go_to)
        self.examples.currentRowChanged.connect(self._choose_example)
        self.typed.returnPressed.connect(
            lambda: learning.do(lambda each: each.type_sentence(self.typed.text()))
        )
        self.formula.pointed.connect(self._light)
        self.diagram.pointed.connect(self._follow_pointer)

    def refresh(self) -> None:
        if not self._learning.source and self.studio.document.corpus:
            self._learning.open(self.bar.usual_source())
        self._show()

    def step(self, *, of_chosen_run: bool) -> None:
        """For the Step button and key outside this pane."""
        learning = self._learning
        if learning.practice and not (of_chosen_run and self.bar.usual_source() != learning.source):
            learning.do(Practice.step)
        elif of_chosen_run or not learning.frame:
            learning.open(self.bar.usual_source(), Practice.step)

    def _go_to(self, position: int) -> None:
        self._learning.do(lambda practice: practice.go_to(position))

    def _choose_example(self, row: int) -> None:
        if row >= 0:
            self._go_to(self._listed[1][row])

    def _choose_output_layer(self) -> None:
        """The rows of W′ mean something else under each, so the model starts again."""
        if isinstance(source := self._learning.source, Training):
            self._learning.open(source.but(output_layer=self.output_layer.key))

    def _choose_phase(self, phase: str) -> None:
        self._wanted_phase = phase
        self._show()

    def _light(self, term: str) -> None:
        self.formula.light(term)
        self.diagram.light(term)

    def _follow_pointer(self) -> None:
        layer = self.diagram.pointed_layer
        self.formula.light(term_of(layer) if layer else "")
        self._tell()

    def _show(self) -> None:
        learning = self._learning
        frame = learning.frame
        if not self.studio.document.corpus:
            self.message.set_text(tr("No text is open yet."))
        else:
            self.message.warn(learning.problem or (frame.problem if frame else ""))
        cursor = frame.cursor if frame else None
        self.sentence.show_cursor(cursor)
        self.movement.show_movement(frame.movement if frame else None)
        self._follow_typed(cursor)
        self._list_examples(cursor)
        available = phases.phases_of(frame) if frame else []
        phase = self._wanted_phase if self._wanted_phase in available else "forward"
        self.phase.choose(phase)
        for key, button in self.phase.buttons.items():
            button.setEnabled(key in available)
        layers = (
            phases.layers_in(frame, phase, corrections=self.corrections.isChecked())
            if frame
            else []
        )
        self.diagram.show_layers(layers, phase)
        self.about_corrections.set_text(
            tr(ABOUT_CORRECTIONS) if any(layer.is_folded for layer in layers) else ""
        )
        self.formula.terms = {term_of(layer) for layer in layers}
        if frame and (practice := learning.practice):
            self._show_model(practice, frame)
        elif not frame:
            self.loss.show_losses([])
            self.count.clear()
        self._tell()

    def _show_model(self, practice: Practice, frame: Frame) -> None:
        settings = practice.predictor.settings
        self.phase.setVisible(bool(practice.learner))
        self.loss.setVisible(bool(practice.learner))
        self.loss.show_losses(practice.losses)
        self.output_layer.setVisible(settings.output_layer is not None)
        self.output_layer.setEnabled(isinstance(self._learning.source, Training))
        self.output_layer.choose(settings.output_layer)
        self.direct.setVisible(settings.direct is not None)
        self.direct.setChecked(bool(settings.direct))
        counted = tr(
            "steps: {steps:,}, epochs: {epochs}",
            steps=frame.cursor.steps,
            epochs=frame.cursor.epoch,
        )
        self.count.setText(counted if practice.learner else "")
        if not frame.diagram:
            return
        self.corrections.setVisible(any(layer.is_folded for layer in frame.diagram.layers))
        own, legend = phases.formula_in(frame.diagram, frame.step, self.diagram.phase)
        formula = own or [[line] for line in family_of(settings.model).notation(settings).lines]
        self.formula.setToolTip(legend and tooltip(legend))
        if formula != self._formula:
            self._formula = formula

            def work(_: Task) -> list[list[tuple[str, str]]]:
                return [
                    [(piece, typeset((piece,))[0]) for piece in equation] for equation in formula
                ]

            self._typesetting.run(work, self.formula.show_equations)

    def _follow_typed(self, cursor: Cursor | None) -> None:
        """The field has the sentence that is being trained on, if that was typed."""
        if cursor and cursor.sentence is self._listed[0]:
            return
        if cursor and cursor.is_typed:
            self.typed.setText(" ".join(cursor.sentence.words[1:-1]))
        elif not self.typed.hasFocus():
            self.typed.clear()

    def _list_examples(self, cursor: Cursor | None) -> None:
        sentence, positions = self._listed
        with QSignalBlocker(self.examples):
            if not cursor:
                self._listed = (None, [])
                self.examples.clear()
                return
            if sentence is not cursor.sentence or cursor.position not in positions:
                sentence = cursor.sentence
                page = sentence.targets.index(cursor.position) // _MOST_EXAMPLES
                positions = sentence.targets[page * _MOST_EXAMPLES :][:_MOST_EXAMPLES]
                self._listed = (sentence, positions)
                self.examples.clear()
                self.examples.addItems([" → ".join(sentence.example(each)) for each in positions])
            self.examples.setCurrentRow(positions.index(cursor.position))

    def _tell(self) -> None:
        frame = self._learning.frame
        told = self.diagram.about_pointed
        if not told and frame and frame.diagram:
            told = phases.summary(frame.diagram, frame.step, self.diagram.phase)
        self.told.set_text(told or " ")
