"""A change to the table of documents, which leaves the words, and so the runs, as they are."""

from dataclasses import dataclass


@dataclass(frozen=True)
class DocumentEdit:
    """Each field but the last is a flag of `documents`. They take effect in this order."""

    drop_column: tuple[str, ...] = ()
    whole_books: bool = False  # undoes chapters or slices
    chapters: bool = False
    slices: int | None = None
    name_columns: str | None = None  # a pattern such as {country}_{year}, or "auto"
    columns_from: str | None = None  # a table; once it has been read, its name alone
    join: tuple[str, ...] = ()
    date_order: str | None = None
    label: str | None = None  # "bloc=West" gives that value to the documents that meet `where`
    where: tuple[str, ...] = ()
    added: tuple[str, ...] = ()  # the columns that it made

    def __bool__(self) -> bool:
        return self != DocumentEdit()
