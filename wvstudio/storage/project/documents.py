"""Whether a file's documents are those in memory. `Corpus.identity` covers only the words."""

import hashlib
import json
import re
from dataclasses import replace

import numpy as np

from wvstudio.common import Array
from wvstudio.storage.archive import ArchiveReader
from wvstudio.storage.project.manifest import CorpusEntry, Manifest
from wvstudio.storage.project.portable import with_labels
from wvstudio.text.corpus import Corpus


def documents_checksum(corpus: Corpus) -> str:
    return _checksum(CorpusEntry.of(corpus), corpus.document_starts, corpus.sentence_starts)


def _checksum(entry: CorpusEntry, document_starts: Array, sentence_starts: Array) -> str:
    """Of where the documents begin, and of all that they can be grouped by."""
    names = with_labels(entry).document_names
    parts = [["", *re.split(r"[\\/]", re.sub(r":\d+$", "", name))] for name in names]
    # A file's or a folder's name is a column only if the documents differ in it.
    of_names = [[each[level] for each in parts] for level in (-1, -2)]
    varied = [values for values in of_names if len(set(values)) > 1]
    table = json.dumps([entry.document_groups, entry.document_columns, varied], sort_keys=True)
    digest = hashlib.sha256(table.encode())
    for starts in (document_starts, sentence_starts):
        digest.update(np.ascontiguousarray(starts, "<i8").data)
    return digest.hexdigest()


def has_same_documents(archive: ArchiveReader, manifest: Manifest, corpus: Corpus) -> bool:
    theirs = manifest.corpus
    if theirs is None:
        return manifest.documents_checksum in (None, documents_checksum(corpus))
    files = [[file.checksum for file in each.files] for each in (theirs.origin, corpus.origin)]
    if not theirs.document_columns and files[0] == files[1]:
        corpus = replace(corpus, document_columns={})  # format 1 did not keep this table's columns
    starts = [archive.array(f"corpus/{name}_starts.npy", "i") for name in ("document", "sentence")]
    return _checksum(theirs, *starts) == documents_checksum(corpus)
