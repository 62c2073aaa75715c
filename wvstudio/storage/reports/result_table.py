"""A table of a result. Its numbers stay numbers, so that a spreadsheet can reckon with them."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class ResultTable:
    title: str
    about: str
    columns: Sequence[str]
    rows: Sequence[Sequence[object]]


def rounded(value: float | None, digits: int = 3) -> object:
    return "" if value is None else round(value, digits) + 0.0  # the sum turns -0 into 0


def small(p: float | None) -> object:
    """For p and q, whose first digits matter however far down they are."""
    return "" if p is None else float(f"{p:.2g}")
