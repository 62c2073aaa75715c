"""The start of a text beside its sentences and words, as they would be read."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from wvstudio.errors import StudioError
from wvstudio.i18n import tr
from wvstudio.settings import Reading
from wvstudio.text.reading.opening import laid_out, open_source, peek
from wvstudio.text.sources.discovery import find_sources
from wvstudio.text.sources.files import Input, SourceFile
from wvstudio.text.sources.formats.file import FileReport
from wvstudio.text.sources.formats.tables import ColumnError
from wvstudio.text.words.sentences import split_stream
from wvstudio.text.words.tokenizer import Tokenizer

_SHOWN_CHARACTERS = 4000


@dataclass
class Preview:
    files: list[str] = field(default_factory=list)
    original: str = ""
    sentences: list[list[str]] = field(default_factory=list)
    encodings: tuple[str, ...] = ()  # the one used, then the other candidates
    columns: tuple[str, ...] = ()
    mode: str = ""  # of the tokeniser
    language: str = ""
    notes: list[str] = field(default_factory=list)
    problem: str = ""


def preview(inputs: Sequence[Input], settings: Reading, file_number: int) -> Preview:
    shown = Preview()
    report = FileReport()
    try:
        sources = find_sources(inputs, on_skip=lambda name, error: None)
        if not sources:
            raise StudioError(tr("No text was given. Choose a file or a folder."))
        shown.files = [source.name for source in sources]
        _fill(shown, sources[min(file_number, len(sources) - 1)], settings, report)
    except StudioError as error:
        shown.problem = str(error)
        if isinstance(error, ColumnError):
            report.columns = error.columns
    shown.columns = report.columns
    shown.notes = report.notes
    shown.encodings = (report.decoding.encoding, *report.decoding.candidates)
    return shown


def _fill(shown: Preview, source: SourceFile, settings: Reading, report: FileReport) -> None:
    opened = open_source(source, settings, report)
    tokenizer = Tokenizer(settings, opened.mode or "words", opened.language)
    shown.mode = tokenizer.mode
    shown.language = opened.language
    shown.original = opened.sample[:_SHOWN_CHARACTERS]
    room = _SHOWN_CHARACTERS
    for document in opened.documents:
        layout, blocks = laid_out(document, settings, opened.language)
        head, _ = peek(blocks)
        for sentences, _ in split_stream(source.name, [head[:room]], layout, opened.language):
            shown.sentences += filter(None, map(tokenizer.tokens, sentences))
        room -= len(head)
        if room <= 0:
            break
