"""A word's uses are sorted into senses that were planted, by every front end but the window."""

import random
import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from helpers import command, refusal, result, typed_arguments
from two_senses import MONEY, RIVER, bank_rows, write_rows

import wvstudio
from wvstudio.analysis.senses import clustering
from wvstudio.embeddings import unit
from wvstudio.kinds.catalogue import KINDS, command_of, methods_of
from wvstudio.models.pretrained.encoder import Encoder

ROWS = bank_rows()


def trained(rows, folder=Path()):
    table = write_rows(folder / "banks.csv", rows)
    result("train", table, "-o", folder / "banks.wvs", "--model", "svd", "--dim", 10)
    return folder / "banks.wvs"


@pytest.fixture(scope="module")
def _trained(tmp_path_factory):
    return trained(ROWS, tmp_path_factory.mktemp("senses"))


@pytest.fixture
def banks(_trained):
    return shutil.copy(_trained, "banks.wvs")


def clouds(sizes, cosine, noise=0.6):
    """Around centres that have this cosine with one another."""
    centres = np.sqrt(1 - cosine) * np.eye(len(sizes), 100)
    centres[:, -1] = np.sqrt(cosine)
    truth = np.repeat(np.arange(len(sizes)), sizes)
    scatter = np.random.default_rng(0).normal(0, noise / 10, (len(truth), 100))
    return unit(centres[truth] + scatter).astype(np.float32), truth


@pytest.mark.parametrize("sizes", [(100,), (10,), (60, 40), (194, 6), (50, 40, 30, 20, 10)])
def test_clusters_that_lie_apart_are_senses(sizes):
    vectors, truth = clouds(sizes, 0.6)
    labels = clustering.senses_of([vectors], clustering.OF_MODEL)
    assert len(set(zip(truth, labels, strict=True))) == len(set(labels)) == len(sizes)


def test_clusters_that_are_sharp_but_near_are_one_sense_unless_more_are_asked_for():
    vectors, truth = clouds((60, 40), 0.95, noise=0.1)
    assert not clustering.senses_of([vectors], clustering.OF_MODEL).any()
    assert (
        len(set(zip(truth, clustering.senses_of([vectors], clustering.OF_MODEL, 2), strict=True)))
        == 2
    )


def test_contexts_part_close_senses_but_alone_make_none():
    close, truth = clouds((50, 50), 0.9)
    topics = clouds((50, 50), 0.5)[0]
    assert not clustering.senses_of([close, topics], clustering.OF_MODEL).any()
    far = np.tile(np.eye(1, 100, 50), (20, 1))
    views = [np.vstack([close, far]), np.vstack([topics, far])]
    labels = clustering.senses_of(views, clustering.OF_MODEL)
    assert len(set(zip(truth, labels[:100], strict=True))) == 2 and len(set(labels)) == 3


def test_a_stray_use_is_no_sense_and_senses_are_no_more_than_the_colours():
    assert not clustering.senses_of(clouds((99, 1), 0.3)[:1], clustering.OF_MODEL).any()
    assert len(set(clustering.senses_of(clouds((20,) * 11, 0.3)[:1], clustering.OF_MODEL))) == 8


def test_two_senses_with_their_words_lines_and_shares(banks):
    money, river = result("senses", banks, "bank", "--by", "year")
    for found, name, topic in ((money, "money", MONEY), (river, "river", RIVER)):
        own = [number for number, row in enumerate(ROWS) if row[1] == name]
        assert sorted(line["id"] for line in found["lines"]) == own
        assert found["count"] == len(own) and found["share"] == pytest.approx(len(own) / 120)
        assert found["words"] and set(found["words"]) <= set(topic)
    line = money["lines"][0]
    assert list(line) == ["id", "document", "left", "match", "right"] and line["match"] == "Bank"
    assert ROWS[line["id"]][2].startswith(line["left"] + "Bank" + line["right"])
    shares = [(each["group"], each["count"], each["share"]) for each in money["groups"]]
    assert shares == [("1900", 8, 0.2), ("1950", 32, 0.8), ("2000", 36, 0.9)]
    with pytest.warns(UserWarning, match="No pretrained model was used"):
        assert wvstudio.open_project(banks).senses("bank", by="year") == [money, river]


def test_one_sense_is_said_and_a_number_can_be_asked_for(banks):
    assert [each["count"] for each in result("senses", banks, "otter")] == [120]
    assert "Only one sense" in command("senses", banks, "otter")[1]
    assert len(result("senses", banks, "bank", "--where", "sense=river")) == 1
    assert len(result("senses", banks, "otter", "--count", 3)) == 3


def test_a_sample_is_spread_over_the_groups_and_its_shares_allow_for_that(banks):
    asked = ("senses", banks, "bank", "--by", "sense", "--sample", 40)
    found = result(*asked)
    assert [each["count"] for each in found] == [20, 20]
    assert [each["share"] for each in found] == pytest.approx([76 / 120, 44 / 120])
    assert "a random 40 of its 120 uses" in command(*asked)[1]
    assert result(*asked) == found != result(*asked, "--seed", 2)


def test_copies_count_once_and_a_rare_word_is_refused():
    rare = ("1900", "river", f"A zeppelin rose. {ROWS[5][2][::-1]}")
    project = trained([*ROWS, *ROWS[:30], *[rare] * 12])
    assert sum(each["count"] for each in result("senses", project, "bank")) == 120
    assert "leaves out 30 of the uses" in command("senses", project, "bank")[1]
    assert "too few uses to sort into senses: 1, and it takes 10" in refusal(
        "senses", project, "zeppelin"
    )
    assert "unicorn" in refusal("senses", project, "unicorn")


@pytest.mark.parametrize("count", [[], ["--count", 3]])
def test_a_word_without_company_has_one_sense(count):
    project = trained([(year, sense, f"{text} Amen.") for year, sense, text in ROWS])
    (found,) = result("senses", project, "amen", *count)
    assert found["count"] == 120 and found["words"] == []


def test_chinese():
    draw = random.Random(0)
    topics = "手机 电脑 软件 芯片 屏幕 公司 发布 系统", "香蕉 葡萄 西瓜 果园 采摘 新鲜 水果 好吃"
    lines = []
    for number in range(80):
        words = draw.sample(topics[number % 2].split(), 6)
        lines.append("，".join([*words[:3], "苹果", *words[3:]]) + "。")
    Path("zh.txt").write_text("\n".join(lines), "utf-8")
    result("train", "zh.txt", "-o", "zh.wvs", "--model", "svd", "--dim", 4, "--window", 1)
    found = result("senses", "zh.wvs", "苹果")
    assert [each["count"] for each in found] == [40, 40]
    assert sorted(set(each["words"]) <= set(topics[0].split()) for each in found) == [False, True]


def test_a_model_reads_the_original_text_and_its_result_opens_without_it(
    banks, tiny_model, monkeypatch
):
    model = shutil.copytree(tiny_model, Path("model").absolute())
    result("train", banks, "--model", "pretrained", "--pretrained", model)
    result("train", banks, "--model", "svd", "--dim", 5)  # a later run without one is passed over
    read, pieces = [], Encoder.pieces
    monkeypatch.setattr(Encoder, "pieces", lambda *given: read.extend(given[1]) or pieces(*given))
    found = result("senses", banks, "bank, otter", "--sample", 30, "--keep", "two")
    assert {"Bank", "otter"} <= set(read) and any(text.endswith(",") for text in read)
    assert sum(each["count"] for each in found) == 30

    shutil.rmtree(model)
    project = wvstudio.open_project(banks)._project
    methods = methods_of(project, project.result("two"))
    assert "the pretrained model model" in methods and "borrowed" in methods
    assert str(model.parent) not in methods
    result("report", banks, "report.html")
    assert "Senses of “bank, otter”" in Path("report.html").read_text("utf-8")
    told = refusal("senses", banks, "bank")
    assert "not on this computer" in told and "without it" in told
    assert len(result("senses", banks, "bank", "--svd", "--count", 2)) == 2


def test_a_kept_result_is_repeated_by_its_command_and_checked_on_opening(banks):
    found = result("senses", banks, "bank", "--where", "year>1900", "--sample", 50, "--keep", "k")
    project = wvstudio.open_project(banks)._project
    kept = project.result("k")
    assert result(*typed_arguments(command_of(project, kept))) == found
    senses = kept.findings
    assert KINDS["senses"].is_sound(project.corpus, kept)
    for damage in ({"labels": senses.labels + 1}, {"points": senses.points[1:]}, {"words": []}):
        damaged = replace(kept, findings=replace(senses, **damage))
        assert not KINDS["senses"].is_sound(project.corpus, damaged)


MONEY_BANKS = """She paid her wages into the bank on Friday. The bank refused him a loan.
He works as a clerk in a bank. The bank raised its interest rates again.
Two men robbed the bank and fled with the cash. My savings are safe in the bank.
The bank charged a fee for the overdraft. We asked the bank for a mortgage.
The bank closed her account without warning. He owes the bank ten thousand pounds."""
RIVER_BANKS = """We sat on the bank of the river. Willows grow along the bank of the stream.
The boat ran into the muddy bank. He swam across to the far bank.
A heron stood on the bank, watching the water. They camped on the north bank of the Nile.
The otter slid down the steep bank into the pool. Reeds hid the opposite bank of the canal.
She climbed the grassy bank above the brook. The flood washed away the bank of the creek."""


def test_the_real_model_parts_money_from_rivers(real_models):
    sentences = [
        (name, f"{each.strip()}.")
        for name, text in (("money", MONEY_BANKS), ("river", RIVER_BANKS))
        for each in text.split(".")[:-1]
    ]
    write_rows("real.csv", [("2000", *each) for each in sentences])
    result("train", "real.csv", "-o", "real.wvs", "--model", "pretrained", "--pretrained", "auto")
    found = result("senses", "real.wvs", "bank")
    ids = sorted(sorted(line["id"] for line in each["lines"]) for each in found)
    assert ids == [list(range(10)), list(range(10, 20))]
    assert len(result("senses", "real.wvs", "bank", "--where", "sense=money")) == 1
