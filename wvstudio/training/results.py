"""A result: what an analysis found, with the request and the runs that made it."""

from dataclasses import dataclass, field, replace
from typing import Any, Generic, Self, TypeVar

from wvstudio.common import new_identity
from wvstudio.training.vector_source import VectorSource
from wvstudio.version import __version__

Request = TypeVar("Request")
Findings = TypeVar("Findings")


@dataclass(frozen=True)
class RunRef:
    """A run or imported vectors, as they were when a result was made from them."""

    name: str
    identity: str
    revision: str

    @classmethod
    def of(cls, item: VectorSource) -> "RunRef":
        return cls(item.name, item.identity, item.revision)


@dataclass(frozen=True, eq=False)
class ResultRecord(Generic[Request, Findings]):
    name: str
    kind: str
    request: Request
    findings: Findings
    sources: tuple[RunRef, ...]
    needs_every_source: bool = True  # false for a sweep, which only loses a deleted run's row
    version: str = __version__  # of the studio that worked it out
    # A fingerprint of the columns that it used. It is taken when the table first changes after it.
    documents: str = ""
    identity: str = field(default_factory=new_identity)
    revision: str = field(default_factory=new_identity)

    def renamed(self, name: str) -> Self:
        return replace(self, name=name)

    def revised(self, **changes: Any) -> Self:
        return replace(self, revision=new_identity(), **changes)


AnyResult = ResultRecord[Any, Any]
