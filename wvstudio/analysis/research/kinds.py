"""The kinds of result that a project keeps, each with the types of its request and its findings."""

from dataclasses import dataclass
from typing import Any

from wvstudio.analysis.asking.gaps import Scoreboard
from wvstudio.analysis.asking.hits import Hits, LinesRequest
from wvstudio.analysis.change.bias import Bias, BiasRequest
from wvstudio.analysis.change.ranking import ChangeRequest, Changes
from wvstudio.analysis.change.trend import Trend, TrendRequest
from wvstudio.analysis.research.choosing_n import OrderResult, OrdersRequest
from wvstudio.analysis.research.comparison import Comparison, ComparisonRequest
from wvstudio.analysis.research.evaluation import Evaluation, EvaluationRequest
from wvstudio.analysis.research.stability import Stability, StabilityRequest
from wvstudio.analysis.research.sweep import SweepRequest, SweepRow
from wvstudio.i18n import tr_noop
from wvstudio.training.results import ResultRecord


@dataclass(frozen=True)
class GapsRequest:
    text: str | None = None  # a file to score on; by default the held-out text
    encoding: str | None = None  # of that file; by default it is detected


GapsResult = ResultRecord[GapsRequest, Scoreboard]
EvaluationResult = ResultRecord[EvaluationRequest, Evaluation]
StabilityResult = ResultRecord[StabilityRequest, Stability]
ComparisonResult = ResultRecord[ComparisonRequest, Comparison]
SweepResult = ResultRecord[SweepRequest, list[SweepRow]]
OrdersResult = ResultRecord[OrdersRequest, list[OrderResult]]
TrendResult = ResultRecord[TrendRequest, Trend]
ChangeResult = ResultRecord[ChangeRequest, Changes]
BiasResult = ResultRecord[BiasRequest, Bias]
LinesResult = ResultRecord[LinesRequest, Hits]


@dataclass(frozen=True)
class Kind:
    title: str
    request: Any
    findings: Any


KINDS = {
    "gaps": Kind(tr_noop("Scoreboard"), GapsRequest, Scoreboard),
    "evaluation": Kind(tr_noop("Evaluation"), EvaluationRequest, Evaluation),
    "stability": Kind(tr_noop("Stability"), StabilityRequest, Stability),
    "comparison": Kind(tr_noop("Comparison"), ComparisonRequest, Comparison),
    "sweep": Kind(tr_noop("Sweep"), SweepRequest, list[SweepRow]),
    "orders": Kind(tr_noop("Choosing n"), OrdersRequest, list[OrderResult]),
    "trend": Kind(tr_noop("Over time"), TrendRequest, Trend),
    "change": Kind(tr_noop("Groups"), ChangeRequest, Changes),
    "bias": Kind(tr_noop("Bias"), BiasRequest, Bias),
    "lines": Kind(tr_noop("Evidence"), LinesRequest, Hits),
}
