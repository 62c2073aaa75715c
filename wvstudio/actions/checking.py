"""Checks on a request's numbers. Python's callers have no form or parser to do that for them."""

import numbers
from typing import Any

from wvstudio.errors import StudioError
from wvstudio.i18n import tr

MOST_REPEATS = 1000


def wrong_value(name: str, value: object, allowed: str) -> StudioError:
    return StudioError(
        tr(
            "“{name}” cannot be {value}. It must be {allowed}.",
            name=name,
            value=value,
            allowed=allowed,
        )
    )


def whole_number(name: str, value: Any, low: int, high: int = 2**32 - 1) -> int:
    """As a plain int, which the project file can hold."""
    if (
        isinstance(value, bool)
        or not isinstance(value, numbers.Integral)
        or not low <= int(value) <= high
    ):
        allowed = tr("a whole number from {low} to {high}", low=low, high=high)
        raise wrong_value(name, value, allowed)
    return int(value)


def optional_limit(limit: Any) -> int | None:
    """None and 0 both mean no limit."""
    return None if limit is None else whole_number("limit", limit, 0) or None
