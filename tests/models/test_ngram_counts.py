"""The trie, against counting with a dictionary."""

from collections import Counter

import numpy as np
import pytest
from helpers import small_world

from wvstudio.models.counting import ngram_counts
from wvstudio.text.vocabulary import END_ID, START_ID


@pytest.mark.parametrize("continuations", [False, True])
@pytest.mark.parametrize("slice_size", [7, 300, 1 << 17])
def test_counts_do_not_depend_on_the_slices(continuations, slice_size, monkeypatch):
    monkeypatch.setattr(ngram_counts, "_SLICE", slice_size)
    text = small_world(300).training
    stream = text.framed().tolist()
    grams = (tuple(stream[at : at + n]) for n in range(1, 5) for at in range(len(stream) - n + 1))
    seen = Counter(gram for gram in grams if END_ID not in gram[:-1])
    before = Counter(gram[1:] for gram in seen if len(gram) > 1)
    expected = dict(seen) | (dict(before) if continuations else {}) | {(START_ID,): 0}

    tables = {}
    shares = list(ngram_counts.count_ngrams(text, 4, tables, continuations=continuations))
    assert shares == sorted(shares) and shares[-1] == pytest.approx(1)
    assert ngram_counts.is_trie(tables, 4, text.size)
    nodes = [(word,) for word in range(text.size)]
    found = dict(zip(nodes, tables["counts1"], strict=True))
    for n in (2, 3, 4):
        nodes = [(*nodes[key // text.size], key % text.size) for key in tables[f"keys{n}"]]
        found |= zip(nodes, tables[f"counts{n}"], strict=True)
    assert +Counter(found) == +Counter(expected)


def test_keys_too_large_to_carry_their_indices_are_still_sorted():
    values, ranking = ngram_counts._sort_with_indices(np.array([2**62, 5, 2**61, 7]))
    assert values.tolist() == [5, 7, 2**61, 2**62] and ranking.tolist() == [1, 3, 2, 0]
