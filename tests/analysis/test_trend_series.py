"""Trends of concepts, with several series, a baseline, and tests corrected for their number."""

import random
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from helpers import (
    command,
    dated_world,
    documents_with,
    read,
    refusal,
    result,
    slow,
    typed_arguments,
)

import wvstudio
from wvstudio.analysis.change import intervals
from wvstudio.analysis.change.permutation import Sides
from wvstudio.analysis.change.trend import TrendRequest
from wvstudio.analysis.change.units import units_of
from wvstudio.kinds import change, trend
from wvstudio.kinds.catalogue import methods_of
from wvstudio.kinds.job import Job
from wvstudio.text.documents.grouping import group_by
from wvstudio.text.documents.selection import Selection
from wvstudio.training.project import ProjectData


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    path = tmp_path_factory.mktemp("dated") / "t.csv"
    dated_world(path)
    return path


@pytest.fixture(scope="module")
def job(table):
    return Job(ProjectData(read(table)))


def find(job, word, **fields):
    return trend.find(job, TrendRequest(word, **{"by": "year", "width": 20} | fields))


def counts(found):
    return [each.count for each in found.findings.periods]


def test_a_list_is_counted_as_one_and_semicolons_count_apart(job):
    tea, milk = (np.array(counts(find(job, word))) for word in ("tea", "milk"))
    together = find(job, "tea|milk|zebra")
    assert counts(together) == list(tea + milk)
    assert "Never in the text: zebra." in trend.period_table(job.contents, together).about
    apart = find(job, "tea; mil*")
    assert counts(apart) == [*tea, *milk] and apart.findings.tests == 8
    assert [each.name for each in trend.measure_charts(job.contents, apart)[0].series] == [
        "tea",
        "mil*",
    ]


def test_a_split_has_a_series_for_each_value_and_no_point_without_documents(table):
    result("train", table, "-o", "p.wvs", "--model", "unigram")
    flags = ["--by", "year", "--width", 20, "--where", "not (party=left and year<1940)"]
    rows = result("trend", "p.wvs", "tea", *flags, "--split", "party", "--keep", "mine")
    assert [each["series"] for each in rows] == ["left"] * 3 + ["right"] * 5
    texts = [line.split(",")[2] for line in table.read_text().splitlines()[42:62:2]]
    words = " ".join(texts).replace(".", "").lower().split()
    assert (rows[0]["group"], rows[0]["count"]) == ("1940–1959", words.count("tea"))
    assert rows[0]["per_million"] == pytest.approx(1e6 * words.count("tea") / len(words))
    assert [each["group"] for each in rows if each["distance"] == 0 and not each["p"]] == [
        "1940–1959"
    ] * 2
    (kept,) = result("results", "p.wvs")
    assert result(*typed_arguments(kept["command"])) == rows == result("results", "p.wvs", "mine")
    project = wvstudio.open_project("p.wvs")
    assert project.trend("tea", by="year", width=20, split="party", where=flags[-1]) == rows
    project.report("r.html")
    assert "<mark>tea</mark>" in Path("r.html").read_text("utf-8")
    assert "*tea*" in command("results", "p.wvs", "mine")[1]
    assert "two different" in refusal("trend", "p.wvs", "tea", "--by", "party", "--split", "party")
    assert "1900–1919" in refusal("trend", "p.wvs", "tea", "--width", 20, "--baseline", "1066")


def test_the_user_chooses_the_baseline_and_categories_have_no_line(job):
    periods = find(job, "tea", baseline="1980-1999").findings.periods
    assert [each.p and each.p < 0.05 for each in periods] == [True, True, False, False, None]
    of_parties = find(job, "tea", by="party", width=None, baseline="right")
    chart = trend.measure_charts(job.contents, of_parties)[1]
    assert chart.title == "Distance from right" and not chart.drawn[0].joined


def test_a_period_without_documents_keeps_its_place_on_the_axis(job):
    found = find(job, "tea", where=("year!=1920-1959",))
    chart = trend.measure_charts(job.contents, found)[0]
    assert chart.categories == ["1900–1919", "1920–1939", "1940–1959", "1960–1979", "1980–1999"]
    assert np.isnan(chart.series[0].y).tolist() == [False, True, True, False, False]
    assert len(found.findings.periods) == 3


def test_a_similarity_may_be_to_a_list_a_wildcard_or_a_phrase(job):
    against = ("milk|coffee|water|zebra", "quee*", "the queen", "milk queen")
    found = find(job, "tea", against=against)
    assert "Never in the text: zebra." in trend.period_table(job.contents, found).about
    first = found.findings.periods[0]
    cosines = {each.word: each.cosine for each in first.similarities}
    assert list(cosines) == [*against[:3], "milk", "queen"]
    assert cosines["quee*"] == pytest.approx(cosines["queen"], abs=1e-4)
    assert cosines[against[0]] > cosines["the queen"] + 0.2


def test_the_interval_is_above_0_exactly_when_p_is_significant():
    draw = np.random.default_rng(0)
    found = []
    for shift in np.linspace(0, 1.2, 150):
        first, second = (draw.normal(1, 1 + n % 3, (n, 6)).astype(np.float32) for n in (12, 25))
        second[:, :2] += (2 * shift, -2 * shift)
        found.append(intervals.difference(Sides(first, second), 5, 1, lambda: None))
    assert 20 < sum(each.p < 0.05 for each in found) < 130
    assert all((each.low > 0) == (each.p < 0.05) for each in found)
    assert all(0 <= each.low <= each.distance <= each.high for each in found)


@slow
def test_few_words_show_a_period_once_the_years_are_shuffled(job):
    corpus = job.project.corpus
    years = list(corpus.document_columns["year"])
    random.Random(0).shuffle(years)
    shuffled = Job(ProjectData(replace(corpus, document_columns={"year": years})))
    words = [corpus.vocabulary.words[each] for each in corpus.vocabulary.commonest(60)[20:]]
    found = [find(shuffled, word, width=10).findings.periods for word in words]
    assert sum(any(each.p and each.p < 0.05 for each in periods) for periods in found) <= 3


def test_copies_of_one_document_do_not_narrow_the_interval_of_a_frequency():
    draw = random.Random(0)
    texts = [" ".join(f"w{draw.randrange(500)}" for _ in range(30)) for _ in range(40)]
    rows = [f"a,{text}" for text in texts] + [f"a,rare {texts[0][::-1]}"] * 30
    Path("t.csv").write_text("\n".join(["side,text", *rows, *(f"b,x{t[::-1]}" for t in texts[1:])]))
    rare, _ = trend.find(
        Job(ProjectData(read("t.csv"))), TrendRequest("rare", by="side")
    ).findings.periods
    assert rare.count == 30 and rare.per_million_low < rare.per_million / 3


def test_the_interval_of_a_frequency_counts_a_burst_as_one_event():
    corpus = documents_with(side=["a"] * 1000)
    units = units_of(corpus, group_by(corpus, Selection(by="side")), "document")
    evenly, in_bursts = (
        intervals.rates(units, positions, 1)[0] * 6000 / 1e6
        for positions in (np.arange(10) * 6, np.arange(10) // 5 * 6)
    )
    assert evenly == pytest.approx([10, 4.795, 18.39], rel=0.003)  # Garwood's table, for 10 events
    assert in_bursts == pytest.approx([10, 5 * 0.242, 5 * 7.225], rel=0.01)  # and for 2


def test_each_side_shows_what_sets_it_apart(job):
    compared = change.find(job, change.ChangeRequest(("1900-1939", "1940-1999"), by="year"))
    before, after = trend.between_sides(job, compared, "tea").findings.periods
    assert "milk" in before.distinctive and not set(before.distinctive) & set(after.distinctive)
    assert after.neighbours[: len(after.distinctive)] == after.distinctive != []
    before, after = trend.between_sides(job, compared, "zeppelin flies").findings.periods
    assert (after.count, after.neighbours) == (10, [])
    assert [line.match for line in before.lines + after.lines] == ["zeppelin flies"] * 2


def test_neighbours_from_few_occurrences_are_withheld_or_marked(job):
    seven = find(job, "zeppelin", where=("year<1997",))
    assert (counts(seven)[-1], seven.findings.periods[-1].neighbours) == (7, [])
    assert (
        trend.period_table(job.contents, find(job, "zeppelin")).rows[-1][-1].startswith("perhaps")
    )


def test_a_formula_is_quoted_once_and_sentences_are_whole():
    formula = "we all stand for human rights and fundamental freedoms in the year {}."
    others = [
        "They jailed the brave defenders of human rights without any trial at all.",
        "No state may use human rights as a pretext to interfere" + " very" * 35 + " much.",
    ]
    rows = [f"a,{formula.format(n).capitalize()}" for n in range(12)] + [f"a,{s}" for s in others]
    Path("t.csv").write_text(
        "\n".join(["side,text", *rows, "b,Nothing of that kind is said here."])
    )
    request = TrendRequest("human rights", by="side", unit="document")
    used, unused = trend.find(Job(ProjectData(read("t.csv"))), request).findings.periods
    assert [line.left + line.match + line.right for line in used.lines][1:] == others
    assert (unused.count, unused.lines) == (0, [])


def test_an_older_result_is_still_described_as_uncorrected(job):
    found = find(job, "tea")
    assert "Bonferroni" in methods_of(job.contents, found)
    older = replace(found, findings=replace(found.findings, tests=None, units=None, groups=[]))
    assert "not corrected for the number" in methods_of(job.contents, older)
    assert "exactly when" not in trend.period_table(job.contents, older).about
