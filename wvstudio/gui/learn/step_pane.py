"""Shows one training step: the window on the sentence, and the probability before and after."""

from html import escape

from PySide6.QtWidgets import QWidget

from wvstudio.analysis.learning.stepping import Step
from wvstudio.gui.state.studio import Studio
from wvstudio.gui.state.words import Marks
from wvstudio.gui.widgets.controls import Label, column
from wvstudio.gui.widgets.theme import MARGIN, highlighted, theme
from wvstudio.i18n import tr


class StepPane(QWidget):
    def __init__(self, studio: Studio) -> None:
        super().__init__()
        self._studio = studio
        self._queue = studio.queue
        self.step: Step | None = None
        self.sentence = Label(rich=True)
        self.pairs = Label()
        self.moved = Label(muted=True)
        self.setLayout(column(self.sentence, self.pairs, self.moved, margin=MARGIN))
        studio.queue.stepped.connect(self._show)
        studio.queue.changed.connect(self._hide_unless_stepping)
        self.hide()

    def _hide_unless_stepping(self) -> None:
        job = self._queue.job
        if self.step and not (job and job.stepping and job.paused):
            self.step = None
            self.hide()
            self._studio.words.mark("step", Marks())

    def _show(self, step: Step) -> None:
        self.step = step
        words = [escape(word) for word in step.sentence]
        for place in step.read:
            words[place] = highlighted(words[place], theme.colours.negative)
        words[step.target] = highlighted(f"<b>{words[step.target]}</b>", theme.colours.positive)
        self.sentence.say(f"<big>{' &nbsp;'.join(words)}</big>")
        symbol = "P" if step.run.predictor.kind == "probability" else "f"
        self.pairs.say(
            "\n".join(
                f"{symbol}({target} | {context}):  {old:.4f} → {new:.4f}"
                for context, target, old, new in step.pairs
            )
        )
        moved = tr("Moved on the map: {words}", words=", ".join(step.moved[:20]))
        self.moved.say(
            moved
            if step.moved
            else tr("No word vector moved in this step; only the other weights could.")
        )
        self.show()
        self._studio.words.mark(
            "step", Marks(read=step.moved[:50], read_meaning=tr("moved in this step"), alone=True)
        )
        self._hide_unless_stepping()
