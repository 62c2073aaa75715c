"""Where a test set keeps its scores, and what stands in for a missing one."""

from pathlib import Path

import pytest

from wvstudio.errors import StudioError
from wvstudio.storage.vectors.evaluation_files import read_evaluation_set


@pytest.mark.parametrize(
    "text",
    [
        "rating,a,b\n7,owl,hawk\n2.5,owl,jug\n",
        "a,score,b\nowl,7,hawk\nowl,2.5,jug\n",
        "Our pairs\nno,score,a,b\n1,7,owl,hawk\n2,2.5,owl,jug\n",
    ],
)
def test_a_named_score_may_stand_before_the_words(text):
    Path("a.csv").write_text(text, "utf-8")
    test = read_evaluation_set("a.csv")
    assert test.items == [("owl", "hawk"), ("owl", "jug")] and test.scores == [7, 2.5]


@pytest.mark.parametrize("mark", ["N/A", "null", "?", "-", "unsure"])
def test_a_first_pair_without_a_score_is_no_second_header(mark):
    Path("a.csv").write_text(f"a,b,score\nowl,hawk,{mark}\nowl,jug,2\nowl,bat,5\n", "utf-8")
    with pytest.raises(StudioError, match="line 2"):
        read_evaluation_set("a.csv")
