"""The report, and the commands that repeat what it shows."""

import re
from html import unescape
from pathlib import Path

import numpy as np
import pytest
from helpers import command, result, typed_arguments

import wvstudio
from wvstudio.actions.record import methods_paragraph
from wvstudio.reports.page import write_report
from wvstudio.settings import Training
from wvstudio.storage.project.file import open_project
from wvstudio.text.reading.samples import made_up_world
from wvstudio.training.recipe import new_trainer


def test_the_reports_command_repeats_the_run_and_words_stay_text():
    Path("my text.txt").write_text(made_up_world(300) + "\n<script> the <script> king" * 300)
    reading = ["--tokenizer", "whitespace", "--stop-words-entry", "of", "--min-count", 2]
    result(
        "train",
        "--model=cbow",
        "my text.txt",
        "-o",
        "p.wvs",
        *reading,
        "--epochs",
        3,
        "--threads",
        1,
        "--seed",
        9,
        "--name",
        "<img>",
    )
    result("lines", "p.wvs", "<script>", "--keep", "hits")
    result("report", "p.wvs", "r.html")
    page = Path("r.html").read_text("utf-8")
    assert (
        "<script" not in page
        and "<img" not in page
        and "&lt;script&gt;" in page
        and "http" not in page
    )
    assert open_project("p.wvs").corpus.origin.files[0].checksum in page
    result(*typed_arguments(unescape(page.split("<pre>")[1].split("</pre>")[0])))
    first, second = (open_project(name).runs[0].embeddings for name in ("p.wvs", "repeat.wvs"))
    np.testing.assert_array_equal(first.vectors, second.vectors)


def test_a_report_has_a_table_of_runs_only_once_there_is_one():
    project = wvstudio.read_text("sample:lesson")
    project.report("before.html")
    project.train("unigram")
    project.report("after.html")
    assert "<h2>Runs</h2>" not in Path("before.html").read_text("utf-8")
    assert "<h2>Runs</h2>" in Path("after.html").read_text("utf-8")


def commands_in_report():
    result("report", "p.wvs", "r.html")
    return [
        unescape(each)
        for each in re.findall("(?s)<pre>(.*?)</pre>", Path("r.html").read_text("utf-8"))
    ]


def run_lines(lines):
    return [result(*typed_arguments(line)) for line in lines.splitlines()][-1]


@pytest.mark.parametrize("text", ["t.txt", "sample:lesson"])
def test_the_command_repeats_a_run_that_was_trained_further_and_a_mixture_of_it(text):
    Path("t.txt").write_text(made_up_world(100))
    result("train", text, "-o", "p.wvs", "--model", "nplm", "--epochs", 2, "--name=-x")
    for more in (3, 1):
        result("train", "p.wvs", "--more-epochs", more)
    result("train", "p.wvs", "--model", "ngram")
    project = wvstudio.open_project("p.wvs")
    project.mix("-x", "ngram", weight=0.3)
    project.train("unigram", name="ngram", force=True)  # the mixture's part is now only inside it
    project.save("p.wvs")
    further, _, mixed = commands_in_report()
    target = "repeat.wvs" if text == "t.txt" else "p.wvs"
    for name, lines in (("-x", further), ("mixture", mixed)):
        Path("repeat.wvs").unlink(missing_ok=True)
        project.save("p.wvs", overwrite=True)
        for line in lines.splitlines():
            assert command(*typed_arguments(line))[0] == 0, line
        again = list(wvstudio.open_project(target).runs.values())[-1]
        assert again.predict("the ___") == project.runs[name].predict("the ___")


def test_results_follow_their_run_when_it_is_trained_further_or_replaced(example_files):
    result("train", "--model=cbow", "book.txt", "-o", "p.wvs", "--epochs", 2)
    kept = result("evaluate", "p.wvs", "pairs.tsv", "--keep", "<pairs>")
    assert run_lines(commands_in_report()[-1]) == kept

    result("train", "p.wvs", "--more-epochs", 2)
    commands_in_report()
    page = Path("r.html").read_text("utf-8")
    assert "&lt;pairs&gt;" in page and "cbow has changed since" in page

    _, _, errors = command("train", "p.wvs", "--model", "unigram", "--name", "cbow", "--force")
    assert "also deletes its results: <pairs>" in errors
    assert len(commands_in_report()) == 1 and result("results", "p.wvs") == []


def test_recommendeds_methods_name_its_parts_and_their_powers(lesson):
    run = new_trainer(lesson, Training(model="recommended", epochs=3), "r").run_to_end()
    paragraph = methods_paragraph(lesson, run)
    assert "Recommended model (Epochs: 3)" in paragraph and "Ordered CBOW (" in paragraph
    assert paragraph.count("λ = 0.50") == 2


def test_a_report_leads_with_the_users_questions_and_words_and_folds_the_parts_away():
    result("train", "sample:lesson", "-o", "p.wvs", "--epochs", 1, "--engine", "numpy")
    assert len(commands_in_report()) == 1
    assert "Neighbours" not in Path("r.html").read_text("utf-8")

    project = open_project("p.wvs")
    project.view |= {"question": "i ___ you", "picked": "school"}
    project.word_lists["<verbs>"] = ["love", "like", "go", "zzz"]
    write_report(project, "r.html")
    page = Path("r.html").read_text("utf-8")
    expected = ["i ___ you", "love (", "<td>school", "<td>zzz", "what differs", "SHA-256"]
    assert sorted(expected, key=page.index) == expected
    assert "<verbs>" not in page and page.count("<th>Neighbours") == 2
    assert "<td>recommended-ngram" not in page
