"""The passage vectors in a project file: for each model, checksums and a vector for each."""

import zipfile
from collections.abc import Sequence

import numpy as np

from wvstudio.models.pretrained.reference import vector_model
from wvstudio.models.weights import all_within
from wvstudio.storage.archive import ArchiveReader, require, write_array
from wvstudio.text.excerpts import excerpts_of
from wvstudio.training.passage_vectors import model_key
from wvstudio.training.project import ProjectData


def _widths(project: ProjectData) -> dict[str, int]:
    """Of the vectors of each model that a run borrows from."""
    return {
        model_key(model): run.every_vector().vectors.shape[1]
        for whole in project.runs
        for run in (whole, *whole.parts)
        if run.predictor.is_pretrained and (model := vector_model(run.settings))
    }


def write_passage_vectors(archive: zipfile.ZipFile, project: ProjectData) -> tuple[str, ...]:
    """Only those of the present runs' models, and of the present passages. Returns the models."""
    written: list[str] = []
    for key in _widths(project):
        if project.passage_vectors.tables.get(key):
            checksums = np.unique(excerpts_of(project.corpus).checksums)
            found, vectors = project.passage_vectors.among(key, checksums)
            if len(found):
                write_array(archive, f"passages/{len(written)}/checksums.npy", checksums[found])
                write_array(archive, f"passages/{len(written)}/vectors.npy", vectors)
                written.append(key)
    return tuple(written)


def read_passage_vectors(archive: ArchiveReader, keys: Sequence[str], project: ProjectData) -> None:
    for number, key in enumerate(keys):
        checksums = archive.array(f"passages/{number}/checksums.npy", "i")
        vectors = archive.array(f"passages/{number}/vectors.npy", "f")
        require(checksums.ndim == 1 and vectors.dtype == np.float16, "passages")
        require(vectors.shape == (len(checksums), _widths(project).get(key)), "passages")
        # By their bits, which is far quicker: without its sign, each number is at most 1.
        magnitudes = vectors.view(np.uint16) & 0x7FFF
        require(all_within(magnitudes, 0, int(np.float16(1).view(np.uint16))), "passages")
        project.passage_vectors.add(key, checksums, vectors)
