"""The project that was kept from format 3 opens whole."""

import shutil
from pathlib import Path

import pytest
from helpers import ROOT

import wvstudio
from wvstudio.storage.project.file import open_project

KEPT = ROOT / "tests/kept/version-3.wvs"


def test_its_runs_vectors_and_result_are_there():
    project = wvstudio.open_project(KEPT)
    assert list(project.runs) == ["ngram", "skipgram", "cbow"]
    ((word, value),) = project.runs["skipgram"].predict("i ___ you", top=1).words
    assert (word, value) == ("you", pytest.approx(0.2478, abs=1e-4))
    assert project.imported["theirs.txt"].vectors.tolist()[0] == [1, 0]
    assert project.results["pairs"].value["covered"] == 3


def test_its_files_are_looked_for_beside_it():
    project = open_project(shutil.copy(KEPT, "p.wvs"))
    corpus = project.corpus
    assert corpus.document_names == ["texts/new/b.txt", "texts/old/a.txt"]
    paths = [
        *map(corpus.origin.locate, [*corpus.origin.paths, corpus.settings.heldout]),
        project.imported[0].path,
        project.run("cbow").start.source,
        project.result("pairs").request.test,
    ]
    names = ["texts", "other.txt", "theirs.txt", "theirs.txt", "pairs.tsv"]
    assert [Path(path).resolve() for path in paths] == [Path(name).resolve() for name in names]
