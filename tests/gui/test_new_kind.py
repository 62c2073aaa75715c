"""A kind of result that is defined here alone reaches every front end, the file and the report."""

from dataclasses import dataclass
from pathlib import Path

import pytest
from helpers import command, refusal, result, typed_arguments

import wvstudio
from wvstudio.charts import Chart, ResultTable, Series
from wvstudio.kinds.catalogue import KINDS
from wvstudio.kinds.command import Argument, Command
from wvstudio.kinds.kind import Kind
from wvstudio.storage.project.file import open_project, write_copy
from wvstudio.training.results import ResultRecord


@dataclass(frozen=True)
class SpellingRequest:
    letter: str
    longer_than: int = 0
    without: tuple[str, ...] = ()


@dataclass(frozen=True)
class Spelt:
    word: str
    length: int


def find(job, request):
    found = [
        Spelt(word, len(word))
        for word in sorted(job.project.corpus.vocabulary.ordinary_words)
        if request.letter in word
        and len(word) > request.longer_than
        and word not in request.without
    ]
    return ResultRecord("spelling", "spelling", request, found, ())


def tables(contents, found):
    rows = [(each.word, each.length) for each in found.findings]
    return [ResultTable("Lengths", "<Every> such word.", ["Word", "Letters"], rows, of_words=True)]


def charts(contents, found):
    lengths = [each.length for each in found.findings]
    series = Series("", range(len(lengths)), lengths, 0, dots=True)
    return [Chart("By length", [series], categories=[each.word for each in found.findings])]


SPELLING = Kind(
    key="spelling",
    title="Spelling",
    request=SpellingRequest,
    findings=list[Spelt],
    is_sound=lambda corpus, found: all(each.length > 0 for each in found.findings),
    command=Command(
        "spell",
        "The words that have a letter.",
        SpellingRequest,
        find,
        positional=["letter"],
        described={"longer_than": Argument("In letters.", "N", bounds=(0, 99))},
    ),
    tables=tables,
    charts=charts,
    methods=lambda contents, found: ["Letters were counted."],
)
EXPECTED = [{"word": "love", "length": 4}, {"word": "school", "length": 6}]


@pytest.fixture
def kept(monkeypatch):
    monkeypatch.setitem(KINDS, SPELLING.key, SPELLING)
    result("train", "sample:lesson", "-o", "p.wvs", "--model", "unigram")
    return result("spell", "p.wvs", "o", "--longer-than", 2, "--without", "you,i", "--keep", "os")


def test_it_runs_as_a_command_saves_reopens_prints_and_repeats(kept):
    assert kept == EXPECTED == result("results", "p.wvs", "os")
    assert command("results", "p.wvs", "os")[1].split() == [
        *("<Every>", "such", "word.", "Word", "Letters", "love", "4", "school", "6")
    ]
    (listed,) = result("results", "p.wvs")
    arguments = typed_arguments(listed["command"])
    assert arguments[2:] == ["o", "--longer-than", "2", "--without", "you,i"]
    assert result(*arguments) == EXPECTED
    assert "from 0 to 99" in refusal("spell", "p.wvs", "o", "--longer-than", 100)


def test_it_runs_from_python(kept):
    project = wvstudio.open_project("p.wvs")
    assert project.analyse("spell", letter="o", longer_than=3, keep="again") == EXPECTED
    assert project.results["again"].value == project.results["os"].value == EXPECTED
    for wrong in ({}, {"letter": "o", "longer_than": "3"}, {"letter": "o", "shorter_than": 3}):
        with pytest.raises(wvstudio.StudioError):
            project.analyse("spell", **wrong)


def test_its_stored_state_is_checked(kept):
    project = open_project("p.wvs")
    project.results[0].findings.append(Spelt("", 0))
    write_copy(project, Path("bad.wvs"))
    assert "bad.wvs" in refusal("results", "bad.wvs")


def test_it_leads_the_report_and_its_categories_are_not_joined(kept):
    result("report", "p.wvs", "r.html")
    page = Path("r.html").read_text("utf-8")
    expected = ["&lt;Every&gt;", "By length", "<td>school", "Letters were", "<h2>Runs", " spell "]
    assert sorted(expected, key=page.index) == expected
    assert page.count("<circle") == 2 and 'stroke-width="2"' not in page


def test_it_appears_in_the_window_and_a_click_picks_its_word(kept, app):
    app.menu("open_project", "p.wvs")
    pane = app.bench.show_pane("results")
    app.settle()
    assert pane.table.rows[0][:2] == ("os", "Spelling") and " spell " in pane.command.text()
    (table,), (plot,) = pane.view.tables, pane.view.plots
    assert table.rows == [("love", 4), ("school", 6)] and table.isVisible()
    assert plot.series[0].y == [4, 6] and not plot.series[0].joined
    table.clicked.emit(table.model().index(1, 0))
    assert app.studio.words.picked == "school"
