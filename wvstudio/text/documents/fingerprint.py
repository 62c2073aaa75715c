"""Tells whether the table of documents has changed under a result."""

import hashlib

from wvstudio.errors import StudioError
from wvstudio.text.corpus import Corpus
from wvstudio.text.documents.columns import find_column, typed_columns
from wvstudio.text.documents.conditions import clauses_of


def fingerprint(corpus: Corpus, request: object) -> str:
    """Of all that an analysis takes from the table. Empty if it names no column."""
    names = [getattr(request, field, None) for field in ("by", "split", "unit")]
    try:
        for condition in getattr(request, "where", ()):
            names += [name for name, _, _ in clauses_of(corpus, condition)]
    except StudioError:
        return "unreadable"
    if not any(names):
        return ""
    digest = hashlib.sha256(corpus.document_starts.astype("<i8").tobytes())
    for name in filter(None, names):
        column = find_column(typed_columns(corpus), name)
        digest.update(column.digest if column else b"none")
    return digest.hexdigest()
