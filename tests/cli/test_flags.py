"""All front ends have the window's defaults, and a flag works or is refused."""

import signal
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest
from helpers import read, refusal, result, slow, spawn

import wvstudio
from wvstudio import StudioError
from wvstudio.text.documents.columns import usual_column

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")
LISTS = ("--x", "boy,father", "--y", "girl,mother", "--a", "he,his", "--b", "she,her")


def test_the_default_is_recommended_whose_parts_answer_on_request():
    assert result("train", "sample:lesson", "-o", "p.wvs", "--epochs", 5)["model"] == "recommended"
    assert wvstudio.read_text("sample:lesson").train(epochs=5).name == "recommended"
    assert [each["run"] for each in result("predict", "p.wvs", "i ___ you")] == ["recommended"]
    all_three = result("predict", "p.wvs", "i ___ you", "--parts")
    names = ["recommended", "recommended-ngram", "recommended-ordered"]
    assert [each["run"] for each in all_three] == names
    assert result("predict", "p.wvs", "i ___ you", "--run", names[1]) == all_three[1:2]
    project = wvstudio.open_project("p.wvs")
    assert project.predict("i ___ you", parts=True) == all_three
    assert [part.name for part in project.runs["recommended"].parts] == names[1:]


@slow
def test_the_readmes_question_gets_door(data):
    result("train", data / "texts/en-sherlock.txt", "-o", "b.wvs")
    (answer,) = result("predict", "b.wvs", "he opened the ___ and walked into the room")
    assert answer["words"][0]["word"] == "door"


def test_orders_has_the_windows_k(project):
    expected = result("orders", project, "--add-k", 0.01)
    assert result("orders", project) == expected != result("orders", project, "--add-k", 1)
    assert wvstudio.open_project(project).orders()[7] == expected[7]


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ("train p.wvs --window 3", "--model: cbow, ordered, skipgram, senna, svd"),
        ("train p.wvs --model ngram --dim 3", "does not take --dim"),
        ("train p.wvs --model ngram --smoothing none --add-k 2", "--add-k has no effect"),
        ("train p.wvs --run cbow", "--run has no effect"),
        ("train p.wvs --more-epochs 1 --name x", "--name has no effect"),
        ("inspect p.wvs --min-count 4", "--min-count cannot"),
        ("sweep p.wvs --vary dim=2,3 --order 3", "does not take --order"),
        ("sweep p.wvs --vary dim=2,3 --dim 4", "both given and varied"),
        ("predict p.wvs i --run cbow --left-only", "Only an n-gram"),
        ("predict p.wvs i --left-only --both-sides", "not allowed"),
        ("neighbours p.wvs love --limit 3", "--limit is for"),
        ("export p.wvs m.arpa --format arpa --vectors sum", "ARPA"),
        ("gaps p.wvs --encoding big5", "needs a text"),
        ("compare p.wvs cbow cbow --svd", "--svd is for"),
        ("compare p.wvs cbow cbow --width 5", "--width is for"),
        ("compare p.wvs cbow cbow --run cbow", "--run is for"),
        ("trend p.wvs --against love", "needs a word"),
        ("trend p.wvs love --top 3", "--top is for"),
    ],
)
def test_a_flag_without_effect_is_refused(arguments, reason):
    result("train", "sample:lesson", "-o", "p.wvs", "--model", "cbow", "--epochs", 1)
    assert reason in refusal(*arguments.split())


def test_a_width_needs_numbers_and_a_minimum_count_needs_counts(example_files):
    result("train", "years.csv", "-o", "p.wvs", "--model", "unigram")
    assert "no numbers" in refusal("compare", "p.wvs", "left", "right", "--width", 3)
    Path("v.txt").write_text("king 1.0 0.0\nqueen 0.0 1.0\n")
    assert "without counts" in refusal("neighbours", "v.txt", "king", "--min-count", 5)


@pytest.mark.skipif(sys.platform == "win32", reason="uses POSIX modes")
def test_a_copy_of_a_private_project_is_private(project):
    Path(project).chmod(0o600)
    result("train", project, "-o", "copy.wvs", "--model", "unigram")
    assert Path("copy.wvs").stat().st_mode & 0o777 == 0o600


def test_a_tables_flag_is_refused_for_plain_text(example_files):
    assert "--text-column" in refusal("inspect", "book.txt", "--text-column", "answer")


@pytest.mark.parametrize(
    ("column", "cell", "by"),
    [("mobile", "555-1{:03}", "submitted"), ("Geburtstag", "19{:02}-01-01", "")],
)
def test_no_personal_column_is_taken_for_the_date(column, cell, by):
    rows = [f"{cell.format(n)},20{n % 20:02}-03-14,We all want peace and bread." for n in range(60)]
    Path("s.csv").write_text("\n".join([f"{column},submitted,answer", *rows]))
    assert usual_column(read("s.csv")) == by


def test_a_setting_brings_what_it_needs():
    project = wvstudio.read_text("sample:lesson")
    assert project.train("ngram", add_k=2).settings["smoothing"] == "add-k"
    assert project.train("cbow", negatives=2, epochs=1).settings["output_layer"] == "negative"
    assert project.train(engine="numpy", epochs=1).parts[1].settings["engine"] == "numpy"


def test_compare_follows_its_seed_and_its_command_repeats_it(example_files):
    result("train", "book.txt", "-o", "p.wvs", "--model", "svd", "--dim", 5)
    result("train", "p.wvs", "--model", "svd", "--dim", 5, "--window", 2)
    compare = ("compare", "p.wvs", "svd", "svd-2", "--jobs", 1)
    assert result(*compare, "--seed", 2, "--keep", "c") != result(*compare)
    assert "--seed 2" in result("results", "p.wvs")[0]["command"]


def test_bias_counts_vectors_unless_a_run_saw_all_groups(example_files):
    reading = ("years.csv", "-o", "p.wvs", "--group-column", "party")
    result("train", *reading, "--model", "svd", "--group", "left", "--name", "one")
    bias = ("bias", "p.wvs", *LISTS, "--by", "party")
    assert "trained only on left" in refusal(*bias, "--run", "one")
    counted = result(*bias, "--repeats", 2, "--jobs", 1, "--keep", "b")
    assert counted["low"] < counted["high"] and len(counted["groups"]) == 2
    assert "--svd" in result("results", "p.wvs")[0]["command"]
    assert result("bias", "p.wvs", *LISTS)["effect"] == counted["effect"]
    assert "input vectors only" in refusal(*bias, "--vectors", "output")
    result("train", "p.wvs", "--model", "svd")
    result("train", "p.wvs", "--model", "svd", "--group", "right")
    assert result(*bias) == result(*bias, "--run", "svd")
    assert result(*bias, "--svd")["groups"] == counted["groups"]


@pytest.mark.parametrize(
    "call",
    [
        lambda project, run: run.predict("i ___", top=-1),
        lambda project, run: run.predict("i ___", top="3"),
        lambda project, run: run.predict(None),
        lambda project, run: run.predict("i ___", tops=3),
        lambda project, run: run.neighbours("love", min_count=-1),
        lambda project, run: run.vectors().neighbours("love", top=-1),
        lambda project, run: run.vectors().neighbours(3),
        lambda project, run: run.vectors().analogy("i", "love", "you", top="3"),
        lambda project, run: run.export(1),
        lambda project, run: project.train("unigram").generate(temperature="hot"),
        lambda project, run: project.train("unigram", progress=True),
        lambda project, run: project.train(window=3),
        lambda project, run: project.sweep(["dim"]),
        lambda project, run: project.save(None),
        lambda project, run: wvstudio.read_text(7),
        lambda project, run: wvstudio.read_text("sample:lesson", stop_words=7),
    ],
)
def test_python_refuses_a_bad_argument_in_words(call):
    project = wvstudio.read_text("sample:lesson")
    with pytest.raises(StudioError):
        call(project, project.train("cbow", epochs=1))


def test_python_reads_words_as_the_commands_do(project):
    run = wvstudio.open_project(project).runs["cbow"]
    expected = [each["word"] for each in result("analogy", project, "I", "Love", "YOU")]
    for found in (run.analogy("I", "Love", "YOU"), run.vectors().analogy("I", "Love", "YOU")):
        assert [word for word, _ in found] == expected
    assert run.predict("i ___", top=np.int64(2)) == run.predict("i ___", top=2)


@pytest.mark.parametrize("given", ["stop.txt", Path("stop.txt"), ["love", "go"], {"love", "go"}])
def test_python_takes_a_stop_list_as_a_file_or_as_words(given):
    Path("stop.txt").write_text("love\ngo\n")
    project = wvstudio.read_text("sample:lesson", stop_words=given, stop_words_entry="to")
    assert set(project.train("cbow", epochs=1).vectors().words) == {"i", "you", "like", "school"}


@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
def test_ctrl_c_leaves_a_project_that_was_to_be_replaced_whole():
    result("train", "sample:lesson", "-o", "p.wvs", "--model", "unigram")
    Path("p.wvs").chmod(0o600)
    before = Path("p.wvs").read_bytes()
    flags = ("--model", "cbow", "--epochs", 100_000, "--checkpoint-every", 0.01, "--force")
    process = spawn("train", "sample:lesson-zh", "-o", "p.wvs", *flags, stderr=subprocess.PIPE)
    while not Path("p.wvs.checkpoint").exists():
        assert process.poll() is None, process.stderr.read()
        time.sleep(0.01)
    process.send_signal(signal.SIGINT)
    errors = process.communicate()[1].decode()
    assert process.returncode == 130 and "train p-stopped.wvs --resume" in errors
    assert Path("p.wvs").read_bytes() == before and not list(Path().glob("*.checkpoint*"))
    assert Path("p-stopped.wvs").stat().st_mode & 0o777 == 0o600
    assert wvstudio.open_project("p-stopped.wvs").runs["cbow"].status == "stopped"
