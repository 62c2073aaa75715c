"""A project names no absolute path, home folder or user, and still finds its files."""

import json
import os
import shutil
import zipfile
from pathlib import Path

import pytest
from helpers import ROOT, manifest_of, read, refusal, result, slow_cases, train

from wvstudio.actions.reading import original_files, read_again
from wvstudio.actions.saving import Checkpointer
from wvstudio.storage.project.file import open_project, save_project, write_copy
from wvstudio.text.documents.columns import columns_of
from wvstudio.text.reading.samples import made_up_world
from wvstudio.training import imported
from wvstudio.training.project import ProjectData

USER = "zelda"


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    home = tmp_path / "people" / USER
    home.mkdir(parents=True)
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(home))
    monkeypatch.setenv("LOGNAME", USER)
    return home


def assert_clean(path, tmp_path):
    text = manifest_of(path)
    assert USER not in text and tmp_path.name not in text and '"/' not in text


def put_files(folder):
    lines = made_up_world(600).split("\n")
    files = {
        "texts/old/a.txt": "\n".join(lines[:250]),
        "texts/new/b.txt": "\n".join(lines[250:500]),
        "texts/empty.txt": "",
        "other.txt": "\n".join(lines[500:]),
        "pairs.tsv": "king\tqueen\t8\nking\tsoup\t1\ndog\tpuppy\t9\nred\ttwo\t2\n",
        "v.txt": "king 1 0\nqueen 0 1\nsoup 1 1\n",
    }
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    with (folder / "texts/old/a.txt").open("ab") as file:
        file.write("é ü ñ ".encode() * 20 + b"\xff")  # which makes a note that names the file


def everything(folder, path):
    """A project with every kind of path in it."""
    quick = ("--model", "cbow", "--epochs", 1, "--engine", "numpy")
    result("train", folder / "texts", "-o", path, "--heldout", folder / "other.txt", *quick)
    result("evaluate", path, folder / "pairs.tsv", "--keep", "e")
    result("gaps", path, folder / "other.txt", "--keep", "g")
    result("sweep", path, "--vary", "dim=2,3", "--test", folder / "pairs.tsv", *quick)
    result("import", path, folder / "v.txt")
    result("train", path, "--start-from", folder / "v.txt", "--name", "started", *quick)


def assert_finds_its_files(path, folder):
    project = open_project(path)
    assert Path(*original_files(project.corpus)).samefile(folder / "texts")
    assert Path(project.imported[0].path).samefile(folder / "v.txt")
    assert Path(project.run("started").start.source).samefile(folder / "v.txt")
    assert Path(project.result("e").request.test).samefile(folder / "pairs.tsv")
    assert read_again(project.corpus, project.corpus.settings).identity == project.corpus.identity


def assert_protects_its_files(path, folder):
    for name in ("texts/old/a.txt", "texts/empty.txt", "other.txt", "pairs.tsv", "v.txt"):
        before = (folder / name).read_bytes()
        assert "--force" in refusal("export", path, folder / name)
        assert (folder / name).read_bytes() == before
    result("export", path, folder / "new.txt")


@pytest.mark.parametrize("given", [Path, *slow_cases(lambda path: Path(os.path.relpath(path)))])
@pytest.mark.parametrize("place", [f"people/{USER}/work/p.wvs", "p.wvs"])
def test_no_path_is_stored_and_all_are_found(home, tmp_path, place, given):
    put_files(home / "work")
    everything(given(home / "work"), place)
    assert_clean(place, tmp_path)
    assert open_project(place).corpus.origin.notes
    assert_finds_its_files(place, home / "work")
    assert_protects_its_files(place, home / "work")


def test_a_project_moves_with_its_files_and_is_saved_elsewhere(home, tmp_path):
    put_files(home / "work")
    everything(home / "work", home / "work/p.wvs")
    moved = (home / "work").rename(tmp_path / "moved")
    assert_finds_its_files(moved / "p.wvs", moved)
    save_project(open_project(moved / "p.wvs"), home / "q.wvs")
    assert_finds_its_files(home / "q.wvs", moved)
    shutil.copy(moved / "p.wvs", "alone.wvs")
    assert_protects_its_files("alone.wvs", moved)


def test_files_in_a_folder_named_after_the_user_are_known_by_name_and_checksum(
    tmp_path, monkeypatch
):
    monkeypatch.setattr(imported, "LARGEST_STORED", 1)
    folder = tmp_path / "scratch" / USER / "work"
    put_files(folder)
    everything(folder, "p.wvs")
    assert_clean("p.wvs", tmp_path)
    assert_protects_its_files("p.wvs", folder)
    assert result("neighbours", "p.wvs", "king", "--run", "v.txt")


def test_a_checkpoint_holds_no_path(home, tmp_path):
    put_files(home)
    project = ProjectData(read(home / "texts"), view={"recovery": {"path": str(home)}})
    project.add(train(project.corpus, model="unigram"))
    checkpointer = Checkpointer(project, "p.wvs")
    checkpointer.checkpoint(project)
    checkpointer.close()
    assert_clean("p.wvs.checkpoint", tmp_path)


def test_the_home_folder_itself_can_be_the_text(home, tmp_path):
    put_files(home)
    (home / "pairs.tsv").unlink()
    project = ProjectData(read(home))
    for _ in range(2):
        save_project(project, "p.wvs")
    assert_clean("p.wvs", tmp_path)
    assert Path(*original_files(open_project("p.wvs").corpus)).samefile(home)


def test_saving_keeps_the_folder_and_file_columns(home):
    put_files(home / "work")
    names = ["other.txt", "texts/old/a.txt", "texts/new"]
    corpus = read(*(home / "work" / name for name in names))
    save_project(ProjectData(corpus), home / "work/p.wvs")
    assert columns_of(open_project(home / "work/p.wvs").corpus) == columns_of(corpus)


@pytest.mark.parametrize("text", ["/home/link/texts/t.txt", "C:\\Users\\link\\texts\\t.txt"])
def test_an_old_project_from_another_computer_is_cleaned_when_saved(text):
    with zipfile.ZipFile(ROOT / "tests/kept/version-2.wvs") as file:
        members = {name: file.read(name) for name in file.namelist()}
    manifest = json.loads(members["project.json"])
    corpus = manifest["corpus"]
    corpus["origin"] |= {"paths": [text], "folder": text[:-6], "notes": [f"{text}: a note"]}
    corpus["origin"]["files"][0]["name"] = corpus["document_names"][0] = text
    manifest["imported"][0]["path"] = text
    with zipfile.ZipFile("p.wvs", "w") as file:
        for name, content in (members | {"project.json": json.dumps(manifest)}).items():
            file.writestr(name, content)
    project = open_project("p.wvs")
    assert project.imported[0].path == text
    save_project(project, "p.wvs")
    assert "link" not in manifest_of("p.wvs")
    assert open_project("p.wvs").corpus.origin.notes == ("t.txt: a note",)


def test_the_studios_own_copy_gives_back_the_very_same_paths(home):
    put_files(home)
    corpus = read(home / "texts")
    write_copy(ProjectData(corpus), "copy.wvs")
    assert open_project("copy.wvs").corpus.origin == corpus.origin
