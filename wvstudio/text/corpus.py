"""A text, read: its words as integers, with the way back to the original lines."""

import os
import re
from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial

import numpy as np

from wvstudio.common import Array
from wvstudio.errors import StudioError
from wvstudio.i18n import join_list, tr
from wvstudio.settings import Reading
from wvstudio.text.document_edit import DocumentEdit
from wvstudio.text.passages import Passages
from wvstudio.text.subset import Subset
from wvstudio.text.vocabulary import Vocabulary
from wvstudio.text.words.chinese import cut_by_vocabulary
from wvstudio.text.words.chinese_names import Name
from wvstudio.text.words.phrases import join_in_sentence
from wvstudio.text.words.tokenizer import UNSPACED, Tokenizer
from wvstudio.text.written import WrittenText

CHAPTERS, SLICES = "chapters", "slices"
# The columns that a division adds. The first counts the parts of each book.
DIVISION_COLUMNS = {CHAPTERS: ("chapter", "title"), SLICES: ("slice",)}


@dataclass(frozen=True)
class FileRecord:
    name: str
    encoding: str
    checksum: str  # SHA-256 of the content, without gzip, bzip2 or xz
    damaged: int = 0
    candidates: tuple[str, ...] = ()
    contents: tuple[str, ...] = ()  # each listed chapter's title, a line end, and its first words


@dataclass(frozen=True)
class Origin:
    """Where a corpus came from, and what reading it found."""

    title: str
    paths: tuple[str, ...]  # absolute, or from `folder`; empty for pasted text and samples
    files: tuple[FileRecord, ...]
    skipped: tuple[tuple[str, str], ...]  # each file's name and the reason
    notes: tuple[str, ...]
    folder: str  # what relative paths started from; empty if that was not recorded

    def locate(self, path: str) -> str:
        """One of its paths, as it can be reached from the present working folder."""
        return path if self.folder == os.getcwd() else os.path.join(self.folder, path)


@dataclass(frozen=True, eq=False)
class Corpus:
    identity: str  # equal for corpora with the same words and split; their documents may differ
    origin: Origin
    settings: Reading
    mode: str  # the tokeniser that questions go through
    min_count: int
    phrases: frozenset[tuple[str, str]]
    names: tuple[Name, ...]  # the Chinese names that it was cut around
    vocabulary: Vocabulary
    text: Array  # UTF-8
    tokens: Array  # the text's words, then those of a separate held-out text
    sentence_starts: Array  # in `tokens`, with the end of the last
    sentence_offsets: Array  # in `text`: a begin and an end for each
    document_starts: Array  # in sentences, with the end of the last
    document_offsets: Array  # in `text`, with the end of the last
    document_names: list[str]
    document_groups: list[str]
    training: Passages
    heldout: Passages
    document_columns: dict[str, list[str]] = field(default_factory=dict)  # a table's other cells
    language: str = ""  # of most of its words; empty if that is not known
    division: str = ""  # "chapters" or "slices", if its books have been divided into documents
    date_order: str = ""  # the user's answer, for dates such as 03/04/2023
    # What made its table of documents from the one that it was read with.
    edits: tuple[DocumentEdit, ...] = ()
    # A checksum of each state of that table, if it has had several.
    table_history: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        written = WrittenText(
            self.vocabulary.word,
            self.tokens,
            self.text,
            self.sentence_starts,
            self.sentence_offsets,
            self.make_tokenizer,
        )
        object.__setattr__(self, "heldout", replace(self.heldout, written=written))

    @property
    def word_count(self) -> int:
        return int(self.sentence_starts[-1])

    @property
    def sentence_count(self) -> int:
        return len(self.sentence_starts) - 1

    @property
    def type_count(self) -> int:
        return int(np.count_nonzero(self.vocabulary.text_counts))

    @cached_property
    def sentences(self) -> Passages:
        return Passages(
            self.tokens, self.sentence_starts[:-1], self.sentence_starts[1:], self.vocabulary.size
        )

    @cached_property
    def groups(self) -> list[str]:
        return sorted(set(self.document_groups) - {""})

    @cached_property
    def division_columns(self) -> list[str]:
        """Those that its division added. One is “title 2” if the user had a “title” already."""
        ever_added = {name for edit in self.edits for name in edit.added}
        found = []
        for usual in DIVISION_COLUMNS.get(self.division, ()):
            alike = [n for n in self.document_columns if re.fullmatch(rf"{usual}( \d+)?", n)]
            found += ([name for name in alike if name not in ever_added] or alike)[-1:]
        return found

    @property
    def part_column(self) -> str | None:
        """The one that numbers each book's chapters or slices."""
        return next(iter(self.division_columns), None)

    @property
    def added_columns(self) -> list[str]:
        """Those that the user made, and so may change."""
        added = {name for edit in self.edits for name in edit.added} - {*self.division_columns}
        return [name for name in self.document_columns if name in added]

    @property
    def make_tokenizer(self) -> Callable[[], Tokenizer]:
        """It does not keep the corpus alive."""
        known = self.vocabulary.words if self.settings.dictionary else []
        return partial(_tokenizer, self.settings, self.mode, self.language, self.names, known)

    @cached_property
    def tokenizer(self) -> Tokenizer:
        return self.make_tokenizer()

    def words_of(self, text: str) -> list[str]:
        """The words of a question, read as the text was."""
        words = self.tokenizer.tokens(text)
        if self.mode in ("words", "whitespace"):
            # The text came segmented, but nobody types Chinese with spaces.
            words = [part for word in words for part in _unglued(word, self.vocabulary.ids)]
        return join_in_sentence(words, self.phrases)

    def spelling(self, word: str) -> str:
        """One typed word as the vocabulary spells it."""
        word = word.strip()
        if word in self.vocabulary.ids:
            return word
        plain = self.tokenizer.normalise(word)
        words = self.words_of(word)
        return words[0] if len(words) == 1 and plain not in self.vocabulary.ids else plain

    def sentence_at(self, indices: Array) -> Array:
        return np.searchsorted(self.sentence_starts, indices, side="right") - 1

    def document_of(self, sentences: Array) -> Array:
        return np.searchsorted(self.document_starts, sentences, side="right") - 1

    def original(self, begin: int, end: int) -> str:
        return self.text[begin:end].tobytes().decode("utf-8", "replace")

    def within(self, passages: Passages, subset: Subset) -> Passages:
        if not subset:
            return passages
        chosen = np.ones(self.sentence_count, bool)
        if subset.where:
            chosen = subset.chosen(self.sentence_count)
        if subset.groups:
            in_groups = [group in subset.groups for group in self.document_groups]
            chosen &= np.repeat(in_groups, np.diff(self.document_starts))
        return passages.select(chosen[self.sentence_at(passages.begins)])

    def heldout_in(self, subset: Subset) -> Passages:
        """What a run on it is checked on. A separate held-out text has no documents to choose."""
        is_separate = isinstance(self.settings.heldout, str)
        return self.heldout if is_separate else self.within(self.heldout, subset)

    def training_in(self, subset: Subset) -> Passages:
        for group in subset.groups:
            if group not in self.groups:
                raise StudioError(
                    tr(
                        "There is no group “{name}”. Groups come from subfolders or from a "
                        "table's group column; this text has: {groups}.",
                        name=group,
                        groups=join_list(self.groups[:20]) or tr("none"),
                    )
                )
        return self.within(self.training, subset)


def _tokenizer(
    settings: Reading, mode: str, language: str, names: Sequence[Name], known: Sequence[str]
) -> Tokenizer:
    return Tokenizer(settings, mode, language, [name.word for name in names], set(known))


def _unglued(word: str, known: Container[str]) -> list[str]:
    return cut_by_vocabulary(word, known) if word not in known and UNSPACED.match(word) else [word]
