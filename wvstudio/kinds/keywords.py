"""The words that one group of documents uses more than another."""

from dataclasses import asdict, replace
from typing import Any

from wvstudio.analysis.change import keywords
from wvstudio.analysis.change.keywords import Keywords, KeywordsRequest
from wvstudio.charts import ResultTable, rounded
from wvstudio.i18n import tr, tr_noop
from wvstudio.kinds import groups
from wvstudio.kinds.command import Argument, Command
from wvstudio.kinds.job import Job
from wvstudio.kinds.kind import Kind
from wvstudio.training.contents import ProjectContents
from wvstudio.training.results import ResultRecord

KeywordsResult = ResultRecord[KeywordsRequest, Keywords]


def find(job: Job, request: KeywordsRequest) -> KeywordsResult:
    corpus = job.project.corpus
    grouped = groups.grouping_of(corpus, request.groups, request)
    phrases = groups.phrase_hits(job.project, request.phrases)
    found = keywords.find_keywords(corpus, grouped, request.unit, phrases)
    first, second = grouped.names
    request = replace(request.with_selection(grouped.selection), first=first, second=second)
    return ResultRecord(f"keywords ({first} / {second})", "keywords", request, found, ())


def _subject(_: ProjectContents, result: KeywordsResult) -> str:
    return " / ".join(result.request.groups)


def brief_table(result: KeywordsResult) -> ResultTable:
    """Without the notes on the documents and the unit."""
    words = result.findings.words
    first, second = result.request.groups
    about = tr(
        "{flagged:,} of {tested:,} words are used more on one side, at a false discovery rate of 5%.",
        flagged=sum(each.is_flagged for each in words),
        tested=len(words),
    )
    columns = [tr("Word"), tr("More in"), tr("Log ratio")]
    columns += [*(tr("In {group}", group=name) for name in (first, second)), "p", "q"]
    rows = [
        [
            each.word,
            (first if each.log_ratio > 0 else second) if each.is_flagged else "",
            rounded(each.log_ratio, 2),
            *each.counts,
            each.p,
            each.q,
        ]
        for each in words
    ]
    title = tr("Keywords: {groups}", groups=" / ".join(result.request.groups))
    return ResultTable(title, about, columns, rows, of_words=True)


def describe_word(result: KeywordsResult, word: str) -> str:
    """Empty if it was too rare to test."""
    found = next((each for each in result.findings.words if each.word == word), None)
    if not found:
        return ""
    return tr(
        "Used {a:,} times against {b:,}: a log ratio of {log_ratio:.2f}, with q = {q:.2g}.",
        a=found.counts[0],
        b=found.counts[1],
        log_ratio=found.log_ratio,
        q=found.q,
    )


def _methods(contents: ProjectContents, result: KeywordsResult) -> list[str]:
    test = tr(
        "Keywords were ranked by the natural logarithm of the ratio of their shares in {first} and in {second}, "
        "shrunk by a prior of {prior} occurrences (after Monroe, Colaresi and Quinn 2008). The {count:,} words with "
        "at least {fewest} occurrences had a two-sided binomial test, on counts divided by their design effect "
        "among the units (Rao and Scott 1992). The false discovery rate was held at 5% (Benjamini and Hochberg 1995).",
        first=result.request.first,
        second=result.request.second,
        prior=keywords.PRIOR_COUNT,
        count=len(result.findings.words),
        fewest=keywords.FEWEST_OCCURRENCES,
    )
    return [groups.describe_groups(contents, result), test]


def _value(_: ProjectContents, result: KeywordsResult) -> list[dict[str, Any]]:
    return [asdict(each) | {"counts": list(each.counts)} for each in result.findings.words]


KIND = Kind(
    key="keywords",
    title=tr_noop("Keywords"),
    tab="groups",
    request=KeywordsRequest,
    findings=Keywords,
    command=Command(
        "keywords",
        "The words that one group of documents uses more than another.",
        KeywordsRequest,
        find,
        positional=["first", "second"],
        described={
            "first": Argument("A value of a column, or a range such as 1790-1860.", "A"),
            "second": Argument("The group to set against it.", "B"),
        },
        takes_top=True,
    ),
    tables=lambda contents, result: [groups.with_notes(contents, result, brief_table(result))],
    subject=_subject,
    methods=_methods,
    value=_value,
    top=20,
    cautions=groups.block_cautions,
)
