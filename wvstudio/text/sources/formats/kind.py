"""A kind of file: how it is known, and what reads it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from wvstudio.text.sources.formats.file import Document, File


@dataclass(frozen=True)
class Kind:
    name: str
    suffixes: str
    read: Callable[[File], Iterable[Document]] | None  # None if it is known, but cannot be read
    start: str = ""  # a pattern for how it begins, since files are often misnamed
    is_sure: bool = False  # whether that counts even against another kind's suffix
    refusal: str = ""  # if it cannot be read, and the usual message would mislead
