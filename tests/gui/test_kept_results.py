"""An analysis takes the place of a kept result only if it is the very same."""

from dataclasses import replace

import pytest
from helpers import read, train

from wvstudio.analysis.change.trend import TrendRequest
from wvstudio.kinds import trend
from wvstudio.kinds.job import Job


@pytest.fixture
def dated(app, example_files):
    corpus = read("years.csv")
    app.show(corpus, train(corpus, model="cbow", epochs=1, dim=6))
    return app


def follow_king(app):
    """Returns the revisions of all the results, by name."""
    found = trend.find(Job(app.studio.document.project), TrendRequest("king", by="party"))
    app.studio.results.add_again(found)
    return {each.name: each.revision for each in app.studio.results.all}


def test_the_same_analysis_twice_is_kept_once(dated):
    assert follow_king(dated).keys() == follow_king(dated).keys()


def test_a_run_that_takes_a_freed_name_does_not_replace_the_result(dated):
    studio = dated.studio
    before = follow_king(dated)
    studio.runs.rename("cbow", "first")
    studio.runs.add(train(studio.document.corpus, model="cbow", epochs=1, dim=4))
    after = follow_king(dated)
    assert before.items() < after.items()


def test_nor_does_the_same_run_trained_further(dated):
    before = follow_king(dated)
    dated.queue.train_further(dated.studio.runs.all[0], 1)
    dated.settle()
    assert before.items() < follow_king(dated).items()


def test_a_renamed_result_is_never_replaced(dated):
    ((name, revision),) = follow_king(dated).items()
    dated.studio.results.rename(name, "for the paper")
    assert follow_king(dated)["for the paper"] == revision


def test_nor_is_what_another_version_found(dated):
    follow_king(dated)
    results = dated.studio.results.all
    results[0] = older = replace(results[0], version="0.1")
    assert follow_king(dated)[older.name] == older.revision


def test_undoing_a_deletion_does_not_replace_a_later_state(dated):
    results = dated.studio.results
    (name,) = follow_king(dated)
    later = results.all[0].revised()
    results.delete(name)
    results.add(later)
    dated.studio.undo()
    assert [each.revision for each in results.all] == [later.revision]
