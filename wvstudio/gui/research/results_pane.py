"""The results that the project keeps: see one, open it in its tab, rename it, or delete it."""

from PySide6.QtWidgets import QApplication

from wvstudio.errors import StudioError
from wvstudio.gui.pane import Pane
from wvstudio.gui.research.result_view import ResultView
from wvstudio.gui.state.studio import Studio
from wvstudio.gui.widgets.controls import (
    STRETCH,
    Label,
    Scrolling,
    boxed,
    button,
    column,
    line_edit,
    row,
    tool_button,
)
from wvstudio.gui.widgets.table import Table
from wvstudio.gui.widgets.theme import MARGIN
from wvstudio.i18n import tr
from wvstudio.kinds.catalogue import command_of, kind_of, methods_of


class ResultsPane(Pane):
    def __init__(self, studio: Studio) -> None:
        super().__init__(studio)
        self.table = Table(studio, tr("Results"))
        self.table.setSelectionMode(Table.SelectionMode.SingleSelection)
        self.name = line_edit(tr("Its name; type another to rename it"))
        self.open = button(tr("Open"), self._open)
        self.delete = button(tr("Delete"), self._delete)
        self.methods = Label(muted=True)
        self.command = Label()
        copy = QApplication.clipboard().setText
        self.copy_methods = tool_button(
            tr("Copy the methods paragraph"), lambda: copy(self.methods.text()), role="link"
        )
        self.copy = tool_button(
            tr("Copy the command"), lambda: copy(self.command.text()), role="link"
        )
        self.view = ResultView(studio)
        record = column(self.methods, self.command, STRETCH)
        copying = row(self.copy_methods, self.copy, STRETCH)  # in view, however long the paragraph
        actions = row(self.name, self.open, self.delete)
        body = row(
            column(self.table, actions, copying, Scrolling(boxed(record, "page"))), self.view
        )
        body.setSpacing(2 * MARGIN)
        body.setStretch(0, 1)
        body.setStretch(1, 2)
        self._body = boxed(body)
        self.begin = button(
            tr("Look at a word"), lambda: studio.navigation.pane_wanted.emit("words")
        )
        layout = column(self.message, row(self.begin, STRETCH), self._body, STRETCH, margin=MARGIN)
        layout.setStretch(2, 1000)
        self.setLayout(layout)
        self.table.selectionModel().currentRowChanged.connect(lambda now: self._choose(now.row()))
        self.table.doubleClicked.connect(self.open.click)
        self.name.editingFinished.connect(self._rename)
        self.watch(studio.results.changed, studio.runs.changed, studio.document.saved_changed)

    def refresh(self) -> None:
        contents = self.studio.document.contents
        rows = []
        for result in contents.results:
            about = [kind_of(result).subject(contents, result), *contents.outdated_notes(result)]
            rows.append((result.name, tr(kind_of(result).title), " · ".join(about)))
        chosen = self.studio.results.chosen
        self.table.fill([tr("Name"), tr("Kind"), tr("About what")], rows, stretch=2)
        self._body.setVisible(bool(rows))
        self.begin.setVisible(not rows)
        hint = tr(
            "Results are saved with the project, and appear in its report with their figures."
        )
        self.message.set_text("" if rows else hint)
        if chosen:
            self.table.selectRow(contents.results.index(chosen))
        else:
            self.view.show_result(None)

    def _choose(self, index: int) -> None:
        if index < 0:
            return
        document = self.studio.document
        result = self.studio.results.all[index]
        self.studio.results.choose(result)
        self.view.show_result(result)
        self.name.setText(result.name)
        self.open.setVisible(bool(kind_of(result).tab))
        self.methods.set_text(methods_of(document.contents, result))
        self.command.set_text(command_of(document.project, result) if document.project else "")
        self.copy_methods.setVisible(bool(self.methods.text()))
        self.copy.setVisible(bool(self.command.text()))

    def _open(self) -> None:
        studio = self.studio
        if (result := studio.results.chosen) and kind_of(result).tab:
            if len(result.sources) == 1:  # its tab may follow the chosen run
                studio.runs.choose(studio.document.contents.present_name(result.sources[0]))
            studio.navigation.pane_wanted.emit(kind_of(result).tab)
            studio.results.reveal(result)

    def _rename(self) -> None:
        result = self.studio.results.chosen
        name = self.name.text().strip()
        if result and name != result.name:
            try:
                self.studio.results.rename(result.name, name)
            except StudioError as error:
                self.name.setText(result.name)
                self.studio.messages.complain(error)

    def _delete(self) -> None:
        if result := self.studio.results.chosen:
            self.studio.results.delete(result.name)
