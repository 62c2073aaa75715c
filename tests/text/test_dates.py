"""Dates as people write them, and the periods that they are put in."""

import datetime

import pytest
from helpers import documents_with

from wvstudio.errors import StudioError
from wvstudio.text.documents.column import Column
from wvstudio.text.documents.columns import typed_columns, usual_column
from wvstudio.text.documents.grouping import find_groups, group_by
from wvstudio.text.documents.selection import Selection


def dates(cells, name="when", **known):
    readings = Column(name, cells, **known).readings
    assert len(readings) == 1
    return [str(each).removesuffix("T00:00:00") for each in readings[0].values]


@pytest.mark.parametrize(
    ("cell", "wanted"),
    [
        ("14/03/2023", "2023-03-14"),
        ("3/14/23", "2023-03-14"),
        ("3/14/65", "1965-03-14"),
        ("04.03.2023", "2023-03-04"),
        ("2023/3/4", "2023-03-04"),
        ("20230314", "2023-03-14"),
        ("2023-03", "2023-03-01"),
        ("Mar-23", "2023-03-01"),
        ("14-Mar-23", "2023-03-14"),
        ("March 14th, 1861", "1861-03-14"),
        ("14 mars 2023", "2023-03-14"),
        ("14. März 2023", "2023-03-14"),
        ("14 de marzo de 2023", "2023-03-14"),
        ("14 марта 2023 г.", "2023-03-14"),
        ("2023年3月14日", "2023-03-14"),
        ("2023/3/14 下午3:05", "2023-03-14T15:05:00"),
        ("14/03/2023, 12:05 am", "2023-03-14T00:05:00"),
        ("3/14/23, 9:05:07\u202fPM", "2023-03-14T21:05:07"),
        ("14.03.23, 5:10 nachm.", "2023-03-14T17:10:00"),
        ("2023/03/14(火) 17:10", "2023-03-14T17:10:00"),
        ("Tue, 14/03/2023", "2023-03-14"),
        ("14.03.2023 21.05", "2023-03-14T21:05:00"),
        ("2023-03-14T23:30:00.250-05:00", "2023-03-14T23:30:00"),
        ("2023-03-14T23:30:00Z", "2023-03-14T23:30:00"),
        ("2023-03-14 23:30:00 UTC", "2023-03-14T23:30:00"),
        ("Tue Mar 14 09:30:00 +0000 2023", "2023-03-14T09:30:00"),
        ("Tue, 14 Mar 2023 09:30:00 +0100 (CET)", "2023-03-14T09:30:00"),
        ("March 14, 2023 at 9:30 PM EST", "2023-03-14T21:30:00"),
        ("2023/03/14 9:30:00 PM GMT+1", "2023-03-14T21:30:00"),
        ("March 14, 2023 Tuesday", "2023-03-14"),
        ("2023 Mar 14", "2023-03-14"),
        ("1678786200", "2023-03-14T09:30:00"),
        ("1678786200000", "2023-03-14T09:30:00"),
        ("44999", "2023-03-14"),
        ("44999.5", "2023-03-14T12:00:00"),
    ],
)
def test_a_date_is_read(cell, wanted):
    assert dates([cell], "date") == [wanted]


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("year", ["1946", "1972"]),
        ("salary", ["44999", "45200"]),
        ("user_id", ["1678786200", "1678786300"]),
        ("version", ["1.2.3", "10.4.1"]),
        ("score", ["3.5", "10.25"]),
        ("age", ["18-24", "25-34"]),
        ("speaker", ["Speaker 1", "Speaker 12"]),
        ("title", ["Report of 1861", "Report of 1862"]),
        ("time", ["00:01:02", "00:11:02"]),
    ],
)
def test_other_cells_are_no_dates(name, cells):
    assert Column(name, cells).type != "date"


def test_one_cell_shows_the_order_of_the_whole_column():
    assert dates(["03/04/2023", "14/04/2023"]) == ["2023-04-03", "2023-04-14"]
    assert dates(["03/04/2023", "03/14/2023"]) == ["2023-03-04", "2023-03-14"]
    assert dates(["03/04/2023"], date_order="mdy") == ["2023-03-04"]
    assert dates(["14/04/2023"], date_order="mdy") == ["2023-04-14"]


def test_an_ambiguous_column_is_asked_about_only_where_it_matters():
    cells = [f"0{day}/0{month}/202{month % 2}" for day in range(1, 6) for month in range(1, 7)]
    corpus = documents_with(when=cells)
    assert typed_columns(corpus)["when"].is_ambiguous
    assert group_by(corpus, Selection(period="year")).names == ["2020", "2021"]
    for selection in (Selection(period="month"), Selection(where=("when<2020-03",), width=1)):
        with pytest.raises(StudioError, match="“01/02/2020” could be 2020-02-01 or 2020-01-02"):
            group_by(corpus, selection)


@pytest.mark.parametrize(
    ("step", "first", "second"),
    [
        (1, "2023-03-14", "2023-03-15"),
        (3, "2023-03-14–2023-03-19", "2023-03-20–2023-03-26"),
        (20, "2023-03", "2023-04"),
        (50, "2023-03", "2023-04–2023-06"),
        (100, "2023", "2024"),
        (-4000, "1880–1929", "1930–1979"),
        (-15000, "1489–1499", "1500–1599"),
    ],
)
def test_periods_suit_the_span(step, first, second):

    start = datetime.date(2023, 3, 14)
    days = [start + datetime.timedelta(step * n) for n in range(14)]
    corpus = documents_with(when=[f"{day.day} {day:%B} {day.year}" for day in days])
    grouping = group_by(corpus, Selection())
    assert grouping.names[:2] == [first, second]
    # A period's name finds its documents again.
    for number, name in enumerate(grouping.names):
        found = find_groups(corpus, [name], Selection())[1][0]
        assert found.tolist() == (grouping.numbers == number).tolist()


def test_the_users_breaks_and_periods_named_by_what_they_hold():
    years = documents_with(year=range(1946, 2025))
    found = group_by(years, Selection(breaks=("1991", "1972")))
    assert found.names == ["1946–1971", "1972–1990", "1991–2024"]
    assert (
        group_by(years, Selection(where=("year>=1972",), period="decade")).names[0] == "1972–1979"
    )
    days = documents_with(when=["28/02/2020", "10/03/2020", "11/03/2020", "01/01/2021"])
    found = group_by(days, Selection(breaks=("2020-03-11",)))
    assert found.names == ["2020-02-28–2020-03-10", "2020-03-11–2021-01-01"]
    with pytest.raises(StudioError, match="no days or months"):
        group_by(years, Selection(period="week"))
    with pytest.raises(StudioError, match="just one"):
        group_by(years, Selection(period="year", width=2))


def test_names_of_months_go_in_the_years_order():
    corpus = documents_with(month=["août", "avril", "décembre", "janvier"])
    found = group_by(corpus, Selection(by="month"))
    assert (found.names, found.is_ordered) == (["janvier", "avril", "août", "décembre"], True)


def test_a_column_of_dates_is_the_usual_one_but_not_one_of_telephones():
    assert (
        usual_column(documents_with(who=["a", "b"], Quand=["14 May 2020", "3 June 2020"]))
        == "Quand"
    )
    assert usual_column(documents_with(contact=["2025550123", "2025550188"])) == ""
