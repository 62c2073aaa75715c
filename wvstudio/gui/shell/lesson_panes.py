"""The panes that a lesson can name, each with how a scene is put into it."""

from functools import cached_property, partial
from typing import Any

from PySide6.QtWidgets import QBoxLayout, QWidget

from wvstudio.analysis.lessons.lesson import Scene
from wvstudio.analysis.lessons.worksheets import WORKSHEETS
from wvstudio.gui.ask.arithmetic_pane import ArithmeticPane
from wvstudio.gui.ask.contexts_pane import ContextsPane
from wvstudio.gui.ask.inspector import Inspector
from wvstudio.gui.ask.why_pane import WhyPane
from wvstudio.gui.files.opening import Opener
from wvstudio.gui.learn.classroom import Classroom
from wvstudio.gui.learn.cost_pane import CostPane
from wvstudio.gui.learn.lesson_view import LessonPane
from wvstudio.gui.learn.network_pane import NetworkPane
from wvstudio.gui.learn.products_pane import ProductsPane
from wvstudio.gui.learn.temperature_pane import TemperaturePane
from wvstudio.gui.learn.worksheet_pane import WorksheetPane
from wvstudio.gui.map.map_pane import MapPane
from wvstudio.gui.research.orders_pane import OrdersPane
from wvstudio.gui.state.studio import Studio
from wvstudio.gui.text.reader import ReaderWindow
from wvstudio.gui.train.loss_pane import LossPane
from wvstudio.gui.widgets.controls import Scrolling, line_edit, row
from wvstudio.i18n import tr


class MapAndSum(QWidget):
    def __init__(self, studio: Studio) -> None:
        super().__init__()
        self.map = MapPane(studio)
        self.arithmetic = ArithmeticPane(studio)
        self.setLayout(row(self.map, Scrolling(self.arithmetic), stretch=[5, 2]))


class BlankAndWhy(WhyPane):
    """A lesson has no Ask panel, so the blank is typed here."""

    def __init__(self, studio: Studio) -> None:
        super().__init__(studio)
        self.blank = line_edit(tr("A sentence with a blank, written as ___"))
        layout = self.layout()
        assert isinstance(layout, QBoxLayout)
        layout.insertWidget(0, self.blank)
        self.blank.textEdited.connect(studio.question.ask)
        studio.documents.reading_wanted.connect(lambda *wanted: self._reader.read(*wanted))

    @cached_property
    def _reader(self) -> ReaderWindow:
        """For the lines of the lesson's text that it quotes."""
        return ReaderWindow(self, self.studio)

    def refresh(self) -> None:
        if self.blank.text() != self.studio.question.text:
            self.blank.setText(self.studio.question.text)
        super().refresh()


def _fill(fields: list[Any], *texts: str) -> None:
    for field, text in zip(fields, texts, strict=True):
        field.setText(text)


def _stage_sum(pane: MapAndSum, scene: Scene) -> None:
    _fill([pane.arithmetic.sum, pane.arithmetic.words], scene.sum, scene.words)


LESSON_PANES = {
    "network": LessonPane(NetworkPane),
    "products": LessonPane(ProductsPane, lambda pane, s: _fill(pane.fields, s.sentence, s.other)),
    "ask": LessonPane(Inspector, lambda pane, s: pane.pins.setText(s.words)),
    "why": LessonPane(BlankAndWhy, lambda pane, s: pane.explain(s.show, s.word)),
    "loss": LessonPane(partial(LossPane, close_up=True)),
    "orders": LessonPane(OrdersPane),
    "cost": LessonPane(CostPane),
    "map": LessonPane(MapPane, lambda pane, s: pane.studio.words.pick(s.word, reveal=False)),
    "arithmetic": LessonPane(MapAndSum, _stage_sum),
    "temperature": LessonPane(TemperaturePane, lambda pane, s: pane.stage(s.blank)),
    "contexts": LessonPane(ContextsPane, lambda pane, s: _fill(pane.blanks, s.blank, s.other)),
    **{k: LessonPane(partial(WorksheetPane, kind=k), WorksheetPane.stage) for k in WORKSHEETS},
}


def classroom(studio: Studio, opener: Opener) -> Classroom:
    return Classroom(studio, opener, panes=LESSON_PANES)
