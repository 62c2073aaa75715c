"""The one interface to word vectors, whether a run trained them or they were imported."""

from typing import Protocol

from wvstudio.embeddings import Embeddings
from wvstudio.errors import StudioError
from wvstudio.i18n import tr
from wvstudio.text.subset import Subset


class VectorSource(Protocol):
    """`RetrainingSpec.of` gives the way to make one's vectors again, or says that there is none."""

    @property
    def name(self) -> str: ...

    @property
    def identity(self) -> str:
        """Stays through renaming and further training."""

    @property
    def revision(self) -> str:
        """Changes whenever the vectors do."""

    @property
    def is_imported(self) -> bool:
        """Whether they were trained elsewhere, on some other text than the project's."""

    @property
    def borrows_vectors(self) -> bool:
        """Whether the input vectors hold what a pretrained model knows."""

    @property
    def subset(self) -> Subset:
        """The part of the text that they were trained on; the whole if they favour none."""

    @property
    def embeddings(self) -> Embeddings | None:
        """The input vectors. None until large imported ones have been read from their file."""

    def vectors(self, kind: str) -> Embeddings:
        """Those of one of `VECTOR_KINDS`, or an error if it has none of that kind."""


def no_such_vectors(name: str, kind: str) -> StudioError:
    return StudioError(
        tr("{run} has no “{kind}” vectors. Use its input vectors.", run=name, kind=kind)
    )
