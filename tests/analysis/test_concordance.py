"""The lines of the text behind a word."""

from helpers import corpus_of

from wvstudio.analysis.asking.concordance import find_lines, shared_contexts


def test_the_concordance_shows_the_original_lines():
    corpus = corpus_of("The Cat sat; the cat ran. A dog sat. The dog ran.")
    cat, dog = corpus.vocabulary.encode(["cat", "dog"])
    assert [(line.left, line.match, line.right) for line in find_lines(corpus, [cat], 9)] == [
        ("The ", "Cat", " sat; the cat ran."), ("The Cat sat; the ", "cat", " ran."),
    ]  # fmt: skip
    assert [line.match for line in find_lines(corpus, [corpus.vocabulary.ids["sat"], 1], 9)] == [
        "sat"
    ]
    assert shared_contexts(corpus, cat, dog)[0] == ("the ___ ran", 1, 1)
