"""Looks at the start of a file, to settle how all of it is read. The preview does the same."""

import itertools
from collections.abc import Iterable, Iterator
from dataclasses import replace

from wvstudio.i18n import tr_noop
from wvstudio.text.reading.mojibake import may_be_garbled, repaired
from wvstudio.text.sources.broken_words import with_whole_words
from wvstudio.text.sources.formats.file import Document, File
from wvstudio.text.sources.gutenberg import may_have_notice, strip_gutenberg
from wvstudio.text.words.language import identify
from wvstudio.text.words.sentences import Layout, detect_layout
from wvstudio.text.words.tagged import is_tagged, without_tags
from wvstudio.text.words.tokenizer import detect_mode, is_spaced_out

_SAMPLE_CHARACTERS = 1 << 16  # the script and the layout are guessed from this much


class Opened:
    def __init__(self, file: File, usual_language: str = "") -> None:
        """`usual_language` is for a file that is too short to show its own."""
        from wvstudio.text.sources.kinds import documents_of  # which imports every format's reader

        self._settings = settings = file.settings
        self.cuts: list[int] = []  # the lengths of the Gutenberg notices that were removed so far
        self._was_garbled = False
        self._file = file
        self.sample, self.documents = _sample_of(map(self._mended, documents_of(file)))
        is_auto = settings.tokenizer == "auto"
        may_mend = is_auto and settings.word_rules == "language"
        if may_mend and is_tagged(self.sample):
            untagged = (replace(each, blocks=without_tags(each.blocks)) for each in self.documents)
            self.sample, self.documents = _sample_of(untagged)
            file.note(
                tr_noop(
                    "{file}: part-of-speech tags, as in word/NN, were left out. To keep them, choose the tokeniser that splits at whitespace only."
                )
            )
        # It is None while the script has spaces.
        self.mode = detect_mode(self.sample, settings) if is_auto else settings.tokenizer
        if may_mend and self.mode == "chinese" and is_spaced_out(self.sample):
            file.note(
                tr_noop(
                    "{file} has spaces between its characters, which were ignored. To keep each character a word, choose the tokeniser for single characters."
                )
            )
        self.language = settings.language or identify(self.sample) or usual_language

    def _mended(self, document: Document) -> Document:
        settings = self._settings
        if _needs_no_mending(document):
            return document
        if settings.word_rules == "language":
            document = repaired(document, self._note_repair)
        blocks = document.blocks
        if not settings.keep_gutenberg:
            blocks = strip_gutenberg(blocks, self.cuts)
        is_prose = settings.sentences == "auto" and settings.tokenizer != "whitespace"
        if settings.broken_words == "join" and is_prose and not document.sentence_a_line:
            blocks = map(with_whole_words, blocks)
        return replace(document, blocks=blocks)

    def _note_repair(self) -> None:
        if not self._was_garbled:
            self._was_garbled = True
            self._file.note(
                tr_noop("{file}: letters that were encoded twice, as in “cafÃ©”, were repaired.")
            )

    def layout_of(self, document: Document, head: str) -> Layout:
        """What its line ends mean, to judge by its first characters."""
        if self._settings.sentences == "lines" or document.sentence_a_line:
            return Layout.LINES
        return detect_layout(head, self.language)


def _needs_no_mending(document: Document) -> bool:
    """A short cut for a table's rows, most of which are one sound line."""
    if not isinstance(document.blocks, list) or len(document.blocks) > 1:
        return False
    text = " ".join([*document.blocks, document.group, *document.cells.values()])
    return "\n" not in text and not may_have_notice(text) and not may_be_garbled(text)


def peek(blocks: Iterable[str]) -> tuple[str, Iterator[str]]:
    """The first characters, and the whole stream again."""
    if isinstance(blocks, list) and len(blocks) == 1:
        return blocks[0][:_SAMPLE_CHARACTERS], iter(blocks)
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
