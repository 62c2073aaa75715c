"""What the table of runs says of the settings that differ."""

from dataclasses import replace

from helpers import train

from wvstudio.analysis.run_table import what_differs


def test_long_seeds_are_told_apart_and_shown_whole(lesson):
    run = train(lesson, model="cbow", epochs=1, engine="numpy", seed=20261229)
    other = replace(run, name="other", settings=run.settings.but(seed=20261230))
    assert what_differs(run, other) == "Nothing differs but Seed (cbow: 20261229, other: 20261230)."
