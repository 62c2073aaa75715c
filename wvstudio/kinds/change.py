"""The words whose use differs between two groups, or changed most over all of them."""

from dataclasses import asdict, replace
from typing import Any

from wvstudio.analysis.change import ranking
from wvstudio.analysis.change.ranking import ChangeRequest, Changes
from wvstudio.charts import ResultTable, rounded
from wvstudio.i18n import tr, tr_noop
from wvstudio.kinds import groups
from wvstudio.kinds.command import Command, repeat_line
from wvstudio.kinds.job import Job
from wvstudio.kinds.kind import Kind
from wvstudio.training.contents import ProjectContents
from wvstudio.training.results import ResultRecord

ChangeResult = ResultRecord[ChangeRequest, Changes]

_STANDING_OUT = tr_noop(
    "{flagged:,} of {tested:,} words are flagged: their company differs, and is in the top fifth for words as common. "
    "The cause may be a meaning, a topic or a set phrase, so read the quotations."
)
# For a result without `units`, which an older version stored.
_DIFFERING = tr_noop("{flagged:,} of {tested:,} words differ, at a false discovery rate of 5%.")


def find(job: Job, request: ChangeRequest) -> ChangeResult:
    corpus = job.project.corpus
    grouped = groups.grouping_of(corpus, request.groups, request)
    phrases = groups.phrase_hits(job.project, request.phrases)
    space, request, sources = groups.shared_space(job, request)
    vectors = space.text_embeddings
    found = ranking.rank_changes(corpus, vectors, grouped, request, job.progress, phrases)
    names = tuple(grouped.names) if request.groups else ()
    request = replace(request.with_selection(grouped.selection), groups=names)
    name = " / ".join(names) or f"changes ({grouped.column})"
    return ResultRecord(name, "change", request, found, sources)


def _subject(result: ChangeResult) -> str:
    request = result.request
    return " / ".join(request.groups) or tr(
        "Words that changed most, by {column}", column=request.by
    )


def brief_table(result: ChangeResult) -> ResultTable:
    """Without the notes on the documents and the unit."""
    words = result.findings.words
    names = result.request.groups
    about = tr(
        _STANDING_OUT if result.findings.units else _DIFFERING,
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
            each.p,
            each.q,
            answers[each.flagged],
            *each.counts,
            *(() if names else each.groups),
        ]
        for each in words
    ]
    title = tr("Changed words: {groups}", groups=" / ".join(names)) if names else _subject(result)
    return ResultTable(title, about, columns, rows, of_words=True)


def describe_word(result: ChangeResult, word: str) -> str:
    found = next((each for each in result.findings.words if each.word == word), None)
    if not found:
        return tr(
            "The company of “{word}” was not tested: it is too rare in one of these groups.",
            word=word,
        )
    return tr(
        "Distance {distance:.3f}, against {noise:.3f} by chance; p = {p:.2g}, q = {q:.2g}.",
        **asdict(found),
    )


def _describe_flags(found: Changes) -> str:
    if not found.units:
        return tr(
            "The {count:,} words with enough occurrences had from 1,000 to 200,000 shuffles each, and the false "
            "discovery rate was held at 5% (Benjamini and Hochberg 1995).",
            count=len(found.words),
        )
    return tr(
        "The {count:,} words with enough occurrences had from 100 to 200,000 shuffles each. A word was flagged if its "
        "q was at most 0.05 (Benjamini and Hochberg 1995) with two standard errors of its p to spare, and its cosine distance, less the mean under shuffling, was "
        "in the top {share:.0%} of the {peers} words nearest in count. Where over {drift:.0%} of the words had p < 0.05, numbers and function words were not flagged.",
        count=len(found.words),
        share=ranking.TOP_SHARE,
        peers=ranking.PEERS,
        drift=ranking.DRIFT,
    )


def _methods(contents: ProjectContents, result: ChangeResult) -> list[str]:
    if result.request.groups:
        first, second = result.request.groups
        ends = tr("{first} was compared with {second}.", first=first, second=second)
    else:
        ends = tr("Each word was compared between the first and the last group with enough of it.")
    return [
        groups.describe_groups(contents, result),
        ends,
        groups.describe_vectors(contents, result),
        groups.describe_test(result),
        _describe_flags(result.findings),
    ]


def _value(_: ProjectContents, result: ChangeResult) -> list[dict[str, Any]]:
    return [
        vars(each) | {"groups": list(each.groups), "counts": list(each.counts)}
        for each in result.findings.words
    ]


def _repeat(_: ProjectContents, result: ChangeResult, project: str) -> str:
    """It has no command of its own: `compare` finds it for two groups, and `trend` for all."""
    name = "compare" if result.request.groups else "trend"
    command = Command(name, "", ChangeRequest, find, positional=["groups"])
    return repeat_line(command, project, result.request)


KIND = Kind(
    key="change",
    title=tr_noop("Groups"),
    tab="groups",
    request=ChangeRequest,
    findings=Changes,
    tables=lambda contents, result: [groups.with_notes(contents, result, brief_table(result))],
    subject=lambda _, result: _subject(result),
    methods=_methods,
    value=_value,
    top=10,
    cautions=groups.block_cautions,
    repeat=_repeat,
)
