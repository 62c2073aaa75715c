"""Looks at the start of a file, to settle how all of it is read. The preview does the same."""

import itertools
from collections.abc import Iterable, Iterator
from dataclasses import replace

from wvstudio.i18n import tr_noop
from wvstudio.text.reading.mojibake import repaired
from wvstudio.text.sources.formats.file import Document, File
from wvstudio.text.sources.gutenberg import strip_gutenberg
from wvstudio.text.sources.kinds import documents_of
from wvstudio.text.words.language import identify
from wvstudio.text.words.sentences import Layout, detect_layout
from wvstudio.text.words.tagged import is_tagged, without_tags
from wvstudio.text.words.tokenizer import detect_mode, is_spaced_out

_SAMPLE_CHARACTERS = 1 << 16  # the script and the layout are guessed from this much


class Opened:
    def __init__(self, file: File, usual_language: str = "") -> None:
        """`usual_language` is for a file that is too short to show its own."""
        self._settings = settings = file.settings
        self.cuts: list[int] = []  # the lengths of the Gutenberg notices that were removed so far
        self._was_garbled = False
        documents = documents_of(file)
        if settings.word_rules == "language":
            documents = (repaired(each, lambda: self._note_repair(file)) for each in documents)
        if not settings.keep_gutenberg:
            documents = (
                replace(each, blocks=strip_gutenberg(each.blocks, self.cuts)) for each in documents
            )
        self.sample, self.documents = _sample_of(documents)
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

    def _note_repair(self, file: File) -> None:
        if not self._was_garbled:
            self._was_garbled = True
            file.note(
                tr_noop("{file}: letters that were encoded twice, as in “cafÃ©”, were repaired.")
            )

    def layout_of(self, document: Document, head: str) -> Layout:
        """What its line ends mean, to judge by its first characters."""
        if self._settings.sentences == "lines" or document.sentence_a_line:
            return Layout.LINES
        return detect_layout(head, self.language)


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
