"""Documents' columns, and the groups and periods that they make."""

from pathlib import Path

import pytest
from helpers import read

from wvstudio.errors import StudioError
from wvstudio.storage.project.file import open_project, save_project
from wvstudio.text.documents import grouping
from wvstudio.text.documents.column import Column
from wvstudio.text.documents.columns import columns_of
from wvstudio.text.documents.selection import Selection
from wvstudio.text.reading.building import reread
from wvstudio.training.project import ProjectData


def group_by(corpus, by=None, width=None, **selection):
    return grouping.group_by(corpus, Selection(by=by, width=width, **selection))


def find_groups(corpus, names):
    return grouping.find_groups(corpus, names, Selection())


def table(*cells):
    Path("t.csv").write_text(
        "when,who,text\n"
        + "".join(f"{cell},p{n % 2},some words of row {n} here\n" for n, cell in enumerate(cells))
    )
    return read("t.csv")


@pytest.mark.parametrize(
    ("cells", "width", "names", "numbers"),
    [
        ([1790, 1839, 1840, 2020], 50, ["1790–1839", "1840–1889", "1990–2020"], [0, 0, 1, 2]),
        (
            ["2001-03-04", "12/31/2009", "4 May 2010", "20151231", "unknown"],
            10,
            ["2001–2009", "2010–2015"],
            [0, 0, 1, 1, -1],
        ),
        ([10, 9, 100, 9], None, ["9", "10", "100"], [1, 0, 2, 0]),
        ([0.1, 0.25, 0.5], 0.25, ["0–0.25", "0.25–0.5", "0.5–0.75"], [0, 1, 2]),
        ([-5, 4], 5, ["-5–-1", "0–4"], [0, 1]),
    ],
)
def test_numbers_and_dates_are_binned(cells, width, names, numbers):
    found = group_by(table(*cells), "When", width)
    assert (found.names, found.numbers.tolist()) == (names, numbers)


def test_any_number_of_groups_and_a_width_that_suits():
    corpus = table(*range(1700, 2026))
    assert len(group_by(corpus, "when", 1).names) == 326
    assert group_by(corpus).names == ["1700–1799", "1800–1899", "1900–1999", "2000–2025"]
    column, (early, late) = find_groups(corpus, ["1700-1710", "2025"])
    assert (column, early.sum(), late.sum()) == ("when", 11, 1)
    assert find_groups(corpus, ["P0", "p1"])[0] == "who" and not find_groups(corpus, ["p0", "1700"])
    for by, width, reason in (
        ("party", None, "when, who"),
        ("who", 5, "no numbers"),
        ("when", 0, "above 0"),
    ):
        with pytest.raises(StudioError, match=reason):
            group_by(corpus, by, width)


def test_columns_survive_saving_and_reading_again():
    corpus = table(1990, 2000)
    save_project(ProjectData(corpus), "p.wvs")
    wanted = {"when": ["1990", "2000"], "who": ["p0", "p1"]}
    assert (
        columns_of(open_project("p.wvs").corpus)
        == wanted
        == columns_of(reread(corpus, corpus.settings))
    )


def test_files_and_folders_are_columns():
    for name in ("old/a/1861-x.txt", "old/b/1865-y.txt", "new/a/1961-z.txt"):
        Path("texts", name).parent.mkdir(parents=True)
        Path("texts", name).write_text("some words here")
    corpus = read("texts")
    assert list(columns_of(corpus)) == ["group", "folder", "file"]
    assert group_by(corpus, "folder").names == ["a", "b"]
    assert group_by(corpus, "file", 100).names == ["1861–1899", "1900–1961"]


def test_numbered_chapters_go_in_their_own_order():
    Path("book").mkdir()
    for number in range(1, 12):
        Path(f"book/第{number}回.txt").write_text("some words")
    corpus = read("book")
    assert group_by(corpus).names == [f"第{number}回.txt" for number in range(1, 12)]
    assert group_by(corpus, width=10).names == ["1–10", "11"]


def test_dates_of_one_year_go_by_month_and_come_before_row_numbers():
    rows = [f"{1001 + n},2020-0{1 + n % 2 * 2}-{10 + n},some words of a text" for n in range(14)]
    Path("t.csv").write_text("\n".join(["id,date,text", *rows]))
    corpus = read("t.csv")
    assert group_by(corpus).names == ["2020-01", "2020-03"]
    assert find_groups(corpus, ["2020-03"])[1][0].sum() == 7
    with pytest.raises(StudioError, match="whole number"):
        group_by(corpus, "date", 0.25)


def test_a_long_column_is_sorted_in_parts_as_it_would_be_whole(monkeypatch):
    monkeypatch.setattr("wvstudio.text.documents.column._SORTED_AT_ONCE", 3)
    column = Column("name", [*"the quick brown fox".replace(" ", "")])
    assert [column.values[index] for index in column.order] == sorted(column.values)
