"""What a word's uses are sorted by, and the words that describe each sense."""

from pathlib import Path

import numpy as np
from helpers import corpus_of

from wvstudio.analysis.asking.hits import find_hits
from wvstudio.analysis.senses.telling_words import telling_words
from wvstudio.analysis.senses.use_vectors import from_model, words_around
from wvstudio.common import no_progress
from wvstudio.embeddings import unit
from wvstudio.models.pretrained.encoder import Encoder
from wvstudio.settings import Reading
from wvstudio.text.reading.building import read_corpus
from wvstudio.text.sources.files import Pasted


def test_a_capital_does_not_make_a_function_word_telling():
    lines = ["The river bank floods."] * 9 + ["Our savings bank lends."] * 9
    corpus = corpus_of(" ".join([*lines, *["Other words."] * 200]), keep_case=True)
    near = words_around(corpus, find_hits(corpus, "bank"))
    found = telling_words(corpus, near, np.repeat([0, 1], 9))
    assert list(map(set, found)) == [{"river", "floods"}, {"savings", "lends"}]


def test_uses_that_are_read_together_get_the_vectors_that_each_gets_alone(tiny_model):
    sides = [("the", "rules"), ("", "loves the queen"), ("i like the old", "")]
    texts = [f"{left} king {right}".strip() for left, right in sides]
    corpus = read_corpus([Pasted(text, text) for text in texts], Reading(min_count=1, heldout=0))
    encoder = Encoder(Path(tiny_model))
    words, contexts = from_model(corpus, find_hits(corpus, "king"), encoder, no_progress)
    for (left, right), word, context in zip(sides, words, contexts, strict=True):
        before, own, after = encoder.pieces([left, "king", right])
        *_, (states, _) = encoder.layers(np.array([encoder.framed(before + own + after)]))
        inner = states[0, 1:-1]
        at_word = inner[len(before) : len(before + own)].sum(axis=0)
        np.testing.assert_allclose(word, unit(at_word), atol=1e-5)
        np.testing.assert_allclose(context, unit(inner.sum(axis=0) - at_word), atol=1e-5)
