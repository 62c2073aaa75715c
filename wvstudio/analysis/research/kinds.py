"""The kinds of result that a project keeps, each with the types of its request and its findings."""

from dataclasses import dataclass
from typing import Any

from wvstudio.analysis.asking.gaps import Scoreboard
from wvstudio.analysis.research.choosing_n import OrderResult, OrdersRequest
from wvstudio.analysis.research.comparison import Comparison, ComparisonRequest
from wvstudio.analysis.research.evaluation import Evaluation, EvaluationRequest
from wvstudio.analysis.research.stability import Stability, StabilityRequest
from wvstudio.analysis.research.sweep import SweepRequest, SweepRow
from wvstudio.i18n import later
from wvstudio.training.results import Result


@dataclass(frozen=True)
class GapsRequest:
    text: str | None = None  # a file to score on; by default the held-out text


GapsResult = Result[GapsRequest, Scoreboard]
EvaluationResult = Result[EvaluationRequest, Evaluation]
StabilityResult = Result[StabilityRequest, Stability]
ComparisonResult = Result[ComparisonRequest, Comparison]
SweepResult = Result[SweepRequest, list[SweepRow]]
OrdersResult = Result[OrdersRequest, list[OrderResult]]


@dataclass(frozen=True)
class Kind:
    title: str
    request: Any
    findings: Any


KINDS = {
    "gaps": Kind(later("Scoreboard"), GapsRequest, Scoreboard),
    "evaluation": Kind(later("Evaluation"), EvaluationRequest, Evaluation),
    "stability": Kind(later("Stability"), StabilityRequest, Stability),
    "comparison": Kind(later("Comparison"), ComparisonRequest, Comparison),
    "sweep": Kind(later("Sweep"), SweepRequest, list[SweepRow]),
    "orders": Kind(later("Choosing n"), OrdersRequest, list[OrderResult]),
}
