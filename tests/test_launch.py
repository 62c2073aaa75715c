"""A machine that cannot show the window says why."""

import os
import subprocess
import sys

import pytest
from helpers import spawn

from wvstudio.gui import launch


@pytest.mark.skipif(not sys.platform.startswith("linux"), reason="only Linux can lack a display")
def test_no_display_and_missing_libraries_are_explained(monkeypatch):
    bare = {
        name: value
        for name, value in os.environ.items()
        if "DISPLAY" not in name and name != "QT_QPA_PLATFORM"
    }
    process = spawn(stderr=subprocess.PIPE, env=bare)
    assert b"no display" in process.communicate()[1] and process.returncode == 2
    monkeypatch.setenv("QT_QPA_PLATFORM", "offscreen")
    monkeypatch.setattr(
        launch, "_missing_libraries", lambda: ["libxcb-icccm.so.4", "libEGL.so.1", "libdbus-1.so.3"]
    )
    assert "apt install libdbus-1-3 libegl1 libxcb-icccm4" in launch.obstacle()
