"""The types of `project.json`, the project file's table of contents."""

from dataclasses import dataclass, field, fields
from typing import Any, TypeVar

import msgspec

from wvstudio.models.calibration import Calibration
from wvstudio.storage.archive import DamagedError
from wvstudio.text.corpus import Corpus, Origin
from wvstudio.text.document_edit import DocumentEdit
from wvstudio.text.words.chinese_names import Name
from wvstudio.training.results import RunRef
from wvstudio.training.run import Extension, Position

FORMAT = "wvstudio project"
FORMAT_VERSION = 3
MANIFEST = "project.json"
_FIRST_RELEASE = "1.0.0"  # the only one that did not name itself in its runs and results

Typed = TypeVar("Typed")


class NewerProjectError(Exception):
    """It has a version, a model, a setting or a kind of result that this release does not know."""


def typed(value: Any, kind: type[Typed], **options: Any) -> Typed:
    """JSON as the given type, checked throughout."""
    try:
        return msgspec.convert(value, kind, **options)
    except msgspec.ValidationError as error:
        raise DamagedError(str(error)) from error


def converted(source: object, kind: type[Typed], /, **given: Any) -> Typed:
    """A record as its entry, or the reverse. Fields that are not `given` are copied by name."""
    names = [each.name for each in fields(kind)]  # type: ignore[arg-type]
    copied = {name: getattr(source, name) for name in names if hasattr(source, name)}
    return kind(**copied | given)


@dataclass(frozen=True)
class CorpusEntry:
    mode: str
    min_count: int
    known_words: int
    document_names: list[str]
    document_groups: list[str]
    origin: Origin
    settings: dict[str, Any]
    phrases: list[tuple[str, str]]
    names: tuple[Name, ...] = ()
    document_columns: dict[str, list[str]] = field(default_factory=dict)
    language: str = ""
    division: str = ""
    date_order: str = ""
    edits: tuple[DocumentEdit, ...] = ()
    table_history: tuple[str, ...] = ()

    @classmethod
    def of(cls, corpus: Corpus) -> "CorpusEntry":
        settings = corpus.settings.values()
        phrases = sorted(corpus.phrases)
        size = corpus.vocabulary.size
        return converted(corpus, cls, known_words=size, settings=settings, phrases=phrases)


PartOfProject = tuple[str, int]
"""A part that is also one of the project's runs, and is stored there: its name and index."""


@dataclass(frozen=True)
class StartEntry:
    source: str
    checksum: str
    revision: str
    lenders: tuple[str, ...] = ()


@dataclass(frozen=True)
class RunEntry:
    name: str
    identity: str
    revision: str
    status: str
    seconds: float
    losses: tuple[float, ...]
    groups: tuple[str, ...]
    notes: tuple[str, ...]
    settings: dict[str, Any]  # all that the model used
    position: Position
    extensions: tuple[Extension, ...] | None
    weights: list[str]  # the names of its arrays
    state: list[str]
    parts: list["RunEntry | PartOfProject"]
    where: tuple[str, ...] = ()  # the sentences that met these are in a member of their own
    start: StartEntry | None = None
    calibration: Calibration | None = None
    blank_curve: tuple[tuple[float, float], ...] = ()
    versions: tuple[str, ...] = (_FIRST_RELEASE,)


@dataclass(frozen=True)
class ImportedEntry:
    name: str
    identity: str
    path: str
    checksum: str
    limit: int | None
    is_stored: bool


@dataclass(frozen=True)
class ResultEntry:
    name: str
    kind: str
    identity: str
    revision: str
    sources: tuple[RunRef, ...]
    needs_every_source: bool
    request: Any  # these two have the types of their kind
    findings: Any
    version: str = _FIRST_RELEASE
    documents: str = ""


@dataclass(frozen=True)
class Manifest:
    format: str
    version: int
    written_by: str
    corpus_identity: str
    documents_checksum: str | None  # kept in place of the text
    corpus: CorpusEntry | None  # None in a rescue copy that had no room for the text
    runs: list[RunEntry]
    imported: list[ImportedEntry]
    results: list[ResultEntry]
    word_lists: dict[str, list[str]]
    view: dict[str, Any]
    deleted: list[str]  # the keys of what was deleted, for programs that still have it open
    passage_models: tuple[str, ...] = ()  # the revision of each model that has passage vectors
