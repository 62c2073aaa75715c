"""The part of a text that a run is trained on."""

from dataclasses import dataclass, field

import numpy as np

from wvstudio.common import Array


@dataclass(frozen=True)
class Subset:
    """Without groups or conditions it is the whole text, and false."""

    groups: tuple[str, ...] = ()  # of those that the text was read with
    where: tuple[str, ...] = ()  # conditions on the documents
    # The sentences that met those, a bit each. Columns can change later, and a run's text must not.
    sentences: bytes = field(default=b"", repr=False)

    @classmethod
    def of_sentences(
        cls, groups: tuple[str, ...], where: tuple[str, ...], chosen: Array
    ) -> "Subset":
        return cls(groups, where, np.packbits(chosen).tobytes())

    def chosen(self, sentence_count: int) -> Array:
        """Whether each sentence met the conditions."""
        packed = np.frombuffer(self.sentences, np.uint8)
        return np.unpackbits(packed, count=sentence_count).astype(bool)

    def __bool__(self) -> bool:
        return bool(self.groups or self.where)

    def __str__(self) -> str:
        return ", ".join([*self.groups, *self.where])


WHOLE_TEXT = Subset()
