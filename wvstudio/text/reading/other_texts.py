"""Settles how to open a test text, or a separate held-out one.

Its words are cut as the main text's were, but it is opened as what it is. What the user said about
the main text's files (their kind, header, columns and encoding) holds only for a file like them.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from pathlib import PurePath

from wvstudio.errors import StudioError
from wvstudio.i18n import join_list, tr, tr_noop
from wvstudio.settings import Reading
from wvstudio.text.corpus import FileRecord
from wvstudio.text.sources.decoding import Decoding, decode
from wvstudio.text.sources.files import SourceFile
from wvstudio.text.sources.formats.file import File
from wvstudio.text.sources.formats.tables import TEXT_COLUMN_NOTE, ColumnError

Cells = dict[str, str]  # of one row, by column

_SAMPLE_ROWS = 20  # on which two layouts are compared
_SAMPLE_CHARACTERS = 1 << 16  # on which two encodings are compared


@dataclass(frozen=True)
class MainText:
    """What another file is compared with."""

    settings: Reading
    files: Sequence[FileRecord]
    columns: dict[str, list[str]]  # the cells beside the text
    words: Iterable[str]
    chosen_encoding: str | None = None  # by the user, for the other file

    def open(self, source: SourceFile) -> File:
        """It has a note of what it takes over from the main text without being sure."""
        from wvstudio.text.sources.kinds import is_plain_text  # slow to import

        own = self.settings.but(
            encoding=self.chosen_encoding or self._encoding_for(source),
            kind="auto",
            header="auto",
            text_column=None,
            group_column=None,
        )
        file = File(source, own)
        suffixes = {each.lower() for main in self.files for each in PurePath(main.name).suffixes}
        if self.settings.kind == "text" and source.suffix in suffixes:
            if not is_plain_text(source, own):
                file.note(tr_noop("{file} was read as plain text, as the main text was."))
            return replace(file, settings=own.but(kind="text"))
        for kind in ("auto", "table") if self.settings.kind == "table" else ("auto",):
            if by_name := self._by_name(source, own.but(kind=kind)):
                return File(source, by_name)
            if by_layout := self._by_layout(source, own.but(kind=kind)):
                file.note(TEXT_COLUMN_NOTE, name=by_layout.text_column)
                return replace(file, settings=by_layout)
        return file

    def _by_name(self, source: SourceFile, own: Reading) -> Reading | None:
        """For a table that has the text column which the user named."""
        name = self.settings.text_column
        if not name or name.isdecimal():
            return None
        named = own.but(text_column=name)
        columns, _ = _table_start(source, named)
        return named if name.strip().casefold() in map(str.casefold, columns) else None

    def _by_layout(self, source: SourceFile, own: Reading) -> Reading | None:
        """For a table that has all the main text's other columns. Its text is in the one left."""
        if not self.columns:
            return None
        has_header = not all(map(str.isdecimal, self.columns))
        header = "yes" if has_header else "no"
        for trial in (own, own.but(header=header)) if self.settings.header == header else (own,):
            columns, _ = _table_start(source, trial)
            rest = [column for column in columns if column not in self.columns]
            number = self.settings.text_column or ""
            if len(rest) > 1 and number.isdecimal():  # the main text had columns that were empty
                rest = [
                    column for column in columns[int(number) - 1 : int(number)] if column in rest
                ]
            if len(rest) == 1 and self.columns.keys() <= set(columns):
                alike = trial.but(text_column=rest[0])
                if has_header or self._has_such_cells(_table_start(source, alike)[1]):
                    return alike
        return None

    def _has_such_cells(self, rows: list[Cells]) -> bool:
        """Without names, only their length tells a column of labels from one of sentences."""
        for column, cells in self.columns.items():
            most_words = max(len(cell.split()) for cell in cells)
            longer = [row for row in rows if len(row.get(column, "").split()) > most_words]
            if len(longer) > len(rows) / 2:
                return False
        return True

    def _encoding_for(self, source: SourceFile) -> str | None:
        """The main text's if that gives more of its letters than detection does, or else None."""
        if not self.settings.encoding:
            return None
        return max((None, self.settings.encoding), key=lambda each: self._known_share(source, each))

    def _known_share(self, source: SourceFile, encoding: str | None) -> float:
        """Of the letters beyond ASCII at the file's start. It is -1 if they cannot be decoded."""
        try:
            sample = next(decode(source, encoding, Decoding()), "")[:_SAMPLE_CHARACTERS]
        except StudioError:
            return -1
        non_ascii = [each for each in sample.lower() if not each.isascii()]
        return sum(each in self._letters for each in non_ascii) / max(len(non_ascii), 1)

    @cached_property
    def _letters(self) -> set[str]:
        return set("".join(self.words).lower())


def _table_start(source: SourceFile, settings: Reading) -> tuple[tuple[str, ...], list[Cells]]:
    """A table's columns, and its first cells beside the text. Any other file has neither."""
    from wvstudio.text.sources.kinds import documents_of  # slow to import

    file = File(source, settings)
    try:
        rows = [each.cells for each in islice(documents_of(file), _SAMPLE_ROWS)]
    except ColumnError as error:
        return error.columns, []
    except StudioError:  # if the file itself is at fault, reading it will say so
        return (), []
    return file.columns, rows


def no_text_column(file: str, error: ColumnError) -> StudioError:
    """No setting chooses the text column of another text."""
    return StudioError(
        tr(
            "{file} has more than one column that could be the text: {columns}. "
            "Name that column “text”, or save it in a file of its own.",
            file=file,
            columns=join_list(error.columns),
        )
    )
