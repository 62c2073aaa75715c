"""An open project does not depend on its file, which others can change."""

import errno
import os
import shutil
import sys
import tempfile

import numpy as np
import pytest

import wvstudio
from wvstudio.embeddings import Embeddings
from wvstudio.storage.project.file import open_project, save_project
from wvstudio.text.spool import IN_MEMORY_BYTES
from wvstudio.training.imported import ImportedVectors
from wvstudio.training.project import ProjectData


def save_large(corpus, path, value):
    vectors = np.full((2, IN_MEMORY_BYTES // 7), value, np.float32)
    imported = ImportedVectors("v", os.path.abspath("v"), "", None, Embeddings(["a", "b"], vectors))
    save_project(ProjectData(corpus, imported=[imported]), path)


def test_a_file_copied_over_an_open_project_changes_none_of_its_weights(lesson):
    save_large(lesson, "p.wvs", 1)
    save_large(lesson, "other.wvs", 2)
    project = open_project("p.wvs")
    shutil.copyfile("other.wvs", "p.wvs")
    save_project(project, "p.wvs", overwrite=True)
    assert (open_project("p.wvs").imported[0].embeddings.vectors == 1).all()


def test_a_project_opens_when_the_temporary_folder_is_full(lesson, monkeypatch):
    def full(*_, **__):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    save_large(lesson, "p.wvs", 1)
    monkeypatch.setattr(tempfile, "TemporaryFile", full)
    assert (open_project("p.wvs").imported[0].embeddings.vectors == 1).all()


@pytest.mark.skipif(sys.platform != "linux", reason="reads Linux's list of mappings")
def test_a_large_array_is_mapped_but_not_from_the_project(lesson):
    save_large(lesson, "p.wvs", 1)
    project = open_project("p.wvs")
    address = project.imported[0].embeddings.vectors.ctypes.data
    with open("/proc/self/maps") as maps:
        (line,) = [each for each in maps if each.startswith(f"{address:x}-")]
    assert line.endswith("(deleted)\n") and "p.wvs" not in line


def test_an_older_copy_over_the_file_does_not_undo_further_training():
    project = wvstudio.read_text("sample:lesson")
    project.train("cbow", epochs=2)
    project.save("p.wvs")
    shutil.copy("p.wvs", "older.wvs")
    project.train_further("cbow", 3)
    project.save("p.wvs")
    shutil.copy("older.wvs", "p.wvs")
    project.save("p.wvs")
    assert len(wvstudio.open_project("p.wvs").runs["cbow"].loss) == 5
