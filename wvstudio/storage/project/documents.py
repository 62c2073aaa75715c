"""Whether a file's documents are those in memory. `Corpus.identity` covers only the words."""

import hashlib
import json
import operator
import re
from dataclasses import replace

import numpy as np

from wvstudio.common import Array
from wvstudio.storage.archive import ArchiveReader
from wvstudio.storage.project.manifest import CorpusEntry, Manifest
from wvstudio.storage.project.portable import with_labels
from wvstudio.storage.project.validation import check_corpus
from wvstudio.text.corpus import Corpus
from wvstudio.text.documents.columns import without_row


def documents_checksum(corpus: Corpus) -> str:
    return _checksum(CorpusEntry.of(corpus), corpus.document_starts, corpus.sentence_starts)


def _checksum(entry: CorpusEntry, document_starts: Array, sentence_starts: Array) -> str:
    """Of where the documents begin, and of all that they can be grouped by."""
    names = with_labels(entry).document_names
    paths = [without_row(name) for name in names]
    parts = {path: ["", *re.split(r"[\\/]", path)] for path in set(paths)}
    # A file's or a folder's name is a column only if the documents differ in it.
    levels = [level for level in (-1, -2) if len({each[level] for each in parts.values()}) > 1]
    varied = [[parts[path][level] for path in paths] for level in levels]
    # The JSON of [groups, columns, varied], a column at a time, so that the window gets its turn.
    digest = hashlib.sha256(f"[{json.dumps(entry.document_groups)}, {{".encode())
    for number, (name, cells) in enumerate(sorted(entry.document_columns.items())):
        digest.update(f"{', ' * bool(number)}{json.dumps(name)}: {json.dumps(cells)}".encode())
    digest.update(f"}}, {json.dumps(varied)}]".encode())
    for starts in (document_starts, sentence_starts):
        digest.update(np.ascontiguousarray(starts, "<i8").data)
    return digest.hexdigest()


def their_documents(archive: ArchiveReader, manifest: Manifest, corpus: Corpus) -> Corpus | None:
    """`corpus` with the file's table of documents, if that is its own, an earlier or a later one."""
    theirs = manifest.corpus
    if theirs is None:
        known = (None, *corpus.table_history, documents_checksum(corpus))
        return corpus if manifest.documents_checksum in known else None
    starts = [archive.array(f"corpus/{name}_starts.npy", "i") for name in ("document", "sentence")]
    if theirs.table_history != corpus.table_history:
        ours = corpus.table_history or (documents_checksum(corpus),)
        history = theirs.table_history or (_checksum(theirs, *starts),)
        if all(map(operator.eq, ours, history)):
            return _with_table(corpus, theirs, starts[0], archive)
    files = [[file.checksum for file in each.files] for each in (theirs.origin, corpus.origin)]
    compared = corpus
    if not theirs.document_columns and files[0] == files[1] and not corpus.edits:
        compared = replace(
            corpus, document_columns={}
        )  # format 1 did not keep this table's columns
    return corpus if _checksum(theirs, *starts) == documents_checksum(compared) else None


def _with_table(
    corpus: Corpus, entry: CorpusEntry, starts: Array, archive: ArchiveReader
) -> Corpus:
    names = (
        "document_names document_groups document_columns division date_order edits table_history"
    )
    corpus = replace(
        corpus,
        document_starts=starts.astype(np.int64),
        document_offsets=archive.array("corpus/document_places.npy", "i").astype(np.int64),
        **{name: getattr(entry, name) for name in names.split()},
    )
    check_corpus(corpus)
    return corpus
