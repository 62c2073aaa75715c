"""Names a pretrained model at one revision, as a run records it."""

import os
import re
from dataclasses import dataclass

from wvstudio.settings import Training

AUTO = "auto"
MODEL_SETTINGS = ("pretrained", "pretrained_vectors")  # each names a model
_PINNED = re.compile(r"(.+)@([0-9a-f]{7,64})", re.DOTALL)


@dataclass(frozen=True)
class ModelReference:
    """Written as NAME@REVISION. A folder's revision is a checksum of its files."""

    name: str  # on Hugging Face, or an absolute folder
    revision: str = ""  # empty until it is pinned

    @classmethod
    def parse(cls, written: str) -> "ModelReference":
        pinned = _PINNED.fullmatch(written)
        return cls(*pinned.groups()) if pinned else cls(written)

    def __str__(self) -> str:
        return f"{self.name}@{self.revision}" if self.revision else self.name

    @property
    def is_folder(self) -> bool:
        return os.path.isabs(self.name)

    @property
    def title(self) -> str:
        """Without the folders that it lies in, which are nobody else's business."""
        return os.path.basename(self.name) if self.is_folder else self.name


def context_model(settings: Training) -> ModelReference | None:
    """The one that reads a word in its context, for blanks and senses."""
    return ModelReference.parse(settings.pretrained) if settings.pretrained else None


def vector_model(settings: Training) -> ModelReference | None:
    """The one that gives words and passages their vectors."""
    written = settings.pretrained_vectors or settings.pretrained
    return ModelReference.parse(written) if written else None


def models_of(settings: Training) -> list[ModelReference]:
    """All that a run with these settings borrows from."""
    both = (context_model(settings), vector_model(settings))
    return [model for model in dict.fromkeys(both) if model]
