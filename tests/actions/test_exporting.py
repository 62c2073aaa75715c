"""No export replaces a file that a project came from."""

import gzip
import shutil
from pathlib import Path

import pytest
from helpers import ROOT, refusal, result

from wvstudio.text.reading.samples import SAMPLES


@pytest.mark.parametrize("target", ["texts/old/a.txt", "other.txt", "pairs.tsv", "theirs.txt"])
def test_every_kind_of_source_is_protected_from_any_folder(example_files, target, monkeypatch):
    Path("theirs.txt").write_text("king 1.0 0.0\nqueen 0.0 1.0\n")
    result("train", "--model=cbow", "texts", "-o", "p.wvs", "--heldout", "other.txt", "--epochs", 1)
    result("import", "p.wvs", "theirs.txt")
    result("evaluate", "p.wvs", "pairs.tsv", "--keep", "pairs")
    Path(target).write_text("edited since, so that only its path tells")
    Path("elsewhere").mkdir()
    shutil.move("p.wvs", "elsewhere")
    monkeypatch.chdir("elsewhere")
    assert "is a source" in refusal("export", "p.wvs", f"../{target}", "--format", "glove")
    assert Path("..", target).read_text().startswith("edited")
    result("export", "p.wvs", f"../{target}", "--format", "glove", "--force")
    assert not Path("..", target).read_text().startswith("edited")


def test_a_source_that_was_moved_or_packed_is_known_by_its_checksum():
    Path("t.txt").write_text(SAMPLES["lesson"].write())
    result("train", "--model=cbow", "t.txt", "-o", "p.wvs", "--epochs", 1)
    Path("moved.gz").write_bytes(gzip.compress(Path("t.txt").read_bytes()))
    assert "is a source" in refusal("export", "p.wvs", "moved.gz")


def test_a_project_from_format_1_protects_the_text_beside_it():
    shutil.copy(ROOT / "tests/kept/version-1-groups.wvs", "p.wvs")
    Path("texts/old").mkdir(parents=True)
    Path("texts/old/a.txt").write_text("the text")
    assert "is a source" in refusal("report", "p.wvs", "texts/old/a.txt")


def test_a_vector_file_is_not_exported_over_itself_but_an_earlier_export_is_replaced(project):
    for _ in range(2):
        result("export", project, "v.txt")
    assert "is a source" in refusal("export", "v.txt", "v.txt", "--limit", 2)
