"""The command line's fixed names and keys, and its refusals."""

import json
import math
import os
import subprocess
from pathlib import Path

import pytest
from helpers import command, refusal, result, spawn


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
    trained = result("train", "--model=cbow", project, "--epochs", 3)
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
    ngram, unigram, cbow = result("predict", project, "I ___ you", "--top", 0, "--left-only")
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
        ("train p.wvs --name cbow", "already in use"),
        ("train p.wvs --dim 0", "1 to 2000"),
        ("train p.wvs --dim many", "--dim"),
        ("train p.wvs --model cbow --learning-rate nan", "Learning rate"),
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
        ("export p.wvs p.wvs --force", "would destroy"),
        ("export p.wvs t.txt", "t.txt is a source"),
        ("export p.wvs t.txt --format arpa", "t.txt is a source"),
        ("report p.wvs t.txt", "t.txt is a source"),
        ("train p.wvs -o t.txt --force", "the text itself"),
        ("results p.wvs x", "no result"),
        ("import p.wvs t.txt", "not a vector file"),
        ("stability p.wvs lov", "love"),
        ("compare p.wvs cbow x", "no run or group"),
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
