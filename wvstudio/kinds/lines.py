"""A concordance: every hit of a word, a phrase, a wildcard or a list."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from wvstudio.analysis.asking import hits
from wvstudio.analysis.asking.concordance import CHARACTERS_AROUND, Line, line_at
from wvstudio.analysis.asking.hits import SORTS, Hits, LinesRequest
from wvstudio.charts import LazyRows, ResultTable
from wvstudio.common import distinct
from wvstudio.errors import StudioError
from wvstudio.i18n import join_sentences, tr, tr_noop
from wvstudio.kinds import groups
from wvstudio.kinds.command import Argument, Command
from wvstudio.kinds.job import Job
from wvstudio.kinds.kind import Kind
from wvstudio.models.weights import all_within
from wvstudio.storage.file_names import with_short_names
from wvstudio.text.corpus import Corpus
from wvstudio.text.documents import grouping
from wvstudio.text.documents.columns import may_identify
from wvstudio.text.documents.labels import chosen_columns, row_label
from wvstudio.text.documents.selection import selected
from wvstudio.text.words.tokenizer import UNSPACED
from wvstudio.training.contents import ProjectContents
from wvstudio.training.results import ResultRecord

LinesResult = ResultRecord[LinesRequest, Hits]


def find(job: Job, request: LinesRequest) -> LinesResult:
    corpus = job.project.corpus
    found = hits.find_hits(corpus, request.phrase, job.project.word_lists)
    chosen = selected(corpus, request.where)
    if request.groups:
        column, members = groups.members(corpus, request.groups, request)
        chosen = np.any(members, axis=0)
        request = replace(request, by=column)
    elif request.by is not None or request.has_periods:
        request = replace(request, by=grouping.group_by(corpus, request).column)
    if not chosen.all():
        found = found.select(chosen[found.documents(corpus)])
    name = " ".join(request.phrase.split())[:100]
    return ResultRecord(name, "lines", request, hits.sorted_hits(corpus, found, request.sort), ())


def are_in_text(corpus: Corpus, found: Hits) -> bool:
    starts = found.places
    ends = starts if found.ends is None else found.ends
    are_positions = all(each.ndim == 1 and each.dtype.kind == "i" for each in (starts, ends))
    return (
        are_positions
        and len(starts) == len(ends)
        and 0 < found.length < 2**31
        and all_within(starts, 0, corpus.word_count)
        and all_within(found.lengths, 1, corpus.word_count)
        and all_within(starts + found.lengths, 0, corpus.word_count)
    )


def _groups_of(corpus: Corpus, result: LinesResult) -> list[str]:
    """Each document's, by the request's column; without one, those that the text was read with."""
    request = result.request
    if request.by is None:
        return corpus.document_groups
    try:
        if found := request.groups and grouping.find_groups(corpus, request.groups, request):
            return [request.groups[number] for number in np.argmax(found[1], axis=0)]
        grouped = grouping.group_by(corpus, request)
    except StudioError:  # the columns have changed since
        return corpus.document_groups
    return [grouped.name_of(document) for document in range(len(grouped.numbers))]


def _line(corpus: Corpus, result: LinesResult, index: int, around: int = CHARACTERS_AROUND) -> Line:
    hit = result.findings.select(slice(index, index + 1))
    return line_at(corpus, int(hit.places[0]), int(hit.lengths[0]), around)


def _value(contents: ProjectContents, result: LinesResult) -> Sequence[dict[str, Any]]:
    corpus = contents.require_corpus()
    documents = result.findings.documents(corpus)
    cells = chosen_columns(corpus, result.request.by)
    sources = with_short_names(corpus).document_names
    group_names = _groups_of(corpus, result)

    def record(index: int) -> dict[str, Any]:
        document = documents[index]
        line = _line(corpus, result, index)
        return {
            "id": int(document),
            "document": line.document,
            "group": group_names[document],
            "left": line.left,
            "match": line.match,
            "right": line.right,
            "source": sources[document],
            "columns": {name: values[document] for name, values in cells.items()},
        }

    return LazyRows(len(documents), record)  # a common word has a million


def _inside_longer_words(corpus: Corpus, phrase: str) -> int:
    """Where a script has no spaces, the cut into words can hide a real use."""
    word = phrase.strip()
    if not UNSPACED.match(word):
        return 0
    counts = zip(corpus.vocabulary.words, corpus.vocabulary.text_counts.tolist(), strict=True)
    return sum(count for longer, count in counts if word in longer and word != longer)


def _subject(_: ProjectContents, result: LinesResult) -> str:
    return " · ".join([f"“{result.request.phrase}”", *result.request.groups])


def table(
    contents: ProjectContents, result: LinesResult, around: int = CHARACTERS_AROUND
) -> ResultTable:
    corpus = contents.require_corpus()
    documents = result.findings.documents(corpus)
    cells = chosen_columns(corpus, result.request.by)

    def row(index: int) -> list[str]:
        document = documents[index]
        line = _line(corpus, result, index, around)
        chosen = [values[document] for values in cells.values()]
        return [line.left, line.match, line.right, *chosen, row_label(corpus, document)]

    about = tr(
        "Hits: {hits:,}. Documents with any: {documents:,}.",
        hits=len(documents),
        documents=len(distinct(documents)),
    )
    counted = hits.describe_tally(result.findings.tally)
    about = join_sentences(about, *counted, *groups.selection_notes(contents, result))
    if hidden := _inside_longer_words(corpus, result.request.phrase):
        about = join_sentences(
            about,
            tr(
                "In the whole text it is inside longer words {count:,} more times: look for *{word}*.",
                count=hidden,
                word=result.request.phrase.strip(),
            ),
        )
    columns = [tr("Before"), tr("Match"), tr("After"), *cells, tr("Document")]
    rows = LazyRows(len(documents), row)
    quoted_at = LazyRows(len(rows), lambda n: (int(documents[n]), int(result.findings.places[n])))
    title = _subject(contents, result)
    return ResultTable(title, about, columns, rows, ends_at_right=0, quoted_at=quoted_at)


def wide_tables(contents: ProjectContents, result: LinesResult) -> list[ResultTable]:
    """With as much context as a window holds. Letters of unspaced scripts fill it already."""
    is_unspaced = UNSPACED.search(result.request.phrase)
    return [table(contents, result, CHARACTERS_AROUND if is_unspaced else 70)]


def _redacted(contents: ProjectContents, result: LinesResult) -> LinesResult:
    """Format 2 stored a table's first column as `by` even if none was chosen. It may hold names."""
    request = result.request
    first = next(iter(contents.require_corpus().document_columns), "")
    if (
        not request.groups
        and request.by == first
        and may_identify(contents.require_corpus(), first)
    ):
        return replace(
            result, request=replace(request, by=None, width=None, period=None, breaks=())
        )
    return result


KIND = Kind(
    key="lines",
    title=tr_noop("Passages"),
    tab="passages",
    request=LinesRequest,
    findings=Hits,
    is_sound=lambda corpus, result: are_in_text(corpus, result.findings),
    command=Command(
        "lines",
        "Every hit of a word, a phrase, a wildcard or a list.",
        LinesRequest,
        find,
        positional=["phrase"],
        described={"sort": Argument("By the words before or after.", choices=SORTS)},
        takes_top=True,
    ),
    tables=lambda contents, result: [table(contents, result)],
    subject=_subject,
    value=_value,
    cautions=lambda result: hits.describe_missing(result.findings.tally),
    redacted=_redacted,
)
