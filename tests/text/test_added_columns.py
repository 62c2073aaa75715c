"""Columns from file names and from a side table."""

from dataclasses import replace
from pathlib import Path

import pytest
from helpers import corpus_of

from wvstudio.errors import StudioError
from wvstudio.text.documents.name_columns import columns_from_names, suggest_pattern
from wvstudio.text.documents.side_table import columns_from_table, read_table, suggest_join


def named(*names, **columns):
    """Only the documents' names and columns matter here."""
    return replace(
        corpus_of("a"),
        document_names=list(names),
        document_groups=[""] * len(names),
        document_columns=columns,
    )


def test_names_that_do_not_match_are_counted():
    corpus = named("un/CHN_01_1946.txt", "un/New_Zealand_02_1947 (1).txt.gz", "un/readme.txt")
    columns, notes = columns_from_names(corpus, "{country}_{session}_{year}")
    assert columns == {
        "country": ["CHN", "New_Zealand", ""],
        "session": ["01", "02", ""],
        "year": ["1946", "1947", ""],
    }
    assert len(notes) == 1 and "1 (readme.txt)" in notes[0]


@pytest.mark.parametrize(
    ("name", "pattern", "cells"),
    [
        ("C:\\texts\\left\\1990-a.txt", "{party}/{year}-*", ["left", "1990"]),
        ("a_b_c.txt", "{_}_{second}_{_}", ["b"]),
        ("speech (1).txt", "{kind}", ["speech"]),
        ("speech (1).txt", "{kind} ({number})", ["speech", "1"]),
        ("Mill (1861).txt", "{title} ({year})", ["Mill", "1861"]),
        ("CHN1946.txt", "{country}{year}", ["CHN", "1946"]),
        ("2021-03-14-town-hall.md", "{date}-{place}", ["2021-03-14", "town-hall"]),
        ("left_2020.csv:17", "{party}_{year}.csv", ["left", "2020"]),
        ("鲁迅_1921_故乡.txt", "{作者}_{年份}_{题目}", ["鲁迅", "1921", "故乡"]),
    ],
)
def test_patterns(name, pattern, cells):
    columns, notes = columns_from_names(named(name), pattern)
    assert [each for (each,) in columns.values()] == cells and not notes


@pytest.mark.parametrize("pattern", ["", "country_year", "{a}_{A}", "{a_{b}", "{}_{b}", "{_}_*"])
def test_an_unsound_pattern(pattern):
    with pytest.raises(StudioError, match="cannot be used"):
        columns_from_names(named("a_b.txt"), pattern)


def test_a_pattern_that_fits_no_name():
    with pytest.raises(StudioError, match="No file name matches.*“a_b”"):
        columns_from_names(named("a_b.txt"), "{x}-{y}")


@pytest.mark.parametrize(
    ("names", "pattern"),
    [
        ("CHN_01_1946|USA_02_1947|USA_02_1947 (1)", "{name}_{number}_{year}"),
        ("minutes 2021-03-14|minutes 2022-11-02", "minutes {date}"),
        ("1861-Abraham Lincoln|1905-Roosevelt|1961-John F. Kennedy", "{year}-{name}"),
        ("1861 Abraham Lincoln|1905 Roosevelt|1961 John F. Kennedy", "{year} {name}"),
        ("chapter1|chapter2|chapter10", "chapter{number}"),
        ("1990|1991", "{year}"),
        ("emma|persuasion|mansfield park", ""),
        ("only_1990", ""),
    ],
)
def test_a_suggested_pattern_fits_every_name(names, pattern):
    corpus = named(*(f"texts/{name}.txt" for name in names.split("|")))
    assert suggest_pattern(corpus) == pattern
    assert not pattern or not columns_from_names(corpus, pattern)[1]


@pytest.fixture
def speeches():
    Path("t.csv").write_text(
        "Session,ISO Code,Country,Speaker,Post\n"
        "1.0,chn ,China,Koo,Ambassador\n"
        "1,FRA,France,Parodi,Ambassador\n"
        "2,FRA,France,Bidault,Minister\n"
        "2,FRA,France,Schuman,Minister\n"
        "2,BRA,Brazil,Aranha,Minister\n"
    )
    countries, sessions = ["CHN", "FRA", "FRA", "CHN"], ["01", "01", "02", "02"]
    return named("a.txt", "b.txt", "c.txt", "d.txt", country=countries, session=sessions)


def test_documents_with_no_row_or_several_are_reported(speeches):
    columns, notes = columns_from_table(speeches, "t.csv", ["COUNTRY=iso code", "session"])
    assert columns == {
        "Country 2": ["China", "France", "France", ""],
        "Speaker": ["Koo", "Parodi", "", ""],
        "Post": ["Ambassador", "Ambassador", "Minister", ""],
    }
    renamed, no_row, several = notes
    assert "Country 2" in renamed
    assert "no row" in no_row and "1 (d.txt)" in no_row
    assert "several rows" in several and "1 (c.txt)" in several


def test_joining_twice_adds_nothing(speeches):
    columns, _ = columns_from_table(speeches, "t.csv", [])
    joined = replace(speeches, document_columns=speeches.document_columns | columns)
    assert columns_from_table(joined, "t.csv", ["country=ISO Code", "session"])[0] == {}


def test_a_join_is_suggested_from_the_values(speeches):
    assert list(read_table("t.csv")) == ["Session", "ISO Code", "Country", "Speaker", "Post"]
    assert suggest_join(speeches, read_table("t.csv")) == ["session", "country=ISO Code"]
    with pytest.raises(StudioError, match="No column of t.csv has the values"):
        columns_from_table(named("x.txt", "y.txt"), "t.csv", [])


def test_files_match_with_or_without_their_extension():
    Path("t.csv").write_text("name,age\nAnn.TXT,31\nbo,45\nDr. Cy,52\nd.smith,28\nd.jones,60\n")
    corpus = named("talks/ann.txt", "talks/Bo.docx", "talks/Dr. Cy.txt", "talks/d.smith.txt")
    assert suggest_join(corpus, read_table("t.csv")) == ["file=name"]
    assert columns_from_table(corpus, "t.csv", ["file=name"]) == (
        {"age": ["31", "45", "52", "28"]},
        [],
    )


@pytest.mark.parametrize(
    ("join", "message"),
    [
        ("year", "documents have no column “year”"),
        ("country=Code", "t.csv has no column “Code”"),
        ("country", "No row of t.csv matches.*“CHN”.*“China”"),
    ],
)
def test_a_join_that_cannot_work(speeches, join, message):
    with pytest.raises(StudioError, match=message):
        columns_from_table(speeches, "t.csv", [join])
