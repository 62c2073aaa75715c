"""Installs the studio outside the checkout, and uses it there. Slow, so only on request."""

import os
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest
from helpers import ROOT, slow

pytestmark = slow


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_studio_opens_a_sample_trains_and_exports(source, tmp_path):
    pip = [sys.executable, "-m", "pip", "--quiet"]
    package = f"git+{ROOT.as_uri()}"
    if source == "wheel":
        subprocess.run([*pip, "wheel", "--no-deps", ROOT], check=True)
        package = next(Path().glob("*.whl"))
    subprocess.run([*pip, "install", "--no-deps", "--target", "site", package], check=True)
    # With -S, the checkout's editable install is out of sight; only the libraries are shared.
    paths = os.pathsep.join([str(tmp_path / "site"), sysconfig.get_path("purelib")])
    subprocess.run(
        [sys.executable, "-S", "-m", "wvstudio", "--self-check"],
        env=os.environ | {"PYTHONPATH": paths},
        check=True,
    )
    assert (tmp_path / "site/wvstudio/resources/docs/start.md").is_file()
