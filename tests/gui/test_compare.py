"""Compare, and the one loss that it shares with the chart and the `gaps` command."""

from dataclasses import replace
from pathlib import Path

import pytest
from helpers import slow, small_world, train

from wvstudio.analysis.asking.gaps import scoreboard
from wvstudio.analysis.research.evaluation import evaluate
from wvstudio.common import new_identity
from wvstudio.settings import Training
from wvstudio.storage.vectors.evaluation_files import read_evaluation_set
from wvstudio.training.contents import ProjectContents


def rows_of(pane):
    return {
        cells[0]: dict(zip(pane.table.model().columns, cells, strict=True))
        for cells in pane.table.rows
    }


def test_two_windows_are_told_apart_in_one_click(app):
    corpus = small_world(1500)
    app.show(corpus)
    panel = app.window.model_panel
    panel.set_settings(Training(model="skipgram", epochs=3))
    app.click(panel.train_button)
    app.type(panel.form.fields["window"], "1")
    app.click(panel.train_button)
    pane = app.bench.show_pane("compare")
    app.settle()

    runs = [*app.studio.runs.all, train(corpus, "(baseline)", model="unigram")]
    losses = {each.run: each.loss for each in scoreboard(corpus, runs).scores}
    rows = rows_of(pane)
    assert {name: row["Loss on blanks"] for name, row in rows.items()} == pytest.approx(
        losses, abs=0.005
    )
    assert rows["skipgram-2"]["Model, and what differs"] == "Skip-gram · Window c = 1"
    assert [each.y[-1] for each in pane.loss.plot.series] == pytest.approx(list(losses.values()))
    assert (
        f"{losses['skipgram-2']:.2f} against {losses['(baseline)']:.2f}" in pane.loss.story.text()
    )

    better, worse = sorted(["skipgram", "skipgram-2"], key=losses.get)
    verdict = pane.verdict.text()
    assert (
        verdict.startswith(f"{better} is ") and f"{losses[worse] - losses[better]:.2f} ±" in verdict
    )
    assert pane.cause.text() == "Nothing differs but Window c (skipgram: 3, skipgram-2: 1)."


@slow
def test_an_example_of_disagreement_can_be_asked(app):
    corpus = small_world(600)
    app.show(corpus, train(corpus, model="unigram"), train(corpus, model="ngram"))
    pane = app.bench.show_pane("compare")
    app.settle()
    question, word, *guesses = pane.examples.rows[0]
    assert guesses.count(word) == 1 and "different models" in pane.cause.text()
    pane.examples.chosen.emit(question)
    app.settle()
    assert app.inspector.question.text() == question and next(iter(app.bars(1))) == guesses[1]
    assert app.bench.show_pane("why").word.text() == word


def test_a_test_set_scores_every_run_and_a_sweep_changes_one_setting(app):
    corpus = small_world(600)
    app.show(corpus, train(corpus, model="cbow", epochs=2, window=3, threads=1))
    Path("pairs.tsv").write_text("king\tqueen\t8\nking\tsoup\t1\ndog\tcat\t9\nred\ttwo\t2\n")
    app.file = "pairs.tsv"
    pane = app.bench.show_pane("compare")
    app.click(pane.add_test)
    app.click(pane.vary)
    app.type(pane.sweep.values[0], "4")
    app.click(pane.sweep.start)
    rows = rows_of(pane)
    assert rows["cbow-dim=4"]["Model, and what differs"] == "CBOW · Dimensions = 4"
    for run in app.studio.runs.all:
        rho = evaluate(run.embeddings, read_evaluation_set("pairs.tsv")).value
        assert rows[run.name]["pairs.tsv"] == f"ρ = {rho:.2f} (3/4)"  # the text lacks one word

    Path("pairs.tsv").unlink()
    app.studio.scores.reset()
    pane.refresh()
    app.settle()
    assert "pairs.tsv" not in rows_of(pane)["cbow"] and "pairs.tsv" in pane.message.text()


@slow
def test_recommended_has_one_colour_and_one_curve(app):
    app.show(small_world(600))
    app.queue.train(Training(model="recommended", epochs=3))
    app.settle()
    assert {app.studio.runs.colour_number(name) for name in app.studio.runs.names} == {0}
    own, _ = app.bench.loss.plot.series
    assert (own.name, own.x[-1]) == ("recommended", 100) and own.x[0] < 10
    app.bench.loss.kind.choose("training")
    app.settle()
    assert {each.colour for each in app.bench.loss.plot.series} == {0}


def test_a_click_among_many_runs_does_not_list_them_again(app, lesson, monkeypatch):
    run = train(lesson, model="unigram")
    app.show(lesson, *(replace(run, identity=new_identity()) for _ in range(30)))
    listings = []
    listed = ProjectContents.listed
    monkeypatch.setattr(ProjectContents, "listed", lambda self: listings.append(1) or listed(self))
    app.studio.runs.choose("unigram-7")
    assert len(listings) < 3
