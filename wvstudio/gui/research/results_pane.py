"""The results that the project keeps: see one, open it in its tab, rename it, or delete it."""

from PySide6.QtWidgets import QApplication

from wvstudio.errors import StudioError
from wvstudio.gui.pane import Pane
from wvstudio.gui.research.result_view import ResultView
from wvstudio.gui.state.studio import Studio
from wvstudio.gui.widgets import dialogs
from wvstudio.gui.widgets.controls import (
    STRETCH,
    Label,
    Scrolling,
    boxed,
    button,
    column,
    row,
    tool_button,
)
from wvstudio.gui.widgets.table import Table
from wvstudio.gui.widgets.theme import MARGIN
from wvstudio.i18n import tr
from wvstudio.kinds.catalogue import command_of, kind_of, methods_of
from wvstudio.training.results import AnyResult


class ResultsPane(Pane):
    def __init__(self, studio: Studio) -> None:
        super().__init__(studio)
        self._chosen = ""
        self.table = Table(studio, tr("Results"))
        self.methods = Label(muted=True)
        self.command = Label()
        self.open = button(tr("Open"), self._open)
        self.rename = tool_button(tr("Rename…"), self._rename)
        self.delete = tool_button(tr("Delete"), self._delete)
        self.copy = tool_button(
            tr("Copy the command"), lambda: QApplication.clipboard().setText(self.command.text())
        )
        self.copy_methods = tool_button(
            tr("Copy the methods paragraph"),
            lambda: QApplication.clipboard().setText(self.methods.text()),
        )
        self.view = ResultView(studio)
        self.table.setSelectionMode(Table.SelectionMode.SingleSelection)
        record = column(self.methods, self.command, STRETCH)
        listing = column(
            self.message,
            self.table,
            row(self.open, self.rename, self.delete, STRETCH),
            Scrolling(boxed(record)),
            row(self.copy_methods, self.copy, STRETCH),
        )
        layout = row(listing, self.view, margin=MARGIN)
        layout.setStretch(0, 1)
        layout.setStretch(1, 2)
        self.setLayout(layout)
        self.table.selectionModel().currentRowChanged.connect(
            lambda now, _: self._choose(now.row())
        )
        self.table.doubleClicked.connect(lambda _: self._open())
        self.watch(studio.results.changed, studio.runs.changed, studio.document.saved_changed)

    @property
    def _result(self) -> AnyResult | None:
        """The chosen one, or else the latest."""
        results = self.studio.results.all
        chosen = [each for each in results if each.name == self._chosen]
        return next(iter(chosen or results[::-1]), None)

    def _choose(self, index: int) -> None:
        if index >= 0:
            self._chosen = str(self.table.rows[index][0])
        self._describe()

    def refresh(self) -> None:
        contents = self.studio.document.contents
        rows = []
        for result in contents.results:
            made_from = " · ".join(
                [kind_of(result).subject(contents, result), *contents.outdated_notes(result)]
            )
            rows.append((result.name, tr(kind_of(result).title), made_from))
        self.table.fill([tr("Name"), tr("Kind"), tr("About what")], rows, stretch=2)
        if self._result:
            self.table.selectRow(contents.results.index(self._result))
        self.message.set_text(
            tr("Results are saved with the project, and appear in its report with their figures.")
        )
        self._describe()

    def _describe(self) -> None:
        project = self.studio.document.project
        result = self._result
        self.view.show_result(result)
        self.command.set_text(command_of(project, result) if project and result else "")
        for each in (self.open, self.rename, self.delete):
            each.setEnabled(bool(result))
        self.methods.set_text(methods_of(self.studio.document.contents, result) if result else "")
        self.copy_methods.setEnabled(bool(self.methods.text()))
        self.copy.setEnabled(bool(self.command.text()))

    def _open(self) -> None:
        studio = self.studio
        if not (result := self._result):
            return
        if len(result.sources) == 1:  # its tab may follow the chosen run
            studio.runs.choose(studio.document.contents.present_name(result.sources[0]))
        studio.navigation.pane_wanted.emit(result.kind)
        studio.results.reveal(result)

    def _rename(self) -> None:
        if not (result := self._result):
            return
        if name := dialogs.ask_text(
            self, tr("A new name for {run}:", run=result.name), result.name
        ):
            try:
                self._chosen = name
                self.studio.results.rename(result.name, name)
            except StudioError as error:
                self._chosen = result.name
                self.studio.messages.complain(error)

    def _delete(self) -> None:
        if result := self._result:
            self.studio.results.delete(result.name)
