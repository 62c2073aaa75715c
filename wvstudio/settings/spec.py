"""How a setting is declared and checked."""

import dataclasses
import difflib
import functools
import numbers
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Self

from wvstudio.errors import StudioError
from wvstudio.i18n import join_list, tr, tr_noop


@dataclass(frozen=True)
class Spec:
    kind: type
    label: str
    help: str
    low: float = 0
    high: float = 0
    choices: Mapping[str, str] = field(default_factory=dict)
    needs: tuple[str, str] | None = None  # applies only while another setting has this value
    advanced: bool = False
    has_phrases: bool = False  # a list whose entries may have spaces, so that commas part them
    before: Any = None
    """For a setting added after a release: the value that does what older projects did."""


def setting(kind: type, default: Any, *, label: str, help: str, **details: Any) -> Any:
    return field(default=default, metadata={"spec": Spec(kind, label, help, **details)})


def flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def parse_value(spec: Spec, typed: str) -> Any:
    """Typed text as the setting's kind. What cannot be read stays text, for the check to refuse."""
    truths = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}
    try:
        return truths[typed.lower()] if spec.kind is bool else spec.kind(typed)
    except (KeyError, ValueError):
        return typed


def _checked(name: str, spec: Spec, value: Any) -> Any:
    allowed = None
    if spec.choices:
        if not isinstance(value, str) or value not in spec.choices:
            allowed = tr("one of: {choices}", choices=join_list(spec.choices))
    elif spec.kind in (int, float):
        kind = numbers.Integral if spec.kind is int else numbers.Real
        wrong_kind = isinstance(value, bool) or not isinstance(value, kind)
        if wrong_kind or not spec.low <= value <= spec.high:
            template = (
                tr_noop("a whole number from {low} to {high}")
                if spec.kind is int
                else tr_noop("a number from {low} to {high}")
            )
            allowed = tr(template, low=spec.low, high=spec.high)
    elif spec.kind is tuple:
        if not isinstance(value, list | tuple) or not all(isinstance(w, str) for w in value):
            allowed = tr("a list of words")
    elif not isinstance(value, spec.kind):
        allowed = tr("true or false") if spec.kind is bool else tr("text")
    if allowed:
        template = tr_noop("{label} cannot be {value}. It must be {allowed}.")
        message = tr(template, label=tr(spec.label), value=value, allowed=allowed)
        raise StudioError(message, flag=flag(name))
    return spec.kind(value)


@dataclass(frozen=True)
class Settings:
    def __post_init__(self) -> None:
        for each in dataclasses.fields(self):
            value = getattr(self, each.name)
            if value is not None or each.default is not None:
                object.__setattr__(self, each.name, self._check(each.name, value))

    def _check(self, name: str, value: Any) -> Any:
        return _checked(name, self.specs()[name], value)

    @classmethod
    @functools.cache
    def specs(cls) -> dict[str, Spec]:
        return {each.name: each.metadata["spec"] for each in dataclasses.fields(cls)}

    @classmethod
    def of(cls, values: Mapping[str, Any]) -> Self:
        for name in values.keys() - cls.specs().keys():
            near = difflib.get_close_matches(name, cls.specs()) or list(cls.specs())
            raise StudioError(
                tr("There is no setting “{name}”. Try: {near}.", name=name, near=join_list(near))
            )
        return cls(**values)

    @classmethod
    def saved(cls, values: Mapping[str, Any], used: Iterable[str]) -> Self:
        """From a project, whatever today's defaults are. `used` names the settings that apply."""
        older = {name: cls.specs()[name].before for name in used}
        return cls.of(older | dict(values))

    def but(self, **changes: Any) -> Self:
        return self.of(self.values() | changes)

    def values(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.specs()}

    def changed(self) -> dict[str, Any]:
        """The values that differ from the declared defaults."""
        defaults = type(self)().values()
        return {name: value for name, value in self.values().items() if value != defaults[name]}
