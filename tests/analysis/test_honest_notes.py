"""What a result says of its own limits."""

import random
from dataclasses import replace

import pytest
from helpers import dated_world, read, slow

from wvstudio.analysis.change import intervals
from wvstudio.analysis.change.ranking import ChangeRequest
from wvstudio.analysis.change.trend import TrendRequest
from wvstudio.analysis.change.units import units_of
from wvstudio.kinds import change, trend
from wvstudio.kinds.catalogue import methods_of
from wvstudio.kinds.job import Job
from wvstudio.text.documents.grouping import group_by
from wvstudio.text.documents.selection import Selection
from wvstudio.training.project import ProjectData


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    path = tmp_path_factory.mktemp("dated") / "t.csv"
    dated_world(path)
    return read(path)


def job_with(corpus, **columns):
    return Job(ProjectData(replace(corpus, document_columns=corpus.document_columns | columns)))


def test_documents_without_a_value_are_counted(corpus):
    years = [*corpus.document_columns["year"][:93], *[""] * 7]
    job = job_with(corpus, year=years, party=["", "", *corpus.document_columns["party"][2:]])
    for fields, told in (
        ({}, "value in “year” are left out: 7."),
        ({"where": ("party=left",)}, "value in “year” are left out: 4."),
        ({"split": "party"}, "value in “year”, “party” are left out: 9."),
    ):
        found = trend.find(job, TrendRequest("tea", by="year", width=20, **fields))
        assert told in trend.period_table(job.contents, found).about
        assert told in methods_of(job.contents, found)
    assert "left out: 7." in methods_of(job.contents, change.find(job, ChangeRequest(by="year")))
    two = change.find(job, ChangeRequest(("1900-1919", "1960-1979"), by="year"))
    assert "left out" not in methods_of(job.contents, two)


@slow
def test_chance_seldom_gives_a_distinctive_neighbour(corpus):
    years = random.Random(0).sample(corpus.document_columns["year"], 100)
    job = job_with(corpus, year=years)
    words = [corpus.vocabulary.words[each] for each in corpus.vocabulary.commonest(40)[10:]]
    found = [trend.find(job, TrendRequest(word, by="year", width=10)) for word in words]
    periods = [each for one in found for each in one.findings.periods if each.count >= 20]
    assert len(periods) > 100
    assert sum(bool(each.distinctive) for each in periods) < 0.08 * len(periods)


def test_the_summary_says_what_a_flag_means(corpus):
    found = change.find(job_with(corpus), ChangeRequest(("1900-1939", "1940-1999"), by="year"))
    about = change.brief_table(found).about
    assert "top fifth" in about and "topic" in about


def test_one_source_a_group_does_not_narrow_the_interval_of_a_frequency(corpus):

    grouping = group_by(corpus, Selection(by="party"))
    burst = corpus.sentence_starts[:20]
    by_document, by_party = (
        intervals.rates(units_of(corpus, grouping, unit), burst, 2).max(axis=0)
        for unit in ("document", "party")
    )
    assert by_party[1] < 2 * by_document[1] and by_party[2] > by_document[2] / 1.2
