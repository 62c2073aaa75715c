"""Marks the words that people read, so that the window can translate every layer's messages."""

import re
from collections.abc import Callable, Iterable

_SENSE = re.compile(r"(?<=\S)\|[a-z][a-z ]+$")
_FULL_WIDTH_END = re.compile(r"[。！？；：，][”’）]*$|）$")

_lookup: Callable[[str], str | None] | None = None


def translate_with(lookup: Callable[[str], str | None] | None) -> None:
    global _lookup
    _lookup = lookup


def tr(template: str, /, **values: object) -> str:
    """The message in the current language, with its {fields} filled.

    A word with two senses is two messages: "Keep" and "Keep|a list". English shows "Keep" for both.
    """
    translated = _SENSE.sub("", (_lookup and _lookup(template)) or template)
    return translated.format(**values) if values else translated


def tr_noop(template: str) -> str:
    """Marks a constant that is passed to `tr` when it is shown."""
    return template


def join_list(items: Iterable[str]) -> str:
    """With the current language's comma between them."""
    return tr("{item}, {next}", item="", next="").join(items)


def join_sentences(*sentences: str | None) -> str:
    """Leaves out the empty ones. Chinese punctuation takes no space after it."""
    joined = ""
    for sentence in filter(None, sentences):
        needs_space = joined and not _FULL_WIDTH_END.search(joined)
        joined += " " + sentence if needs_space else sentence
    return joined
