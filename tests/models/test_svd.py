"""SVD against a dense computation written straight from its formula, and the blend."""

from pathlib import Path

import numpy as np
import pytest
from helpers import corpus_of, refusal, result, sentences_of, small_world, train

import wvstudio
from wvstudio.embeddings import centred, unit
from wvstudio.errors import StudioError
from wvstudio.models import cooccurrences
from wvstudio.settings import Training
from wvstudio.text.reading.samples import made_up_world
from wvstudio.training.loop import Trainer
from wvstudio.training.recipe import new_trainer


def dense_ppmi(corpus, window):
    rows = {word: row for row, word in enumerate(corpus.vocabulary.ordinary_words)}
    together = np.zeros((len(rows), len(rows)))
    counts = np.zeros(len(rows))
    for sentence in sentences_of(corpus):
        known = [rows[word] for word in sentence.split() if word in rows]
        for i, word in enumerate(known):
            counts[word] += 1
            for j, context in enumerate(known):
                if 0 < abs(i - j) <= window:
                    together[word, context] += 1 / abs(i - j)
    q = counts**0.75 / (counts**0.75).sum()
    with np.errstate(divide="ignore"):
        return np.log(together / together.sum(axis=1, keepdims=True) / q).clip(0)


def sparse_ppmi(corpus, window):
    found = cooccurrences.ppmi_bands(corpus.training, window)
    return [each.ppmi.toarray() for each in found if isinstance(each, cooccurrences.Band)]


@pytest.fixture(scope="module")
def corpus():
    return small_world(400, heldout=0, min_count=4)


def test_the_matrix_is_the_formula_however_it_is_cut_into_bands(corpus, monkeypatch):
    monkeypatch.setattr(cooccurrences, "_PAIRS_AT_ONCE", 1000)
    bands = sparse_ppmi(corpus, 3)
    assert len(bands) > 5
    np.testing.assert_allclose(np.vstack(bands), dense_ppmi(corpus, 3), atol=1e-4)


def test_past_the_limit_each_word_keeps_some_of_its_true_cells(corpus, monkeypatch):
    monkeypatch.setattr(cooccurrences, "MOST_CELLS", 600)
    kept, whole = np.vstack(sparse_ppmi(corpus, 3)), dense_ppmi(corpus, 3)
    assert np.count_nonzero(kept) <= 600 < np.count_nonzero(whole)
    assert kept.any(axis=1).all()
    np.testing.assert_allclose(kept[kept > 0], whole[kept > 0], atol=1e-4)


def test_the_vectors_are_u_times_the_root_of_sigma(corpus):
    vectors = train(corpus, model="svd", window=3, dim=8).embeddings.vectors
    u, sigma, _ = np.linalg.svd(dense_ppmi(corpus, 3))
    np.testing.assert_allclose((vectors**2).sum(axis=0), sigma[:8], rtol=0.01)
    exact = u[:, :8] * np.sqrt(sigma[:8])
    products = exact @ exact.T  # which no turn of the axes changes
    assert np.linalg.norm(vectors @ vectors.T - products) < 0.1 * np.linalg.norm(products)


def test_more_dimensions_than_words_are_filled_with_zeros(lesson):
    vectors = train(lesson, model="svd", dim=30).embeddings.vectors
    assert vectors.shape == (7, 30) and not vectors[:, 7:].any() and vectors.any(axis=1).all()


def test_a_word_with_no_context_has_no_vector():
    corpus = corpus_of("a b c\nb c d\nalone\nalone", sentences="lines")
    assert "alone" not in train(corpus, model="svd").embeddings
    with pytest.raises(StudioError, match="nothing to count"):
        train(corpus_of("a\nb\nc", sentences="lines"), model="svd")


def test_it_reports_progress_and_keeps_nothing_if_stopped(corpus):
    trainer = Trainer(corpus, Training(model="svd"), "svd")
    shares = []
    for tick in trainer.ticks():
        shares.append(tick.share)
        assert trainer.has_result == (tick.share == 1)
    assert len(shares) > 10 and shares == sorted(shares)


def test_the_strongest_contexts_from_every_front_end():
    Path("t.txt").write_text(made_up_world(2000))
    result("train", "t.txt", "-o", "p.wvs", "--model", "svd")
    found = result("contexts", "p.wvs", "dog")
    assert {"barks", "bone"} <= {each["word"] for each in found}
    project = wvstudio.open_project("p.wvs")
    assert project.runs["svd"].contexts("dog") == [(each["word"], each["ppmi"]) for each in found]
    assert "only has word vectors" in refusal("predict", "p.wvs", "a ___", "--run", "svd")
    result("train", "p.wvs", "--model", "unigram")
    assert "does not count contexts" in refusal("contexts", "p.wvs", "dog", "--run", "unigram")


def test_a_blend_with_room_for_everything_has_the_mean_of_its_parts_cosines():
    corpus = small_world(
        60, min_count=1
    )  # fewer words than dimensions, so that the blend loses nothing
    given = Training(model="recommended", dim=150, epochs=20)
    run = new_trainer(corpus, given, "").run_to_end()
    ordered, svd = run.vector_makers
    views = [
        centred(unit(ordered.embeddings.vectors) + unit(ordered.vectors("output").vectors)),
        centred(svd.embeddings.vectors),
    ]
    blend = run.embeddings.vectors
    assert blend.shape == (len(views[0]), 150)
    expected = np.mean([view @ view.T for view in views], axis=0)
    np.testing.assert_allclose(blend @ blend.T, expected, atol=1e-3)
