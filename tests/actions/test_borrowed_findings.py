"""Findings stay about the text, and whatever is borrowed is named."""

import html
import re
import shutil
from pathlib import Path

import numpy as np
import pytest
from helpers import command, manifest_of, refusal, result, slow, typed_arguments
from tiny_models import write_bert

import wvstudio
from wvstudio.kinds.catalogue import command_of, methods_of
from wvstudio.models.pretrained import hub
from wvstudio.storage.project.file import open_project
from wvstudio.text.reading.samples import made_up_world
from wvstudio.training.retraining_spec import RetrainingSpec

QUICK = ("--threads", 1, "--epochs", 1, "--dim", 12)
LISTS = ("--x", "king,prince,boy", "--y", "queen,princess,girl", "--a", "he,his", "--b", "she,her")
FINDINGS = {
    "bias": ("bias", *LISTS),
    "bias by group": ("bias", *LISTS, "--by", "party"),
    "bias with repeats": ("bias", *LISTS, "--repeats", 2, "--jobs", 1),
    "trend": ("trend", "king", "--by", "party", "--against", "tea"),
    "ranking": ("trend", "--by", "party"),
    "groups": ("compare", "left", "right"),
}


def write_table(path):
    lines = made_up_world(1600).split("\n")
    rows = [
        f"{'left' if n % 2 else 'right'}," + ". ".join(map(str.capitalize, lines[n::40])) + "."
        for n in range(40)
    ]
    Path(path).write_text("\n".join(["party,text", *rows]))


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    """“plain”, then “joined”, then “alone”, beside their text and their model."""
    folder = tmp_path_factory.mktemp("borrowing") / "work"
    model = write_bert(folder / "models" / "tiny-bert")
    write_table(folder / "t.csv")
    path = folder / "p.wvs"
    result("train", folder / "t.csv", "-o", path, "--heldout", 0, "--name", "plain", *QUICK)
    result("train", path, "--name", "joined", "--pretrained", model, *QUICK)
    result("train", path, "--name", "alone", "--model", "pretrained", "--pretrained", model)
    return folder


@pytest.fixture
def copied(trained, monkeypatch):
    """The project without its model, which nothing here may load."""
    shutil.copy(trained / "p.wvs", "p.wvs")
    monkeypatch.setattr(hub, "load", lambda model: pytest.fail("the model was loaded"))


def finding(name, *flags):
    verb, *arguments = FINDINGS[name]
    return result(verb, "p.wvs", *arguments, *flags)


def methods(name):
    project = open_project("p.wvs")
    return methods_of(project, project.result(name))


@pytest.mark.parametrize(
    "name", [pytest.param(name, marks=[slow] * ("repeats" in name)) for name in FINDINGS]
)
def test_a_finding_borrows_only_if_asked(copied, name):
    plain = finding(name, "--run", "plain")
    assert finding(name, "--run", "joined") == plain
    assert finding(name) == plain  # though the model alone is the latest run
    assert finding(name, "--borrowed") != plain


@pytest.mark.parametrize(
    "asked",
    [
        ("documents", "p.wvs", "--score", "king"),
        pytest.param(("stability", "p.wvs", "king", "--repeats", 2, "--jobs", 1), marks=slow),
    ],
)
def test_scores_and_stability_are_of_the_texts_own_vectors(copied, asked):
    assert result(*asked) == result(*asked, "--run", "plain")  # by default it is “joined”
    assert "pretrained model" in refusal(*asked, "--run", "alone")


@slow
def test_two_runs_are_compared_by_their_own_vectors(copied):
    def compared(*sides):
        return result("compare", "p.wvs", *sides, "--jobs", 1)

    own = compared("plain-svd", "plain")
    assert compared("plain-svd", "joined") == own
    assert compared("plain-svd", "joined", "--borrowed") != own
    assert "--borrowed" in refusal("compare", "p.wvs", "plain-svd", "alone")
    assert compared("plain-svd", "alone", "--borrowed")


def test_the_model_alone_must_be_asked_for_and_is_never_retrained(copied):
    assert "--borrowed" in refusal("bias", "p.wvs", *LISTS, "--run", "alone")
    asked = ("--run", "alone", "--borrowed")
    assert finding("bias", *asked) == finding("bias", "--run", "joined", "--vectors", "model")
    assert "cannot be retrained" in refusal("bias", "p.wvs", *LISTS, *asked, "--repeats", 2)


def test_asking_to_borrow_from_a_run_without_a_model_says_so(copied):
    code, _, errors = command(
        "bias", "p.wvs", *LISTS, "--run", "plain", "--borrowed", "--keep", "b"
    )
    assert code == 0 and "none is used" in errors
    assert not open_project("p.wvs").result("b").request.borrowed


def test_retraining_on_the_same_text_gives_the_runs_vectors(copied):
    project = open_project("p.wvs")
    corpus, run = project.corpus, project.run("joined")
    for source in (run, run.without_pretrained):
        again = RetrainingSpec.of(source).vectors(corpus, corpus.training, 0)
        np.testing.assert_allclose(again, source.every_vector().vectors, atol=1e-4)


def test_methods_and_commands_say_what_was_borrowed(copied):
    finding("trend", "--keep", "own")
    finding("trend", "--borrowed", "--keep", "lent")
    project = open_project("p.wvs")
    revision = project.run("joined").pretrained_models[0].revision
    assert "no pretrained model's" in methods("own") and "tiny-bert" not in methods("own")
    assert "pretrained model tiny-bert" in methods("lent") and revision in methods("lent")
    assert "--borrowed" in command_of(project, project.result("lent"))
    assert "--borrowed" not in command_of(project, project.result("own"))


def test_a_run_that_starts_from_borrowed_vectors_says_so_even_when_they_are_gone(copied):
    result("train", "p.wvs", "--model", "cbow", "--start-from", "joined", "--epochs", 1)
    result("train", "p.wvs", "--model", "unigram", "--name", "joined", "--force")
    finding("bias", "--run", "cbow", "--keep", "b")
    assert "borrow from the pretrained model tiny-bert" in methods("b")


def test_neighbours_three_ways(copied):
    def near(run, *flags):
        return result("neighbours", "p.wvs", "king", "--run", run, *flags)

    assert near("joined", "--vectors", "text") == near("plain")
    assert near("joined", "--vectors", "model") == near("alone")
    assert near("joined", "--vectors", "both") == near("joined") != near("plain")
    assert "has no “model” vectors" in refusal(
        "neighbours", "p.wvs", "king", "--run", "plain", "--vectors", "model"
    )
    runs = wvstudio.open_project("p.wvs").runs
    assert runs["joined"].neighbours("king", vectors="text") == runs["plain"].neighbours("king")


def test_exports_say_what_was_borrowed(copied):
    assert "tiny-bert" in command("export", "p.wvs", "v.txt", "--run", "joined")[1]
    assert "tiny-bert" in Path("v.txt.about.txt").read_text("utf-8")
    result("export", "p.wvs", "v.txt", "--run", "joined", "--vectors", "text")
    assert "tiny-bert" not in Path("v.txt.about.txt").read_text("utf-8")
    assert result("export", "p.wvs", "v.npz", "--run", "joined") == {"files": ["v.npz"]}
    with np.load("v.npz") as arrays:
        assert "tiny-bert" in str(arrays["about"])
    assert result("neighbours", "v.npz", "king")
    assert result("export", "p.wvs", "own.txt", "--run", "plain") == {"files": ["own.txt"]}


def test_a_project_moves_with_its_model_and_its_report_repeats_it(trained, monkeypatch):
    moved = Path(shutil.copytree(trained, "moved")).resolve()
    monkeypatch.chdir(moved)
    assert trained.parent.name not in manifest_of("p.wvs")
    before = open_project("p.wvs").run("joined")
    assert Path(before.pretrained_models[0].name) == moved / "models" / "tiny-bert"

    result("report", "p.wvs", "r.html")
    page = html.unescape(Path("r.html").read_text("utf-8"))
    assert moved.parent.name not in page and "pretrained model tiny-bert" in page
    (line,) = re.findall(r"wvstudio train [^<\n]*--name joined[^<\n]*", page)
    result(*typed_arguments(line))
    again = open_project("repeat.wvs").run("joined")
    np.testing.assert_allclose(again.embeddings.vectors, before.embeddings.vectors, atol=1e-4)


def test_a_folder_that_names_a_user_is_not_stored_but_is_found_again_here():
    model = write_bert(Path("home", "ada", "tiny-bert"))
    write_table("t.csv")
    result("train", "t.csv", "-o", "p.wvs", "--model", "pretrained", "--pretrained", model)
    result("report", "p.wvs", "r.html")
    for text in (manifest_of("p.wvs"), Path("r.html").read_text("utf-8")):
        assert not re.search(r"\bada\b", text)
    assert result("predict", "p.wvs", "the ___ rules")
    assert Path(open_project("p.wvs").runs[0].pretrained_models[0].name) == model
    shutil.move(model, "tiny-bert")  # as on another computer
    assert Path(open_project("p.wvs").runs[0].pretrained_models[0].name).samefile("tiny-bert")


@pytest.mark.parametrize("name", ["bias", "bias by group", "trend", "groups"])
def test_a_run_that_started_from_borrowed_vectors_is_used_only_if_it_is_named(copied, name):
    before = finding(name)
    result("train", "p.wvs", "--model", "cbow", "--start-from", "joined", "--epochs", 1)
    assert finding(name) == before
    assert finding(name, "--run", "cbow") != before
