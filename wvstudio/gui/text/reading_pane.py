"""The reading settings, and the original beside the sentences and words as they will be read."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QSizePolicy

from wvstudio.actions.reading import original_files
from wvstudio.errors import StudioError
from wvstudio.gui.pane import Pane
from wvstudio.gui.state.studio import Studio
from wvstudio.gui.state.tasks import Task
from wvstudio.gui.widgets import dialogs
from wvstudio.gui.widgets.completer import Completer
from wvstudio.gui.widgets.controls import (
    STRETCH,
    Choice,
    Scrolling,
    boxed,
    column,
    heading,
    row,
    tool_button,
)
from wvstudio.gui.widgets.settings_form import SettingsForm
from wvstudio.i18n import join_sentences, tr
from wvstudio.settings import Reading
from wvstudio.text.corpus import Corpus
from wvstudio.text.reading.preview import Preview, preview
from wvstudio.text.reading.word_lists import read_word_list
from wvstudio.text.sources.files import Input, Pasted

_ENCODINGS = "utf-8 utf-16 gb18030 big5 shift_jis euc-kr cp1250 cp1251 cp1252"
_COLUMNS = ("text_column", "group_column", "header")
_FOR_CHINESE = ("names", "not_names")


def _inputs_of(corpus: Corpus) -> Sequence[Input]:
    """The files if they are still there, and otherwise the start of the text in the project."""
    return original_files(corpus) or [Pasted(corpus.origin.title, corpus.original(0, 1 << 17))]


class ReadingPane(Pane):
    """It shows the preview. Its owner lays out `settings_form`."""

    checked = Signal(bool)  # whether the text can be read with these settings

    def __init__(self, studio: Studio) -> None:
        super().__init__(studio)
        self.inputs: Sequence[Input] = ()  # none for the open text
        self._heldout_text: str | None = None
        self._columns: tuple[str, ...] = ()
        self._is_chinese = False
        self.form = SettingsForm(Reading, list(Reading.specs()))
        self.file = Choice(tr("The file to preview"), narrow=True)
        self.encodings = Choice(tr("Encoding"))
        self.columns = Choice(tr("Text column"))
        self.original = QPlainTextEdit()
        self.read = QPlainTextEdit()
        for view, name in (
            (self.original, tr("The original")),
            (self.read, tr("As it will be read")),
        ):
            view.setReadOnly(True)
            view.setMinimumHeight(130)
            view.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
            view.setTabChangesFocus(True)
            view.setAccessibleName(name)
        loaders = [
            tool_button(text, partial(self._load_list, name))
            for name, text in (
                ("stop_words", tr("Load a stop list…")),
                ("dictionary", tr("Load a dictionary…")),
                ("same", tr("Load variants…")),
            )
        ]
        self.settings_form = Scrolling(boxed(column(self.form, *loaders, STRETCH, margin=2)))
        texts = row(
            column(heading(tr("The original")), self.original, grow=self.original),
            column(heading(tr("As it will be read")), self.read, grow=self.read),
        )
        choices = row(self.file, self.encodings, self.columns, grow=self.file)
        self.setLayout(column(choices, texts, self.message, grow=texts))
        self._field("dictionary").setPlaceholderText(tr("e.g. new york, town hall"))
        self._field("same").setPlaceholderText(tr("e.g. colour=color"))
        self.watch(self.form.changed, self.file.currentIndexChanged)
        self.encodings.textActivated.connect(self._field("encoding").setText)
        self.columns.activated.connect(lambda: self._field("text_column").setText(self.columns.key))
        self._field("encoding").setCompleter(Completer(_ENCODINGS.split(), self))

    def _field(self, name: str) -> QLineEdit:
        field = self.form.fields[name]
        assert isinstance(field, QLineEdit)
        return field

    def begin(self, inputs: Sequence[Input], settings: Reading) -> None:
        self.inputs = inputs
        values = settings.changed()
        self._heldout_text = values.pop("heldout") if isinstance(settings.heldout, str) else None
        self.file.offer({})
        self.original.clear()
        self.clear()
        self.form.set_values(values)

    def list_word(self, setting: str, word: str, is_listed: bool) -> None:
        """Adds a word to a setting that is a list, or takes it out."""
        others = [each for each in self.form.values().get(setting, ()) if each != word]
        self.form.set_text(setting, (*others, word) if is_listed else tuple(others))

    def settings(self) -> Reading:
        return Reading.of({"heldout": self._heldout_text} | self.form.values())

    def _show_form(self, settings: Reading) -> None:
        hidden: tuple[str, ...] = () if self._columns else _COLUMNS
        hidden += () if self._is_chinese else _FOR_CHINESE
        self.form.show_effect(settings, [name for name in Reading.specs() if name not in hidden])

    def clear(self) -> None:
        self.read.clear()
        self.checked.emit(False)

    def refresh(self) -> None:
        inputs = self.inputs
        corpus = self.studio.document.corpus
        if not (inputs or corpus):
            self.show_placeholder(tr("No text is open yet."))
            return
        number = max(0, self.file.currentIndex())
        try:
            settings = self.settings()
        except StudioError as error:
            self.show_placeholder("")
            self.message.warn(error)
            return
        self._show_form(settings)

        def work(task: Task) -> Preview:
            texts = _inputs_of(corpus) if corpus and not inputs else inputs
            return task.in_process(preview, texts, settings, number)

        self.work(work, lambda shown: self._show(shown, settings))

    def _show(self, shown: Preview, settings: Reading) -> None:
        self._columns = shown.columns
        self._is_chinese = shown.mode == "chinese"
        self._show_form(settings)
        self.file.offer({name: name for name in shown.files[:1000]})
        encodings = [*shown.encodings, *_ENCODINGS.split()]
        self.encodings.offer({name: name for name in encodings}, encodings[0])
        self.columns.offer(
            {"": tr("Text column")} | {name: name for name in shown.columns},
            settings.text_column or "",
        )
        self.columns.setVisible(len(shown.columns) > 1)
        self.original.setPlainText(shown.original)
        self.read.setPlainText(
            "\n".join(f"{n}.  {' · '.join(words)}" for n, words in enumerate(shown.sentences, 1))
        )
        hint = ""
        if settings.phrases:
            hint = tr("Phrases are found when the whole text is read.")
        elif shown.mode == "chinese" and settings.names == "find":
            hint = tr("Names are found when the whole text is read.")
        found = tr("Language: {code}.", code=shown.language) if shown.language else ""
        told = join_sentences(hint, found, *shown.notes[:2])
        self.message.set_text(shown.problem or told, warning=bool(shown.problem))
        self.checked.emit(not shown.problem or len(shown.files) > 1)

    def _load_list(self, name: str) -> None:
        if paths := dialogs.ask_open(self, tr("Open a list of words")):
            phrases = Reading.specs()[name].has_phrases
            self.studio.tasks.start(
                "",
                lambda _: read_word_list(paths[0], phrases=phrases),
                partial(self.form.set_text, name),
            )
