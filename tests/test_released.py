"""What people stored with a released version, or wrote against it, keeps working."""

import json
import re
import shlex
import shutil
import subprocess
import sys
import warnings
import zipfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from helpers import ROOT, answers, command, result, slow_cases

import wvstudio
from wvstudio.storage.project.file import open_project
from wvstudio.training.loop import Trainer

KEPT = ROOT / "tests/kept"
THEN = json.loads((KEPT / "version-1-groups.json").read_text())  # what 38cfd32 itself answered
QUESTION = "the ___ loves his crown"


@pytest.fixture
def old():
    shutil.copy(KEPT / "version-1-groups.wvs", "p.wvs")
    return "p.wvs"


def best(path, run):
    left_only = ["--left-only"] * open_project(path).run(run).reads_left
    (answer,) = result("predict", path, QUESTION, "--run", run, "--top", 3, *left_only)
    return {each["word"]: each["value"] for each in answer["words"]}


def test_the_project_kept_from_format_1_opens_whole():
    project = open_project(KEPT / "version-1.wvs")
    assert project.names == [
        "unigram",
        "bigram",
        "ngram",
        "nplm",
        "cbow",
        "skipgram",
        "senna",
        "mixture",
        "stopped",
    ]
    assert (
        project.word_lists == {"verbs": ["love", "like"]}
        and project.view["question"] == "i ___ you"
    )
    assert answers(project.corpus, project.run("bigram"), "i ___")["love"] == 0.5
    for name in ("ngram", "nplm", "cbow", "skipgram", "senna", "mixture"):
        assert next(iter(answers(project.corpus, project.run(name), "i ___ you"))) == "love"
    assert (
        Trainer.resuming(project.corpus, project.run("stopped")).run_to_end().status == "finished"
    )


@pytest.mark.parametrize("saved_again", [False, True])
def test_format_1_gives_the_same_answers_and_keeps_its_groups_lists_and_sweep(old, saved_again):
    if saved_again:
        wvstudio.open_project(old).save(old)
    project = open_project(old)
    assert project.names == list(THEN["answers"])
    for name, expected in THEN["answers"].items():
        assert best(old, name) == pytest.approx(expected, rel=1e-4)
    assert project.corpus.groups == ["new", "old"] and project.run("old").subset.groups == ("old",)
    assert project.word_lists == {"royal": ["king", "queen"], "中文": ["soup"]}
    assert project.view["unticked"] == ["unigram"]
    swept = result("results", old, "sweep")
    assert [(each["run"], each["settings"]["dim"]) for each in swept] == [
        ("cbow-dim=2", 2),
        ("cbow-dim=3", 3),
    ]
    assert all(each["heldout_loss"] > 0 for each in swept)


def test_a_stopped_run_and_a_checkpoint_from_format_1_resume_as_they_did(old):
    shutil.copy(KEPT / "version-1-groups.wvs.checkpoint", "p.wvs.checkpoint")
    assert [result("train", old, "--resume")["run"] for _ in range(2)] == ["overnight", "stopped"]
    project = open_project(old)
    for name, expected in THEN["resumed"].items():
        found = answers(project.corpus, replace(project.run(name), calibration=None), QUESTION)
        assert {word: found[word] for word in expected} == pytest.approx(expected, rel=1e-3)
    assert not Path("p.wvs.checkpoint").exists()


@pytest.mark.filterwarnings("ignore:.*few for word vectors")
def test_a_report_names_the_versions_that_trained_each_run(old):
    project = wvstudio.open_project(old)
    project.resume("stopped")
    project.train("unigram", name="today")
    project.mix("unigram", "today", weight=0.5, name="mixed")
    project.save(old)
    wvstudio.open_project(old).report("r.html")
    sections = Path("r.html").read_text("utf-8").split("<h3>")
    named = {
        section.split("<")[0]: found[1]
        for section in sections
        if (found := re.search(r"with wvstudio (.*?) on ", section))
    }
    assert named["unigram"] == "1.0.0" != wvstudio.__version__
    assert named["stopped"] == named["mixed"] == f"1.0.0, {wvstudio.__version__}"
    assert named["today"] == wvstudio.__version__


def test_saving_a_project_of_format_2_again_loses_none_of_its_arrays():
    def arrays(path):
        with zipfile.ZipFile(path) as archive:
            names = [name for name in archive.namelist() if name.endswith(".npy")]
            return {np.load(archive.open(name)).tobytes() for name in names}

    wvstudio.open_project(KEPT / "version-2.wvs").save("again.wvs")
    assert not arrays(KEPT / "version-2.wvs") - arrays("again.wvs")


def test_the_project_kept_from_format_2_opens_whole():
    project = wvstudio.open_project(KEPT / "version-2.wvs")
    assert list(project.runs)[:4] == ["ngram", "cbow", "cbow-dim=2", "cbow-dim=3"]
    assert list(project.runs)[4:] == ["recommended-ngram", "recommended-ordered", "recommended"]
    ((word, value),) = project.runs["recommended"].predict("i ___ you", top=1).words
    assert (word, value) == ("love", pytest.approx(0.5778, abs=1e-4))
    assert project.runs["ngram"].predict("i ___", top=1).words == [("love", 0.5)]
    assert project.imported["theirs.txt"].vectors.tolist()[0] == [1, 0]
    then = json.loads((KEPT / "version-2.json").read_text())
    assert list(project.results) == list(then)
    for name, kept in project.results.items():
        rows = kept.value if isinstance(kept.value, list) else [kept.value]
        for row, expected in zip(rows, then[name], strict=True):
            for nested in ("settings", "sections"):
                assert row.pop(nested, None) == expected.pop(nested, None)
            assert row == pytest.approx(expected, abs=1e-5)


@pytest.mark.parametrize("page", ["README.md", *slow_cases("commands.md")])
def test_the_released_examples_run_after_the_upgrade_steps(page, example_files, capsys):
    section = (KEPT / "version-2-examples.md").read_text("utf-8").split(f"## {page}")[1]
    commands, program = re.findall(r"```\w+\n(.*?)```", section, re.DOTALL)[:2]
    for line in commands.splitlines():
        arguments = shlex.split(line, comments=True)[1:]
        if arguments[0] == "train" and not {"--model", "--more-epochs"} & set(arguments):
            arguments += ["--model", "cbow"]
        code, _, errors = command(*arguments)
        assert code == 0, errors
    with warnings.catch_warnings(action="ignore"):
        exec(program, {})
    assert "queen" in capsys.readouterr().out


LATER_RELEASE = {
    "settings/training.py": [
        (
            "    order: int = setting(",
            '    jitter: float = setting(float, None, label="Jitter", help="", high=1, before=0.0)\n'
            "    order: int = setting(",
        )
    ],
    "settings/reading.py": [
        (
            "    encoding: str | None = setting(",
            '    stem: bool = setting(bool, True, label="Stem", help="", before=False)\n'
            "    encoding: str | None = setting(",
        ),
        ('str, "keep", label', 'str, "drop", label'),
    ],
    "models/word2vec/window_model.py": [('"negatives": 5,', '"negatives": 9, "jitter": 0.5,')],
}


def test_an_old_project_opens_after_a_setting_is_added_and_a_default_is_changed(old):
    """In a copy of the source, edited as a later release would be."""
    shutil.copytree(
        ROOT / "wvstudio",
        "later/wvstudio",
        ignore=shutil.ignore_patterns("__pycache__"),
        copy_function=shutil.copy,  # Wine lacks the call behind the default
    )
    for name, edits in LATER_RELEASE.items():
        file = Path("later/wvstudio", name)
        for before, after in edits:
            assert before in file.read_text("utf-8")
            file.write_text(file.read_text("utf-8").replace(before, after), "utf-8")
    program = """
import json, wvstudio
project = wvstudio.open_project("../p.wvs")
old = project.runs["cbow"]
new = project.train("cbow", epochs=1, output_layer="negative", engine="numpy")
reading = project._project.corpus.settings
print(json.dumps([old.settings, new.settings, reading.values(), dict(old.predict(%r, 3).words)]))
"""
    printed = subprocess.check_output([sys.executable, "-c", program % QUESTION], cwd="later")
    then, now, reading, answer = json.loads(printed)
    assert (then["jitter"], then["negatives"]) == (0, 5)
    assert (now["jitter"], now["negatives"]) == (0.5, 9)
    assert (reading["stem"], reading["numbers"]) == (False, "keep")
    assert answer == pytest.approx(THEN["answers"]["cbow"], rel=1e-4)
