"""What stands beside a quotation. Most of a table's cells do not, since they may tell who wrote it."""

import numpy as np

from wvstudio.text.corpus import Corpus
from wvstudio.text.documents.column import GROUP
from wvstudio.text.documents.columns import columns_of, typed_columns
from wvstudio.text.sources.files import file_name


def row_label(corpus: Corpus, document: int) -> str:
    """Its file, and its row or chapter: “survey.csv:12”, “novel.txt §3”."""
    name = file_name(corpus.document_names[document])
    part = corpus.document_columns[corpus.part_column][document] if corpus.part_column else ""
    return f"{name} §{part}" if part else name


def document_label(corpus: Corpus, document: int, binned_by: str | None = None) -> str:
    """Such as “1861 · speeches.csv:73 · Republican”.

    Of a row's cells it has only the number that puts it in its period, and its chosen group.
    """
    number = ""
    if binned_by in corpus.document_columns and binned_by != corpus.part_column:
        column = typed_columns(corpus)[binned_by]
        code = column.codes[document]
        if code >= 0 and column.numbers is not None and np.isfinite(column.numbers[code]):
            number = f"{column.numbers[code]:.12g}"
    group = corpus.document_groups[document] if corpus.settings.group_column else ""
    return " · ".join(filter(None, [number, row_label(corpus, document), group]))


def chosen_columns(corpus: Corpus, by: str | None) -> dict[str, list[str]]:
    """Those that may stand beside a quotation: the groups that the text was read with, and `by`."""
    columns = columns_of(corpus)
    asked = (corpus.settings.group_column or GROUP).strip().casefold()
    of_groups = next((name for name in columns if name.casefold() == asked), GROUP)
    names = [of_groups] if corpus.groups else []
    return {name: columns[name] for name in [*names, by] if name in columns}
