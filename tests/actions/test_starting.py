"""Starting a run from other vectors."""

import hashlib
import tracemalloc
from pathlib import Path

import numpy as np
import pytest
from helpers import command, corpus_of, refusal, result, slow, typed_arguments

import wvstudio
from wvstudio.actions.initial_vectors import find_start
from wvstudio.embeddings import unit
from wvstudio.reports.commands import training_command
from wvstudio.settings import Training
from wvstudio.storage.project.file import open_project
from wvstudio.text.reading.samples import made_up_world
from wvstudio.training.project import ProjectData
from wvstudio.training.recipe import new_trainer, resume_trainer

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")
FILE = "4 3\nLove 0 0 7\nlove 2 0 0\nSCHOOL 0 3 0\nzebra 1 1 1\n"


@pytest.fixture
def start_file():
    Path("v.vec").write_bytes(FILE.encode())
    return "v.vec"


@pytest.mark.parametrize(
    "settings",
    [
        *({"model": model} for model in ("cbow", "skipgram", "ordered", "nplm", "senna")),
        {"model": "transformer"},
        {"model": "skipgram", "subwords": True},
    ],
    ids=str,
)
def test_found_words_begin_at_their_vectors(start_file, settings):
    project = wvstudio.read_text("sample:lesson")
    vectors = project.train(
        start_from=start_file, epochs=1, learning_rate=1e-9, **settings
    ).vectors()
    assert unit(vectors["love"]) == pytest.approx([1, 0, 0], abs=1e-4), "its own spelling wins"
    assert unit(vectors["school"]) == pytest.approx([0, 1, 0], abs=1e-4)
    assert "zebra" not in vectors


def test_a_text_with_capitals_takes_lower_case_vectors(start_file):
    project = ProjectData(corpus_of("Zebra Love love LOVE", keep_case=True))
    start = find_start(project, start_file, Training())
    words = [project.corpus.vocabulary.ordinary_words[row] for row in start.rows]
    largest = dict(zip(words, start.vectors.argmax(axis=1).tolist(), strict=True))
    assert largest == {"Zebra": 0, "Love": 2, "love": 0, "LOVE": 2}


def test_the_command_reports_and_records_the_start(start_file):
    arguments = (
        "train",
        "--model=cbow",
        "sample:lesson",
        "-o",
        "p.wvs",
        "--epochs=5",
        "--start-from",
        start_file,
    )
    assert "v.vec, which has 2 of the 7 words" in command(*arguments)[2]
    trained = result(*arguments, "--force")
    checksum = hashlib.sha256(FILE.encode()).hexdigest()
    assert trained["settings"]["dim"] == 3
    assert trained["start"] == {
        "source": str(Path("v.vec").absolute()),
        "checksum": checksum,
        "found": 2,
    }
    assert "source of this work" in refusal("export", "p.wvs", "v.vec")

    Path(start_file).unlink()  # the project has what it needs
    result("report", "p.wvs", "r.html")
    assert checksum in Path("r.html").read_text("utf-8")
    result("train", "p.wvs", "--more-epochs", 1)
    assert {each["word"] for each in result("moved", "p.wvs")} == {"love", "school"}


@pytest.mark.parametrize(
    ("content", "flags", "cause"),
    [
        (FILE.replace("1 1 1", "1 x 1"), (), "line 5"),
        (FILE.replace("zebra 1 1 1\n", ""), (), "says 4 words, but there are 3"),
        (FILE[:-3], (), "has 2 numbers"),
        ("Some prose, and no vectors.", (), "not a vector file"),
        ("1 2\nzebra 1 2\n", (), "shares no word"),
        ("1 2\nlove 0 0\n", (), "shares no word"),
        (FILE, ("--dim", 5), "has 3 dimensions, and 5 were asked for"),
    ],
)
def test_a_bad_start_is_refused_by_name(content, flags, cause):
    Path("v.vec").write_text(content)
    errors = refusal("train", "sample:lesson", "-o", "p.wvs", "--start-from", "v.vec", *flags)
    assert "v.vec" in errors and cause in errors and not Path("p.wvs").exists()


def test_other_refusals(start_file, project):
    assert "only counts" in refusal("train", project, "--model", "svd", "--start-from", start_file)
    assert "gone.vec" in refusal("train", "--model=cbow", project, "--start-from", "gone.vec")
    assert "has no vectors" in refusal("train", "--model=cbow", project, "--start-from", "unigram")
    assert "started from random" in refusal("moved", project, "--run", "cbow")


@slow
def test_only_the_needed_rows_are_kept_in_memory(lesson):
    row = np.ones(100, "<f4").tobytes()
    rows = [b"w%d " % number + row for number in range(100_000)]
    Path("v.bin").write_bytes(b"100001 100\n" + b"".join(rows) + b"love " + row)
    tracemalloc.start()
    start = find_start(ProjectData(lesson), "v.bin", Training())
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert len(start.rows) == 1 and peak < Path("v.bin").stat().st_size / 5


@slow
def test_a_word_used_in_a_new_way_has_moved_furthest():
    Path("old.txt").write_text(made_up_world(4000))
    Path("new.txt").write_text(
        made_up_world(4000).replace("soup", "bread").replace("kitten", "soup")
    )
    result("train", "--model=cbow", "old.txt", "-o", "old.wvs", "--threads", 1)
    for model in ("cbow", "recommended"):
        run = wvstudio.read_text("new.txt").train(model, start_from="old.wvs", threads=1)
        (furthest,) = run.moved(1)
        assert furthest["word"] == "soup" and furthest["distance"] > furthest["usual"]
        assert "rice" in furthest["before"] and "rice" not in furthest["after"]


def test_a_run_started_from_another_is_repeated_by_its_commands():
    Path("t.txt").write_text(made_up_world(300))
    result("train", "t.txt", "-o", "p.wvs", "--model", "svd")
    result("train", "--model=cbow", "p.wvs", "--start-from", "svd", "--epochs", 2)
    project = open_project("p.wvs")
    for line in training_command(project, project.run("cbow")).splitlines():
        assert command(*typed_arguments(line))[0] == 0
    assert result("neighbours", "repeat.wvs", "king") == result("neighbours", "p.wvs", "king")


def test_recommended_stopped_before_its_learners_still_starts_them_there(lesson, start_file):
    given = Training(model="recommended", epochs=3)
    start = find_start(ProjectData(lesson), start_file, given)
    whole = new_trainer(lesson, given, "r", start=start).run_to_end()
    trainer = new_trainer(lesson, given, "r", start=start)
    next(tick for tick in trainer.ticks() if tick.stage == "ordered")
    resumed = resume_trainer(lesson, trainer.snapshot()).run_to_end()
    np.testing.assert_array_equal(resumed.embeddings.vectors, whole.embeddings.vectors)
    assert whole.embeddings.vectors.shape[1] == 3


def test_tags_and_traditional_characters_are_matched():
    Path("v.vec").write_text("2 2\nschool_NOUN 1 0\n学校 0 1\n", "utf-8")
    start = find_start(
        ProjectData(corpus_of("school 學校 school", tokenizer="words")), "v.vec", Training()
    )
    assert start.vectors.tolist() == [[1, 0], [0, 1]]


def test_a_start_with_few_words_is_warned_of_and_saves_few_epochs(start_file, lesson):
    result("train", "--model=unigram", "sample:lesson", "-o", "p.wvs")
    usual = new_trainer(lesson, Training(model="cbow"), "").settings.epochs
    assert (
        "too few to help"
        in command("train", "--model=cbow", "p.wvs", "--start-from", start_file)[2]
    )
    assert open_project("p.wvs").runs[-1].settings.epochs == round(usual * (1 - 2 / 7 * 0.75))


def test_the_commands_do_not_start_from_a_run_that_has_been_replaced(project):
    result(
        "train", "--model=cbow", project, "--start-from", "cbow", "--name", "child", "--epochs", 1
    )
    result("train", project, "--name", "cbow", "--model", "svd", "--force")
    opened = open_project(project)
    lines = training_command(opened, opened.run("child"))
    assert "changed or deleted" in lines and "svd" not in lines
