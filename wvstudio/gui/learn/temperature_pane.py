"""One blank's probabilities at a temperature, beside sentences that are drawn at it."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSlider

from wvstudio.analysis.asking import language, questions
from wvstudio.embeddings import top
from wvstudio.errors import StudioError
from wvstudio.gui.pane import Pane
from wvstudio.gui.state.studio import Studio
from wvstudio.gui.state.tasks import Task
from wvstudio.gui.widgets.bars import Bar, Bars
from wvstudio.gui.widgets.controls import STRETCH, Label, caption, column, line_edit, row
from wvstudio.gui.widgets.theme import MARGIN
from wvstudio.i18n import join_sentences, tr

_WORDS, _SENTENCES = 7, 8
_TEMPERATURES = (0.1, 0.2, 0.3, 0.5, 0.7, 1, 1.5, 2, 3, 5, 10)


class TemperaturePane(Pane):
    def __init__(self, studio: Studio) -> None:
        super().__init__(studio)
        self.blank = line_edit(tr("A sentence with a blank, written as ___"))
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setMaximum(len(_TEMPERATURES) - 1)
        self.slider.setPageStep(1)
        self.slider.setAccessibleName(tr("Temperature"))
        self.slider.setValue(_TEMPERATURES.index(1))
        self._value = caption("", self.slider)
        self.bars = Bars(tr("Probability"))
        self.sentences = Label()
        drawn = column(Label(tr("Generated sentences"), bold=True), self.sentences, STRETCH)
        both = row(
            column(self.blank, self.bars, STRETCH), drawn, stretch=[1, 1], spacing=3 * MARGIN
        )
        setting = row(caption(tr("Temperature"), self.slider), self.slider, self._value)
        self.setLayout(column(setting, self.message, both, grow=both, margin=MARGIN))
        self.watch(self.blank.textChanged, self.slider.valueChanged, studio.runs.current_changed)

    def stage(self, blank: str) -> None:
        self.blank.setText(blank)
        self.slider.setValue(_TEMPERATURES.index(1))

    def clear(self) -> None:
        self._show(([], []))

    def refresh(self) -> None:
        corpus, runs = self.studio.document.corpus, self.studio.runs
        run = runs.named(runs.current)
        typed, temperature = self.blank.text(), _TEMPERATURES[self.slider.value()]
        self._value.setText(f"T = {temperature:.1f}")
        if not (corpus and run):
            return

        def work(_: Task) -> tuple[list[Bar], list[str]]:
            sentences = language.generate(corpus, run, count=_SENTENCES, temperature=temperature)
            answer = questions.ask(run, questions.parse_question(corpus, typed))
            if not len(answer.values):
                raise StudioError(join_sentences(*answer.remarks))
            best = top(answer.values, min(_WORDS, int((answer.values > 0).sum())))
            words = answer.predictor.names(best + answer.predictor.first)
            shares = language.tempered(answer.values, temperature)[best].tolist()
            return [Bar(w, p, f"{p:.3f}") for w, p in zip(words, shares, strict=True)], sentences

        self.work(work, self._show)

    def _show(self, found: tuple[list[Bar], list[str]]) -> None:
        bars, sentences = found
        self.message.set_text("")
        self.bars.show_bars(bars, self.studio.runs.colour_number(self.studio.runs.current))
        self.sentences.set_text("\n".join(sentences))
