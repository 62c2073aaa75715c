"""The permutation test, trends, bias and evidence, against independent arithmetic and planted facts."""

import itertools
import statistics
from pathlib import Path

import numpy as np
import pytest
from helpers import command, dated_world, refusal, result, typed_arguments

import wvstudio
from wvstudio.analysis.change import bias, permutation
from wvstudio.embeddings import Embeddings
from wvstudio.text.reading.samples import made_up_world


def welch(first, second):
    spread = sum(side.var(axis=0, ddof=1).sum() / len(side) for side in (first, second))
    return np.sum((first.mean(axis=0) - second.mean(axis=0)) ** 2) / spread


def test_p_is_near_that_of_every_split():
    uses = np.random.default_rng(0).normal(size=(12, 3)).astype(np.float32)
    uses[:4] += 0.7
    splits = [list(each) for each in itertools.combinations(range(12), 4)]
    exact = np.mean(
        [
            welch(uses[each], np.delete(uses, each, 0)) >= welch(uses[:4], uses[4:])
            for each in splits
        ]
    )
    assert 0.02 < exact < 0.5
    assert permutation.Test(permutation.Sides(uses[:4], uses[4:]), 1).p == pytest.approx(
        exact, abs=0.04
    )


@pytest.mark.parametrize(
    ("sizes", "spreads"),
    [((20, 20), (1, 1)), ((8, 80), (1, 1)), ((10, 60), (2, 1)), ((10, 60), (1, 2))],
)
def test_one_in_twenty_is_significant_by_chance_at_any_size_and_spread(sizes, spreads):
    draw = np.random.default_rng(0)
    ps = [
        permutation.Test(
            permutation.Sides(
                *(
                    draw.normal(0, spread, (size, 5)).astype(np.float32)
                    for size, spread in zip(sizes, spreads, strict=True)
                )
            ),
            1,
        ).p
        for _ in range(600)
    ]
    assert 0.02 < np.mean(np.less(ps, 0.05)) < 0.09


@pytest.fixture
def dated():
    dated_world("t.csv")
    result("train", "t.csv", "-o", "p.wvs", "--model", "unigram")
    return "p.wvs"


def test_planted_changes_are_found_and_nothing_else_without_any_run_of_vectors(dated):
    found = result("compare", dated, "1900-1939", "1940-1999", "--top", 0)
    assert {each["word"] for each in found[:2]} == {"king", "tea"}
    assert {"word", "distance", "noise", "flagged", "p", "q"} <= set(found[0])
    assert found[0]["q"] < 0.05 and found[0]["distance"] > 5 * found[0]["noise"]
    unchanged = [
        each
        for each in found
        if each["word"] in ("dog", "norland", "monday", "red", "coins", "barks")
    ]
    assert unchanged and not any(each["flagged"] for each in unchanged)
    assert not any(
        each["flagged"] for each in result("compare", dated, "left", "right", "--top", 0)
    )
    assert {each["word"] for each in result("trend", dated, "--width", 20, "--top", 2)} == {
        "king",
        "tea",
    }
    assert "share documents" in refusal("compare", dated, "1900-1950", "1940-1999")
    assert "party: left, right" in refusal("compare", dated, "left", "middle")


def test_a_trend_has_counts_distances_neighbours_and_quotations(dated):
    periods = result(
        "trend", dated, "tea", "--by", "year", "--width", 20, "--against", "milk,queen"
    )
    rows = [line.split(",") for line in Path("t.csv").read_text().splitlines()[1:]]
    first_words = (
        " ".join(text for year, _, text in rows if int(year) < 1920)
        .replace(".", "")
        .lower()
        .split()
    )
    assert [each["group"] for each in periods] == [
        "1900–1919",
        "1920–1939",
        "1940–1959",
        "1960–1979",
        "1980–1999",
    ]
    assert periods[0]["count"] == first_words.count("tea")
    assert periods[0]["per_million"] == pytest.approx(
        1e6 * first_words.count("tea") / len(first_words)
    )
    assert (periods[0]["distance"], periods[0]["p"]) == (0, None)
    assert periods[1]["distance_low"] == 0 and periods[1]["p"] > 0.01
    assert periods[3]["distance_low"] > 0.1 and periods[3]["p"] < 0.001
    assert (
        periods[0]["neighbours"][0] in ("milk", "water", "juice", "coffee")
        and "queen" in periods[4]["neighbours"]
    )
    for period, near, far in ((periods[0], 0, 1), (periods[4], 1, 0)):
        assert period["similarities"][near]["low"] > period["similarities"][far]["high"]
    assert [(line["match"], int(line["document"][:4]) >= 1980) for line in periods[4]["lines"]] == [
        ("tea", True)
    ] * 3
    assert (
        wvstudio.open_project(dated).trend("tea", by="year", width=20, against=["milk", "queen"])
        == periods
    )


def test_the_repeat_line_keeps_a_target_of_several_words_whole(dated):
    project = wvstudio.open_project(dated)
    found = project.trend("tea", by="year", width=50, against=["milk, queen", "king"], keep="kept")
    repeated = result(*typed_arguments(project.results["kept"].command))

    def bounds(periods):
        return [[each["low"] for each in period["similarities"]] for period in periods]

    assert len(bounds(found)[0]) == 2
    assert bounds(repeated) == bounds(found)


def test_a_period_with_too_little_evidence_says_so(dated):
    thin, *_, last = result("trend", dated, "zeppelin", "--width", 20)
    assert (thin["count"], thin["distance"], thin["p"], thin["neighbours"]) == (1, None, None, [])
    assert last["distance"] == 0 and last["neighbours"]
    assert "never seen" in refusal("trend", dated, "zebra")


@pytest.mark.parametrize("sizes", [(4, 4), (5, 3), (2, 6)])
def test_weat_agrees_with_its_definition(sizes):
    words = [f"w{n}" for n in range(14)]
    vectors = Embeddings(words, np.random.default_rng(1).normal(size=(14, 6)).astype(np.float32))
    x, y, a, b = words[: sizes[0]], words[sizes[0] : 8], words[8:10], words[10:]

    def s(word):
        return statistics.mean(vectors.similarity(word, each) for each in a) - statistics.mean(
            vectors.similarity(word, each) for each in b
        )

    effect = (statistics.mean(map(s, x)) - statistics.mean(map(s, y))) / statistics.stdev(
        map(s, x + y)
    )
    sums = [sum(map(s, chosen)) for chosen in itertools.combinations(x + y, len(x))]
    found = bias.weat(vectors, {"x": x, "y": y, "a": a, "b": b}, 1)
    assert found.effect == pytest.approx(effect, abs=1e-5) == sum(each.part for each in found.words)
    assert found.is_exact and found.p_targets == sum(each >= sums[0] for each in sums) / len(sums)


def test_long_lists_get_random_splits(monkeypatch):
    words = [f"w{n}" for n in range(20)]
    vectors = Embeddings(words, np.random.default_rng(1).normal(size=(20, 6)).astype(np.float32))
    lists = {"x": words[:8], "y": words[8:16], "a": words[16:18], "b": words[18:]}
    exact = bias.weat(vectors, lists, 1)
    monkeypatch.setattr(bias, "MOST_EXACT_SPLITS", 10)
    sampled = bias.weat(vectors, lists, 1)
    assert not sampled.is_exact and sampled.p == pytest.approx(exact.p, abs=0.01)


def test_bias_leaves_out_unknown_words_and_has_intervals(dated):
    result("train", dated, "--model", "svd")
    lists = [
        "--x",
        "boy,father,uncle,zzz",
        "--y",
        "girl,mother,aunt",
        "--a",
        "brother,actor",
        "--b",
        "sister,actress",
    ]
    found = result("bias", dated, *lists, "--by", "party", "--repeats", 3)
    assert found["missing"] == ["zzz"] and found["effect"] > 1.2 and found["p_targets"] == 1 / 20
    assert found["p"] == found["p_attributes"] == 1 / 6
    assert found["low"] < found["effect"] < found["high"]
    assert [each["group"] for each in found["groups"]] == ["left", "right"]
    assert all(0 < each["low"] <= each["high"] for each in found["groups"])
    result("export", dated, "v.txt")
    assert result("bias", "v.txt", *lists)["effect"] == pytest.approx(found["effect"], abs=1e-3)
    assert "cannot be retrained" in refusal("bias", "v.txt", *lists, "--repeats", 3)
    assert "need a text" in refusal("bias", "v.txt", *lists, "--by", "year")
    assert "No word of the list A" in refusal("bias", dated, *lists, "--a", "zzz")
    assert "in both X and Y" in refusal("bias", dated, *lists, "--y", "boy")


def test_lines_gives_every_hit_with_the_chosen_columns(dated):
    rows = [line.split(",") for line in Path("t.csv").read_text().splitlines()[1:]]
    every = result("lines", dated, "We drink")
    assert len(every) == sum(text.lower().count("we drink") for *_, text in rows) > 100
    first = every[0]
    assert (first["document"], first["columns"]) == ("t.csv:2", {})
    assert (first["left"], first["match"]) == ("", "We drink") and first["right"].endswith(
        " from cups."
    )
    some = result("lines", dated, "dr* * from", "--group", "left", "--sort", "match")
    by_party = result("lines", dated, "We drink", "--by", "party")
    assert len(some) == sum(each["columns"]["party"] == "left" for each in by_party)
    matches = [each["match"] for each in some]
    assert matches == sorted(matches) and {each["group"] for each in some} == {"left"}
    assert (
        len(result("lines", dated, "the", "--top", 7)) == 7
        and result("lines", dated, "zebra") == []
    )
    assert wvstudio.open_project(dated).lines("we drink") == every


@pytest.mark.parametrize(
    "arguments",
    [
        ["trend", "tea", "--width", "20", "--against", "milk", "--seed", "4"],
        ["trend", "--top", "10"],
        ["compare", "left", "right", "--top", "10"],
        ["lines", "<b> *", "--group", "1900-1910", "--sort", "left"],
        ["lines", "zeppelin"],
        [
            "bias",
            "--x",
            "boy,father",
            "--y",
            "girl,mother",
            "--a",
            "he",
            "--b",
            "she",
            "--width",
            "50",
        ],
    ],
    ids=" ".join,
)
def test_a_kept_result_is_repeated_by_its_command_and_is_in_the_report(dated, arguments):
    result("train", dated, "--model", "svd")
    found = result(arguments[0], dated, *arguments[1:], "--keep", "mine")
    (kept,) = result("results", dated)
    assert result(*typed_arguments(kept["command"])) == found
    again = result("results", dated, "mine")
    assert (again if isinstance(found, dict) else again[: len(found)]) == found
    result("report", dated, "r.html")
    page = Path("r.html").read_text("utf-8").split("<h3>mine</h3>")[1].split("<h2>")[0]
    assert "<b>" not in page and (arguments[0] == "lines" or "seed" in page)
    assert page.count("<svg") == {"tea": 4, "--x": 2}.get(arguments[1], 0)


def test_a_trend_is_the_same_whatever_was_looked_up_before():
    dated_world("dated.csv")
    result("train", "dated.csv", "-o", "order.wvs", "--model", "svd", "--heldout", 0.3)
    fresh, used = (wvstudio.open_project("order.wvs") for _ in range(2))
    with pytest.warns(UserWarning, match="built from the words around it"):
        used.runs["svd"].neighbours("the king")
    assert used.trend("tea", by="year", width=50) == fresh.trend("tea", by="year", width=50)


def test_the_word_of_a_trend_may_follow_the_flags():
    dated_world("dated.csv")
    result("train", "dated.csv", "-o", "late.wvs", "--model", "svd")
    flags = ("--by", "year", "--width", 50)
    assert result("trend", "late.wvs", *flags, "tea") == result("trend", "late.wvs", "tea", *flags)


def test_a_test_on_blocks_says_so_to_scripts_too():
    Path("two.csv").write_text(
        f'year,text\n1900,"{made_up_world(900)}"\n2000,"{made_up_world(800)}"'
    )
    result("train", "two.csv", "-o", "two.wvs", "--model", "svd", "--sentences", "lines")
    assert "blocks of text" in command("trend", "two.wvs", "tea", "--by", "year", "--json")[2]
    with pytest.warns(UserWarning, match="blocks of text"):
        wvstudio.open_project("two.wvs").trend("tea", by="year")
