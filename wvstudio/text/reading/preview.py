"""The start of a text beside its sentences and words, as they would be read."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from wvstudio.errors import StudioError
from wvstudio.i18n import tr
from wvstudio.settings import Reading
from wvstudio.text.reading.opening import Opened, peek
from wvstudio.text.sources.discovery import find_sources
from wvstudio.text.sources.files import Input
from wvstudio.text.sources.formats.file import File
from wvstudio.text.sources.formats.tables import ColumnError
from wvstudio.text.words.sentences import split_stream
from wvstudio.text.words.tokenizer import Tokenizer

_SHOWN_CHARACTERS = 4000


@dataclass
class Preview:
    files: list[str] = field(default_factory=list)
    original: str = ""
    sentences: list[list[str]] = field(default_factory=list)
    encodings: tuple[str, ...] = ("utf-8",)  # the one used, then those to try if it was refused
    columns: tuple[str, ...] = ()
    mode: str = ""  # of the tokeniser
    language: str = ""
    notes: list[str] = field(default_factory=list)
    problem: str = ""


def preview(inputs: Sequence[Input], settings: Reading, file_number: int) -> Preview:
    shown = Preview()
    try:
        sources = find_sources(inputs, on_skip=lambda name, error: None)
        if not sources:
            raise StudioError(tr("No text was given. Choose a file or a folder."))
        shown.files = [source.name for source in sources]
        file = File(sources[min(file_number, len(sources) - 1)], settings)
        try:
            _fill(shown, file)
        finally:  # the encodings and columns may be the way out of a problem
            shown.columns = file.columns
            shown.notes = file.notes
            shown.encodings = (file.decoding.encoding, *file.decoding.candidates)
    except StudioError as error:
        shown.problem = str(error)
        if isinstance(error, ColumnError):
            shown.columns = error.columns
    return shown


def _fill(shown: Preview, file: File) -> None:
    opened = Opened(file)
    shown.mode = opened.mode or "words"
    shown.language = opened.language
    shown.original = opened.sample[:_SHOWN_CHARACTERS]
    tokenizer = Tokenizer(file.settings, shown.mode, shown.language)
    room = _SHOWN_CHARACTERS
    for document in opened.documents:
        head, _ = peek(document.blocks)
        layout = opened.layout_of(document, head)
        for sentences, _ in split_stream(file.name, [head[:room]], layout, shown.language):
            shown.sentences += filter(None, map(tokenizer.tokens, sentences))
        room -= len(head)
        if room <= 0:
            break
