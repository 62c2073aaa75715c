"""The Learn workspace's first page: the lessons to choose from."""

from functools import partial

from PySide6.QtWidgets import QGridLayout, QWidget

from wvstudio.analysis.learning.lessons import LESSONS
from wvstudio.gui.state.studio import Studio
from wvstudio.gui.widgets.buttons import CardButton
from wvstudio.gui.widgets.controls import STRETCH, Label, column
from wvstudio.gui.widgets.theme import MARGIN
from wvstudio.i18n import tr
from wvstudio.models.catalogue import family_of

_COLUMNS = 3


class LessonList(QWidget):
    def __init__(self, studio: Studio) -> None:
        super().__init__()
        self.cards = []
        grid = QGridLayout()
        grid.setSpacing(MARGIN)
        for number, lesson in enumerate(LESSONS):
            models = [
                tr(family_of(each.model).title)
                for each in filter(None, (*lesson.runs.values(), lesson.untrained))
            ]
            title = f"{number + 1}  {tr(lesson.title)}"
            begin = partial(studio.learning.lesson_wanted.emit, number)
            self.cards.append(CardButton(title, " · ".join(dict.fromkeys(models)), begin))
            grid.addWidget(self.cards[-1], *divmod(number, _COLUMNS))
        stepping = tr(
            "To watch a model learn from a text of your own, open the text and go to the tab “Network”."
        )
        lead = Label(tr("Half an hour, from counting words to word vectors."), role="lead")
        layout = column(
            lead, grid, Label(stepping, muted=True), STRETCH, margin=2 * MARGIN, spacing=MARGIN
        )
        self.setLayout(layout)
