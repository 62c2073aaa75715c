"""Keeps cells that the user did not choose out of sight, where a project of format 2 stored them.

Such a project labels a trend's quotations by their rows' first cells, and its note of joined
groups quotes any column. Those cells may be names and e-mail addresses.
"""

import re
from collections.abc import Sequence
from dataclasses import replace

from wvstudio.analysis.asking.concordance import Line
from wvstudio.analysis.change.trend import Period
from wvstudio.analysis.research.kinds import TrendResult
from wvstudio.text.corpus import Corpus
from wvstudio.text.grouping import document_label, may_identify
from wvstudio.training.results import AnyResult

_JOINED = re.compile("“.*?” → “(.*?)”")


def periods_of(corpus: Corpus, result: TrendResult) -> list[Period]:
    """With each quotation under its document's label, or under none if that cannot be found."""
    periods = result.findings.periods
    if not corpus.document_columns:
        return periods
    binned_by = result.request.by if result.request.width else None
    documents = range(len(corpus.document_names))
    labels = [document_label(corpus, number, binned_by) for number in documents]
    allowed = set(labels)

    def relabelled(line: Line) -> Line:
        if line.document in allowed:
            return line
        document = _document_of(corpus, line)
        return replace(line, document="" if document is None else labels[document])

    return [replace(each, lines=list(map(relabelled, each.lines))) for each in periods]


def _document_of(corpus: Corpus, line: Line) -> int | None:
    cells = set(line.document.split(" · "))
    rows = zip(*corpus.document_columns.values(), strict=True)
    found = [number for number, row in enumerate(rows) if cells.issubset(row)]
    if len(found) > 1:
        quoted = "".join((line.left + line.match + line.right).strip("…").split())
        found = [number for number in found if quoted in _without_spaces(corpus, number)]
    return found[0] if found else None


def _without_spaces(corpus: Corpus, document: int) -> str:
    return "".join(corpus.original(*corpus.document_places[document : document + 2]).split())


def reported_notes(corpus: Corpus, notes: Sequence[str]) -> list[str]:
    groups = set(corpus.groups)
    return [note for note in notes if groups.issuperset(_JOINED.findall(note))]


def as_reported(corpus: Corpus, result: AnyResult) -> AnyResult:
    """Its window grouped lines by a table's first column, even when no group was chosen."""
    if result.kind != "lines" or result.request.groups:
        return result
    first = next(iter(corpus.document_columns), "")
    if result.request.by == first and may_identify(corpus, first):
        return replace(result, request=replace(result.request, by=None, width=None))
    return result
