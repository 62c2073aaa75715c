"""Imported vectors serve the analyses that read a text's groups, as the run that they came from."""

import pytest
from helpers import refusal, result

LISTS = ("--x", "boy,father", "--y", "girl,mother", "--a", "he,his", "--b", "she,her")


def test_imported_vectors_measure_trends_changes_and_bias_by_group(example_files):
    result("train", "years.csv", "-o", "p.wvs", "--model", "svd", "--dim", 10)
    result("export", "p.wvs", "v.txt")
    result("import", "p.wvs", "v.txt", "--name", "theirs")
    periods = ("--by", "year", "--width", 50)
    tea = result("trend", "p.wvs", "tea", *periods, "--against", "milk", "--run", "theirs")
    assert tea[0]["similarities"][0]["cosine"] > tea[1]["similarities"][0]["cosine"]
    changed = result("trend", "p.wvs", *periods, "--run", "theirs", "--top", 2)
    assert {each["word"] for each in changed} == {"king", "tea"}
    ours, theirs = (
        [
            each["effect"]
            for each in result("bias", "p.wvs", *LISTS, *periods, "--run", run)["groups"]
        ]
        for run in ("svd", "theirs")
    )
    assert theirs == pytest.approx(ours, abs=0.1)
    for retraining in (("stability", "p.wvs", "tea"), ("bias", "p.wvs", *LISTS, "--repeats", 2)):
        assert "cannot be retrained" in refusal(*retraining, "--run", "theirs")
