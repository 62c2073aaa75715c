"""Finds the document of a stored quotation. Documents can be divided after it was stored."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from wvstudio.analysis.asking.concordance import Line
from wvstudio.text.corpus import Corpus
from wvstudio.text.documents.labels import document_label


@dataclass(frozen=True)
class LineLocator:
    corpus: Corpus
    binned_by: str | None  # a column of periods, whose number goes into the labels

    def located(self, line: Line) -> Line:
        if line.position is None:
            return self._by_label(line)
        document = int(self.corpus.document_of(self.corpus.sentence_at(np.array(line.position))))
        label = document_label(self.corpus, document, self.binned_by)
        return replace(line, id=document, document=label)

    @cached_property
    def _labels(self) -> list[str]:
        documents = range(len(self.corpus.document_names))
        return [document_label(self.corpus, number, self.binned_by) for number in documents]

    def _by_label(self, line: Line) -> Line:
        """Format 2 stored only a label: a name, or a row's first cells.

        Those cells may be names and e-mail addresses, so they are never shown.
        """
        found = [number for number, label in enumerate(self._labels) if label == line.document]
        may_show = bool(found) or not self.corpus.document_columns
        if not found:
            cells = set(line.document.split(" · "))
            rows = zip(*self.corpus.document_columns.values(), strict=True)
            found = [number for number, row in enumerate(rows) if cells.issubset(row)]
        if len(found) > 1:
            quoted = "".join((line.left + line.match + line.right).strip("…").split())
            found = [number for number in found if quoted in self._without_spaces(number)]
        if len(found) == 1:
            return replace(line, id=found[0], document=self._labels[found[0]])
        return line if may_show else replace(line, document="")

    def _without_spaces(self, document: int) -> str:
        offsets = self.corpus.document_offsets[document : document + 2]
        return "".join(self.corpus.original(*offsets).split())
