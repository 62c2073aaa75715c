"""Vectors without a project."""

import os
from typing import Any

from wvstudio.analysis.research.evaluation import EvaluationRequest
from wvstudio.api.conventions import Path, warn
from wvstudio.arguments import optional_limit, type_checked
from wvstudio.embeddings import Embeddings
from wvstudio.kinds import evaluation
from wvstudio.kinds.catalogue import value_of
from wvstudio.kinds.job import Job
from wvstudio.storage.vectors.readers import read_vectors
from wvstudio.training.contents import ProjectContents
from wvstudio.training.imported import ImportedVectors


@type_checked
def load_vectors(path: Path, *, limit: int | None = None) -> Embeddings:
    """Reads the vector file at `path`, of any supported format, or only its first `limit` words.

    >>> len(load_vectors("vectors.txt", limit=20))
    20
    """
    imported = read_vectors(path, optional_limit(limit))
    warn(imported.notes)
    return imported.embeddings


@type_checked
def evaluate(vectors: Embeddings, test: Path, *, limit: int | None = None) -> dict[str, Any]:
    """Scores `vectors` on `test`, a similarity or analogy file, within the first `limit` words.

    >>> rho = evaluate(load_vectors("vectors.txt"), "pairs.tsv")["value"]
    """
    contents = ProjectContents(imported=[ImportedVectors("vectors", "", "", None, vectors)])
    request = EvaluationRequest(os.fspath(test), limit=optional_limit(limit))
    return value_of(contents, evaluation.find(Job(contents), request))
