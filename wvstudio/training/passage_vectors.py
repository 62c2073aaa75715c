"""The vectors that pretrained models have given a project's passages, which are slow to make."""

import hashlib
from dataclasses import dataclass, field

import numpy as np

from wvstudio.common import Array
from wvstudio.models.pretrained.reference import ModelReference


def model_key(model: ModelReference) -> str:
    """It stays when the model moves, and names no folder."""
    return model.revision or hashlib.sha256(model.name.encode()).hexdigest()


@dataclass(frozen=True)
class _Matrix:
    key: str
    checksums: Array
    vectors: Array
    is_filled: Array


@dataclass(eq=False)
class PassageVectors:
    """Each is filed under its model and a checksum of its text, so none can be out of date.

    Any two sets of them can be joined, and a project's copies share one, across threads too.
    """

    tables: dict[str, dict[int, Array]] = field(default_factory=dict)  # unit vectors, as float16
    _latest: _Matrix | None = None

    def __len__(self) -> int:
        return sum(map(len, list(self.tables.values())))

    def add(self, key: str, checksums: Array, vectors: Array) -> None:
        rows = np.asarray(vectors, np.float16)
        self.tables.setdefault(key, {}).update(dict(zip(checksums.tolist(), rows, strict=True)))

    def join(self, other: "PassageVectors") -> None:
        for key, table in list(other.tables.items()):
            self.tables.setdefault(key, {}).update(table)

    def among(self, key: str, checksums: Array) -> tuple[Array, Array]:
        """The indices of those of these checksums that have a vector, and those vectors."""
        rows = list(map(self.tables.get(key, {}).get, checksums.tolist()))
        found = [index for index, row in enumerate(rows) if row is not None]
        return np.array(found, np.int64), np.array([rows[index] for index in found], np.float16)

    def matrix(self, key: str, checksums: Array) -> tuple[Array, Array]:
        """A float32 row for each checksum, and whether that is filled. It is kept for the next search."""
        latest = self._latest
        if not (latest and latest.key == key and latest.checksums is checksums):
            empty = np.zeros((len(checksums), 0), np.float32)
            latest = _Matrix(key, checksums, empty, np.zeros(len(checksums), bool))
        missing = np.flatnonzero(~latest.is_filled)
        found, vectors = self.among(key, checksums[missing])
        if len(found):
            if not latest.is_filled.any():
                zeros = np.zeros((len(checksums), vectors.shape[1]), np.float32)
                latest = _Matrix(key, checksums, zeros, np.zeros(len(checksums), bool))
            latest.vectors[missing[found]] = vectors
            latest.is_filled[missing[found]] = True
        self._latest = latest
        return latest.vectors, latest.is_filled.copy()
