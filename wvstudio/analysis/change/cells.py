"""The groups of one column, perhaps crossed with the values of a second: each country's decades."""

from dataclasses import dataclass, replace

import numpy as np

from wvstudio.errors import StudioError
from wvstudio.i18n import tr
from wvstudio.text.corpus import Corpus
from wvstudio.text.documents.grouping import Grouping, group_by
from wvstudio.text.documents.selection import Selection


@dataclass(frozen=True)
class Cells:
    """Those that have documents, series by series."""

    grouping: Grouping  # with a group for each cell
    groups: list[str]  # each cell's in the first column
    series: list[str]  # and in the second, or else empty
    order: list[str]  # all of the first column's groups
    split: str | None = None  # the second column

    @classmethod
    def of(cls, corpus: Corpus, first: Grouping, split: str | None = None) -> "Cells":
        if not split:
            return cls(first, first.names, [""] * len(first.names), first.names)
        second = group_by(corpus, Selection(where=first.selection.where, by=split))
        if second.column == first.column:
            raise StudioError(
                tr(
                    "The groups and the lines are both by “{column}”. Choose two different columns.",
                    column=first.column,
                )
            )
        is_in = (first.numbers >= 0) & (second.numbers >= 0)
        if not is_in.any():
            raise StudioError(
                tr("No selected document has a value in the column “{name}”.", name=second.column)
            )
        keys = second.numbers * len(first.names) + first.numbers
        used = np.unique(keys[is_in])
        series = [second.names[key // len(first.names)] for key in used]
        groups = [first.names[key % len(first.names)] for key in used]
        names = [f"{value} · {group}" for value, group in zip(series, groups, strict=True)]
        numbers = np.where(is_in, np.searchsorted(used, keys), -1)
        crossed = replace(first, names=names, numbers=numbers)
        return cls(crossed, groups, series, first.names, second.column)
