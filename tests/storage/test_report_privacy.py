"""A quotation is labelled by its file, its row and the columns that the user chose: nothing else."""

import json
import re
from dataclasses import replace
from pathlib import Path

import pytest
from helpers import command, read, refusal, result

from wvstudio.storage.project.file import open_project, save_project
from wvstudio.text.documents.grouping import find_groups, group_by
from wvstudio.text.documents.selection import Selection
from wvstudio.text.reading.samples import made_up_world

PRIVATE = ("@example.org", "Person")


def write_survey(header="email,name,year,region,text"):
    lines = made_up_world(1600).split("\n")
    rows = [header]
    for n in range(40):
        cells = {
            "email": f"p{1950 + n}@example.org",
            "name": f"Person {'ABCDEFGHIJ'[n % 10]}" if n else "PERSON A",
            "year": 2000 + n // 20,
            "born": 1950 + n,
            "id": 2000 + n,
            "region": "north" if n % 2 else "south",
            "text": ". ".join(lines[40 * n : 40 * n + 40]),
        }
        rows.append(",".join(str(cells[column]) for column in header.split(",")))
    Path("survey.csv").write_text("\n".join(rows))


def train_survey(*flags):
    result("train", "survey.csv", "-o", "p.wvs", "--model", "svd", *flags)


def report():
    result("report", "p.wvs", "r.html")
    return Path("r.html").read_text("utf-8")


def leaks(text):
    return [each for each in PRIVATE if each in text]


ANALYSES = [
    ["trend", "p.wvs", "king", "--by", "year"],
    ["trend", "p.wvs", "king"],
    ["compare", "p.wvs", "north", "south"],
    ["bias", "p.wvs", "--x", "boy,father", "--y", "girl,mother", "--a", "he", "--b", "she", "--by", "year"],
    ["lines", "p.wvs", "king"],
    ["lines", "p.wvs", "king", "--group", "2000-2001"],
]  # fmt: skip


def test_no_output_has_a_column_that_was_not_chosen():
    write_survey()
    train_survey()
    for number, arguments in enumerate(ANALYSES):
        code, out, errors = command(*arguments, "--keep", f"kept{number}")
        assert code == 0
        assert not leaks(out + errors + json.dumps(result("results", "p.wvs", f"kept{number}")))
    page = report()
    assert not leaks(page) and "survey.csv:" in page
    assert not leaks(refusal("compare", "p.wvs", "north", "west"))


def test_lines_have_the_chosen_columns():
    write_survey()
    train_survey("--group-column", "Region")
    first = result("lines", "p.wvs", "the", "--by", "year")[0]
    assert first["columns"] == {"region": "south", "year": "2000"}
    assert first["document"] == "survey.csv:2 · south"
    assert result("lines", "p.wvs", "the")[0]["columns"] == {"region": "south"}
    assert result("lines", "p.wvs", "the", "--by", "email")[0]["columns"]["email"]


def test_a_quotation_in_a_period_has_its_year():
    write_survey()
    train_survey()
    (period,) = result("trend", "p.wvs", "king", "--by", "year", "--width", 10)
    assert re.fullmatch(r"200[01] · survey\.csv:\d+", period["lines"][0]["document"])


def test_what_an_older_version_saved_is_shown_without_its_labels():
    write_survey()
    train_survey()
    today = result("trend", "p.wvs", "king", "--by", "year", "--keep", "trend")
    result("lines", "p.wvs", "king", "--by", "email", "--keep", "lines")  # as its window chose
    project = open_project("p.wvs")
    corpus = project.corpus
    for period in project.result("trend").findings.periods:
        for place, line in enumerate(period.lines):
            row = corpus.document_names.index(line.document)
            cells = [values[row] for values in corpus.document_columns.values()]
            period.lines[place] = replace(line, document=" · ".join(cells[:3]))
    note = "Groups that differ only in capitals or spaces were joined: “PERSON A” → “Person A”."
    project.corpus = replace(corpus, origin=replace(corpus.origin, notes=(note,)))
    project.baselines = {}
    Path("p.wvs").unlink()
    save_project(project, "p.wvs")
    assert leaks(open_project("p.wvs").result("trend").findings.periods[0].lines[0].document)
    assert not leaks(report())
    assert result("results", "p.wvs", "trend") == today


@pytest.mark.parametrize("header", ["email,name,text", "name,region,text", "id,born,text"])
def test_no_default_groups_by_a_column_that_may_tell_who_wrote(header):
    write_survey(header)
    train_survey()
    message = refusal("trend", "p.wvs", "king")
    assert "--by" in message and header.removesuffix(",text").replace(",", ", ") in message


def test_the_column_of_dates_comes_before_ids_and_addresses():
    write_survey("email,id,born,year,text")
    corpus = read("survey.csv")
    assert group_by(corpus, Selection()).column == "year"
    assert find_groups(corpus, ["2000-2001"], Selection())[0] == "year"


def test_a_respondent_who_is_left_out_by_name_is_not_named():
    write_survey()
    left_out = ["--where", "not (email=p1951@example.org and region=north)"]
    train_survey(*left_out, "--where", "year>=2000")
    result("documents", "p.wvs", "--where", "email=p1952@example.org,p1953*", "--label", "a=b")
    result("trend", "p.wvs", "king", "--by", "region", *left_out, "--keep", "kept")
    page = report()
    assert not leaks(page) and "p1953" not in page
    assert "not (email=… and region=north)" in page and "year&gt;=2000" in page
