"""The start of a text beside its sentences and words, as they would be read."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from wvstudio.errors import StudioError
from wvstudio.i18n import tr
from wvstudio.settings import Reading
from wvstudio.text.reading.scanner import layout_of, mode_of, peek, sample_of
from wvstudio.text.sources.documents import FileReport, documents_of
from wvstudio.text.sources.files import Input, Source, find_sources
from wvstudio.text.sources.gutenberg import strip_gutenberg
from wvstudio.text.sources.tables import ColumnError
from wvstudio.text.words.sentences import split_stream
from wvstudio.text.words.tokenizer import Tokenizer

_SHOWN_CHARACTERS = 4000
_SAMPLE_CHARACTERS = 1 << 16  # as in the scanner, so that both guess the same layout


@dataclass
class Preview:
    files: list[str] = field(default_factory=list)
    original: str = ""
    sentences: list[list[str]] = field(default_factory=list)
    encodings: tuple[str, ...] = ()  # the one used, then its rivals
    columns: tuple[str, ...] = ()
    mode: str = ""  # of the tokeniser
    problem: str = ""


def preview(inputs: Sequence[Input], settings: Reading, file_number: int) -> Preview:
    shown = Preview()
    report = FileReport()
    try:
        sources: list[Source] = []
        for given in inputs:
            sources += find_sources(given, on_skip=lambda name, error: None)
        if not sources:
            raise StudioError(tr("No text was given. Choose a file or a folder."))
        shown.files = [source.name for source in sources]
        _fill(shown, sources[min(file_number, len(sources) - 1)], settings, report)
    except StudioError as error:
        shown.problem = str(error)
        if isinstance(error, ColumnError):
            report.columns = error.columns
    shown.columns = report.columns
    shown.encodings = (report.decoding.encoding, *report.decoding.candidates)
    return shown


def _fill(shown: Preview, source: Source, settings: Reading, report: FileReport) -> None:
    sample, documents = sample_of(documents_of(source, settings, report))
    tokenizer = Tokenizer(settings, mode_of(sample, settings) or "words")
    shown.mode = tokenizer.mode
    shown.original = sample[:_SHOWN_CHARACTERS]
    room = _SHOWN_CHARACTERS
    for document in documents:
        blocks = document.blocks
        if not settings.keep_gutenberg:
            blocks = strip_gutenberg(blocks, [])
        head, blocks = peek(blocks, _SAMPLE_CHARACTERS)
        layout = layout_of(head, settings)
        for sentences, _ in split_stream(source.name, [head[:room]], layout):
            for sentence in sentences:
                words = tokenizer.tokens(sentence)
                if words:
                    shown.sentences.append(words)
        room -= len(head)
        if room <= 0:
            break
