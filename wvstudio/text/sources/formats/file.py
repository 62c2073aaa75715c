"""What a reader is given, and what it gives back."""

import contextlib
import hashlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from wvstudio.errors import StudioError
from wvstudio.i18n import tr
from wvstudio.settings import Reading
from wvstudio.text import limits
from wvstudio.text.sources.decoding import Decoding, decode
from wvstudio.text.sources.files import PASTED, SourceFile

_BLOCK_CHARACTERS = 1 << 20


@dataclass(frozen=True)
class Document:
    """One text: a whole file, or one row of a table."""

    name: str
    group: str
    blocks: Iterable[str]
    cells: dict[str, str] = field(default_factory=dict)  # the rest of a table's row
    sentence_a_line: bool = False  # if the file itself says where its sentences end


@dataclass
class File:
    """A file to read, and what reading it found, which is filled in as its documents are read."""

    source: SourceFile
    settings: Reading
    decoding: Decoding = field(default_factory=Decoding)
    columns: tuple[str, ...] = ()
    contents: tuple[str, ...] = ()  # see FileRecord
    notes: list[str] = field(default_factory=list)
    used: set[str] = field(default_factory=set)  # settings that only some kinds of file heed

    @property
    def name(self) -> str:
        return self.source.name

    def blocks(self, *, has_rows: bool = False) -> Iterator[str]:
        self.used.add("encoding")
        encoding = "utf-8" if self.source.suffix == PASTED else self.settings.encoding
        return decode(self.source, encoding, self.decoding, has_rows=has_rows)

    def text(self) -> str:
        """All at once, for a format that is parsed in memory."""
        return self.joined(self.blocks())

    def joined(self, blocks: Iterable[str]) -> str:
        kept = []
        size = 0
        for block in blocks:
            size += len(block)
            limits.check_document(self.name, size, self.source.size)
            kept.append(block)
        return "".join(kept)

    def content(self, encoding: str) -> bytes:
        """For a format that declares its own encoding. `encoding` is what the user is shown."""
        content = self.source.whole()
        self.decoding = Decoding(encoding, checksum=hashlib.sha256(content).hexdigest())
        return content

    def note(self, template: str, **values: object) -> None:
        self.notes.append(tr(template, file=self.name, **values))

    def as_document(self, text: str) -> list[Document]:
        return [Document(self.name, self.source.group, in_blocks(text))]


def in_blocks(text: str) -> list[str]:
    # Escapes and fonts can give NULs, and half characters that UTF-8 cannot hold.
    text = text.replace("\0", "").replace("\r\n", "\n").replace("\r", "\n")
    if not text.isascii():
        text = text.encode("utf-8", "replace").decode()
    if len(text) <= _BLOCK_CHARACTERS:
        return [text]
    return [text[at : at + _BLOCK_CHARACTERS] for at in range(0, len(text), _BLOCK_CHARACTERS)]


def lines_of(blocks: Iterable[str]) -> Iterator[str]:
    unfinished: list[str] = []
    for block in blocks:
        *lines, rest = block.split("\n")
        if lines:
            lines[0] = "".join([*unfinished, lines[0]])
            unfinished = []
        for line in lines:
            yield line + "\n"
        unfinished.append(rest)
    if any(unfinished):
        yield "".join(unfinished)


def parse_xml(markup: bytes, **options: Any) -> Any:
    """Entities are not resolved, so that no other file is ever opened."""
    from lxml import etree

    return etree.fromstring(markup, etree.XMLParser(resolve_entities=False, **options))


@contextlib.contextmanager
def parsing(name: str, kind: str) -> Iterator[None]:
    """Turns any error into one clear message: on a damaged file the libraries raise all kinds."""
    try:
        yield
    except (StudioError, MemoryError):
        raise
    except Exception as error:
        raise StudioError(
            tr(
                "{file} is not a whole {kind} file: it is cut or damaged. "
                "Open it in its own program and save it again.",
                file=name,
                kind=kind,
            )
        ) from error


def unreadable(name: str, kind: str) -> StudioError:
    return StudioError(
        tr(
            "{file} is a file of the kind {kind}, which cannot be read. Save its text as plain text "
            "or a table, or read all of it as plain text, markup and all.",
            file=name,
            kind=kind,
        ),
        flag="--kind text",
    )
