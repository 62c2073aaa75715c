"""The command line's progress bar."""

import itertools

import tqdm.std

from wvstudio.cli.console import progress_bar


def test_it_still_moves_when_a_slow_stage_follows_a_quick_one(capsys, monkeypatch):
    clock = itertools.count(step=6)
    monkeypatch.setattr(tqdm.std, "time", lambda: next(clock))
    with progress_bar("training") as show:
        for share in (0.4, 0.8, 0.81, 0.82):
            show(share)
    assert "82%" in capsys.readouterr().err
