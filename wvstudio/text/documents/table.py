"""The documents as rows, to show and to export."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from wvstudio.common import Array
from wvstudio.i18n import join_sentences, tr
from wvstudio.text.corpus import Corpus
from wvstudio.text.documents.column import FILE, Column
from wvstudio.text.documents.columns import typed_columns
from wvstudio.text.documents.conditions import column_for, meeting, word_counts
from wvstudio.text.documents.copies import copies_among, copy_of
from wvstudio.text.documents.labels import row_label

OWN_COLUMNS = ("id", "document", "words", "copy_of")  # the others follow them


@dataclass(frozen=True, eq=False)
class DocumentTable:
    corpus: Corpus
    ids: Array  # of the documents that it shows, in their order
    measures: Mapping[str, Array] = field(default_factory=dict)  # each has a number for every id

    @classmethod
    def of(
        cls,
        corpus: Corpus,
        where: Sequence[str] = (),
        sort: str = "",
        *,
        descending: bool = False,
        measures: Mapping[str, Array] | None = None,
    ) -> "DocumentTable":
        measures = measures or {}
        ids = np.flatnonzero(meeting(corpus, where))
        if sort in measures:
            keys, is_empty = measures[sort], np.isnan(measures[sort])
        else:
            keys, is_empty = _sort_keys(corpus, sort, [*OWN_COLUMNS, *measures])
        keys = -keys if descending else keys
        return cls(corpus, ids[np.lexsort((keys[ids], is_empty[ids]))], measures)

    def __len__(self) -> int:
        return len(self.ids)

    @cached_property
    def columns(self) -> dict[str, Column]:
        return typed_columns(self.corpus)

    @property
    def own_columns(self) -> list[str]:
        return [*OWN_COLUMNS, *self.measures]

    @cached_property
    def _words(self) -> Array:
        return word_counts(self.corpus)

    def record(self, index: int) -> dict[str, Any]:
        document = int(self.ids[index])
        original = int(copy_of(self.corpus)[document])
        return {
            "id": document,
            "document": row_label(self.corpus, document),
            "words": int(self._words[document]),
            "columns": {name: column.value(document) for name, column in self.columns.items()},
            "copy_of": original if original >= 0 else None,
        } | {
            name: None if np.isnan(values[document]) else values[document].item()
            for name, values in self.measures.items()
        }

    @cached_property
    def shown_columns(self) -> list[str]:
        """The file's name is left out, since it stands in the document's."""
        return [
            name for name in self.columns if name != FILE or FILE in self.corpus.document_columns
        ]

    @property
    def header(self) -> list[str]:
        """A column of the user's that has one of the first names gets a number."""
        own = self.own_columns
        return [*own, *(f"{name} 2" if name in own else name for name in self.shown_columns)]

    def row(self, index: int) -> list[object]:
        record = self.record(index)
        cells = [
            *map(record.get, self.own_columns),
            *map(record["columns"].get, self.shown_columns),
        ]
        return ["" if cell is None else cell for cell in cells]

    def summary(self) -> str:
        counts = tr(
            "{count:,} of {total:,} documents, with {words:,} words.",
            count=len(self),
            total=len(self.corpus.document_names),
            words=int(self._words[self.ids].sum()),
        )
        copies = len(copies_among(self.corpus, self.ids))
        return join_sentences(
            counts, *[tr("Copies or near copies: {count:,}.", count=copies)] * bool(copies)
        )


def _sort_keys(corpus: Corpus, name: str, own: Sequence[str]) -> tuple[Array, Array]:
    """A whole number for each document, and whether its cell is empty, since those go last."""
    count = len(corpus.document_names)
    none_empty = np.zeros(count, bool)
    if name in ("", "id"):
        return np.arange(count), none_empty
    if name == "words":
        return word_counts(corpus), none_empty
    if name == "copy_of":
        return copy_of(corpus), copy_of(corpus) < 0
    if name == "document":
        files = typed_columns(corpus).get(FILE)
        return files.ranks * count + np.arange(count) if files else np.arange(count), none_empty
    is_renamed = name.endswith(" 2") and name[:-2] in own
    column = column_for(corpus, name[:-2] if is_renamed else name)
    return column.ranks, column.is_missing
