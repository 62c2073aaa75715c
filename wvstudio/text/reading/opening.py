"""Looks at the start of a file, to settle how all of it is read. The preview does the same."""

import itertools
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from wvstudio.i18n import tr
from wvstudio.settings import Reading
from wvstudio.text.sources.files import SourceFile
from wvstudio.text.sources.formats.file import Document, FileReport
from wvstudio.text.sources.gutenberg import strip_gutenberg
from wvstudio.text.sources.kinds import documents_of
from wvstudio.text.words.language import identify
from wvstudio.text.words.sentences import Layout, detect_layout
from wvstudio.text.words.tagged import is_tagged, without_tags
from wvstudio.text.words.tokenizer import detect_mode, is_spaced_out

_SAMPLE_CHARACTERS = 1 << 16  # the script and the layout are guessed from this much


@dataclass(frozen=True)
class Opened:
    sample: str
    documents: Iterator[Document]
    mode: str | None  # None while its script has spaces
    language: str  # empty if the sample does not show it
    cuts: list[int]  # the lengths of the Gutenberg notices that were removed so far


def open_source(source: SourceFile, settings: Reading, report: FileReport) -> Opened:
    documents = documents_of(source, settings, report)
    cuts: list[int] = []
    if not settings.keep_gutenberg:
        documents = (replace(each, blocks=strip_gutenberg(each.blocks, cuts)) for each in documents)
    sample, documents = _sample_of(documents)
    may_mend = settings.word_rules == "language" and settings.tokenizer == "auto"
    if may_mend and is_tagged(sample):
        documents = (replace(each, blocks=without_tags(each.blocks)) for each in documents)
        sample, documents = _sample_of(documents)
        report.notes.append(
            tr(
                "{file}: part-of-speech tags, as in word/NN, were left out. To keep them, choose the tokeniser that splits at whitespace only.",
                file=source.name,
            )
        )
    mode = detect_mode(sample, settings) if settings.tokenizer == "auto" else settings.tokenizer
    if may_mend and mode == "chinese" and is_spaced_out(sample):
        report.notes.append(
            tr(
                "{file} has spaces between all its characters, which were ignored. To keep each character a word, choose the tokeniser for single characters.",
                file=source.name,
            )
        )
    return Opened(sample, documents, mode, settings.language or identify(sample), cuts)


def laid_out(document: Document, settings: Reading, language: str) -> tuple[Layout, Iterator[str]]:
    """What its line ends mean, and its text."""
    head, blocks = peek(document.blocks)
    if settings.sentences == "lines" or document.sentence_a_line:
        return Layout.LINES, blocks
    return detect_layout(head, language), blocks


def peek(blocks: Iterable[str]) -> tuple[str, Iterator[str]]:
    """The first characters, and the whole stream again."""
    rest = iter(blocks)
    head = ""
    while len(head) < _SAMPLE_CHARACTERS and (block := next(rest, None)) is not None:
        head += block
    return head[:_SAMPLE_CHARACTERS], itertools.chain([head], rest)


def _sample_of(documents: Iterator[Document]) -> tuple[str, Iterator[Document]]:
    """The start of a file's text, and its documents again."""
    seen: list[Document] = []
    heads: list[str] = []
    size = 0
    for document in documents:
        head, blocks = peek(document.blocks)
        seen.append(replace(document, blocks=blocks))
        heads.append(head)
        size += len(head)
        if size >= _SAMPLE_CHARACTERS:
            break
    return "\n\n".join(heads), itertools.chain(seen, documents)
