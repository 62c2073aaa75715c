"""Exported count models, against KenLM."""

import numpy as np
import pytest
from helpers import COUNTERS, corpus_of, label, small_world, train

from wvstudio.analysis.asking.language import score_sentence
from wvstudio.storage.arpa import export_arpa


@pytest.mark.parametrize(
    "settings", [*COUNTERS, {"model": "ngram"}, {"model": "ngram", "smoothing": "add-k"}], ids=label
)
def test_kenlm_gives_the_same_scores(settings):
    kenlm = pytest.importorskip("kenlm")
    for corpus in (small_world(), corpus_of("the king\nwe eat\nthe\n")):
        run = train(corpus, **settings)
        export_arpa(run, "m.arpa")
        theirs = kenlm.Model("m.arpa")
        for sentence in ("the king loves his crown", "we eat zzz for lunch", "crown the", "zzz"):
            ours = score_sentence(corpus, run, sentence).probabilities
            scores = np.array([score for score, *_ in theirs.full_scores(sentence)])
            np.testing.assert_allclose(
                scores[ours > 0] * np.log(10), np.log(ours[ours > 0]), atol=1e-4
            )
            assert ours.all() or scores.min() < -90
