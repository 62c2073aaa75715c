"""Selecting documents by conditions on their columns."""

import numpy as np
import pytest
from helpers import documents_with

from wvstudio.errors import StudioError
from wvstudio.text.documents.conditions import clause
from wvstudio.text.documents.selection import describe_selection, selected


@pytest.fixture
def speeches():
    return documents_with(**{
        "country": ["CHN", "CHN", "USA", "Trinidad and Tobago", "Korea, North"],
        "year": ["1950", "1980", "1950", "1990", ""],
        "Day held": ["14/03/1950", "31/12/1980", "15/03/1950", "01/01/1990", "02/01/1990"],
        "session": ["05", "35", "5", "45", "45"],
    })  # fmt: skip


@pytest.mark.parametrize(
    ("where", "wanted"),
    [
        (["country=CHN,usa"], [0, 1, 2]),
        (["country != CHN"], [2, 3, 4]),
        (["year>=1980"], [1, 3]),
        (["Year<1980", "country=CHN"], [0]),
        (["not (country=CHN and year<1972)"], [1, 2, 3, 4]),
        (["not year>=1980"], [0, 2, 4]),
        (["year=1950-1980"], [0, 1, 2]),
        (["year="], [4]),
        (["year!="], [0, 1, 2, 3]),
        (["session=5"], [0, 2]),
        (["country=Trinidad and Tobago"], [3]),
        (["country=Korea, North"], [4]),
        ([clause("country", "=", ["Korea, North", "USA"])], [2, 4]),
        (["country=*tob*"], [3]),
        (["country＝CHN，USA"], [0, 1, 2]),
        (["day held<=1980"], [0, 1, 2]),
        (["day held>1980"], [3, 4]),
        (["day held=1950-03"], [0, 2]),
        (["day held>14/03/1950"], [1, 2, 3, 4]),
        (["day held>=2 January 1990"], [4]),
        (["id=1,3"], [1, 3]),
        (["words>0"], [0, 1, 2, 3, 4]),
    ],
)
def test_conditions_choose(speeches, where, wanted):
    assert np.flatnonzero(selected(speeches, where)).tolist() == wanted


@pytest.mark.parametrize(
    ("condition", "cause"),
    [
        ("country=CHN,USSR", "No document has “USSR”.*CHN, Korea"),
        ("country!=Chna", "No document has “Chna”"),
        ("nation=CHN", "no column “nation”.*country, year"),
        ("country=CHN and yaer<1972", "no column “yaer”"),
        ("country", "not a condition"),
        ("country>CHN", "no numbers or dates"),
        ("year>soon", "not a number"),
        ("day held>soon", "not a clear date"),
        ("year>2000", "No document meets"),
    ],
)
def test_a_slip_is_refused(speeches, condition, cause):
    with pytest.raises(StudioError, match=cause):
        selected(speeches, [condition])


def test_the_methods_count_what_was_selected(speeches):
    (sentence,) = describe_selection(speeches, ["country=CHN"])
    assert "“country=CHN”: 2 of 5, with 12 words" in sentence
