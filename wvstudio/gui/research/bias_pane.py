"""WEAT on four lists of words, for the whole text and for each group."""

from PySide6.QtCore import QStringListModel
from PySide6.QtWidgets import QCheckBox, QGridLayout

from wvstudio.analysis.asking.concepts import split_items
from wvstudio.analysis.change.bias import BiasRequest
from wvstudio.gui.borrowed_box import BorrowedBox
from wvstudio.gui.research.examples import bias_lists
from wvstudio.gui.research.grouping_choice import GroupingChoice
from wvstudio.gui.research.result_pane import ResultPane
from wvstudio.gui.state.studio import Studio
from wvstudio.gui.widgets.completer import Completer
from wvstudio.gui.widgets.controls import STRETCH, button, caption, line_edit, row, spin_box
from wvstudio.i18n import tr
from wvstudio.kinds import bias


class BiasPane(ResultPane):
    def __init__(self, studio: Studio) -> None:
        super().__init__(studio, "bias", bias.find, tr("Measuring bias"))
        self._list_names = QStringListModel(self)
        self.lists = {
            "x": line_edit(tr("X: the first words to test, or a list's name")),
            "y": line_edit(tr("Y: the second words to test, or a list's name")),
            "a": line_edit(tr("A: one end of the axis, or a list's name")),
            "b": line_edit(tr("B: its other end, or a list's name")),
        }
        self.start = button(tr("Measure"), self.run)
        fields = QGridLayout()
        for index, (name, field) in enumerate(self.lists.items()):
            field.setCompleter(Completer(self._list_names, self))
            field.returnPressed.connect(self.start.click)
            fields.addLayout(row(caption(name.upper(), field), field), index % 2, index // 2)
        self.by_group = QCheckBox(tr("In each group too"))
        self.grouping = GroupingChoice(studio, has_unit=True)
        self.grouping.enable_grouping(False)
        self.repeats = spin_box(
            tr("How often to retrain on resampled text, for an interval"), 1, 200, 1
        )
        self.repeats.setSpecialValueText(tr("none"))
        self.repeats.setToolTip(self.repeats.accessibleName())
        repeats = (caption(tr("Repeats"), self.repeats), self.repeats)
        self.borrowed = BorrowedBox(studio)
        controls = (self.by_group, self.grouping, *repeats, self.borrowed, self.start)
        self.lay_out(fields, row(*controls, STRETCH))
        self.by_group.toggled.connect(self.grouping.enable_grouping)
        self.watch(studio.words.lists_changed)

    def request(self) -> BiasRequest:
        x, y, a, b = (tuple(split_items(field.text())) for field in self.lists.values())
        selection = self.grouping.selection(grouped=self.by_group.isChecked())
        repeats = self.repeats.value() if self.repeats.value() > 1 else 0
        run, borrowed = self.borrowed.source_name, self.borrowed.is_asked
        request = BiasRequest(x, y, a, b, run, repeats=repeats, borrowed=borrowed)
        return request.with_selection(selection)

    def restore(self, request: BiasRequest) -> None:
        for name, field in self.lists.items():
            field.setText(" ".join(getattr(request, name)))
        self.repeats.setValue(request.repeats)
        self.borrowed.setChecked(request.borrowed)
        self.by_group.setChecked(bool(request.by))
        if request.by:
            self.grouping.choose(request)
        elif request.unit:
            self.grouping.unit.choose(request.unit)

    def suggest(self) -> None:
        x, y, a, b = map(tuple, bias_lists(self.studio))
        self.restore(BiasRequest(x, y, a, b))

    def hint(self) -> str:
        return tr(
            "Do the words X lean towards A, and the words Y towards B? Type four lists, or the names of your word lists."
        )

    def refresh(self) -> None:
        self._list_names.setStringList(list(self.studio.words.lists))
        self.by_group.setVisible(self.grouping.has_columns)
        super().refresh()
