"""Both sides, lift, the P(w | context) notation and the scoreboard, against hand arithmetic."""

import math
from pathlib import Path

import pytest
from helpers import refusal, result

import wvstudio


def test_an_ngram_reads_both_sides_unless_told_not_to(project):
    ask = ("predict", project, "i ___ you", "--run", "ngram", "--top", 2)
    assert result(*ask, "--left-only")[0]["words"][0] == {"word": "love", "value": 0.5}
    (both,) = result(*ask)
    assert both["context"] == ["i", "you"]
    assert [each["value"] for each in both["words"]] == pytest.approx([0.8, 0.2])  # ½ × 1 to ¼ × ½
    run = wvstudio.open_project(project).runs["ngram"]
    assert run.predict("i ___ you", 1).words == [("love", pytest.approx(0.8))]
    assert run.predict("i ___ you", 1, both_sides=False).words == [("love", 0.5)]
    assert run.predict("i ___.").context == ["i"]
    assert run.predict("i love ___.", both_sides=True).context == ["love", "</s>"]


def test_lift_reorders_the_words_and_keeps_their_probabilities(project):
    (answer,) = result("predict", project, "i ___", "--run", "ngram", "--rank", "lift", "--top", 3)
    assert [each["word"] for each in answer["words"]][2] == "like"
    like = answer["words"][2]
    assert (like["value"], like["lift"]) == pytest.approx((0.25, 0.25 / (6 / 63)), rel=0.02)


def test_the_essays_notation_asks_about_one_word(project):
    ngram, _, cbow = result("predict", project, "P(like | you, school)", "--left-only")
    assert (ngram["context"], cbow["context"]) == (["school"], ["you", "school"])
    assert (cbow["asked"]["word"], cbow["asked"]["rank"]) == ("like", 1)
    asked = wvstudio.open_project(project).runs["ngram"].predict("P(love | I)").asked
    assert asked == ("love", 0.5)


def test_the_scoreboard_can_be_kept_and_loses_a_deleted_runs_rows(project):
    assert "No text is held out" in refusal("gaps", project)
    Path("other.txt").write_text("i love you\n")
    rows = result("gaps", project, "other.txt", "--keep", "g")
    unigram = next(each for each in rows if each["run"] == "unigram")
    assert unigram["loss"] == pytest.approx(-math.log(12 * 6 * 12 / 48**3) / 3)
    assert (unigram["tokens"], unigram["first"], unigram["top5"]) == (3, pytest.approx(1 / 3), 1)
    assert [each["sides"] for each in rows if each["run"] == "ngram"] == ["left", "both"]
    assert (
        result("results", project, "g") == rows == wvstudio.open_project(project).gaps("other.txt")
    )

    result("train", project, "--model", "senna", "--name", "ngram", "--force", "--epochs", 50)
    assert [each["run"] for each in result("results", project, "g")] == ["unigram", "cbow"]
    senna = result("gaps", project, "other.txt")[0]
    assert (senna["run"], senna["loss"], senna["top5"]) == ("ngram", None, 1)
