"""A language model on a text so small that every word of its training part is known."""

import gzip

import pytest
from helpers import corpus_of, slow, train

from wvstudio.analysis.asking.language import perplexity
from wvstudio.text.vocabulary import UNKNOWN_ID


@pytest.mark.parametrize("model", ["nplm", "transformer"])
@slow
def test_new_words_do_not_ruin_its_perplexity(data, model):
    with gzip.open(data / "texts/wiki-prose.txt.gz", "rt", encoding="utf-8") as file:
        corpus = corpus_of(file.read(40_000), heldout=0.05)
    assert corpus.heldout.counts[UNKNOWN_ID] > corpus.training.counts[UNKNOWN_ID] == 0
    ours, counted = (
        perplexity(train(corpus, model=name, **given), corpus.heldout).value
        for name, given in ((model, {"epochs": 6}), ("ngram", {}))
    )
    assert ours < counted
