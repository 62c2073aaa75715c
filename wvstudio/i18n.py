"""Marks the words that people read, so that the window can translate every layer's messages."""

from collections.abc import Callable

_lookup: Callable[[str], str | None] | None = None


def translate_with(lookup: Callable[[str], str | None] | None) -> None:
    global _lookup
    _lookup = lookup


def tr(template: str, /, **values: object) -> str:
    """The message in the current language, with its {fields} filled."""
    translated = (_lookup and _lookup(template)) or template
    return translated.format(**values) if values else translated


def tr_noop(template: str) -> str:
    """Marks a constant that is passed to `tr` when it is shown."""
    return template
