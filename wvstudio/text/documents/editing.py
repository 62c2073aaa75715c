"""Applies a `DocumentEdit`."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from wvstudio.errors import StudioError
from wvstudio.i18n import tr
from wvstudio.text.corpus import Corpus
from wvstudio.text.document_edit import DocumentEdit
from wvstudio.text.documents import chapters
from wvstudio.text.documents.columns import find_column, typed_columns
from wvstudio.text.documents.conditions import column_for
from wvstudio.text.documents.name_columns import columns_from_names, suggest_pattern
from wvstudio.text.documents.selection import selected
from wvstudio.text.documents.side_table import columns_from_table
from wvstudio.text.sources.files import file_name, printable

AUTO = "auto"
Cells = dict[str, list[str]]


def edited(corpus: Corpus, edit: DocumentEdit) -> tuple[Corpus, list[str]]:
    """The corpus after it, and notes on the documents that got no value."""
    _check(edit)
    notes: list[str] = []
    added: list[str] = []
    corpus = _divided(_without(corpus, edit.drop_column), edit)
    if edit.name_columns is not None:
        edit = replace(edit, name_columns=_pattern(corpus, edit.name_columns))
        columns, notes = columns_from_names(corpus, edit.name_columns or "")
        earlier = {name for each in corpus.edits if each.name_columns for name in each.added}
        from_tables = {name for each in corpus.edits if each.columns_from for name in each.added}
        replaced = (earlier - from_tables).intersection(corpus.added_columns)
        corpus = _with(_without(corpus, sorted(replaced)), columns)
        added += columns
    if edit.columns_from is not None:
        columns, table_notes = columns_from_table(corpus, edit.columns_from, edit.join)
        corpus = _with(corpus, columns)
        edit = replace(edit, columns_from=file_name(printable(edit.columns_from)))
        notes += table_notes
        added += columns
    if edit.date_order:
        corpus = replace(corpus, date_order=edit.date_order)
    if edit.label is not None:
        columns = _labelled(corpus, edit.label, edit.where)
        corpus = _with(corpus, columns)
        added += columns
    return replace(corpus, edits=(*corpus.edits, replace(edit, added=tuple(added)))), notes


def _check(edit: DocumentEdit) -> None:
    if edit.chapters + (edit.slices is not None) + edit.whole_books > 1:
        raise StudioError(tr("Choose just one of chapters, slices and whole books."))
    if edit.join and edit.columns_from is None:
        raise StudioError(tr("A join needs a table to take columns from."), flag="--columns-from")


def _divided(corpus: Corpus, edit: DocumentEdit) -> Corpus:
    if edit.chapters:
        divided = chapters.split_chapters(corpus)
    elif edit.slices is not None:
        divided = chapters.split_slices(corpus, edit.slices)
    else:
        divided = chapters.undivided(corpus) if edit.whole_books else corpus
    if lost := [name for name in corpus.added_columns if name not in divided.added_columns]:
        raise StudioError(
            tr(
                "The column “{name}” differs between the parts of a book, so it would be lost. Remove it first.",
                name=lost[0],
            ),
            flag="--drop-column",
        )
    return divided


def _pattern(corpus: Corpus, given: str) -> str:
    if given == AUTO and not (given := suggest_pattern(corpus)):
        raise StudioError(
            tr(
                "The file names share no shape. Write a pattern for them, such as {example}.",
                example="{country}_{year}",
            ),
            flag="--name-columns",
        )
    return given


def _check_is_added(corpus: Corpus, name: str) -> None:
    if name not in corpus.added_columns:
        raise StudioError(
            tr(
                "The column “{name}” came with the text, and stays as it is. Use another name.",
                name=name,
            )
        )


def _without(corpus: Corpus, names: Sequence[str]) -> Corpus:
    dropped = [column_for(corpus, name).name for name in names]
    for name in dropped:
        _check_is_added(corpus, name)
    kept = {name: cells for name, cells in corpus.document_columns.items() if name not in dropped}
    return replace(corpus, document_columns=kept) if dropped else corpus


def _with(corpus: Corpus, columns: Cells) -> Corpus:
    cells = dict(corpus.document_columns)
    for name in columns:
        if taken := find_column(typed_columns(corpus), name):
            _check_is_added(corpus, taken.name)
            if taken.name != name:
                del cells[taken.name]
    return replace(corpus, document_columns=cells | columns)


def _labelled(corpus: Corpus, label: str, where: Sequence[str]) -> Cells:
    name, equals, value = (part.strip() for part in label.partition("="))
    if not (name and equals):
        raise StudioError(
            tr("A label needs a column and a value, as in bloc=West."), flag="--label"
        )
    column = find_column(typed_columns(corpus), name)
    before = column.cells if column else [""] * len(corpus.document_names)
    pairs = zip(selected(corpus, where).tolist(), before, strict=True)
    return {column.name if column else name: [value if new else old for new, old in pairs]}


def edited_like(corpus: Corpus, model: Corpus) -> Corpus:
    """With the division and the added columns of the same text under other settings."""
    if not model.edits:
        return corpus
    if corpus.division != model.division:
        corpus = chapters.divided_like(corpus, model)
    ids = {key: number for number, key in enumerate(_keys(model))}
    kept = [ids.get(key) for key in _keys(corpus)]
    columns = {
        name: ["" if number is None else model.document_columns[name][number] for number in kept]
        for name in model.added_columns
    }
    return replace(
        corpus,
        document_columns=columns | corpus.document_columns,
        date_order=model.date_order,
        edits=model.edits,
    )


def _keys(corpus: Corpus) -> list[tuple[str, str, int]]:
    """What tells a document, wherever its files have moved."""
    seen: Counter[tuple[str, str]] = Counter()
    keys = []
    for name, group in zip(corpus.document_names, corpus.document_groups, strict=True):
        key = (file_name(name), "" if corpus.settings.group_column else group)
        seen[key] += 1
        keys.append((*key, seen[key]))
    return keys
