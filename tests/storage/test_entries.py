"""Entries and records are converted by field name, so renaming one side would lose a field."""

from dataclasses import fields

import pytest

from wvstudio.models.start import Start
from wvstudio.storage.project import manifest
from wvstudio.text.corpus import Corpus
from wvstudio.training.imported import ImportedVectors
from wvstudio.training.results import ResultRecord
from wvstudio.training.run import RunRecord


@pytest.mark.parametrize(
    ("entry", "record", "derived"),
    [
        (manifest.CorpusEntry, Corpus, {"known_words"}),
        (manifest.RunEntry, RunRecord, {"groups", "where"}),
        (manifest.StartEntry, Start, set()),
        (manifest.ImportedEntry, ImportedVectors, {"is_stored"}),
        (manifest.ResultEntry, ResultRecord, set()),
    ],
)
def test_every_stored_field_is_one_of_its_record(entry, record, derived):
    assert {each.name for each in fields(entry)} - {each.name for each in fields(record)} == derived
