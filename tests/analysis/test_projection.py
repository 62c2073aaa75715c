"""The arithmetic of the map."""

import numpy as np
import pytest

from wvstudio.analysis.vectors import projection
from wvstudio.embeddings import unit


def test_pca_matches_the_svd_and_holds_steady():
    vectors = np.random.default_rng(0).normal(size=(300, 6)).astype(np.float32) * np.float32(
        [5, 3, 1, 1, 1, 1]
    )
    points, explained = projection.pca(vectors)
    left, values, _ = np.linalg.svd(unit(vectors) - unit(vectors).mean(axis=0), full_matrices=False)
    np.testing.assert_allclose(np.abs(points), np.abs(left[:, :2] * values[:2]), atol=1e-4)
    assert explained == pytest.approx((values[:2] ** 2).sum() / (values**2).sum())
    np.testing.assert_allclose(projection.pca(-vectors[:, ::-1], points)[0], points, atol=1e-4)
    np.testing.assert_array_equal(projection.pca(vectors[:, :2])[0], vectors[:, :2])


def test_faithfulness_tells_a_true_map_from_a_random_one():
    draw = np.random.default_rng(0)
    circle = unit(draw.normal(size=(400, 2)).astype(np.float32))
    assert projection.neighbour_recall(circle, circle) > 0.98
    assert projection.neighbour_recall(circle, draw.permutation(circle)) < 0.1
