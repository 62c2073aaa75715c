"""Changes the table of documents, and exports it."""

import itertools
import os
from collections.abc import Mapping
from dataclasses import fields, replace
from typing import Any

from wvstudio.actions.exporting import check_target
from wvstudio.arguments import whole_number, wrong_value
from wvstudio.errors import StudioError
from wvstudio.i18n import join_list, tr
from wvstudio.storage.project.documents import documents_checksum
from wvstudio.storage.spreadsheets import save_table
from wvstudio.text.corpus import Corpus
from wvstudio.text.document_edit import DocumentEdit
from wvstudio.text.documents.columns import typed_columns
from wvstudio.text.documents.dates import DATE_ORDERS
from wvstudio.text.documents.editing import edited
from wvstudio.text.documents.table import DocumentTable
from wvstudio.training.contents import ProjectContents

# What can be asked for as a text is read, by a flag or a keyword.
AT_READING = ("name_columns", "columns_from", "join", "chapters", "slices", "date_order")
MOST_SLICES = 100_000


def edit_from(given: Mapping[str, Any]) -> DocumentEdit:
    """From a command's arguments or a method's keywords, among which it finds its own."""
    values: dict[str, Any] = {}
    for field in fields(DocumentEdit):
        value = given.get(field.name)
        if value is None:
            continue
        if field.default == ():
            value = tuple(map(str, [value] if isinstance(value, str) else value))
        elif field.name == "slices":
            value = whole_number("slices", value, 2, MOST_SLICES)
        elif field.default is False:
            value = bool(value)
        else:
            value = os.fspath(value) if isinstance(value, os.PathLike) else str(value)
        values[field.name] = value
    edit = DocumentEdit(**values)
    if edit.date_order not in (None, *DATE_ORDERS):
        allowed = tr("one of: {choices}", choices=join_list(DATE_ORDERS))
        raise wrong_value("date_order", edit.date_order, allowed)
    return edit if edit.label is not None else replace(edit, where=())


def edit_documents(corpus: Corpus, edit: DocumentEdit) -> tuple[Corpus, list[str]]:
    """The changed corpus, and notes on the documents that got no value."""
    if not edit:
        return corpus, []
    changed, notes = edited(corpus, edit)
    return as_next(changed, corpus), notes


def as_next(corpus: Corpus, before: Corpus) -> Corpus:
    """Records that its table follows that one, so that saving knows which is the later."""
    history = before.table_history or (documents_checksum(before),)
    return replace(corpus, table_history=(*history, documents_checksum(corpus)))


def as_restored(earlier: Corpus, present: Corpus) -> Corpus:
    """An earlier table as the next one. Its checksum is in the history, and slow to make again."""
    checksum = earlier.table_history[-1] if earlier.table_history else present.table_history[0]
    return replace(earlier, table_history=(*present.table_history, checksum))


def change_documents(contents: ProjectContents, corpus: Corpus) -> list[str]:
    """Puts an edited corpus in a project. Returns a note on the results that this outdates."""
    sound = [each.name for each in contents.results if not contents.has_other_documents(each)]
    contents.take_documents(corpus)
    names = [name for name in sound if contents.has_other_documents(contents.result(name))]
    return [tr("These results are now out of date: {names}.", names=join_list(names))] * bool(names)


def date_doubts(corpus: Corpus) -> list[str]:
    return [column.doubt() for column in typed_columns(corpus).values() if column.is_ambiguous]


def document_text(corpus: Corpus, document: int) -> str:
    last = len(corpus.document_names) - 1
    if not 0 <= document <= last:
        raise StudioError(
            tr("There is no document {id}. Their ids go from 0 to {last}.", id=document, last=last)
        )
    return corpus.original(*corpus.document_offsets[document : document + 2])


def export_table(
    contents: ProjectContents,
    table: DocumentTable,
    path: str | os.PathLike[str],
    *,
    force: bool = False,
) -> None:
    check_target(contents, path, force=force)
    save_table(path, itertools.chain([table.header], map(table.row, range(len(table)))))
