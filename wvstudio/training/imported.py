"""Vectors from another tool's file, as a project holds them."""

from dataclasses import dataclass, field, replace

from wvstudio.common import new_identity
from wvstudio.embeddings import Embeddings
from wvstudio.text.subset import WHOLE_TEXT
from wvstudio.training.vector_source import no_such_vectors

LARGEST_STORED = 64 << 20  # bytes of numbers; larger vectors stay in their own file


@dataclass(eq=False)
class ImportedVectors:
    name: str
    path: str  # absolute, or "…/NAME" if the project could not keep its folder
    checksum: str  # SHA-256 of the file
    limit: int | None  # if only the file's first words were taken
    embeddings: Embeddings | None  # None while large vectors have not been read from their file
    identity: str = field(default_factory=new_identity)

    is_imported = True
    borrows_vectors = False  # as far as can be told: they are used as they are named
    subset = WHOLE_TEXT

    @property
    def revision(self) -> str:
        """They never change."""
        return self.identity

    @property
    def is_stored(self) -> bool:
        """Whether the project file holds the numbers, and not only the path and the checksum."""
        return self.embeddings is not None and self.embeddings.vectors.nbytes <= LARGEST_STORED

    def vectors(self, kind: str) -> Embeddings:
        if kind != "input":
            raise no_such_vectors(self.name, kind)
        assert self.embeddings is not None, "large vectors are read first, by `embeddings_of`"
        return self.embeddings

    def renamed(self, name: str) -> "ImportedVectors":
        return replace(self, name=name)
