"""Choosing n: perplexity against the order of an n-gram, for each smoothing."""

import math
from functools import partial

from wvstudio.analysis.research import choosing_n
from wvstudio.analysis.research.choosing_n import ADD_K, OrderResult, OrdersRequest
from wvstudio.charts import Chart, ResultTable, Series
from wvstudio.i18n import join_sentences, tr, tr_noop
from wvstudio.kinds.command import Argument, Command
from wvstudio.kinds.job import Job
from wvstudio.kinds.kind import Kind
from wvstudio.settings import Training
from wvstudio.text.documents.selection import describe_selection, subset_of
from wvstudio.training.contents import ProjectContents
from wvstudio.training.results import ResultRecord

OrdersResult = ResultRecord[OrdersRequest, list[OrderResult]]

SMOOTHINGS = Training.specs()["smoothing"].choices


def find(job: Job, request: OrdersRequest) -> OrdersResult:
    add_k = float(Training.of({"add_k": request.add_k}).add_k)
    corpus = job.project.corpus
    subset = subset_of(corpus, where=request.where)
    found = choosing_n.compare_orders(corpus, job.progress, add_k, subset)
    return ResultRecord("orders", "orders", OrdersRequest(add_k, request.where), found, ())


def table(contents: ProjectContents, result: OrdersResult) -> ResultTable:
    has_heldout = contents.corpus and len(contents.corpus.heldout)
    about = tr("Add-k smoothing adds {k:g} to every count.", k=result.request.add_k)
    about = join_sentences(
        about, *describe_selection(contents.require_corpus(), result.request.where)
    )
    if not has_heldout:
        about = join_sentences(about, tr("A fifth of the text was held out for this."))
    if len(_smoothings(result)) == 1:  # as the lesson shows it
        about = join_sentences(_advice(result.findings), about)
    columns = [tr("Smoothing"), "n", tr("Training|the text"), tr("Held-out"), tr("Unseen, %")]
    rows = [
        [
            tr(SMOOTHINGS[each.smoothing]),
            each.order,
            each.training,
            each.heldout,
            round(100 * each.unseen, 1),
        ]
        for each in result.findings
    ]
    return ResultTable(tr("Choosing n"), about, columns, rows)


def _smoothings(result: OrdersResult) -> list[str]:
    return list(dict.fromkeys(each.smoothing for each in result.findings))


def _advice(findings: list[OrderResult]) -> str:
    advice = tr(
        "A small n reads too little: that is bias. A large n learns the chance details of its text: that is variance. Held-out perplexity is lowest at n = {order}.",
        order=min(findings, key=lambda each: each.heldout).order,
    )
    if any(math.isinf(each.heldout) for each in findings):
        advice = join_sentences(advice, tr("Missing points are infinite."))
    return advice


def _charts(_: ProjectContents, result: OrdersResult) -> list[Chart]:
    """Each smoothing's perplexity, and the unseen n-grams, which no smoothing changes."""
    charts = []
    for smoothing in _smoothings(result):
        own = [each for each in result.findings if each.smoothing == smoothing]
        x = range(len(own))
        series = [
            Series(tr("training text"), x, [each.training for each in own], 0, dots=True),
            Series(tr("held-out"), x, [each.heldout for each in own], 1, dashed=True, dots=True),
        ]
        over_n = partial(
            Chart, x_title="n", categories=[str(each.order) for each in own], is_ordered=True
        )
        title = tr("No smoothing") if smoothing == "none" else tr(SMOOTHINGS[smoothing])
        charts.append(over_n(title, series, y_title=tr("Perplexity"), log_y=True))
    unseen = Series("", x, [100 * each.unseen for each in own], 7, dots=True)
    return [*charts, over_n(tr("Unseen n-grams"), [unseen], y_title=tr("unseen n-grams, %"))]


KIND = Kind(
    key="orders",
    title=tr_noop("Choosing n"),
    request=OrdersRequest,
    findings=list[OrderResult],
    is_sound=lambda _, result: (
        all(each.smoothing in SMOOTHINGS for each in result.findings) and bool(result.findings)
    ),
    command=Command(
        "orders",
        "Perplexity against n, for each smoothing.",
        OrdersRequest,
        find,
        described={"add_k": Argument(f"The k of add-k; {ADD_K} by default.", "K", is_pinned=True)},
    ),
    tables=lambda contents, result: [table(contents, result)],
    charts=_charts,
)
