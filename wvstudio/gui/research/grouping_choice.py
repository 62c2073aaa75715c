"""Chooses the column that documents are grouped by, and its periods."""

from collections.abc import Callable

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QDoubleSpinBox, QWidget

from wvstudio.analysis.change.units import DOCUMENT
from wvstudio.analysis.vectors.space import split_words
from wvstudio.errors import StudioError
from wvstudio.gui.state.studio import Studio
from wvstudio.gui.state.tasks import LatestTask
from wvstudio.gui.widgets.controls import Choice, caption, line_edit, row
from wvstudio.i18n import tr, tr_noop
from wvstudio.text.documents.column import FILE, FOLDER, GROUP
from wvstudio.text.documents.columns import typed_columns, usual_column
from wvstudio.text.documents.grouping import Grouping, group_by
from wvstudio.text.documents.periods import PERIODS, YEARS_IN, suited_width
from wvstudio.text.documents.selection import Selection, SelectionWithUnit

NEEDS_GROUPS = tr_noop(
    "To follow a word over time or to compare groups, divide the text into chapters in the Text tab, or open a table or a folder of files."
)
MOST_OFFERED = 1000  # groups, in a list to choose from
_WIDTH, _BREAKS = "width", "breaks"  # among the kinds of period


class GroupingChoice(QWidget):
    """All of them edit one choice, which is in the project's view."""

    changed = Signal()  # that choice, the selected documents, or their columns

    def __init__(self, studio: Studio, *, has_unit: bool = False) -> None:
        """`has_unit` is for a test, and adds the choice of what it shuffles."""
        super().__init__()
        self._has_unit = has_unit
        self._studio = studio
        self._document = studio.document
        self._grouping = LatestTask(studio.tasks)
        self.column = Choice(tr("The column that groups the documents"))
        self.period = Choice(tr("The periods"))
        self.periods = QDoubleSpinBox(minimum=0, maximum=1e9, decimals=0)
        self.periods.setAccessibleName(tr("The width of a period; years for dates"))
        self.periods.setKeyboardTracking(False)
        self.breaks = line_edit(tr("Where each new period begins"), "1972, 1991")
        self.breaks.setMaximumWidth(12 * self.fontMetrics().height())
        self._by = caption(tr("By"), self.column)
        self.unit = Choice(tr("The unit: what the test shuffles between the groups"), narrow=True)
        self.unit.setMinimumContentsLength(12)
        periods = (self.period, self.periods, self.breaks)
        self.setLayout(row(self._by, self.column, *periods, self.unit))
        self.unit.on_change(self._choose_unit)
        self.column.on_change(lambda: self.choose(Selection(by=self.column.key)))
        self.period.on_change(self._choose_period)
        self.periods.valueChanged.connect(lambda n: self.choose(Selection(by=self.by, width=n)))
        self.breaks.editingFinished.connect(self._choose_period)
        self._document.opened.connect(self._grouping.cancel, priority=1)
        self._document.opened.connect(self._show)
        studio.documents.table_changed.connect(self._follow_documents)
        studio.documents.selection_changed.connect(self._follow_documents)
        self._shown: tuple[object, ...] = ()
        self._show()

    @property
    def has_columns(self) -> bool:
        corpus = self._document.corpus
        return bool(corpus and typed_columns(corpus))

    @property
    def by(self) -> str | None:
        return self.column.key or None

    @property
    def is_chosen(self) -> bool:
        """Whether the user picked the column, or it is only the usual one."""
        return self._document.view.by == self.by

    def selection(self, *, grouped: bool = True) -> Selection:
        """Unless `grouped`, it has only the conditions and the unit."""
        selection = self._selection(grouped)
        if not self._has_unit:
            return selection
        return SelectionWithUnit(unit=self.unit.key or None).with_selection(selection)

    def _selection(self, grouped: bool) -> Selection:
        where = self._studio.documents.where
        view = self._document.view
        if not grouped:
            return Selection(where=where)
        if not self.period.isVisibleTo(self):
            return Selection(where=where, by=self.by or "")
        period = view.period if view.period in self.period.keys else None
        return Selection(
            where=where,
            by=self.by,
            width=view.width or None,
            period=period or None,
            breaks=tuple(view.breaks),
        )

    def find_groups(
        self, done: Callable[[Grouping | None], object], warn: Callable[[object], object]
    ) -> None:
        """`done` gets None if there is no column, or after a warning if the choice makes no sense."""
        corpus, selection = self._document.corpus, self.selection()

        def failed(error: StudioError) -> None:
            warn(error)
            done(None)

        warn("")
        self._grouping.run(
            lambda _: group_by(corpus, selection) if corpus and selection.by else None, done, failed
        )

    def choose(self, selection: Selection) -> None:
        """Takes its column and periods, and its unit if it has one."""
        view = self._document.view
        if isinstance(selection, SelectionWithUnit):
            view.unit = selection.unit or ""
        view.by = selection.by or ""
        view.width = selection.width or 0
        view.period = selection.period or ""
        view.breaks = list(selection.breaks)
        self._show()
        self.changed.emit()

    def enable_grouping(self, is_enabled: bool) -> None:
        """The unit matters even without groups."""
        for control in (self._by, self.column, self.period, self.periods, self.breaks):
            control.setEnabled(is_enabled)

    def _choose_unit(self) -> None:
        self._document.view.unit = self.unit.key
        self._shown = self._state()
        self.changed.emit()

    def _choose_period(self) -> None:
        corpus, key = self._document.corpus, self.period.key
        numbers = typed_columns(corpus)[self.column.key].numbers if corpus else None
        if key == _BREAKS:
            self.choose(Selection(by=self.by, breaks=tuple(split_words(self.breaks.text()))))
            self._show_period(_BREAKS)  # even while there are none yet
        elif key == _WIDTH and numbers is not None:
            self.choose(Selection(by=self.by, width=max(suited_width(numbers), 1)))
        else:
            self.choose(Selection(by=self.by, period=key or None))

    def showEvent(self, event: QShowEvent) -> None:
        if self._shown != self._state():  # it was changed in another pane
            self._follow_documents()

    def _state(self) -> tuple[object, ...]:
        view = self._document.view
        return (
            id(self._document.corpus),
            view.where,
            view.by,
            view.width,
            view.period,
            view.breaks,
            view.unit,
        )

    def _follow_documents(self) -> None:
        if self.isVisible():
            self._show()
            self.changed.emit()

    def _show(self) -> None:
        corpus = self._document.corpus
        view = self._document.view
        self._shown = self._state()
        columns = typed_columns(corpus) if corpus else {}
        titles = {GROUP: tr("group"), FOLDER: tr("folder"), FILE: tr("file")}
        usual = usual_column(corpus) if corpus and columns else ""
        chosen = view.by if view.by in columns else usual
        options = {name: titles.get(name, name) for name in columns}
        units = {"": tr("Unit: automatic"), DOCUMENT: tr("Unit: document")}
        units |= {name: tr("Unit: {column}", column=title) for name, title in options.items()}
        with QSignalBlocker(self.unit):
            self.unit.offer(units, view.unit if view.unit in units else "")
        self.unit.setVisible(self._has_unit and bool(columns))
        if not usual:
            options = {"": tr("Choose a column")} | options
        self.column.offer(options, chosen)
        for control in (self._by, self.column):
            control.setVisible(bool(columns))

        column = columns.get(chosen)
        has_periods = column is not None and column.numbers is not None
        calendar = PERIODS if column and column.readings else {}
        if column and column.has_years:
            calendar = calendar or {name: PERIODS[name] for name in YEARS_IN}
        self.period.offer(
            {"": tr("in periods that suit")}
            | {name: tr("in {periods}", periods=tr(title)) for name, title in calendar.items()}
            | {_WIDTH: tr("in periods of"), _BREAKS: tr("with breaks at")}
        )
        self.period.setVisible(has_periods)
        with QSignalBlocker(self.periods):
            self.periods.setValue(view.width)
        self.breaks.setText(", ".join(view.breaks))
        self._show_period(_WIDTH if view.width else _BREAKS if view.breaks else view.period)

    def _show_period(self, key: str) -> None:
        with QSignalBlocker(self.period):
            self.period.choose(key if key in self.period.keys else "")
        self.periods.setVisible(key == _WIDTH and self.period.isVisibleTo(self))
        self.breaks.setVisible(key == _BREAKS and self.period.isVisibleTo(self))
