"""Checks what Python's callers pass in. They have no form or parser to do that for them."""

import functools
import inspect
import numbers
import os
import types
import typing
from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar

import numpy as np

from wvstudio.errors import StudioError
from wvstudio.i18n import tr, tr_noop

Function = TypeVar("Function", bound=Callable[..., Any])
Class = TypeVar("Class", bound=type)

_KINDS: dict[Any, tuple[Any, str]] = {  # for an annotation: what passes, and how to say that
    bool: (bool | np.bool_, tr_noop("true or false")),
    int: (numbers.Integral, tr_noop("a whole number")),
    float: (numbers.Real, tr_noop("a number")),
    str: (str, tr_noop("text")),
    os.PathLike: (os.PathLike, tr_noop("a path")),
    Iterable: (Iterable, tr_noop("a list")),
    Mapping: (Mapping, tr_noop("a dictionary")),
    Callable: (Callable, tr_noop("a function")),
}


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


def _check(name: str, value: object, annotation: Any) -> None:
    is_union = typing.get_origin(annotation) in (typing.Union, types.UnionType)
    choices = typing.get_args(annotation) if is_union else [annotation]
    kinds = [typing.get_origin(each) or each for each in choices]
    if Any in kinds:
        return
    rules = [_KINDS.get(kind, (kind, kind.__name__)) for kind in kinds]
    is_misplaced_bool = isinstance(value, bool) and bool not in kinds  # Python counts it as an int
    if is_misplaced_bool or not any(isinstance(value, passing) for passing, _ in rules):
        allowed = " / ".join(tr(words) for passing, words in rules if passing is not type(None))
        raise wrong_value(name, repr(value)[:80], allowed)


def type_checked(function: Function) -> Function:
    """An argument that is not of its annotated type is refused with a `StudioError`."""

    @functools.wraps(function)
    def checked(*arguments: Any, **keywords: Any) -> Any:
        signature = inspect.signature(function)
        try:
            given = signature.bind(*arguments, **keywords).arguments
        except TypeError as error:
            raise StudioError(f"{function.__qualname__}: {error}.") from None
        annotations = typing.get_type_hints(function)
        for name in given.keys() & annotations.keys():
            kind = signature.parameters[name].kind
            if kind is inspect.Parameter.VAR_KEYWORD:  # whatever they are passed on to checks them
                continue
            takes_many = kind is inspect.Parameter.VAR_POSITIONAL
            for value in given[name] if takes_many else [given[name]]:
                _check(name, value, annotations[name])
        return function(*arguments, **keywords)

    return typing.cast(Function, checked)


def type_checked_methods(cls: Class) -> Class:
    """`type_checked`, for each public method."""
    for name, member in list(vars(cls).items()):
        if inspect.isfunction(member) and not name.startswith("_"):
            setattr(cls, name, type_checked(member))
    return cls
