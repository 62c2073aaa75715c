"""Work is only merged into a project whose documents are the same."""

import json
import os
import shutil
import zipfile
from pathlib import Path

import pytest
from helpers import read, train

from wvstudio.actions.resuming import find_unsaved_work
from wvstudio.errors import StudioError
from wvstudio.storage.project.file import open_project, save_project, write_checkpoint
from wvstudio.training.project import ProjectData

TEXTS = ["The king loves his crown.", "The queen loves her tea.", "The dog loves a bone."]


def table(years=(1900, 1950, 2000), parties="aab", texts=TEXTS, path="t.csv"):
    rows = [",".join(map(str, row)) for row in zip(years, parties, texts, strict=False)]
    Path(path).write_text("\n".join(["year,party,text", *rows]))
    return read(path, text_column="text", group_column="party")


def folder(files):
    shutil.rmtree("texts", ignore_errors=True)
    Path("texts").mkdir()
    for name, texts in files.items():
        Path("texts", name).write_text(" ".join(texts))
    return read("texts")


def two_files():
    return folder({"1900.txt": TEXTS[:1], "1950.txt": TEXTS[1:]})


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (table, lambda: table(years=(2000, 1950, 1900))),
        (table, lambda: table(parties="abb")),
        (two_files, lambda: folder({"1900.txt": TEXTS[:1], "2000.txt": TEXTS[1:]})),
        (two_files, lambda: folder({"1900.txt": TEXTS[:2], "1950.txt": TEXTS[2:]})),
    ],
    ids=["columns", "groups", "names", "boundaries"],
)
def test_the_same_words_in_other_documents_are_not_merged(first, second):
    save_project(ProjectData(old := first()), "p.wvs")
    before = Path("p.wvs").read_bytes()
    new = second()
    assert new.identity == old.identity
    with pytest.raises(StudioError, match="p.wvs .* other documents"):
        save_project(ProjectData(new), "p.wvs")
    assert Path("p.wvs").read_bytes() == before


@pytest.mark.parametrize("with_text", [True, False])
def test_a_checkpoint_of_other_documents_is_not_taken_in(with_text):
    corpus = table()
    waiting = ProjectData(corpus, [train(corpus, model="unigram")])
    write_checkpoint(waiting, Path("p.wvs.checkpoint"), "p.wvs", with_text=with_text)
    save_project(ProjectData(corpus), "p.wvs")
    assert find_unsaved_work(open_project("p.wvs")).names == ["unigram"]
    save_project(ProjectData(table(years=(1, 2, 3))), "p.wvs", overwrite=True)
    unsaved_work = find_unsaved_work(open_project("p.wvs"))
    assert not unsaved_work.waiting and len(unsaved_work.problems) == 1


def as_format_2(path, **corpus):
    with zipfile.ZipFile(path) as file:
        members = {name: file.read(name) for name in file.namelist()}
    manifest = json.loads(members["project.json"]) | {"version": 2}
    manifest.pop("documents_checksum")
    manifest["corpus"] |= corpus
    with zipfile.ZipFile(path, "w") as file:
        for name, content in (members | {"project.json": json.dumps(manifest)}).items():
            file.writestr(name, content)


@pytest.mark.parametrize("stored", [{}, {"document_columns": {}}], ids=["whole", "no columns"])
def test_the_very_same_table_merges_into_its_old_project_by_any_path(stored):
    corpus = table()
    save_project(ProjectData(corpus, [train(corpus, model="unigram")]), "p.wvs")
    as_format_2("p.wvs", **stored)
    save_project(ProjectData(table(path=os.path.abspath("t.csv"))), "p.wvs")
    project = open_project("p.wvs")
    assert project.names == ["unigram"] and "year" in project.corpus.document_columns


def test_other_years_are_not_merged_into_a_project_of_format_2():
    save_project(ProjectData(table()), "p.wvs")
    as_format_2("p.wvs")
    with pytest.raises(StudioError, match="other documents"):
        save_project(ProjectData(table(years=(1, 2, 3))), "p.wvs")
