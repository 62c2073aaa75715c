"""The command line's fixed names and keys, and its refusals."""

import json
import math
import os
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from helpers import command, refusal, result, spawn

import wvstudio
from wvstudio.models.catalogue import FAMILIES
from wvstudio.models.learning import Counter
from wvstudio.text.reading.samples import SAMPLES


@pytest.fixture
def project():
    Path("t.txt").write_text(SAMPLES["lesson"].write())
    result("train", "t.txt", "-o", "p.wvs", "--model", "ngram", "--order", 2, "--smoothing", "none")
    result("train", "p.wvs", "--model", "unigram")
    result("train", "p.wvs", "--epochs", 100)
    return "p.wvs"


def test_inspect_and_train(project):
    found = result("inspect", "t.txt", "--top", 2)
    expected = {
        "documents": 1,
        "sentences": 15,
        "tokens": 48,
        "types": 7,
        "encodings": {"t.txt": "utf-8"},
        "top": [["i", 12], ["you", 12]],
    }
    assert expected.items() <= found.items()
    trained = result("train", project, "--epochs", 3)
    assert (trained["run"], trained["model"], trained["tokens"], len(trained["loss"])) == (
        "cbow-2",
        "cbow",
        48,
        3,
    )
    assert (
        result("train", project, "--model", "senna", "--epochs", 2, "--name", "cbow", "--force")[
            "run"
        ]
        == "cbow"
    )
    assert [each["model"] for each in result("runs", project)] == [
        "ngram",
        "unigram",
        "senna",
        "cbow",
    ]
    assert result("predict", project, "i ___", "--run", "cbow")[0]["kind"] == "score"


def test_questions(project):
    ngram, unigram, cbow = result("predict", project, "I ___ you", "--top", 0)
    assert (ngram["context"], unigram["context"], cbow["context"]) == (["i"], [], ["i", "you"])
    assert ngram["words"][0] == {"word": "love", "value": 0.5} and len(ngram["words"]) == 9
    scores = result("score", project, "i love you")
    assert [each["run"] for each in scores] == ["ngram", "unigram"]
    assert scores[0]["log_probability"] == pytest.approx(math.log(0.3))
    assert [(each["word"], each["probability"]) for each in scores[0]["words"]] == [
        ("i", 0.8),
        ("love", 0.5),
        ("you", 1),
        ("</s>", 0.75),
    ]
    assert result("score", project, "love i")[0]["log_probability"] is None
    assert result("mix", project, "ngram", "unigram", "--weight", 0.25) == {
        "run": "mixture",
        "weight": 0.25,
    }
    assert result("predict", project, "i", "--run", "mixture", "--top", 0)[0]["words"][0][
        "value"
    ] == pytest.approx(0.25 * 0.5 + 0.75 * 6 / 63)
    assert all(
        each.startswith("i go to school")
        for each in result("generate", project, "--run", "ngram", "i go")
    )
    assert len(result("neighbours", project, "LOVE", "--top", 3)) == 3
    assert {"i", "love", "you"}.isdisjoint(
        each["word"] for each in result("analogy", project, "i", "love", "you")
    )


def test_an_infinite_perplexity_is_null_and_explained(project):
    Path("other.txt").write_text("i love school\n")
    code, out, errors = command("perplexity", project, "other.txt", "--json")
    ngram, unigram = json.loads(out)
    assert (
        ngram == {"run": "ngram", "perplexity": None, "tokens": 4, "unknown": 0}
        and "1 of 4" in errors
    )
    assert unigram["perplexity"] == pytest.approx((12 * 6 * 6 * 15 / 63**4) ** -0.25)


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ("inspect missing.txt", "missing.txt does not exist"),
        ("missing.txt", "no such file"),
        ("train t.txt", "-o"),
        ("train t.txt -o p.wvs", "--force"),
        ("train t.txt -o t.txt --force", "the text itself"),
        ("train t.txt -o no/p.wvs", "Create its folder"),
        ("train t.txt -o q.wvs --min-count 99", "minimum count"),
        ("train t.txt -o q.wvs --encoding klingon", "no encoding"),
        ("train t.txt -o q.wvs --encoding hex", "no encoding"),
        ("train t.txt -o q.wvs --heldout 2", "0 to 0.5"),
        ("train p.wvs --keep-case", "--keep-case cannot"),
        ("train p.wvs --name cbow", "already a run"),
        ("train p.wvs --dim 0", "1 to 2000"),
        ("train p.wvs --dim many", "--dim"),
        ("train p.wvs --learning-rate nan", "Step size"),
        ("train p.wvs --model ngram --order 7", "2 to 6"),
        ("train p.wvs --group x", "no group"),
        ("train p.wvs --resume", "no stopped run"),
        ("predict t.txt i", "not a whole wvstudio project"),
        ("predict p.wvs i --run x", "ngram, unigram, cbow"),
        ("predict p.wvs zzz --run ngram", "never has"),
        ("predict p.wvs ___ --run cbow", "no context"),
        ("predict p.wvs i --top -1", "--top"),
        ("score p.wvs i --run cbow", "both sides"),
        ("mix p.wvs ngram unigram", "--weight"),
        ("generate p.wvs --temperature -1", "temperature"),
        ("neighbours p.wvs lov", "love"),
        ("neighbours p.wvs love --run ngram", "no vectors"),
        ("export p.wvs p.wvs", "would destroy"),
        ("export p.wvs . --format csv", "cannot be written"),
        ("export p.wvs m --format arpa --run cbow", "count model"),
        ("sweep p.wvs --vary order=2,3", "no effect"),
        ("sweep p.wvs --vary dims=2", "dim"),
        ("sweep p.wvs --vary dim=2,x", "cannot be x"),
    ],
)
def test_bad_input_exits_with_2_and_changes_nothing(project, arguments, reason):
    before = {path: path.read_bytes() for path in Path().glob("[!.]*")}
    assert reason in refusal(*arguments.split())
    assert {path: path.read_bytes() for path in Path().glob("[!.]*")} == before


def test_chinese_survives_a_narrow_code_page():
    result("train", "sample:lesson-zh", "-o", "p.wvs", "--model", "ngram")
    process = spawn(
        "predict",
        "p.wvs",
        "我___",
        "--json",
        stdout=subprocess.PIPE,
        env=os.environ | {"PYTHONIOENCODING": "ascii"},
    )
    assert json.loads(process.communicate()[0])[0]["words"][0]["word"] == "爱"


def test_importing_loads_neither_qt_nor_numba():
    code = "import sys; from wvstudio import *; sys.exit('PySide6' in sys.modules or 'numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_the_python_interface(project):
    opened, shares = wvstudio.open_project(project), []
    assert opened.runs["ngram"].predict("i ___", top=1) == wvstudio.Prediction(
        ["i"], "probability", [("love", 0.5)]
    )
    assert opened.runs["ngram"].score("i love you") == pytest.approx(math.log(0.3))
    fresh = wvstudio.read_text("t.txt", min_count=4)
    run = fresh.train("skipgram", dim=4, epochs=5, progress=shares.append)
    assert run.settings["dim"] == 4 and len(run.loss) == 5 and shares[-1] == 1
    run.export("v.bin")
    assert wvstudio.load_vectors("v.bin").neighbours("love") == run.vectors().neighbours("love")
    assert (run.vectors("sum")["i"] == run.vectors()["i"] + run.vectors("output")["i"]).all()
    for bad in (
        lambda: fresh.save(project),
        lambda: fresh.train("cbow", dims=3),
        lambda: run.perplexity("t.txt"),
    ):
        with pytest.raises(wvstudio.StudioError):
            bad()


def test_a_new_model_needs_only_its_family_and_a_line_in_the_table(project, monkeypatch):
    class Uniform(Counter):
        def count(self):
            self.weights = {"counts": (np.arange(self.text.size) > 0).astype(int)}
            yield 1.0

    monkeypatch.setitem(
        FAMILIES, "uniform", replace(FAMILIES["unigram"], name="uniform", model=Uniform)
    )
    result("train", project, "--model", "uniform")
    assert result("perplexity", project, "t.txt", "--run", "uniform")[0][
        "perplexity"
    ] == pytest.approx(9)
