"""The examples in the public docstrings run."""

import doctest

import pytest

import wvstudio
from wvstudio import embeddings
from wvstudio.api import project, run, vectors


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_the_examples_run(example_files):
    speeches = wvstudio.read_text("years.csv")
    names = {"project": speeches, "cbow": speeches.train("cbow", epochs=1, dim=8)}
    names["ngram"] = speeches.train("ngram")
    speeches.train("svd", dim=8).export("vectors.txt")
    for module in (embeddings, vectors, run, project):
        failed, attempted = doctest.testmod(module, extraglobs=names)
        assert attempted and not failed
