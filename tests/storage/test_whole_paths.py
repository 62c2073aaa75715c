"""A stored path never spells out the whole of an absolute one."""

import os
from pathlib import Path

import pytest

from wvstudio.storage.project import paths


@pytest.mark.parametrize(
    ("path", "folder", "wanted"),
    [
        ("/clinic/patients/a.txt", "/shared/work", "…/a.txt"),
        ("/shared/texts/a.txt", "/shared/work", "../texts/a.txt"),
        ("/texts/a.txt", "/", "texts/a.txt"),  # a project at the top of a memory stick
    ],
)
def test_no_stored_path_climbs_to_the_root(path, folder, wanted):
    assert paths.stored(os.path.abspath(path), Path(os.path.abspath(folder))) == wanted
