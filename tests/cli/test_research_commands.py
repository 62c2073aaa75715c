"""Stability, comparison and sweeps on the command line, and their kept results."""

from pathlib import Path

from helpers import result

from wvstudio.text.reading.samples import made_up_world


def test_the_research_commands():
    Path("t.txt").write_text(made_up_world(1500))
    result("train", "t.txt", "-o", "p.wvs", "--epochs", 20)
    swept = result(
        "sweep", "p.wvs", "--model", "cbow", "--vary", "dim=1,20", "--epochs", 20, "--jobs", 2
    )
    assert [each["settings"]["dim"] for each in swept] == [1, 20] and swept[0][
        "heldout_loss"
    ] > swept[1]["heldout_loss"]
    held = result(
        "stability", "p.wvs", "king", "--run", "cbow", "--repeats", 3, "--resample", "seeds"
    )
    assert [each["word"] for each in held] == [
        each["word"] for each in result("neighbours", "p.wvs", "king", "--run", "cbow")
    ]
    assert all(
        set(each) == {"word", "share", "cosine", "low", "high"} and each["low"] <= each["high"]
        for each in held
    )
    assert len(result("compare", "p.wvs", "cbow", swept[1]["run"], "--top", 4)) == 4
