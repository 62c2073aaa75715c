"""Keywords, flags, phrases, bias and stability: their arithmetic, selections and methods."""

import itertools
import math
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from helpers import command, dated_world, refusal, result, typed_arguments
from scipy.stats import beta

import wvstudio
from wvstudio.analysis.change import bias
from wvstudio.analysis.research.stability import prediction_interval
from wvstudio.embeddings import Embeddings
from wvstudio.kinds.catalogue import kind_of, methods_of
from wvstudio.storage.project.file import open_project


def project_of(rows, header="side,text"):
    Path("t.csv").write_text("\n".join([header, *rows]))
    result("train", "t.csv", "-o", "p.wvs", "--model", "svd", "--text-column", "text")
    return "p.wvs"


@pytest.fixture
def dated():
    dated_world("t.csv")
    result("train", "t.csv", "-o", "p.wvs", "--model", "svd")
    return "p.wvs"


def test_keywords_agree_with_hand_arithmetic():
    counts = {"x": [4, 0, 9, 3, 5, 0, 6, 1, 2, 7], "y": [0, 1, 0, 0, 2, 0, 0, 1, 0, 0]}
    lengths = {"x": 20, "y": 30}
    rows = [
        f"{side},{'tax ' * count}{'and ' * (lengths[side] - count)}"
        for side in counts
        for count in counts[side]
    ]
    found = result("keywords", project_of(rows), "x", "y", "--unit", "document")
    assert set(found[0]) == {"word", "counts", "log_ratio", "p", "q"}
    assert (found[0]["word"], found[0]["counts"]) == ("tax", [37, 4])
    assert found[0]["log_ratio"] == pytest.approx(math.log((37 + 2) / 200 / ((4 + 3) / 300)))
    x, y = (sum((n - 41 / 500 * lengths[side]) ** 2 for n in counts[side]) for side in "xy")
    effect = (x + y) / 41 * 20 / 19
    assert found[0]["p"] == pytest.approx(2 * beta.cdf(0.4, 37 / effect, 4 / effect + 1))
    assert found[1]["log_ratio"] < 0


def test_a_word_without_bursts_gets_the_exact_binomial_test():
    rows = [
        f"{'xy'[n % 2]},{'tax' if n < 22 and n % 2 == 0 or n == 1 else 'so'} it is"
        for n in range(400)
    ]
    found = result("keywords", project_of(rows), "x", "y", "--unit", "document")[0]
    assert found["counts"] == [11, 1] and found["p"] == pytest.approx(2 * (1 + 12) / 2**12)


def test_a_burst_in_one_document_is_no_keyword(dated):
    rows = Path("t.csv").read_text().splitlines()[1:]
    rows[95] += " Burst." * 200
    Path("p.wvs").unlink()
    path = project_of(rows, "year,party,text")
    found = result("keywords", path, "1990-1999", "1901-1989", "--top", 0)
    assert [each["word"] for each in found if each["q"] < 0.05] == ["zeppelin"]
    assert next(each for each in found if each["word"] == "burst")["p"] > 0.2
    assert wvstudio.open_project(path).keywords("1990-1999", "1901-1989", top=0) == found


@pytest.mark.parametrize("name", ["compare", "keywords"])
def test_a_phrase_is_tested_like_a_word_and_the_methods_stand_alone(dated, name):
    flags = ["--phrase", "we drink", "--where", "year>=1910", "--unit", "year", "--top", 0]
    found = result(name, dated, "left", "right", *flags, "--keep", "mine")
    lines = result("lines", dated, "we drink", "--by", "party", "--where", "year>=1910")
    parties = [each["columns"]["party"] for each in lines]
    phrase = next(each for each in found if each["word"] == "we drink")
    assert phrase["counts"] == [parties.count("left"), parties.count("right")]
    (kept,) = result("results", dated)
    assert result(*typed_arguments(kept["command"]), "--top", 0) == found
    assert "one value of “year” (90 units)" in command("results", dated, "mine")[1]
    result("report", dated, "r.html")
    page = Path("r.html").read_text("utf-8")
    told = ["The corpus was t.csv", "90 of 100", "left (45 documents", "Benjamini"]
    assert all(each in page for each in told + ["“svd”, trained on"] * (name == "compare"))
    assert "Never in the text" in refusal(name, dated, "left", "right", "--phrase", "zz*")


def test_every_test_names_its_unit_and_lines_takes_none(dated):
    lists = ["--x", "boy,father", "--y", "girl,mother", "--a", "he", "--b", "she"]
    for arguments in (["trend", "tea"], ["trend"], ["bias", *lists, "--by", "party"]):
        name, *rest = arguments
        assert "unit of the test is the document (100" in command(name, dated, *rest)[1]
        assert "no column “who”" in refusal(name, dated, *rest, "--unit", "who")
    with pytest.raises(wvstudio.StudioError, match="takes only"):
        wvstudio.open_project(dated).lines("tea", unit="year")


def test_where_many_words_differ_only_those_that_stand_out_are_flagged():
    """Each side has words of its own style, which go with every topic. Only “bank” changes its topic."""
    draw = np.random.default_rng(0)
    rows = []
    for number in range(3000):
        side, topic = draw.integers(2), draw.integers(10)
        words = [f"t{topic}w{n}" for n in draw.integers(8, size=4)]
        words += [f"style{side}{draw.integers(3)}", "the", "72"]
        words += ["bank"] * int(topic == side and number % 2)
        rows.append(f"{'xy'[side]},{' '.join(draw.permutation(words))}")
    found = result("compare", project_of(rows), "x", "y", "--top", 0)
    assert found[0]["word"] == "bank" and found[0]["flagged"]
    significant = [each for each in found if each["q"] < 0.05]
    assert len(significant) > len(found) / 4 > sum(each["flagged"] for each in found)
    assert not any(each["flagged"] for each in found if each["word"] in ("the", "72"))


def test_random_attributes_seldom_give_a_finding_of_bias():
    draw = np.random.default_rng(0)
    vectors = draw.normal(size=(216, 20))
    vectors[:8, 0] += 6
    vectors[8:16, 0] -= 6
    words = [f"w{n}" for n in range(216)]
    space = Embeddings(words, vectors.astype(np.float32))
    found = []
    for _ in range(200):
        drawn = draw.choice(words[16:], 12, replace=False)
        lists = {"x": words[:8], "y": words[8:16], "a": drawn[:6], "b": drawn[6:]}
        found.append(bias.weat(space, lists, 1))
    assert np.mean([each.p_targets < 0.05 for each in found]) > 0.2
    assert np.mean([each.p < 0.05 for each in found]) <= 0.08

    cosines = [[space.similarity(word, each) for each in words[:16]] for word in drawn]
    leans = [sum(row[:8]) - sum(row[8:]) for row in cosines]
    sums = [sum(each) for each in itertools.combinations(leans, 6)]
    assert found[-1].p_attributes == pytest.approx(np.mean(np.greater_equal(sums, sums[0])))


def test_bias_speaks_of_the_selected_documents(dated):
    """After 1940 the boys and girls trade places too."""
    swaps = {"boy": "girl", "father": "mother", "uncle": "aunt"}
    swaps |= {girl: boy for boy, girl in swaps.items()}
    rows = Path("t.csv").read_text().splitlines()[1:]
    rows[70:] = [" ".join(swaps.get(word, word) for word in row.split()) for row in rows[70:]]
    Path("p.wvs").unlink()
    project = wvstudio.open_project(project_of(rows, "year,party,text"))
    lists = ("boy father uncle", "girl mother aunt", "brother actor", "sister actress")
    early, late = (project.bias(*lists, where=each) for each in ("year<1970", "year>=1970"))
    assert early["effect"] > 1 and late["effect"] < -1 and late["low"] <= late["high"] < 0
    result("train", "p.wvs", "--model", "svd", "--where", "year>=1970", "--name", "late")
    project = wvstudio.open_project("p.wvs")
    assert project.bias(*lists, where="year>=1970", run="late") == project.bias(*lists, run="late")
    with pytest.raises(wvstudio.StudioError, match="another selection"):
        project.bias(*lists, where="year<1970", run="late")
    with pytest.raises(wvstudio.StudioError, match="Too rare there: zeppelin"):
        project.bias("zeppelin boy", *lists[1:], where="year<1970")
    again = project.bias(*lists, where="year>=1970", repeats=2, unit="party", jobs=1, keep="k")
    assert again["effect"] == pytest.approx(late["effect"], abs=1e-4)
    assert again["low"] != pytest.approx(late["low"], abs=1e-4)


@pytest.mark.parametrize("repeats", [4, 10])
def test_nine_fresh_repeats_in_ten_fall_in_the_interval(repeats):
    draws = np.random.default_rng(0).normal(0.5, 0.05, (2000, repeats + 1))
    intervals = np.array([prediction_interval(list(each[1:])) for each in draws])
    assert 0.88 < np.mean((intervals[:, 0] < draws[:, 0]) & (draws[:, 0] < intervals[:, 1])) < 0.92


def test_stability_retrains_on_the_selected_documents(dated):
    flags = ["--against", "milk,queen", "--repeats", 3, "--jobs", 1]
    for where, near in (("year<1940", 0), ("year>=1940", 1)):
        found = result("stability", dated, "tea", *flags, "--where", where, "--keep", f"k{near}")
        assert found[near]["share"] == 1 and found[1 - near]["share"] == 0
        assert found[near]["cosine"] > found[1 - near]["cosine"] + 0.3
    assert "year>=1940" in result("results", dated)[-1]["command"]
    assert "do not use “zeppelin”" in refusal(
        "stability", dated, "zeppelin", "--where", "year=1950"
    )


def test_a_result_of_an_older_version_is_described_as_it_was_made(dated):
    lists = ["--x", "boy,father", "--y", "girl,mother", "--a", "he", "--b", "she"]
    result("compare", dated, "left", "right", "--keep", "change")
    result("bias", dated, *lists, "--keep", "bias")
    result("stability", dated, "tea", "--repeats", 2, "--jobs", 1, "--keep", "stability")
    project = open_project(dated)
    lacking = {
        "change": ({"units": None}, "four words on its left", "top 20%"),
        "bias": ({"p_attributes": None}, "p is one-sided", "larger of two"),
        "stability": ({"has_quantiles": True}, "95% quantiles", "fresh repeat"),
    }
    for name, (defaults, then, today) in lacking.items():
        new = project.result(name)
        old = replace(new, findings=replace(new.findings, **defaults))
        told = [
            methods_of(project, each) + kind_of(each).tables(project, each)[0].about
            for each in (old, new)
        ]
        assert [then in each for each in told] == [True, False]
        assert [today in each for each in told] == [False, True]
