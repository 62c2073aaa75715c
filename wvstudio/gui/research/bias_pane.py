"""WEAT on four lists of words, for the whole text and for each group."""

from PySide6.QtCore import QStringListModel
from PySide6.QtWidgets import QCheckBox, QCompleter, QGridLayout

from wvstudio.analysis.change.bias import BiasRequest
from wvstudio.analysis.vectors.space import split_words
from wvstudio.gui.research.result_pane import ResultPane
from wvstudio.gui.state.studio import Studio
from wvstudio.gui.widgets.controls import (
    STRETCH,
    boxed,
    button,
    caption,
    column,
    line_edit,
    row,
    spin_box,
)
from wvstudio.gui.widgets.plot import Plot
from wvstudio.gui.widgets.table import Table
from wvstudio.gui.widgets.theme import MARGIN
from wvstudio.i18n import tr
from wvstudio.kinds import bias
from wvstudio.kinds.bias import BiasResult
from wvstudio.kinds.job import Job


class BiasPane(ResultPane):
    def __init__(self, studio: Studio) -> None:
        super().__init__(studio, "bias", tr("Measuring bias"))
        self._list_names = QStringListModel(self)
        self.lists = {
            "x": line_edit(tr("X: the first words to test, or a list's name"), tr("army navy war")),
            "y": line_edit(
                tr("Y: the second words to test, or a list's name"), tr("home family children")
            ),
            "a": line_edit(tr("A: one end of the axis, or a list's name"), tr("he his man")),
            "b": line_edit(tr("B: its other end, or a list's name"), tr("she her woman")),
        }
        fields = QGridLayout()
        for place, (name, field) in enumerate(self.lists.items()):
            field.setCompleter(QCompleter(self._list_names, self))
            field.returnPressed.connect(self._measure)
            studio.document.opened.connect(field.clear, check_nargs=False)
            fields.addLayout(row(caption(name.upper(), field), field), place % 2, place // 2)
        self.by_group = QCheckBox(tr("In each group too"))
        self.repeats = spin_box(
            tr("How often to retrain on resampled text, for an interval"), 1, 200, 1
        )
        self.repeats.setSpecialValueText(tr("none"))
        self.repeats.setToolTip(self.repeats.accessibleName())
        self.start = button(tr("Measure"), self._measure)
        self.plot = Plot(studio, tr("Bias"), tr("Nearer to A than B"), "")
        self.table = Table(studio, tr("Bias"))
        self.chart = Plot(studio, tr("Effect"))
        self.group_table = Table(studio, tr("Effect"))
        body = QGridLayout()
        for place, (chart, table) in enumerate(
            [(self.plot, self.table), (self.chart, self.group_table)]
        ):
            body.addWidget(chart, place, 0)
            body.addWidget(table, place, 1)
            body.setColumnStretch(place, 1)
        self._body = boxed(body)
        controls = row(
            self.by_group,
            self.grouping,
            STRETCH,
            caption(tr("Repeats"), self.repeats),
            self.repeats,
            self.start,
        )
        layout = column(
            fields, controls, self.problem, self.message, self._body, STRETCH, margin=MARGIN
        )
        layout.setStretch(4, 1000)
        self.setLayout(layout)
        self.by_group.toggled.connect(self.grouping.setEnabled)
        self.grouping.setEnabled(False)
        self.table.chosen.connect(lambda word: studio.words.pick(word, reveal=False))
        self.watch(studio.words.lists_changed)

    def hint(self) -> str:
        return tr(
            "Do the words X lean towards A, and the words Y towards B? Type four lists, or the names of your word lists."
        )

    def refresh(self) -> None:
        self._list_names.setStringList(list(self.studio.words.lists))
        super().refresh()

    def _measure(self) -> None:
        studio = self.studio
        contents = studio.document.contents.copy()
        executor = studio.choices.executor
        x, y, a, b = (tuple(split_words(field.text())) for field in self.lists.values())
        run = studio.runs.current if studio.runs.current in studio.runs.imported else self.run_name
        by, width = (
            (self.grouping.by or "", self.grouping.period_width)
            if self.by_group.isChecked()
            else (None, None)
        )
        repeats = self.repeats.value() if self.repeats.value() > 1 else 0
        request = BiasRequest(x, y, a, b, run, by=by, width=width, repeats=repeats)
        self.make(lambda task: bias.find(Job(contents, task.progress, executor), request))

    def clear(self) -> None:
        super().clear()
        self._body.hide()

    def show_result(self, result: BiasResult) -> None:
        contents = self.studio.document.contents
        for name, field in self.lists.items():
            field.setText(" ".join(getattr(result.request, name)))
        self.by_group.setChecked(bool(result.request.by))
        self.repeats.setValue(result.request.repeats)
        table = bias.word_table(result)
        self.introduce(f"{contents.present_name(result.sources[0])}:", table.about)
        self.table.fill(table.columns, table.rows)
        self.plot.show_chart(bias.word_chart(result))
        self.plot.setMinimumHeight((min(len(table.rows), 60) + 5) * self.fontMetrics().height())
        by_group = bias.group_table(result)
        self.group_table.fill(by_group.columns, by_group.rows, stretch=5)
        self.group_table.setVisible(bool(by_group.rows))
        self.chart.show_chart(bias.group_chart(contents, result))
        self.chart.setVisible(bool(by_group.rows))
        self._body.show()
