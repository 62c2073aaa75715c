"""The report, and the commands that repeat what it shows."""

import shlex
from html import unescape
from pathlib import Path

import numpy as np
from helpers import result

from wvstudio.storage.project.file import open_project
from wvstudio.text.reading.samples import made_up_world


def test_the_reports_command_repeats_the_run_and_words_stay_text():
    Path("my text.txt").write_text(made_up_world(300) + "\n<script> the <script> king" * 300)
    reading = ["--tokenizer", "whitespace", "--stop-words-entry", "of", "--min-count", 2]
    result(
        "train",
        "my text.txt",
        "-o",
        "p.wvs",
        *reading,
        "--epochs",
        3,
        "--threads",
        1,
        "--seed",
        9,
        "--name",
        "<img>",
    )
    result("report", "p.wvs", "r.html")
    page = Path("r.html").read_text("utf-8")
    assert (
        "<script" not in page
        and "<img" not in page
        and "&lt;script&gt;" in page
        and "http" not in page
    )
    assert open_project("p.wvs").corpus.origin.files[0].checksum in page
    result(*shlex.split(unescape(page.split("<pre>")[1].split("</pre>")[0]))[1:])
    first, second = (open_project(name).runs[0].embeddings for name in ("p.wvs", "repeat.wvs"))
    np.testing.assert_array_equal(first.vectors, second.vectors)
