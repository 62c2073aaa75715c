"""A form made from the declared settings."""

from collections.abc import Collection, Sequence
from typing import Any

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QCheckBox, QFormLayout, QLineEdit, QWidget

from wvstudio.analysis.vectors.space import split_words
from wvstudio.gui.widgets.controls import Choice, line_edit, tooltip
from wvstudio.i18n import tr
from wvstudio.settings import Settings, parse_value
from wvstudio.text.reading.word_lists import join_entries, split_entries

Field = QCheckBox | Choice | QLineEdit


class SettingsForm(QWidget):
    """A field left empty shows, in grey, the value that is chosen from the text."""

    changed = Signal()

    def __init__(self, kind: type[Settings], names: Sequence[str]) -> None:
        super().__init__()
        self._specs = {name: kind.specs()[name] for name in names}
        self.fields: dict[str, Field] = {}
        self._chosen: dict[str, Any] = {}  # choices and switches that the user has touched
        self._form = QFormLayout(self)
        self._form.setContentsMargins(0, 0, 0, 0)
        self._form.setVerticalSpacing(3)
        self._form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        self._form.setRowWrapPolicy(QFormLayout.RowWrapPolicy.WrapLongRows)
        for name in names:
            self._add(name)

    def _add(self, name: str) -> None:
        spec = self._specs[name]
        label = tr(spec.label)
        field = self._field(name)
        field.setToolTip(tooltip(tr(spec.help)))
        field.setAccessibleDescription(tr(spec.help))
        self.fields[name] = field
        if isinstance(field, QCheckBox):
            self._form.addRow(field)
        else:
            self._form.addRow(label, field)
            self._form.labelForField(field).setToolTip(field.toolTip())

    def _field(self, name: str) -> Field:
        spec = self._specs[name]
        if spec.kind is bool:
            switch = QCheckBox(tr(spec.label))
            switch.clicked.connect(lambda: self._choose(name, switch.isChecked()))
            return switch
        if spec.choices:
            choice = Choice(
                tr(spec.label), {key: tr(title) for key, title in spec.choices.items()}, narrow=True
            )
            choice.on_change(lambda: self._choose(name, choice.key))
            return choice
        text = line_edit(tr(spec.label), tr("none") if spec.kind is tuple else tr("Automatic"))
        text.setMaxLength(10_000_000 if spec.kind is tuple else 1000)
        text.textChanged.connect(self.changed)
        return text

    def _choose(self, name: str, value: Any) -> None:
        self._chosen[name] = value
        self.changed.emit()

    def values(self) -> dict[str, Any]:
        """What the user has set. The settings' own checks judge it."""
        values = dict(self._chosen)
        for name, field in self.fields.items():
            if isinstance(field, QLineEdit) and (text := field.text().strip()):
                spec = self._specs[name]
                split = split_entries if spec.has_phrases else split_words
                values[name] = tuple(split(text)) if spec.kind is tuple else parse_value(spec, text)
        return values

    def set_text(self, name: str, value: Any) -> None:
        """Fills a field that is typed in."""
        field = self.fields[name]
        assert isinstance(field, QLineEdit)
        join = join_entries if self._specs[name].has_phrases else " ".join
        field.setText(join(value) if isinstance(value, tuple) else str(value))

    def set_values(self, values: dict[str, Any]) -> None:
        self._chosen = {}
        with QSignalBlocker(self):
            for name, field in self.fields.items():
                if isinstance(field, QLineEdit):
                    self.set_text(name, values.get(name, ""))
                elif name in values:
                    self._chosen[name] = values[name]
        self.changed.emit()

    def show_effect(self, effective: Settings, visible: Collection[str]) -> None:
        """Shows the values in force, and only the settings that apply."""
        for name, field in self.fields.items():
            value = getattr(effective, name)
            self._form.setRowVisible(field, name in visible)
            with QSignalBlocker(field):
                if isinstance(field, QCheckBox):
                    field.setChecked(bool(value))
                elif isinstance(field, Choice):
                    field.choose(value or "")
                elif value != ():
                    field.setPlaceholderText(tr("Automatic") if value is None else str(value))
