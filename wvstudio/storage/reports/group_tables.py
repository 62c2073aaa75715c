"""The tables of trends, changes, bias and evidence."""

import functools
import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from wvstudio.analysis.asking.concordance import line_at
from wvstudio.analysis.change.permutation import FEWEST_OCCURRENCES, FEWEST_UNITS
from wvstudio.analysis.research.kinds import BiasResult, ChangeResult, LinesResult, TrendResult
from wvstudio.charts import ResultTable, rounded, two_digits
from wvstudio.i18n import tr
from wvstudio.storage.reports.charts import trend_charts
from wvstudio.storage.reports.file_names import with_short_names
from wvstudio.storage.reports.older_labels import periods_of
from wvstudio.text import grouping
from wvstudio.text.corpus import Corpus
from wvstudio.text.words.tokenizer import UNSPACED


def about_blocks(are_blocks: bool) -> list[str]:
    told = tr(
        "The documents are few, so blocks of text stand in for them. The test then speaks of these documents only."
    )
    return [told] * are_blocks


def trend_table(result: TrendResult) -> ResultTable:
    trend = result.findings
    told = []
    if trend.evidenced:
        told.append(
            tr(
                "Distance is from {period}, less what chance gives. The 95% intervals are cautious: p is the test of a change.",
                period=trend.evidenced[0].group,
            )
        )
    if thin := [each.group for each in trend.periods if each.distance is None]:
        told.append(
            tr(
                "Too little evidence in {periods}: it takes {count} occurrences in {units} documents or blocks.",
                periods=", ".join(thin[:8]) + "…" * (len(thin) > 8),
                count=FEWEST_OCCURRENCES,
                units=FEWEST_UNITS,
            )
        )
    columns = [result.request.by or "", tr("Count"), tr("Distance"), "p", tr("Neighbours")]
    rows = [
        [
            each.group,
            each.count,
            rounded(each.distance),
            two_digits(each.p),
            tr("too little evidence") if each.distance is None else ", ".join(each.neighbours),
        ]
        for each in trend.periods
    ]
    title = tr("“{word}” by {column}", word=result.request.word, column=result.request.by)
    return ResultTable(title, " ".join(told + about_blocks(trend.are_blocks)), columns, rows)


def intervals_table(result: TrendResult) -> ResultTable:
    """The numbers behind its charts."""
    charts = trend_charts(result)
    columns = [result.request.by or ""]
    rows: list[list[object]] = [[group] for group in charts[0].groups]
    for chart in charts:
        for word, line in chart.lines.items():
            name = tr("Like “{word}”", word=word) if word else chart.title
            columns += [name, tr("{name}, low", name=name), tr("{name}, high", name=name)]
            for row, values in zip(rows, line, strict=True):
                row += ["" if math.isnan(value) else round(value, 3) for value in values]
    return ResultTable(tr("Intervals"), "", columns, rows)


def quotations_table(corpus: Corpus, result: TrendResult) -> ResultTable:
    rows = [
        [period.group, line.document, line.left + line.match + line.right]
        for period in periods_of(corpus, result)
        for line in period.lines
    ]
    about = tr("The sentences that best show each period's use.")
    return ResultTable(
        tr("Quotations"), about, [result.request.by or "", tr("Document"), tr("Sentence")], rows
    )


def change_table(result: ChangeResult) -> ResultTable:
    words = result.findings.words
    names = result.request.groups
    about = tr(
        "{flagged:,} of {tested:,} words differ, at a false discovery rate of 5%.",
        flagged=sum(each.flagged for each in words),
        tested=len(words),
    )
    answers = {True: tr("yes"), False: tr("no")}
    columns = [tr("Word"), tr("Distance"), tr("Noise"), "p", "q", tr("Flagged")]
    columns += [tr("Count in {group}", group=name) for name in names] or [
        tr("First count"),
        tr("Last count"),
        tr("From"),
        tr("To"),
    ]
    rows = [
        [
            each.word,
            rounded(each.distance),
            rounded(each.noise),
            two_digits(each.p),
            two_digits(each.q),
            answers[each.flagged],
            *each.counts,
            *(() if names else each.groups),
        ]
        for each in words
    ]
    title = " / ".join(names) or tr(
        "Words that changed most, by {column}", column=result.request.by
    )
    return ResultTable(
        title, " ".join([about, *about_blocks(result.findings.are_blocks)]), columns, rows
    )


def bias_table(result: BiasResult) -> ResultTable:
    bias = result.findings
    told = [
        tr(
            "The effect is {effect:.2f}, with p = {p:.2g}. Above 0, X leans to A and Y to B.",
            effect=bias.effect,
            p=bias.p,
        )
    ]
    if bias.low is not None:
        told.append(
            tr(
                "On resampled text, its 95% interval is {low:.2f} to {high:.2f}.",
                low=bias.low,
                high=bias.high,
            )
        )
    else:
        told.append(
            tr(
                "p speaks of these word lists only. Repeats show how much the effect owes to this very text."
            )
        )
    if bias.missing:
        told.append(
            tr("Left out, since they have no vector: {words}.", words=", ".join(bias.missing))
        )
    columns = [tr("Word"), tr("List"), tr("Nearer to A than B"), tr("Part of the effect")]
    rows = [
        [each.word, each.side.upper(), rounded(each.association), rounded(each.part)]
        for each in bias.words
    ]
    return ResultTable(tr("Bias"), " ".join(told), columns, rows)


def bias_by_group_table(result: BiasResult) -> ResultTable:
    columns = [
        result.request.by or "",
        tr("Effect"),
        tr("Low"),
        tr("High"),
        "p",
        tr("Too rare there"),
    ]
    rows = [
        [
            each.group,
            *(rounded(value, 2) for value in (each.effect, each.low, each.high)),
            two_digits(each.p),
            ", ".join(each.missing),
        ]
        for each in result.findings.groups
    ]
    about = tr(
        "The 95% intervals come from resampling each group's documents, or blocks of text if documents are few. A group needs two words of X and of Y."
    )
    return ResultTable(tr("Bias by {column}", column=result.request.by), about, columns, rows)


class HitRows(Sequence[Sequence[object]]):
    """Made on demand, since a common word has a million."""

    def __init__(self, corpus: Corpus, result: LinesResult) -> None:
        self._corpus = corpus
        self._hits = result.findings
        self._documents = result.findings.documents(corpus)
        self.cells = grouping.chosen_columns(corpus, result.request.by)
        self._names = with_short_names(corpus).document_names
        self._groups = _groups_of(corpus, result)
        self._row = functools.lru_cache(200)(self._row_at)  # a table asks for each cell in turn

    def __len__(self) -> int:
        return len(self._documents)

    def record(self, place: int) -> dict[str, Any]:
        document = self._documents[place]
        line = line_at(self._corpus, int(self._hits.places[place]), self._hits.length)
        return {
            "document": line.document,
            "group": self._groups[document],
            "left": line.left,
            "match": line.match,
            "right": line.right,
            "source": self._names[document],
            "columns": {name: values[document] for name, values in self.cells.items()},
        }

    def __getitem__(self, place: Any) -> Any:
        if isinstance(place, slice):
            return [self[each] for each in range(len(self))[place]]
        return self._row(place)

    def _row_at(self, place: int) -> list[str]:
        record = self.record(place)
        label = grouping.row_label(self._corpus, self._documents[place])
        return [
            record["left"],
            record["match"],
            record["right"],
            *record["columns"].values(),
            label,
        ]


def _groups_of(corpus: Corpus, result: LinesResult) -> list[str]:
    """Each document's, by the request's column; without one, those that the text was read with."""
    request = result.request
    if request.by is None:
        return corpus.document_groups
    if found := request.groups and grouping.find_groups(
        corpus, list(request.groups), request.by, request.width
    ):
        return [request.groups[number] for number in np.argmax(found[1], axis=0)]
    groups = grouping.group_by(corpus, request.by, request.width)
    return [groups.name_of(document) for document in range(len(groups.numbers))]


def _inside_longer_words(corpus: Corpus, phrase: str) -> int:
    """Where a script has no spaces, the cut into words can hide a real use."""
    word = phrase.strip()
    if not UNSPACED.match(word):
        return 0
    counts = zip(corpus.vocabulary.words, corpus.vocabulary.text_counts.tolist(), strict=True)
    return sum(count for longer, count in counts if word in longer and word != longer)


def lines_table(corpus: Corpus, result: LinesResult) -> ResultTable:
    rows = HitRows(corpus, result)
    about = tr(
        "Hits: {hits:,}. Documents with any: {documents:,}.",
        hits=len(rows),
        documents=len(np.unique(result.findings.documents(corpus))),
    )
    if hidden := _inside_longer_words(corpus, result.request.phrase):
        about += " " + tr(
            "In the whole text it is inside longer words {count:,} more times: look for *{word}*.",
            count=hidden,
            word=result.request.phrase.strip(),
        )
    columns = [tr("Before"), tr("Match"), tr("After"), *rows.cells, tr("Document")]
    return ResultTable(
        " · ".join([f"“{result.request.phrase}”", *result.request.groups]), about, columns, rows
    )
