"""The manifest goes in and out in pieces, and is still what `json` itself makes of it."""

import hashlib
import json
import math
from dataclasses import replace

import pytest

from wvstudio.settings import Reading
from wvstudio.storage.project import manifest_json
from wvstudio.storage.project.documents import documents_checksum
from wvstudio.text.reading.building import read_corpus
from wvstudio.text.sources.files import Pasted

CONTENT = {
    "empty": {},
    "corpus": {"columns": {'a "b"': ["[", "汉\n", "\udc80"], "c": []}, "deep": {"er": {"x": [1]}}},
    "runs": [{"losses": [math.inf, 0.1]}, [], None],
    "perplexity": -math.inf,
}


def test_the_pieces_are_the_json_of_the_whole(monkeypatch):
    monkeypatch.setattr(manifest_json, "_ITEMS_AT_ONCE", 2)
    assert json.loads("".join(manifest_json.pieces(CONTENT))) == CONTENT


@pytest.mark.parametrize("indent", [None, 1])
def test_it_reads_what_json_wrote(indent):
    assert manifest_json.parsed(json.dumps(CONTENT, indent=indent)) == CONTENT


@pytest.mark.parametrize("text", ["", '{"a": [1, }', '{"a": [1]', '{"a": [1]} x'])
def test_it_refuses_what_is_no_json(text):
    with pytest.raises(json.JSONDecodeError):
        manifest_json.parsed(text)


def test_the_checksum_of_the_documents_is_that_of_their_json():
    corpus = read_corpus([Pasted("a", "one two one two"), Pasted("b", "two one")], Reading())
    columns = {"z": ["1", "2"], "é": ["", '"']}
    corpus = replace(corpus, document_names=["x/a.csv:2", "x/b.csv:3"], document_columns=columns)
    table = json.dumps([corpus.document_groups, columns, [["a.csv", "b.csv"]]], sort_keys=True)
    starts = corpus.document_starts.tobytes() + corpus.sentence_starts.tobytes()
    assert documents_checksum(corpus) == hashlib.sha256(table.encode() + starts).hexdigest()
