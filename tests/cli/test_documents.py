"""The table of documents: listing, changing and selecting it, by command and in Python."""

import csv
from pathlib import Path

import pytest
from helpers import command, refusal, result, slow

import wvstudio
from wvstudio.actions.reading import read_again
from wvstudio.errors import StudioError
from wvstudio.storage.project.file import open_project

PATTERN = "{country}_{year}"
OWN_WORD = {"CHN": "panda", "USA": "eagle"}


@pytest.fixture
def speeches():
    Path("talks").mkdir()
    for country, word in OWN_WORD.items():
        for year in (1950, 1970, 1990):
            text = f"The {word} spoke of peace in year{year}. Then the {word} sat down."
            Path(f"talks/{country}_{year}.txt").write_text(text)
    Path("who.csv").write_text(
        "ISO,Year,post\nCHN,1950,=Envoy\nUSA,1950,Secretary\nFRA,1950,Envoy\n"
    )
    result("train", "talks", "-o", "p.wvs", "--model", "unigram", "--name-columns", PATTERN)
    return "p.wvs"


def ids(*arguments):
    return [row["id"] for row in result("documents", *arguments)]


def test_each_document_has_its_size_and_typed_columns(speeches):
    assert result("documents", speeches)[1] == {
        "id": 1,
        "document": "CHN_1970.txt",
        "words": 12,
        "columns": {"country": "CHN", "year": 1970, "file": "CHN_1970.txt"},
        "copy_of": None,
    }
    assert ids(speeches, "--where", "year>=1970", "--sort", "year", "--descending") == [2, 5, 1, 4]
    assert "year1970" in result("documents", speeches, "--read", "1")["text"]
    assert "0 to 5" in refusal("documents", speeches, "--read", "6")


def test_a_side_table_joins_an_existing_project_and_is_exported_as_text(speeches):
    join = ["--columns-from", "who.csv", "--join", "country=ISO", "--join", "year"]
    code, _, warnings = command("documents", speeches, *join, "--csv", "out.csv")
    assert code == 0 and "no row in who.csv, which get empty cells: 4" in warnings
    with open("out.csv", encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))
    assert [row["post"] for row in rows] == ["'=Envoy", "", "", "Secretary", "", ""]
    assert open_project(speeches).names == ["unigram"]
    assert "source of this work" in refusal("documents", speeches, "--csv", "talks/CHN_1950.txt")


def test_a_run_keeps_its_text_when_the_columns_change(speeches):
    result("documents", speeches, "--where", "country=USA", "--label", "side=west")
    result("train", speeches, "--model", "unigram", "--name", "west", "--where", "side=west")
    result("documents", speeches, "--where", "country=CHN", "--label", "side=west")
    result("documents", speeches, "--slices", "2")
    project = open_project(speeches)
    counts = project.corpus.training_in(project.run("west").subset).counts
    number = project.corpus.vocabulary.ids
    assert (counts[number["eagle"]], counts[number["panda"]]) == (6, 0)
    assert project.run("west").weights["counts"].tolist() == counts.tolist()


def test_a_change_marks_only_the_results_that_it_outdates(speeches):
    result("documents", speeches, "--where", "year<1960", "--label", "era=early")
    result("lines", speeches, "peace", "--where", "era=early", "--keep", "early")
    result("lines", speeches, "peace", "--by", "country", "--keep", "all")
    warnings = command("documents", speeches, "--where", "year<1980", "--label", "era=early")[2]
    assert "out of date: early." in warnings
    result("documents", speeches, "--drop-column", "era")
    code, shown, warnings = command("results", speeches, "early")
    assert code == 0 and "era=early" in shown and "have changed since" in warnings
    assert command("results", speeches, "all")[2] == ""
    result("report", speeches, "r.html")
    assert "--label era=early" in Path("r.html").read_text("utf-8")


def test_a_selection_applies_to_lines_and_is_in_its_command(speeches):
    where = "not (country=CHN and year<1980)"
    rows = result("lines", speeches, "peace", "--where", where, "--keep", "k")
    assert [row["id"] for row in rows] == [2, 3, 4, 5]
    assert where in result("results", speeches)[0]["command"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--label", "file=x"], "came with the text"),
        (["--label", "west"], "as in bloc=West"),
        (["--drop-column", "file"], "came with the text"),
        (["--join", "year"], "needs a table"),
        (["--chapters"], "No chapters"),
        (["--slices", "2", "--where", "yaer=1"], "no column “yaer”"),
    ],
)
def test_a_refused_change_leaves_the_project_as_it_was(speeches, arguments, cause):
    before = Path(speeches).read_bytes()
    assert cause in refusal("documents", speeches, *arguments)
    assert Path(speeches).read_bytes() == before


def test_two_programs_keep_each_others_work_across_a_change(speeches):
    labelling, training, other = (wvstudio.open_project(speeches) for _ in range(3))
    labelling.documents(where="country=USA", label="side=west")
    labelling.save(speeches)
    training.train("ngram")
    training.lines("peace", by="year", keep="kept")
    training.save(speeches)
    assert training.documents()[3]["columns"]["side"] == "west"
    labelling.documents(slices=2)
    labelling.save(speeches)
    saved = open_project(speeches)
    assert saved.names == ["unigram", "ngram"] and len(saved.corpus.document_names) == 12
    assert saved.outdated_notes(saved.result("kept"))
    other.documents(where="country=CHN", label="side=east")
    with pytest.raises(StudioError, match="other documents"):
        other.save(speeches)


def test_doubtful_dates_are_settled_once():
    rows = [f"0{n % 3 + 1}/0{n % 4 + 1}/2023,the harbour is open on day{n}" for n in range(12)]
    Path("t.csv").write_text("\n".join(["date,text", *rows]))
    result("train", "t.csv", "-o", "p.wvs", "--model", "unigram")
    asked = ["lines", "p.wvs", "harbour", "--where", "date=2023-04"]
    assert "--date-order" in refusal(*asked)
    assert result("documents", "p.wvs", "--date-order", "dmy")[1]["columns"]["date"] == "2023-02-02"
    assert len(result(*asked)) == 3


def test_reading_again_keeps_the_columns_and_the_division(speeches):
    result("documents", speeches, "--columns-from", "who.csv", "--slices", "2")
    corpus = open_project(speeches).corpus
    again = read_again(corpus, corpus.settings.but(keep_case=True))
    assert again.document_columns == corpus.document_columns and "The" in again.vocabulary.ids


@slow
def test_real_collections(data):
    talks = wvstudio.read_text(
        data / "texts/un-debates.zip", name_columns="{country}_{session}_{year}"
    )
    with pytest.warns(UserWarning):
        rows = talks.documents(
            columns_from=data / "texts/un-speakers.xlsx", join=["country=ISO Code", "year"]
        )
    assert len(rows) == 466 and {row["columns"]["year"] for row in rows} == set(range(1946, 2025))
    assert "President" in {row["columns"]["Post"] for row in rows}


def test_a_report_says_when_a_runs_conditions_take_other_documents():
    rows = [f"{age},the miller walked down to the river at {age}" for age in (20, 40, 60)]
    Path("ages.csv").write_text("\n".join(["age,text", *rows]))
    result("train", "ages.csv", "-o", "ages.wvs", "--model", "unigram")
    result("documents", "ages.wvs", "--where", "age>30", "--label", "gen=old")
    result("train", "ages.wvs", "--model", "ngram", "--where", "gen=old")
    result("report", "ages.wvs", "before.html")
    result("documents", "ages.wvs", "--where", "age=40", "--label", "gen=middle")
    result("report", "ages.wvs", "after.html")
    pages = [Path(f"{each}.html").read_text("utf-8") for each in ("before", "after")]
    assert ["other documents" in page for page in pages] == [False, True]
