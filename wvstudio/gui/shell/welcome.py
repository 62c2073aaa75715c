"""The first screen: open a text, or try a sample."""

from functools import partial

from PySide6.QtWidgets import QGridLayout, QWidget

from wvstudio.gui.files.opening import Opener
from wvstudio.gui.state.studio import Studio
from wvstudio.gui.widgets.controls import STRETCH, Label, boxed, button, column, row
from wvstudio.i18n import tr
from wvstudio.text.reading.samples import SAMPLES


class Welcome(QWidget):
    def __init__(self, studio: Studio, opener: Opener) -> None:
        super().__init__()
        self.open_button = button(tr("Open a text…"), opener.choose_texts)
        self.samples = {
            name: button(tr(each.title), partial(opener.open_sample, name))
            for name, each in SAMPLES.items()
        }
        grid = QGridLayout()
        grid.setColumnStretch(1, 1)
        grid.setSpacing(12)
        entries = [
            (
                self.open_button,
                tr(
                    "Or drop files or a folder here: plain text, Word, PDF, EPUB, web pages or tables."
                ),
            ),
            (
                button(tr("Lessons"), lambda: studio.navigation.pane_wanted.emit("lessons")),
                tr("Ten minutes, from counting words to word vectors."),
            ),
            *((self.samples[name], tr(each.about)) for name, each in SAMPLES.items()),
        ]
        for place, (choice, about) in enumerate(entries):
            choice.setMinimumHeight(36)
            grid.addWidget(choice, place, 0)
            grid.addWidget(Label(about, muted=True), place, 1)
        title = Label("<h1>wvstudio</h1>", rich=True)
        page = boxed(
            column(
                title,
                Label(tr("Open a text, click Train, and ask the model which word comes next.")),
                grid,
                margin=24,
            )
        )
        page.layout().setSpacing(14)  # type: ignore[union-attr]
        page.setMaximumWidth(900)
        self.setLayout(column(STRETCH, row(page), STRETCH, STRETCH))
