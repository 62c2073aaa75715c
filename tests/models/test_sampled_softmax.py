import numpy as np
import pytest

from wvstudio.models.networks.softmax_loss import Proposal, full_softmax, sampled_softmax


def test_many_samples_give_the_full_softmax():
    """Even for a common word, which the samples are full of."""
    counts = np.array([600.0, 300, 60, 30, 10])
    weights = {"b": np.log(counts), "U": np.zeros((5, 1))}
    targets, inputs = np.arange(5), {"U": np.ones((5, 1))}
    scores = np.tile(weights["b"], (5, 1))
    proposal = Proposal(counts, 20_000)
    sample = proposal.draw(np.random.default_rng(0))
    sampled = sampled_softmax(
        weights, inputs, scores.copy(), targets, sample, proposal.log_expected
    )
    assert sampled.loss == pytest.approx(
        full_softmax(weights, inputs, scores, targets).loss, rel=0.01
    )
