"""Columns as programs export them: with markers for “no value”, partial dates and odd numbers."""

import pytest
from helpers import documents_with

from wvstudio.errors import StudioError
from wvstudio.text.documents.column import Column
from wvstudio.text.documents.columns import may_identify, usual_column
from wvstudio.text.documents.conditions import meeting
from wvstudio.text.documents.grouping import group_by
from wvstudio.text.documents.selection import Selection
from wvstudio.text.documents.table import DocumentTable


def ids(corpus, *where):
    return meeting(corpus, where).nonzero()[0].tolist()


@pytest.mark.parametrize(
    "marker",
    ["N/A", "0000-00-00", "0", "undated", "不详", "9999-12-31", "1970-01-01", "1899-12-30"],
)
def test_a_marker_among_dates_is_no_date(marker):
    corpus = documents_with(date=["14/03/2023", marker, "15/04/2023", marker, ""])
    assert ids(corpus, "date<2023-04") == [0]
    assert ids(corpus, "date=") == [1, 3, 4]
    assert ids(corpus, f"date={marker}") == [1, 3]
    assert group_by(corpus, Selection()).names == ["14/03/2023", "15/04/2023"]
    assert DocumentTable.of(corpus, sort="date", descending=True).ids.tolist()[:2] == [2, 0]


def test_a_real_first_of_january_stays():
    corpus = documents_with(date=["1970-01-01", "1971-05-02", "1975-03-04"])
    assert ids(corpus, "date<1971") == [0]


@pytest.mark.parametrize("marker", ["NA", "nan", "0", "9999", "-99", "n.d."])
def test_a_marker_among_years_is_no_year(marker):
    corpus = documents_with(year=[*range(1990, 2010), *[marker] * 10])
    assert group_by(corpus, Selection()).names[::3] == ["1990–1994", "2005–2009"]
    assert ids(corpus, "year<1991") == [0]


def test_an_answer_among_numbers_stays_a_group():
    corpus = documents_with(children=[0, 1, 2, 3, 1, "many", "NA", "NA"], land=["NA", "DE"] * 4)
    assert group_by(corpus, Selection(by="children")).names == ["0", "1", "2", "3", "many"]
    assert group_by(corpus, Selection(by="land")).names == ["DE", "NA"]


def test_a_year_alone_is_not_in_january():
    cells = ["1999", "1999-01-20", "1999-03", "1999-07-01", "1999-00-00", "Spring 1999"]
    corpus = documents_with(date=cells)
    column = Column("date", cells)
    assert [column.value(n) for n in range(6)] == [*cells[:4], "1999", "Spring 1999"]
    assert ids(corpus, "date=1999") == [0, 1, 2, 3, 4, 5]
    assert ids(corpus, "date=1999-01") == [1]
    assert ids(corpus, "date<1999-06") == [1, 2]
    assert group_by(corpus, Selection(period="month")).numbers.tolist() == [-1, 0, 1, 2, -1, -1]
    assert group_by(corpus, Selection(period="day")).names == ["1999-01-20", "1999-07-01"]
    at_break = group_by(corpus, Selection(breaks=("1999-06",)))
    assert at_break.numbers.tolist() == [-1, 0, 0, 1, -1, -1]
    with pytest.raises(StudioError, match="longer"):
        group_by(documents_with(date=["1999-03", "1999-04"]), Selection(period="day"))


@pytest.mark.parametrize(
    ("cell", "wanted"),
    [
        ("0800-12-25", "0800-12-25"),
        ("25 December 800", "0800-12-25"),
        ("1678786200000000", "2023-03-14 09:30:00"),
        ("1678786200000000000", "2023-03-14 09:30:00"),
        ("20230314093000", "2023-03-14 09:30:00"),
        ("20230314T093000Z", "2023-03-14 09:30:00"),
        ("14MAR2023:09:30:00", "2023-03-14 09:30:00"),
        ("14/Mar/2023:09:30:00 +0000", "2023-03-14 09:30:00"),
        ("202303", "2023-03"),
        ("2023Q2", "2023Q2"),
    ],
)
def test_more_ways_to_write_a_date(cell, wanted):
    column = Column("date", [cell])
    assert (column.type, column.value(0)) == ("date", wanted)


def test_early_years_are_selected_and_binned():
    corpus = documents_with(date=["0800-12-25", "0962-02-02", "1066-10-14"])
    assert ids(corpus, "date<962") == [0]
    assert group_by(corpus, Selection(period="century")).names == [
        "800–899",
        "900–999",
        "1000–1066",
    ]


def test_a_column_with_both_orders_is_asked_about():
    cells = ["14/03/2023", "15/03/2023", "16/03/2023", "03/17/2023", "01/02/2023"]
    assert Column("date", cells).is_ambiguous
    answered = Column("date", cells, date_order="dmy")
    assert [answered.value(n) for n in (3, 4)] == ["2023-03-17", "2023-02-01"]


def test_a_few_unix_times_are_named_as_dates():
    corpus = documents_with(created=[1678786200, 1678872600])
    assert group_by(corpus, Selection()).names == ["2023-03-14", "2023-03-15"]


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("response_time", ["15231", "12000", "45000", "38000"]),
        ("yearly_income", ["35000", "42000", "28000", "19000"]),
        ("月收入", ["2000", "12000", "6500", "20000", "8000"]),
        ("candidate_votes", ["40000", "45000"]),
        ("sentiment", ["40000", "45000"]),
        ("candidate", ["Ann Lee (2016)", "Bo Chen (2020)"]),
        ("reviewCreatedVersion", ["1.2.10", "1.3.11", "2.1.12"]),
    ],
)
def test_a_name_that_only_holds_a_word_of_time_makes_no_dates(name, cells):
    corpus = documents_with(**{name: cells})
    assert Column(name, cells).type != "date"
    assert may_identify(corpus, name) and usual_column(corpus) == ""


@pytest.mark.parametrize(
    ("cells", "condition", "wanted"),
    [
        (["12", "999", "5", "7", "1,234"], "x>500", [1, 4]),
        (["0,5", "2,25", "10", "1,125"], "x>2", [1, 2]),
        (["0.3", ".5", "1e-05", "0.2", "0.4"], "x<0.25", [2, 3]),
    ],
)
def test_numbers_as_programs_write_them(cells, condition, wanted):
    assert ids(documents_with(x=cells), condition) == wanted


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("notes", ["rang back", "moved away", "angry", "14/03/2023"]),
        ("time", ["pre", "post", "2020"]),
    ],
)
def test_one_date_among_words_leaves_them_text(name, cells):
    corpus = documents_with(**{name: cells})
    assert may_identify(corpus, name)
    assert sorted(group_by(corpus, Selection(by=name)).names) == sorted(cells)
