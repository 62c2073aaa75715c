"""Reads files as a stream into token, sentence and document arrays."""

import os
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from wvstudio.common import Array, Progress, has_numba, no_progress
from wvstudio.errors import StudioError
from wvstudio.i18n import tr
from wvstudio.settings import Reading
from wvstudio.text import limits
from wvstudio.text.corpus import FileRecord
from wvstudio.text.reading.opening import Opened, laid_out, open_source
from wvstudio.text.reading.other_texts import MainText, no_text_column
from wvstudio.text.sources.discovery import find_sources
from wvstudio.text.sources.files import Input, Pasted, SourceFile
from wvstudio.text.sources.formats.file import FileReport
from wvstudio.text.sources.formats.tables import ColumnError
from wvstudio.text.spool import Spool
from wvstudio.text.vocabulary import END_ID, START_ID, UNKNOWN_ID
from wvstudio.text.words.chinese_names import Name
from wvstudio.text.words.encoder import Encoder, Numbering
from wvstudio.text.words.language import has_own_words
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
_NUMBERS_PER_PART = 3  # see Scanner._parts


@dataclass
class Scan:
    """Everything that was read. `Corpus` describes the arrays."""

    text: Array
    tokens: Array
    word_ids: Numbering  # in the order in which the words were met
    names: Sequence[Name]
    sentence_starts: Array
    sentence_offsets: Array
    document_starts: Array
    document_offsets: Array
    document_names: list[str]
    document_groups: list[str]
    document_columns: dict[str, list[str]]
    mode: str
    language: str
    missed_language: bool  # whether a file was read before the language was known
    used: set[str]  # see FileReport
    files: list[FileRecord]
    skipped: list[tuple[str, str]]
    notes: list[str]


class Scanner:
    def __init__(
        self,
        settings: Reading,
        progress: Progress = no_progress,
        names: Sequence[Name] = (),
        language: str = "",
        main_text: MainText | None = None,
        word_ids: Numbering | None = None,
    ) -> None:
        """`language` is for the files that are too short to show their own.

        `main_text` is given when these files are a test text or a held-out one.
        New words are added to `word_ids`.
        """
        self._main_text = main_text
        self._usual_language = language
        self._language = language  # of the file being read
        self._languages: Counter[str] = Counter()  # the words read in each
        self._used: set[str] = set()
        self._settings = settings
        self._word_ids = word_ids or Numbering({START: START_ID, END: END_ID, UNKNOWN: UNKNOWN_ID})
        self._names = names
        self._progress = progress
        self._text = Spool(np.uint8)
        self._tokens = Spool(np.int32)
        # A sentence is one part, unless it is too long for a batch. Each part has three numbers:
        # its size in bytes, its length in words, and 1 if the sentence goes on in the next part.
        self._parts = Spool(np.int32)
        # The name, group, cells and first part of each.
        self._documents: list[tuple[str, str, dict[str, str], int]] = []
        self._encoders: dict[tuple[str, str], Encoder] = {}
        self._modes: Counter[str] = Counter()  # the words read in each mode
        self._mode: str | None = None  # of the file being read
        self._batch: list[str] = []  # sentences still to be encoded, perhaps of several documents
        self._batch_size = 0
        self._files: list[FileRecord] = []
        self._skipped: list[tuple[str, str]] = []
        self._notes: list[str] = []
        self._expected_bytes = 1

    def scan(self, inputs: Sequence[Input]) -> Scan:
        sources = find_sources(inputs, self._skip)
        for source in sources:
            self._expected_bytes += source.size * _PACKING if source.depth else source.size
        size_on_disk = sum(source.size for source in sources)
        limits.check_size(names_of(inputs), size_on_disk, limits.TEXT_BYTES)
        for source in sources:
            self._read_or_skip(source, only_file=len(sources) == 1)
        if not self._files:
            reasons = [reason for _, reason in self._skipped[:5]]
            nothing = tr(
                "{file} holds no text to read. Choose another file or folder.",
                file=names_of(inputs),
            )
            raise StudioError("\n".join([nothing, *reasons]))
        return self._finish()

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
        self._skipped.append((name, str(error)))

    def _read_file(self, source: SourceFile) -> None:
        report = FileReport()
        before = len(self._tokens)
        main = self._main_text
        settings = main.settings_for(source, report.notes) if main else self._settings
        opened = open_source(source, settings, report)
        self._mode = opened.mode
        self._language = opened.language or self._usual_language
        for document in opened.documents:
            first_part = len(self._parts) // _NUMBERS_PER_PART + len(self._batch)
            self._documents.append((document.name, document.group, document.cells, first_part))
            layout, blocks = laid_out(document, self._settings, self._language)
            for sentences, unfinished in split_stream(source.name, blocks, layout, self._language):
                self._batch += sentences
                self._batch_size += sum(map(len, sentences))
                if unfinished or self._batch_size > _BATCH_CHARACTERS:
                    self._flush(unfinished)
                    limits.check_size(source.name, len(self._text), limits.TEXT_BYTES)
        self._flush(unfinished=False)
        if len(self._tokens) == before:
            raise StudioError(
                tr(
                    "{file} is empty: it has no words to read. Choose a file with text, or check the reading settings.",
                    file=source.name,
                )
            )
        found = report.decoding
        self._files.append(
            FileRecord(source.name, found.encoding, found.checksum, found.damaged, found.candidates)
        )
        if self._mode:
            self._modes[self._mode] += len(self._tokens) - before
        self._languages[self._language] += len(self._tokens) - before
        self._used |= report.used
        self._notes += report.notes
        self._add_notes(source.name, opened)

    def _add_notes(self, name: str, opened: Opened) -> None:
        notes = self._notes
        sample = opened.sample
        encoder = self._encoder()
        if opened.cuts:
            notes.append(tr("{file}: Project Gutenberg's notices were removed.", file=name))
        if encoder.tokenizer.found_links:
            notes.append(tr("Links and e-mail addresses were left out."))
        if encoder.overlong:
            notes.append(
                tr(
                    "{file}: tokens of over {limit} characters were read as unknown words.",
                    file=name,
                    limit=limits.TOKEN_CHARACTERS,
                )
            )
            encoder.overlong = 0
        hyphens = len(LINE_END_HYPHEN.findall(sample))
        if not self._settings.repair_scans and hyphens > max(2, sample.count("\n") / 50):
            notes.append(tr("Many lines end in a hyphen. “Repair scans” rejoins those words."))

    def _encoder(self) -> Encoder:
        rules = (self._mode or "words", self._language if has_own_words(self._language) else "")
        if rules not in self._encoders:
            compiled = self._expected_bytes > _WORTH_COMPILING and has_numba()
            tokenizer = Tokenizer(self._settings, *rules, [name.word for name in self._names])
            self._encoders[rules] = Encoder(tokenizer, self._word_ids, compiled=compiled)
        return self._encoders[rules]

    def _flush(self, unfinished: bool) -> None:
        """Encodes and stores the batch. If `unfinished`, its last sentence goes on in the next."""
        sentences = self._batch
        self._batch, self._batch_size = [], 0
        if sentences:
            originals = list(map(str.encode, sentences))
            sizes = list(map(len, originals))
            # Chinese may follow a long English preface. It shows as more bytes than characters.
            if not self._mode and sum(sizes) > 1.02 * sum(map(len, sentences)):
                self._mode = detect_mode("".join(sentences), self._settings)
            ids, lengths = self._encoder().encode(sentences)
            goes_on = np.zeros_like(lengths)
            goes_on[-1] = unfinished
            parts = np.column_stack([sizes, lengths, goes_on])
            self._parts.append(parts.ravel())
            self._tokens.append(ids)
            self._text.append(b"".join(originals))
        self._progress(min(len(self._text) / self._expected_bytes, 0.99))

    def _finish(self) -> Scan:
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
        return Scan(
            text=self._text.finish(),
            tokens=self._tokens.finish(),
            word_ids=self._word_ids,
            names=self._names,
            sentence_starts=np.r_[starts[firsts], starts[-1]],
            sentence_offsets=np.column_stack([offsets[firsts], offsets[stops]]),
            document_starts=np.searchsorted(firsts, document_bounds),
            document_offsets=offsets[document_bounds],
            document_names=list(names),
            document_groups=list(groups),
            document_columns={column: [row.get(column, "") for row in rows] for column in columns},
            mode=max(self._modes, key=self._modes.__getitem__, default="words"),
            language=max(
                filter(None, self._languages), key=self._languages.__getitem__, default=""
            ),
            missed_language="" in self._languages,
            used=self._used,
            files=self._files,
            skipped=self._skipped,
            notes=list(dict.fromkeys(self._notes)),  # each once, in order
        )


def names_of(inputs: Sequence[Input]) -> str:
    names = [given.name if isinstance(given, Pasted) else os.fspath(given) for given in inputs]
    return ", ".join(names[:3]) + (" …" if len(names) > 3 else "")
