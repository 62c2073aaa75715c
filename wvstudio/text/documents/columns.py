"""A corpus's columns by name: which it has, which is the usual one, and which may name people."""

import itertools
import os
import re
import weakref
from collections.abc import Collection, Iterable

from wvstudio.errors import StudioError
from wvstudio.i18n import join_list, tr
from wvstudio.text.corpus import Corpus
from wvstudio.text.documents.column import FILE, FOLDER, GROUP, MOST_LISTED, Column
from wvstudio.text.documents.dates import TIME_NAME
from wvstudio.text.documents.numbers import ELAPSED

_PERSONAL_NAME = re.compile(
    r"birth|born|\bdob\b|(\b|_)(id|pin)\b|zip|code|phone|出生|生日|号", re.IGNORECASE
)

_tables: "weakref.WeakKeyDictionary[Corpus, dict[str, Column]]" = weakref.WeakKeyDictionary()
_columns: "weakref.WeakValueDictionary[object, Column]" = weakref.WeakValueDictionary()


def typed_columns(corpus: Corpus) -> dict[str, Column]:
    """By name. Groups, folders and files count as columns."""
    if corpus not in _tables:
        _tables[corpus] = {
            name: _column(name, cells, corpus.language, corpus.date_order)
            for name, cells in _find_columns(corpus).items()
        }
    return _tables[corpus]


def _column(name: str, cells: list[str], language: str, date_order: str) -> Column:
    """An edit leaves most lists of cells as they are, so what is known of those is kept."""
    key = (name, id(cells), language, date_order)
    return _columns.setdefault(key, Column(name, cells, language, date_order))


def columns_of(corpus: Corpus) -> dict[str, list[str]]:
    """A cell for each document, by column."""
    return {name: column.cells for name, column in typed_columns(corpus).items()}


def _find_columns(corpus: Corpus) -> dict[str, list[str]]:
    found = {GROUP: corpus.document_groups} if corpus.groups else {}
    found |= corpus.document_columns
    paths = list(map(without_row, corpus.document_names))
    home = os.path.expanduser("~").replace("\\", "/") + "/"  # whose name must not become a group's
    for name, part in ((FOLDER, os.path.dirname), (FILE, os.path.basename)):
        of_paths = {}
        for path in set(paths):
            plain = path.replace("\\", "/")
            plain = "~/" + plain.removeprefix(home) if plain.startswith(home) else plain
            of_paths[path] = os.path.basename(part(plain))
        if len(set(of_paths.values())) > 1:
            cells = [of_paths[path] for path in paths]
            if cells not in found.values():
                found.setdefault(name, cells)
    return found


def without_row(name: str) -> str:
    """The file of a document such as survey.csv:12."""
    path, colon, row = name.rpartition(":")
    return path if colon and row.isdigit() else name


def find_name(names: Collection[str], name: str) -> str | None:
    """Capitals matter only where two names differ in nothing else."""
    alike = (each for each in names if each.casefold() == name.strip().casefold())
    return name if name in names else next(alike, None)


def free_name(name: str, taken: Collection[str]) -> str:
    """“title”, or else “title 2” and so on."""
    names = itertools.chain([name], (f"{name} {number}" for number in itertools.count(2)))
    return next(each for each in names if find_name(taken, each) is None)


def find_column(columns: dict[str, Column], name: str) -> Column | None:
    found = find_name(columns, name)
    return None if found is None else columns[found]


def no_such_column(columns: Iterable[str], name: str, *, flag: str = "") -> StudioError:
    return StudioError(
        tr(
            "The documents have no column “{name}”. They have: {columns}.",
            name=name,
            columns=join_list(columns),
        ),
        flag=flag,
    )


def grouping_column(corpus: Corpus, by: str | None) -> Column:
    """The one that is named, or else the usual one."""
    columns = typed_columns(corpus)
    if not columns:
        raise StudioError(
            tr(
                "This text is one document, so it has no groups. Divide it into chapters or slices, or open a table or a folder of files."
            )
        )
    by = by or usual_column(corpus)
    if not by:
        raise StudioError(
            tr(
                "Choose the column that groups the documents. They have: {columns}.",
                columns=join_list(columns),
            ),
            flag="--by",
        )
    if column := find_column(columns, by):
        return column
    raise no_such_column(columns, by)


def _has_dates(column: Column) -> bool:
    """Of writing, and not of birth. User names and ids can look like years too."""
    if _PERSONAL_NAME.search(column.name):
        return False
    first = column.values[:5]
    if TIME_NAME.search(column.name) and any(map(ELAPSED.fullmatch, first)):
        return True
    if column.has_years and (TIME_NAME.search(column.name) or column.type == "number"):
        return True
    # Under an unknown name, ten digits may as well be a telephone number.
    is_trusted = TIME_NAME.search(column.name) or not all(
        len(each) > 8 and each.isdigit() for each in first
    )
    return bool(is_trusted and column.readings)


def may_identify(corpus: Corpus, name: str) -> bool:
    """Any of a table's columns may tell who wrote a row, unless it holds dates or a book's parts."""
    is_of_table = name in corpus.document_columns and name != corpus.part_column
    return is_of_table and not _has_dates(typed_columns(corpus)[name])


def usual_column(corpus: Corpus) -> str:
    """The groups that the text was read with, or else its dates, folders or files; "" if none."""
    if corpus.groups:
        return GROUP
    columns = typed_columns(corpus)
    safe = [name for name in columns if not may_identify(corpus, name)]
    dated = [name for name in safe if _has_dates(columns[name]) or columns[name].has_years]
    named = [name for name in dated if TIME_NAME.search(name)]
    if not named and sum(name in corpus.document_columns for name in dated) > 1:
        return ""  # one of them may be a date of birth, under a name in any language
    return next(iter([*named, *dated, *safe]), "")


def known_values(corpus: Corpus, by: str | None = None) -> str:
    """For a message about a value that is not there. It does not list respondents."""
    columns = [grouping_column(corpus, by)] if by else typed_columns(corpus).values()
    parts = []
    for column in columns:
        has_few = len(column.values) <= min(MOST_LISTED, len(column.cells) / 2)
        is_listed = by or has_few or not may_identify(corpus, column.name)
        parts.append(f"{column.name}: {column.listed()}" if is_listed else column.name)
    return "; ".join(parts) or tr("none")
