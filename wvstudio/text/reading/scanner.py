"""Reads files as a stream into token, sentence and document arrays."""

import os
from collections import Counter
from collections.abc import Collection, Sequence

import numpy as np

from wvstudio.common import Array, Progress, has_numba, no_progress
from wvstudio.errors import StudioError
from wvstudio.i18n import join_list, tr, tr_noop
from wvstudio.settings import Reading
from wvstudio.settings.reading import variants_of
from wvstudio.text import limits
from wvstudio.text.corpus import FileRecord
from wvstudio.text.passages import Passages
from wvstudio.text.reading.opening import Opened, peek
from wvstudio.text.reading.other_texts import MainText, no_text_column
from wvstudio.text.sources.discovery import find_sources
from wvstudio.text.sources.files import Input, Pasted, SourceFile
from wvstudio.text.sources.formats.file import File
from wvstudio.text.sources.formats.tables import ColumnError
from wvstudio.text.spool import Spool
from wvstudio.text.words.chinese_names import Name
from wvstudio.text.words.encoder import Encoder, numbering
from wvstudio.text.words.language import has_own_words
from wvstudio.text.words.phrases import join_phrases
from wvstudio.text.words.sentences import split_stream
from wvstudio.text.words.tokenizer import (
    END,
    LINE_END_HYPHEN,
    START,
    UNKNOWN,
    Tokenizer,
    detect_mode,
)

_BATCH_CHARACTERS = 1 << 18
_WORTH_COMPILING = 24 << 20  # bytes of text
_PACKING = 3  # a guess at how many times larger a packed file becomes
_SHOWN_ENTRIES = 10
_NUMBERS_PER_PART = 3  # see Scan._parts


class Scan:
    """Everything that was read. `Corpus` describes the arrays, which `_finish` sets."""

    def __init__(
        self,
        inputs: Sequence[Input],
        settings: Reading,
        progress: Progress = no_progress,
        names: Sequence[Name] = (),
        language: str = "",
        main_text: MainText | None = None,
        word_ids: dict[str, int] | None = None,
    ) -> None:
        """`language` is for the files that are too short to show their own.

        `main_text` is given when these files are a test text or a held-out one.
        New words are added to `word_ids`.
        """
        self.names = names
        self.word_ids = word_ids or numbering([START, END, UNKNOWN])
        self.languages: Counter[str] = Counter()  # the words read in each; "" if it was not known
        self.used: set[str] = set()  # see File
        self.files: list[FileRecord] = []
        self.skipped: list[tuple[str, str]] = []
        self.notes: list[str] = []
        self._settings = settings
        self._progress = progress
        self._usual_language = language
        self._main_text = main_text
        self._text = Spool(np.uint8)
        self._tokens = Spool(np.int32)
        # A sentence is one part, unless it is too long for a batch. Each part has three numbers:
        # its size in bytes, its length in words, and 1 if the sentence goes on in the next part.
        self._parts = Spool(np.int32)
        # The name, group, cells and first part of each.
        self._documents: list[tuple[str, str, dict[str, str], int]] = []
        self._encoders: dict[tuple[str, str], Encoder] = {}
        self._modes: Counter[str] = Counter()  # the words read in each mode
        self._batch: list[str] = []  # sentences still to be encoded, perhaps of several documents
        self._batch_size = 0
        sources = find_sources(inputs, self._skip)
        self._expected_bytes = 1 + sum(
            source.size * (_PACKING if source.depth else 1) for source in sources
        )
        limits.check_size(names_of(inputs), sum(each.size for each in sources), limits.TEXT_BYTES)
        for source in sources:
            self._read_or_skip(source, only_file=len(sources) == 1)
        if not self.files:
            reasons = [reason for _, reason in self.skipped[:5]]
            nothing = tr(
                "{file} holds no text to read. Choose another file or folder.",
                file=names_of(inputs),
            )
            raise StudioError("\n".join([nothing, *reasons]))
        self._finish()

    def _read_or_skip(self, source: SourceFile, *, only_file: bool) -> None:
        """One bad file among several is skipped, and what was read of it is taken back."""
        text_before = len(self._text)
        tokens_before = len(self._tokens)
        parts_before = len(self._parts)
        documents_before = len(self._documents)
        try:
            self._read_file(source)
        except StudioError as error:
            if self._main_text and isinstance(error, ColumnError):
                raise no_text_column(source.name, error) from None
            must_choose_column = isinstance(error, ColumnError) and not self._settings.text_column
            too_large = isinstance(error, limits.InputTooLarge)
            if only_file or must_choose_column or too_large or len(self._text) > limits.TEXT_BYTES:
                raise
            self._skip(source.name, error)
            self._batch, self._batch_size = [], 0
            self._text.truncate(text_before)
            self._tokens.truncate(tokens_before)
            self._parts.truncate(parts_before)
            del self._documents[documents_before:]

    def _skip(self, name: str, error: StudioError) -> None:
        self.skipped.append((name, str(error)))

    def _read_file(self, source: SourceFile) -> None:
        file = self._main_text.open(source) if self._main_text else File(source, self._settings)
        before = len(self._tokens)
        opened = Opened(file, self._usual_language)
        for document in opened.documents:
            first_part = len(self._parts) // _NUMBERS_PER_PART + len(self._batch)
            self._documents.append((document.name, document.group, document.cells, first_part))
            head, blocks = peek(document.blocks)
            layout = opened.layout_of(document, head)
            for sentences, unfinished in split_stream(file.name, blocks, layout, opened.language):
                self._batch += sentences
                self._batch_size += sum(map(len, sentences))
                if unfinished or self._batch_size > _BATCH_CHARACTERS:
                    self._flush(opened, unfinished)
                    limits.check_size(source.name, len(self._text), limits.TEXT_BYTES)
        self._flush(opened, unfinished=False)
        if len(self._tokens) == before:
            raise StudioError(
                tr(
                    "{file} is empty: it has no words to read. Choose a file with text, or check the reading settings.",
                    file=source.name,
                )
            )
        self.files.append(FileRecord(file.name, **vars(file.decoding), contents=file.contents))
        if opened.mode:
            self._modes[opened.mode] += len(self._tokens) - before
        self.languages[opened.language] += len(self._tokens) - before
        self._add_notes(file, opened)
        self.used |= file.used
        self.notes += file.notes

    def _add_notes(self, file: File, opened: Opened) -> None:
        encoder = self._encoder(opened)
        if opened.cuts:
            file.note(tr_noop("{file}: Project Gutenberg's notices were removed."))
        if encoder.tokenizer.found_links:
            file.note(tr_noop("Links and e-mail addresses were left out."))
        if encoder.found_overlong:
            file.note(
                tr_noop("{file}: tokens of over {limit} characters were read as unknown words."),
                limit=limits.TOKEN_CHARACTERS,
            )
            encoder.found_overlong = False
        hyphens = len(LINE_END_HYPHEN.findall(opened.sample))
        if not self._settings.repair_scans and hyphens > max(2, opened.sample.count("\n") / 50):
            file.note(
                tr_noop(
                    "Many lines end in a hyphen that was kept, as in “well-known”. If those are broken words, “Repair scans” joins them all."
                )
            )
        if damaged := file.decoding.damaged:
            file.note(tr_noop("{file}: {count} damaged characters were left out."), count=damaged)

    def _note_absent_entries(self) -> None:
        variants = [each for rule in self._settings.same for each in variants_of(rule)[1:]]
        absent = list(dict.fromkeys([*self._settings.dictionary, *variants]))
        for encoder in self._encoders.values():
            met = encoder.tokenizer.own_words.met()
            plain = encoder.tokenizer.normalise
            absent = [e for e in absent if e not in met and plain(e) not in self.word_ids]
        if absent:
            self.notes.append(
                tr(
                    "Of your own words, these never occur in the text: {words}.",
                    words=join_list(f"“{each}”" for each in absent[:_SHOWN_ENTRIES])
                    + f" … ({len(absent)})" * (len(absent) > _SHOWN_ENTRIES),
                )
            )

    def _encoder(self, opened: Opened) -> Encoder:
        rules = (opened.mode or "words", opened.language if has_own_words(opened.language) else "")
        if rules not in self._encoders:
            compiled = self._expected_bytes > _WORTH_COMPILING and has_numba()
            known = set(self._main_text.words) if self._main_text else None
            tokenizer = Tokenizer(self._settings, *rules, [name.word for name in self.names], known)
            self._encoders[rules] = Encoder(tokenizer, self.word_ids, compiled=compiled)
        return self._encoders[rules]

    def _flush(self, opened: Opened, unfinished: bool) -> None:
        """Encodes and stores the batch. If `unfinished`, its last sentence goes on in the next."""
        sentences = self._batch
        self._batch, self._batch_size = [], 0
        if sentences:
            originals = list(map(str.encode, sentences))
            sizes = list(map(len, originals))
            # Chinese may follow a long English preface. It shows as more bytes than characters.
            if not opened.mode and sum(sizes) > 1.02 * sum(map(len, sentences)):
                opened.mode = detect_mode("".join(sentences), self._settings)
            ids, lengths = self._encoder(opened).encode(sentences, originals)
            goes_on = np.zeros_like(lengths)
            goes_on[-1] = unfinished
            parts = np.column_stack([sizes, lengths, goes_on])
            self._parts.append(parts.ravel())
            self._tokens.append(ids)
            self._text.append(b"".join(originals))
        self._progress(min(len(self._text) / self._expected_bytes, 0.99))

    def _finish(self) -> None:
        sizes, lengths, goes_on = self._parts.finish().reshape(-1, _NUMBERS_PER_PART).T
        # Where each part begins, in the text and in the tokens, and then where the last one ends.
        offsets = np.r_[0, np.cumsum(sizes, dtype=np.int64)]
        starts = np.r_[0, np.cumsum(lengths, dtype=np.int64)]
        # Join the parts into sentences, and leave out the sentences that have no words.
        bounds = np.r_[0, np.flatnonzero(goes_on == 0) + 1]
        has_words = np.diff(starts[bounds]) > 0
        firsts = bounds[:-1][has_words]  # each sentence's first part
        stops = bounds[1:][has_words]  # and the part after its last
        names, groups, rows, first_parts = zip(*self._documents, strict=True)
        columns = dict.fromkeys(column for row in rows for column, cell in row.items() if cell)
        document_bounds = [*first_parts, len(sizes)]
        self.text = self._text.finish()
        self.tokens: Array = self._tokens.finish()
        self.sentence_starts: Array = np.r_[starts[firsts], starts[-1]]
        self.sentence_offsets = np.column_stack([offsets[firsts], offsets[stops]])
        self.document_starts = np.searchsorted(firsts, document_bounds)
        self.document_offsets = offsets[document_bounds]
        self.document_names = list(names)
        self.document_groups = list(groups)
        self.document_columns = {name: [row.get(name, "") for row in rows] for name in columns}
        if not self._main_text:
            self._note_absent_entries()
        del self._documents, self._encoders  # both can be large
        self.mode = max(self._modes, key=self._modes.__getitem__, default="words")
        self.language = next((code for code, _ in self.languages.most_common() if code), "")
        self.notes = list(dict.fromkeys(self.notes))  # each once, in order

    def sentences(self, phrases: Collection[tuple[str, str]]) -> Passages:
        """Joins these phrases, which changes the tokens and where the sentences start."""
        self.tokens, starts = join_phrases(
            self.tokens, self.sentence_starts, phrases, self.word_ids
        )
        self.sentence_starts = starts
        return Passages(self.tokens, starts[:-1], starts[1:], 0)


def names_of(inputs: Sequence[Input]) -> str:
    names = [given.name if isinstance(given, Pasted) else os.fspath(given) for given in inputs]
    return ", ".join(names[:3]) + (" …" if len(names) > 3 else "")
