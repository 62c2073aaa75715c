import numpy as np

from wvstudio.analysis.vectors.regions import typical_words
from wvstudio.embeddings import Embeddings


def test_the_words_in_the_middle_of_a_region_stand_for_it():
    angles = np.radians([-50, -10, 0, 15, 45, 130, 180, 230])
    embeddings = Embeddings(list("abcdefgh"), np.column_stack([np.cos(angles), np.sin(angles)]))
    assert typical_words([*"abcde", "absent"], embeddings, 3) == ["c", "b", "d"]
